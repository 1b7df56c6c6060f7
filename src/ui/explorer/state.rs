//! What the explorer's parts share.

use std::time::Duration;

use egui::Context;

use super::Opening;
use super::highlights::Highlights;
use super::notices::Notices;
use super::panels::OpenPanels;
use super::pattern_file::{PatternFile, WorkVersion};
use crate::ui::board::BoardView;
use crate::ui::link::LinkRequest;
use crate::ui::{EngineSettings, numbers, settings};
use engine::life::{Family, Point, Rule};
use engine::{Snapshot, Store, Universe};
use explore::edit::{PastedCells, Selection};
use explore::follow::Follow;
use explore::library::Entry;
use explore::{Camera, Runner, Speed, StatisticsTask, Status, UndoOutcome};
use formats::annotations::Bookmark;
use formats::{Document, ReadOptions};
use session::link::LinkView;

/// How often to poll a slow step: at first, and once it has run for long. Each poll draws a frame, which
/// without a graphics card takes time from the step.
const POLL: [Duration; 2] = [Duration::from_millis(60), Duration::from_millis(250)];

/// Long enough for the runner to take in a small edit, and too short to be felt.
const CATCH_UP_TIMEOUT: Duration = Duration::from_millis(20);

/// How long to wait for a tab's last undo or redo before the next.
const FOLLOW_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct ExplorerState {
    pub(super) runner: Runner,
    /// The runner's status, as last read in this frame.
    pub(super) status: Status,
    pub(super) statistics: StatisticsTask,
    pub(super) board: BoardView,
    pub(super) engine_settings: EngineSettings,
    pub(super) file: PatternFile,
    pub(super) requests: PartRequests,
    pub(super) panels: OpenPanels,
    pub(super) notices: Notices,
    pub(super) hovered_cell: Option<Point>,
    /// The cell that the pointer was last on, which is the one that a menu is about.
    pub(super) pointed_cell: Option<Point>,
    pub(super) selection: Option<Selection>,
    pub(super) highlights: Option<Highlights>,
    /// An earlier board to draw, and its revision, while another tab catches up with this one.
    pub(super) held_back: Option<(Snapshot, u64)>,
    /// Counts the patterns opened, so that a part can tell when to start afresh.
    pub(super) opened: u64,
    /// Whether the runner may still show the pattern before this one.
    pub(super) arriving: bool,
    /// What undoing or redoing each script swaps in, besides the board.
    pub(super) replaced: Vec<ReplacedDetails>,
    /// The undos and redos under way that only follow another tab's.
    following_recalls: u32,
    drawn_revision: u64,
}

/// A tab's details on the other side of a script's undo step.
pub(super) struct ReplacedDetails {
    pub(super) group: u64,
    /// `None` if the script left them as they were.
    pub(super) file: Option<PatternFile>,
    pub(super) camera: Camera,
}

/// An undo or a redo of a step that belongs to a group.
#[derive(Clone, Copy)]
pub(super) struct Recall {
    pub(super) group: u64,
    pub(super) is_undo: bool,
}

/// What one part of the explorer asks of another. That part takes it in its next frame.
#[derive(Default)]
pub(super) struct PartRequests {
    /// Cells for the editor to float under the pointer, and the library's entry if they are from one.
    pub(super) paste: Option<(PastedCells, Option<&'static Entry>)>,
    /// For the editor to take up the tool that suits a new pattern.
    pub(super) first_tool: bool,
    pub(super) new_tab: Option<Opening>,
    /// A view to take in place of the next fit.
    pub(super) camera: Option<Camera>,
    /// A pattern to open once unsaved work is safe.
    pub(super) open: Option<Opening>,
    /// For the view to fit the pattern, with this margin in cells.
    pub(super) fit: Option<u32>,
    /// How the view is to follow a new pattern, once it has been fitted.
    pub(super) follow: Option<Follow>,
    /// For the other tabs to undo or redo their steps of a group.
    pub(super) recall: Option<Recall>,
}

impl ExplorerState {
    pub(super) fn new(opening: Opening, engine_settings: EngineSettings) -> Self {
        let runner = Runner::new(opening.document.universe.clone());
        let mut state = Self {
            status: runner.status(),
            runner,
            statistics: StatisticsTask::default(),
            board: BoardView::new(),
            engine_settings,
            file: PatternFile::default(),
            requests: PartRequests::default(),
            panels: OpenPanels::default(),
            notices: Notices::default(),
            hovered_cell: None,
            pointed_cell: None,
            selection: None,
            highlights: None,
            held_back: None,
            opened: 0,
            arriving: true,
            replaced: Vec::new(),
            following_recalls: 0,
            drawn_revision: 0,
        };
        state.open(opening);
        state
    }

    /// Replaces the board, without asking.
    pub(super) fn open(&mut self, mut opening: Opening) {
        self.file.open(&mut opening, self.status.edition);
        let Opening { mut document, run_at, margin, follow, camera, .. } = opening;
        self.engine_settings.apply(&mut document.universe);
        self.runner.load(document.universe);
        self.arriving = true;
        self.opened += 1;
        self.selection = None;
        self.replaced.clear();
        self.highlights = None;
        self.requests.first_tool = true;
        self.requests.camera = camera;
        self.requests.fit = Some(margin);
        self.requests.follow = follow;
        self.notices.problem = None;
        if !document.warnings.is_empty() {
            self.notices.error(document.warnings.join("\n"));
        }
        let speed = run_at.or(document.settings.map(|settings| Speed::nearest(settings.speed)));
        self.runner.set_speed(speed.unwrap_or_default());
        if run_at.is_some() {
            self.runner.run();
        }
    }

    /// A copy of the board to run on the side.
    pub(super) fn universe(&self) -> Universe {
        let mut universe = Universe::from(self.status.snapshot.clone());
        self.engine_settings.apply(&mut universe);
        universe
    }

    /// The board as it is now, with all that a file keeps beside it.
    pub(super) fn document(&self) -> Document {
        let mut document = Document::new(self.universe());
        document.comments.clone_from(&self.file.comments);
        document.settings = self.file.view_settings;
        document.annotation_origin = Some(self.file.annotation_origin.clone());
        document
    }

    pub(super) fn work(&self) -> WorkVersion {
        self.file.work(self.status.edition)
    }

    /// The work that is in the pattern that the run began with.
    pub(super) fn work_at_start(&self) -> WorkVersion {
        self.file.work(self.status.origin_edition)
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.file.saved != Some(self.work())
    }

    /// The board that is drawn, and its revision.
    pub(super) fn shown(&self) -> (&Snapshot, u64) {
        self.held_back
            .as_ref()
            .map_or((&self.status.snapshot, self.status.revision), |(snapshot, revision)| {
                (snapshot, *revision)
            })
    }

    /// A copy of the board to run on the side, with only the selected cells if there is a selection.
    pub(super) fn selected_universe(
        &self,
    ) -> impl FnOnce() -> Result<Universe, engine::Error> + Send + use<> {
        let (mut universe, selection) = (self.universe(), self.selection.clone());
        move || {
            if let Some(selection) = selection {
                universe.set_pattern(selection.inside(universe.pattern())?)?;
            }
            Ok(universe)
        }
    }

    /// The view that the next frame starts with.
    pub(super) fn camera(&self) -> &Camera {
        self.requests.camera.as_ref().unwrap_or(self.board.camera())
    }

    /// Fits the pattern again if all of it is in view, before the view changes its size.
    pub(super) fn keep_pattern_in_view(&mut self) {
        if let Some(bounds) = self.status.snapshot.pattern().bounds()
            && self.camera().shows(&bounds, 1.0)
        {
            self.requests.camera = None;
            self.requests.fit = Some(4);
        }
    }

    pub(super) fn rule(&self) -> &Rule {
        self.status.snapshot.rule()
    }

    /// The family of the board's rule.
    pub(super) fn family(&self) -> Family {
        self.status.snapshot.rule().family()
    }

    /// Changes to a rule that came without a pattern. The board keeps its grid.
    pub(super) fn adopt_rule(&mut self, rule: Rule) {
        self.notices.problem = None;
        self.notices.info(format!("The rule is now {rule}"));
        self.runner
            .edit("rule change", move |universe| universe.set_rule(rule.with_grid(universe.rule().grid())));
    }

    /// For reading text that may name the board's own rule table.
    pub(super) fn read_options(&self) -> ReadOptions {
        self.engine_settings.read_options().with_table_of(self.rule()).beside(self.file.path.as_deref())
    }

    pub(super) fn store(&self) -> &Store {
        self.status.snapshot.pattern().store()
    }

    /// Gives the runner a moment to take in the last action, so that this one starts from its result.
    pub(super) fn before_action(&mut self) {
        self.runner.catch_up(CATCH_UP_TIMEOUT);
        self.status = self.runner.status();
        self.notices.problem = None;
        self.notices.clear_info();
        self.take_undo_outcomes();
    }

    /// Takes the selection from any undo or redo, and tells the runner what is selected.
    fn take_undo_outcomes(&mut self) {
        for outcome in self.runner.take_undo_outcomes() {
            let is_undo = matches!(outcome, UndoOutcome::Undo(_));
            let (step, done, nothing) = match outcome {
                UndoOutcome::Undo(step) => (step, "Undone", "Nothing to undo"),
                UndoOutcome::Redo(step) => (step, "Redone", "Nothing to redo"),
                UndoOutcome::EditsStay => {
                    self.notices.error(
                        "Nothing was reset: you changed cells that do not exist yet at the start. \
                         Run → “Make this generation 0” keeps the board as it is",
                    );
                    continue;
                }
            };
            match step {
                Some(step) => {
                    self.notices.info(format!("{done}: {}", step.label));
                    self.selection = step.selection;
                    if let Some(group) = step.group {
                        self.swap_details(Recall { group, is_undo });
                    }
                }
                None => self.notices.info(nothing),
            }
        }
        self.runner.note_selection(self.selection.clone());
    }

    fn swap_details(&mut self, recall: Recall) {
        let camera = self.camera().clone();
        if let Some(replaced) = self.replaced.iter_mut().find(|replaced| replaced.group == recall.group) {
            self.requests.camera = Some(std::mem::replace(&mut replaced.camera, camera));
            if let Some(file) = &mut replaced.file {
                std::mem::swap(file, &mut self.file);
            }
        }
        match self.following_recalls.checked_sub(1) {
            Some(fewer) => self.following_recalls = fewer,
            None => self.requests.recall = Some(recall),
        }
    }

    /// Undoes or redoes this tab's step of a group, if that is the next one. Returns whether it is.
    pub(super) fn follow_group(&mut self, Recall { group, is_undo }: Recall) -> bool {
        self.runner.catch_up(FOLLOW_TIMEOUT);
        self.refresh();
        match is_undo {
            true if self.status.undo_group == Some(group) => self.runner.undo(),
            false if self.status.redo_group == Some(group) => self.runner.redo(),
            _ => return false,
        }
        self.following_recalls += 1;
        true
    }

    /// The generation and the population in words.
    pub(super) fn summary(&self) -> Option<String> {
        let statistics = self.statistics.latest()?;
        let [generation, population] =
            [statistics.generation.count(), &statistics.population].map(numbers::exact);
        Some(format!("{}: generation {generation}, population {population}", self.file.title))
    }

    /// The board as it is now, with the view, for a link.
    pub(super) fn link_request(&self, context: &Context) -> LinkRequest {
        let camera = self.board.camera();
        let scale = camera.zoom() + f64::from(context.pixels_per_point()).log2();
        let place = Bookmark { cell: camera.cell_at(camera.middle()), scale };
        let view = LinkView { place, window_width: context.screen_rect().width() as u32 };
        LinkRequest::pattern(self.document(), &self.file.title, view)
    }

    /// Reads the runner's status. Every tab does so in every frame.
    pub(super) fn refresh(&mut self) {
        self.status = self.runner.status();
        self.take_undo_outcomes();
        self.arriving &= !self.status.caught_up;
    }

    /// For a tab that is in view.
    pub(super) fn begin_frame(&mut self, context: &Context) {
        self.refresh();
        self.panels = OpenPanels::get(context);
        if let Some(problem) = settings::take_problem(context) {
            self.notices.error(problem);
        }
        self.notices.offers_copy_for_golly &= self.notices.problem.is_some();
        self.statistics.update(&self.status);
    }

    /// Keeps frames coming while there is something to wait for, and lets the window sleep otherwise.
    pub(super) fn end_frame(&mut self, context: &Context) {
        let status = self.runner.status();
        if std::mem::replace(&mut self.drawn_revision, self.status.revision) != status.revision {
            context.request_repaint();
        } else if status.is_busy() || self.arriving || !self.statistics.is_current(&status) {
            let elapsed = status.step.as_ref().map_or(Duration::ZERO, |step| step.elapsed());
            context.request_repaint_after((elapsed / 8).clamp(POLL[0], POLL[1]));
        }
    }
}
