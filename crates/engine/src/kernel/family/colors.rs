//! Colour by majority. Colours depend on which cells live, and never affect that.
//!
//! In general each colour's votes are counted in turn. But under a rule such as Life no cell lives
//! with more than three neighbours, and then one pass finds all three voters, whatever the colours.

use super::super::circuit::{NeighborSums, Visitor, sweep};
use super::super::lanes::MAX_VECTORS;
use super::super::plane::Line;
use super::{CodeSink, FamilyKernel, Lanes, Lines, Plane, PlaneSource, rough_palette};
use crate::life::table::ALL_ALIVE;
use crate::life::{self, Rule};
use crate::tree::COLOR_PLANES;

/// The planes after the first, which spell a colour's code: 0 for colourless, then 1 to 6.
const CODE_BITS: usize = COLOR_PLANES - 1;

pub struct Colors {
    /// Whether a cell can live with more than three neighbours.
    crowded: bool,
}

impl Colors {
    pub fn of(rule: &Rule) -> Self {
        let table = rule.table();
        let is_crowd = |cells: usize| life::Neighborhood::Moore.count(cells) > 3 && table.lives(cells);
        let by_chance = rule.birth()[4..].iter().chain(&rule.survival()[4..]).any(|chance| chance.is_fuzzy());
        Self { crowded: by_chance || (0..=ALL_ALIVE).any(is_crowd) }
    }
}

impl FamilyKernel for Colors {
    const INHERITS: bool = true;

    #[inline(always)]
    fn bits(&self) -> usize {
        CODE_BITS
    }

    fn weight(&self) -> f64 {
        5.0
    }

    #[inline(always)]
    fn palette<V: Lanes>(&self, live: &Plane, codes: &[Plane]) -> u8 {
        let codes = &codes[..CODE_BITS];
        if self.crowded { exact_palette::<V>(live, codes) } else { rough_palette::<V>(live, codes) }
    }

    #[inline(always)]
    fn step_codes<V: Lanes>(
        &self,
        now: &impl PlaneSource<V>,
        alive: &mut Plane,
        next: &mut impl CodeSink<V>,
    ) {
        let codes = [now.lines(0), now.lines(1), now.lines(2)];
        if self.crowded {
            color_crowded(&codes, now.palette(), alive, next)
        } else {
            color_sparse(&codes, alive, next)
        }
    }
}

#[inline(always)]
fn exact_palette<V: Lanes>(live: &Plane, codes: &[Plane]) -> u8 {
    let mut found = [V::all(false); 7];
    for index in 0..V::VECTORS {
        let bits: [V; CODE_BITS] = [codes[0].vector(index), codes[1].vector(index), codes[2].vector(index)];
        for (code, found) in found.iter_mut().enumerate() {
            let mut cells: V = live.vector(index);
            for (bit, &plane) in bits.iter().enumerate() {
                cells = if code >> bit & 1 == 1 { cells & plane } else { cells.without(plane) };
            }
            *found = *found | cells;
        }
    }
    let mut palette = 0;
    for (code, found) in found.into_iter().enumerate() {
        palette |= u8::from(!found.is_zero()) << code;
    }
    palette
}

/// The codes of the coloured cells among some neighbours. They are meaningless if there are more than three.
#[derive(Clone, Copy)]
struct Voters<V> {
    any: V,
    first: [V; CODE_BITS],
    last: [V; CODE_BITS],
    /// The exclusive or of them all, from which the one in the middle follows.
    sum: [V; CODE_BITS],
}

impl<V: Lanes> Voters<V> {
    #[inline(always)]
    fn one(code: [V; CODE_BITS]) -> Self {
        Self { any: code[0] | code[1] | code[2], first: code, last: code, sum: code }
    }

    #[inline(always)]
    fn and(mut self, later: Self) -> Self {
        for bit in 0..CODE_BITS {
            self.first[bit] = self.first[bit] | later.first[bit].without(self.any);
            self.last[bit] = later.last[bit] | self.last[bit].without(later.any);
            self.sum[bit] = self.sum[bit] ^ later.sum[bit];
        }
        Self { any: self.any | later.any, ..self }
    }

    /// The west and east cells of a line, and those with the centre.
    #[inline(always)]
    fn of_line(a: Line<V>, b: Line<V>, c: Line<V>) -> (Self, Self) {
        let sides = Self::one([a.west, b.west, c.west]).and(Self::one([a.east, b.east, c.east]));
        (sides, sides.and(Self::one([a.center, b.center, c.center])))
    }

    /// Gives the cells that are `alive` the code that two voters share or a lone one has, or else their own.
    #[inline(always)]
    fn decide(self, alive: V, own: [V; CODE_BITS]) -> [V; CODE_BITS] {
        let differ = |a: [V; CODE_BITS], b: [V; CODE_BITS]| (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]);
        // A lone voter is first, middle and last. Between two, the middle is 0 and matches neither.
        let first_alone = differ(self.first, self.last) & differ(self.sum, self.last);
        let rest_differ = differ(self.sum, self.first);
        let (to_first, to_last) = ((alive & rest_differ).without(first_alone), alive.without(rest_differ));
        let kept = alive.without(self.any.without(first_alone & rest_differ));
        let mut code = own;
        for bit in 0..CODE_BITS {
            code[bit] = (self.first[bit] & to_first) | (self.last[bit] & to_last) | (own[bit] & kept);
        }
        code
    }
}

/// Colours cells that have at most three live neighbours.
#[inline(always)]
fn color_sparse<V: Lanes>(
    [a, b, c]: &[impl Lines<V>; CODE_BITS],
    alive: &Plane,
    next: &mut impl CodeSink<V>,
) {
    let (sides, mut here) = Voters::of_line(a.line(0), b.line(0), c.line(0));
    let mut so_far = Voters::of_line(a.above(), b.above(), c.above()).1.and(sides);
    macro_rules! decide {
        ($index:expr, $below:expr) => {
            let own = [a.line($index).center, b.line($index).center, c.line($index).center];
            let code = so_far.and($below).decide(alive.vector($index), own);
            for bit in 0..CODE_BITS {
                next.put(bit, $index, code[bit]);
            }
        };
    }
    for index in 0..V::VECTORS - 1 {
        let (sides, below) = Voters::of_line(a.line(index + 1), b.line(index + 1), c.line(index + 1));
        decide!(index, below);
        (so_far, here) = (here.and(sides), below);
    }
    decide!(V::VECTORS - 1, Voters::of_line(a.below(), b.below(), c.below()).1);
}

/// Colours any cells.
#[inline(always)]
fn color_crowded<V: Lanes>(
    codes: &[impl Lines<V>; CODE_BITS],
    palette: u8,
    alive: &Plane,
    next: &mut impl CodeSink<V>,
) {
    let zero = V::all(false);
    let nobody = Leader { votes: [zero; 4], clear: zero, code: [zero; CODE_BITS] };
    let mut leaders = [nobody; MAX_VECTORS];
    for code in (1..7).filter(|code| palette >> code & 1 == 1) {
        let code = [V::all(code & 1 != 0), V::all(code & 2 != 0), V::all(code & 4 != 0)];
        sweep(&OfColor { codes, code }, &mut VoteCounter { leaders: &mut leaders, code });
    }
    for (index, leader) in leaders[..V::VECTORS].iter().enumerate() {
        let alive: V = alive.vector(index);
        for (bit, code) in codes.iter().enumerate() {
            // A dead cell's code is 0, so without a majority a newborn is colourless.
            let kept = code.line(index).center;
            next.put(bit, index, alive & leader.clear.select(leader.code[bit], kept));
        }
    }
}

/// The leading colour so far, for a vector of cells.
#[derive(Clone, Copy)]
struct Leader<V> {
    votes: [V; 4],
    /// Whether the leader has strictly more votes than every other.
    clear: V,
    code: [V; CODE_BITS],
}

/// The cells of one colour.
struct OfColor<'a, V, L> {
    codes: &'a [L; CODE_BITS],
    code: [V; CODE_BITS],
}

impl<V: Lanes, L> OfColor<'_, V, L> {
    #[inline(always)]
    fn cells(&self, a: V, b: V, c: V) -> V {
        V::all(true).without((a ^ self.code[0]) | (b ^ self.code[1]) | (c ^ self.code[2]))
    }

    #[inline(always)]
    fn pick(&self, a: Line<V>, b: Line<V>, c: Line<V>) -> Line<V> {
        Line {
            west: self.cells(a.west, b.west, c.west),
            center: self.cells(a.center, b.center, c.center),
            east: self.cells(a.east, b.east, c.east),
        }
    }
}

impl<V: Lanes, L: Lines<V>> Lines<V> for OfColor<'_, V, L> {
    #[inline(always)]
    fn above(&self) -> Line<V> {
        self.pick(self.codes[0].above(), self.codes[1].above(), self.codes[2].above())
    }

    #[inline(always)]
    fn line(&self, index: usize) -> Line<V> {
        self.pick(self.codes[0].line(index), self.codes[1].line(index), self.codes[2].line(index))
    }

    #[inline(always)]
    fn below(&self) -> Line<V> {
        self.pick(self.codes[0].below(), self.codes[1].below(), self.codes[2].below())
    }
}

/// Counts one colour's votes, and makes it the leader wherever it has the most so far.
struct VoteCounter<'a, V> {
    leaders: &'a mut [Leader<V>; MAX_VECTORS],
    code: [V; CODE_BITS],
}

impl<V: Lanes> Visitor<V> for VoteCounter<'_, V> {
    #[inline(always)]
    fn visit(&mut self, index: usize, neighborhood: &NeighborSums<V>) {
        let (votes, leader) = (neighborhood.count(), &mut self.leaders[index]);
        let (mut more, mut differs) = (V::all(false), V::all(false));
        for (&new, &old) in votes.iter().zip(&leader.votes) {
            more = (new ^ old).select(new, more);
            differs = differs | (new ^ old);
        }
        leader.clear = more | (leader.clear & differs);
        for (old, &new) in leader.votes.iter_mut().zip(&votes) {
            *old = more.select(new, *old);
        }
        for (old, &new) in leader.code.iter_mut().zip(&self.code) {
            *old = more.select(new, *old);
        }
    }
}
