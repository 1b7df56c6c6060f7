//! Hensel's letters, which tell apart the shapes that a number of live neighbours can take.

use std::sync::LazyLock;

use crate::life::Neighborhood;
use crate::life::table::{ALL_ALIVE, CELL};

/// One arrangement of each shape of one to four neighbours, by the points of the compass, with `a`, `b`,
/// `c` and `d` for the corners clockwise from north-west. The shapes of five to seven are the negatives
/// of those of three to one.
const SHAPES: [&str; 4] = [
    "c:a e:N",
    "a:aN c:ab e:NW i:WE k:aE n:bd",
    "a:aNW c:abd e:NWE i:aNb j:NbW k:NEd n:abW q:Nbd r:aWE y:aEd",
    "a:aNbW c:abcd e:NESW i:abWE j:NWEd k:aNEd n:aNbd q:NbEd r:aNWE t:aWEd w:NbWd y:abEd z:bWEd",
];
/// The points in reading order.
const COMPASS: &str = "aNbW.EdSc";

/// The letter of each arrangement of the neighbours. None for no neighbour or all eight.
static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let mut letters = [None; 512];
    let shapes = SHAPES.iter().flat_map(|shapes| shapes.split(' '));
    for (letter, points) in shapes.filter_map(|shape| shape.split_once(':')) {
        let mut cells: usize = points.chars().filter_map(|point| COMPASS.find(point)).map(|at| 1 << at).sum();
        // Flipping and transposing in turn visits all eight symmetries.
        for order in [[2, 1, 0, 5, 4, 3, 8, 7, 6], [0, 3, 6, 1, 4, 7, 2, 5, 8]].iter().cycle().take(8) {
            cells = (0..9).map(|at| (cells >> order[at] & 1) << at).sum();
            letters[cells] = letter.chars().next();
            if points.len() < 4 {
                letters[cells ^ Neighborhood::Moore.mask()] = letters[cells];
            }
        }
    }
    letters
});

/// A set of letters, a bit each from `a`. A count with only one shape has the bit after `z`.
pub type Letters = u32;

pub fn of_letter(letter: char) -> Letters {
    1 << (letter as u32 - 'a' as u32)
}

/// The letter of an arrangement, whatever its middle cell.
pub fn of_cells(cells: usize) -> Letters {
    LETTERS[cells & !CELL].map_or(of_letter('z') << 1, of_letter)
}

/// Every arrangement of so many neighbours around a dead cell.
fn arrangements(count: usize) -> impl Iterator<Item = usize> {
    (0..=ALL_ALIVE).filter(move |&cells| cells & CELL == 0 && Neighborhood::Moore.count(cells) == count)
}

/// Every letter that goes with a count.
pub fn of_count(count: usize) -> Letters {
    arrangements(count).fold(0, |all, cells| all | of_cells(cells))
}

/// One arrangement of each shape that a count has, with its letter, in the order of the alphabet.
pub fn shapes(count: usize) -> Vec<(Option<char>, usize)> {
    let mut shapes: Vec<_> = arrangements(count).map(|cells| (LETTERS[cells], cells)).collect();
    shapes.sort_unstable();
    shapes.dedup_by_key(|(letter, _)| *letter);
    shapes
}

/// The shortest way to write some of a count's letters: nothing for all, those that are there, or a
/// minus and those that are not.
pub fn spelled(count: usize, letters: Letters) -> String {
    let spell = |letters: Letters| ('a'..='z').filter(move |&letter| letters & of_letter(letter) != 0);
    match of_count(count) & !letters {
        0 => String::new(),
        absent if absent.count_ones() + 1 < letters.count_ones() => {
            ['-'].into_iter().chain(spell(absent)).collect()
        }
        _ => spell(letters).collect(),
    }
}
