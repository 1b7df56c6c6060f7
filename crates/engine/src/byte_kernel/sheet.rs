//! A rectangle of cells, a byte each, with the scratch memory for stepping it.

use std::mem;

/// The kernels take this many cells at a time, and may read and write that far past the end of a row.
pub const LANES: usize = 32;

#[derive(Default)]
pub struct Sheet {
    pub(super) cells: Vec<u8>,
    /// Where a step puts its result, from the first byte on.
    pub(super) next: Vec<u8>,
    /// The distance between rows. It is a multiple of [`LANES`].
    pub(super) stride: usize,
    pub(super) size: [usize; 2],
    /// Whether the top-left cell points up, if cells are triangles.
    pub(super) corner_points_up: bool,
    pub(super) sums: Vec<u32>,
}

impl Sheet {
    /// The most memory that a sheet takes for each cell.
    pub const BYTES_PER_CELL: usize = 11;

    /// Gives it a new size. The cells are left in any state.
    pub fn reset(&mut self, size: [usize; 2], corner_points_up: bool) {
        self.stride = size[0].next_multiple_of(LANES);
        self.size = size;
        self.corner_points_up = corner_points_up;
        let length = self.stride * (size[1] + 1) + 2 * LANES;
        if self.cells.len() < length {
            self.cells.resize(length, 0);
            self.next.resize(length, 0);
        }
    }

    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn clear(&mut self) {
        self.cells[..self.stride * self.size[1]].fill(0);
    }

    /// Each may be longer than the sheet is wide.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells[..self.stride * self.size[1]].chunks_exact(self.stride)
    }

    /// All that follows a cell, and the distance between rows.
    #[inline(always)]
    pub fn cells_from(&mut self, [x, y]: [usize; 2]) -> (&mut [u8], usize) {
        (&mut self.cells[y * self.stride + x..], self.stride)
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.cells[y * self.stride..][..self.size[0]]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.cells[y * self.stride..][..self.size[0]]
    }

    /// The corner moves diagonally, so its parity stays.
    pub(super) fn finish_step(&mut self, reach: usize) {
        mem::swap(&mut self.cells, &mut self.next);
        self.size = self.size.map(|side| side - 2 * reach);
    }
}
