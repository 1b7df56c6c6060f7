//! Numbers in arguments, which may be written as `1000`, `1e9` or `2^40`.

use std::ops::RangeInclusive;

use engine::life::Generations;

/// What may stand between a width and a height.
pub(super) const TIMES: [char; 3] = ['x', 'X', '×'];

pub(super) fn parse_count(text: &str) -> Result<u64, String> {
    parse_count_within(text, 0..=u64::MAX, "a number below 2^64")
}

/// `expected` describes the range.
pub(super) fn parse_count_within(
    text: &str,
    range: RangeInclusive<u64>,
    expected: &str,
) -> Result<u64, String> {
    let number = text.parse::<Generations>().map_err(|error| error.to_string())?;
    let number = u64::try_from(number.count()).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected {expected}"))
}
