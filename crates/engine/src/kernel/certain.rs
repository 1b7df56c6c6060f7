//! Stepping by a rule's certain outcomes: Life directly, and any other through its [`Logic`].
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::circuit::{Sums, sum_alone};
use super::lanes::{Lanes, Row};
use super::logic::{Form, Logic};
use super::plane::{Line, Lines, Sink, VECTORS};
use super::{Kernel, SIDE, life};

impl Kernel {
    /// Steps the live cells by the rule's certain outcomes.
    #[inline(always)]
    pub(super) fn step_certain<V: Lanes>(&self, lines: &impl Lines<V>, next: &mut impl Sink<V>) {
        let Some(logic) = self.logic.as_deref() else { return life::step_lines(lines, next) };
        let mut scratch = Scratch::<{ VECTORS + 2 }>::new();
        let [first, cells, last] = match logic.form {
            Form::Sums => scratch.fill::<V, true>(lines),
            Form::Cells => scratch.fill::<V, false>(lines),
        };
        logic.run(first, cells, last);
        for (index, &cells) in first[..VECTORS].iter().enumerate() {
            next.put(index, V::new(cells));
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

/// Uninitialized space for the three parts of some lines. Clearing it would cost as much as filling it.
#[repr(align(32))]
struct Scratch<const LINES: usize>([[MaybeUninit<Row>; LINES]; 3]);

impl<const LINES: usize> Scratch<LINES> {
    #[inline(always)]
    fn new() -> Self {
        Self([[const { MaybeUninit::uninit() }; LINES]; 3])
    }
}

impl Scratch<{ VECTORS + 2 }> {
    #[inline(always)]
    fn write<V: Lanes, const SUMS: bool>(&mut self, index: usize, line: Line<V>) {
        let [first, last] = if SUMS { Sums::of(line).all } else { [line.west, line.east] };
        self.0[0][index].write(first.get());
        self.0[1][index].write(line.center.get());
        self.0[2][index].write(last.get());
    }

    #[inline(always)]
    fn fill<V: Lanes, const SUMS: bool>(&mut self, lines: &impl Lines<V>) -> [&mut [Row]; 3] {
        self.write::<V, SUMS>(0, lines.above());
        for index in 0..VECTORS {
            self.write::<V, SUMS>(index + 1, lines.line(index));
        }
        self.write::<V, SUMS>(VECTORS + 1, lines.below());
        let [first, cells, last] = &mut self.0;
        // SAFETY: every line of every part has just been written.
        unsafe { [first.assume_init_mut(), cells.assume_init_mut(), last.assume_init_mut()] }
    }
}

#[inline(always)]
fn run_rows<V: Lanes, const SUMS: bool>(logic: &Logic, rows: &[Row], next: &mut [Row]) {
    let mut scratch = Scratch::<SIDE>::new();
    let (firsts, lasts) = (&mut next[..rows.len()], &mut scratch.0[2][..rows.len()]);
    for ((&row, first), last) in rows.iter().zip(&mut *firsts).zip(&mut *lasts) {
        let line = Line::alone(V::new(row));
        let parts = if SUMS { sum_alone(line.center) } else { [line.west, line.east] };
        *first = parts[0].get();
        last.write(parts[1].get());
    }
    // SAFETY: the three slices are equally long, so the loop has written all of `lasts`.
    logic.run(firsts, rows, unsafe { lasts.assume_init_ref() });
}
