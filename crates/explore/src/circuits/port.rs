//! Where a signal goes into a part, or comes out of it.

use super::Glider;
use crate::cells::{Cells, sorted};
use crate::edit::composed;
use engine::life::{Point, State, Transform};

/// `o$obo$3o$2bo!`, the way that conduits are drawn: it moves to the right.
const HERSCHEL: [[i64; 2]; 7] = [[0, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2], [2, 3]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signal {
    Glider,
    Herschel,
}

/// A signal in its standard form, turned about the origin and then moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Port {
    pub signal: Signal,
    pub turn: Transform,
    pub offset: [i64; 2],
    /// The generation at which an output is here. An input is here at generation 0, and has none.
    pub delay: Option<u64>,
}

impl Port {
    pub const fn input(signal: Signal, turn: Transform, offset: [i64; 2]) -> Self {
        Self { signal, turn, offset, delay: None }
    }

    pub const fn output(signal: Signal, turn: Transform, offset: [i64; 2], delay: u64) -> Self {
        Self { signal, turn, offset, delay: Some(delay) }
    }

    pub fn is_input(self) -> bool {
        self.delay.is_none()
    }

    pub fn name(self) -> &'static str {
        match (self.signal, self.is_input()) {
            (Signal::Glider, true) => "in",
            (Signal::Glider, false) => "out",
            (Signal::Herschel, true) => "Herschel in",
            (Signal::Herschel, false) => "Herschel out",
        }
    }

    /// The port of a part that is turned about the origin, and then moved.
    pub fn placed(self, turn: Transform, by: [i64; 2]) -> Self {
        let offset = turn.apply_to(self.offset);
        Self { turn: composed(self.turn, turn), offset: [offset[0] + by[0], offset[1] + by[1]], ..self }
    }

    pub(super) fn glider(self) -> Option<Glider> {
        (self.signal == Signal::Glider).then(|| Glider::STANDARD.turned(self.turn).moved(self.offset))
    }

    pub(crate) fn cells(self) -> Cells {
        let cell = |cell: [i64; 2]| {
            let [x, y] = self.turn.apply_to(cell);
            (x + self.offset[0], y + self.offset[1], State::ALIVE)
        };
        self.glider().map_or_else(|| sorted(HERSCHEL.into_iter().map(cell)), Glider::cells)
    }

    /// The signal's live cells.
    pub fn points(self) -> Vec<Point> {
        self.cells().into_iter().map(|(x, y, _)| Point::new(x, y)).collect()
    }

    /// The cell in the middle of the signal.
    pub fn middle(self) -> Point {
        let [x, y] = self.turn.apply_to([1, 1]);
        Point::new(x + self.offset[0], y + self.offset[1])
    }

    /// The way that the signal moves: -1, 0 or 1 on each axis.
    pub fn heading(self) -> [i64; 2] {
        self.turn.apply_to(if self.signal == Signal::Glider { [1, 1] } else { [1, 0] })
    }
}
