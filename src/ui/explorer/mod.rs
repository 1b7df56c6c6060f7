//! The explorer: one pattern, running or paused, with its controls and a status line.
//!
//! A frame reads the runner's status, draws each panel from it, and gathers [`Action`]s from keys and
//! buttons. Only [`Explorer::perform`] acts on them.

mod actions;
mod controls;
mod patterns;
mod status_line;

use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Key};

use super::board::{BoardView, Scene};
use super::{Screen, help, theme};
use crate::engine::{Store, Universe};
use crate::explore::library::{ENTRIES, Entry};
use crate::explore::{Runner, Speed, Status, Surveyor};
use crate::formats::Document;
use crate::life::{Point, Rect};
use actions::{Action, Actions, KEYMAP};

/// The share of the view that an arrow key moves it by.
const PAN: f64 = 0.1;

/// How often to look for news while a slow step runs.
const POLL: Duration = Duration::from_millis(60);

/// A fit that waits for the pattern's bounds to be measured.
struct PendingFit {
    /// Figures older than this revision will not do. Unknown until the runner has caught up.
    revision: Option<u64>,
    /// The cells to leave on every side, for the pattern to grow into.
    margin: u32,
}

pub(super) struct Explorer {
    store: Store,
    runner: Runner,
    surveyor: Surveyor,
    board: BoardView,
    title: String,
    /// What went wrong with the last thing asked for. The next action clears it.
    problem: Option<String>,
    pending_fit: Option<PendingFit>,
    hovered_cell: Option<Point>,
    drawn_revision: u64,
    controls_open: bool,
    help_open: bool,
}

impl Explorer {
    fn new(universe: Universe, title: String, store: Store) -> Self {
        Self {
            store,
            runner: Runner::new(universe),
            surveyor: Surveyor::new(),
            board: BoardView::new(),
            title,
            problem: None,
            pending_fit: Some(PendingFit { revision: None, margin: 0 }),
            hovered_cell: None,
            drawn_revision: 0,
            controls_open: true,
            help_open: false,
        }
    }

    /// Opens on a document, paused, with the whole pattern in view.
    pub(super) fn opening(document: Document, title: String, store: Store) -> Self {
        let mut explorer = Self::new(document.universe, title, store);
        explorer.problem = (!document.warnings.is_empty()).then(|| document.warnings.join("\n"));
        if let Some(settings) = document.settings {
            explorer.runner.set_speed(Speed::nearest(settings.speed));
        }
        explorer
    }

    /// Opens on a built-in pattern, running.
    pub(super) fn showing(entry: &Entry, store: Store) -> Result<Self, String> {
        let mut explorer = Self::new(entry.universe(&store)?, entry.name.into(), store);
        explorer.present(entry);
        explorer.runner.run();
        Ok(explorer)
    }

    /// Frames and paces a built-in pattern that has just been loaded.
    fn present(&mut self, entry: &Entry) {
        let (margin, speed) = patterns::staging(entry.category);
        self.title = entry.name.into();
        self.pending_fit = Some(PendingFit { revision: None, margin });
        self.runner.set_speed(speed);
    }

    fn perform(&mut self, action: Action, context: &Context) {
        let status = self.runner.status();
        let change_speed =
            |speed: Option<Speed>| speed.into_iter().for_each(|speed| self.runner.set_speed(speed));
        self.problem = None;
        match action {
            Action::RunOrPause if is_advancing(&status) => self.runner.pause(),
            Action::RunOrPause => self.runner.run(),
            Action::Step => self.runner.advance(status.speed.step()),
            Action::NextGeneration => self.runner.advance(1.into()),
            Action::Faster => change_speed(status.speed.faster()),
            Action::Slower => change_speed(status.speed.slower()),
            Action::Reset => self.runner.reset(),
            Action::Fit => self.pending_fit = Some(PendingFit { revision: None, margin: 0 }),
            Action::ZoomIn => self.board.zoom_step(true),
            Action::ZoomOut => self.board.zoom_step(false),
            Action::PanLeft => self.board.pan([-PAN, 0.0]),
            Action::PanRight => self.board.pan([PAN, 0.0]),
            Action::PanUp => self.board.pan([0.0, -PAN]),
            Action::PanDown => self.board.pan([0.0, PAN]),
            Action::GridLines => self.board.grid_lines ^= true,
            Action::Theme => theme::toggle(context),
            Action::Controls => self.controls_open ^= true,
            Action::Help => self.help_open ^= true,
            Action::OpenEntry(index) => match ENTRIES[index].universe(&self.store) {
                Ok(universe) => {
                    self.runner.load(universe);
                    self.present(&ENTRIES[index]);
                    self.runner.run();
                }
                Err(problem) => self.problem = Some(problem),
            },
        }
        context.request_repaint();
    }

    /// Fits the view once the bounds are known. A bounded grid is shown whole if it is empty.
    fn fit_when_measured(&mut self, status: &Status) {
        let Some(fit) = self.pending_fit.as_mut().filter(|_| status.caught_up) else { return };
        let revision = *fit.revision.get_or_insert(status.revision);
        let Some(statistics) = self.surveyor.latest().filter(|latest| latest.revision >= revision) else {
            return;
        };
        let area = statistics.bounds.clone().or_else(|| status.snapshot.rule().grid().bounds());
        let Rect { corner, width, height } = area.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
        let margin = fit.margin;
        self.board.fit(Rect::new(
            &corner - &Point::new(margin, margin),
            width + 2 * margin,
            height + 2 * margin,
        ));
        self.pending_fit = None;
    }

    /// Keeps frames coming while there is something to wait for, and lets the window sleep otherwise.
    fn request_frames(&mut self, context: &Context, status: &Status) {
        if std::mem::replace(&mut self.drawn_revision, status.revision) != status.revision {
            context.request_repaint();
        } else if status.is_busy() || !self.surveyor.is_current(status) {
            context.request_repaint_after(POLL);
        }
    }
}

/// Whether the run button would now pause: during a run, or a single step long enough to notice.
fn is_advancing(status: &Status) -> bool {
    status.running || slow_step_progress(status).is_some()
}

/// How far along a step is that has kept the user waiting.
fn slow_step_progress(status: &Status) -> Option<f32> {
    let step = status.step.as_ref().filter(|step| step.elapsed() > Duration::from_millis(400));
    step.map(|step| step.progress())
}

impl Screen for Explorer {
    fn show(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        let tabbed = !context.wants_keyboard_input() && context.input(|input| input.key_pressed(Key::Tab));
        for action in KEYMAP.take_pressed(context) {
            self.perform(action, context);
        }
        let status = self.runner.status();
        self.surveyor.update(&status);
        self.fit_when_measured(&status);

        let mut actions = Actions(Vec::new());
        status_line::show(context, self, &status, &mut actions);
        controls::show(context, self, &status, &mut actions);
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let (snapshot, revision) = (&status.snapshot, status.revision);
            let scene = Scene { pattern: snapshot.pattern(), revision, grid: snapshot.rule().grid() };
            let hovered = self.board.show(ui, &scene).hovered_cell();
            if hovered != self.hovered_cell {
                self.hovered_cell = hovered;
                context.request_repaint();
            }
        });
        self.help_open = self.help_open && help::show(context, &KEYMAP);
        if tabbed {
            // Tab steps here; egui must not also hand the keyboard to a widget.
            context.memory_mut(|memory| memory.stop_text_input());
        }

        for action in actions.0 {
            self.perform(action, context);
        }
        self.request_frames(context, &status);
        None
    }
}
