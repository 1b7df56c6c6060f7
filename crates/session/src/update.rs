//! What a game in progress reports.

use game::replay::Message;
use game::{Event, Game, SealedTurn};

/// Something that happened in a session. Updates arrive in order.
pub enum Update {
    /// The game to go on from. The first comes before any turn.
    Replaced(Game),
    /// An earlier moment of a game that is being resumed or joined, for the chart of scores.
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

/// How many moments of a game that has been played already are passed on for the chart.
pub(crate) const CHART_MOMENTS: usize = 200;
