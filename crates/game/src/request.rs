//! A turn packaged to be played by a background task, so that the caller does not wait for it.

use engine::Control;

use crate::{Action, Error, Event, Game, SealedTurn};

/// A game, and the turn to play in it.
pub struct TurnRequest {
    /// The game before the turn.
    pub game: Game,
    /// What everyone does.
    pub turn: SealedTurn,
    /// Watches and cancels it.
    pub control: Control,
}

/// The answer to a [`TurnRequest`].
pub struct PlayedTurn {
    /// The game after the turn, or before it if there was an error.
    pub game: Game,
    /// What everyone did.
    pub turn: SealedTurn,
    /// What happened.
    pub events: Result<Vec<Event>, Error>,
}

impl TurnRequest {
    /// Takes the game itself, to keep its engine's caches, and leaves a clone in its place.
    pub fn new(game: &mut Game, turn: SealedTurn, control: Control) -> Self {
        let copy = game.clone();
        Self { game: std::mem::replace(game, copy), turn, control }
    }

    /// Whether it is a round of a siege or everyone asks to leap, so that the turn can take any time.
    pub fn is_leap(&self) -> bool {
        self.game.setup().mode == crate::Mode::Siege
            || self.game.seats_in().all(|seat| matches!(self.turn.action(seat), Action::Leap(_)))
    }

    /// Plays the turn.
    pub async fn play(mut self) -> PlayedTurn {
        let events = self.game.play_async(&self.turn, &self.control).await;
        PlayedTurn { game: self.game, turn: self.turn, events }
    }
}
