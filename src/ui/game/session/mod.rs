//! What the play screen needs of a game in progress, wherever its turns are sealed.

mod local;
mod referee;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::game::{Action, Event, Game, SealedTurn, Seat};
use crate::replay::Message;
use crate::ui::Setup;
pub(in crate::ui) use local::Local;

/// News from a session, in the order that it happened.
pub(in crate::ui) enum Update {
    /// The game to go on from. The first comes before any turn.
    Replaced(Game),
    /// An earlier moment of the game that is being resumed, for the chart of scores.
    Passed(Game),
    /// A turn, what it did, and the game after it.
    Turn { game: Game, turn: SealedTurn, events: Vec<Event> },
    /// Chat, or a notice.
    Message(Message),
    /// Something failed, and the game goes on. Actions that were on their way may have been dropped.
    Problem(String),
    /// Why no more turns can come, though the game is not over.
    Ended(String),
}

/// How things stand after the updates that have been taken.
#[derive(Clone, Debug, Default)]
pub(in crate::ui) struct Status {
    /// The seats that are played at this window. None for a spectator.
    pub(in crate::ui) local: Vec<Seat>,
    /// The seats that have yet to act in the next turn. The first local one has the keyboard.
    pub(in crate::ui) waiting_for: Vec<Seat>,
    /// What is left of the turn's time, if it is limited.
    pub(in crate::ui) clock: Option<Duration>,
    /// How far a leap has come, from 0 to 1, while one is being computed.
    pub(in crate::ui) leap: Option<f32>,
    /// Whether an update can come without any input, so that the window must not sleep.
    pub(in crate::ui) busy: bool,
    /// By seat. It may be shorter than the list of players.
    pub(in crate::ui) presence: Vec<Presence>,
}

/// Who is behind a seat.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ui) struct Presence {
    pub(in crate::ui) bot: bool,
    pub(in crate::ui) ping: Option<Duration>,
    pub(in crate::ui) away: bool,
}

/// A game in progress. No method blocks the window, and dropping the session leaves the game.
pub(in crate::ui) trait Session {
    /// The next update, if one comes within `patience`, which is a few milliseconds at most.
    fn update(&mut self, patience: Duration) -> Option<Update>;

    fn status(&self) -> Status;

    /// Whether [`Session::act`] would take an action now. A remote session may take a few ahead.
    fn can_act(&self, seat: Seat) -> bool;

    /// A local seat's action for its next turn.
    fn act(&mut self, seat: Seat, action: Action);

    /// Chat, which comes back as an [`Update::Message`].
    fn say(&mut self, seat: Option<Seat>, text: &str);

    /// How patterns are computed in this window, for the screen that comes next.
    fn computing(&self) -> Setup;

    /// Gives up the leap in progress, if this window alone may decide that.
    fn cancel_leap(&mut self) {}

    /// Holds the clock and the bots while the player reads, if nobody else would be kept waiting.
    fn pause(&mut self, _paused: bool) {}

    /// Whether [`Session::rematch`] has one to give.
    fn offers_rematch(&self) -> bool {
        false
    }

    /// A new game of the same players and settings.
    fn rematch(&mut self) -> Option<Box<dyn Session>> {
        None
    }
}
