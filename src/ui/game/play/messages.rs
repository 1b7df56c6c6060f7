//! What the play screen tells the player, and what the player says.

use super::files::Files;
use crate::ui::game::field::{Line, Log};
use game::Square;
use platform::time::Instant;

#[derive(Default)]
pub(super) struct Messages {
    pub(super) log: Log,
    pub(super) files: Files,
    /// What was last said over the board, and when.
    pub(super) toast: Option<(String, Instant)>,
    /// Squares at which something went wrong a moment ago.
    pub(super) sparks: Vec<(Square, Instant)>,
    /// The chat that is being typed.
    pub(super) chat: String,
    pub(super) wants_chat: bool,
}

impl Messages {
    /// Puts a line in the log.
    pub(super) fn note(&mut self, line: Line) {
        let problem = self.files.write_to_log(&line);
        let turn = line.turn;
        self.log.push(line);
        if let Some(problem) = problem {
            self.tell(turn, problem);
        }
    }

    /// Says something over the board, and in the log.
    pub(super) fn tell(&mut self, turn: u64, text: String) {
        self.note(Line::notice(turn, &text));
        self.flash(Some(text));
    }

    /// Says something over the board alone.
    pub(super) fn flash(&mut self, text: Option<String>) {
        self.toast = text.map(|text| (text, Instant::now()));
    }
}
