//! What the ground around a generator will do if nobody acts, and what follows from that.

use super::patch::{Patch, Physics, Rows, Window, has, union};
use crate::blueprint::{distance, safe_turns};
use crate::{Action, Area, Direction, Game, OtherCells, Seat, Square};

/// The turn in which rivals' seeds are guessed to hatch.
const RIVALS_HATCH: usize = 2;
/// How many of the nearest cells are tried as a farm.
const FARMS_TRIED: usize = 40;

/// The coming generations around one seat's generator.
pub(super) struct Forecast<'a> {
    pub game: &'a Game,
    pub seat: Seat,
    pub here: Square,
    pub window: Window,
    physics: &'a Physics,
    /// By turns from now.
    pub future: Vec<Patch>,
    /// By turns from now, the squares that have not been good for a seed all the while.
    pub spoiled: Vec<Rows>,
}

/// A cell to harvest.
pub(super) struct Farm {
    pub square: Square,
    /// Whether it is back in the same turn, as the corner of a block is.
    pub regrows: bool,
}

impl<'a> Forecast<'a> {
    pub fn new(game: &'a Game, seat: Seat, physics: &'a Physics, turns: usize) -> Self {
        let here = game.players()[seat.index()].position;
        let window = Window::around(game, here);
        let seeds: Vec<_> =
            game.seeds().filter(|seed| seed.1 != seat).filter_map(|seed| window.spot(seed.0)).collect();
        let mut future = vec![window.read(game, seat)];
        for time in 1..=turns {
            let mut next = window.step(physics, &future[time - 1], time);
            if time == RIVALS_HATCH && game.may_hatch() {
                seeds.iter().for_each(|&spot| next.hatch(spot, false));
            }
            future.push(next);
        }
        let mut so_far = [0; 64];
        seeds.iter().for_each(|&(x, y)| so_far[y] |= 1 << x);
        let spoiled = future.iter().map(|patch| {
            so_far = union(&so_far, &patch.live);
            if game.settings().other_cells == OtherCells::Deadly {
                so_far = union(&so_far, &window.spread(&patch.hostile));
            }
            so_far
        });
        Self { game, seat, here, spoiled: spoiled.collect(), window, physics, future }
    }

    /// How many turns are foreseen.
    pub fn horizon(&self) -> usize {
        self.future.len() - 1
    }

    /// The patch at `time`, from the one before.
    pub fn step(&self, before: &Patch, time: usize) -> Patch {
        self.window.step(self.physics, before, time)
    }

    /// The nearest own cell that lasts and grows back, or else the nearest that lasts until it is reached.
    pub fn farm(&self) -> Option<Farm> {
        let (arena, last) = (self.game.settings().arena(), self.horizon());
        let mut cells: Vec<(usize, Square)> = self
            .window
            .squares(&self.future[0].own)
            .map(|square| (distance(arena, self.here, square) as usize, square))
            .filter(|&(moves, _)| moves < last)
            .collect();
        cells.sort_unstable();
        let farms = cells.into_iter().filter_map(|(moves, square)| {
            let spot = self.window.spot(square)?;
            let lasts = |until: usize| self.future[..=until].iter().all(|patch| has(&patch.own, spot));
            let regrows = || {
                let mut reaped = self.future[moves].clone();
                reaped.remove(spot);
                self.step(&reaped, moves + 1) == self.future[moves + 1]
            };
            lasts(moves).then(|| Farm { square, regrows: lasts(last.min(moves + 8)) && regrows() })
        });
        farms.take(FARMS_TRIED).min_by_key(|farm| !farm.regrows)
    }

    /// The move that best keeps the generator from deadly cells.
    pub fn escape(&self) -> Action {
        // Going back in time: the squares on which the generator is alive and has a way to stay so.
        let mut havens = self.future[self.horizon()].hostile.map(|row| !row);
        for patch in self.future[1..self.horizon()].iter().rev() {
            let open = std::array::from_fn(|y| havens[y] & (patch.own[y] | !patch.live[y]));
            let leads_on = union(&havens, &self.window.spread(&open));
            havens = std::array::from_fn(|y| leads_on[y] & !patch.hostile[y]);
        }
        let soon = self.future.iter().take(8).fold([0; 64], |all, patch| union(&all, &patch.hostile));
        let is_in = |rows: &Rows, square| self.window.spot(square).is_some_and(|spot| has(rows, spot));
        let moves = Direction::ALL.map(|direction| (direction, self.game.neighbor(self.here, direction)));
        let open = moves.into_iter().filter(|&(_, to)| to == self.here || !self.game.blocks(self.seat, to));
        let best = open.max_by_key(|&(_, to)| {
            let safe = safe_turns(self.game, self.seat, to);
            let room = Area::around(to, 7, 7).squares().filter(|&near| !is_in(&soon, near)).count();
            (safe > 0, is_in(&havens, to), safe, room)
        });
        best.map_or(Action::WAIT, |(direction, _)| Action::Move(direction))
    }

    /// For how many turns no rival's cell comes onto or beside the generator.
    pub fn calm_turns(&self) -> usize {
        let spot = self.window.spot(self.here).unwrap_or_default();
        self.future[1..].iter().take_while(|patch| !has(&self.window.spread(&patch.hostile), spot)).count()
    }
}
