//! What the explorer's parts share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::Context;

use super::Opening;
use super::files::OwnFile;
use crate::ui::board::BoardView;
use crate::ui::recovery::Slot;
use crate::ui::{EngineSettings, settings};
use engine::life::{Family, Point, Rect};
use engine::{Store, Universe};
use explore::edit::Parcel;
use explore::follow::Follow;
use explore::{Recall, Runner, Speed, Status, Surveyor};
use formats::{Document, ViewSettings};

/// How often to look for news while a slow step runs: at first, and once it has run for long. Each look
/// is a frame, which without a graphics card takes time from the step.
const POLL: [Duration; 2] = [Duration::from_millis(60), Duration::from_millis(250)];

/// Long enough for the runner to take in a small edit, and too short to be felt.
const BREATH: Duration = Duration::from_millis(20);

/// How far the user's work has come. Running a pattern is not work: it can be run again.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Work {
    edition: u64,
    comment_edits: u64,
}

pub(in crate::ui) struct Desk {
    pub(super) runner: Runner,
    /// The runner as this frame found it.
    pub(super) status: Status,
    pub(super) surveyor: Surveyor,
    pub(super) board: BoardView,
    pub(super) setup: EngineSettings,
    pub(super) title: String,
    /// The file that Save writes to.
    pub(super) path: Option<PathBuf>,
    pub(super) own_file: OwnFile,
    /// Changed only through [`Desk::set_comments`].
    pub(super) comments: Vec<String>,
    comment_edits: u64,
    view_settings: Option<ViewSettings>,
    /// The work as it was opened or last saved, or none if it has never been safe.
    saved: Option<Work>,
    /// Whether the runner may still show the pattern before this one.
    arriving: bool,
    /// The slot of recovered work, for the autosave to go on with.
    pub(super) recovered: Option<Slot>,
    /// A file for the list of recent ones.
    pub(super) to_remember: Option<PathBuf>,
    /// Counts the patterns opened, so that a part can tell when to start afresh.
    pub(super) opened: u64,
    pub(super) hovered_cell: Option<Point>,
    pub(super) selection: Option<Rect>,
    /// Cells for the editor to float under the pointer.
    pub(super) to_paste: Option<Parcel>,
    /// A pattern to open once unsaved work is safe.
    pub(super) to_open: Option<Opening>,
    /// A wish for the view to fit the pattern, with this margin in cells.
    pub(super) to_fit: Option<u32>,
    /// How the view is to follow a new pattern, once it has been fitted.
    pub(super) to_follow: Option<Follow>,
    pub(super) controls_open: bool,
    pub(super) statistics_open: bool,
    /// What went wrong with the last thing asked for. The next action clears it.
    pub(super) problem: Option<String>,
    /// Whether the problem is a file that Golly cannot use, and another form would do.
    pub(super) offers_copy_for_golly: bool,
    /// What the last thing asked for did. The status line takes it, and lets it fade.
    pub(super) notice: Option<String>,
    drawn_revision: u64,
}

impl Desk {
    pub(super) fn new(opening: Opening, setup: EngineSettings) -> Self {
        let runner = Runner::new(opening.document.universe.clone());
        let mut desk = Self {
            status: runner.status(),
            runner,
            surveyor: Surveyor::default(),
            board: BoardView::new(),
            setup,
            title: String::new(),
            path: None,
            own_file: OwnFile::default(),
            comments: Vec::new(),
            comment_edits: 0,
            view_settings: None,
            saved: None,
            arriving: true,
            recovered: None,
            to_remember: None,
            opened: 0,
            hovered_cell: None,
            selection: None,
            to_paste: None,
            to_open: None,
            to_fit: None,
            to_follow: None,
            controls_open: true,
            statistics_open: true,
            problem: None,
            offers_copy_for_golly: false,
            notice: None,
            drawn_revision: 0,
        };
        desk.open(opening);
        desk
    }

    /// Replaces the board, without asking.
    pub(super) fn open(&mut self, opening: Opening) {
        let Opening { mut document, title, path, stamp, run_at, margin, follow, recovered } = opening;
        self.own_file = OwnFile::new(&document, stamp);
        self.offers_copy_for_golly = false;
        self.setup.apply(&mut document.universe);
        self.runner.load(document.universe);
        (self.comments, self.view_settings, self.arriving) = (document.comments, document.settings, true);
        self.saved = recovered.is_none().then(|| self.work());
        self.path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
        (self.to_remember, self.recovered) = (self.path.clone(), recovered);
        (self.title, self.to_fit, self.to_follow, self.selection) = (title, Some(margin), follow, None);
        self.opened += 1;
        self.problem = (!document.warnings.is_empty()).then(|| document.warnings.join("\n"));
        let speed = run_at.or(document.settings.map(|settings| Speed::nearest(settings.speed)));
        self.runner.set_speed(speed.unwrap_or_default());
        if run_at.is_some() {
            self.runner.run();
        }
    }

    /// A copy of the board to run on the side.
    pub(super) fn universe(&self) -> Universe {
        let mut universe = Universe::from(self.status.snapshot.clone());
        self.setup.apply(&mut universe);
        universe
    }

    /// The board as it is now, with all that a file keeps beside it.
    pub(super) fn document(&self) -> Document {
        let mut document = Document::new(self.universe());
        (document.comments, document.settings) = (self.comments.clone(), self.view_settings);
        document
    }

    pub(super) fn set_comments(&mut self, comments: Vec<String>) {
        (self.comments, self.comment_edits) = (comments, self.comment_edits + 1);
    }

    pub(super) fn work(&self) -> Work {
        Work { edition: self.status.edition, comment_edits: self.comment_edits }
    }

    /// The work that is in the pattern that the run began with.
    pub(super) fn work_at_start(&self) -> Work {
        Work { edition: self.status.origin_edition, ..self.work() }
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.saved != Some(self.work())
    }

    /// Whether the status is that of the pattern last opened.
    pub(super) fn has_arrived(&self) -> bool {
        !self.arriving
    }

    /// Notes that this much of the work is in that file, which is the pattern's own from now on.
    pub(super) fn saved_as(&mut self, path: PathBuf, file: OwnFile, work: Work) {
        self.own_file = file;
        (self.title, self.saved) = (crate::ui::loading::title_of(&path), Some(work));
        (self.to_remember, self.path) = (Some(path.clone()), Some(path));
    }

    /// The folder of the pattern's file.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    /// The family of the board's rule.
    pub(super) fn family(&self) -> Family {
        self.status.snapshot.rule().family()
    }

    pub(super) fn store(&self) -> &Store {
        self.status.snapshot.pattern().store()
    }

    /// Tells the user what was done.
    pub(super) fn say(&mut self, notice: impl ToString) {
        self.notice = Some(notice.to_string());
    }

    /// Takes back what was last said.
    pub(super) fn hush(&mut self) {
        self.say("");
    }

    /// Tells the user what went wrong.
    pub(super) fn complain(&mut self, problem: impl ToString) {
        self.problem = Some(problem.to_string());
        self.offers_copy_for_golly = false;
    }

    /// Gives the runner a moment to take in the last action, so that this one starts from its result.
    pub(super) fn before_action(&mut self) {
        self.runner.catch_up(BREATH);
        (self.status, self.problem) = (self.runner.status(), None);
        self.hush();
        self.follow_recalls();
    }

    /// Takes the selection from any undo or redo, and tells the runner what is selected.
    fn follow_recalls(&mut self) {
        for recall in self.runner.take_recalls() {
            let (step, done, nothing) = match recall {
                Recall::Undo(step) => (step, "Undone", "Nothing to undo"),
                Recall::Redo(step) => (step, "Redone", "Nothing to redo"),
            };
            self.say(step.as_ref().map_or(nothing.into(), |step| format!("{done}: {}", step.label)));
            if let Some(step) = step {
                self.selection = step.selection;
            }
        }
        self.runner.note_selection(self.selection.clone());
    }

    /// In a narrow window the controls give way to them.
    pub(super) fn show_statistics(context: &Context, open: bool) {
        let keeps_controls = !open || has_room_for_both(context);
        settings::update(context, |settings| {
            settings.statistics_open = open;
            settings.controls_open &= keeps_controls;
        });
    }

    pub(super) fn begin_frame(&mut self, context: &Context) {
        self.status = self.runner.status();
        self.follow_recalls();
        self.arriving &= !self.status.caught_up;
        let settings = settings::get(context);
        self.controls_open = settings.controls_open;
        self.statistics_open =
            settings.statistics_open && (has_room_for_both(context) || !self.controls_open);
        if let Some(problem) = settings::take_problem(context) {
            self.complain(problem);
        }
        self.offers_copy_for_golly &= self.problem.is_some();
        self.surveyor.update(&self.status);
    }

    /// Keeps frames coming while there is something to wait for, and lets the window sleep otherwise.
    pub(super) fn end_frame(&mut self, context: &Context) {
        let status = self.runner.status();
        if std::mem::replace(&mut self.drawn_revision, self.status.revision) != status.revision {
            context.request_repaint();
        } else if status.is_busy() || self.arriving || !self.surveyor.is_current(&status) {
            let elapsed = status.step.as_ref().map_or(Duration::ZERO, |step| step.elapsed());
            context.request_repaint_after((elapsed / 8).clamp(POLL[0], POLL[1]));
        }
    }
}

/// Whether both panels leave a board that is wide enough for the tools.
fn has_room_for_both(context: &Context) -> bool {
    context.screen_rect().width() >= super::CONTROLS_WIDTH + super::STATISTICS_WIDTH + 320.0
}
