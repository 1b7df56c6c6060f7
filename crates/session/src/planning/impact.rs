//! Where a shot ends. It is found by running the board, so nothing that lies in the way is overlooked.
//!
//! The blueprint also runs alone. The shot ends when the board first lacks a cell that its lead ship has there.

use super::flight::Flight;
use super::outlook;
use engine::life::{Grid, State};
use engine::{Blend, Universe};
use game::blueprint::{Blueprint, distance, within};
use game::{Area, Game, Phase, Seat, Square};

/// How many squares a ship is followed for, unless it heads for a part of the field that is farther.
const SIGHT: i64 = 500;
/// On a board of unknown make, running ahead could take long. Past these sizes no forecast is made.
const MAX_CELLS: u32 = 20_000;
const MAX_FUZZY_SQUARES: u64 = 128 * 128;
/// How long after the first touch the targets are looked at.
const AFTERMATHS: [u64; 4] = [48, 256, 1024, 4096];

/// A ship or a gun, where it was built.
#[derive(Clone)]
pub struct Launched {
    pub blueprint: Blueprint,
    pub corner: Square,
    pub flight: Flight,
}

/// What a shot meets first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Stronghold,
    OwnCells,
    OtherCells,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub square: Square,
    pub obstacle: Obstacle,
    /// The generations from now until the first touch.
    pub after: u64,
    /// The generations from now until its effect shows.
    pub settled: u64,
    /// Whether a part of the field is cleared of enemy colour by then.
    pub clears: bool,
}

/// Whether the board is one on which shots are followed.
pub fn is_foreseeable(game: &Game) -> bool {
    let is_small = game.board().population() <= MAX_CELLS.into()
        && (!game.settings().rule.is_fuzzy() || game.level().field_size() <= MAX_FUZZY_SQUARES);
    is_small || game.setup().mode.needs_life_on_the_plane()
}

/// The impact of a blueprint that a seat has yet to build, counted from its hatch. It is `Some(None)` if the
/// shot hits nothing, and `None` if the build would fail.
pub fn of_build(game: &Game, seat: Seat, launched: &Launched) -> Option<Option<Impact>> {
    let hatched = outlook::built(game, seat, launched.blueprint.clone(), launched.corner)?;
    (hatched.phase() == Phase::Playing).then(|| launched.impact(&hatched, seat, 0))
}

impl Launched {
    /// What it will hit, `elapsed` generations after its hatch, if nobody does anything more.
    pub fn impact(&self, game: &Game, seat: Seat, elapsed: u64) -> Option<Impact> {
        if !is_foreseeable(game) {
            return None;
        }
        let (steps, before) = self.last_whole(game, elapsed)?;
        let square = self.flight.after(steps + 1).on(game.settings().arena());
        let after = u64::try_from(self.flight.time_of(steps + 1)).ok()?.checked_sub(elapsed)?;
        let around = before.pattern().counts_in(&Area::around(square, 13, 13).rect());
        let obstacle = if game.level().strongholds.iter().any(|it| it.garden.grown(4).contains(square)) {
            Obstacle::Stronghold
        } else if around.iter().any(|(state, _)| state != game.color(seat)) {
            Obstacle::OtherCells
        } else {
            Obstacle::OwnCells
        };
        let cleared =
            AFTERMATHS.into_iter().map(|aftermath| after + aftermath).find(|&then| clears(game, then));
        let settled = cleared.unwrap_or(after + AFTERMATHS[0]);
        Some(Impact { square, obstacle, after, settled, clears: cleared.is_some() })
    }

    /// The last step at which the lead ship is whole, and the board then. None if it is whole as far as it is followed.
    fn last_whole(&self, game: &Game, elapsed: u64) -> Option<(i64, Universe)> {
        let flight = self.flight;
        let cells = self
            .blueprint
            .squares_at(self.corner)
            .map(|at| (at.on(game.settings().arena()).point(), State::ALIVE));
        let alone = game.board().store().empty().with_cells(cells).ok()?;
        let mut alone = Universe::new(alone, game.settings().rule.clone()).ok()?;
        alone.advance(elapsed.into()).ok()?;
        let mut boards = [alone, game.universe().clone()];
        let mut time = i64::try_from(elapsed).ok()?;
        let mut steps = flight.steps_at(time);
        let last = self.last_step(game);
        let mut stride = 1;
        let mut has_failed = false;
        while steps < last {
            let next = last.min(steps + stride);
            let mut later = boards.clone();
            for board in &mut later {
                board.advance(((flight.time_of(next) - time) as u64).into()).ok()?;
            }
            let window = Area::around(flight.after(next).on(game.settings().arena()), 5, 5);
            let ship = later[0].pattern().cropped(&window.rect()).ok()?;
            if ship.combined(later[1].pattern(), Blend::Erase).ok()?.is_empty() {
                boards = later;
                steps = next;
                time = flight.time_of(next);
                stride = if has_failed { stride } else { 2 * stride };
            } else if stride == 1 {
                let [_, board] = boards;
                return Some((steps, board));
            } else {
                has_failed = true;
                stride /= 2;
            }
        }
        None
    }

    fn last_step(&self, game: &Game) -> i64 {
        let flight = self.flight;
        let near = (0..flight.steps_for(SIGHT))
            .take_while(|&steps| within(game.settings().arena(), flight.after(steps)).is_some());
        let beyond = |zone: &Area| {
            let steps = flight.steps_to(zone.center());
            let passes = distance(Grid::Plane, flight.after(steps), zone.center()) <= 64;
            passes.then_some(steps + flight.steps_for(64))
        };
        let targets = if game.setup().mode.is_solo() { &game.level().field[..] } else { &[] };
        let far = targets.iter().filter_map(beyond);
        near.last().into_iter().chain(far).max().unwrap_or(0)
    }
}

/// Whether a part of the field that holds enemy colour holds none after so many generations.
fn clears(game: &Game, generations: u64) -> bool {
    let is_in_time = game.generations_left().is_none_or(|left| generations <= left);
    let mut universe = game.universe().clone();
    if !game.setup().mode.is_solo() || !is_in_time || universe.advance(generations.into()).is_err() {
        return false;
    }
    let later = game.showing(universe);
    game.level().field.iter().any(|&zone| game.has_enemy_in(zone) && !later.has_enemy_in(zone))
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Store;
    use game::{Action, Map, Mode, SealedTurn, Setup};

    /// A game whose generator stands at the origin, with an enemy block at (300, 300) and these cells of its own.
    fn game_with(own: &[(i64, i64)]) -> Game {
        let (mut setup, store) = (Setup::new(Mode::Challenge, 1), Store::default());
        let block = Area::new(Square::new(300, 300), 2, 2);
        let cells = block.squares().map(|at| (at.point(), State::YELLOW));
        let cells = cells.chain(own.iter().map(|&(x, y)| (Square::new(x, y).point(), State::RED)));
        let mut map = Map::new(store.empty().with_cells(cells).unwrap());
        map.field = Some(block.grown(4));
        setup.map = Some(map);
        setup.starts = vec![Square::default()];
        setup.settings = setup.settings.with_arena(Grid::Plane);
        Game::new(setup, &store).unwrap()
    }

    fn glider(game: &Game, corner: Square) -> Launched {
        let blueprint = Blueprint::of([(0, 0), (1, 1), (2, 1), (0, 2), (1, 2)]);
        let flight = Flight::of(&blueprint, &game.settings().rule, game.board().store()).unwrap().at(corner);
        Launched { blueprint, corner, flight }
    }

    #[test]
    fn a_forecast_that_a_shot_clears_the_field_comes_true() {
        let game = game_with(&[]);
        let launched = glider(&game, Square::new(2, 2));
        let impact = of_build(&game, Seat::FIRST, &launched).unwrap().unwrap();
        assert!(impact.clears && impact.obstacle == Obstacle::OtherCells, "{impact:?}");
        let hatched = outlook::built(&game, Seat::FIRST, launched.blueprint, launched.corner).unwrap();
        let is_won_after = |generations| {
            let mut game = hatched.clone();
            game.play(&SealedTurn::all(Action::Leap(generations))).unwrap();
            game.is_level_won()
        };
        assert_eq!([impact.after - 8, impact.settled].map(is_won_after), [false, true]);
    }

    #[test]
    fn the_players_own_loaf_on_the_line_is_what_the_shot_hits() {
        let loaf = [(1, 0), (2, 0), (0, 1), (3, 1), (1, 2), (3, 2), (2, 3)].map(|(x, y)| (x + 12, y + 12));
        let game = game_with(&loaf);
        let impact = of_build(&game, Seat::FIRST, &glider(&game, Square::new(2, 2))).unwrap().unwrap();
        assert!(impact.obstacle == Obstacle::OwnCells && !impact.clears && impact.after < 50, "{impact:?}");
        assert_eq!(of_build(&game, Seat::FIRST, &glider(&game, Square::new(22, 2))), Some(None));
    }
}
