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
use std::time::{Duration, Instant};

use egui::{Context, Key};

use super::actions::Action;
use super::desk::Work;
use super::{Desk, Opening};
use crate::ui::bindings::Chord::{Command, CommandShift};
use crate::ui::bindings::{Group, bind};
use crate::ui::dialog::FilePicker;
use crate::ui::loading::{self, Loader};
use crate::ui::recovery::{Autosave, Note, Offer};
use crate::ui::start::Start;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{Screen, form, game, settings, shell};
pub(in crate::ui) use own_file::{OwnFile, Stamp};
use saving::Saver;

/// How long a departure waits for a busy runner before it asks anyway.
const PATIENCE: Duration = Duration::from_secs(1);

/// How often unsaved work is written again when it has only run on.
const RUNNING_AUTOSAVE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FilesAction {
    New,
    Open,
    Save,
    SaveAs,
    SaveForGolly,
    Comments,
    Home,
    Quit,
}

pub(super) const KEYS: Group<Action> = Group {
    title: "Files",
    bindings: &[
        bind(Action::Files(FilesAction::New), "New pattern", &[Command(Key::N)]),
        bind(Action::Files(FilesAction::Open), "Open", &[Command(Key::O)]),
        bind(Action::Files(FilesAction::Save), "Save", &[Command(Key::S)]),
        bind(Action::Files(FilesAction::SaveAs), "Save as", &[CommandShift(Key::S)]),
        bind(Action::Files(FilesAction::Comments), "Comments", &[Command(Key::I)]),
        bind(Action::Files(FilesAction::Home), "Start screen", &[Command(Key::W)]),
        bind(Action::Files(FilesAction::Quit), "Quit", &[Command(Key::Q)]),
    ],
    gestures: &[],
};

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

    pub(super) fn perform(&mut self, action: FilesAction, desk: &mut Desk) {
        match action {
            FilesAction::New => match Opening::empty(desk.setup) {
                Ok(opening) => desk.to_open = Some(opening),
                Err(problem) => desk.complain(problem),
            },
            FilesAction::Open => {
                desk.folder().into_iter().for_each(|folder| self.picker.start_in(folder));
                self.picker.open_file();
            }
            FilesAction::Save => self.saver.save(desk),
            FilesAction::SaveAs => self.saver.save_as(desk),
            FilesAction::SaveForGolly => self.saver.save_for_golly(desk),
            FilesAction::Comments => self.comments.open(desk),
            FilesAction::Home => self.depart(Departure::Home),
            FilesAction::Quit => self.depart(Departure::Quit),
        }
    }

    fn depart(&mut self, departure: Departure) {
        self.loader.cancel();
        self.departure = Some((departure, Instant::now()));
    }

    /// Shows the dialogs and moves slow work along. Returns the screen to go to, if another.
    pub(super) fn windows(&mut self, context: &Context, desk: &mut Desk) -> Option<Box<dyn Screen>> {
        self.comments.show(context, desk);
        self.load(context, desk);
        match self.saver.show(context, desk) {
            Some(saving::Outcome::Saved) => self.forget_work(),
            // The user must get to read what was lost, or why nothing was saved.
            Some(saving::Outcome::SavedInPart) => {
                self.forget_work();
                self.departure = None;
            }
            Some(saving::Outcome::NotSaved) => self.departure = None,
            None => {}
        }
        self.keep_work(desk);
        if let Some(opening) = desk.to_open.take() {
            self.depart(Departure::Open(Box::new(opening)));
        }
        let departure = self.cleared_departure(context, desk)?;
        self.forget_work();
        context.request_repaint();
        match departure {
            Departure::Open(opening) => desk.open(*opening),
            Departure::Game(path) => return Some(game::open_file(path, desk.setup)),
            Departure::Home => return Some(Box::new(Start::new(desk.setup))),
            Departure::Quit => shell::quit(context),
        }
        None
    }

    fn load(&mut self, context: &Context, desk: &mut Desk) {
        let is_picking = self.picker.is_open() || self.saver.is_picking();
        let dropped = loading::dropped_file(context).filter(|_| !is_picking);
        match self.picker.show(context).or(dropped) {
            Some(path) if game::is_game_file(&path) => self.depart(Departure::Game(path)),
            Some(path) => self.loader.load(path, desk.setup),
            None => {}
        }
        match self.loader.show(context).or_else(|| self.offer.show(context, desk.setup).map(Ok)) {
            Some(Ok(opening)) => desk.to_open = Some(opening),
            Some(Err(problem)) => desk.complain(problem),
            None => {}
        }
        if let Some(path) = desk.to_remember.take() {
            settings::update(context, |settings| settings.remember(&path));
        }
    }

    /// The departure, once nothing would be lost by it or the user does not mind.
    fn cleared_departure(&mut self, context: &Context, desk: &mut Desk) -> Option<Departure> {
        let (_, since) = self.departure.as_ref().filter(|_| !self.saver.is_busy())?;
        self.comments.close();
        // An edit may have been sent since this frame began.
        desk.status = desk.runner.status();
        if !desk.status.caught_up && since.elapsed() < PATIENCE {
            context.request_repaint();
            return None;
        }
        let answer = if desk.is_unsaved() || !desk.status.caught_up {
            ask(context, &desk.title)?
        } else {
            Answer::Discard
        };
        match answer {
            Answer::Save => self.saver.save(desk),
            Answer::Cancel => self.departure = None,
            Answer::Discard => return self.departure.take().map(|(departure, _)| departure),
        }
        None
    }

    fn keep_work(&mut self, desk: &mut Desk) {
        if let Some(slot) = desk.recovered.take() {
            self.autosave.adopt(slot);
        }
        if let Some(problem) = self.autosave.take_problem() {
            desk.complain(problem);
        }
        let (work, status) = (desk.work(), &desk.status);
        let is_stale = self.kept.as_ref().is_none_or(|(kept, revision, when)| {
            *kept != work
                || (*revision != status.revision && (!status.running || when.elapsed() > RUNNING_AUTOSAVE))
        });
        if !desk.is_unsaved() && self.kept.is_some() {
            // Undo has led back to what was saved.
            self.forget_work();
        } else if is_stale && desk.is_unsaved() && desk.has_arrived() {
            self.autosave.keep(desk.document(), Note::new(&desk.title, desk.path.as_deref()));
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
