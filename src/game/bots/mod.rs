//! Players that are programs.

mod conquest;

use super::{Action, Game, Seat};

/// A player that is a program. It sees what any player sees, and answers with an ordinary action.
pub trait Bot: Send {
    /// The seat's action for the game's next turn.
    fn act(&mut self, game: &Game, seat: Seat) -> Action;
}

/// How well a built-in bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// Builds simple things, and looks only a little ahead.
    Weak,
    /// Tries its moves out before it makes them.
    #[default]
    Strong,
}

impl Strength {
    /// Each, with its name on the command line.
    pub const NAMED: [(Self, &str); 2] = [(Self::Weak, "weak"), (Self::Strong, "strong")];

    /// A bot for one seat of one game. Its choices depend only on the game, never on a clock.
    pub fn bot(self) -> Box<dyn Bot> {
        Box::new(Solo(conquest::Conqueror::new(self)))
    }
}

struct Solo(conquest::Conqueror);

impl Bot for Solo {
    fn act(&mut self, game: &Game, seat: Seat) -> Action {
        if game.setup().mode.is_solo() { self.0.act(game, seat) } else { Action::WAIT }
    }
}
