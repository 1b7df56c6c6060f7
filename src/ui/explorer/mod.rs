//! The explorer: controls on the left, the board, statistics on the right and messages below.
//!
//! It is made of parts, a folder each, that meet only at a tab's [`ExplorerState`]. A frame reads the runner's
//! status, lets each part draw, and gathers [`Action`]s from keys and buttons. Each action then goes to
//! the part that it belongs to.

mod action;
mod commands;
mod edit;
mod embedded;
mod files;
mod highlights;
mod insight;
mod library;
mod notices;
mod object_row;
mod panels;
mod pattern_file;
mod problem_bar;
mod run;
mod scripts;
mod soup_search;
mod state;
mod status_line;
mod tabs;
mod view;

use crate::ui::Route;
use egui::{CentralPanel, Context, Frame, Key};

use super::recovery::{self, RecoveryOffer};
use super::{EngineSettings, Opening, Screen, bindings, game, link, theme, window_requests};
use action::Action;
use commands::Actions;
pub(super) use embedded::Embedded;
use files::Exit;
pub(super) use library::PatternListing;
use panels::{OpenPanels, Panel};
use state::ExplorerState;
use tabs::{Tab, Tabs};

pub(super) struct Explorer {
    tabs: Tabs,
    edit: edit::Editor,
    library: library::Library,
    scripts: scripts::Scripts,
    palette: commands::CommandPalette,
    soup_search: soup_search::SoupSearch,
    status_line: status_line::StatusLine,
    offer: RecoveryOffer,
    help_open: bool,
}

impl Explorer {
    /// If `offer` holds work that a crash left behind, its dialog is shown over the board.
    pub(super) fn new(opening: Opening, engine_settings: EngineSettings, offer: RecoveryOffer) -> Self {
        Self {
            tabs: Tabs::new(opening, engine_settings, recovery::folder()),
            edit: edit::Editor::new(),
            library: library::Library::default(),
            scripts: scripts::Scripts::default(),
            palette: commands::CommandPalette::default(),
            soup_search: soup_search::SoupSearch::new(),
            status_line: status_line::StatusLine::default(),
            offer,
            help_open: false,
        }
    }

    fn perform(&mut self, action: Action, context: &Context) {
        context.request_repaint();
        if !self.scripts.admits(action, &mut self.tabs) {
            return;
        }
        self.tabs.before_action();
        let Tab { id, state, run, view, insight, files } = self.tabs.current_mut();
        self.edit.work_on(*id);
        match self.edit.action_for_paste(action) {
            Action::Run(action) => run.perform(action, state),
            Action::Edit(action) => self.edit.perform(action, state, context),
            Action::View(action) => view.perform(action, state, context),
            Action::Insight(action) => insight.perform(action, state, context),
            Action::Files(action) => files.perform(action, state),
            Action::Tabs(action) => self.tabs.perform(action),
            Action::Scripts(action) => self.scripts.perform(action, &mut self.tabs, context),
            Action::Library => self.library.browse(context),
            Action::SoupSearch => self.soup_search.toggle(context, state),
            Action::CopyLink => link::share(context, state.link_request(context)),
            Action::Palette => self.palette.open(),
            Action::Theme => theme::toggle(context),
            Action::Controls => OpenPanels::set(context, Panel::Controls, !state.panels.controls),
            Action::Statistics => OpenPanels::set(context, Panel::Statistics, !state.panels.statistics),
            Action::Help => self.help_open ^= true,
        }
    }

    fn panels(&mut self, context: &Context, actions: &mut Actions) {
        commands::menu_bar(context, &mut self.scripts.list, actions);
        let Tab { state, run, view, insight, files, .. } = self.tabs.current_mut();
        self.status_line.show(context, state, actions);
        Panel::Controls.show(context, state.panels.controls, |ui| {
            files.controls(ui, state, actions);
            library::controls(ui, actions);
            run::controls::run(ui, &state.status, actions);
            view.controls(ui, state, actions);
            run::controls::board(ui, state.status.snapshot.rule(), actions);
        });
        Panel::Statistics.show(context, state.panels.statistics, |ui| insight.controls(ui, state, actions));
        self.soup_search.show(context, state);
        insight.update(context, state);
        insight.show_large_chart(context, state);
        run.timeline.show(context, state, actions);
        self.scripts.output_panel(context);
        self.tabs.strip(context, actions);
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let room = ui.available_rect_before_wrap();
            let canvas = self.tabs.boards(ui, actions);
            let Tab { id, state, .. } = self.tabs.current_mut();
            self.edit.work_on(*id);
            if self.scripts.is_running() {
                self.edit.board_under_script(&canvas, room, state, actions, self.scripts.collects_events());
            } else {
                self.edit.board(&canvas, room, state, actions);
                problem_bar::show(context, room, state, actions);
            }
            self.scripts.board(&canvas, room, &self.tabs, &self.edit);
        });
    }

    /// Shows the dialogs. Returns the screen to go to, if another.
    fn windows(&mut self, context: &Context, actions: &mut Actions) -> Option<Route> {
        self.help_open = self.help_open && commands::show_help(context);
        self.scripts.windows(context, &mut self.tabs);
        if self.scripts.is_running() {
            return None;
        }
        let Tab { state, run, view, files, .. } = self.tabs.current_mut();
        let engine_settings = state.engine_settings;
        run.windows(context, state);
        view.windows(context, state);
        self.library.windows(context, state);
        self.edit.windows(context, state);
        self.palette.show(context, actions);
        if let Some(recovered) = self.offer.show(context, engine_settings) {
            state.requests.new_tab = Some(recovered);
            // The crash may have left other tabs too.
            self.offer = RecoveryOffer::find(recovery::folder());
        }
        let exit = files.windows(context, state)?;
        match self.tabs.leave(exit)? {
            Exit::Tab | Exit::Home => Some(Route::Start(None)),
            Exit::Invitation(invitation) => Some(Route::Text(Some(invitation))),
            Exit::Game(path) => Some(Route::File(path)),
            Exit::Challenge(setup) => Some(game::solo_game(context, *setup, engine_settings)),
            Exit::Quit => {
                window_requests::quit(context);
                None
            }
        }
    }
}

impl Screen for Explorer {
    fn show(&mut self, context: &Context) -> Option<Route> {
        let tabbed = bindings::are_live(context) && context.input(|input| input.key_pressed(Key::Tab));
        self.scripts.take_keys(context);
        self.edit.take_paste_keys(context, &mut self.tabs.current_mut().state);
        // Esc closes a menu, and must not also deselect.
        if !commands::is_menu_open(context) {
            for action in commands::take_pressed(context) {
                self.perform(action, context);
            }
        }
        let mut actions = Actions(Vec::new());
        self.scripts.update(context, &mut self.tabs, &mut self.edit, &mut actions);
        self.tabs.begin_frame(context);
        self.panels(context, &mut actions);
        let next = self.windows(context, &mut actions);
        if tabbed {
            // Tab steps here; egui must not also hand the keyboard to a widget.
            context.memory_mut(|memory| memory.stop_text_input());
        }
        for action in actions.0 {
            self.perform(action, context);
        }
        let state = &self.tabs.current().state;
        if state.notices.notice.is_some() || state.requests.new_tab.is_some() {
            context.request_repaint();
        }
        self.tabs.end_frame(context);
        next
    }

    fn title(&self) -> Option<&str> {
        Some(&self.tabs.current().state.file.title)
    }

    fn summary(&self) -> Option<String> {
        self.tabs.current().state.summary()
    }

    fn close(&mut self, context: &Context) {
        self.perform(Action::Files(action::FilesAction::Quit), context);
    }
}
