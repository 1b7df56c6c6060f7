//! Who lives: counting neighbours with adders, and rules as circuits on the count.

use super::lanes::Lanes;
use super::plane::{Line, Lines, Sink, VECTORS};
use crate::life::{Chance, Rule};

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

impl<V: Lanes> Neighborhood<V> {
    /// The number of live neighbours, low bit first.
    #[inline(always)]
    pub fn count(&self) -> [V; 4] {
        let (ones, carry) = add(self.above.all[0], self.below.all[0], self.here.sides[0]);
        let (twos, fours) = add(self.above.all[1], self.below.all[1], self.here.sides[1]);
        let more = twos & carry;
        [ones, twos ^ carry, fours ^ more, fours & more]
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

/// A rule that takes no rolls.
pub trait Circuit {
    fn next<V: Lanes>(&self, neighborhood: &Neighborhood<V>) -> V;

    #[inline(always)]
    fn step<V: Lanes>(&self, lines: &impl Lines<V>, next: &mut impl Sink<V>) {
        sweep(lines, &mut Step { circuit: self, next });
    }
}

struct Step<'a, C: ?Sized, S> {
    circuit: &'a C,
    next: &'a mut S,
}

impl<V: Lanes, C: Circuit + ?Sized, S: Sink<V>> Visitor<V> for Step<'_, C, S> {
    #[inline(always)]
    fn visit(&mut self, index: usize, neighborhood: &Neighborhood<V>) {
        self.next.put(index, self.circuit.next(neighborhood));
    }
}

/// B3/S23.
pub struct Life;

impl Circuit for Life {
    #[inline(always)]
    fn next<V: Lanes>(&self, Neighborhood { above, here, below }: &Neighborhood<V>) -> V {
        let (ones, carry) = add(above.all[0], below.all[0], here.sides[0]);
        // The count is 2 or 3 when exactly one of four twos is set: an odd number, all in one pair.
        let (a, b, c, d) = (above.all[1], below.all[1], here.sides[1], carry);
        (a ^ b ^ c ^ d) & ((a | b) ^ (c | d)) & (ones | here.center)
    }
}

/// Any B/S rule, as a polynomial over GF(2) in the cell and the bits of its count. The
/// coefficients are data, so a new rule needs no new code.
pub struct Totalistic {
    /// All ones or zeros. For the product of the count's bits that are set in the index: without
    /// the cell as a factor, and with it. Eight has no other bit to multiply.
    terms: [[[u64; 4]; 2]; 9],
}

impl Totalistic {
    /// The outcomes of the rule that are certain to be alive.
    pub fn new(rule: &Rule) -> Self {
        let (birth, survival) = (rule.birth(), rule.survival());
        let born = |count: usize| birth[count] == Chance::ALWAYS;
        let differs = |count: usize| born(count) != (survival[count] == Chance::ALWAYS);
        // A term's coefficient is the parity of the outcomes over the subsets of its bits.
        let coefficient = |term: usize, outcome: &dyn Fn(usize) -> bool| {
            let odd = (0..=term).filter(|&count| count & !term == 0 && outcome(count)).count() % 2 == 1;
            [if odd { !0 } else { 0 }; 4]
        };
        Self { terms: std::array::from_fn(|term| [coefficient(term, &born), coefficient(term, &differs)]) }
    }

    #[inline(always)]
    fn term<V: Lanes>(&self, term: usize, cell: V) -> V {
        V::new(self.terms[term][0]) ^ (cell & V::new(self.terms[term][1]))
    }

    #[inline(always)]
    fn low_terms<V: Lanes>(&self, first: usize, cell: V, count: &[V; 4]) -> V {
        let low = self.term(first, cell) ^ (count[0] & self.term(first + 1, cell));
        low ^ (count[1] & (self.term(first + 2, cell) ^ (count[0] & self.term(first + 3, cell))))
    }
}

impl Circuit for Totalistic {
    #[inline(always)]
    fn next<V: Lanes>(&self, neighborhood: &Neighborhood<V>) -> V {
        let (cell, count) = (neighborhood.here.center, neighborhood.count());
        self.low_terms(0, cell, &count)
            ^ (count[2] & self.low_terms(4, cell, &count))
            ^ (count[3] & self.term(8, cell))
    }
}

impl super::Kernel {
    /// Steps the live cells by the rule's certain outcomes.
    #[inline(always)]
    pub(super) fn step_certain<V: Lanes>(&self, lines: &impl Lines<V>, next: &mut impl Sink<V>) {
        match &self.table {
            None => Life.step(lines, next),
            Some(table) => table.step(lines, next),
        }
    }
}
