//! A 64×64 square of bits in the kernels' row order, and the rows of its neighbourhood.

use super::SIDE;
use super::lanes::{Lanes, MAX_LANES, MAX_VECTORS, row_in};
use super::words::Words;
use crate::tree::{Bitmap, LEAF_SIDE};

/// Its vectors hold rows as [`row_in`] says. Vectors i and i + 8 of four lanes lie together, as vector i of eight.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Plane(pub [u64; SIDE]);

impl Default for Plane {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Where a row is among a plane's words.
#[inline(always)]
pub const fn word_of(y: usize) -> usize {
    y % 8 * 8 + y / 8 % 2 * 4 + y / 16
}

/// The rows of four bitmaps that are joined in a square.
#[inline(always)]
pub fn rows_of([nw, ne, sw, se]: [&Bitmap; 4]) -> [u64; SIDE] {
    let mut rows = [0; SIDE];
    for y in 0..LEAF_SIDE {
        rows[y] = u64::from(ne.0[y]) << LEAF_SIDE | u64::from(nw.0[y]);
        rows[LEAF_SIDE + y] = u64::from(se.0[y]) << LEAF_SIDE | u64::from(sw.0[y]);
    }
    rows
}

impl Plane {
    pub const EMPTY: Self = Self([0; SIDE]);

    /// Joins four bitmaps.
    pub fn from_quad(quad: [&Bitmap; 4]) -> Self {
        Self::gather::<Words>(quad)
    }

    #[inline(always)]
    pub(super) fn gather<V: Lanes>(quad: [&Bitmap; 4]) -> Self {
        let rows = rows_of(quad);
        let mut plane = Self::EMPTY;
        for first in 0..V::VECTORS / V::LANES {
            let first = first * V::LANES;
            let vectors = &mut [V::all(false); MAX_LANES][..V::LANES];
            for (lane, vector) in vectors.iter_mut().enumerate() {
                *vector = V::load(&rows[row_in(first, lane)..]);
            }
            V::transpose(vectors);
            for (at, &vector) in vectors.iter().enumerate() {
                plane.put(first + at, vector);
            }
        }
        plane
    }

    /// The reverse of [`Plane::gather`].
    #[inline(always)]
    pub(super) fn scatter<V: Lanes>(&self) -> [Bitmap; 4] {
        let mut rows = [0; SIDE];
        for first in 0..V::VECTORS / V::LANES {
            let first = first * V::LANES;
            let vectors = &mut [V::all(false); MAX_LANES][..V::LANES];
            for (at, vector) in vectors.iter_mut().enumerate() {
                *vector = self.vector(first + at);
            }
            V::transpose(vectors);
            for (lane, vector) in vectors.iter().enumerate() {
                vector.store(&mut rows[row_in(first, lane)..]);
            }
        }
        let mut quad = [Bitmap::EMPTY; 4];
        for (at, bitmap) in quad.iter_mut().enumerate() {
            for y in 0..LEAF_SIDE {
                bitmap.0[y] = (rows[at / 2 * LEAF_SIDE + y] >> (at % 2 * LEAF_SIDE)) as u32;
            }
        }
        quad
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[word_of(y)]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[word_of(y)]
    }

    /// The leaf-sized square whose top-left cell is (x, y).
    #[inline(always)]
    pub fn bitmap_at(&self, x: usize, y: usize) -> Bitmap {
        let mut bitmap = Bitmap::EMPTY;
        for row in 0..LEAF_SIDE {
            bitmap.0[row] = (self.row(y + row) >> x) as u32;
        }
        bitmap
    }

    #[inline(always)]
    pub(super) fn copy<V: Lanes>(&mut self, other: &Self) {
        for index in 0..V::VECTORS {
            self.put(index, other.vector::<V>(index));
        }
    }

    /// Adds the cells of another plane.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for (row, other) in self.0.iter_mut().zip(&other.0) {
            *row |= other;
        }
    }

    #[inline(always)]
    pub(super) fn is_blank<V: Lanes>(&self) -> bool {
        let mut any = V::all(false);
        for index in 0..V::VECTORS {
            any = any | self.vector(index);
        }
        any.is_zero()
    }

    /// Where a vector starts in its cache line.
    #[inline(always)]
    fn first_lane<V: Lanes>(index: usize) -> usize {
        index / 8 % 2 * (8 - V::LANES)
    }

    #[inline(always)]
    pub(super) fn vector<V: Lanes>(&self, index: usize) -> V {
        V::load(&self.0.as_chunks::<8>().0[index % 8][Self::first_lane::<V>(index)..])
    }
}

/// Four rows of cells, and the same rows moved so that each cell faces its two side neighbours.
#[derive(Clone, Copy)]
pub struct Line<V> {
    pub west: V,
    pub center: V,
    pub east: V,
}

impl<V: Lanes> Line<V> {
    /// With dead cells beyond both ends.
    #[inline(always)]
    pub fn alone(center: V) -> Self {
        Self { west: center.shl(1), center, east: center.shr(1) }
    }
}

/// The rows that one plane's next generation depends on.
pub trait Lines<V: Lanes> {
    /// The rows above vector 0.
    fn above(&self) -> Line<V>;
    fn line(&self, index: usize) -> Line<V>;
    /// The rows below the last vector.
    fn below(&self) -> Line<V>;

    /// The rows below any vector.
    #[inline(always)]
    fn after(&self, index: usize) -> Line<V> {
        if index + 1 < V::VECTORS { self.line(index + 1) } else { self.below() }
    }
}

impl<V: Lanes, L: Lines<V>> Lines<V> for &L {
    #[inline(always)]
    fn above(&self) -> Line<V> {
        L::above(self)
    }

    #[inline(always)]
    fn line(&self, index: usize) -> Line<V> {
        L::line(self, index)
    }

    #[inline(always)]
    fn below(&self) -> Line<V> {
        L::below(self)
    }
}

/// A plane on its own. What lies beyond its edges is arbitrary, so the edges go wrong by one cell
/// a generation.
impl<V: Lanes> Lines<V> for Plane {
    #[inline(always)]
    fn above(&self) -> Line<V> {
        let last: V = self.vector(V::VECTORS - 1);
        Line::alone(last.rows_above_first())
    }

    #[inline(always)]
    fn line(&self, index: usize) -> Line<V> {
        Line::alone(self.vector(index))
    }

    #[inline(always)]
    fn below(&self) -> Line<V> {
        let first: V = self.vector(0);
        Line::alone(first.rows_below_last())
    }
}

/// Where the vectors of a next generation go, each as soon as it is known.
pub trait Sink<V> {
    fn put(&mut self, index: usize, cells: V);
}

impl<V: Lanes> Sink<V> for Plane {
    #[inline(always)]
    fn put(&mut self, index: usize, cells: V) {
        cells.store(&mut self.0.as_chunks_mut::<8>().0[index % 8][Self::first_lane::<V>(index)..]);
    }
}

/// Lines that have been written out, to be corrected or read more than once.
#[derive(Clone, Copy)]
pub struct LineBuffer<V>([Line<V>; MAX_VECTORS + 2]);

impl<V: Lanes> LineBuffer<V> {
    #[inline(always)]
    pub fn of(lines: &impl Lines<V>) -> Self {
        let mut frame = Self([lines.above(); MAX_VECTORS + 2]);
        for index in 0..V::VECTORS {
            frame.0[index + 1] = lines.line(index);
        }
        frame.0[V::VECTORS + 1] = lines.below();
        frame
    }

    /// Replaces row y, from −1 to 64, wherever it appears.
    #[inline(always)]
    pub fn set_row(&mut self, y: isize, row: Line<u64>) {
        for lane in 0..V::LANES {
            let index = usize::try_from(y + 1 - row_in(0, lane) as isize);
            let Some(line) = index.ok().and_then(|index| self.0[..V::VECTORS + 2].get_mut(index)) else {
                continue;
            };
            line.west = line.west.with_lane(lane, row.west);
            line.center = line.center.with_lane(lane, row.center);
            line.east = line.east.with_lane(lane, row.east);
        }
    }
}

impl<V: Lanes> Lines<V> for LineBuffer<V> {
    #[inline(always)]
    fn above(&self) -> Line<V> {
        self.0[0]
    }

    #[inline(always)]
    fn line(&self, index: usize) -> Line<V> {
        self.0[index + 1]
    }

    #[inline(always)]
    fn below(&self) -> Line<V> {
        self.0[V::VECTORS + 1]
    }
}
