//! One generation of a tile, given its eight neighbours. The nine are in reading order.

use super::clip::{ALL_NINE, Clip, LAST, Span};
use super::lanes::{Lanes, Words};
use super::plane::{Frame, Line, Lines, Plane, Sink, VECTORS};
use super::{Dice, Job, Kernel, SIDE, Site, fuzzy};
use crate::engine::tree::COLOR_PLANES;

/// The planes that spell a tile's colours.
pub type Codes = [Plane; COLOR_PLANES - 1];

/// One plane of a tile. A tile of one colour leaves its code planes unwritten, since each would be
/// its live cells or blank. So it costs what a plain tile does.
#[inline(always)]
fn plane_of<'a>(live: &'a Plane, codes: Option<&'a Codes>, palette: u8, plane: usize) -> &'a Plane {
    match codes {
        _ if plane == 0 => live,
        Some(codes) if palette.count_ones() > 1 => &codes[plane - 1],
        _ if (palette.trailing_zeros() % 8) >> (plane - 1) & 1 == 1 => live,
        _ => &Plane::EMPTY,
    }
}

/// One generation of every tile. Without colours only `live` has items.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub live: &'a [Plane],
    pub codes: &'a [Codes],
    /// The colour codes that may occur in each tile.
    pub palettes: &'a [u8],
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn plane(self, tile: usize, plane: usize) -> &'a Plane {
        let palette = if plane == 0 { 0 } else { self.palettes.get(tile).copied().unwrap_or(0) };
        plane_of(&self.live[tile], self.codes.get(tile), palette, plane)
    }
}

/// Where a tile's next generation goes. It holds the one before the present one.
pub struct Target<'a> {
    pub live: &'a mut Plane,
    pub codes: Option<&'a mut Codes>,
    pub palette: u8,
}

/// A tile and what is around it.
pub struct Tile<'a> {
    pub cells: Cells<'a>,
    pub site: &'a Site,
    /// The colour codes that may occur in the nine.
    pub palette: u8,
    pub dice: Dice,
}

/// What a step did to a tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    /// Which of the nine tiles touch a cell that is not as it was two generations before.
    pub disturbed: u16,
    /// Whether a cell rolled, so that the same neighbourhood may give another outcome.
    pub rolled: bool,
    /// The colour codes that may occur in the tile.
    pub palette: u8,
}

/// Four words of a plane, in the order in which they are stored.
#[inline(always)]
fn lanes_from<V: Lanes>(plane: &Plane, first: usize) -> V {
    V::new(bytemuck::pod_read_unaligned(&bytemuck::bytes_of(plane)[8 * first..][..32]))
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
    fn new(tile: &Tile<'a>, x: Span, plane: usize) -> Self {
        let mut planes = [&Plane::EMPTY; 9];
        for (slot, &number) in planes.iter_mut().zip(&tile.site.around) {
            *slot = tile.cells.plane(number as usize, plane);
        }
        Self { planes, x }
    }

    #[inline(always)]
    fn join<V: Lanes>(&self, west: V, center: V, east: V) -> Line<V> {
        let Span { first, last, before, after } = self.x;
        let from_west = west.shl(u32::from(LAST - before)).shr(u32::from(LAST)).shl(u32::from(first));
        let from_east = east.shr(u32::from(after)).shl(u32::from(LAST)).shr(u32::from(LAST - last));
        Line { west: center.shl(1) | from_west, center, east: center.shr(1) | from_east }
    }

    /// The rows above vector 0 in one column of tiles. An unaligned load is sooner done than a shuffle.
    #[inline(always)]
    fn above_in<V: Lanes>(&self, column: usize) -> V {
        let own = lanes_from(self.planes[3 + column], SIDE - 5);
        V::new([!0, 0, 0, 0]).select(V::splat(self.planes[column].row(SIDE - 1)), own)
    }

    #[inline(always)]
    fn below_in<V: Lanes>(&self, column: usize) -> V {
        let own = lanes_from(self.planes[3 + column], 1);
        V::new([0, 0, 0, !0]).select(V::splat(self.planes[6 + column].row(0)), own)
    }

    /// Row y of the three tiles from `first` on.
    #[inline(always)]
    fn row<V: Lanes>(&self, first: usize, y: u8) -> Line<u64> {
        let [west, center, east] = [0, 1, 2].map(|column| self.planes[first + column].row(usize::from(y)));
        let line = self.join(V::splat(west), V::splat(center), V::splat(east));
        Line { west: line.west.get()[0], center, east: line.east.get()[0] }
    }

    /// The lines, with the neighbours' rows brought up against those of this tile.
    #[inline(always)]
    fn frame<V: Lanes>(&self, y: Span) -> Frame<V> {
        let mut frame = Frame::of(self);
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
fn differences<V: Lanes>(old: &Plane, new: &Plane) -> u16 {
    let mut any = V::all(false);
    for index in 0..VECTORS {
        any = any | (old.vector::<V>(index) ^ new.vector(index));
    }
    touched(old.row(0) ^ new.row(0), any, old.row(SIDE - 1) ^ new.row(SIDE - 1))
}

/// Which of the nine tiles touch a changed cell, from the changes in the first, any and the last row.
#[inline(always)]
fn touched<V: Lanes>(first: u64, any: V, last: u64) -> u16 {
    let [a, b, c, d] = any.get();
    let three = |row: u64| (row & 1) + 2 * u64::from(row != 0) + 4 * (row >> LAST);
    (three(first) + 8 * (three(a | b | c | d) + 8 * three(last))) as u16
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

/// Any tile.
pub struct General<'a, 'b> {
    pub tile: &'a Tile<'a>,
    pub next: Target<'b>,
}

impl Job for General<'_, '_> {
    type Output = Report;

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) -> Report {
        let (tile, Clip { x, y }) = (self.tile, self.tile.site.clip);
        if tile.site.clip.is_whole() {
            self.step::<V, _>(
                kernel,
                #[inline(always)]
                |plane| Around::new(tile, Span::WHOLE, plane),
            )
        } else {
            self.step::<V, _>(
                kernel,
                #[inline(always)]
                |plane| Around::new(tile, x, plane).frame::<V>(y),
            )
        }
    }
}

impl General<'_, '_> {
    /// Steps the tile, given the lines of each plane.
    #[inline(always)]
    fn step<V: Lanes, L: Lines<V>>(self, kernel: &Kernel, lines: impl Fn(usize) -> L) -> Report {
        let Self { tile, next } = self;
        let (clip, mut report) = (tile.site.clip, Report::default());
        let (live, mut alive) = (lines(0), Plane::EMPTY);
        kernel.step_certain(&live, &mut alive);
        if !kernel.odds.is_empty() {
            report.rolled = fuzzy::roll(&kernel.odds, tile.dice, &live, &mut alive);
        }
        if !clip.is_whole() {
            clip.cut::<V>(&mut alive);
        }

        match (kernel.only_color(tile.palette), next.codes) {
            (None, Some(codes)) => {
                if next.palette.count_ones() <= 1 {
                    for (bit, code) in codes.iter_mut().enumerate() {
                        code.copy::<V>(plane_of(next.live, None, next.palette, bit + 1));
                    }
                }
                let [a, b, c] = &mut *codes;
                let mut sinks = [Overwrite::<V>::new(a), Overwrite::new(b), Overwrite::new(c)];
                kernel.color(&[lines(1), lines(2), lines(3)], tile.palette, &alive, &mut sinks);
                let [a, b, c] = sinks;
                report.disturbed = a.differences() | b.differences() | c.differences();
                report.palette = kernel.palette::<V>(&alive, codes);
            }
            (code, _) => {
                report.palette = u8::from(!alive.is_blank::<V>()) << code.unwrap_or(0);
                // Rare enough not to ask which cells changed colour.
                if (next.palette | report.palette).count_ones() > 1 {
                    report.disturbed = ALL_NINE;
                }
            }
        }
        report.disturbed = clip.widen(report.disturbed | differences::<V>(next.live, &alive));
        next.live.copy::<V>(&alive);
        report
    }
}
