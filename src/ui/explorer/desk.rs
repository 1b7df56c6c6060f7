//! What the explorer's parts share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::Context;

use crate::engine::{Store, Universe};
use crate::explore::edit::Parcel;
use crate::explore::{Runner, Speed, Status, Surveyor};
use crate::formats::{Document, ViewSettings};
use crate::life::{Family, Point, Rect, Rule};
use crate::ui::board::BoardView;
use crate::ui::recovery::Slot;
use crate::ui::{Setup, settings};

/// How often to look for news while a slow step runs: at first, and once it has run for long. Each look
/// is a frame, which without a graphics card takes time from the step.
const POLL: [Duration; 2] = [Duration::from_millis(60), Duration::from_millis(250)];

/// A pattern to put on the board, and how to present it.
pub(in crate::ui) struct Opening {
    pub(in crate::ui) document: Document,
    pub(in crate::ui) title: String,
    /// The file that Save writes to.
    pub(in crate::ui) path: Option<PathBuf>,
    /// The speed to start running at, or none to start paused.
    pub(in crate::ui) run_at: Option<Speed>,
    /// The cells to leave in view on every side, for the pattern to grow into.
    pub(in crate::ui) margin: u32,
    /// Where a crash left it, if it is unsaved work.
    pub(in crate::ui) recovered: Option<Slot>,
}

impl Opening {
    /// Paused, with the whole pattern in view.
    pub(in crate::ui) fn new(document: Document, title: String) -> Self {
        Self { document, title, path: None, run_at: None, margin: 0, recovered: None }
    }

    /// An empty plane under Life.
    pub(in crate::ui) fn empty(setup: Setup) -> Result<Self, String> {
        let universe =
            Universe::new(setup.store().empty(), Rule::default()).map_err(|error| error.to_string())?;
        Ok(Self { margin: 24, ..Self::new(Document::new(universe), "Untitled".into()) })
    }
}

/// How far the user's work has come. Running a pattern is not work: it can be run again.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Work {
    edits: u64,
    comment_edits: u64,
}

pub(in crate::ui) struct Desk {
    pub(super) runner: Runner,
    /// The runner as this frame found it.
    pub(super) status: Status,
    pub(super) surveyor: Surveyor,
    pub(super) board: BoardView,
    pub(super) setup: Setup,
    pub(super) title: String,
    /// The file that Save writes to.
    pub(super) path: Option<PathBuf>,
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
    pub(super) controls_open: bool,
    pub(super) statistics_open: bool,
    /// What went wrong with the last thing asked for. The next action clears it.
    pub(super) problem: Option<String>,
    /// What the last thing asked for did. The status line takes it, and lets it fade.
    pub(super) notice: Option<String>,
    drawn_revision: u64,
}

impl Desk {
    pub(super) fn new(opening: Opening, setup: Setup) -> Self {
        let runner = Runner::new(opening.document.universe.clone());
        let mut desk = Self {
            status: runner.status(),
            runner,
            surveyor: Surveyor::new(),
            board: BoardView::new(),
            setup,
            title: String::new(),
            path: None,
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
            controls_open: true,
            statistics_open: true,
            problem: None,
            notice: None,
            drawn_revision: 0,
        };
        desk.open(opening);
        desk
    }

    /// Replaces the board, without asking.
    pub(super) fn open(&mut self, opening: Opening) {
        let Opening { mut document, title, path, run_at, margin, recovered } = opening;
        self.setup.apply(&mut document.universe);
        self.runner.load(document.universe);
        (self.comments, self.view_settings, self.arriving) = (document.comments, document.settings, true);
        self.saved = recovered.is_none().then(|| self.work());
        self.path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
        (self.to_remember, self.recovered) = (self.path.clone(), recovered);
        (self.title, self.to_fit, self.selection) = (title, Some(margin), None);
        self.opened += 1;
        self.problem = (!document.warnings.is_empty()).then(|| document.warnings.join("\n"));
        if let Some(speed) = run_at.or(document.settings.map(|settings| Speed::nearest(settings.speed))) {
            self.runner.set_speed(speed);
        }
        if run_at.is_some() {
            self.runner.run();
        }
    }

    /// The board as it is now, with all that a file keeps beside it.
    pub(super) fn document(&self) -> Document {
        let mut document = Document::new(Universe::from(self.status.snapshot.clone()));
        (document.comments, document.settings) = (self.comments.clone(), self.view_settings);
        document
    }

    pub(super) fn set_comments(&mut self, comments: Vec<String>) {
        (self.comments, self.comment_edits) = (comments, self.comment_edits + 1);
    }

    pub(super) fn work(&self) -> Work {
        Work { edits: self.status.edits, comment_edits: self.comment_edits }
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.saved != Some(self.work())
    }

    /// Whether the status is that of the pattern last opened.
    pub(super) fn has_arrived(&self) -> bool {
        !self.arriving
    }

    /// Notes that this much of the work is in that file, which is the pattern's own from now on.
    pub(super) fn saved_as(&mut self, path: PathBuf, work: Work) {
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

    /// Tells the user what went wrong.
    pub(super) fn complain(&mut self, problem: impl ToString) {
        self.problem = Some(problem.to_string());
    }

    pub(super) fn before_action(&mut self) {
        (self.status, self.problem) = (self.runner.status(), None);
    }

    pub(super) fn begin_frame(&mut self, context: &Context) {
        self.status = self.runner.status();
        self.arriving &= !self.status.caught_up;
        let settings = settings::get(context);
        (self.controls_open, self.statistics_open) = (settings.controls_open, settings.statistics_open);
        self.problem = settings::take_problem(context).or(self.problem.take());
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
