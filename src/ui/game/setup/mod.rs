//! The game's menu: a list of pages on the left, and the page that sets up a mode or lists the recordings.

mod challenges;
#[cfg(any(test, fuzzing))]
pub(super) mod fuzz;
mod local;
mod new_game;
mod shared_solution;
mod unfinished;

use std::time::Duration;

use egui::{
    Align2, CentralPanel, Context, FontId, Frame, Key, Margin, RichText, ScrollArea, Sense, SidePanel,
    TopBottomPanel, Ui, UiBuilder, vec2,
};
use egui_phosphor::regular as icon;

use super::controls::options;
use super::launch::{self, Launch};
use super::library::RecordingList;
use super::lobby::{JoinForm, RehostDialog};
use super::pages::Page;
use super::resume::ResumeDialog;
use crate::ui::dialog::FilePicker;
use crate::ui::link::{self, LinkRequest};
use crate::ui::widgets::{self, Button};
use crate::ui::{EngineSettings, Route, Screen, form, settings, theme, window_requests};
use challenges::{ChallengeChoice, Challenges};
use game::replay::{Replay, folder};
use new_game::NewGamePage;
use session::game_plan::GameKind;
use session::library::Catalog;
pub(in crate::ui) use shared_solution::record_solution;

const PAGE_LIST_WIDTH: f32 = 208.0;
const WIDEST_PAGE: f32 = 1100.0;
/// In a window narrower than this, the list of pages has only icons.
const WIDE_LAYOUT: f32 = 1000.0;

pub(in crate::ui) struct Menu {
    engine_settings: EngineSettings,
    /// None means the page that was last shown, which the first frame looks up.
    page: Option<Page>,
    catalog: Catalog,
    new_game: Option<NewGamePage>,
    challenges: Challenges,
    list: RecordingList,
    resume: Option<ResumeDialog>,
    join: JoinForm,
    onward: Option<RehostDialog>,
    picker: FilePicker,
    problem: Option<String>,
}

impl Menu {
    pub(in crate::ui) fn new(
        page: Option<Page>,
        engine_settings: EngineSettings,
        problem: Option<String>,
    ) -> Self {
        Self {
            engine_settings,
            page,
            catalog: Catalog::scan(folder::path(), engine_settings),
            new_game: None,
            challenges: Challenges::new(engine_settings),
            list: RecordingList::default(),
            resume: None,
            join: JoinForm::default(),
            onward: None,
            picker: FilePicker::new(),
            problem,
        }
    }

    /// Shows the list of pages. Returns whether the user wants the start screen.
    fn page_list(&mut self, context: &Context, shown: Page) -> bool {
        if widgets::is_narrow(context) {
            return self.page_bar(context, shown);
        }
        let width = if context.screen_rect().width() < WIDE_LAYOUT { 64.0 } else { PAGE_LIST_WIDTH };
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(10, 16));
        let panel = SidePanel::left("pages").exact_width(width).resizable(false).frame(frame);
        let back = panel.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let back = tab(ui, icon::ARROW_LEFT, "Start screen", false);
            for page in Page::offered() {
                if matches!(page, Page::Challenges | Page::Host | Page::Recordings) {
                    ui.add_space(14.0);
                }
                if tab(ui, page.icon(), page.name(), page == shown) {
                    self.turn_to(page, context);
                }
            }
            back
        });
        back.inner
    }

    /// As [`Menu::page_list`], for a narrow window.
    fn page_bar(&mut self, context: &Context, shown: Page) -> bool {
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(6);
        let mut chosen = shown;
        let back = TopBottomPanel::top("page bar").frame(frame).show(context, |ui| {
            let row = ui.horizontal(|ui| {
                let back = ui.add(Button::new(icon::ARROW_LEFT).text("Start screen", 130.0)).clicked();
                let pages: Vec<_> = Page::offered().map(|page| (page, page.name())).collect();
                ui.spacing_mut().interact_size.y = widgets::CONTROL;
                options::pick(ui, "page", &mut chosen, &pages);
                back
            });
            row.inner
        });
        if chosen != shown {
            self.turn_to(chosen, context);
        }
        back.inner
    }

    fn turn_to(&mut self, page: Page, context: &Context) {
        self.page = Some(page);
        self.new_game = None;
        self.join = JoinForm::default();
        self.problem = None;
        context.request_repaint();
    }

    fn page(&mut self, ui: &mut Ui, page: Page) -> Option<Launch> {
        if let (None, Some(kind)) = (&self.new_game, page.kind()) {
            self.new_game = Some(NewGamePage::new(kind, ui.ctx(), self.engine_settings));
        }
        let is_own_map = page == Page::Challenges && self.new_game.is_some();
        let (name, introduction) = match is_own_map {
            true => (
                "A challenge together, or of your own",
                "Take a built-in one with friends or bots, or clear a bitmap or any pattern file.",
            ),
            false => (page.name(), page.introduction()),
        };
        ui.label(RichText::new(name).size(24.0));
        form::note(ui, introduction);
        for problem in self.problem.iter().chain(&self.catalog.contents.problem) {
            ui.colored_label(theme::palette(ui.ctx()).error, problem);
        }
        ui.add_space(10.0);
        match (page, &mut self.new_game) {
            (_, Some(new_game)) => new_game.show(ui, &self.catalog),
            (Page::Challenges, _) => match self.challenges.show(ui, &self.catalog)? {
                ChallengeChoice::Launch(launch) => Some(launch),
                ChallengeChoice::OwnMap => {
                    self.new_game = Some(NewGamePage::new(GameKind::OwnMap, ui.ctx(), self.engine_settings));
                    ui.ctx().request_repaint();
                    None
                }
            },
            (Page::Join, _) => {
                ui.set_max_width(ui.available_width().min(560.0));
                ScrollArea::vertical().show(ui, |ui| self.join.show(ui)).inner.map(Launch::Lobby)
            }
            (Page::Recordings, _) => self.list.show(ui, &mut self.catalog, entered(ui)),
            _ => {
                ui.set_max_width(ui.available_width().min(560.0));
                ScrollArea::vertical().show(ui, local::show);
                None
            }
        }
    }

    fn launch(&mut self, launch: Launch, context: &Context) -> Option<Route> {
        match launch {
            Launch::New(game, bots) => return Some(launch::new_game(*game, bots, self.engine_settings)),
            Launch::Watch(path) => return Some(Route::Viewer(path, 0)),
            Launch::Share(path) => {
                link::share(context, LinkRequest::recording(path, self.engine_settings.store()))
            }
            Launch::Lobby(request) => return Some(Route::Lobby(request)),
            Launch::HostOnward(path) => self.onward = Some(RehostDialog::new(path)),
            Launch::Resume(path, names) => self.resume = Some(ResumeDialog::new(path, None, names)),
        }
        None
    }

    /// Opens a chosen recording. Any other file becomes the map of this page's game, or of a new challenge.
    fn take_file(&mut self, context: &Context) -> Option<Route> {
        let path = crate::ui::loading::chosen_file(&mut self.picker, context)?;
        let new_game = self.new_game.as_mut().filter(|new_game| new_game.takes_field());
        match new_game {
            _ if Replay::is_at(&path) => return Some(Route::File(path)),
            Some(new_game) => new_game.read_field(path),
            None => {
                self.turn_to(Page::Challenges, context);
                let own_map = NewGamePage::new(GameKind::OwnMap, context, self.engine_settings);
                self.new_game.insert(own_map).read_field(path);
            }
        }
        None
    }
}

/// Whether a key was pressed that no field or dialog wants.
fn pressed(context: &Context, modifiers: egui::Modifiers, key: Key) -> bool {
    // A field gives up the keyboard as the frame of its Enter or Esc begins, so the last frame counts too.
    let was_taken = context.data(|data| data.get_temp(egui::Id::new("menu keys taken"))).unwrap_or(false);
    let is_fresh = |event: &egui::Event| {
        matches!(event, egui::Event::Key { key: it, pressed: true, repeat: false, modifiers: held, .. }
            if *it == key && held.matches_exact(modifiers))
    };
    !was_taken && !keys_are_taken(context) && context.input(|input| input.events.iter().any(is_fresh))
}

fn entered(ui: &Ui) -> bool {
    pressed(ui.ctx(), egui::Modifiers::NONE, Key::Enter)
}

fn keys_are_taken(context: &Context) -> bool {
    context.wants_keyboard_input()
        || context.memory(|memory| memory.top_modal_layer().is_some() || memory.any_popup_open())
}

/// Returns whether it was clicked.
fn tab(ui: &mut Ui, symbol: &str, name: &str, selected: bool) -> bool {
    let palette = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::CLICK);
    if selected || response.hovered() {
        ui.painter().rect_filled(rect, 8, palette.control);
    }
    let (start, ink) = (rect.left_center(), if selected { palette.accent } else { palette.text_muted });
    ui.painter().text(start + vec2(13.0, 0.0), Align2::LEFT_CENTER, symbol, theme::icons(18.0), ink);
    if rect.width() < 100.0 {
        return response.on_hover_text(name).clicked();
    }
    let font = FontId::proportional(14.0);
    ui.painter().text(start + vec2(42.0, 0.0), Align2::LEFT_CENTER, name, font, palette.text);
    response.clicked()
}

impl Screen for Menu {
    fn show(&mut self, context: &Context) -> Option<Route> {
        let page = *self.page.get_or_insert_with(|| Page::last(context));
        page.remember(context);
        self.problem = settings::take_problem(context).or(self.problem.take());
        self.catalog.update();
        if self.catalog.is_scanning() {
            context.request_repaint_after(Duration::from_millis(60));
        }
        let (plain, command) = (egui::Modifiers::NONE, egui::Modifiers::COMMAND);
        if pressed(context, command, Key::O) {
            self.picker.open_file();
        } else if pressed(context, command, Key::Q) {
            window_requests::quit(context);
        } else if pressed(context, plain, Key::T) {
            theme::toggle(context);
        }
        let escaped = pressed(context, plain, Key::Escape) || pressed(context, command, Key::W);
        let back = self.page_list(context, page) || escaped;
        let page = self.page.unwrap_or(page);
        let margin = match widgets::is_narrow(context) {
            true => Margin { left: 14, right: 6, top: 12, bottom: 0 },
            false => Margin { left: 32, right: 24, top: 22, bottom: 0 },
        };
        let launch = CentralPanel::default().frame(Frame::new().inner_margin(margin)).show(context, |ui| {
            // A panel's own `ui` cannot be narrowed.
            let whole = ui.max_rect();
            let room = whole.with_max_x(whole.right().min(whole.left() + WIDEST_PAGE));
            ui.scope_builder(UiBuilder::new().id_salt(page).max_rect(room), |ui| self.page(ui, page)).inner
        });
        let next = launch.inner.and_then(|launch| self.launch(launch, context));
        let next = next.or_else(|| ResumeDialog::show(&mut self.resume, context, self.engine_settings));
        let next = next.or_else(|| RehostDialog::show(&mut self.onward, context));
        let next = next.or_else(|| self.take_file(context));
        let taken = keys_are_taken(context);
        context.data_mut(|data| data.insert_temp(egui::Id::new("menu keys taken"), taken));
        next.or_else(|| back.then_some(Route::Start(None)))
    }

    fn title(&self) -> Option<&str> {
        self.page.map(Page::name)
    }
}
