//! What the play screen tells the player, and what the player says.

use super::files::PlayFiles;
use crate::ui::game::field::Log;
use crate::ui::sound::Sound;
use game::Square;
use platform::time::Instant;
use session::wording::Line;

#[derive(Default)]
pub(super) struct Messages {
    pub(super) log: Log,
    pub(super) files: PlayFiles,
    /// The message that is shown over the board, and when it appeared.
    pub(super) toast: Option<(String, Instant)>,
    /// Squares at which something went wrong a moment ago.
    pub(super) error_marks: Vec<(Square, Instant)>,
    /// The chat that is being typed.
    pub(super) chat: String,
    pub(super) wants_chat: bool,
    /// The sound for what has happened in this frame.
    pub(super) sound: Option<Sound>,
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

    /// Shows a message over the board, and adds it to the log.
    pub(super) fn tell(&mut self, turn: u64, text: String) {
        self.note(Line::notice(turn, &text));
        self.flash(Some(text));
    }

    /// Shows a message over the board without logging it.
    pub(super) fn flash(&mut self, text: Option<String>) {
        self.toast = text.map(|text| (text, Instant::now()));
    }
}
