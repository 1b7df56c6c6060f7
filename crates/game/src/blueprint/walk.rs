//! Walking to a square, around solid cells.
//!
//! The path is searched one short leg at a time, so a far goal costs no more per turn than a near one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::danger::{HORIZON, safe_turns};
use super::{Reason, Step, direction, distance, way};
use crate::{Action, Direction, Game, OtherCells, Phase, Seat, Square};

/// How much nearer to the goal one search leads.
const LEG_LENGTH: u64 = 32;
/// The most squares that one search looks at.
const MAX_SEARCHED: usize = 20_000;
/// How many searches may pass without coming nearer, among cells that keep moving into the way.
const MAX_SETBACKS: u32 = 40;

/// A walk to a square.
#[derive(Clone, Debug)]
pub struct Walk {
    goal: Square,
    /// The distance from the goal at which the walk is done.
    reach: u64,
    /// The squares of this leg, last first.
    path: Vec<Square>,
    /// The least distance to the goal so far, and the number of searches since it was reached.
    nearest: u64,
    setbacks: u32,
}

impl Walk {
    /// A walk to `goal`, or to the wall if it lies beyond one.
    pub fn new(goal: Square) -> Self {
        Self { goal, reach: 0, path: Vec::new(), nearest: u64::MAX, setbacks: 0 }
    }

    /// A walk that ends on or beside `goal`.
    pub(super) fn beside(goal: Square) -> Self {
        Self { reach: 1, ..Self::new(goal) }
    }

    pub fn goal(&self) -> Square {
        self.goal
    }

    /// The seat's next move. If the goal is solid, the walk stops beside it.
    pub fn next(&mut self, game: &Game, seat: Seat) -> Step {
        let Some(here) = position(game, seat) else { return Step::Stopped(Reason::NotPlaying) };
        let arena = game.settings().arena();
        let goal = self.goal.on(arena);
        let left = distance(arena, here, goal);
        let toward = |square| Step::Act(Action::Move(direction(arena, here, square)));
        if left <= self.reach {
            return Step::Done;
        } else if game.settings().other_cells == OtherCells::Passive {
            return toward(goal);
        }
        if left < self.nearest {
            self.nearest = left;
            self.setbacks = 0;
        }
        self.path.pop_if(|square| *square == here);
        let is_open = |&square: &Square| distance(arena, here, square) == 1 && is_open(game, seat, square);
        if !self.path.last().is_some_and(is_open) {
            self.setbacks += 1;
            let reach = self.reach.max(game.blocks(seat, goal).into()).max(left.saturating_sub(LEG_LENGTH));
            self.path = search(game, seat, here, goal, reach).unwrap_or_default();
        }
        match self.path.last() {
            Some(&square) if self.setbacks <= MAX_SETBACKS => toward(square),
            _ if safe_turns(game, seat, here) < HORIZON => Step::Stopped(Reason::Danger),
            _ if left == 1 && !game.blocks(seat, goal) => Step::Stopped(Reason::Danger),
            _ => Step::Stopped(Reason::NoWay),
        }
    }
}

/// Where a seat's generator is, if it can act.
pub(super) fn position(game: &Game, seat: Seat) -> Option<Square> {
    let player = game.players().get(seat.index())?;
    (player.out.is_none() && game.phase() == Phase::Playing).then_some(player.position)
}

fn is_open(game: &Game, seat: Seat, square: Square) -> bool {
    !game.blocks(seat, square) && safe_turns(game, seat, square) == HORIZON
}

/// A shortest way to within `reach` of the goal, last square first. Only its first step is checked for
/// danger, since cells will have moved by the others.
fn search(game: &Game, seat: Seat, start: Square, goal: Square, reach: u64) -> Option<Vec<Square>> {
    let arena = game.settings().arena();
    let rank = |square, moves: u64| {
        let left = distance(arena, square, goal);
        let (dx, dy) = way(arena, square, goal);
        Reverse((moves + left, left, dx.unsigned_abs() + dy.unsigned_abs(), square))
    };
    let mut reached = BTreeMap::from([(start, (0, start))]);
    let mut queue = BinaryHeap::from([rank(start, 0)]);
    while reached.len() < MAX_SEARCHED {
        let Reverse((_, left, _, square)) = queue.pop()?;
        if left <= reach {
            let back = std::iter::successors(Some(square), |square| Some(reached[square].1));
            return Some(back.take_while(|&square| square != start).collect());
        }
        let moves = reached[&square].0 + 1;
        for to in Direction::ALL.map(|direction| game.neighbor(square, direction)) {
            if reached.get(&to).is_none_or(|&(known, _)| moves < known)
                && (if square == start { is_open(game, seat, to) } else { !game.blocks(seat, to) })
            {
                reached.insert(to, (moves, square));
                queue.push(rank(to, moves));
            }
        }
    }
    None
}
