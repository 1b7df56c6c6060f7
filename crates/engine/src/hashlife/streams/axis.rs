//! The lines along which streams of spaceships fly, and how the cells of one block move along them.

use super::lane_set::LaneSet;
use crate::kernel::{Kernel, Plane, SIDE};
use crate::tree::{Bitmap, LEAF_SIDE};

/// The generations after which a glider or a standard spaceship has its shape again.
const PERIOD: usize = 4;

/// One of the four lines along which gliders and standard spaceships fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis(usize);

/// One of the two directions along an axis.
#[derive(Clone, Copy)]
pub enum Heading {
    Forward,
    Backward,
}

impl Heading {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];
}

impl Axis {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn number(self) -> usize {
        self.0
    }

    /// How far a ship moves in a period.
    fn offset(self, heading: Heading) -> [i32; 2] {
        let forward = [[1, 1], [1, -1], [2, 0], [0, 2]][self.0];
        match heading {
            Heading::Forward => forward,
            Heading::Backward => forward.map(|cells| -cells),
        }
    }

    /// A cell's lane. It stays the same as the cell moves along the axis.
    pub fn lane(self, x: i32, y: i32) -> i32 {
        [x - y, x + y, y, x][self.0]
    }

    /// Two cells whose lanes differ by more than this have no neighbour in common.
    pub fn reach(self) -> i32 {
        2 * (self.lane(1, 0).abs() + self.lane(0, 1).abs())
    }
}

/// A cell is taken for part of a ship if everything within this distance of it moves as a ship does.
const NEAR: usize = 2;

/// Each cell of a row, with those that are near it.
fn widened(row: u64) -> u64 {
    row | row << 1 | row >> 1 | row << NEAR | row >> NEAR
}

/// How far the rows of a block are moved up or down at most.
const PADDING: usize = 8;

/// A block's rows from the top, between blank ones.
#[derive(Clone, Copy)]
struct Rows([u64; PADDING + SIDE + PADDING]);

impl Rows {
    #[inline(always)]
    fn from_fn(row: impl Fn(usize) -> u64) -> Self {
        let mut rows = Self([0; _]);
        (0..SIDE).for_each(|y| rows.0[PADDING + y] = row(y));
        rows
    }

    /// Row y, after all the cells have been moved.
    #[inline(always)]
    fn moved(&self, y: usize, [right, down]: [i32; 2]) -> u64 {
        self.0[(PADDING + y).wrapping_add_signed(-down as isize)] << right.max(0) >> (-right).max(0)
    }
}

/// The columns that are at least `margin` cells from the edges.
fn inner_columns(margin: usize) -> u64 {
    !0 << margin & !0 >> margin
}

/// A block through one period. After n generations, the n cells next to each edge are unknown.
#[derive(Default)]
pub struct Phases([Plane; PERIOD + 1]);

impl Phases {
    /// Replaces the phases by those of another block.
    pub fn trace(&mut self, quad: [&Bitmap; 4], kernel: &Kernel) -> &Self {
        kernel.trace_block(quad, &mut self.0);
        self
    }

    #[inline(always)]
    fn rows(&self, phase: usize) -> Rows {
        Rows::from_fn(|y| self.0[phase].row(y))
    }

    /// For each heading, whether all that is known of the block after a period is the block, moved.
    pub fn moves_rigidly(&self, axis: Axis) -> [bool; 2] {
        let (first, last) = (self.rows(0), self.rows(PERIOD));
        Heading::BOTH.map(|heading| {
            let offset = axis.offset(heading);
            let changed = |y: usize| first.moved(y, offset) ^ last.moved(y, [0, 0]);
            (PERIOD..SIDE - PERIOD).fold(0, |all, y| all | changed(y)) & inner_columns(PERIOD) == 0
        })
    }

    /// For each heading, whether ships with it are away from the block's edges. `None` if anything else is there.
    /// This is a guess, on which only speed depends.
    pub fn headings_of_ships(&self, axis: Axis) -> Option<[bool; 2]> {
        const MARGIN: usize = PERIOD + NEAR;
        let (first, last) = (self.rows(0), self.rows(PERIOD));
        let changed = Heading::BOTH.map(|heading| {
            let offset = axis.offset(heading);
            Rows::from_fn(|y| widened(first.moved(y, offset) ^ last.moved(y, [0, 0])))
        });
        let mut found = [false; 2];
        for y in MARGIN..SIDE - MARGIN {
            let cells = last.moved(y, [0, 0]) & inner_columns(MARGIN);
            let near = |rows: &Rows| (y - NEAR..=y + NEAR).fold(0, |all, y| all | rows.moved(y, [0, 0]));
            let [forward, backward] = changed.each_ref().map(|rows| cells & !near(rows));
            if forward | backward != cells {
                return None;
            }
            found = [found[0] || forward != 0, found[1] || backward != 0];
        }
        Some(found)
    }

    /// The lanes of the cells that are known to live in any phase.
    pub fn lanes(&self, axis: Axis) -> LaneSet {
        // Bit 0 is the lowest lane that any cell of a block has.
        let lowest = axis.lane(0, SIDE as i32 - 1).min(0);
        let mut lanes = 0u128;
        for (generation, plane) in self.0[..PERIOD].iter().enumerate() {
            for y in generation..SIDE - generation {
                let row = plane.row(y) & inner_columns(generation);
                let columns = if axis.lane(1, 0) == 0 { u64::from(row != 0) } else { row };
                lanes |= u128::from(columns) << (axis.lane(0, y as i32) - lowest);
            }
        }
        LaneSet::of_bits(lanes, lowest)
    }

    /// Where the ships that fly forward will be in the middle of the block after 16 generations, unless they hit
    /// something. This is a guess, on which only speed depends.
    pub fn forward_ships_later(&self, axis: Axis) -> Bitmap {
        const MARGIN: usize = LEAF_SIDE / 2;

        let (first, last) = (self.rows(0), self.rows(PERIOD));
        let ahead = |periods: usize| axis.offset(Heading::Forward).map(|cells| cells * periods as i32);
        let (from_first, from_last) = (ahead(MARGIN / PERIOD), ahead(MARGIN / PERIOD - 1));
        let mut changed = [0; LEAF_SIDE + 2 * NEAR];
        for (y, changed) in (MARGIN - NEAR..).zip(&mut changed) {
            *changed = widened(first.moved(y, from_first) ^ last.moved(y, from_last));
        }
        let near = |y: usize| changed[y..=y + 2 * NEAR].iter().fold(0, |all, row| all | row);
        Bitmap::from_rows(|y| ((first.moved(MARGIN + y, from_first) & !near(y)) >> MARGIN) as u32)
    }
}
