//! Wide rules, by running sums in vector registers.
//!
//! Sums wrap around, in the narrowest type that tells all possible ones apart. The sheet is treated as one long row,
//! in which a direction is an offset, so its edges need no care. The loops work on arrays of [`LANES`] cells, which the
//! compiler turns into vectors. Everything under [`SumKernel::step`] must be inlined, or it would lack AVX2.

use std::num::Wrapping;
use std::ops::{AddAssign, Mul, Range, RangeInclusive, Sub};

use super::plan::{self, MARGIN, Plan};
use super::sheet::{LANES, Sheet};
use crate::life::{Lattice, State, Sums, WideRule};

/// A set of sums with more ranges than this is searched for each cell, and not compared range by range.
const MAX_COMPARED_RANGES: usize = 32;

/// How many rows are added up at once, which spreads the cost of finding each tap.
const ROWS: usize = 4;
/// A running sum goes down this many rows of a column at a time, so that a large sheet is still read in order.
const BAND: usize = 32;

/// An unsigned number that wraps around.
trait Sum: bytemuck::Pod + Ord + AddAssign + Sub<Output = Self> + Mul<Output = Self> {
    fn of(number: i64) -> Self;
    fn get(self) -> i64;
}

macro_rules! impl_sum {
    ($($number:ty),*) => {$(
        impl Sum for Wrapping<$number> {
            #[inline(always)]
            fn of(number: i64) -> Self {
                Self(number as $number)
            }

            #[inline(always)]
            fn get(self) -> i64 {
                self.0.into()
            }
        }
    )*};
}

impl_sum!(u8, u16, u32);

pub struct SumKernel {
    reach: usize,
    last: u8,
    sum_bytes: usize,
    /// The lowest possible sum.
    least: i64,
    /// By state, unless only state 1 counts.
    state_weights: Option<[u8; 256]>,
    /// For the triangular lattice it has two sets of taps: for cells that point down, and up.
    plan: Plan,
    /// Births and survivals, from an even generation and from an odd one.
    outcomes: [[Sums; 2]; 2],
}

impl SumKernel {
    pub fn new(rule: &WideRule, last: State) -> Self {
        let (parts, possible) = (rule.parts(), rule.possible_sums());
        let side = 2 * parts.reach() as usize + 1;
        let mut squares: Vec<Vec<i32>> = vec![parts.weights().collect()];
        if parts.lattice() == Lattice::TRIANGULAR {
            squares.push(squares[0].rchunks(side).flatten().copied().collect());
        }
        let sum_bytes = match possible.end() - possible.start() {
            ..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        };
        let weights = parts.state_weights();
        let within = |sums: Sums| {
            sums.ranges()
                .iter()
                .map(|range| *range.start().max(possible.start())..=*range.end().min(possible.end()))
                .collect()
        };
        Self {
            reach: parts.reach() as usize,
            last: last.number(),
            sum_bytes,
            least: *possible.start(),
            state_weights: (weights != [0, 1])
                .then(|| std::array::from_fn(|state| weights.get(state).copied().unwrap_or(0))),
            plan: Plan::cheapest(&squares, side, sum_bytes),
            outcomes: rule.outcomes().map(|halves| halves.map(within)),
        }
    }

    pub fn weight(&self) -> f64 {
        8.0 + self.plan.cost as f64 / 3.0
    }

    #[inline(always)]
    pub fn step(&self, sheet: &mut Sheet, is_odd: bool, is_cancelled: &dyn Fn() -> bool) -> Option<()> {
        match self.sum_bytes {
            1 => self.step_with::<Wrapping<u8>>(sheet, is_odd, is_cancelled),
            2 => self.step_with::<Wrapping<u16>>(sheet, is_odd, is_cancelled),
            _ => self.step_with::<Wrapping<u32>>(sheet, is_odd, is_cancelled),
        }
    }

    #[inline(always)]
    fn step_with<S: Sum>(
        &self,
        sheet: &mut Sheet,
        is_odd: bool,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<()> {
        let Sheet { cells, next, stride, size: [width, height], corner_points_up, sums } = sheet;
        let (stride, reach) = (*stride, self.reach);
        // The sums start with blank rows, so that the first running sums have something to add.
        let blank = (MARGIN + 1) * stride;
        let length = blank + stride * *height;
        let room = length + ROWS * stride + 2 * LANES;
        sums.resize(sums.len().max(2 * room.div_ceil(4 / size_of::<S>())), 0);
        let (sums, scratch) = bytemuck::cast_slice_mut::<_, S>(sums).split_at_mut(room);
        sums[..blank].fill(S::of(0));
        self.weigh(&cells[..length - blank], &mut sums[blank..length]);
        for &direction in self.plan.directions {
            accumulate(&mut sums[..length + LANES], scratch, blank..length, plan::offset(direction, stride));
        }
        let [births, survivals] =
            self.outcomes[usize::from(is_odd)].each_ref().map(|set| SumSet::<S>::new(set, self.least));
        let is_slow = self.plan.cost * *width > 1 << 14;
        let rows = *height - 2 * reach;
        for top in (0..rows).step_by(ROWS) {
            if is_slow && is_cancelled() {
                return None;
            }
            for x in (0..*width - 2 * reach).step_by(LANES) {
                let corner = &sums[(top + 1) * stride + x - MARGIN..];
                let mut totals = read_taps(corner, stride, &self.plan.taps[0]);
                if let Some(taps) = self.plan.taps.get(1) {
                    let up = read_taps(corner, stride, taps);
                    for (row, lane) in (0..ROWS).flat_map(|row| (0..LANES).map(move |lane| (row, lane))) {
                        let points_up = ((row + lane) % 2 == 1) != *corner_points_up;
                        totals[row][lane] = if points_up { up[row][lane] } else { totals[row][lane] };
                    }
                }
                for (y, totals) in (top..rows).zip(&totals) {
                    let at = y * stride + x;
                    let own = lanes(&cells[at + reach * stride + reach..]);
                    let outcome = self.outcome(own, &births.holds(totals), &survivals.holds(totals));
                    next[at..at + LANES].copy_from_slice(&outcome);
                }
            }
        }
        Some(())
    }

    /// What each cell adds to its neighbours' sums, for a weight of 1.
    #[inline(always)]
    fn weigh<S: Sum>(&self, cells: &[u8], values: &mut [S]) {
        match &self.state_weights {
            None => {
                values.iter_mut().zip(cells).for_each(|(value, &cell)| *value = S::of((cell == 1).into()))
            }
            Some(weights) => {
                values
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(value, &cell)| *value = S::of(weights[usize::from(cell)].into()));
            }
        }
    }

    #[inline(always)]
    fn outcome(&self, own: &[u8; LANES], is_born: &[u8; LANES], survives: &[u8; LANES]) -> [u8; LANES] {
        let mut next = [0; LANES];
        for lane in 0..LANES {
            let older = if own[lane] == self.last { 0 } else { own[lane].wrapping_add(1) };
            let kept = if own[lane] == 1 && survives[lane] != 0 { 1 } else { older };
            next[lane] = if own[lane] == 0 { is_born[lane] } else { kept };
        }
        next
    }
}

/// A set of sums, ready to be compared with totals.
struct SumSet<'a, S> {
    set: &'a Sums,
    /// The start and the length less one of its only range, if it has one.
    only_range: Option<[S; 2]>,
    least: i64,
}

impl<'a, S: Sum> SumSet<'a, S> {
    #[inline(always)]
    fn new(set: &'a Sums, least: i64) -> Self {
        let only_range = if let [range] = set.ranges() { Some(Self::bounds(range)) } else { None };
        Self { set, only_range, least }
    }

    #[inline(always)]
    fn bounds(range: &RangeInclusive<i64>) -> [S; 2] {
        [S::of(*range.start()), S::of(range.end() - range.start())]
    }

    /// 1 for each total that is in the set, and else 0.
    #[inline(always)]
    fn holds(&self, totals: &[S; LANES]) -> [u8; LANES] {
        let Some(bounds) = self.only_range else { return self.holds_in_any_range(totals) };
        let mut found = [0; LANES];
        mark_within(&mut found, totals, bounds);
        found
    }

    #[inline(always)]
    fn holds_in_any_range(&self, totals: &[S; LANES]) -> [u8; LANES] {
        let mut found = [0; LANES];
        if self.set.ranges().len() <= MAX_COMPARED_RANGES {
            for range in self.set.ranges() {
                mark_within(&mut found, totals, Self::bounds(range));
            }
        } else {
            found = self.search(*totals);
        }
        found
    }

    /// Inlining this would keep the vectors of the other cases out of registers.
    #[inline(never)]
    fn search(&self, totals: [S; LANES]) -> [u8; LANES] {
        totals.map(|total| self.set.contains((total - S::of(self.least)).get() + self.least).into())
    }
}

#[inline(always)]
fn mark_within<S: Sum>(found: &mut [u8; LANES], totals: &[S; LANES], [first, span]: [S; 2]) {
    for lane in 0..LANES {
        found[lane] |= u8::from(totals[lane] - first <= span);
    }
}

#[inline(always)]
fn lanes<T>(items: &[T]) -> &[T; LANES] {
    items.first_chunk().expect("buffers are longer than their rows by the lanes")
}

/// Adds to each sum in a range the one that is `offset` before it, in order. The sums before the range are blank.
#[inline(always)]
fn accumulate<S: Sum>(sums: &mut [S], scratch: &mut [S], range: Range<usize>, mut offset: usize) {
    if offset <= 2 {
        // Once each sum covers a window of 16 steps, the one to add is a whole vector away.
        scratch[..range.start].fill(S::of(0));
        add_four(sums, scratch, range.clone(), offset);
        add_four(scratch, sums, range.clone(), 4 * offset);
        offset *= 16;
    }
    if offset < LANES {
        // A sheet's rows are whole vectors, so a step down and to the left is at most one short of one.
        accumulate_by::<S, { LANES / 2 }>(sums, range, offset);
    } else {
        accumulate_by::<S, LANES>(sums, range, offset);
    }
}

#[inline(always)]
fn accumulate_by<S: Sum, const WIDTH: usize>(sums: &mut [S], range: Range<usize>, offset: usize) {
    if !offset.is_multiple_of(WIDTH) {
        for at in range.step_by(WIDTH) {
            let before: [S; WIDTH] =
                *sums[at - offset..].first_chunk().expect("the range is of whole vectors");
            sums[at..at + WIDTH].iter_mut().zip(before).for_each(|(sum, before)| *sum += before);
        }
        return;
    }
    // Each column keeps its total in a register, which is quicker than reading what was just written.
    let (vectors, step) = (sums[range].as_chunks_mut::<WIDTH>().0, offset / WIDTH);
    for band in (0..vectors.len()).step_by(BAND * step) {
        for first in band..band + step {
            let mut total = first
                .checked_sub(step)
                .and_then(|above| vectors.get(above))
                .copied()
                .unwrap_or([S::of(0); WIDTH]);
            let mut at = first;
            while at < vectors.len().min(band + BAND * step) {
                (0..WIDTH).for_each(|lane| total[lane] += vectors[at][lane]);
                vectors[at] = total;
                at += step;
            }
        }
    }
}

/// Sets each target in a range to the sum of its source and the three that are steps of `offset` before that.
#[inline(always)]
fn add_four<S: Sum>(source: &[S], target: &mut [S], range: Range<usize>, offset: usize) {
    let count = range.len() / LANES;
    let back = |steps: usize| &source[range.start - steps * offset..].as_chunks::<LANES>().0[..count];
    let (first, second, third, fourth) = (back(0), back(1), back(2), back(3));
    let target = &mut target[range.start..].as_chunks_mut::<LANES>().0[..count];
    for at in 0..count {
        let mut sums = first[at];
        for lane in 0..LANES {
            sums[lane] += second[at][lane];
            sums[lane] += third[at][lane];
            sums[lane] += fourth[at][lane];
        }
        target[at] = sums;
    }
}

#[inline(always)]
fn read_taps<S: Sum>(sums: &[S], stride: usize, taps: &plan::Taps) -> [[S; LANES]; ROWS] {
    // Separate variables stay in registers, and the rows of one array would not.
    let [mut first, mut second, mut third, mut fourth] = [[S::of(0); LANES]; ROWS];
    macro_rules! add_all {
        ($tap:ident in $taps:expr, $factor:expr) => {
            for $tap in &$taps {
                let values = &sums[$tap.at[1] * stride + $tap.at[0]..][..3 * stride + LANES];
                add_multiple(&mut first, lanes(values), S::of($factor));
                add_multiple(&mut second, lanes(&values[stride..]), S::of($factor));
                add_multiple(&mut third, lanes(&values[2 * stride..]), S::of($factor));
                add_multiple(&mut fourth, lanes(&values[3 * stride..]), S::of($factor));
            }
        };
    }
    add_all!(tap in taps.added, 1);
    add_all!(tap in taps.subtracted, -1);
    add_all!(tap in taps.multiplied, tap.factor.into());
    [first, second, third, fourth]
}

#[inline(always)]
fn add_multiple<S: Sum>(totals: &mut [S; LANES], values: &[S; LANES], factor: S) {
    for lane in 0..LANES {
        totals[lane] += values[lane] * factor;
    }
}
