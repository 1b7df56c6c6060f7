//! Wide rules, by running sums in vector registers.
//!
//! Sums wrap around, in the narrowest type that tells all possible ones apart. The sheet is treated as one long row,
//! in which a direction is an offset, so its edges need no care. The loops work on arrays of [`LANES`] cells, which the
//! compiler turns into vectors. Everything under [`SumKernel::step`] must be inlined, or it would lack AVX2.

use std::num::Wrapping;
use std::ops::{AddAssign, Mul, Sub, SubAssign};

use super::plan::{self, MARGIN, Plan};
use super::sheet::{LANES, Sheet};
use crate::life::{Lattice, State, Sums, WideRule};

/// A set of sums with more ranges than this is searched for each cell, and not compared range by range.
const MAX_COMPARED_RANGES: usize = 32;

/// An unsigned number that wraps around.
trait Sum: bytemuck::Pod + Ord + AddAssign + SubAssign + Sub<Output = Self> + Mul<Output = Self> {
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
        let Sheet { cells, next, stride, size: [width, height], corner_points_up, sums, offsets } = sheet;
        let (stride, reach) = (*stride, self.reach);
        // The sums start with blank rows, so that the first running sums have something to add.
        let blank = (MARGIN + 1) * stride;
        let length = blank + stride * *height;
        sums.resize(sums.len().max((length + 2 * LANES).div_ceil(4 / size_of::<S>())), 0);
        let sums: &mut [S] = bytemuck::cast_slice_mut(sums);
        sums[..blank].fill(S::of(0));
        self.weigh(&cells[..length - blank], &mut sums[blank..length]);
        for &direction in self.plan.directions {
            accumulate(&mut sums[..length], blank, plan::offset(direction, stride));
        }
        offsets.clear();
        offsets.extend(
            self.plan.taps.iter().flatten().map(|tap| stride - MARGIN + tap.at[1] * stride + tap.at[0]),
        );

        let (down_offsets, up_offsets) = offsets.split_at(self.plan.taps[0].len());
        let is_slow = offsets.len() * *width > 1 << 14;
        for y in 0..*height - 2 * reach {
            if is_slow && is_cancelled() {
                return None;
            }
            for x in (0..*width - 2 * reach).step_by(LANES) {
                let at = y * stride + x;
                let mut totals = read_taps(&sums[at..], down_offsets, &self.plan.taps[0]);
                if let Some(taps) = self.plan.taps.get(1) {
                    let up = read_taps(&sums[at..], up_offsets, taps);
                    let parity = (y + usize::from(*corner_points_up)) as u8;
                    for lane in 0..LANES {
                        totals[lane] = if (lane as u8 ^ parity) & 1 == 1 { up[lane] } else { totals[lane] };
                    }
                }
                let own = lanes(&cells[at + reach * stride + reach..]);
                next[at..at + LANES].copy_from_slice(&self.outcome(own, &totals, is_odd));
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
    fn outcome<S: Sum>(&self, own: &[u8; LANES], totals: &[S; LANES], is_odd: bool) -> [u8; LANES] {
        let [birth, survival] = &self.outcomes[usize::from(is_odd)];
        let (is_born, survives) = (self.among(birth, totals), self.among(survival, totals));
        let mut next = [0; LANES];
        for lane in 0..LANES {
            let older = if own[lane] == self.last { 0 } else { own[lane].wrapping_add(1) };
            let kept = if own[lane] == 1 && survives[lane] != 0 { 1 } else { older };
            next[lane] = if own[lane] == 0 { is_born[lane] } else { kept };
        }
        next
    }

    /// 1 for each total that is in the set, and else 0.
    #[inline(always)]
    fn among<S: Sum>(&self, set: &Sums, totals: &[S; LANES]) -> [u8; LANES] {
        let mut found = [0; LANES];
        if set.ranges().len() > MAX_COMPARED_RANGES {
            for lane in 0..LANES {
                found[lane] = set.contains((totals[lane] - S::of(self.least)).get() + self.least).into();
            }
            return found;
        }
        for range in set.ranges() {
            let (first, span) = (S::of(*range.start()), S::of(range.end() - range.start()));
            for lane in 0..LANES {
                found[lane] |= u8::from(totals[lane] - first <= span);
            }
        }
        found
    }
}

#[inline(always)]
fn lanes<T>(items: &[T]) -> &[T; LANES] {
    items.first_chunk().expect("buffers are longer than their rows by the lanes")
}

/// Adds to each sum from `first` on the one that is `offset` before it.
#[inline(always)]
fn accumulate<S: Sum>(sums: &mut [S], first: usize, offset: usize) {
    if offset == 1 {
        let mut total = S::of(0);
        for sum in &mut sums[first..] {
            total += *sum;
            *sum = total;
        }
    } else if offset < LANES {
        for at in first..sums.len() {
            let before = sums[at - offset];
            sums[at] += before;
        }
    } else {
        for at in (first..sums.len()).step_by(LANES) {
            let before = *lanes(&sums[at - offset..]);
            for (sum, before) in sums[at..at + LANES].iter_mut().zip(before) {
                *sum += before;
            }
        }
    }
}

#[inline(always)]
fn read_taps<S: Sum>(sums: &[S], offsets: &[usize], taps: &[plan::Tap]) -> [S; LANES] {
    let mut totals = [S::of(0); LANES];
    for (&offset, tap) in offsets.iter().zip(taps) {
        let values = lanes(&sums[offset..]);
        match tap.factor {
            1 => (0..LANES).for_each(|lane| totals[lane] += values[lane]),
            -1 => (0..LANES).for_each(|lane| totals[lane] -= values[lane]),
            factor => (0..LANES).for_each(|lane| totals[lane] += values[lane] * S::of(factor.into())),
        }
    }
    totals
}
