//! Building a blueprint: walk, plant every cell, and hatch them all at once.

use super::danger::{HORIZON, safe_turns};
use super::journey::position;
use super::tour::{self, Stop};
use super::{Blueprint, Cost, Journey, Reason, Step, distance, way, within};
use crate::{Action, Direction, Game, Seat, Square};

/// One build of one blueprint.
#[derive(Clone, Debug)]
pub struct Builder {
    seat: Seat,
    squares: Vec<Square>,
    fits: bool,
    cost: Cost,
    /// The squares still to plant, last first.
    stops: Vec<Stop>,
    planted: Vec<Square>,
    journey: Option<Journey>,
    /// Whether the stand for the next square turned out to be out of reach.
    stand_barred: bool,
    /// The last action asked for, and in which turn.
    asked: Option<(Action, u64)>,
}

impl Builder {
    /// A plan to build a blueprint with its top-left corner at `corner`. The seat's seeds that are on its
    /// squares already are used.
    pub fn new(game: &Game, seat: Seat, blueprint: &Blueprint, corner: Square) -> Self {
        let (arena, (width, height)) = (game.settings().arena(), blueprint.size());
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
            journey: None,
            stand_barred: false,
            asked: None,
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

    /// The next action. On a clone, the first call tells whether the build can begin.
    pub fn next(&mut self, game: &Game) -> Step {
        let step = self.decide(game).unwrap_or_else(Step::Stopped);
        if let Step::Act(action) = step {
            self.asked = Some((action, game.turns()));
        }
        step
    }

    fn decide(&mut self, game: &Game) -> Result<Step, Reason> {
        let seat = self.seat;
        let is_sown = |square: Square| game.seed_at(square) == Some(seat);
        let require = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
        if let Some((Action::Hatch, turn)) = self.asked
            && !self.squares.iter().copied().any(is_sown)
        {
            let whole = self.squares.iter().all(|&square| game.cell(square).is_alive());
            return require(whole || game.turns() > turn + 1, Reason::SeedDestroyed).map(|()| Step::Done);
        }
        let here = position(game, seat).ok_or(Reason::NotPlaying)?;
        require(self.fits, Reason::DoesNotFit)?;
        for stop in self.stops.extract_if(.., |stop| is_sown(stop.square)) {
            self.planted.push(stop.square);
            (self.journey, self.stand_barred) = (None, false);
        }
        require(self.planted.iter().copied().all(is_sown), Reason::SeedDestroyed)?;
        let is_free = |stop: &Stop| !game.cell(stop.square).is_alive() && game.seed_at(stop.square).is_none();
        // A birth in the very turn of planting leaves no seed to be seen.
        let just_lost = matches!(self.asked, Some((Action::Plant(_), _)))
            && self.stops.last().is_some_and(|stop| game.cell(stop.square).is_alive());
        require(!just_lost, Reason::SeedDestroyed)?;
        require(self.stops.iter().all(is_free), Reason::Occupied)?;
        let (settings, needed) = (game.settings(), self.stops.len() as u64);
        let store = game.players()[seat.index()].seeds;
        require(settings.starting_seeds == 0 || u64::from(store) >= needed, Reason::TooFewSeeds)?;
        let turns = if self.asked.is_none() { self.cost.turns } else { needed + 1 };
        let in_time = |left: u64| left.saturating_sub(settings.settling_time) >= turns;
        require(game.generations_left().is_none_or(in_time), Reason::TooLate)?;

        let action = match self.stops.last() {
            None => Action::Hatch,
            Some(&stop) => match self.approach(game, stop) {
                Step::Done => {
                    let (dx, dy) = way(settings.arena(), here, stop.square);
                    Action::Plant(Direction::toward(dx, dy))
                }
                step => return Ok(step),
            },
        };
        require(safe_turns(game, seat, here) == HORIZON, Reason::Danger)?;
        Ok(Step::Act(action))
    }

    /// Walks to the stand, or failing that to anywhere within reach of the square.
    fn approach(&mut self, game: &Game, stop: Stop) -> Step {
        if !self.stand_barred {
            let here = game.players()[self.seat.index()].position;
            let is_near = distance(game.settings().arena(), here, stop.square) <= 1;
            match self.journey.get_or_insert_with(|| Journey::new(stop.stand)).next(game, self.seat) {
                Step::Stopped(_) => {}
                Step::Act(_) if is_near && game.blocks(self.seat, stop.stand) => {}
                step => return step,
            }
            (self.journey, self.stand_barred) = (None, true);
        }
        self.journey.get_or_insert_with(|| Journey::beside(stop.square)).next(game, self.seat)
    }
}
