//! Any B/S rule without machine code, as a polynomial over GF(2) in the cell and the bits of the
//! count of all nine. It has more operations than a circuit, but they stay in registers.

use super::{CELL, Row, Table};
use crate::kernel::circuit::count;
use crate::kernel::lanes::Lanes;
use crate::kernel::words::Words;

/// For the product of the count's bits that are set in the index, its factor: 0, 1, the cell, or
/// the cell plus 1.
pub struct Polynomial([u8; 10]);

impl Polynomial {
    /// The table must depend only on the cell and the count.
    pub fn new(table: &Table) -> Self {
        let outcome = |alive: bool, count: usize| {
            let fits =
                |cells: &usize| (cells >> CELL & 1 == 1) == alive && cells.count_ones() as usize == count;
            u8::from((0..Table::ROWS).find(fits).is_some_and(|cells| table.get(cells)))
        };
        // A term's factor is the sum of the outcomes over the subsets of its bits.
        Self(std::array::from_fn(|term| {
            (0..=term).filter(|count| count & !term == 0).fold(0, |factor, count| {
                let (dead, alive) = (outcome(false, count), outcome(true, count));
                factor ^ dead ^ (dead ^ alive) << 1
            })
        }))
    }

    pub fn run(&self, low: &mut [Row], cells: &[Row], high: &[Row]) {
        let mut factors = [false, true, false, false].map(Words::all);
        let load = |row: Row| Words::load(&row);
        for (y, (&high, &cell)) in high.array_windows::<3>().zip(&cells[1..]).enumerate() {
            factors[2] = load(cell);
            factors[3] = load(cell) ^ Words::all(true);
            let [ones, twos, fours, eights] =
                count([low[y], low[y + 1], low[y + 2]].map(load), high.map(load));
            let factor = |term: usize| factors[usize::from(self.0[term] & 3)];
            let two_terms = |first: usize| factor(first) ^ (ones & factor(first + 1));
            let four_terms = |first: usize| two_terms(first) ^ (twos & two_terms(first + 2));
            (four_terms(0) ^ (fours & four_terms(4)) ^ (eights & two_terms(8))).store(&mut low[y]);
        }
    }
}
