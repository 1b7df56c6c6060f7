//! The built-in bots, as opponents and teammates.

use parking_lot::Mutex;
use pyo3::prelude::*;

use super::setup::choice;
use super::{Action, Game};
use crate::errors::Result;
use crate::integers::Integer;
use crate::work;
use game::{Bot, Phase, Seat, Strength};

/// A bot with the plans that it has made, which hold only for one seat in the turn after its last.
struct SeatedBot {
    bot: Box<dyn Bot>,
    seat: Seat,
    next_turn: u64,
}

#[pyclass(frozen, module = "hashland._native")]
pub struct BuiltInBot {
    strength: Strength,
    /// `None` at first, and while it thinks.
    seated_bot: Mutex<Option<SeatedBot>>,
}

#[pymethods]
impl BuiltInBot {
    #[new]
    fn new(strength: &str) -> Result<Self> {
        Ok(Self { strength: choice("strength", strength, Strength::NAMED)?, seated_bot: Mutex::new(None) })
    }

    fn act(&self, py: Python<'_>, game: &Game, seat: Integer) -> Result<Action> {
        let seat = game.seat(&seat)?;
        let turn = game.game.turns();
        work::run(py, async |_| {
            if game.game.is_level_won() {
                return Ok(Action(game::Action::Proceed));
            } else if game.game.phase() != Phase::Playing || game.game.players()[seat.index()].out.is_some() {
                return Ok(Action(game::Action::WAIT));
            }
            let kept = self.seated_bot.lock().take();
            let mut bot = match kept {
                Some(seated_bot) if seated_bot.seat == seat && seated_bot.next_turn == turn => seated_bot.bot,
                _ => self.strength.bot(),
            };
            bot.observe(&game.events);
            let action = bot.think(&game.copy(), seat).await;
            *self.seated_bot.lock() = Some(SeatedBot { bot, seat, next_turn: turn + 1 });
            Ok(Action(action))
        })
    }
}
