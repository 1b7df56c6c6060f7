//! The generations that a run covers, and where each lies along a bar.

use std::sync::Arc;

use dashu_int::ops::BitTest;

use super::magnitudes::{distance, log2_between};
use engine::life::{Count, Generations};

/// The generations that can be gone back to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub start: Generations,
    /// The furthest that the run has been.
    pub end: Generations,
    /// Where the board was edited after the start: a sample, if that is very often.
    pub edits: Arc<[Generations]>,
}

/// How generations are laid along a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    /// Each doubling takes the same room.
    Logarithmic,
}

/// The bits of a place along the bar that count. No screen has more pixels.
const PRECISION: usize = 16;

impl Span {
    fn length(&self) -> Count {
        distance(&self.start, &self.end)
    }

    /// Logarithmic once the run is too long to have been watched a generation at a time.
    pub fn natural_scale(&self) -> Scale {
        if self.length().bit_len() > 24 { Scale::Logarithmic } else { Scale::Linear }
    }

    /// How far along a generation lies, from 0 to 1.
    pub fn place_of(&self, generation: &Generations, scale: Scale) -> f64 {
        let Self { start, end, .. } = self;
        if generation <= start {
            return 0.0;
        } else if generation >= end {
            return 1.0;
        }
        match scale {
            Scale::Linear => {
                ((distance(start, generation) << 32) / self.length()).to_f64().value() / 32f64.exp2()
            }
            Scale::Logarithmic => log2_between(start, generation) / log2_between(start, end),
        }
    }

    /// The generation at a place from 0 to 1. Far along, it is a round number in binary, which HashLife
    /// reaches in few steps.
    pub fn generation_at(&self, place: f64, scale: Scale) -> Generations {
        if place >= 1.0 {
            return self.end.clone();
        }
        let share = |share: f64, of: Count| {
            (of * (share * (1 << PRECISION) as f64).round() as u32 + (1u32 << (PRECISION - 1))) >> PRECISION
        };
        let offset = match scale {
            Scale::Linear => share(place, self.length()),
            Scale::Logarithmic => {
                let exponent = place.max(0.0) * log2_between(&self.start, &self.end);
                share(exponent.fract().exp2(), Count::ONE << exponent as usize) - 1u8
            }
        };
        let rough = offset.bit_len().saturating_sub(PRECISION);
        (&self.start + &Generations::from(offset >> rough << rough)).min(self.end.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(start: u64, end: Generations) -> Span {
        Span { start: start.into(), end, ..Span::default() }
    }

    #[test]
    fn every_generation_of_a_short_run_has_its_own_place() {
        let span = span(7, 500.into());
        for scale in [Scale::Linear, Scale::Logarithmic] {
            for generation in (7..=500).map(Generations::from) {
                assert_eq!(span.generation_at(span.place_of(&generation, scale), scale), generation);
            }
        }
    }

    #[test]
    fn places_run_in_order_from_start_to_end_at_any_length() {
        for span in [0, 1, 100, 4000].map(|exponent| span(1, Generations::pow2(exponent))) {
            for scale in [Scale::Linear, Scale::Logarithmic] {
                let found: Vec<_> =
                    (-5..=1005).map(|at| span.generation_at(f64::from(at) / 1e3, scale)).collect();
                assert!(found.is_sorted());
                assert_eq!((&found[0], &found[1010]), (&span.start, &span.end));
            }
        }
    }

    #[test]
    fn the_first_thousand_generations_of_an_enormous_run_take_a_tenth_of_the_bar() {
        let span = span(0, Generations::pow2(100));
        assert_eq!(span.generation_at(0.1, span.natural_scale()), 1023.into());
    }
}
