//! Passing a game on: as a GIF, as a solution or as a link.

use egui::Context;

use super::state::PlayState;
use crate::ui::game::controls::gif_export::GifExporter;
use crate::ui::link::{self, LinkRequest};
use game::replay::Replay;
use game::solution::{self};
use game::{Action, Mode, Seat};
use session::Session;
use session::library::{self};
use session::link::LinkContent;

impl PlayState {
    pub(super) fn export_gif(&mut self, session: &dyn Session) {
        let Some(recording) = session.recording() else { return };
        let exporter = self.dialogs.gif.insert(GifExporter::new(recording, session.engine_settings()));
        exporter.name_after(&library::title_of(self.game.setup()));
        exporter.open(self.game.turns() - self.game.level_turns(), self.game.turns());
    }

    pub(super) fn copy_solution(&mut self, session: &dyn Session, context: &Context) {
        let Some((challenge, recording)) = self.scored_challenge().zip(session.recording()) else { return };
        let replay = match Replay::open(recording, self.game.board().store()) {
            Ok(replay) => replay,
            Err(error) => return self.tell(format!("Cannot read the recording: {error}")),
        };
        let last_try = replay.turns.iter().skip((self.game.turns() - self.game.level_turns()) as usize);
        let actions: Vec<Action> = last_try.map(|(turn, _)| turn.action(Seat::FIRST)).collect();
        let text = solution::write(&actions);
        if let Err(cause) = solution::read(&text) {
            return self.tell(format!("This solution cannot be shared as text: {cause}."));
        }
        link::share(context, LinkRequest::of(LinkContent::Solution(challenge.share(&text))));
    }

    /// Shares a challenge as a puzzle to solve, and any other game as its recording.
    pub(super) fn copy_link(&self, session: &dyn Session, context: &Context) {
        let request = match self.guide.challenge {
            Some(challenge) => Some(LinkRequest::of(LinkContent::Challenge(challenge.title()))),
            None if self.game.setup().mode == Mode::Challenge => {
                Some(LinkRequest::puzzle(self.game.setup().clone()))
            }
            None => session
                .recording()
                .map(|path| LinkRequest::recording(path, session.engine_settings().store())),
        };
        request.into_iter().for_each(|request| link::share(context, request));
    }
}
