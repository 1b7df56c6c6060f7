//! What a turn did, for a screen or a log to tell.

use serde::{Deserialize, Serialize};

use super::{Mode, Seat, Setup, Square};
use engine::life::State;

/// Why a player is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Elimination {
    /// They gave up.
    Surrendered,
    /// A deadly cell of this colour was alive on their square.
    Touched(State),
    /// They had no seed and no cell.
    Starved,
    /// Their heart was broken in a siege.
    HeartBroken,
}

/// Why a game or a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// The generation limit was reached, and cells were counted.
    Limit,
    /// One side was left, or none.
    LastSide,
    /// A colour held more than a third of the field.
    Proliferation,
    /// No enemy colour was left in the field.
    Cleared,
    /// The only side was out.
    Eliminated,
    /// The level's budget of turns ran out.
    OutOfTurns,
    /// None of the player's cells was left on their home block.
    HomeLost,
    /// The generation limit was reached, and the points for territory were counted.
    Points,
}

/// How a game or a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The colour that won, which may have no player. None for a draw, or a loss to nobody.
    pub winner: Option<State>,
    /// Why it ended.
    pub ending: Ending,
}

impl Outcome {
    /// Who won and why, as a sentence.
    pub fn describe(self, setup: &Setup) -> String {
        self.describe_with(setup, |side| setup.side_name(side))
    }

    /// As [`Outcome::describe`], with other names for the sides.
    #[doc(hidden)]
    pub fn describe_with<'a>(self, setup: &Setup, side_name: impl Fn(Seat) -> &'a str) -> String {
        let winner = self.winner.and_then(Seat::of_color).map(side_name);
        match (self.ending, winner) {
            (Ending::Points, Some(name)) => format!("{name} had the most points at the generation limit."),
            (Ending::Points, None) => "A draw: the points were equal at the generation limit.".into(),
            (Ending::LastSide, Some(name)) if setup.mode == Mode::Siege => {
                format!("{name} had the last heart.")
            }
            (Ending::Limit, None) if setup.mode == Mode::Siege => {
                "A draw: the last round left more than one heart.".into()
            }
            (Ending::Eliminated, _) if setup.players.len() > 1 => "Every player was out of the game.".into(),
            (Ending::Limit, Some(name)) => format!("{name} had the most cells at the generation limit."),
            (Ending::Limit, None) if setup.must_clear() => "The generation limit was reached.".into(),
            (Ending::Limit, None) => "A draw: the counts were equal at the generation limit.".into(),
            (Ending::LastSide, Some(name)) => format!("{name} was the last side left."),
            (Ending::LastSide, None) => "A draw: nobody was left.".into(),
            (Ending::Proliferation, Some(name)) => format!("{name} held more than a third of the field."),
            (Ending::Proliferation, None) => "A draw: two colours held equal thirds of the field.".into(),
            (Ending::Cleared, _) => "No enemy colour was left in the field.".into(),
            (Ending::Eliminated, _) => format!("{} was out of the game.", setup.name(Seat::FIRST)),
            (Ending::OutOfTurns, _) => "The budget of turns ran out.".into(),
            (Ending::HomeLost, _) => "The home block was lost.".into(),
        }
    }
}

/// Something that happened in a turn. An action that had no effect gives no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A seed was planted.
    Planted(Seat, Square),
    /// A seed was not, because another player planted the same square.
    Contested(Seat, Square),
    /// A solid cell was in the way of a move.
    Blocked(Seat, Square),
    /// A cell or a seed was taken up.
    Harvested(Seat, Square),
    /// A cell was born on a seed.
    SeedDestroyed(Seat, Square),
    /// This many seeds became cells.
    Hatched(Seat, usize),
    /// A hatch was a wait, because the generation limit is near.
    TooLateToHatch(Seat),
    /// Stasis began, or ended.
    Stasis(bool),
    /// The board leapt this many generations.
    Leapt(u64),
    /// A leap was a wait, because a seed was planted or not everyone asked.
    LeapRefused(Seat),
    /// In a siege, this seat built something.
    Built(Seat, crate::siege::Piece),
    /// In a siege, something that this seat built did not survive the leap.
    Wrecked(Seat, crate::siege::Piece),
    /// A player is out.
    Eliminated(Seat, Elimination),
    /// The game or the level ended. [`Game::phase`](super::Game::phase) says which.
    Ended(Outcome),
    /// The level with this number began, or began again.
    LevelBegan(u32),
}
