//! A number of generations, and the ways people write one.

use std::fmt;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use dashu_int::ops::BitTest;

use super::{Coord, Count};

/// A number of generations of any size: a moment in a run, or the distance between two.
///
/// ```
/// use hashland::life::Generations;
///
/// let leap: Generations = "2^64".parse()?;
/// assert_eq!(leap, &Generations::from(u64::MAX) + &Generations::from(1));
/// assert_eq!(leap.to_string(), "18446744073709551616");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Generations(Count);

/// It is stored as its decimal digits.
impl serde::Serialize for Generations {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Generations {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Generations {
    /// No generations.
    pub const ZERO: Self = Self(Count::ZERO);

    /// The engine advances by at most 2 to this power at once, and text may ask for no more.
    pub const MAX_EXPONENT: u32 = 4000;

    /// 2 to the given power.
    pub fn pow2(exponent: u32) -> Self {
        Self(Count::ONE << exponent as usize)
    }

    /// The bare number.
    pub fn count(&self) -> &Count {
        &self.0
    }

    /// How much later this is than `earlier`, unless it is before it.
    pub fn checked_sub(&self, earlier: &Self) -> Option<Self> {
        (self >= earlier).then(|| Self(&self.0 - &earlier.0))
    }

    #[doc(hidden)]
    pub fn is_odd(&self) -> bool {
        self.count() % 2u8 == 1
    }
}

impl From<u64> for Generations {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl From<Count> for Generations {
    fn from(count: Count) -> Self {
        Self(count)
    }
}

impl Add for &Generations {
    type Output = Generations;

    fn add(self, other: Self) -> Generations {
        Generations(&self.0 + &other.0)
    }
}

impl AddAssign<&Generations> for Generations {
    fn add_assign(&mut self, other: &Generations) {
        self.0 += &other.0;
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why some text is no number of generations.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGenerationsError {
    /// The text is in none of the accepted forms.
    #[error("expected a whole number of generations, such as 1000, 1e9 or 2^100")]
    Malformed,
    /// The number is past the limit.
    #[error("too many generations: the limit is 2^{}", Generations::MAX_EXPONENT)]
    TooLarge,
}

/// Reads `1000`, `1,000`, `1_000`, `1e9`, `2.5e6` and `2^100`.
impl FromStr for Generations {
    type Err = ParseGenerationsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let count = if let Some((base, exponent)) = text.split_once('^') {
            power(&whole(base)?, &whole(exponent)?)?
        } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
            let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let fraction = fraction.trim_end_matches('0');
            let exponent = whole(exponent.strip_prefix('+').unwrap_or(exponent))?;
            let places = Count::from(fraction.len());
            if exponent < places {
                return Err(ParseGenerationsError::Malformed);
            }
            whole(&format!("{units}{fraction}"))? * power(&10u8.into(), &(exponent - places))?
        } else {
            whole(text)?
        };
        let generations = Self(count);
        if generations > Self::pow2(Self::MAX_EXPONENT) {
            return Err(ParseGenerationsError::TooLarge);
        }
        Ok(generations)
    }
}

/// Reads a coordinate: a number as for generations, perhaps with a sign.
pub fn coordinate(text: &str) -> Option<Coord> {
    let text = text.trim();
    let number = text.strip_prefix(['+', '-', '−']).unwrap_or(text).parse::<Generations>().ok()?;
    Some(Coord::from(number.0) * if text.starts_with(['-', '−']) { -1 } else { 1 })
}

/// A decimal number. Commas count only as thousands separators, since `1,5` may mean 1.5.
fn whole(text: &str) -> Result<Count, ParseGenerationsError> {
    let digits = text.replace([',', '_'], "");
    let grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    if !grouped || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseGenerationsError::Malformed);
    }
    if digits.len() > Generations::MAX_EXPONENT as usize {
        return Err(ParseGenerationsError::TooLarge);
    }
    digits.parse().map_err(|_| ParseGenerationsError::Malformed)
}

/// A power, refused before it is computed if it is sure to be past the limit.
fn power(base: &Count, exponent: &Count) -> Result<Count, ParseGenerationsError> {
    let limit = Generations::MAX_EXPONENT as usize;
    match usize::try_from(exponent) {
        Ok(exponent) if exponent <= limit && base.bit_len().saturating_sub(1) * exponent <= limit => {
            Ok(base.pow(exponent))
        }
        _ => Err(ParseGenerationsError::TooLarge),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_exact_number() {
        for text in ["2500000", " 2,500,000 ", "2_500_000", "25e5", "2.5e6", "2.50E+6"] {
            assert_eq!(text.parse(), Ok(Generations::from(2_500_000)), "{text}");
        }
        assert_eq!("2^100".parse(), Ok(Generations::pow2(100)));
        assert_eq!("2^4000".parse(), Ok(Generations::pow2(4000)));
        assert_eq!("10^3".parse(), Ok(Generations::from(1000)));
    }

    #[test]
    fn fractions_signs_and_words_are_malformed() {
        for text in ["", "-1", "+1", "1.5", "1,5", "1.25e1", "1e-3", "2^", "e5", "many", "0x10"] {
            assert_eq!(text.parse::<Generations>(), Err(ParseGenerationsError::Malformed), "{text}");
        }
    }

    #[test]
    fn numbers_past_the_limit_are_refused_without_being_computed() {
        for text in ["2^4001", "2^1000000", "1e999999999999999999999", "3^4000", &"9".repeat(99_999)] {
            assert_eq!(text.parse::<Generations>(), Err(ParseGenerationsError::TooLarge));
        }
    }
}
