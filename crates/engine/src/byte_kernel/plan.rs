//! The cheapest way to add up a neighbourhood.
//!
//! Subtract from the weights their own copy, moved one step in some direction, and only their outline is left. Apply
//! that outline to the running sums of the cells in that direction, and the result is the same sum as before. Done in
//! each direction in which the outline runs, this leaves a few *taps* at its corners, whatever the range. A circle
//! keeps a number of taps that grows with its radius.

/// A step to the right and down. Cells in memory come before the one that is a step on.
pub type Direction = [isize; 2];

const DOWN: Direction = [0, 1];
const RIGHT: Direction = [1, 0];
const FALLING: Direction = [1, 1];
const RISING: Direction = [-1, 1];

/// The running sums that are tried.
const CANDIDATES: [&[Direction]; 8] = [
    &[],
    &[DOWN],
    &[FALLING, RISING],
    &[DOWN, RIGHT],
    &[[0, 2], [2, 0]],
    &[DOWN, RIGHT, FALLING],
    &[DOWN, RIGHT, FALLING, RISING],
    &[DOWN, DOWN, RIGHT, RIGHT],
];
/// No tap lies more than this many cells outside the neighbourhood's square.
pub const MARGIN: usize = 3;

/// What a running sum costs, in taps. One along a row takes three passes.
const ROW_SUM_COST: usize = 14;
const OTHER_SUM_COST: usize = 3;

/// A running sum to read, and its factor.
#[derive(Clone, Copy)]
pub struct Tap {
    /// From [`MARGIN`] cells above and left of the neighbourhood's corner.
    pub at: [usize; 2],
    pub factor: i32,
}

/// The taps of one set of weights, by whether their factor is 1, −1 or another.
#[derive(Default)]
pub struct Taps {
    pub added: Vec<Tap>,
    pub subtracted: Vec<Tap>,
    pub multiplied: Vec<Tap>,
}

impl Taps {
    fn cost(&self) -> usize {
        self.added.len() + self.subtracted.len() + 2 * self.multiplied.len()
    }
}

pub struct Plan {
    pub directions: &'static [Direction],
    /// For each set of weights.
    pub taps: Vec<Taps>,
    /// In taps on bytes.
    pub cost: usize,
}

impl Plan {
    /// The plan for some squares of weights, in reading order, with sums of so many bytes.
    pub fn cheapest(squares: &[Vec<i32>], side: usize, sum_bytes: usize) -> Self {
        let plan = |directions: &'static [Direction]| {
            let taps: Vec<Taps> = squares.iter().map(|weights| taps(weights, side, directions)).collect();
            let sum_cost = |&[_, down]: &Direction| if down == 0 { ROW_SUM_COST } else { OTHER_SUM_COST };
            let cost = (directions.iter().map(sum_cost).sum::<usize>()
                + taps.iter().map(Taps::cost).sum::<usize>())
                * sum_bytes;
            Self { directions, taps, cost }
        };
        let cheaper = |best: Self, other: Self| if other.cost < best.cost { other } else { best };
        CANDIDATES[1..].iter().copied().map(plan).fold(plan(CANDIDATES[0]), cheaper)
    }
}

fn taps(weights: &[i32], side: usize, directions: &[Direction]) -> Taps {
    let stride = side + 2 * MARGIN;
    let mut factors = vec![0; stride * stride];
    for (y, row) in weights.chunks(side).enumerate() {
        factors[(y + MARGIN) * stride + MARGIN..][..side].copy_from_slice(row);
    }
    for &direction in directions {
        let step = offset(direction, stride);
        for at in step..factors.len() {
            factors[at - step] -= factors[at];
        }
    }
    let mut taps = Taps::default();
    for (at, factor) in factors.into_iter().enumerate() {
        let list = match factor {
            0 => continue,
            1 => &mut taps.added,
            -1 => &mut taps.subtracted,
            _ => &mut taps.multiplied,
        };
        list.push(Tap { at: [at % stride, at / stride], factor });
    }
    taps
}

/// The distance in memory of one step.
pub fn offset([right, down]: Direction, stride: usize) -> usize {
    (down * stride as isize + right) as usize
}
