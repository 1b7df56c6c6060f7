//! What the explorer's parts share.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;

use crate::engine::{Pattern, Store};
use crate::explore::{Runner, Speed, Status, Surveyor};
use crate::formats::Document;
use crate::life::{Point, Rect};
use crate::ui::board::BoardView;

/// How often to look for news while a slow step runs.
const POLL: Duration = Duration::from_millis(60);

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
}

impl Opening {
    /// Paused, with the whole pattern in view.
    pub(in crate::ui) fn new(document: Document, title: String) -> Self {
        Self { document, title, path: None, run_at: None, margin: 0 }
    }
}

pub(in crate::ui) struct Desk {
    pub(super) runner: Runner,
    /// The runner as this frame found it.
    pub(super) status: Status,
    pub(super) surveyor: Surveyor,
    pub(super) board: BoardView,
    pub(super) title: String,
    /// Counts the patterns opened, so that a part can tell when to start afresh.
    pub(super) opened: u64,
    pub(super) hovered_cell: Option<Point>,
    pub(super) selection: Option<Rect>,
    /// Cells for the editor to float under the pointer.
    pub(super) to_paste: Option<Pattern>,
    /// A pattern to open once unsaved work is safe.
    pub(super) to_open: Option<Opening>,
    /// A wish for the view to fit the pattern, with this margin in cells.
    pub(super) to_fit: Option<u32>,
    pub(super) controls_open: bool,
    pub(super) statistics_open: bool,
    /// What went wrong with the last thing asked for. The next action clears it.
    pub(super) problem: Option<String>,
    /// What the last thing asked for did.
    pub(super) notice: Option<String>,
    drawn_revision: u64,
}

impl Desk {
    pub(super) fn new(opening: Opening) -> Self {
        let runner = Runner::new(opening.document.universe.clone());
        let mut desk = Self {
            status: runner.status(),
            runner,
            surveyor: Surveyor::new(),
            board: BoardView::new(),
            title: String::new(),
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
        let Opening { document, title, run_at, margin, .. } = opening;
        self.runner.load(document.universe);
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

    pub(super) fn begin_frame(&mut self, _: &Context) {
        self.status = self.runner.status();
        self.surveyor.update(&self.status);
    }

    /// Keeps frames coming while there is something to wait for, and lets the window sleep otherwise.
    pub(super) fn end_frame(&mut self, context: &Context) {
        let status = self.runner.status();
        if std::mem::replace(&mut self.drawn_revision, self.status.revision) != status.revision {
            context.request_repaint();
        } else if status.is_busy() || !self.surveyor.is_current(&status) {
            context.request_repaint_after(POLL);
        }
    }
}
