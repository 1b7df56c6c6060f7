//! Numbers and areas in arguments. A number may be written as `1000`, `1e9` or `2^40`.

use std::ops::RangeInclusive;

use engine::life::{self, Count, Generations, Point, Rect};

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

pub(super) fn parse_area(text: &str) -> Result<Rect, String> {
    let side = |text| Count::try_from(life::coordinate(text)?).ok().filter(|side| !side.is_zero());
    let area = || {
        let [x, y, size] = text.split(',').collect::<Vec<&str>>()[..] else { return None };
        let (width, height) = size.split_once(TIMES)?;
        Some(Rect::new(Point::new(life::coordinate(x)?, life::coordinate(y)?), side(width)?, side(height)?))
    };
    area().ok_or_else(|| "expected a corner and a size in cells, such as -200,-100,400x300".into())
}
