//! Life's glider as a point that moves evenly.
//!
//! The point is on the glider's axis of glide symmetry, and is counted in quarters of a cell. It moves one quarter on
//! each axis in every generation, whatever the phase, so lanes and timing are plain differences.

use std::fmt;

use crate::cells::{Cell, Cells, draw, groups, list, sorted};
use engine::life::{Family, Grid, Lattice, Point, Rect, Rule, State, Transform};
use engine::{Error, Pattern, Store, Universe};

/// The four phases of a glider that goes south-east. The first has its point at [`FIRST_PLACE`].
const PHASES: [[(i64, i64); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];
const FIRST_PLACE: [i64; 2] = [3, 5];
const HEADINGS: [[i64; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glider {
    /// In quarters of a cell, from the middle of cell (0, 0).
    pub(super) place: [i64; 2],
    /// 1 or -1 on each axis.
    pub(super) heading: [i64; 2],
}

/// How a second glider stands to a first. Lanes are counted in half diagonals, to the first one's right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Parallel {
        lanes: i64,
        generations_ahead: i64,
    },
    /// They are level after so many generations, which is negative if they have passed.
    Opposite {
        lanes: i64,
        meeting: f64,
    },
    /// The generations after which each is where their lanes cross.
    Crossing {
        arrivals: [i64; 2],
    },
}

impl Glider {
    /// `bo$2bo$3o!` at the origin.
    pub(super) const STANDARD: Self = Self { place: FIRST_PLACE, heading: [1, 1] };

    /// Whether Life's glider flies under a rule.
    pub fn flies_under(rule: &Rule) -> bool {
        if rule.lattice() != Lattice::Square || rule.is_fuzzy() || rule.births_in_empty_space() {
            return false;
        }
        let flies = || -> Result<bool, Error> {
            let start = draw(&Store::new(Store::MIN_BUDGET), Self::STANDARD.cells())?;
            let mut universe = Universe::new(start, rule.clone().with_grid(Grid::Plane))?;
            universe.advance(4.into())?;
            let live = universe.pattern().carried_over(rule.family(), Family::Plain)?;
            Ok(list(&live) == Some(Self::STANDARD.later(4).cells()))
        };
        flies().unwrap_or(false)
    }

    /// The gliders among some cells that have no other cell close by.
    pub(crate) fn all_in(cells: &[Cell]) -> Vec<Self> {
        groups(cells, cells.iter().copied(), 2).iter().filter_map(|piece| Self::made_of(piece)).collect()
    }

    /// The nearest glider that is at most `slack` cells from a cell of a board.
    pub fn near(board: &Pattern, family: Family, cell: &Point, slack: i64) -> Option<Self> {
        let radius = Point::new(slack + 6, slack + 6);
        let around = board.cropped(&Rect::spanning(&(cell - &radius), &(cell + &radius))).ok()?;
        let cell = [i64::try_from(&cell.x).ok()?, i64::try_from(&cell.y).ok()?];
        let distance = |glider: &Self| (0..2).map(|axis| (glider.place[axis] - 4 * cell[axis]).abs()).max();
        let nearest = Self::all_in(&list(&around.carried_over(family, Family::Plain).ok()?)?)
            .into_iter()
            .min_by_key(distance)?;
        (distance(&nearest)? <= 4 * (slack + 1)).then_some(nearest)
    }

    /// Takes sorted cells.
    fn made_of(cells: &[Cell]) -> Option<Self> {
        let [first, _, _, _, _] = cells else { return None };
        let variants = HEADINGS.into_iter().flat_map(|heading| {
            let start = Self { place: [0, 1].map(|axis| heading[axis] * FIRST_PLACE[axis]), heading };
            (0..4).map(move |phase| start.later(phase))
        });
        let mut aligned = variants.map(|glider| {
            let (x, y, _) = glider.cells()[0];
            glider.moved([first.0 - x, first.1 - y])
        });
        aligned.find(|glider| glider.cells() == cells)
    }

    pub(crate) fn cells(self) -> Cells {
        let [x, y] = [0, 1].map(|axis| self.place[axis] * self.heading[axis] - FIRST_PLACE[axis]);
        let cell = |(column, row): (i64, i64)| {
            (
                self.heading[0] * (column + x.div_euclid(4)),
                self.heading[1] * (row + y.div_euclid(4)),
                State::ALIVE,
            )
        };
        sorted(PHASES[x.rem_euclid(4) as usize].into_iter().map(cell))
    }

    /// The cell that its point is in.
    pub fn cell(self) -> Point {
        let [x, y] = self.place.map(|quarters| (quarters + 2).div_euclid(4));
        Point::new(x, y)
    }

    pub(super) fn later(self, generations: i64) -> Self {
        Self { place: [0, 1].map(|axis| self.place[axis] + generations * self.heading[axis]), ..self }
    }

    pub(super) fn moved(self, cells: [i64; 2]) -> Self {
        Self { place: [0, 1].map(|axis| self.place[axis] + 4 * cells[axis]), ..self }
    }

    pub(super) fn turned(self, turn: Transform) -> Self {
        Self { place: turn.apply_to(self.place), heading: turn.apply_to(self.heading) }
    }

    /// How far a place is to the right of its lane, in quarters of a half diagonal.
    pub(super) fn aside(self, place: [i64; 2]) -> i64 {
        (place[1] - self.place[1]) * self.heading[0] - (place[0] - self.place[0]) * self.heading[1]
    }

    /// The generations after which it is level with a place.
    pub(super) fn time_to(self, place: [i64; 2]) -> i64 {
        (0..2).map(|axis| (place[axis] - self.place[axis]) * self.heading[axis]).sum::<i64>() / 2
    }

    pub fn relation_to(self, other: Self) -> Relation {
        let lanes = self.aside(other.place) / 4;
        let time = self.time_to(other.place);
        if other.heading == self.heading {
            Relation::Parallel { lanes, generations_ahead: time }
        } else if other.heading == self.heading.map(|sign| -sign) {
            Relation::Opposite { lanes, meeting: time as f64 / 2.0 }
        } else {
            Relation::Crossing { arrivals: [time, other.time_to(self.place)] }
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sideways = |lanes: i64| match lanes {
            0 => "on the same lane".to_owned(),
            1 => "1 lane to the right".to_owned(),
            -1 => "1 lane to the left".to_owned(),
            _ => format!("{} lanes to the {}", lanes.abs(), if lanes > 0 { "right" } else { "left" }),
        };
        match *self {
            Self::Parallel { lanes, generations_ahead: time } => {
                let color = if lanes % 2 == 0 { "same colour" } else { "opposite colour" };
                let order = if time < 0 { "behind" } else { "ahead" };
                write!(f, "Parallel, {} ({color})\n{} generations {order}", sideways(lanes), time.abs())
            }
            Self::Opposite { lanes, meeting } if meeting < 0.0 => {
                write!(f, "Opposite, {}\nLevel {} generations ago", sideways(lanes), -meeting)
            }
            Self::Opposite { lanes, meeting } => {
                write!(f, "Opposite, {}\nLevel in {meeting} generations", sideways(lanes))
            }
            Self::Crossing { arrivals: [first, second] } => {
                write!(
                    f,
                    "At right angles, {} generations apart\nAt the crossing in {first} and {second}",
                    (first - second).abs()
                )
            }
        }
    }
}
