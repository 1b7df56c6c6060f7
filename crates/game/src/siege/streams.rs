//! Finding the gliders on a board, and the places on their lanes where a piece works.

use std::collections::{BTreeMap, BTreeSet};

use super::{Order, Piece};
use crate::shapes::{GLIDER_PHASES, REFLECTOR_TIME};
use crate::{Area, Square};
use engine::Pattern;
use engine::life::{State, Transform};

/// The most runs of cells that are searched for gliders.
const MAX_RUNS: usize = 200_000;
/// The period of the gun and of the reflector.
const PERIOD: i64 = 30;

/// The path of a glider along a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    /// Turns a glider that flies south-east into this one.
    pub transform: Transform,
    /// A square of the path.
    pub square: Square,
    /// How many generations ago the glider was on that square in its first phase.
    age: i64,
}

impl Track {
    /// The track of a glider, turned in this way, that is built on this square.
    pub fn new(transform: Transform, square: Square) -> Self {
        Self { transform, square, age: 0 }
    }

    /// The track through the middle of a block, for a glider that comes from the direction of `from`.
    pub fn through(block: Area, from: Square) -> Self {
        let (is_west, is_north) = (block.corner.x < from.x, block.corner.y < from.y);
        let transform = Transform::ALL.into_iter().find(|way| way.parts() == (false, is_west, is_north));
        Self::new(transform.unwrap_or_default(), block.corner.offset(is_west.into(), is_north.into()))
    }

    /// The way that it flies. Each number is 1 or -1.
    pub fn heading(self) -> (i64, i64) {
        let (_, flip_x, flip_y) = self.transform.parts();
        (if flip_x { -1 } else { 1 }, if flip_y { -1 } else { 1 })
    }

    /// The square so many steps on.
    pub fn after(self, steps: i64) -> Square {
        self.square.offset(steps * self.heading().0, steps * self.heading().1)
    }

    /// The steps until it is level with a square. They are negative if it has passed.
    pub fn steps_to(self, to: Square) -> i64 {
        let (dx, dy) = self.heading();
        ((to.x - self.square.x) * dx + (to.y - self.square.y) * dy).div_euclid(2)
    }

    /// How many lanes lie between it and a square. The sign tells the two sides apart.
    pub fn lanes_to(self, to: Square) -> i64 {
        let (dx, dy) = self.heading();
        (to.x - self.square.x) * dx - (to.y - self.square.y) * dy
    }

    /// Whether an eater at a square stands on this track's lane.
    pub fn meets_eater_at(self, square: Square) -> bool {
        self.lanes_to(square).abs() <= 1
    }

    /// The same track, so many lanes to one side.
    #[must_use]
    pub fn beside(self, lanes: i64) -> Self {
        Self { square: self.square.offset(lanes * self.heading().0, 0), ..self }
    }

    /// The same glider, seen as the mirror image of another two generations on. A piece that is placed on this
    /// track lies on the other side of the lane.
    #[must_use]
    pub fn mirrored(self) -> Self {
        let (swap, flip_x, flip_y) = self.transform.parts();
        let transform = Transform::ALL.into_iter().find(|way| way.parts() == (!swap, flip_x, flip_y));
        let (dx, dy) = self.heading();
        let square = if swap { self.square.offset(dx, 0) } else { self.square.offset(0, dy) };
        Self { transform: transform.unwrap_or_default(), square, age: self.age - 2 }
    }

    /// An order for a piece on this track, as near to a square as it can work.
    pub fn order(self, piece: Piece, near: Square, heart: Area) -> Option<Order> {
        let level = self.steps_to(near);
        let is_in_time = |&steps: &i64| (4 * steps - self.age - REFLECTOR_TIME) % PERIOD == 0;
        let steps = if piece == Piece::Reflector { (level - 7..=level + 7).find(is_in_time)? } else { level };
        Order::new(piece, self.transform, self.after(steps), heart)
    }
}

/// The gliders of one colour that follow each other along a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stream {
    /// The one in front.
    pub first: Track,
    /// The one at the back.
    pub last: Track,
    /// How many there are.
    pub gliders: u32,
    /// The colour of one of their cells.
    pub color: State,
}

impl Stream {
    /// Whether any of its gliders has yet to pass within `lanes` of a square.
    pub fn approaches(self, square: Square, lanes: i64) -> bool {
        self.last.steps_to(square) > 0 && self.last.lanes_to(square).abs() <= lanes
    }
}

/// The streams of free gliders in an area.
pub fn streams(board: &Pattern, area: Area) -> Vec<Stream> {
    let mut found: BTreeMap<_, Stream> = BTreeMap::new();
    for (track, cells) in gliders(board, area) {
        let color = board.cell(&cells[0].point());
        let key = (track.heading(), track.lanes_to(Square::default()), color);
        let stream = found.entry(key).or_insert(Stream { first: track, last: track, gliders: 0, color });
        stream.gliders += 1;
        if stream.first.steps_to(track.square) > 0 {
            stream.first = track;
        } else if stream.last.steps_to(track.square) < 0 {
            stream.last = track;
        }
    }
    found.into_values().collect()
}

pub(super) fn glider_cells(board: &Pattern, area: Area) -> Vec<Square> {
    gliders(board, area).into_iter().flat_map(|(_, cells)| cells).collect()
}

/// The gliders that touch nothing, each with its cells.
fn gliders(board: &Pattern, area: Area) -> Vec<(Track, Vec<Square>)> {
    let live = live_squares(board, area).unwrap_or_default();
    let upright = Transform::ALL.into_iter().filter(|transform| !transform.parts().0);
    let shapes: Vec<(Track, Vec<Square>)> = upright
        .flat_map(|transform| (0..).zip(GLIDER_PHASES).map(move |(age, shape)| (transform, age, shape)))
        .map(|(transform, age, shape)| {
            let mut cells: Vec<Square> = shape.placed(transform, Square::default()).collect();
            cells.sort();
            let first = cells[0];
            let track = Track { transform, square: Square::new(-first.x, -first.y), age };
            (track, cells.iter().map(|cell| cell.offset(-first.x, -first.y)).collect())
        })
        .collect();
    let mut found = Vec::new();
    for &first in &live {
        let is_there = |cells: &[Square]| {
            let around = || Area::bounding(cells).grown(1).squares();
            let is_live = |cell: &Square| live.contains(&first.offset(cell.x, cell.y));
            cells[1..].iter().all(is_live) && around().filter(is_live).count() == cells.len()
        };
        if let Some((track, cells)) = shapes.iter().find(|(_, cells)| is_there(cells)) {
            let moved = |square: &Square| first.offset(square.x, square.y);
            found.push((Track { square: moved(&track.square), ..*track }, cells.iter().map(moved).collect()));
        }
    }
    found
}

fn live_squares(board: &Pattern, area: Area) -> Option<BTreeSet<Square>> {
    let cropped = board.cropped(&area.rect()).ok()?;
    Some(Square::live_in(&cropped, MAX_RUNS, u64::MAX)?.collect())
}
