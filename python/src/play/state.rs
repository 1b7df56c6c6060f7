//! A game at one moment, as a value.

use pyo3::prelude::*;

use super::Action;
use super::events::{EventFields, fields_of};
use super::setup::SetupArguments;
use crate::board::{Board, transform_named};
use crate::choices::named;
use crate::errors::{Failure, Result};
use crate::integers::{Area, Integer, area_of};
use crate::{resources, work};
use game::siege::{self, Order, Orders, Piece};
use game::{Event, Mode, Phase, SealedTurn, Seat, Square};

/// The name, the position, the seeds in store unless they are unlimited, the state of the player's cells, their
/// number, the points, and whether the player is out.
type PlayerFields = (String, (i64, i64), Option<u32>, u8, Integer, u64, bool);

/// The number, the field, the home, the hearts and the briefing.
type LevelFields = (u32, Vec<Area>, Option<Area>, Vec<Area>, String);

#[pyclass(frozen, module = "hashland._native")]
pub struct Game {
    pub(super) game: game::Game,
    /// The turn that led here, and what happened in it.
    pub(super) turn: SealedTurn,
    pub(super) events: Vec<Event>,
}

impl Game {
    pub(super) fn seat(&self, number: &Integer) -> Result<Seat> {
        Ok(Seat::ALL[number.within("a seat", 1..=self.game.players().len())? - 1])
    }

    /// A copy to play or to think about.
    pub(super) fn copy(&self) -> game::Game {
        let mut game = self.game.clone();
        game.set_threads(resources::threads());
        resources::before_running(game.board());
        game
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, arguments: SetupArguments) -> Result<Self> {
        let game = work::query(py, || Ok(game::Game::new(arguments.setup()?, &resources::store())?))?;
        Ok(Self { game, turn: SealedTurn::default(), events: Vec::new() })
    }

    /// The game after a turn. Seats without an action wait.
    fn after(&self, py: Python<'_>, actions: Vec<(Integer, Action)>) -> Result<Self> {
        let mut turn = SealedTurn::default();
        for (number, action) in actions {
            turn.set(self.seat(&number)?, action.0);
        }
        work::run(py, async |control| {
            let mut game = self.copy();
            let events = game.play_async(&turn, control).await?;
            Ok(Self { game, turn, events })
        })
    }

    fn board(&self) -> Board {
        Board(self.game.universe().snapshot())
    }

    fn events(&self) -> Vec<EventFields> {
        self.events.iter().map(fields_of).collect()
    }

    fn player_count(&self) -> usize {
        self.game.players().len()
    }

    fn player(&self, py: Python<'_>, seat: Integer) -> Result<PlayerFields> {
        let (game, seat) = (&self.game, self.seat(&seat)?);
        let player = game.players()[seat.index()];
        Ok((
            game.setup().name(seat).to_owned(),
            (player.position.x, player.position.y),
            (game.settings().starting_seeds != 0).then_some(player.seeds),
            game.color(seat).number(),
            work::query(py, || Ok(game.score(seat).into()))?,
            game.points(seat),
            player.out.is_some(),
        ))
    }

    fn level(&self) -> LevelFields {
        let level = self.game.level();
        let areas = |areas: &[game::Area]| areas.iter().map(|area| area_of(area.rect())).collect();
        let home = level.home.map(|area| area_of(area.rect()));
        (level.number, areas(&level.field), home, areas(&level.hearts), level.briefing.clone())
    }

    fn seeds(&self) -> Vec<((i64, i64), u8)> {
        self.game.seeds().map(|(at, seat)| ((at.x, at.y), seat.number())).collect()
    }

    fn seats_to_act(&self) -> Vec<u32> {
        self.game.seats_to_act().map(|seat| seat.number().into()).collect()
    }

    fn wrapped(&self, x: Integer, y: Integer) -> Result<(i64, i64)> {
        let square = square_of(&x, &y)?.on(self.game.settings().arena());
        Ok((square.x, square.y))
    }

    fn phase(&self) -> &'static str {
        match self.game.phase() {
            Phase::BetweenLevels(_) => "between-levels",
            Phase::Over(_) => "over",
            _ => "playing",
        }
    }

    fn result(&self) -> Option<String> {
        self.game.outcome().map(|outcome| outcome.describe(self.game.setup()))
    }

    fn winner(&self) -> Option<u8> {
        self.game.winner().map(Seat::number)
    }

    fn turns(&self) -> u64 {
        self.game.turns()
    }

    fn turns_left(&self) -> Option<u64> {
        self.game.turns_left()
    }

    fn generations_left(&self) -> Option<u64> {
        self.game.generations_left()
    }

    fn may_hatch(&self) -> bool {
        self.game.may_hatch()
    }

    fn levels_won(&self) -> u32 {
        self.game.levels_won()
    }

    fn is_level_won(&self) -> bool {
        self.game.is_level_won()
    }

    fn digest(&self, py: Python<'_>) -> Result<String> {
        work::query(py, || Ok(self.game.digest().to_string()))
    }

    /// The action that builds pieces in a siege. Each is given by its name, x, y and transform.
    fn orders(&self, seat: Integer, pieces: Vec<(String, Integer, Integer, String)>) -> Result<Action> {
        let seat = self.seat(&seat)?;
        if self.game.setup().mode != Mode::Siege {
            return Err(Failure::invalid("only a siege has orders"));
        }
        let heart = siege::heart(&self.game, seat);
        let mut orders = Orders::default();
        for (piece, x, y, transform) in pieces {
            let piece = named("piece", &piece, Piece::ALL.map(|piece| (piece.name(), piece)))?;
            let order = Order::new(piece, transform_named(&transform)?, square_of(&x, &y)?, heart);
            let order = order.ok_or_else(|| Failure::invalid(siege::Refusal::Outside))?;
            let too_many = || Failure::invalid(format!("a round has at most {} orders", Orders::MAX));
            orders = orders.with(order).ok_or_else(too_many)?;
        }
        siege::check(&self.game, seat, orders).map_err(Failure::invalid)?;
        Ok(Action(game::Action::Orders(orders)))
    }
}

fn square_of(x: &Integer, y: &Integer) -> Result<Square> {
    /// The game's own sums of coordinates cannot overflow within this.
    const REACH: i64 = 1 << 61;
    Ok(Square::new(x.within("x", -REACH..=REACH)?, y.within("y", -REACH..=REACH)?))
}
