//! The cells at the bottom of the tree, a bit plane at a time.

use std::array;

use super::pool::{Item, fold};
use crate::life::State;

/// A leaf's width and height.
pub const LEAF_SIDE: usize = 32;
/// Plane 0 says which cells live. The others hold the bits of a live cell's state minus one, so
/// they are blank for colourless cells.
pub const PLANES: usize = 4;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf(pub [Bitmap; PLANES]);

impl Leaf {
    pub const EMPTY: Self = Self([Bitmap::EMPTY; PLANES]);

    /// For each plane, whether it is set in a cell of the state.
    #[inline(always)]
    pub fn planes_of(state: State) -> [bool; PLANES] {
        let bits = if state.is_alive() { (state.number() - 1) << 1 | 1 } else { 0 };
        array::from_fn(|plane| bits >> plane & 1 == 1)
    }

    /// The state at column `x` of a row of each plane.
    #[inline(always)]
    pub fn state_of(row: [u32; PLANES], x: usize) -> State {
        let bit = |plane: usize| (row[plane] >> x & 1) as u8;
        State::from_bits(bit(0) + bit(1) + 2 * bit(2) + 4 * bit(3))
    }

    pub fn get(&self, x: usize, y: usize) -> State {
        Self::state_of([self.0[0].0[y], self.0[1].0[y], self.0[2].0[y], self.0[3].0[y]], x)
    }

    /// Gives a state to the cells of row `y` that are set in `columns`.
    #[inline(always)]
    pub fn paint(&mut self, columns: u32, y: usize, state: State) {
        for (plane, set) in self.0.iter_mut().zip(Self::planes_of(state)) {
            plane.0[y] = plane.0[y] & !columns | if set { columns } else { 0 };
        }
    }

    /// The cells of row `y` that are in a live state.
    #[inline(always)]
    pub fn row_of(&self, state: State, y: usize) -> u32 {
        let planes = self.0.iter().zip(Self::planes_of(state));
        planes.fold(!0, |cells, (plane, set)| cells & if set { plane.0[y] } else { !plane.0[y] })
    }

    /// How many cells are in each of [`State::LIVE`].
    pub fn counts(&self) -> [u32; 7] {
        State::LIVE.map(|state| Bitmap::from_rows(|y| self.row_of(state, y)).population())
    }

    /// This leaf with the cells in `mask` taken from another.
    pub fn overlaid(&self, top: &Self, mask: &Bitmap) -> Self {
        Self(array::from_fn(|plane| {
            Bitmap::from_rows(|y| self.0[plane].0[y] & !mask.0[y] | top.0[plane].0[y] & mask.0[y])
        }))
    }
}
