//! The lengths that one descent of the tree can advance by.

use crate::life::{Count, Generations};
use crate::tree::{BLOCK_LEVEL, Level};

/// The exponent of the most ticks that a block can advance.
pub const BLOCK_EXPONENT: u32 = BLOCK_LEVEL - 2;
const BLOCK_TICKS: u16 = 1 << BLOCK_EXPONENT;

/// What one descent of the tree advances by: 1 to 16 ticks, or any higher power of two.
/// Longer steps have higher tags.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(u16);

impl Step {
    /// The tag of one generation from an odd one, under a rule that alternates. No step has it.
    pub const ODD_TAG: u16 = BLOCK_TICKS + Generations::MAX_EXPONENT as u16 + 2;

    /// 2^`exponent` ticks, for an exponent of 4 or more.
    #[inline(always)]
    pub fn pow2(exponent: u32) -> Self {
        Self(BLOCK_TICKS + (exponent - BLOCK_EXPONENT) as u16)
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
        self.0
    }

    /// The shortest of the steps that add up to `ticks`, which is not 0.
    pub fn first_of(ticks: &Count) -> Self {
        match ticks % BLOCK_TICKS {
            0 => Self::pow2(ticks.trailing_zeros().unwrap_or(0) as u32),
            few => Self(few),
        }
    }

    /// The exponent of the least power of two from 16 up that is no shorter.
    pub fn exponent(self) -> u32 {
        BLOCK_EXPONENT + u32::from(self.0.saturating_sub(BLOCK_TICKS))
    }

    pub fn ticks(self) -> Count {
        if self.0 <= BLOCK_TICKS { self.0.into() } else { Count::ONE << self.exponent() as usize }
    }
}
