//! Opening and saving, and keeping unsaved work safe.
//!
//! Anything that would close the board is a [`CloseRequest`]. It waits until the runner has taken in every
//! edit and any save has ended, and then goes ahead or asks.

mod challenge;
mod comments;
mod own_file;
mod panel;
mod rule_watch;
mod saving;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use super::action::FilesAction;
use crate::ui::{form, game, settings};
use egui::{Context, Key};
use platform::time::Instant;

use super::pattern_file::WorkVersion;
use super::{ExplorerState, Opening};
use crate::ui::bindings::Chord::Command;
use crate::ui::dialog::FilePicker;
use crate::ui::link::{LinkLoader, OpenedText};
use crate::ui::loading::{self, Loader};
use crate::ui::recovery::{Autosave, SlotNote};
use crate::ui::widgets::{self, Emphasis};
pub(super) use own_file::OwnFile;
use saving::{SaveOutcome, Saver};

/// How long a request to close waits for a busy runner before the user is asked anyway.
const RUNNER_TIMEOUT: Duration = Duration::from_secs(1);

/// How often unsaved work is written again when the pattern has only been running.
const RUNNING_AUTOSAVE: Duration = Duration::from_secs(60);

enum CloseRequest {
    Open(Box<Opening>),
    Leave(Exit),
}

/// What closes a tab. All but the first close the other tabs too.
pub(super) enum Exit {
    Tab,
    /// Opens a recording or a challenge.
    Game(PathBuf),
    Challenge(Box<::game::Setup>),
    /// To join a network game.
    Invitation(String),
    Home,
    Quit,
}

#[derive(Clone, Copy)]
enum UnsavedAnswer {
    Save,
    Discard,
    Cancel,
}

pub(super) struct PatternFiles {
    picker: FilePicker,
    loader: Loader,
    clipboard: Option<LinkLoader>,
    saver: Saver,
    rule_watch: rule_watch::RuleWatch,
    comments: comments::CommentsDialog,
    challenge: Option<challenge::ChallengeDialog>,
    closing: Option<(CloseRequest, Instant)>,
    /// Whether the file that is being picked or read goes to a new tab.
    opens_in_tab: bool,
    autosave: Autosave,
    /// What the autosave was last given: the work, its revision, and when.
    autosaved: Option<(WorkVersion, u64, Instant)>,
}

impl PatternFiles {
    /// Unsaved work is kept in `recovery`.
    pub(super) fn new(recovery: Option<PathBuf>) -> Self {
        Self {
            picker: FilePicker::new(),
            loader: Loader::default(),
            clipboard: None,
            saver: Saver::default(),
            rule_watch: rule_watch::RuleWatch::default(),
            comments: comments::CommentsDialog::default(),
            challenge: None,
            closing: None,
            opens_in_tab: false,
            autosave: Autosave::new(recovery),
            autosaved: None,
        }
    }

    pub(super) fn perform(&mut self, action: FilesAction, state: &mut ExplorerState) {
        match action {
            FilesAction::New => match Opening::empty(state.engine_settings) {
                Ok(opening) => state.requests.open = Some(opening),
                Err(problem) => state.notices.error(problem),
            },
            FilesAction::Open | FilesAction::OpenInTab => {
                self.opens_in_tab = action == FilesAction::OpenInTab;
                self.picker.start_beside(state.file.path.as_deref());
                self.picker.open_file();
            }
            FilesAction::Save => self.saver.save(state),
            FilesAction::SaveAs => self.saver.save_as(state),
            FilesAction::SaveForGolly => self.saver.save_for_golly(state),
            FilesAction::OpenClipboard => self.clipboard = Some(LinkLoader::new(None, state.engine_settings)),
            FilesAction::Comments => self.comments.open(state),
            FilesAction::Challenge => match challenge::ChallengeDialog::new(state) {
                Ok(dialog) => self.challenge = Some(dialog),
                Err(problem) => state.notices.error(problem),
            },
            FilesAction::Close => self.leave(Exit::Tab),
            FilesAction::Home => self.leave(Exit::Home),
            FilesAction::Quit => self.leave(Exit::Quit),
        }
    }

    pub(super) fn leave(&mut self, exit: Exit) {
        self.request_close(CloseRequest::Leave(exit));
    }

    /// Whether closing the tab now could lose work.
    pub(super) fn needs_attention(&self, state: &ExplorerState) -> bool {
        state.is_unsaved() || self.saver.is_busy()
    }

    fn request_close(&mut self, closing: CloseRequest) {
        self.loader.cancel();
        self.closing = Some((closing, Instant::now()));
    }

    /// Shows the dialogs and moves slow work along. Returns an exit once this tab has nothing to lose by it.
    pub(super) fn windows(&mut self, context: &Context, state: &mut ExplorerState) -> Option<Exit> {
        self.comments.show(context, state);
        if let Some(outcome) = self.challenge.as_mut().map(|dialog| dialog.show(context, state))
            && !outcome.then(|setup| self.leave(Exit::Challenge(Box::new(setup))))
        {
            self.challenge = None;
        }
        self.load(context, state);
        self.rule_watch.update(context, state);
        match self.saver.show(context, state) {
            Some(SaveOutcome::Saved) => self.discard_autosave(),
            // The user must get to read what was lost, or why nothing was saved.
            Some(SaveOutcome::SavedInPart) => {
                self.discard_autosave();
                self.closing = None;
            }
            Some(SaveOutcome::NotSaved) => self.closing = None,
            None => {}
        }
        self.update_autosave(state);
        if let Some(opening) = state.requests.open.take() {
            self.request_close(CloseRequest::Open(Box::new(opening)));
        }
        let closing = self.confirmed_close(context, state)?;
        self.discard_autosave();
        context.request_repaint();
        match closing {
            CloseRequest::Open(opening) => state.open(*opening),
            CloseRequest::Leave(exit) => return Some(exit),
        }
        None
    }

    fn open(&mut self, path: PathBuf, state: &ExplorerState) {
        if game::is_game_file(&path) {
            self.leave(Exit::Game(path));
        } else {
            self.loader.load(path, state.engine_settings);
        }
    }

    fn load(&mut self, context: &Context, state: &mut ExplorerState) {
        let is_picking = self.picker.is_open() || self.saver.is_picking();
        let dropped = if is_picking { None } else { loading::dropped_file(context) };
        self.opens_in_tab &= is_picking || self.loader.is_busy();
        if let Some(path) = self.picker.show(context).or(dropped) {
            self.open(path, state);
        }
        match self.loader.show(context) {
            Some(Ok(opening)) if opening.document.is_only_a_rule => {
                state.adopt_rule(opening.document.universe.rule().clone())
            }
            Some(Ok(opening)) if self.opens_in_tab => state.requests.new_tab = Some(opening),
            Some(Ok(opening)) => state.requests.open = Some(opening),
            Some(Err(problem)) => state.notices.error(problem),
            None => {}
        }
        self.open_clipboard(context, state);
        if let Some(path) = state.file.to_remember.take() {
            settings::update(context, |settings| settings.remember(&path));
        }
    }

    /// A pattern gets a new tab. Only a game leaves the explorer.
    fn open_clipboard(&mut self, context: &Context, state: &mut ExplorerState) {
        let Some(opened) = self.clipboard.as_mut().and_then(|loader| loader.poll(context)) else { return };
        self.clipboard = None;
        match opened {
            Ok(OpenedText::Pattern { opening, .. }) if opening.document.is_only_a_rule => {
                state.adopt_rule(opening.document.universe.rule().clone());
            }
            Ok(OpenedText::Pattern { opening, .. }) => state.requests.new_tab = Some(*opening),
            Ok(OpenedText::File(path)) => self.leave(Exit::Game(path)),
            Ok(OpenedText::Challenge(setup)) => self.leave(Exit::Challenge(setup)),
            Ok(OpenedText::Invitation(invitation)) => self.leave(Exit::Invitation(invitation)),
            Err(problem) => state.notices.error(problem),
        }
    }

    /// Takes the request to close, once nothing would be lost by it or the user agrees to the loss.
    fn confirmed_close(&mut self, context: &Context, state: &mut ExplorerState) -> Option<CloseRequest> {
        if self.saver.is_busy() {
            return None;
        }
        let (_, since) = self.closing.as_ref()?;
        self.comments.close();
        // An edit may have been sent since this frame began.
        state.status = state.runner.status();
        if !state.status.caught_up && since.elapsed() < RUNNER_TIMEOUT {
            context.request_repaint();
            return None;
        }
        let answer = if state.is_unsaved() || !state.status.caught_up {
            ask(context, &state.file.title)?
        } else {
            UnsavedAnswer::Discard
        };
        match answer {
            UnsavedAnswer::Save => self.saver.save(state),
            UnsavedAnswer::Cancel => self.closing = None,
            UnsavedAnswer::Discard => return self.closing.take().map(|(closing, _)| closing),
        }
        None
    }

    /// To be called in every frame, also for a tab that is out of view.
    pub(super) fn update_autosave(&mut self, state: &mut ExplorerState) {
        if let Some(slot) = state.file.recovered.take() {
            self.autosave.adopt(slot);
        }
        if let Some(problem) = self.autosave.take_problem() {
            state.notices.error(problem);
        }
        let (work, status) = (state.work(), &state.status);
        let is_stale = self.autosaved.as_ref().is_none_or(|(autosaved, revision, when)| {
            *autosaved != work
                || (*revision != status.revision && (!status.running || when.elapsed() > RUNNING_AUTOSAVE))
        });
        if !state.is_unsaved() && self.autosaved.is_some() {
            // Undo has led back to what was saved.
            self.discard_autosave();
        } else if is_stale && state.is_unsaved() && !state.arriving {
            self.autosave
                .keep(state.document(), SlotNote::new(&state.file.title, state.file.path.as_deref()));
            self.autosaved = Some((work, status.revision, Instant::now()));
        }
    }

    pub(super) fn discard_autosave(&mut self) {
        self.autosave.discard();
        self.autosaved = None;
    }
}

fn ask(context: &Context, title: &str) -> Option<UnsavedAnswer> {
    let mut answer = None;
    let open = widgets::modal(context, "Save your changes?", |ui| {
        widgets::set_width(ui, 380.0);
        ui.label(format!("Your changes to “{title}” will be lost unless you save them."));
        let answers = [
            ("Save", Emphasis::Primary, UnsavedAnswer::Save),
            ("Cancel", Emphasis::Normal, UnsavedAnswer::Cancel),
            ("Discard", Emphasis::Normal, UnsavedAnswer::Discard),
        ];
        let discard = Command(Key::D);
        form::note(ui, &format!("Enter saves them, and {discard} discards them."));
        answer =
            widgets::choices(ui, &answers).or(discard.is_pressed(context).then_some(UnsavedAnswer::Discard));
    });
    answer.or((!open).then_some(UnsavedAnswer::Cancel))
}
