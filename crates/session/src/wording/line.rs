//! A line of a game's log: chat, a notice, or what a turn did.

use super::Viewpoint;
use game::replay::Message;
use game::{Event, Game, Mode, Seat};

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub turn: u64,
    /// Who said it, if it is chat.
    pub speaker: Option<(Option<Seat>, String)>,
    pub text: String,
}

impl Line {
    pub fn notice(turn: u64, text: impl Into<String>) -> Self {
        Self { turn, speaker: None, text: text.into() }
    }

    pub fn of_message(Message { turn, seat, name, text, .. }: &Message) -> Self {
        Self { turn: *turn, speaker: (!name.is_empty()).then(|| (*seat, name.clone())), text: text.clone() }
    }

    /// What is worth telling of the turn that led to a game.
    pub fn of_events(game: &Game, events: &[Event], viewpoint: &Viewpoint) -> Vec<Self> {
        let mut texts: Vec<String> =
            events.iter().filter_map(|event| super::event(game, event, viewpoint)).collect();
        // In a siege, two like pieces are two things that were built or lost.
        if game.setup().mode != Mode::Siege {
            texts.dedup();
        }
        texts.into_iter().map(|text| Self::notice(game.turns(), text)).collect()
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.speaker {
            Some((_, name)) => write!(f, "[{}] <{name}> {}", self.turn, self.text),
            None => write!(f, "[{}] {}", self.turn, self.text),
        }
    }
}
