//! The numbers in a file's text: seeds, generations and coordinates.

use std::str::FromStr;

use super::Error;
use engine::life::{Count, Generations, Point};

/// Enough for any coordinate or generation that the engine reaches, and quick to parse.
const MAX_DIGITS: usize = 4000;

/// A decimal number of any type, with an error that says `what` it should have been.
pub(super) fn number<T: FromStr>(text: &[u8], what: &str) -> Result<T, Error> {
    let short = Some(text.trim_ascii()).filter(|text| text.len() <= MAX_DIGITS);
    short.and_then(|text| str::from_utf8(text).ok()?.parse().ok()).ok_or_else(|| Error::expected(what, text))
}

pub(super) fn generation(text: &[u8]) -> Result<Generations, Error> {
    // A sum of steps may be past the limit on one step, which is all that `Generations` parses.
    let what = "a whole number of generations";
    number::<Count>(text, what).map(Generations::from).or_else(|_| number(text, what))
}

/// Refuses to write a generation that [`generation`] would not read.
pub(super) fn check_digits(generation: &Generations) -> Result<(), Error> {
    let fits =
        u64::try_from(generation.count()).is_ok() || *generation.count() < Count::from(10u8).pow(MAX_DIGITS);
    if fits { Ok(()) } else { Err(Error::unsupported("the generation is past the limit of 4,000 digits")) }
}

/// Appends an ASCII digit to a count, unless that overflows.
pub(super) fn push_digit(count: u32, digit: u8) -> Option<u32> {
    count.checked_mul(10)?.checked_add((digit - b'0').into())
}

/// Two whole numbers, with blanks or a comma between them.
pub(super) fn point(text: &[u8]) -> Result<Point, Error> {
    let mut words = text.split(|&byte| byte.is_ascii_whitespace() || byte == b',').filter(|w| !w.is_empty());
    let coordinate = |word| number(word, "a coordinate");
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok(Point { x: coordinate(x)?, y: coordinate(y)? }),
        _ => Err(Error::expected("two coordinates, x and y", text)),
    }
}
