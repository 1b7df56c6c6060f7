//! The start screen: a menu and the recent files, beside a running pattern.

mod backdrop;
mod entries;

use std::path::PathBuf;

use crate::ui::Route;
use egui::{CentralPanel, Context, Frame, Key, Rect, RichText, ScrollArea, Ui, UiBuilder, pos2, vec2};

use super::bindings::Chord::{Char, Command, Held, Once};
use super::bindings::{Group, Keymap, bind};
use super::dialog::FilePicker;
use super::loading::{self, Loader};
use super::recovery::{self, RecoveryOffer};
use super::{EngineSettings, Opening, Screen, game, settings, theme, widgets, window_requests};
use backdrop::Backdrop;
use entries::{COLUMNS, ROW_HEIGHT, StartTarget};
use explore::library;
use session::library::Catalog;

const MENU_WIDTH: f32 = 600.0;
const RECENT_FILES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum StartAction {
    Up,
    Down,
    Across,
    Choose,
    New,
    Open,
    Paste,
    Theme,
    Quit,
}

const KEYMAP: Keymap<StartAction> = Keymap(&[Group {
    title: "Start",
    bindings: &[
        bind(StartAction::Up, "Up", &[Held(Key::ArrowUp)]),
        bind(StartAction::Down, "Down", &[Held(Key::ArrowDown)]),
        bind(StartAction::Across, "The other column", &[Held(Key::ArrowLeft), Held(Key::ArrowRight)]),
        bind(StartAction::Choose, "Choose", &[Once(Key::Enter)]),
        bind(StartAction::New, "New pattern", &[Command(Key::N)]),
        bind(StartAction::Open, "Open a file", &[Command(Key::O)]),
        bind(StartAction::Paste, "Open the clipboard's pattern or link", &[Command(Key::V)]),
        bind(StartAction::Theme, "Light or dark", &[Char('t')]),
        bind(StartAction::Quit, "Quit", &[Command(Key::Q)]),
    ],
    gestures: &[],
}]);

pub(super) struct Start {
    engine_settings: EngineSettings,
    backdrop: Option<Backdrop>,
    /// A column, and a line of it.
    selected: (usize, usize),
    /// Whether the line above the columns is selected instead, if there is a game to continue.
    is_on_continue: bool,
    games: Catalog,
    resume: Option<game::ResumeDialog>,
    to_open: Option<PathBuf>,
    picker: FilePicker,
    loader: Loader,
    offer: RecoveryOffer,
    problem: Option<String>,
}

impl Start {
    pub(super) fn new(engine_settings: EngineSettings, problem: Option<String>) -> Self {
        Self {
            engine_settings,
            backdrop: Backdrop::new(),
            selected: (0, 0),
            is_on_continue: true,
            games: Catalog::scan(::game::replay::folder::path(), engine_settings),
            resume: None,
            to_open: None,
            picker: FilePicker::new(),
            loader: Loader::default(),
            offer: RecoveryOffer::find(recovery::folder()),
            problem,
        }
    }

    /// Goes straight on to a file of any kind.
    pub(super) fn opening(self, path: PathBuf) -> Self {
        Self { to_open: Some(path), ..self }
    }

    fn choose(&mut self, target: StartTarget, context: &Context) -> Option<Route> {
        match target {
            StartTarget::Explore => {
                self.open(Opening::built_in(&library::DEFAULT_PATTERN, self.engine_settings))
            }
            StartTarget::Draw => self.open(Opening::empty(self.engine_settings)),
            StartTarget::Browse => {
                self.picker.open_file();
                None
            }
            StartTarget::Clipboard => Some(Route::Text(None)),
            StartTarget::Tutorial => game::tutorial(context, self.engine_settings)
                .map_err(|problem| self.problem = Some(problem))
                .ok(),
            StartTarget::Menu(page) => Some(Route::Menu(Some(page), None)),
        }
    }

    fn open(&mut self, opening: Result<Opening, String>) -> Option<Route> {
        let opening = opening.map_err(|problem| self.problem = Some(problem)).ok()?;
        Some(Route::Explorer(Box::new(opening)))
    }

    fn perform(&mut self, action: StartAction, context: &Context) -> Option<Route> {
        let (column, line) = self.selected;
        let entries = COLUMNS[column].1;
        let unfinished = self.games.latest_unfinished();
        let selected_game = if self.is_on_continue { unfinished } else { None };
        if let (StartAction::Choose, Some((entry, summary))) = (action, selected_game) {
            self.resume = Some(game::ResumeDialog::new(entry.path.clone(), None, summary.players.clone()));
            return None;
        }
        if matches!(action, StartAction::Up | StartAction::Down | StartAction::Across) {
            self.is_on_continue = action == StartAction::Up && line == 0 && unfinished.is_some();
        }
        match action {
            StartAction::Up | StartAction::Down if self.is_on_continue || selected_game.is_some() => {
                self.selected.1 = 0
            }
            StartAction::Up => self.selected.1 = (line + entries.len() - 1) % entries.len(),
            StartAction::Down => self.selected.1 = (line + 1) % entries.len(),
            StartAction::Across => self.selected = (1 - column, line.min(COLUMNS[1 - column].1.len() - 1)),
            StartAction::Choose => return self.choose(entries[line].target, context),
            StartAction::New => return self.choose(StartTarget::Draw, context),
            StartAction::Open => self.picker.open_file(),
            StartAction::Paste => return Some(Route::Text(None)),
            StartAction::Theme => theme::toggle(context),
            StartAction::Quit => window_requests::quit(context),
        }
        None
    }

    fn menu(&mut self, ui: &mut Ui, actions: &mut Vec<StartAction>) {
        let palette = theme::palette(ui.ctx());
        ui.spacing_mut().item_spacing = vec2(12.0, 2.0);
        inset(ui, |ui| {
            ui.label(RichText::new("Hashland").size(52.0).extra_letter_spacing(-1.5));
            ui.label(RichText::new("The Game of Life, at any scale").size(15.0).color(palette.text_muted));
            if let Some(problem) = &self.problem {
                ui.add_space(8.0);
                ui.label(RichText::new(problem).color(palette.error));
            }
        });
        ui.add_space(10.0);
        let has_moved = ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0));
        let is_pointed_at = |response: &egui::Response| response.clicked() || response.hovered() && has_moved;
        let mut is_on_continue = false;
        if let Some((_, summary)) = self.games.latest_unfinished() {
            let response = entries::continue_row(ui, summary, self.is_on_continue);
            self.is_on_continue |= is_pointed_at(&response);
            is_on_continue = self.is_on_continue;
            actions.extend(response.clicked().then_some(StartAction::Choose));
        }
        ui.columns(if widgets::is_narrow(ui.ctx()) { 1 } else { COLUMNS.len() }, |columns| {
            for (column, (heading, entries)) in COLUMNS.into_iter().enumerate() {
                let ui = &mut columns[column % columns.len()];
                inset(ui, |ui| widgets::section(ui, heading));
                ui.add_space(4.0);
                for (line, entry) in entries.iter().enumerate() {
                    let response =
                        entries::row(ui, entry, !is_on_continue && (column, line) == self.selected);
                    if is_pointed_at(&response) {
                        self.selected = (column, line);
                        self.is_on_continue = false;
                    }
                    actions.extend(response.clicked().then_some(StartAction::Choose));
                }
            }
            self.recent_files(&mut columns[0]);
        });
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        let settings = settings::get(ui.ctx());
        if !settings.recent_files.is_empty() {
            ui.add_space(10.0);
            inset(ui, |ui| widgets::section(ui, "Recent"));
        }
        Frame::new().inner_margin(egui::Margin::symmetric(8, 4)).show(ui, |ui| {
            for path in settings.recent_files.iter().take(RECENT_FILES) {
                if widgets::file_row(ui, path).clicked() {
                    self.to_open = Some(path.clone());
                }
            }
        });
    }

    fn page(&mut self, ui: &mut Ui, actions: &mut Vec<StartAction>) {
        let screen = ui.max_rect();
        let left = (screen.width() * 0.06).min((screen.width() - MENU_WIDTH) / 2.0).max(0.0);
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.show(ui.painter(), left + MENU_WIDTH);
        }
        let top = ((screen.height() - 200.0 - ROW_HEIGHT * COLUMNS[1].1.len() as f32) * 0.42).max(12.0);
        let top = if widgets::is_narrow(ui.ctx()) { 12.0 } else { top };
        let area = Rect::from_min_max(
            pos2(left, top),
            pos2((left + MENU_WIDTH).min(screen.right()), screen.bottom()),
        );
        ui.scope_builder(UiBuilder::new().max_rect(area), |ui| {
            ScrollArea::vertical()
                .drag_to_scroll(platform::page::IS_PAGE)
                .show(ui, |ui| self.menu(ui, actions));
        });
        let corner = match widgets::is_narrow(ui.ctx()) {
            true => screen.right_top() + vec2(-40.0, 14.0),
            false => screen.left_bottom() + vec2(8.0, -32.0),
        };
        let corner = Rect::from_min_size(corner, vec2(26.0, 26.0));
        ui.scope_builder(UiBuilder::new().max_rect(corner), |ui| {
            let response = ui.add(widgets::Button::new(theme::other_icon(ui.ctx())).compact());
            actions.extend(response.clicked().then_some(StartAction::Theme));
            KEYMAP.binding(StartAction::Theme).map(|binding| widgets::explained(response, binding));
        });
    }
}

/// Lines text up with the menu's icons.
fn inset(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(egui::Margin::symmetric(16, 0)).show(ui, contents);
}

impl Screen for Start {
    fn show(&mut self, context: &Context) -> Option<Route> {
        self.problem = settings::take_problem(context).or(self.problem.take());
        self.games.update();
        if self.games.is_scanning() {
            context.request_repaint_after(std::time::Duration::from_millis(60));
        }
        let mut actions = KEYMAP.take_pressed(context);
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.page(ui, &mut actions));
        match loading::chosen_file(&mut self.picker, context).or(self.to_open.take()) {
            Some(path) if game::is_game_file(&path) => return Some(Route::File(path)),
            Some(path) => self.loader.load(path, self.engine_settings),
            None => {}
        }
        if let Some(game) = game::ResumeDialog::show(&mut self.resume, context, self.engine_settings) {
            return Some(game);
        }
        let loaded = self.loader.show(context);
        if let Some(opening) = loaded.or_else(|| self.offer.show(context, self.engine_settings).map(Ok)) {
            return self.open(opening);
        }
        actions.into_iter().find_map(|action| {
            context.request_repaint();
            self.perform(action, context)
        })
    }
}
