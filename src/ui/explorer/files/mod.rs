//! Opening and saving, and keeping unsaved work safe.
//!
//! Whatever would take the board away is a [`Departure`]. It waits until the runner has taken in every
//! edit and any save has ended, and then goes ahead or asks.

mod comments;
mod own_file;
mod panel;
mod saving;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use super::action::FilesAction;
use crate::ui::Route;
use egui::{Context, Key};
use platform::time::Instant;

use super::pattern_file::Work;
use super::{ExplorerState, Opening};
use crate::ui::bindings::Chord::Command;
use crate::ui::dialog::FilePicker;
use crate::ui::loading::{self, Loader};
use crate::ui::recovery::{Autosave, Note, Offer};
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{form, game, settings, window_requests};
pub(super) use own_file::OwnFile;
use saving::Saver;

/// How long a departure waits for a busy runner before it asks anyway.
const PATIENCE: Duration = Duration::from_secs(1);

/// How often unsaved work is written again when it has only run on.
const RUNNING_AUTOSAVE: Duration = Duration::from_secs(60);

enum Departure {
    Open(Box<Opening>),
    /// To a recording or a challenge.
    Game(PathBuf),
    Home,
    Quit,
}

#[derive(Clone, Copy)]
enum Answer {
    Save,
    Discard,
    Cancel,
}

pub(super) struct Files {
    picker: FilePicker,
    loader: Loader,
    saver: Saver,
    comments: comments::Editor,
    departure: Option<(Departure, Instant)>,
    offer: Offer,
    autosave: Autosave,
    /// What the autosave was last given: the work, its revision, and when.
    kept: Option<(Work, u64, Instant)>,
}

impl Files {
    /// Unsaved work is kept in `recovery`.
    pub(super) fn new(recovery: Option<PathBuf>, offer: Offer) -> Self {
        Self {
            picker: FilePicker::new(),
            loader: Loader::default(),
            saver: Saver::new(),
            comments: comments::Editor::default(),
            departure: None,
            offer,
            autosave: Autosave::new(recovery),
            kept: None,
        }
    }

    pub(super) fn perform(&mut self, action: FilesAction, state: &mut ExplorerState) {
        match action {
            FilesAction::New => match Opening::empty(state.setup) {
                Ok(opening) => state.requests.open = Some(opening),
                Err(problem) => state.notices.complain(problem),
            },
            FilesAction::Open => {
                state.file.folder().into_iter().for_each(|folder| self.picker.start_in(folder));
                self.picker.open_file();
            }
            FilesAction::Save => self.saver.save(state),
            FilesAction::SaveAs => self.saver.save_as(state),
            FilesAction::SaveForGolly => self.saver.save_for_golly(state),
            FilesAction::Comments => self.comments.open(state),
            FilesAction::Home => self.depart(Departure::Home),
            FilesAction::Quit => self.depart(Departure::Quit),
        }
    }

    fn depart(&mut self, departure: Departure) {
        self.loader.cancel();
        self.departure = Some((departure, Instant::now()));
    }

    /// Shows the dialogs and moves slow work along. Returns the screen to go to, if another.
    pub(super) fn windows(&mut self, context: &Context, state: &mut ExplorerState) -> Option<Route> {
        self.comments.show(context, state);
        self.load(context, state);
        match self.saver.show(context, state) {
            Some(saving::Outcome::Saved) => self.forget_work(),
            // The user must get to read what was lost, or why nothing was saved.
            Some(saving::Outcome::SavedInPart) => {
                self.forget_work();
                self.departure = None;
            }
            Some(saving::Outcome::NotSaved) => self.departure = None,
            None => {}
        }
        self.keep_work(state);
        if let Some(opening) = state.requests.open.take() {
            self.depart(Departure::Open(Box::new(opening)));
        }
        let departure = self.cleared_departure(context, state)?;
        self.forget_work();
        context.request_repaint();
        match departure {
            Departure::Open(opening) => state.open(*opening),
            Departure::Game(path) => return Some(Route::File(path)),
            Departure::Home => return Some(Route::Start(None)),
            Departure::Quit => window_requests::quit(context),
        }
        None
    }

    fn load(&mut self, context: &Context, state: &mut ExplorerState) {
        let is_picking = self.picker.is_open() || self.saver.is_picking();
        let dropped = loading::dropped_file(context).filter(|_| !is_picking);
        match self.picker.show(context).or(dropped) {
            Some(path) if game::is_game_file(&path) => self.depart(Departure::Game(path)),
            Some(path) => self.loader.load(path, state.setup),
            None => {}
        }
        match self.loader.show(context).or_else(|| self.offer.show(context, state.setup).map(Ok)) {
            Some(Ok(opening)) => state.requests.open = Some(opening),
            Some(Err(problem)) => state.notices.complain(problem),
            None => {}
        }
        if let Some(path) = state.file.to_remember.take() {
            settings::update(context, |settings| settings.remember(&path));
        }
    }

    /// The departure, once nothing would be lost by it or the user does not mind.
    fn cleared_departure(&mut self, context: &Context, state: &mut ExplorerState) -> Option<Departure> {
        let (_, since) = self.departure.as_ref().filter(|_| !self.saver.is_busy())?;
        self.comments.close();
        // An edit may have been sent since this frame began.
        state.status = state.runner.status();
        if !state.status.caught_up && since.elapsed() < PATIENCE {
            context.request_repaint();
            return None;
        }
        let answer = if state.is_unsaved() || !state.status.caught_up {
            ask(context, &state.file.title)?
        } else {
            Answer::Discard
        };
        match answer {
            Answer::Save => self.saver.save(state),
            Answer::Cancel => self.departure = None,
            Answer::Discard => return self.departure.take().map(|(departure, _)| departure),
        }
        None
    }

    fn keep_work(&mut self, state: &mut ExplorerState) {
        if let Some(slot) = state.file.recovered.take() {
            self.autosave.adopt(slot);
        }
        if let Some(problem) = self.autosave.take_problem() {
            state.notices.complain(problem);
        }
        let (work, status) = (state.work(), &state.status);
        let is_stale = self.kept.as_ref().is_none_or(|(kept, revision, when)| {
            *kept != work
                || (*revision != status.revision && (!status.running || when.elapsed() > RUNNING_AUTOSAVE))
        });
        if !state.is_unsaved() && self.kept.is_some() {
            // Undo has led back to what was saved.
            self.forget_work();
        } else if is_stale && state.is_unsaved() && state.has_arrived() {
            self.autosave.keep(state.document(), Note::new(&state.file.title, state.file.path.as_deref()));
            self.kept = Some((work, status.revision, Instant::now()));
        }
    }

    fn forget_work(&mut self) {
        self.autosave.discard();
        self.kept = None;
    }
}

fn ask(context: &Context, title: &str) -> Option<Answer> {
    let mut answer = None;
    let open = widgets::modal(context, "Save your changes?", |ui| {
        ui.set_width(380.0);
        ui.label(format!("Your changes to “{title}” will be lost unless you save them."));
        let answers = [
            ("Save", Emphasis::Primary, Answer::Save),
            ("Cancel", Emphasis::Normal, Answer::Cancel),
            ("Discard", Emphasis::Normal, Answer::Discard),
        ];
        let discard = Command(Key::D);
        form::note(ui, &format!("Enter saves them, and {discard} discards them."));
        answer = widgets::choices(ui, &answers).or(discard.is_pressed(context).then_some(Answer::Discard));
    });
    answer.or((!open).then_some(Answer::Cancel))
}
