//! Who lives: counting neighbours with adders, Life's own circuit, and feeding any other rule's.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::lanes::Lanes;
use super::logic::{Form, Logic, Row};
use super::plane::{Line, Lines, Plane, Sink, VECTORS};
use super::{Kernel, SIDE};

/// The horizontal sums of a line, which three lines of the next generation share.
#[derive(Clone, Copy)]
pub struct Sums<V> {
    pub center: V,
    /// West and east, low bit first.
    sides: [V; 2],
    /// West, centre and east.
    all: [V; 2],
}

impl<V: Lanes> Sums<V> {
    #[inline(always)]
    fn of(Line { west, center, east }: Line<V>) -> Self {
        let sides = [west ^ east, west & east];
        Self { center, sides, all: [sides[0] ^ center, sides[1] | (sides[0] & center)] }
    }
}

/// The sums above, at and below one vector of cells.
pub struct Neighborhood<V> {
    above: Sums<V>,
    pub here: Sums<V>,
    below: Sums<V>,
}

#[inline(always)]
fn add<V: Lanes>(a: V, b: V, c: V) -> (V, V) {
    let half = a ^ b;
    (half ^ c, (a & b) | (half & c))
}

/// The sum of three numbers of two bits, low bit first.
#[inline(always)]
pub fn count<V: Lanes>(low: [V; 3], high: [V; 3]) -> [V; 4] {
    let (ones, carry) = add(low[0], low[1], low[2]);
    let (twos, fours) = add(high[0], high[1], high[2]);
    let more = twos & carry;
    [ones, twos ^ carry, fours ^ more, fours & more]
}

impl<V: Lanes> Neighborhood<V> {
    /// The number of live neighbours, low bit first.
    #[inline(always)]
    pub fn count(&self) -> [V; 4] {
        count(
            [self.above.all[0], self.below.all[0], self.here.sides[0]],
            [self.above.all[1], self.below.all[1], self.here.sides[1]],
        )
    }

    /// B3/S23.
    #[inline(always)]
    fn life(&self) -> V {
        let Self { above, here, below } = self;
        let (ones, carry) = add(above.all[0], below.all[0], here.sides[0]);
        // The count is 2 or 3 when exactly one of four twos is set: an odd number, all in one pair.
        let (a, b, c, d) = (above.all[1], below.all[1], here.sides[1], carry);
        (a ^ b ^ c ^ d) & ((a | b) ^ (c | d)) & (ones | here.center)
    }
}

/// Something that is done for each vector of a plane, given its neighbourhood.
pub trait Visitor<V> {
    fn visit(&mut self, index: usize, neighborhood: &Neighborhood<V>);
}

#[inline(always)]
pub fn sweep<V: Lanes>(lines: &impl Lines<V>, visitor: &mut impl Visitor<V>) {
    let (mut above, mut here) = (Sums::of(lines.above()), Sums::of(lines.line(0)));
    let mut index = 0;
    macro_rules! visit {
        () => {
            let below = Sums::of(lines.line(index + 1));
            visitor.visit(index, &Neighborhood { above, here, below });
            (above, here, index) = (here, below, index + 1);
        };
    }
    // After three lines the sums are back in the registers that they started in.
    for _ in 0..(VECTORS - 1) / 3 {
        visit!();
        visit!();
        visit!();
    }
    visitor.visit(VECTORS - 1, &Neighborhood { above, here, below: Sums::of(lines.below()) });
}

struct Life<'a, S>(&'a mut S);

impl<V: Lanes, S: Sink<V>> Visitor<V> for Life<'_, S> {
    #[inline(always)]
    fn visit(&mut self, index: usize, neighborhood: &Neighborhood<V>) {
        self.0.put(index, neighborhood.life());
    }
}

/// Room for one part of some lines. Clearing it would cost as much as filling it.
#[repr(C, align(32))]
struct Part<const LINES: usize> {
    lines: [MaybeUninit<Row>; LINES],
    length: usize,
}

impl<const LINES: usize> Part<LINES> {
    #[inline(always)]
    fn new() -> Self {
        Self { lines: [const { MaybeUninit::uninit() }; LINES], length: 0 }
    }

    #[inline(always)]
    fn push<V: Lanes>(&mut self, line: V) {
        self.lines[self.length].write(line.get());
        self.length += 1;
    }

    #[inline(always)]
    fn lines(&self) -> &[Row] {
        // SAFETY: `push` has written every line below `length`.
        unsafe { self.lines[..self.length].assume_init_ref() }
    }
}

/// The first and the last part of a line.
#[inline(always)]
fn outer_parts<V: Lanes, const SUMS: bool>(line: Line<V>) -> [V; 2] {
    if SUMS { Sums::of(line).all } else { [line.west, line.east] }
}

#[inline(always)]
fn feed_lines<V: Lanes, const SUMS: bool>(logic: &Logic, lines: &impl Lines<V>, next: &mut impl Sink<V>) {
    let (mut first, mut cells, mut last) = (Part::<{ VECTORS + 2 }>::new(), Part::new(), Part::new());
    let mut parts = (&mut first, &mut cells, &mut last);
    push_line::<V, SUMS, _>(&mut parts, lines.above());
    for index in 0..VECTORS {
        push_line::<V, SUMS, _>(&mut parts, lines.line(index));
    }
    push_line::<V, SUMS, _>(&mut parts, lines.below());
    let mut new = Plane::EMPTY;
    logic.run([first.lines(), cells.lines(), last.lines()], &mut new.0);
    for index in 0..VECTORS {
        next.put(index, new.vector(index));
    }
}

#[inline(always)]
fn push_line<V: Lanes, const SUMS: bool, const LINES: usize>(
    parts: &mut (&mut Part<LINES>, &mut Part<LINES>, &mut Part<LINES>),
    line: Line<V>,
) {
    let [first, last] = outer_parts::<V, SUMS>(line);
    parts.0.push(first);
    parts.1.push(line.center);
    parts.2.push(last);
}

#[inline(always)]
fn feed_rows<V: Lanes, const SUMS: bool>(logic: &Logic, rows: &[Row], next: &mut [Row]) {
    let (mut firsts, mut lasts) = (Part::<SIDE>::new(), Part::<SIDE>::new());
    for &row in rows {
        let [first, last] = outer_parts::<V, SUMS>(Line::alone(V::new(row)));
        firsts.push(first);
        lasts.push(last);
    }
    logic.run([firsts.lines(), rows, lasts.lines()], next);
}

impl Kernel {
    /// Steps the live cells by the rule's certain outcomes.
    #[inline(always)]
    pub(super) fn step_certain<V: Lanes>(&self, lines: &impl Lines<V>, next: &mut impl Sink<V>) {
        match self.logic.as_deref() {
            None => sweep(lines, &mut Life(next)),
            Some(logic) if logic.form == Form::Sums => feed_lines::<V, true>(logic, lines, next),
            Some(logic) => feed_lines::<V, false>(logic, lines, next),
        }
    }

    /// Steps all but the first and last of an even number of rows, from 4 to 64. Each lane is a
    /// strip of its own, with dead cells on both sides.
    #[inline(always)]
    pub(super) fn step_rows<V: Lanes>(&self, rows: &[Row], next: &mut [Row]) {
        match self.logic.as_deref() {
            None => life_rows::<V>(rows, next),
            Some(logic) if logic.form == Form::Sums => feed_rows::<V, true>(logic, rows, next),
            Some(logic) => feed_rows::<V, false>(logic, rows, next),
        }
    }
}

#[inline(always)]
fn life_rows<V: Lanes>(rows: &[Row], next: &mut [Row]) {
    let Some((&[first, second], pairs)) = rows.as_chunks().0.split_first() else { return };
    let (mut a, mut b) = (Sums::of(Line::alone(V::new(first))), Sums::of(Line::alone(V::new(second))));
    for (&[third, fourth], next) in pairs.iter().zip(next.as_chunks_mut().0) {
        let (c, d) = (Sums::of(Line::alone(V::new(third))), Sums::of(Line::alone(V::new(fourth))));
        *next = [
            Neighborhood { above: a, here: b, below: c }.life().get(),
            Neighborhood { above: b, here: c, below: d }.life().get(),
        ];
        (a, b) = (c, d);
    }
}
