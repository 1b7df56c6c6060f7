//! Colour by majority. It follows who lives and never affects it.

use super::Kernel;
use super::circuit::{Neighborhood, Visitor, sweep};
use super::lanes::Lanes;
use super::plane::{Line, Lines, Plane, VECTORS};
use crate::engine::tree::PLANES;

/// The planes after the first, which spell a colour's code: 0 for colourless, then 1 to 6.
const CODE_BITS: usize = PLANES - 1;

/// The codes that occur among live cells, a bit each.
#[inline(always)]
pub fn palette<V: Lanes>(planes: &[Plane]) -> u8 {
    let mut found = [V::all(false); 7];
    for index in 0..VECTORS {
        let bits: [V; CODE_BITS] =
            [planes[1].vector(index), planes[2].vector(index), planes[3].vector(index)];
        for (code, found) in found.iter_mut().enumerate() {
            let mut cells: V = planes[0].vector(index);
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

impl Kernel {
    /// The code that every live cell will have, if the palette leaves no choice.
    #[inline(always)]
    pub(super) fn only_color(&self, palette: u8) -> Option<u32> {
        let palette = palette | u8::from(self.spontaneous);
        (palette.count_ones() <= 1).then_some(palette.trailing_zeros() % 8)
    }

    /// Colours `next`, whose first plane is known, from the code planes of the generation before.
    #[inline(always)]
    pub(super) fn step_colors<V: Lanes>(
        &self,
        codes: &[impl Lines<V>; CODE_BITS],
        palette: u8,
        next: &mut [Plane],
    ) {
        // A count of four or more wraps in two bits, but only for a cell that dies anyway.
        if self.crowded { elect::<V, 4>(codes, palette, next) } else { elect::<V, 2>(codes, palette, next) }
    }
}

#[inline(always)]
fn elect<V: Lanes, const BITS: usize>(codes: &[impl Lines<V>; CODE_BITS], palette: u8, next: &mut [Plane]) {
    let zero = V::all(false);
    let nobody = Standing { votes: [zero; BITS], clear: zero, code: [zero; CODE_BITS] };
    let mut standings = [nobody; VECTORS];
    for code in (1..7).filter(|code| palette >> code & 1 == 1) {
        let code = [V::all(code & 1 != 0), V::all(code & 2 != 0), V::all(code & 4 != 0)];
        sweep(&OfColor { codes, code }, &mut Ballot { standings: &mut standings, code });
    }
    for (index, standing) in standings.iter().enumerate() {
        let alive: V = next[0].vector(index);
        for (bit, code) in codes.iter().enumerate() {
            // A dead cell's code is 0, so without a majority a newborn is colourless.
            let kept = code.line(index).center;
            next[bit + 1].0[index] = (alive & standing.clear.select(standing.code[bit], kept)).get();
        }
    }
}

/// The leading colour so far, for a vector of cells.
#[derive(Clone, Copy)]
struct Standing<V, const BITS: usize> {
    votes: [V; BITS],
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

/// Sets one colour's votes against the standings.
struct Ballot<'a, V, const BITS: usize> {
    standings: &'a mut [Standing<V, BITS>; VECTORS],
    code: [V; CODE_BITS],
}

impl<V: Lanes, const BITS: usize> Visitor<V> for Ballot<'_, V, BITS> {
    #[inline(always)]
    fn visit(&mut self, index: usize, neighborhood: &Neighborhood<V>) {
        let (votes, standing) = (neighborhood.count(), &mut self.standings[index]);
        let (mut more, mut differs) = (V::all(false), V::all(false));
        for (&new, &old) in votes.iter().zip(&standing.votes) {
            more = (new ^ old).select(new, more);
            differs = differs | (new ^ old);
        }
        standing.clear = more | (standing.clear & differs);
        for (old, &new) in standing.votes.iter_mut().zip(&votes) {
            *old = more.select(new, *old);
        }
        for (old, &new) in standing.code.iter_mut().zip(&self.code) {
            *old = more.select(new, *old);
        }
    }
}
