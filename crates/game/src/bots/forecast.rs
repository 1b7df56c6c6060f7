//! Predicts the cells around a generator if nobody acts, to find cells to harvest and moves out of danger.

use super::patch::{Patch, PatchRule, Rows, Window, has, union};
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
    patch_rule: &'a PatchRule,
    /// The cells, indexed by turns from now.
    pub future: Vec<Patch>,
    /// Indexed likewise: the squares that have been occupied or dangerous at any time up to then.
    pub unplantable: Vec<Rows>,
}

/// A cell to harvest.
pub(super) struct Farm {
    pub square: Square,
    /// Whether it is back in the same turn, as the corner of a block is.
    pub regrows: bool,
}

impl<'a> Forecast<'a> {
    pub fn new(game: &'a Game, seat: Seat, patch_rule: &'a PatchRule, turns: usize) -> Self {
        let here = game.players()[seat.index()].position;
        let window = Window::around(game, here);
        let rival_seeds = game.seeds().filter(|&(_, owner)| owner != seat);
        let seeds: Vec<_> = rival_seeds.filter_map(|(square, _)| window.spot(square)).collect();
        let mut future = vec![window.read(game, seat)];
        for time in 1..=turns {
            let mut next = window.step(patch_rule, &future[time - 1], time);
            if time == RIVALS_HATCH && game.may_hatch() {
                seeds.iter().for_each(|&spot| next.hatch(spot, false));
            }
            future.push(next);
        }
        let mut so_far = [0; 64];
        seeds.iter().for_each(|&(x, y)| so_far[y] |= 1 << x);
        let unplantable = future.iter().map(|patch| {
            so_far = union(&so_far, &patch.live);
            if game.settings().other_cells == OtherCells::Deadly {
                so_far = union(&so_far, &window.spread(&patch.hostile));
            }
            so_far
        });
        Self { game, seat, here, unplantable: unplantable.collect(), window, patch_rule, future }
    }

    /// How many turns are foreseen.
    pub fn horizon(&self) -> usize {
        self.future.len() - 1
    }

    /// The patch at `time`, from the one before.
    pub fn step(&self, before: &Patch, time: usize) -> Patch {
        self.window.step(self.patch_rule, before, time)
    }

    /// The nearest own cell that lasts and grows back, or else the nearest that lasts until it is reached.
    pub fn farm(&self) -> Option<Farm> {
        let (arena, last) = (self.game.settings().arena(), self.horizon());
        let with_moves = |square| (distance(arena, self.here, square) as usize, square);
        let own = self.window.squares(&self.future[0].own).map(with_moves);
        let mut cells: Vec<(usize, Square)> = own.filter(|&(moves, _)| moves < last).collect();
        cells.sort_unstable();
        let farms = cells.into_iter().filter_map(|(moves, square)| {
            let spot = self.window.spot(square)?;
            let lasts = |until: usize| self.future[..=until].iter().all(|patch| has(&patch.own, spot));
            let regrows = || {
                let mut harvested = self.future[moves].clone();
                harvested.remove(spot);
                self.step(&harvested, moves + 1) == self.future[moves + 1]
            };
            lasts(moves).then(|| Farm { square, regrows: lasts(last.min(moves + 8)) && regrows() })
        });
        farms.take(FARMS_TRIED).min_by_key(|farm| !farm.regrows)
    }

    /// The move that best keeps the generator from deadly cells.
    pub fn escape(&self) -> Action {
        // Works back from the last turn to find the squares from which the generator can survive until then.
        let mut survivable = self.future[self.horizon()].hostile.map(|row| !row);
        for patch in self.future[1..self.horizon()].iter().rev() {
            let open = std::array::from_fn(|y| survivable[y] & (patch.own[y] | !patch.live[y]));
            let leads_on = union(&survivable, &self.window.spread(&open));
            survivable = std::array::from_fn(|y| leads_on[y] & !patch.hostile[y]);
        }
        let soon = self.future.iter().take(8).fold([0; 64], |all, patch| union(&all, &patch.hostile));
        let is_in = |rows: &Rows, square| self.window.spot(square).is_some_and(|spot| has(rows, spot));
        let moves = Direction::ALL.map(|direction| (direction, self.game.neighbor(self.here, direction)));
        let open = moves.into_iter().filter(|&(_, to)| to == self.here || !self.game.blocks(self.seat, to));
        let best = open.max_by_key(|&(_, to)| {
            let safe = safe_turns(self.game, self.seat, to);
            let room = Area::around(to, 7, 7).squares().filter(|&near| !is_in(&soon, near)).count();
            (safe > 0, is_in(&survivable, to), safe, room)
        });
        best.map_or(Action::WAIT, |(direction, _)| Action::Move(direction))
    }

    /// For how many turns no rival's cell comes onto or beside the generator.
    pub fn calm_turns(&self) -> usize {
        let spot = self.window.spot(self.here).unwrap_or_default();
        self.future[1..].iter().take_while(|patch| !has(&self.window.spread(&patch.hostile), spot)).count()
    }
}
