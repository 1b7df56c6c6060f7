//! Any function of a cell and its eight neighbours, behind a cache.
//!
//! A table can have 256⁹ entries, but a pattern meets only thousands. So nothing is computed ahead, and a cell costs
//! one load whatever its rule is made of.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Sheet;
use crate::life::Neighborhood;
use crate::life::rule_table::{StateFunction, Surroundings};

/// An entry holds seven of the nine states, inverted, and the result. The other two are part of its index. So an entry
/// is one word, which threads share without a lock, and 0 is an entry that is not used.
const INDEX_BITS: u32 = 16;

pub struct CachedLookup {
    function: StateFunction,
    /// For each of the three rows, the bytes that the rule looks at.
    masks: [u32; 3],
    entries: Box<[AtomicU64; 1 << INDEX_BITS]>,
}

impl CachedLookup {
    pub fn new(function: StateFunction, neighborhood: Neighborhood) -> Self {
        let seen = neighborhood.mask() | crate::life::table::CELL;
        let mask = |row: usize| (0..3).map(|x| ((seen >> (3 * row + x) & 1) as u32 * 0xff) << (8 * x)).sum();
        let entries = (0..1 << INDEX_BITS).map(|_| AtomicU64::new(0)).collect::<Box<[AtomicU64]>>();
        Self {
            function,
            masks: [0, 1, 2].map(mask),
            entries: entries.try_into().expect("the length is the array's"),
        }
    }

    pub fn step(&self, sheet: &mut Sheet) {
        let Sheet { cells, next, stride, size: [width, height], .. } = sheet;
        let (stride, width) = (*stride, *width - 2);
        for y in 0..*height - 2 {
            let [above, middle, below] =
                [0, 1, 2].map(|row| cells[(y + row) * stride..][..width + 3].array_windows());
            for (((next, above), middle), below) in
                next[y * stride..][..width].iter_mut().zip(above).zip(middle).zip(below)
            {
                let row = |bytes: &[u8; 4], row: usize| u32::from_le_bytes(*bytes) & self.masks[row];
                *next = self.next([row(above, 0), row(middle, 1), row(below, 2)]);
            }
        }
    }

    /// The middle 4×4 cells of a square of 8×8, up to two generations on. Empty space must stay empty.
    /// A row has its first cell in its lowest byte.
    #[inline]
    pub fn step_square(&self, rows: [u64; 8], generations: usize) -> [u32; 4] {
        let inner =
            |rows: &[u64], margin: usize| std::array::from_fn(|y| (rows[margin + y] >> (8 * margin)) as u32);
        match generations {
            0 => inner(&rows, 2),
            1 => inner(&self.step_rows::<6>(&rows), 1),
            _ => inner(&self.step_rows::<4>(&self.step_rows::<6>(&rows)), 0),
        }
    }

    /// The next generation of a square that is two cells wider than `SIDE`.
    #[inline(always)]
    fn step_rows<const SIDE: usize>(&self, rows: &[u64]) -> [u64; SIDE] {
        let mut next = [0; SIDE];
        for y in 0..SIDE {
            if rows[y] | rows[y + 1] | rows[y + 2] == 0 {
                continue;
            }
            for x in 0..SIDE {
                let row = |row: usize| (rows[y + row] >> (8 * x)) as u32 & self.masks[row];
                next[y] |= u64::from(self.next([row(0), row(1), row(2)])) << (8 * x);
            }
        }
        next
    }

    #[inline(always)]
    fn next(&self, rows @ [above, middle, below]: [u32; 3]) -> u8 {
        let tag = !(u64::from(above) << 8 | u64::from(middle) << 32 | u64::from(below) << 56) & !0xff;
        let index =
            (tag.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS)) as u16 ^ (below >> 8) as u16;
        let slot = &self.entries[usize::from(index)];
        let entry = slot.load(Ordering::Relaxed);
        if entry ^ tag <= 0xff && entry != 0 { entry as u8 } else { self.compute(rows, tag, slot) }
    }

    #[cold]
    #[inline(never)]
    fn compute(&self, rows: [u32; 3], tag: u64, slot: &AtomicU64) -> u8 {
        let cells: Surroundings = std::array::from_fn(|at| (rows[at / 3] >> (8 * (at % 3))) as u8);
        let next = (self.function)(&cells);
        slot.store(tag | u64::from(next), Ordering::Relaxed);
        next
    }
}
