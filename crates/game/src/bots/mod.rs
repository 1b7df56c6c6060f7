//! Players that are programs.

mod cooperative;
mod forecast;
mod leaps;
mod patch;
mod search;
mod siege;
mod versus;

use std::pin::Pin;

use super::{Action, Event, Game, Mode, Seat};
pub use leaps::longest_leap;
pub use siege::Strategy;

/// A player that is a program. It sees what any player sees, and answers with an ordinary action.
///
/// ```
/// use hashland::engine::Store;
/// use hashland::game::{Action, Bot, Game, Mode, Phase, SealedTurn, Seat, Setup, Strength};
///
/// struct Idler;
///
/// impl Bot for Idler {
///     fn act(&mut self, _: &Game, _: Seat) -> Action {
///         Action::WAIT
///     }
/// }
///
/// let mut setup = Setup::new(Mode::Hotseat, 2);
/// setup.settings.generation_limit = 60;
/// let mut game = Game::new(setup, &Store::default())?;
/// let mut bots: [Box<dyn Bot>; 2] = [Box::new(Idler), Strength::Weak.bot()];
/// while game.phase() == Phase::Playing {
///     let mut turn = SealedTurn::default();
///     for seat in game.seats_in() {
///         turn.set(seat, bots[seat.index()].act(&game, seat));
///     }
///     let events = game.play(&turn)?;
///     bots.iter_mut().for_each(|bot| bot.observe(&events));
/// }
/// assert_eq!(game.winner(), Some(Seat::ALL[1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Bot: Send {
    /// The seat's action for the game's next turn. The seat must be one of the game's.
    fn act(&mut self, game: &Game, seat: Seat) -> Action;

    /// As [`Bot::act`], as work that can pause. A bot that thinks for long implements this too, so that a game
    /// without threads stays responsive.
    fn think<'a>(&'a mut self, game: &'a Game, seat: Seat) -> Pin<Box<dyn Future<Output = Action> + 'a>> {
        Box::pin(async move { self.act(game, seat) })
    }

    /// Tells the bot what happened in a turn. A built-in bot plays without this, but then cannot know that
    /// another player wants to leap.
    fn observe(&mut self, _events: &[Event]) {}
}

/// How well a built-in bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// Builds simple things, and looks only a little ahead.
    Weak,
    /// Builds what the strong one does, with less thought, and stays at home.
    Medium,
    /// Tries its moves out before it makes them.
    #[default]
    Strong,
}

impl Strength {
    /// Each, with its name on the command line.
    #[doc(hidden)]
    pub const NAMED: [(Self, &str); 3] =
        [(Self::Weak, "weak"), (Self::Medium, "medium"), (Self::Strong, "strong")];

    /// What its player is called.
    #[doc(hidden)]
    pub const fn title(self) -> &'static str {
        match self {
            Self::Weak => "Weak bot",
            Self::Medium => "Medium bot",
            Self::Strong => "Strong bot",
        }
    }

    /// A bot for one seat of one game. Its choices depend only on the game, never on a clock.
    pub fn bot(self) -> Box<dyn Bot> {
        Box::new(BuiltInBot {
            siege: Strategy::of(self),
            solo: cooperative::CooperativeBot::new(self),
            versus: versus::VersusBot::new(self),
        })
    }
}

/// Holds a bot for each kind of game, since the game's mode is not known until the first turn.
struct BuiltInBot {
    siege: Strategy,
    solo: cooperative::CooperativeBot,
    versus: versus::VersusBot,
}

impl Bot for BuiltInBot {
    fn act(&mut self, game: &Game, seat: Seat) -> Action {
        platform::task::block_on(self.think(game, seat))
    }

    fn think<'a>(&'a mut self, game: &'a Game, seat: Seat) -> Pin<Box<dyn Future<Output = Action> + 'a>> {
        if game.setup().mode == Mode::Siege {
            Box::pin(self.siege.plan(game, seat))
        } else if game.setup().mode.is_solo() {
            Box::pin(self.solo.act(game, seat))
        } else {
            Box::pin(self.versus.act(game, seat))
        }
    }

    fn observe(&mut self, events: &[Event]) {
        self.solo.observe(events);
        self.versus.observe(events);
    }
}
