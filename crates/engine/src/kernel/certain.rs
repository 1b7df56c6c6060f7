//! Stepping by a rule's certain outcomes: Life directly, and any other through its [`Logic`].
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::circuit::{Sums, sum_alone};
use super::lanes::{Lanes, MAX_LANES, Row};
use super::logic::{Form, Logic};
use super::plane::{Line, Lines, Sink};
use super::{Kernel, SIDE, life};

impl Kernel {
    /// Steps the live cells by the rule's certain outcomes.
    #[inline(always)]
    pub(super) fn step_certain<V: Lanes>(&self, lines: &impl Lines<V>, next: &mut impl Sink<V>) {
        let Some(logic) = self.logic.as_deref() else { return life::step_lines(lines, next) };
        let mut scratch = Scratch::<SQUARE_ROWS>::new();
        let [first, cells, last] = match logic.form {
            Form::Sums => scratch.fill::<V, true>(lines),
            Form::Cells => scratch.fill::<V, false>(lines),
        };
        logic.run(first, cells, last);
        for index in 0..V::VECTORS {
            next.put(index, V::load(&first.as_flattened()[index * V::LANES..]));
        }
    }

    /// Steps an even number of rows, from 4 to 64, into `next`, which is as long. The first and the
    /// last row cannot be stepped, so the others move up by one. Each lane is a strip of its own, whose
    /// sides go wrong by one cell a generation.
    #[inline(always)]
    pub(super) fn step_rows<V: Lanes>(&self, rows: &[Row], next: &mut [Row]) {
        match self.logic.as_deref() {
            None => life::step_rows::<V>(rows, next),
            Some(logic) if logic.form == Form::Sums => run_rows::<V, true>(logic, rows, next),
            Some(logic) => run_rows::<V, false>(logic, rows, next),
        }
    }
}

/// The rows of four lanes that a square takes with the lines above and below it, at most.
const SQUARE_ROWS: usize = (SIDE + 2 * MAX_LANES) / 4;

/// Uninitialized space for the three parts of some lines. Clearing it would cost as much as filling it.
#[repr(align(64))]
struct Scratch<const LINES: usize>([[MaybeUninit<Row>; LINES]; 3]);

impl<const LINES: usize> Scratch<LINES> {
    #[inline(always)]
    fn new() -> Self {
        Self([[const { MaybeUninit::uninit() }; LINES]; 3])
    }
}

impl Scratch<SQUARE_ROWS> {
    #[inline(always)]
    fn write<V: Lanes, const SUMS: bool>(&mut self, index: usize, line: Line<V>) {
        let [first, last] = if SUMS { Sums::of(line).all } else { [line.west, line.east] };
        let rows = V::LANES / 4;
        for (part, vector) in self.0.iter_mut().zip([first, line.center, last]) {
            part[rows * index..][..rows].write_copy_of_slice(vector.lanes().as_chunks().0);
        }
    }

    #[inline(always)]
    fn fill<V: Lanes, const SUMS: bool>(&mut self, lines: &impl Lines<V>) -> [&mut [Row]; 3] {
        self.write::<V, SUMS>(0, lines.above());
        for index in 0..V::VECTORS {
            self.write::<V, SUMS>(index + 1, lines.line(index));
        }
        self.write::<V, SUMS>(V::VECTORS + 1, lines.below());
        let rows = (V::VECTORS + 2) * V::LANES / 4;
        let [first, cells, last] = &mut self.0;
        // SAFETY: every line of every part has just been written.
        unsafe {
            [first[..rows].assume_init_mut(), cells[..rows].assume_init_mut(), last[..rows].assume_init_mut()]
        }
    }
}

#[inline(always)]
fn run_rows<V: Lanes, const SUMS: bool>(logic: &Logic, rows: &[Row], next: &mut [Row]) {
    let mut scratch = Scratch::<SIDE>::new();
    let (firsts, lasts) = (&mut next[..rows.len()], &mut scratch.0[2][..rows.len()]);
    for ((&row, first), last) in rows.iter().zip(&mut *firsts).zip(&mut *lasts) {
        let line = Line::alone(V::load(&row));
        let parts = if SUMS { sum_alone(line.center) } else { [line.west, line.east] };
        parts[0].store(first);
        parts[1].store(last.write([0; 4]));
    }
    // SAFETY: the three slices are equally long, so the loop has written all of `lasts`.
    logic.run(firsts, rows, unsafe { lasts.assume_init_ref() });
}
