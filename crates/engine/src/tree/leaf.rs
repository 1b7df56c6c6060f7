//! The cells at the bottom of the tree, a bit plane at a time.

use std::array;

use super::Id;
use super::pool::{Item, fold};
use crate::life::State;

/// A leaf's width and height.
pub const LEAF_SIDE: usize = 32;
/// Plane 0 says which cells are in any state but 0. The others hold the bits of such a cell's *code*,
/// which is its state minus one, so they are blank for state 1.
pub const PLANES: usize = 9;
/// The planes that the colours of the game take.
pub const COLOR_PLANES: usize = 4;

/// One bit for each cell of a leaf: a word a row, top first, with x growing from the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Bitmap(pub [u32; LEAF_SIDE]);

impl Bitmap {
    pub const EMPTY: Self = Self([0; LEAF_SIDE]);

    #[inline(always)]
    pub fn from_rows(mut row: impl FnMut(usize) -> u32) -> Self {
        let mut bitmap = Self::EMPTY;
        for y in 0..LEAF_SIDE {
            bitmap.0[y] = row(y);
        }
        bitmap
    }

    #[inline(always)]
    fn words(&self) -> &[u64; 16] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    /// A bit for each row that is not empty.
    #[inline(always)]
    pub fn rows_in_use(&self) -> u32 {
        (0..LEAF_SIDE).fold(0, |rows, y| rows | u32::from(self.0[y] != 0) << y)
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// The square at offset (x, y), each below 32, in a 2×2 arrangement.
    #[inline(always)]
    pub fn window([nw, ne, sw, se]: [&Self; 4], x: usize, y: usize) -> Self {
        let mut rows = [0; 2 * LEAF_SIDE];
        for (rows, (west, east)) in rows.chunks_exact_mut(LEAF_SIDE).zip([(nw, ne), (sw, se)]) {
            for (row, (west, east)) in rows.iter_mut().zip(west.0.iter().zip(&east.0)) {
                *row = west >> x | east << 1 << (LEAF_SIDE - 1 - x);
            }
        }
        let mut window = Self::EMPTY;
        window.0.copy_from_slice(&rows[y..y + LEAF_SIDE]);
        window
    }

    /// Rows become columns, by exchanging ever smaller off-diagonal blocks.
    pub fn transposed(mut self) -> Self {
        for (size, low) in
            [(16, 0xffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
        {
            for upper in (0..LEAF_SIDE).filter(|row| row & size == 0) {
                let difference = (self.0[upper] >> size ^ self.0[upper + size]) & low;
                self.0[upper] ^= difference << size;
                self.0[upper + size] ^= difference;
            }
        }
        self
    }
}

impl Item for Bitmap {
    #[inline(always)]
    fn hash(&self) -> u64 {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        const KEYS: [u64; 16] = {
            let mut keys = [GOLDEN; 16];
            let mut i = 1;
            while i < 16 {
                keys[i] = (keys[i - 1] ^ keys[i - 1] >> 29).wrapping_mul(GOLDEN);
                i += 1;
            }
            keys
        };
        let words = self.words();
        let pair = |i: usize| fold(words[2 * i] ^ KEYS[2 * i], words[2 * i + 1] ^ KEYS[2 * i + 1]);
        fold((0..8).map(pair).fold(0, u64::wrapping_add), GOLDEN)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | (a ^ b)) == 0
    }
}

/// The state of each cell of a 32×32 square. Dead cells are 0 in every plane.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    planes: [Bitmap; PLANES],
    /// The planes from this one on are blank, and cost no time. At least 1.
    depth: usize,
}

impl Leaf {
    pub const EMPTY: Self = Self { planes: [Bitmap::EMPTY; PLANES], depth: 1 };

    /// The leaf with so many planes, from 1.
    #[inline(always)]
    pub fn from_planes(depth: usize, mut plane: impl FnMut(usize) -> Bitmap) -> Self {
        let mut leaf = Self { depth, ..Self::EMPTY };
        for (number, bitmap) in leaf.planes[..depth].iter_mut().enumerate() {
            *bitmap = plane(number);
        }
        leaf
    }

    /// The planes that may have cells.
    #[inline(always)]
    pub fn planes(&self) -> &[Bitmap] {
        &self.planes[..self.depth]
    }

    /// At least `depth` planes, to change.
    #[inline(always)]
    pub fn planes_mut(&mut self, depth: usize) -> &mut [Bitmap] {
        self.depth = self.depth.max(depth);
        &mut self.planes[..self.depth]
    }

    /// The cells in any state but 0.
    #[inline(always)]
    pub fn live(&self) -> &Bitmap {
        &self.planes[0]
    }

    /// The planes that are set in a cell of the state, a bit each.
    #[inline(always)]
    fn bits_of(state: State) -> u32 {
        state.number().checked_sub(1).map_or(0, |code| u32::from(code) << 1 | 1)
    }

    /// How many planes the states up to this one take.
    #[inline(always)]
    pub fn depth_of(state: State) -> usize {
        (Self::bits_of(state) | 1).ilog2() as usize + 1
    }

    /// For each plane, whether it is set in a cell of the state.
    #[inline(always)]
    pub fn planes_of(state: State) -> [bool; PLANES] {
        array::from_fn(|plane| Self::bits_of(state) >> plane & 1 == 1)
    }

    /// The state in which these planes are set, from the first.
    #[inline(always)]
    pub fn state_of(planes: impl DoubleEndedIterator<Item = bool>) -> State {
        let bits = planes.rfold(0, |bits, set| bits << 1 | u32::from(set));
        State::from(((bits >> 1) + (bits & 1)) as u8)
    }

    #[inline(always)]
    pub fn get(&self, x: usize, y: usize) -> State {
        Self::state_of(self.planes().iter().map(|plane| plane.0[y] >> x & 1 == 1))
    }

    /// Gives a state to the cells of row `y` that are set in `columns`.
    #[inline(always)]
    pub fn paint(&mut self, columns: u32, y: usize, state: State) {
        let bits = Self::bits_of(state);
        for (number, plane) in self.planes_mut(Self::depth_of(state)).iter_mut().enumerate() {
            plane.0[y] = plane.0[y] & !columns | if bits >> number & 1 == 1 { columns } else { 0 };
        }
    }

    /// The cells of row `y` that are in a state other than 0.
    #[inline(always)]
    pub fn row_of(&self, state: State, y: usize) -> u32 {
        let bits = Self::bits_of(state);
        let planes = (0..).zip(&self.planes[..self.depth.max(Self::depth_of(state))]);
        planes.fold(!0, |cells, (number, plane)| cells & (plane.0[y] ^ (bits >> number & 1).wrapping_sub(1)))
    }

    /// Gives `each` every state but 0 that occurs, from the lowest, with its cells.
    pub fn for_each_state(&self, each: &mut impl FnMut(State, &Bitmap)) {
        fn split(cells: &Bitmap, code: u8, planes: &[Bitmap], each: &mut impl FnMut(State, &Bitmap)) {
            match planes.split_last() {
                _ if cells.is_empty() => {}
                None => each(State::from(code + 1), cells),
                Some((highest, lower)) => {
                    split(&Bitmap::from_rows(|y| cells.0[y] & !highest.0[y]), code << 1, lower, each);
                    split(&Bitmap::from_rows(|y| cells.0[y] & highest.0[y]), code << 1 | 1, lower, each);
                }
            }
        }
        split(self.live(), 0, &self.planes()[1..], each);
    }

    /// This leaf with the cells in `mask` taken from another.
    pub fn overlaid(&self, top: &Self, mask: &Bitmap) -> Self {
        Self::from_planes(self.depth.max(top.depth), |plane| {
            Bitmap::from_rows(|y| self.planes[plane].0[y] & !mask.0[y] | top.planes[plane].0[y] & mask.0[y])
        })
    }
}

/// The bitmap of each plane of a leaf.
pub type Layers = [Id; PLANES];

/// How many planes a leaf has, without the blank ones at the end. At least 1.
#[inline(always)]
pub fn depth_of(layers: &Layers) -> usize {
    layers.iter().rposition(|plane| !plane.is_empty()).unwrap_or(0) + 1
}

impl Item for Layers {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let ([low, high], [last]) = self.as_chunks::<4>() else { unreachable!("nine planes") };
        low.hash() ^ [*last, Id::EMPTY, Id::EMPTY, low[0]].hash().wrapping_add(high.hash().rotate_left(32))
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}
