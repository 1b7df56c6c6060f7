//! Conditions as counts of neighbours: `B3/S23`, with chances, with Hensel's letters, or with `H` or `V`.

use std::fmt;

use super::hensel::{self, Letters};
use crate::life::rule::Conditions;
use crate::life::table::{ALL_ALIVE, CELL};
use crate::life::{Chance, Neighborhood, Table};

pub const EXPECTED: &str = "expected a name such as Life, or birth and survival counts such as B3/S23";
const SUFFIXES: [(Neighborhood, &str); 2] = [(Neighborhood::Hexagonal, "H"), (Neighborhood::VonNeumann, "V")];

/// For each count, its chance and the shapes that have it.
type Half = [(Chance, Letters); 9];

/// Splits the letter of a neighbourhood off the end of lower-case text.
pub fn neighborhood(text: &str) -> Option<(&str, Neighborhood)> {
    SUFFIXES.iter().find_map(|&(shape, suffix)| Some((text.strip_suffix(&suffix.to_lowercase())?, shape)))
}

/// The letter that ends a rulestring of this neighbourhood.
pub fn suffix(neighborhood: Neighborhood) -> &'static str {
    SUFFIXES.iter().find(|&&(shape, _)| shape == neighborhood).map_or("", |&(_, suffix)| suffix)
}

/// Reads the two halves, in lower case and in either order.
pub fn parse(text: &str, neighborhood: Neighborhood) -> Result<Conditions, &'static str> {
    let halves = text.split_once(['/', '_']).or_else(|| Some(text.split_at(text.rfind(['b', 's'])?)));
    let (first, second) = halves.ok_or(EXPECTED)?;
    // Without letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let halves = [parse_half(birth, 'b', neighborhood)?, parse_half(survival, 's', neighborhood)?];
    let is_whole = |(count, &(_, letters)): (usize, &(Chance, Letters))| {
        letters == 0 || letters == hensel::of_count(neighborhood, count)
    };
    if neighborhood == Neighborhood::Moore && halves.iter().all(|half| half.iter().enumerate().all(is_whole))
    {
        let [birth, survival] = halves.map(|half| half.map(|(chance, _)| chance));
        return Ok(Conditions::Counts { birth, survival });
    } else if halves.as_flattened().iter().any(|(chance, _)| chance.is_fuzzy()) {
        return Err("chances go only with plain counts of all eight neighbours");
    }
    let table = Table::from_fn(|cells| {
        let (chance, letters) = halves[usize::from(cells & CELL != 0)][neighborhood.count(cells)];
        chance == Chance::ALWAYS && letters & hensel::of_cells(neighborhood, cells) != 0
    });
    Ok(Conditions::Shapes(neighborhood, table))
}

fn parse_half(text: &str, prefix: char, neighborhood: Neighborhood) -> Result<Half, &'static str> {
    let mut half = [None; 9];
    let mut rest = text.strip_prefix(prefix).unwrap_or(text);
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(9).ok_or(EXPECTED)? as usize;
        if count > neighborhood.count(ALL_ALIVE) {
            return Err("a count is higher than the number of neighbours: 6 with H, and 4 with V");
        }
        let (letters, after) = parse_letters(&rest[1..], count, neighborhood)?;
        let (chance, after) = parse_chance(after)?;
        let (before, others) = half[count].unwrap_or((chance, 0));
        if before != chance {
            return Err("one count is given two different chances");
        }
        half[count] = Some((chance, letters | others));
        rest = after;
    }
    Ok(half.map(|given| given.filter(|&(_, letters)| letters != 0).unwrap_or_default()))
}

fn parse_letters(
    text: &str,
    count: usize,
    neighborhood: Neighborhood,
) -> Result<(Letters, &str), &'static str> {
    let (all, unsigned) = (hensel::of_count(neighborhood, count), text.strip_prefix('-').unwrap_or(text));
    let (word, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_lowercase).count());
    let letters = word.chars().fold(0, |letters, letter| letters | hensel::of_letter(letter));
    match (word, unsigned.len() < text.len()) {
        ("", false) => Ok((all, rest)),
        ("", true) => Err("a minus needs letters after it, as in S2-i"),
        _ if neighborhood == Neighborhood::VonNeumann => Err("counts take no letters with V"),
        _ if letters & !all != 0 && neighborhood == Neighborhood::Hexagonal => {
            Err("with H, only the counts 2, 3 and 4 take letters, which are o, m and p")
        }
        _ if letters & !all != 0 => Err("a count is followed by a letter that it lacks in Hensel notation"),
        (_, negated) => Ok((if negated { all & !letters } else { letters }, rest)),
    }
}

fn parse_chance(text: &str) -> Result<(Chance, &str), &'static str> {
    const BAD_CHANCE: &str = "a chance is a whole percentage from 0 to 100 in brackets, as in B3(90)";
    let Some(inside) = text.strip_prefix('(') else { return Ok((Chance::ALWAYS, text)) };
    let (percent, rest) = inside.split_once(')').ok_or(BAD_CHANCE)?;
    Ok((percent.trim_end_matches('%').parse().ok().and_then(Chance::new).ok_or(BAD_CHANCE)?, rest))
}

/// The half of a rule that goes by counts.
pub fn write_chances(f: &mut fmt::Formatter<'_>, chances: [Chance; 9]) -> fmt::Result {
    chances.into_iter().enumerate().try_for_each(|(count, chance)| match chance {
        Chance::NEVER => Ok(()),
        Chance::ALWAYS => write!(f, "{count}"),
        _ => write!(f, "{count}({})", chance.percent()),
    })
}

/// The half of an isotropic table that is for dead cells, or for live ones.
pub fn write_shapes(
    f: &mut fmt::Formatter<'_>,
    neighborhood: Neighborhood,
    table: &Table,
    alive: bool,
) -> fmt::Result {
    let mut letters = [0; 9];
    for cells in (0..=ALL_ALIVE).filter(|&cells| (cells & CELL != 0) == alive && table.lives(cells)) {
        letters[neighborhood.count(cells)] |= hensel::of_cells(neighborhood, cells);
    }
    letters.into_iter().enumerate().filter(|&(_, letters)| letters != 0).try_for_each(|(count, letters)| {
        write!(f, "{count}{}", hensel::spelled(neighborhood, count, letters))
    })
}
