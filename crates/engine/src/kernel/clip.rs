//! Where the edges of a bounded grid cut a tile.

use super::SIDE;
use super::lanes::{Lanes, row_in};
use super::plane::{Plane, Sink};

pub const LAST: u8 = SIDE as u8 - 1;
/// A tile and its eight neighbours, as a set of directions.
pub const ALL_NINE: u16 = (1 << 9) - 1;

/// The part of a tile that is on the grid, along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Span {
    pub first: u8,
    pub last: u8,
    /// The last cell of the tile before, which is next to `first`.
    pub before: u8,
    /// The first cell of the tile after.
    pub after: u8,
}

impl Span {
    pub const WHOLE: Self = Self { first: 0, last: LAST, before: LAST, after: 0 };

    #[inline(always)]
    fn mask(self) -> u64 {
        !0 << self.first & !0 >> (LAST - self.last)
    }
}

/// The part of a tile that is on the grid. Cells outside it are always dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Clip {
    pub x: Span,
    pub y: Span,
}

impl Clip {
    pub const WHOLE: Self = Self { x: Span::WHOLE, y: Span::WHOLE };

    #[inline(always)]
    pub fn is_whole(self) -> bool {
        bytemuck::cast::<_, u64>(self) == bytemuck::cast::<_, u64>(Self::WHOLE)
    }

    /// Kills the cells that are off the grid.
    #[inline(always)]
    pub(super) fn cut<V: Lanes>(self, plane: &mut Plane) {
        let (columns, rows) = (V::splat(self.x.mask()), self.y.mask());
        for index in 0..V::VECTORS {
            let inside = V::from_fn(|lane| 0u64.wrapping_sub(rows >> row_in(index, lane) & 1));
            plane.put(index, plane.vector::<V>(index) & columns & inside);
        }
    }

    /// Corrects [`Plane::differences`] for a tile whose edges may be anywhere.
    #[inline(always)]
    pub fn widen(self, disturbed: u16) -> u16 {
        if disturbed == 0 || self.is_whole() { disturbed } else { ALL_NINE }
    }
}
