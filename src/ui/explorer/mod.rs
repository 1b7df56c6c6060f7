//! The explorer: controls on the left, the board, statistics on the right and messages below.
//!
//! It is made of parts, a folder each, that meet only at the [`ExplorerState`]. A frame reads the runner's
//! status, lets each part draw, and gathers [`Action`]s from keys and buttons. Each action then goes to
//! the part that it belongs to.

mod action;
mod edit;
mod files;
mod insight;
mod keymap;
mod library;
mod notices;
mod pattern_file;
mod problem_bar;
mod run;
mod state;
mod status_line;
mod view;

use crate::ui::Route;
use egui::{CentralPanel, Context, Frame, Key, Margin, ScrollArea, SidePanel, Ui};

use super::recovery::{self, RecoveryOffer};
use super::{EngineSettings, Opening, Screen, bindings, help, settings, theme};
use action::Action;
use keymap::{Actions, KEYMAP};
pub(super) use library::PatternListing;
use state::ExplorerState;

const CONTROLS_WIDTH: f32 = 228.0;
const STATISTICS_WIDTH: f32 = 252.0;

pub(super) struct Explorer {
    state: ExplorerState,
    run: run::RunControls,
    edit: edit::Editor,
    view: view::View,
    insight: insight::Insight,
    library: library::Library,
    files: files::PatternFiles,
    status_line: status_line::StatusLine,
    help_open: bool,
}

impl Explorer {
    /// If `offer` holds work that a crash left behind, its dialog is shown over the board.
    pub(super) fn new(opening: Opening, engine_settings: EngineSettings, offer: RecoveryOffer) -> Self {
        Self {
            state: ExplorerState::new(opening, engine_settings),
            run: run::RunControls::default(),
            edit: edit::Editor::new(),
            view: view::View::default(),
            insight: insight::Insight::default(),
            library: library::Library::default(),
            files: files::PatternFiles::new(recovery::folder(), offer),
            status_line: status_line::StatusLine::default(),
            help_open: false,
        }
    }

    fn perform(&mut self, action: Action, context: &Context) {
        let state = &mut self.state;
        state.before_action();
        match action {
            Action::Run(action) => self.run.perform(action, state),
            Action::Edit(action) => self.edit.perform(action, state),
            Action::View(action) => self.view.perform(action, state, context),
            Action::Insight(action) => self.insight.perform(action, state, context),
            Action::Library => self.library.browse(context),
            Action::Files(action) => self.files.perform(action, state),
            Action::Theme => theme::toggle(context),
            Action::Controls => settings::update(context, |settings| settings.controls_open ^= true),
            Action::Statistics => ExplorerState::show_statistics(context, !state.panels.statistics),
            Action::Help => self.help_open ^= true,
        }
        context.request_repaint();
    }

    fn panels(&mut self, context: &Context, actions: &mut Actions) {
        let state = &mut self.state;
        self.status_line.show(context, state, actions);
        side_panel(context, SidePanel::left("controls"), CONTROLS_WIDTH, state.panels.controls, |ui| {
            self.files.controls(ui, state, actions);
            library::controls(ui, actions);
            run::controls::run(ui, &state.status, actions);
            self.view.controls(ui, state, actions);
            run::controls::board(ui, state.status.snapshot.rule(), actions);
        });
        let right = SidePanel::right("statistics");
        side_panel(context, right, STATISTICS_WIDTH, state.panels.statistics, |ui| {
            self.insight.controls(ui, state, actions);
        });
        self.insight.chart(context, state);
        self.run.timeline.show(context, state, actions);
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let canvas = self.view.board(ui, state);
            self.edit.board(context, &canvas, state, actions);
            problem_bar::show(context, canvas.response.rect, state, actions);
        });
        self.run.windows(context, state);
        self.library.windows(context, state);
        self.view.windows(context, state);
    }
}

fn side_panel(context: &Context, panel: SidePanel, width: f32, open: bool, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(theme::palette(context).panel);
    panel.exact_width(width).resizable(false).frame(frame).show_animated(context, open, |ui| {
        ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(16, 14)).show(ui, contents);
        });
    });
}

impl Screen for Explorer {
    fn show(&mut self, context: &Context) -> Option<Route> {
        let tabbed = bindings::are_live(context) && context.input(|input| input.key_pressed(Key::Tab));
        for action in KEYMAP.take_pressed(context) {
            self.perform(action, context);
        }
        self.state.begin_frame(context);
        let mut actions = Actions(Vec::new());
        self.panels(context, &mut actions);
        let next = self.files.windows(context, &mut self.state);
        self.help_open = self.help_open && help::show(context, &KEYMAP);
        if tabbed {
            // Tab steps here; egui must not also hand the keyboard to a widget.
            context.memory_mut(|memory| memory.stop_text_input());
        }
        for action in actions.0 {
            self.perform(action, context);
        }
        if self.state.notices.notice.is_some() {
            context.request_repaint();
        }
        self.state.end_frame(context);
        next
    }

    fn title(&self) -> Option<&str> {
        Some(&self.state.file.title)
    }

    fn close(&mut self, context: &Context) {
        self.perform(Action::Files(action::FilesAction::Quit), context);
    }
}
