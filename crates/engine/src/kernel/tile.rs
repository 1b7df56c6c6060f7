//! A tile among its eight neighbours: reading its lines, and finding which of the nine tiles a change
//! affects. The nine are in reading order, and a set of them is a bit mask.

use std::hint::select_unpredictable;

use super::clip::{Clip, LAST, Span};
use super::lanes::{Lanes, occupied_columns};
use super::plane::{Line, LineBuffer, Lines, Plane, Sink};
use super::words::Words;
use super::{RollHash, SIDE};

/// One code plane of a tile whose palette has one code or none. Such a tile leaves those planes
/// unwritten, since each would be its live cells or blank. So it costs what a plain tile does.
#[inline(always)]
pub fn unwritten(live: &Plane, palette: u8, bit: usize) -> &Plane {
    const CODES_WITH_BIT: [u8; 8] = [0b1010_1010, 0b1100_1100, 0b1111_0000, 0, 0, 0, 0, 0];
    select_unpredictable(palette & CODES_WITH_BIT[bit] != 0, live, &Plane::EMPTY)
}

/// One generation of every tile. With two states only `live` has items.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub live: &'a [Plane],
    /// `bits` planes for each tile.
    pub codes: &'a [Plane],
    pub bits: usize,
    pub palettes: &'a [u8],
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn plane(self, tile: usize, plane: usize) -> &'a Plane {
        let Some(bit) = plane.checked_sub(1) else { return &self.live[tile] };
        let (palette, codes) = (self.palettes[tile], &self.codes[tile * self.bits..][..self.bits]);
        let has_several = palette & palette.wrapping_sub(1) != 0;
        select_unpredictable(has_several, &codes[bit], unwritten(&self.live[tile], palette, bit))
    }

    #[inline(never)]
    fn planes_around(&self, around: &[u32; 9], plane: usize) -> [&'a Plane; 9] {
        let mut planes = [&Plane::EMPTY; 9];
        for (slot, &tile) in planes.iter_mut().zip(around) {
            *slot = self.plane(tile as usize, plane);
        }
        planes
    }

    /// The code planes of nine tiles, unless one of them leaves those unwritten. Tile 0 is blank, and stands for all
    /// that are.
    #[inline(always)]
    pub fn written_codes(self, around: &[u32; 9]) -> Option<[&'a [Plane]; 9]> {
        let mut codes = [&self.codes[..self.bits]; 9];
        let mut has_unwritten = false;
        for (slot, &tile) in codes.iter_mut().zip(around) {
            let palette = self.palettes[tile as usize];
            has_unwritten |= palette.is_power_of_two();
            *slot =
                &self.codes[select_unpredictable(palette == 0, 0, tile as usize) * self.bits..][..self.bits];
        }
        (!has_unwritten).then_some(codes)
    }
}

/// What stepping needs to know of a tile's place.
#[derive(Clone, Copy)]
pub struct Site {
    /// The numbers of the nine tiles.
    pub around: [u32; 9],
    pub clip: Clip,
    /// A hash of the position, for rolls.
    pub salt: u64,
}

/// A tile and what is around it.
pub struct Tile<'a> {
    pub cells: Cells<'a>,
    pub site: &'a Site,
    pub number: usize,
    /// The union of the palettes of the nine tiles.
    pub palette: u8,
    /// See [`Cells::written_codes`]. It saves time where cells take their codes from their neighbours.
    pub written_codes: Option<[&'a [Plane]; 9]>,
    pub roll_hash: RollHash,
}

/// One plane of the nine tiles.
pub struct Around<'a> {
    planes: [&'a Plane; 9],
    x: Span,
}

impl<'a> Around<'a> {
    #[inline(always)]
    pub fn live(live: &'a [Plane], around: &[u32; 9], x: Span) -> Self {
        let mut planes = [&Plane::EMPTY; 9];
        for (slot, &number) in planes.iter_mut().zip(around) {
            *slot = &live[number as usize];
        }
        Self { planes, x }
    }

    #[inline(always)]
    pub fn new(tile: &Tile<'a>, x: Span, plane: usize) -> Self {
        match plane {
            0 => Self::live(tile.cells.live, &tile.site.around, x),
            _ => {
                let Some(codes) = &tile.written_codes else {
                    return Self { planes: tile.cells.planes_around(&tile.site.around, plane), x };
                };
                let mut planes = [&Plane::EMPTY; 9];
                for (slot, codes) in planes.iter_mut().zip(codes) {
                    *slot = &codes[plane - 1];
                }
                Self { planes, x }
            }
        }
    }

    #[inline(always)]
    fn join<V: Lanes>(&self, west: V, center: V, east: V) -> Line<V> {
        let Span { first, last, before, after } = self.x;
        let from_west = west.shl(u32::from(LAST - before)).shr(u32::from(LAST)).shl(u32::from(first));
        let from_east = east.shr(u32::from(after)).shl(u32::from(LAST)).shr(u32::from(LAST - last));
        Line { west: center.shl(1) | from_west, center, east: center.shr(1) | from_east }
    }

    /// The rows above vector 0 in one column of tiles. With four lanes, an unaligned load is faster than a shuffle.
    #[inline(always)]
    fn above_in<V: Lanes>(&self, column: usize) -> V {
        let plane = self.planes[3 + column];
        let own = if V::LANES == 4 {
            V::load(&plane.0[SIDE - 5..])
        } else {
            plane.vector::<V>(V::VECTORS - 1).rows_above_first()
        };
        own.with_lane(0, self.planes[column].row(SIDE - 1))
    }

    #[inline(always)]
    fn below_in<V: Lanes>(&self, column: usize) -> V {
        let plane = self.planes[3 + column];
        let own = if V::LANES == 4 { V::load(&plane.0[1..]) } else { plane.vector::<V>(0).rows_below_last() };
        own.with_lane(V::LANES - 1, self.planes[6 + column].row(0))
    }

    /// Row y of the three tiles from `first` on.
    #[inline(always)]
    fn row<V: Lanes>(&self, first: usize, y: u8) -> Line<u64> {
        let [west, center, east] = [0, 1, 2].map(|column| self.planes[first + column].row(usize::from(y)));
        let line = self.join(V::splat(west), V::splat(center), V::splat(east));
        Line { west: line.west.lanes()[0], center, east: line.east.lanes()[0] }
    }

    /// The lines, with the neighbours' rows brought up against those of this tile.
    #[inline(always)]
    pub fn frame<V: Lanes>(&self, y: Span) -> LineBuffer<V> {
        let mut frame = LineBuffer::of(self);
        if y != Span::WHOLE {
            frame.set_row(isize::from(y.first) - 1, self.row::<V>(0, y.before));
            frame.set_row(isize::from(y.last) + 1, self.row::<V>(6, y.after));
        }
        frame
    }
}

impl<V: Lanes> Lines<V> for Around<'_> {
    #[inline(always)]
    fn above(&self) -> Line<V> {
        self.join(self.above_in(0), self.above_in(1), self.above_in(2))
    }

    #[inline(always)]
    fn line(&self, index: usize) -> Line<V> {
        self.join(self.planes[3].vector(index), self.planes[4].vector(index), self.planes[5].vector(index))
    }

    #[inline(always)]
    fn below(&self) -> Line<V> {
        self.join(self.below_in(0), self.below_in(1), self.below_in(2))
    }
}

impl Plane {
    /// Which of the nine tiles touch a cell in which two planes of a whole tile differ.
    pub fn differences(&self, other: &Self) -> u16 {
        differences::<Words>(self, other)
    }
}

#[inline(always)]
pub fn differences<V: Lanes>(old: &Plane, new: &Plane) -> u16 {
    let mut any = V::all(false);
    for index in 0..V::VECTORS {
        any = any | (old.vector::<V>(index) ^ new.vector(index));
    }
    touched(old.row(0) ^ new.row(0), any, old.row(SIDE - 1) ^ new.row(SIDE - 1))
}

/// Which of the nine tiles touch a changed cell, from the changes in the first, any and the last row.
#[inline(always)]
pub fn touched<V: Lanes>(first: u64, any: V, last: u64) -> u16 {
    (occupied_columns(first) + 8 * (any.occupied_columns() + 8 * occupied_columns(last))) as u16
}

/// Overwrites a plane of a whole tile, and notes how it changes.
pub struct Overwrite<'a, V> {
    plane: &'a mut Plane,
    /// The first and the last row as they were.
    ends: [u64; 2],
    changed: V,
}

impl<'a, V: Lanes> Overwrite<'a, V> {
    #[inline(always)]
    pub fn new(plane: &'a mut Plane) -> Self {
        Self { ends: [plane.row(0), plane.row(SIDE - 1)], plane, changed: V::all(false) }
    }

    /// As [`Plane::differences`].
    #[inline(always)]
    pub fn differences(self) -> u16 {
        touched(self.ends[0] ^ self.plane.row(0), self.changed, self.ends[1] ^ self.plane.row(SIDE - 1))
    }
}

impl<V: Lanes> Sink<V> for Overwrite<'_, V> {
    #[inline(always)]
    fn put(&mut self, index: usize, cells: V) {
        self.changed = self.changed | (cells ^ self.plane.vector(index));
        self.plane.put(index, cells);
    }
}
