//! B3/S23, in twelve operations a vector beyond the horizontal sums.
//!
//! A cell lives if the nine hold 3, or 4 with itself among them. So half their count, rounded up,
//! must be 2. Lines are made two at a time, since both need the sum of those same two lines.

use super::circuit::{Sums, sum_alone};
use super::lanes::{Lanes, Row};
use super::plane::{Line, Lines, Sink};

/// A line's cells and their horizontal sums.
#[derive(Clone, Copy)]
struct Summed<V> {
    cells: V,
    sum: [V; 2],
}

impl<V: Lanes> Summed<V> {
    #[inline(always)]
    fn of(line: Line<V>) -> Self {
        Self { cells: line.center, sum: Sums::of(line).all }
    }

    #[inline(always)]
    fn alone(row: Row) -> Self {
        Self { cells: V::load(&row), sum: sum_alone(V::load(&row)) }
    }
}

/// The sum of two lines: a one, and up to three twos.
struct Pair<V> {
    one: V,
    odd_twos: V,
    one_or_two_twos: V,
}

impl<V: Lanes> Pair<V> {
    #[inline(always)]
    fn of([a0, a1]: [V; 2], [b0, b1]: [V; 2]) -> Self {
        let (carry, unlike) = (a0 & b0, a1 ^ b1);
        Self { one: a0 ^ b0, odd_twos: unlike ^ carry, one_or_two_twos: unlike | (carry ^ b1) }
    }

    /// The next generation of one of the two lines, given the sum of the line on its other side.
    #[inline(always)]
    fn next(&self, cells: V, [low, high]: [V; 2]) -> V {
        let rounded_up = self.one | low;
        let odd = self.odd_twos ^ rounded_up ^ high;
        let two_if_even = self.one_or_two_twos ^ (rounded_up & high);
        ((self.one ^ low) | cells).without(odd) & two_if_even
    }
}

/// The next generation of a line, in seven operations. The last three come from a search of all such circuits.
#[inline(always)]
fn by_ternary_logic<V: Lanes>(above: Summed<V>, here: Summed<V>, below: Summed<V>) -> V {
    let [one, carry] = V::add_three(above.sum[0], here.sum[0], below.sum[0]);
    let [two, four] = V::add_three(above.sum[1], here.sum[1], below.sum[1]);
    let exactly_one = V::ternary::<0x16>(one, carry, four);
    let is_not_3_or_4 = V::ternary::<0xd6>(two, four, exactly_one);
    (one | here.cells).without(is_not_3_or_4)
}

/// The next generation of the middle two of four lines.
#[inline(always)]
fn middle<V: Lanes>([a, b]: [Summed<V>; 2], [c, d]: [Summed<V>; 2]) -> [V; 2] {
    if V::HAS_TERNARY {
        return [by_ternary_logic(a, b, c), by_ternary_logic(b, c, d)];
    }
    let pair = Pair::of(b.sum, c.sum);
    [pair.next(b.cells, a.sum), pair.next(c.cells, d.sum)]
}

#[inline(always)]
pub fn step_lines<V: Lanes>(lines: &impl Lines<V>, next: &mut impl Sink<V>) {
    let upper = [Summed::of(lines.above()), Summed::of(lines.line(0))];
    // The steps are written out, so that every address is a constant.
    let upper = step_pair(lines, next, 0, upper);
    let upper = step_pair(lines, next, 2, upper);
    let mut upper = step_pair(lines, next, 4, upper);
    if V::VECTORS > 8 {
        upper = step_pair(lines, next, 6, upper);
        upper = step_pair(lines, next, 8, upper);
        upper = step_pair(lines, next, 10, upper);
        upper = step_pair(lines, next, 12, upper);
    }
    put(
        next,
        V::VECTORS - 2,
        middle(upper, [Summed::of(lines.line(V::VECTORS - 1)), Summed::of(lines.below())]),
    );
}

/// Makes a line and the next, and gives what is `upper` to the pair after.
#[inline(always)]
fn step_pair<V: Lanes>(
    lines: &impl Lines<V>,
    next: &mut impl Sink<V>,
    index: usize,
    upper: [Summed<V>; 2],
) -> [Summed<V>; 2] {
    let lower = [Summed::of(lines.line(index + 1)), Summed::of(lines.line(index + 2))];
    put(next, index, middle(upper, lower));
    lower
}

#[inline(always)]
fn put<V: Lanes>(next: &mut impl Sink<V>, index: usize, [first, second]: [V; 2]) {
    next.put(index, first);
    next.put(index + 1, second);
}

#[inline(always)]
pub fn step_rows<V: Lanes>(rows: &[Row], next: &mut [Row]) {
    let Some((&[a, b], pairs)) = rows.as_chunks().0.split_first() else { return };
    let mut upper = [Summed::<V>::alone(a), Summed::alone(b)];
    let (turns, odd) = pairs.as_chunks::<2>();
    let next = &mut next.as_chunks_mut().0[..pairs.len()];
    let (next_turns, next_odd) = next.as_chunks_mut::<2>();
    for (turn, next) in turns.iter().zip(next_turns) {
        let lower = step_row_pair(upper, turn[0], &mut next[0]);
        upper = step_row_pair(lower, turn[1], &mut next[1]);
    }
    if let ([pair], [next]) = (odd, next_odd) {
        step_row_pair(upper, *pair, next);
    }
}

#[inline(always)]
fn step_row_pair<V: Lanes>(upper: [Summed<V>; 2], [c, d]: [Row; 2], next: &mut [Row; 2]) -> [Summed<V>; 2] {
    let lower = [Summed::alone(c), Summed::alone(d)];
    let [first, second] = middle(upper, lower);
    first.store(&mut next[0]);
    second.store(&mut next[1]);
    lower
}
