//! Building a blueprint: walk, plant every cell, and hatch them all at once.

use super::danger::{HORIZON, safe_turns};
use super::tour::{self, Stop};
use super::walk::position;
use super::{Blueprint, Cost, Reason, Step, Walk, direction, distance, within};
use crate::{Action, Game, Seat, Square};

/// Chooses the actions that build one blueprint.
#[derive(Clone, Debug)]
pub struct Builder {
    seat: Seat,
    squares: Vec<Square>,
    fits: bool,
    cost: Cost,
    /// The squares still to plant, last first.
    stops: Vec<Stop>,
    planted: Vec<Square>,
    walk: Option<Walk>,
    /// Whether the planned square to plant the next seed from turned out to be unreachable.
    stand_blocked: bool,
    /// The last action that `next` returned, and the turn that it was for.
    last_action: Option<(Action, u64)>,
}

impl Builder {
    /// A plan to build a blueprint with its top-left corner at `corner`. Seeds that the seat has already
    /// planted on the blueprint's squares count towards it.
    pub fn new(game: &Game, seat: Seat, blueprint: &Blueprint, corner: Square) -> Self {
        let arena = game.settings().arena();
        let (width, height) = blueprint.size();
        let flat: Vec<Square> = blueprint.cells().iter().map(|&(x, y)| corner.offset(x, y)).collect();
        let squares = flat.iter().map(|&square| within(arena, square).unwrap_or(square)).collect();
        let fits = flat.iter().all(|&square| within(arena, square).is_some())
            && arena.size().is_none_or(|size| width <= size.width().into() && height <= size.height().into());
        let (planted, wanted): (Vec<Square>, Vec<Square>) =
            flat.into_iter().partition(|square| game.seed_at(square.on(arena)) == Some(seat));
        let start = game.players().get(seat.index()).map_or(corner.on(arena), |player| player.position);
        let (moves, mut stops) = tour::plan(arena, start, &wanted);
        stops.reverse();
        Self {
            seat,
            squares,
            fits,
            cost: Cost { seeds: wanted.len() as u32, turns: moves + wanted.len() as u64 + 1 },
            stops,
            planted: planted.into_iter().map(|square| square.on(arena)).collect(),
            walk: None,
            stand_blocked: false,
            last_action: None,
        }
    }

    /// What the whole build takes, from where the generator stood when it was planned.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Where the cells will be. Those beyond a wall are among them.
    #[cfg(test)]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The next action. To learn whether the build can begin, call this on a clone.
    pub fn next(&mut self, game: &Game) -> Step {
        let step = self.decide(game).unwrap_or_else(Step::Stopped);
        if let Step::Act(action) = step {
            self.last_action = Some((action, game.turns()));
        }
        step
    }

    fn decide(&mut self, game: &Game) -> Result<Step, Reason> {
        let seat = self.seat;
        let is_planted = |square: Square| game.seed_at(square) == Some(seat);
        let require = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
        if let Some((Action::Hatch, turn)) = self.last_action
            && !self.squares.iter().copied().any(is_planted)
        {
            let whole = self.squares.iter().all(|&square| game.cell(square).is_alive());
            return require(whole || game.turns() > turn + 1, Reason::SeedDestroyed).map(|()| Step::Done);
        }
        let here = position(game, seat).ok_or(Reason::NotPlaying)?;
        require(self.fits, Reason::DoesNotFit)?;
        for stop in self.stops.extract_if(.., |stop| is_planted(stop.square)) {
            self.planted.push(stop.square);
            self.walk = None;
            self.stand_blocked = false;
        }
        require(self.planted.iter().copied().all(is_planted), Reason::SeedDestroyed)?;
        let is_free = |stop: &Stop| !game.cell(stop.square).is_alive() && game.seed_at(stop.square).is_none();
        // A birth in the very turn of planting leaves no seed to be seen.
        let just_lost = matches!(self.last_action, Some((Action::Plant(_), _)))
            && self.stops.last().is_some_and(|stop| game.cell(stop.square).is_alive());
        require(!just_lost, Reason::SeedDestroyed)?;
        require(self.stops.iter().all(is_free), Reason::Occupied)?;
        let needed = self.stops.len() as u64;
        require(u64::from(game.available_seeds(seat)) >= needed, Reason::TooFewSeeds)?;
        let turns = if self.last_action.is_none() { self.cost.turns } else { needed + 1 };
        let in_time = |left: u64| left.saturating_sub(game.settings().settling_time) >= turns;
        require(game.generations_left().is_none_or(in_time), Reason::TooLate)?;

        let action = match self.stops.last() {
            None => Action::Hatch,
            Some(&stop) => match self.approach(game, stop) {
                Step::Done => Action::Plant(direction(game.settings().arena(), here, stop.square)),
                step => return Ok(step),
            },
        };
        require(safe_turns(game, seat, here) == HORIZON, Reason::Danger)?;
        Ok(Step::Act(action))
    }

    /// Walks to where the stop says to stand or, if that is blocked, to any square beside the one to plant.
    fn approach(&mut self, game: &Game, stop: Stop) -> Step {
        if !self.stand_blocked {
            let here = game.players()[self.seat.index()].position;
            let is_near = distance(game.settings().arena(), here, stop.square) <= 1;
            match self.walk.get_or_insert_with(|| Walk::new(stop.stand)).next(game, self.seat) {
                Step::Stopped(_) => {}
                Step::Act(_) if is_near && game.blocks(self.seat, stop.stand) => {}
                step => return step,
            }
            self.walk = None;
            self.stand_blocked = true;
        }
        self.walk.get_or_insert_with(|| Walk::beside(stop.square)).next(game, self.seat)
    }
}
