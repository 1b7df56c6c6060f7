//! The lengths that one descent of the tree can advance by.

use std::cmp::Reverse;

use crate::life::{Count, Generations};
use crate::tree::{BLOCK_LEVEL, Level};

/// The exponent of the most ticks that a block can advance.
pub const BLOCK_EXPONENT: u32 = BLOCK_LEVEL - 2;
const BLOCK_TICKS: u16 = 1 << BLOCK_EXPONENT;

/// What one descent of the tree advances by: any number of ticks up to 2^63, or a higher power of two. Steps are ordered
/// by their length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// Up to 16 it is the number of ticks. Each higher one stands for the next power of two.
    tag: u16,
    /// By how many ticks an uneven step is shorter than that power of two.
    shortfall: Reverse<u64>,
}

impl Step {
    /// The tag of one generation from an odd one, under a rule that alternates. No step has it.
    pub const ODD_TAG: u16 = BLOCK_TICKS + Generations::MAX_EXPONENT as u16 + 2;

    /// 2^`exponent` ticks, for an exponent of 4 or more.
    #[inline(always)]
    pub fn pow2(exponent: u32) -> Self {
        Self { tag: BLOCK_TICKS + (exponent - BLOCK_EXPONENT) as u16, shortfall: Reverse(0) }
    }

    /// All the ticks in one step, if they are more than a block's and at most 2^63.
    pub fn whole(ticks: &Count) -> Option<Self> {
        let ticks = u64::try_from(ticks).ok().filter(|&ticks| ticks > BLOCK_TICKS.into())?;
        let power = ticks.checked_next_power_of_two()?;
        Some(Self { shortfall: Reverse(power - ticks), ..Self::pow2(power.ilog2()) })
    }

    /// The ticks, if they are more than a block's and no power of two.
    pub fn uneven_ticks(self) -> Option<u64> {
        (self.shortfall.0 > 0).then(|| (1 << self.exponent()) - self.shortfall.0)
    }

    /// The longest step of a node.
    #[inline(always)]
    pub fn longest(level: Level) -> Self {
        Self::pow2(level - 2)
    }

    /// The part of this step that a node takes at a time.
    #[inline(always)]
    pub fn at(self, level: Level) -> Self {
        self.min(Self::longest(level))
    }

    /// What marks a result as being for this step. Up to 16, it is the number of ticks.
    #[inline(always)]
    pub fn tag(self) -> u16 {
        self.tag
    }

    /// The shortest of the steps of up to 16 and powers of two that add up to `ticks`, which is not 0.
    pub fn first_of(ticks: &Count) -> Self {
        match ticks % BLOCK_TICKS {
            0 => Self::pow2(ticks.trailing_zeros().unwrap_or(0) as u32),
            few => Self { tag: few, shortfall: Reverse(0) },
        }
    }

    /// The exponent of the least power of two from 16 up that is no shorter.
    pub fn exponent(self) -> u32 {
        BLOCK_EXPONENT + u32::from(self.tag.saturating_sub(BLOCK_TICKS))
    }

    pub fn ticks(self) -> Count {
        if self.tag <= BLOCK_TICKS {
            self.tag.into()
        } else {
            (Count::ONE << self.exponent() as usize) - self.shortfall.0
        }
    }
}
