//! Wide rules as text.
//!
//! Larger than Life writes `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans `5,34,45,34,58`, HROT `R5,C2,S33-57,B34-45`,
//! and Catagolue `r5b34t45s34t58`. LifeViewer's triangular `B4/S345L` is a wide rule too.

use std::fmt::{self, Write};

use crate::life::{Lattice, Rule, Sums, WideParts, WideShape};

const EXPECTED: &str = "expected a wide rule such as R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8,NN";
const LATTICES: [(Lattice, char); 2] = [(Lattice::Hexagonal, 'H'), (Lattice::TRIANGULAR, 'L')];

/// Reads lower-case text, if it looks like a wide rule.
pub fn parse(text: &str) -> Option<Result<Rule, &'static str>> {
    let starts_with_a_digit = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());
    let parts = if !text.contains(',') {
        Ok(catagolue(text).or_else(|| triangular(text))?)
    } else if starts_with_a_digit(text) {
        evans(text).ok_or(EXPECTED)
    } else if text.strip_prefix('r').is_some_and(starts_with_a_digit) {
        keyed(text)
    } else {
        return None;
    };
    Some(parts.and_then(|(parts, states)| Rule::of_wide(parts, states.max(2))))
}

fn moore(range: u32, counts_middle: Option<bool>, birth: Sums, survival: Sums) -> WideParts {
    WideParts { range, shape: WideShape::Moore, counts_middle, birth, survival }
}

/// The sums from one number to another.
fn span(first: &str, last: &str) -> Option<std::ops::RangeInclusive<i64>> {
    let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
    (first <= last).then(|| first.into()..=last.into())
}

fn evans(text: &str) -> Option<(WideParts, u16)> {
    let [range, b_first, b_last, s_first, s_last] =
        text.splitn(6, ',').collect::<Vec<_>>().try_into().ok()?;
    let [birth, survival] =
        [span(b_first, b_last)?, span(s_first, s_last)?].map(|span| Sums::from_iter([span]));
    Some((moore(range.parse().ok()?, Some(true), birth, survival), 2))
}

/// Reads a list such as `2-3,5` or `34..58`.
pub fn sums(list: &str) -> Option<Sums> {
    let item = |item: &str| {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        span(first.trim(), last.trim())
    };
    list.split(',').filter(|item| !item.trim().is_empty()).map(item).collect()
}

fn keyed(text: &str) -> Result<(WideParts, u16), &'static str> {
    let (fields, shape) = text.split_once(",n").unwrap_or((text, "m"));
    let mut values = [None; 5];
    let mut rest = fields;
    while let Some(at) = rest.rfind(char::is_alphabetic) {
        let key = "rcmsb".chars().position(|key| rest[at..].starts_with(key)).ok_or(EXPECTED)?;
        if values[key].replace(rest[at + 1..].trim_end_matches(',')).is_some() {
            return Err(EXPECTED);
        }
        rest = &rest[..at];
    }
    let [Some(range), states, middle, Some(survival), Some(birth)] = values else { return Err(EXPECTED) };
    let range = range.parse().map_err(|_| EXPECTED)?;
    let counts_middle = match middle {
        None => None,
        Some(digit @ ("0" | "1")) => Some(digit == "1"),
        Some(_) => return Err("M is 1 if a cell counts itself, and else 0"),
    };
    let lists = sums(birth).zip(sums(survival));
    let (birth, survival) = lists.ok_or("S and B take counts and rising ranges, such as 2,5-7 or 34..58")?;
    let shape = parse_shape(shape, range).ok_or(
        "N is followed by one of M N C 2 B D + X * # H A 3 L G, or by @ or W with hexadecimal digits for the cells",
    )?;
    let states = states.map_or(Ok(2), str::parse).map_err(|_| EXPECTED)?;
    Ok((WideParts { range, shape, counts_middle, birth, survival }, states))
}

fn hex_digits(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect()
}

fn bits_of(digits: Vec<u8>) -> impl DoubleEndedIterator<Item = bool> {
    digits.into_iter().flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0))
}

fn parse_shape(text: &str, range: u32) -> Option<WideShape> {
    let (letter, rest) = text.split_at_checked(1)?;
    let without = |&(lattice, suffix): &(Lattice, char)| {
        Some((rest.strip_suffix(suffix.to_ascii_lowercase())?, lattice))
    };
    let (digits, lattice) = LATTICES.iter().find_map(without).unwrap_or((rest, Lattice::Square));
    match letter {
        "@" => {
            let mut cells: Vec<bool> = bits_of(hex_digits(digits)?).collect();
            cells.insert(cells.len() / 2, false);
            Some(WideShape::Custom { cells, lattice })
        }
        "w" => {
            let (weights, state_weights) = digits.split_once(',').unwrap_or((digits, ""));
            let side = 2 * u64::from(range.min(1 << 16)) + 1;
            let width = if weights.len() as u64 == side * side { 1 } else { 2 };
            // The highest bit is the sign.
            let sign = 1 << (4 * width - 1);
            let weight = |digits: &[u8]| {
                let bits = digits.iter().fold(0, |bits, digit| bits << 4 | digit);
                (digits.len() == width).then(|| if bits < sign { bits as i8 } else { -((bits - sign) as i8) })
            };
            let weights = hex_digits(weights)?.chunks(width).map(weight).collect::<Option<_>>()?;
            Some(WideShape::Weighted { weights, state_weights: hex_digits(state_weights)?, lattice })
        }
        _ => {
            let is_meant =
                |(_, named, _): &(WideShape, char, &str)| text.eq_ignore_ascii_case(&named.to_string());
            WideShape::NAMED.into_iter().find(is_meant).map(|(shape, ..)| shape)
        }
    }
}

/// Reads `r5b34t45s34t58`, or `r2b0001c0s0003e0z`, whose digits have a bit for each count from the highest down to 1,
/// and whose `z` is S0. A number of states may come first, as in `g4r2…`.
fn catagolue(text: &str) -> Option<(WideParts, u16)> {
    let (states, rest) = text.split_once('r')?;
    let states = if states.is_empty() { 2 } else { states.strip_prefix('g')?.parse().ok()? };
    let (range, rest) = rest.split_once('b')?;
    let (range, (birth, survival)): (u32, _) = (range.parse().ok()?, rest.split_once('s')?);
    if let (Some(birth), Some(survival)) = (birth.split_once('t'), survival.split_once('t')) {
        let [birth, survival] = [span(birth.0, birth.1)?, span(survival.0, survival.1)?];
        return Some((
            moore(range, Some(true), Sums::from_iter([birth]), Sums::from_iter([survival])),
            states,
        ));
    }
    let half = |text: &str| -> Option<Sums> {
        let digits = text.strip_suffix('z');
        let counts = bits_of(hex_digits(digits.unwrap_or(text))?).chain([digits.is_some()]).rev().zip(0..);
        let is_whole = digits.unwrap_or(text).len() as u64 == u64::from(range) * (u64::from(range) + 1);
        is_whole.then(|| counts.filter(|&(is_set, _)| is_set).map(|(_, count)| count..=count).collect())
    };
    Some((moore(range, None, half(birth)?, half(survival)?), states))
}

/// Reads `B4/S345L`, in which X, Y and Z are 10, 11 and 12.
fn triangular(text: &str) -> Option<(WideParts, u16)> {
    let (birth, survival) = text.strip_prefix('b')?.strip_suffix('l')?.split_once('s')?;
    let count = |letter: char| "0123456789xyz".find(letter).map(|count| count as i64..=count as i64);
    let [birth, survival] =
        [birth.trim_end_matches('/'), survival].map(|half| half.chars().map(count).collect::<Option<_>>());
    Some((WideParts { shape: WideShape::Triangular, ..moore(1, None, birth?, survival?) }, 2))
}

/// A list as HROT writes it.
pub fn spelled_sums(sums: &Sums) -> String {
    let item = |range: &std::ops::RangeInclusive<i64>| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    sums.ranges().iter().map(item).collect::<Vec<_>>().join(",")
}

pub fn write(f: &mut fmt::Formatter<'_>, parts: &WideParts, states: u16) -> fmt::Result {
    write!(f, "R{},C{}", parts.range, if states == 2 { 0 } else { states })?;
    if let Some(counts_middle) = parts.counts_middle {
        write!(f, ",M{}", u8::from(counts_middle))?;
    }
    for (key, sums) in [('S', &parts.survival), ('B', &parts.birth)] {
        match (parts.counts_middle, sums.ranges()) {
            (Some(_), [range]) => write!(f, ",{key}{}..{}", range.start(), range.end())?,
            _ => write!(f, ",{key}{}", spelled_sums(sums))?,
        }
    }
    match &parts.shape {
        WideShape::Moore if parts.counts_middle.is_none() => return Ok(()),
        WideShape::Custom { cells, .. } => {
            let around = [&cells[..cells.len() / 2], &cells[cells.len() / 2 + 1..]].concat();
            f.write_str(",N@")?;
            for four in around.chunks(4) {
                write!(f, "{:x}", four.iter().fold(0, |digit, &cell| digit << 1 | u8::from(cell)))?;
            }
        }
        WideShape::Weighted { weights, state_weights, .. } => {
            let width = if weights.iter().all(|weight| weight.unsigned_abs() < 8) { 1 } else { 2 };
            f.write_str(",NW")?;
            for &weight in weights {
                write!(f, "{:0width$x}", weight.unsigned_abs() | u8::from(weight < 0) << (4 * width - 1))?;
            }
            f.write_str(if state_weights.is_empty() { "" } else { "," })?;
            state_weights.iter().try_for_each(|weight| write!(f, "{weight:x}"))?;
        }
        shape => {
            let mut named = WideShape::NAMED.into_iter().filter(|(named, ..)| named == shape);
            return named.try_for_each(|(_, letter, _)| write!(f, ",N{letter}"));
        }
    }
    let mut suffixes = LATTICES.into_iter().filter(|&(lattice, _)| lattice == parts.lattice());
    suffixes.try_for_each(|(_, suffix)| f.write_char(suffix))
}
