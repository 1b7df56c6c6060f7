//! The explorer: controls on the left, the board, statistics on the right and messages below.
//!
//! It is made of parts, a folder each, that meet only at the [`Desk`]. A frame reads the runner's
//! status, lets each part draw, and gathers [`Action`]s from keys and buttons. Each action then goes to
//! the part that it belongs to.

mod actions;
mod desk;
mod edit;
mod files;
mod insight;
mod library;
mod opening;
mod problem_bar;
mod run;
mod status_line;
mod view;

use egui::{CentralPanel, Context, Frame, Key, Margin, ScrollArea, SidePanel, Ui};

use super::recovery::{self, Offer};
use super::{EngineSettings, Screen, bindings, help, settings, theme};
use actions::{Action, Actions, KEYMAP};
use desk::Desk;
pub(super) use files::Stamp;
pub(super) use library::Shelves;
pub(super) use opening::Opening;

const CONTROLS_WIDTH: f32 = 228.0;
const STATISTICS_WIDTH: f32 = 252.0;

pub(super) struct Explorer {
    desk: Desk,
    run: run::Run,
    edit: edit::Editor,
    view: view::View,
    insight: insight::Insight,
    library: library::Library,
    files: files::Files,
    status_line: status_line::StatusLine,
    help_open: bool,
}

impl Explorer {
    /// The offer of work from a crash is made over the board.
    pub(super) fn new(opening: Opening, setup: EngineSettings, offer: Offer) -> Self {
        Self {
            desk: Desk::new(opening, setup),
            run: run::Run::new(),
            edit: edit::Editor::new(),
            view: view::View::new(),
            insight: insight::Insight::new(),
            library: library::Library::new(),
            files: files::Files::new(recovery::folder(), offer),
            status_line: status_line::StatusLine::default(),
            help_open: false,
        }
    }

    fn perform(&mut self, action: Action, context: &Context) {
        let desk = &mut self.desk;
        desk.before_action();
        match action {
            Action::Run(action) => self.run.perform(action, desk),
            Action::Edit(action) => self.edit.perform(action, desk),
            Action::View(action) => self.view.perform(action, desk, context),
            Action::Insight(action) => self.insight.perform(action, desk, context),
            Action::Library => self.library.browse(context),
            Action::Files(action) => self.files.perform(action, desk),
            Action::Theme => theme::toggle(context),
            Action::Controls => settings::update(context, |settings| settings.controls_open ^= true),
            Action::Statistics => Desk::show_statistics(context, !desk.statistics_open),
            Action::Help => self.help_open ^= true,
        }
        context.request_repaint();
    }

    fn panels(&mut self, context: &Context, actions: &mut Actions) {
        let desk = &mut self.desk;
        self.status_line.show(context, desk, actions);
        side_panel(context, SidePanel::left("controls"), CONTROLS_WIDTH, desk.controls_open, |ui| {
            self.files.controls(ui, desk, actions);
            library::controls(ui, actions);
            run::controls::run(ui, &desk.status, actions);
            self.view.controls(ui, desk, actions);
            run::controls::board(ui, desk.status.snapshot.rule(), actions);
        });
        side_panel(context, SidePanel::right("statistics"), STATISTICS_WIDTH, desk.statistics_open, |ui| {
            self.insight.controls(ui, desk, actions);
        });
        self.insight.chart(context, desk);
        self.run.timeline(context, desk, actions);
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let canvas = self.view.board(ui, desk);
            self.edit.board(context, &canvas, desk, actions);
            problem_bar::show(context, canvas.response.rect, desk, actions);
        });
        self.run.windows(context, desk);
        self.library.windows(context, desk);
        self.view.windows(context, desk);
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
    fn show(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        let tabbed = bindings::are_live(context) && context.input(|input| input.key_pressed(Key::Tab));
        for action in KEYMAP.take_pressed(context) {
            self.perform(action, context);
        }
        self.desk.begin_frame(context);
        let mut actions = Actions(Vec::new());
        self.panels(context, &mut actions);
        let next = self.files.windows(context, &mut self.desk);
        self.help_open = self.help_open && help::show(context, &KEYMAP);
        if tabbed {
            // Tab steps here; egui must not also hand the keyboard to a widget.
            context.memory_mut(|memory| memory.stop_text_input());
        }
        for action in actions.0 {
            self.perform(action, context);
        }
        if self.desk.notice.is_some() {
            context.request_repaint();
        }
        self.desk.end_frame(context);
        next
    }

    fn title(&self) -> Option<&str> {
        Some(&self.desk.title)
    }

    fn close(&mut self, context: &Context) {
        self.perform(Action::Files(files::FilesAction::Quit), context);
    }
}
