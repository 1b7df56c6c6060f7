//! How fast a pattern runs: one scale of levels, from a generation a second to enormous steps.

use std::time::Duration;

use dashu_int::ops::BitTest;

use crate::numbers;
use engine::life::{Count, Generations};

/// Steps a second on the levels that take the smallest step. The last is the rate of all higher levels.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const FULL_RATE: u32 = RATES.len() as u32 - 1;

/// A level of speed. Each is about twice as fast as the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed {
    level: u32,
    /// The generations in a step at the levels up to the full rate.
    base: u64,
}

/// One generation a frame.
impl Default for Speed {
    fn default() -> Self {
        Self::leaping(0)
    }
}

impl Speed {
    /// 2 to the given power generations a frame.
    pub fn leaping(exponent: u32) -> Self {
        Self { level: FULL_RATE + exponent.min(Generations::MAX_EXPONENT), base: 1 }
    }

    /// The full rate with a given step. It must be a number below 2^64, or one of those doubled any number of times.
    pub fn stepping(step: &Generations) -> Option<Self> {
        let count = step.count();
        let doublings = count.trailing_zeros()?;
        let exponent = if count.bit_len() == doublings + 1 || count.bit_len() > 64 { doublings } else { 0 };
        Some(Self { base: (count >> exponent).try_into().ok()?, ..Self::leaping(exponent as u32) })
    }

    /// The level closest to some generations a second.
    pub fn nearest(per_second: f64) -> Self {
        // Levels double from 1, near enough. The cast turns NaN and negative numbers into the lowest.
        Self { level: per_second.log2().round() as u32, base: 1 }
            .min(Self::leaping(Generations::MAX_EXPONENT))
    }

    /// The next level up, if there is one.
    pub fn faster(self) -> Option<Self> {
        let faster = Self { level: self.level + 1, ..self };
        (faster.step() <= Generations::pow2(Generations::MAX_EXPONENT)).then_some(faster)
    }

    /// The next level down, if there is one.
    pub fn slower(self) -> Option<Self> {
        Some(Self { level: self.level.checked_sub(1)?, ..self })
    }

    fn exponent(self) -> u32 {
        self.level.saturating_sub(FULL_RATE)
    }

    /// The step in a form that can be typed, such as `30` or `2^20`.
    pub fn typed_step(self) -> String {
        if self.base == 1 && self.exponent() > 13 {
            format!("2^{}", self.exponent())
        } else {
            self.step().to_string()
        }
    }

    /// The step, written to be read at a glance.
    pub fn shown_step(self) -> String {
        if self.base == 1 {
            numbers::power_of_two(self.exponent())
        } else {
            numbers::short(self.step().count())
        }
    }

    /// The generations in one step.
    pub fn step(self) -> Generations {
        (Count::from(self.base) << self.exponent() as usize).into()
    }

    /// The most steps taken in a second.
    pub fn rate(self) -> u32 {
        RATES[self.level.min(FULL_RATE) as usize]
    }

    /// The time from the start of one step to the start of the next.
    pub(crate) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.rate()
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;

    #[test]
    fn any_rate_has_a_nearest_rung() {
        let rates =
            [f64::NAN, -3.0, 0.0, 1.0, 10.0, 15.0, 30.0, 60.0].map(|rate| Speed::nearest(rate).rate());
        assert_eq!(rates, [1, 1, 1, 1, 8, 15, 30, 60]);
        assert_eq!(Speed::nearest(1000.0), Speed::leaping(4));
        assert_eq!(Speed::nearest(f64::INFINITY).faster(), None);
    }

    #[test]
    fn a_typed_step_stays_as_the_rate_falls_and_doubles_as_it_rises() {
        let speed = |text: &str| Speed::stepping(&text.parse().unwrap());
        let thirty = speed("30").unwrap();
        let steps = [thirty.slower().unwrap(), thirty, thirty.faster().unwrap()]
            .map(|speed| (speed.step(), speed.rate()));
        assert_eq!(steps, [(30.into(), 30), (30.into(), 60), (60.into(), 60)]);
        assert_eq!([speed("64"), speed("0"), speed("3^50")], [Some(Speed::leaping(6)), None, None]);
        assert_eq!(speed("1e21").unwrap().typed_step(), "1000000000000000000000");
    }

    #[test]
    fn the_ladder_climbs_from_one_generation_a_second_to_the_largest_step() {
        let slowest = successors(Some(Speed::default()), |speed| speed.slower()).last().unwrap();
        assert_eq!((slowest.step(), slowest.interval()), (1.into(), Duration::from_secs(1)));
        let ladder: Vec<_> = successors(Some(slowest), |speed| speed.faster()).collect();
        assert!(ladder.iter().map(|speed| speed.step().count() * speed.rate()).is_sorted_by(|a, b| a < b));
        assert_eq!(ladder.last().unwrap().exponent(), Generations::MAX_EXPONENT);
    }
}
