//! How fast a pattern runs: one scale of levels, from a generation a second to enormous steps.

use std::time::Duration;

use engine::life::Generations;

/// Steps a second on the levels that step by one generation. The last is the rate of all higher levels.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const FULL_RATE: u32 = RATES.len() as u32 - 1;

/// A level of speed. Each is about twice as fast as the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(u32);

/// One generation a frame.
impl Default for Speed {
    fn default() -> Self {
        Self::leaping(0)
    }
}

impl Speed {
    /// 2 to the given power generations a frame.
    pub fn leaping(exponent: u32) -> Self {
        Self(FULL_RATE + exponent.min(Generations::MAX_EXPONENT))
    }

    /// The level closest to some generations a second.
    pub fn nearest(per_second: f64) -> Self {
        // Levels double from 1, near enough. The cast turns NaN and negative numbers into the lowest.
        Self(per_second.log2().round() as u32).min(Self::leaping(Generations::MAX_EXPONENT))
    }

    /// The next level up, if there is one.
    pub fn faster(self) -> Option<Self> {
        (self.exponent() < Generations::MAX_EXPONENT).then_some(Self(self.0 + 1))
    }

    /// The next level down, if there is one.
    pub fn slower(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    /// A step is 2 to this power generations.
    pub fn exponent(self) -> u32 {
        self.0.saturating_sub(FULL_RATE)
    }

    /// The generations in one step.
    pub fn step(self) -> Generations {
        Generations::pow2(self.exponent())
    }

    /// The most steps taken in a second.
    pub fn rate(self) -> u32 {
        RATES[self.0.min(FULL_RATE) as usize]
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
    fn the_ladder_climbs_from_one_generation_a_second_to_the_largest_step() {
        let slowest = successors(Some(Speed::default()), |speed| speed.slower()).last().unwrap();
        assert_eq!((slowest.step(), slowest.interval()), (1.into(), Duration::from_secs(1)));
        let ladder: Vec<_> = successors(Some(slowest), |speed| speed.faster()).collect();
        assert!(ladder.iter().map(|speed| speed.step().count() * speed.rate()).is_sorted_by(|a, b| a < b));
        assert_eq!(ladder.last().unwrap().exponent(), Generations::MAX_EXPONENT);
    }
}
