//! Distances and logarithms of numbers that may be far past the range of a float.

use dashu_int::ops::BitTest;

use engine::life::{Count, Generations};

pub(super) fn log2(number: &Count) -> f64 {
    let dropped = number.bit_len().saturating_sub(64);
    (number >> dropped).to_f64().value().log2() + dropped as f64
}

/// The generations from one to the other, whichever is first.
pub fn distance(a: &Generations, b: &Generations) -> Count {
    a.max(b).count() - a.min(b).count()
}

/// The logarithm of one more than [`distance`].
pub(super) fn log2_between(a: &Generations, b: &Generations) -> f64 {
    log2(&(distance(a, b) + 1u8))
}
