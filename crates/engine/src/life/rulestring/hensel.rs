//! Hensel's letters, which tell apart the shapes that a number of live neighbours can take.

use std::sync::LazyLock;

use crate::life::Neighborhood;
use crate::life::table::ALL_ALIVE;

/// One arrangement of each shape of one to four neighbours, by the points of the compass, with `a`, `b`,
/// `c` and `d` for the corners clockwise from north-west. The shapes of five to seven are the negatives
/// of those of three to one.
const SHAPES: [&str; 4] = [
    "c:a e:N",
    "a:aN c:ab e:NW i:WE k:aE n:bd",
    "a:aNW c:abd e:NWE i:aNb j:NbW k:NEd n:abW q:Nbd r:aWE y:aEd",
    "a:aNbW c:abcd e:NESW i:abWE j:NWEd k:aNEd n:aNbd q:NbEd r:aNWE t:aWEd w:NbWd y:abEd z:bWEd",
];
/// The same for two and three hexagonal neighbours: ortho, meta and para, as on a ring of benzene.
const HEXAGONAL_SHAPES: [&str; 2] = ["o:NE m:Nc p:NS", "o:NEc m:NES p:NcW"];
/// The points in reading order.
const COMPASS: &str = "aNbW.EdSc";

/// The letter of each arrangement of the neighbours. None for a count that has only one shape.
type LetterTable = [Option<char>; 512];

/// Two reflections that give all of a neighbourhood's symmetries when they take turns.
fn letter_table(neighborhood: Neighborhood, shapes: &[&str], reflections: [[usize; 9]; 2]) -> LetterTable {
    let mut letters = [None; 512];
    let shapes = shapes.iter().flat_map(|shapes| shapes.split(' '));
    for (letter, points) in shapes.filter_map(|shape| shape.split_once(':')) {
        let mut cells: usize = points.chars().filter_map(|point| COMPASS.find(point)).map(|at| 1 << at).sum();
        for order in reflections.iter().cycle().take(12) {
            cells = (0..9).map(|at| (cells >> order[at] & 1) << at).sum();
            letters[cells] = letter.chars().next();
            if 2 * points.len() < neighborhood.count(ALL_ALIVE) {
                letters[cells ^ neighborhood.mask()] = letters[cells];
            }
        }
    }
    letters
}

fn letter_of(neighborhood: Neighborhood, cells: usize) -> Option<char> {
    const TRANSPOSE: [usize; 9] = [0, 3, 6, 1, 4, 7, 2, 5, 8];
    static MOORE: LazyLock<LetterTable> = LazyLock::new(|| {
        letter_table(Neighborhood::Moore, &SHAPES, [[2, 1, 0, 5, 4, 3, 8, 7, 6], TRANSPOSE])
    });
    static HEXAGONAL: LazyLock<LetterTable> = LazyLock::new(|| {
        letter_table(Neighborhood::Hexagonal, &HEXAGONAL_SHAPES, [[1, 0, 2, 5, 4, 3, 6, 8, 7], TRANSPOSE])
    });
    match neighborhood {
        Neighborhood::Moore => MOORE[cells & neighborhood.mask()],
        Neighborhood::Hexagonal => HEXAGONAL[cells & neighborhood.mask()],
        Neighborhood::VonNeumann => None,
    }
}

/// A set of letters, a bit each from `a`. A count with only one shape has the bit after `z`.
pub type Letters = u32;

pub fn of_letter(letter: char) -> Letters {
    1 << (letter as u32 - 'a' as u32)
}

/// The letter of an arrangement, whatever its middle cell.
pub fn of_cells(neighborhood: Neighborhood, cells: usize) -> Letters {
    letter_of(neighborhood, cells).map_or(of_letter('z') << 1, of_letter)
}

/// Every arrangement of so many neighbours around a dead cell.
fn arrangements(neighborhood: Neighborhood, count: usize) -> impl Iterator<Item = usize> {
    (0..=ALL_ALIVE)
        .filter(move |&cells| cells & !neighborhood.mask() == 0 && neighborhood.count(cells) == count)
}

/// Every letter that goes with a count.
pub fn of_count(neighborhood: Neighborhood, count: usize) -> Letters {
    arrangements(neighborhood, count).fold(0, |all, cells| all | of_cells(neighborhood, cells))
}

/// One arrangement of each shape that a count has, with its letter, in the order of the alphabet.
pub fn shapes(neighborhood: Neighborhood, count: usize) -> Vec<(Option<char>, usize)> {
    let mut shapes: Vec<_> =
        arrangements(neighborhood, count).map(|cells| (letter_of(neighborhood, cells), cells)).collect();
    shapes.sort_unstable();
    shapes.dedup_by_key(|(letter, _)| *letter);
    shapes
}

/// The shortest way to write some of a count's letters: nothing for all, those that are there, or a
/// minus and those that are not.
pub fn spelled(neighborhood: Neighborhood, count: usize, letters: Letters) -> String {
    let spell = |letters: Letters| ('a'..='z').filter(move |&letter| letters & of_letter(letter) != 0);
    match of_count(neighborhood, count) & !letters {
        0 => String::new(),
        absent if absent.count_ones() + 1 < letters.count_ones() => {
            ['-'].into_iter().chain(spell(absent)).collect()
        }
        _ => spell(letters).collect(),
    }
}
