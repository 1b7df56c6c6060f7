//! Patterns whose population rises without end.
//!
//! The population of a gun, a puffer or a breeder is a polynomial in time, once it is sampled at multiples of some
//! period. That period is found from a window of generations, and checked far ahead. It then tells at which distance
//! in time to compare boards. Where the population follows no such law, its trend may still show how fast it grows.

use super::objects::ObjectFinder;
use super::{Census, Identity, Kind, Simulator, output, puffer};
use crate::cells::MAX_CELLS;
use crate::magnitudes::log2;
use engine::life::{Coord, Count};
use engine::{Error, Pattern};

/// The most generations in a window. It holds three periods of a linear growth, so the longest of those is 4,096.
const MAX_WINDOW: u64 = 3 * 4096;
/// The period of a board may be one of these multiples of its population's, as when it is mirrored half-way.
const MULTIPLES: [u64; 5] = [1, 2, 4, 3, 6];
/// Linear growth is the answer only once this many of its periods have passed.
const MIN_PERIODS: u64 = 32;
/// A law is checked this many times further ahead than the board is old or wide.
const CHECKED_AHEAD: u64 = 256;

/// How fast a population rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// In proportion to the time.
    Linear,
    /// In proportion to the square of the time.
    Quadratic,
}

impl Growth {
    const ALL: [Self; 2] = [Self::Linear, Self::Quadratic];

    /// `linear` or `quadratic`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
        }
    }

    /// Why no more is said.
    #[doc(hidden)]
    pub fn explanation(self, seen_until: Option<u64>) -> String {
        match seen_until {
            Some(looked) => {
                format!("its growth is roughly {} in the first {looked} generations", self.name())
            }
            None => format!("its growth is {}, and it is no single gun, puffer or rake", self.name()),
        }
    }

    fn degree(self) -> usize {
        match self {
            Self::Linear => 1,
            Self::Quadratic => 2,
        }
    }
}

/// The latest few populations, at generations that double.
#[derive(Default)]
pub(super) struct Trend(Vec<(u64, Count)>);

impl Trend {
    const SAMPLES: usize = 4;
    /// How far an exponent may be from a whole number, for each doubling.
    const TOLERANCE: f64 = 0.2;

    pub(super) fn record(&mut self, sample: (u64, Count)) {
        if self.0.last().is_none_or(|last| last.0 < sample.0) {
            self.0.push(sample);
        }
        if self.0.len() > Self::SAMPLES {
            self.0.remove(0);
        }
    }

    /// For each pair of samples, the power of time that the population grew with.
    fn exponents(&self) -> impl Iterator<Item = f64> {
        let exponent = |pair: &[(u64, Count)]| {
            (log2(&pair[1].1) - log2(&pair[0].1)) / (pair[1].0 as f64 / pair[0].0 as f64).log2()
        };
        self.0.windows(2).map(exponent)
    }

    fn may_be_rising(&self) -> bool {
        self.0.len() < 2 || &self.0[0].1 * 65u8 < &self.0[self.0.len() - 1].1 * 64u8
    }

    /// Whether it rises too fast for the swings of a settled board.
    pub(super) fn is_rising_steeply(&self) -> bool {
        self.0.len() == Self::SAMPLES && self.exponents().all(|exponent| exponent > Self::TOLERANCE)
    }

    /// The growth that the samples suggest.
    pub(super) fn estimate(&self) -> Option<Kind> {
        let fits = |growth: &Growth| {
            self.exponents().all(|power| (power - growth.degree() as f64).abs() < Self::TOLERANCE)
        };
        let (seen_until, _) = self.0.get(Self::SAMPLES - 1)?;
        Some(Kind::Grows { growth: Growth::ALL.into_iter().find(fits)?, seen_until: Some(*seen_until) })
    }

    /// Whether looking further would only cost more: the board grows, and is too large to take apart.
    pub(super) fn is_runaway(&self) -> bool {
        self.estimate().is_some() && self.0[Self::SAMPLES - 1].1 > MAX_CELLS.into()
    }
}

/// Whether `board`, which is the pattern at generation `age`, grows, and how.
pub(super) async fn identify(
    finder: &mut ObjectFinder<'_>,
    trend: &Trend,
    age: u64,
    board: &Pattern,
) -> Result<Option<Identity>, Error> {
    let sim = finder.sim;
    if sim.rule.grid().size().is_some() {
        return Ok(None);
    }
    // Once the window has stopped widening, only a late change can alter the result, so most rounds are left out.
    let is_due = age / 4 <= MAX_WINDOW || age.ilog2().is_multiple_of(4);
    if !is_due || !trend.may_be_rising() || !finder.can_take_apart(board) {
        return Ok(None);
    }
    let Some((growth, period)) = law(sim, board, age).await? else { return Ok(None) };
    if growth == Growth::Linear {
        for multiple in MULTIPLES {
            let period = (period * multiple).next_multiple_of(period * sim.rule_period());
            let ahead = far_ahead(board, age, period);
            if let Some(identity) = output::gun(finder, board, age, period, ahead).await? {
                return Ok(Some(identity));
            } else if let Some(identity) = puffer::identify(finder, board, age, period, ahead).await? {
                return Ok(Some(identity));
            }
        }
    }
    // A young trail may be too short to show its engine.
    let is_final = growth == Growth::Quadratic || age >= MIN_PERIODS * period;
    Ok(is_final.then(|| Identity::new(Kind::Grows { growth, seen_until: None }, Census::default())))
}

/// A multiple of the period, by which whatever is going to meet has met.
fn far_ahead(board: &Pattern, age: u64, period: u64) -> u64 {
    let span =
        board.bounds().and_then(|bounds| u64::try_from(bounds.width + bounds.height).ok()).unwrap_or(0);
    period * (age.max(span) * CHECKED_AHEAD).div_ceil(period).next_power_of_two()
}

/// The kind and the period of the population's growth, if it has one.
async fn law(sim: &Simulator<'_>, board: &Pattern, age: u64) -> Result<Option<(Growth, u64)>, Error> {
    let mut universe = sim.start(board)?;
    let mut populations = vec![Coord::from(board.population())];
    for _ in 0..(age / 4).clamp(64, MAX_WINDOW) {
        populations.push(sim.advance(&mut universe, 1).await?.population().into());
    }
    for growth in Growth::ALL {
        let samples = growth.degree() + 2;
        let holds_at = |period: usize, first: usize| {
            let series = populations[first..].iter().step_by(period).take(samples);
            differences(series.cloned().collect(), samples - 1)[0].is_zero()
        };
        let holds = |&period: &usize| {
            (0..populations.len() - (samples - 1) * period).all(|first| holds_at(period, first))
        };
        let Some(period) = (1..=populations.len() / samples).find(holds) else { continue };
        let first: Vec<Coord> = populations.iter().step_by(period).take(samples - 1).cloned().collect();
        if differences(first.clone(), growth.degree())[0] <= Coord::ZERO {
            return Ok(None);
        }
        let period = period as u64;
        let ahead = far_ahead(board, age, period);
        let is_kept = keeps_to(sim, board, &first, period, ahead).await?;
        return Ok(is_kept.then_some((growth, period)));
    }
    Ok(None)
}

/// Whether the population stays on the polynomial through its first samples. The distance doubles up to `ahead`, so
/// that a board that turns to chaos is not run for long.
async fn keeps_to(
    sim: &Simulator<'_>,
    board: &Pattern,
    first: &[Coord],
    period: u64,
    ahead: u64,
) -> Result<bool, Error> {
    let mut universe = sim.start(board)?;
    let mut periods = 0;
    while periods * period < ahead {
        let more = periods.max(4);
        periods += more;
        if Coord::from(sim.advance(&mut universe, more * period).await?.population())
            != extrapolated(first, periods)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The differences of a given order.
fn differences(mut series: Vec<Coord>, order: usize) -> Vec<Coord> {
    for _ in 0..order {
        series = series.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    }
    series
}

/// The value at `index` of the polynomial that has these values at 0, 1 and so on, by Newton's forward formula.
fn extrapolated(first: &[Coord], index: u64) -> Coord {
    let mut binomial = Coord::ONE;
    let mut sum = Coord::ZERO;
    for order in 0..first.len() {
        sum += &binomial * &differences(first.to_vec(), order)[0];
        binomial = binomial * (Coord::from(index) - order) / (order + 1);
    }
    sum
}
