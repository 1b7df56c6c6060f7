//! The game's menu: a list of pages on the left, and the page that sets up a mode or lists the recordings.

mod challenges;
#[cfg(any(test, fuzzing))]
pub(super) mod fuzz;
pub(super) mod local;
pub(super) mod options;
mod pages;
mod planner;
mod rows;
pub(super) mod seats;
pub(super) mod shared;
pub(super) mod thumbnail;
mod unfinished;

use std::time::Duration;

use crate::ui::Route;
use egui::{
    Align2, CentralPanel, Context, FontId, Frame, Key, Margin, RichText, ScrollArea, Sense, SidePanel, Ui,
    vec2,
};
use egui_phosphor::regular as icon;

use super::launch::{self, Launch, Sequel};
use super::library::{Catalog, List};
use super::lobby::{JoinForm, Onward};
use crate::ui::dialog::FilePicker;
use crate::ui::{EngineSettings, Screen, form, loading, settings, theme, window_requests};
use challenges::Challenges;
pub(in crate::ui) use pages::Page;
pub(super) use pages::icon_of;
use planner::Planner;
use session::game_plan::GameKind;
pub(super) use session::game_plan::clean_name;
pub(super) use session::names::sentence;

const RAIL_WIDTH: f32 = 208.0;
const WIDEST_PAGE: f32 = 1100.0;
/// In a window narrower than this, the list of pages has only icons.
const ROOMY: f32 = 1000.0;

pub(in crate::ui) struct Menu {
    setup: EngineSettings,
    /// Until the first frame, none stands for the page that was last shown.
    page: Option<Page>,
    catalog: Catalog,
    planner: Option<Planner>,
    challenges: Challenges,
    list: List,
    sequel: Option<Sequel>,
    join: JoinForm,
    onward: Option<Onward>,
    picker: FilePicker,
    problem: Option<String>,
}

impl Menu {
    pub(in crate::ui) fn new(page: Option<Page>, setup: EngineSettings, problem: Option<String>) -> Self {
        Self {
            setup,
            page,
            catalog: Catalog::scan(game::replay::folder::path(), setup),
            planner: None,
            challenges: Challenges::new(setup),
            list: List::default(),
            sequel: None,
            join: JoinForm::default(),
            onward: None,
            picker: FilePicker::new(),
            problem,
        }
    }

    /// Returns whether the user wants the start screen.
    fn rail(&mut self, context: &Context, shown: Page) -> bool {
        let width = if context.screen_rect().width() < ROOMY { 64.0 } else { RAIL_WIDTH };
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(10, 16));
        let panel = SidePanel::left("pages").exact_width(width).resizable(false).frame(frame);
        let back = panel.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let back = tab(ui, icon::ARROW_LEFT, "Start screen", false);
            for page in Page::ALL {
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

    fn turn_to(&mut self, page: Page, context: &Context) {
        (self.page, self.planner, self.problem) = (Some(page), None, None);
        context.request_repaint();
    }

    fn page(&mut self, ui: &mut Ui, page: Page) -> Option<Launch> {
        if let (None, Some(kind)) = (&self.planner, page.kind()) {
            self.planner = Some(Planner::new(kind, ui.ctx(), self.setup));
        }
        let is_own_map = page == Page::Challenges && self.planner.is_some();
        let (name, introduction) = match is_own_map {
            true => (
                "A challenge of your own",
                "Clear a bitmap or any pattern file. With no enemy in it, its cells turn yellow.",
            ),
            false => (page.name(), page.introduction()),
        };
        ui.label(RichText::new(name).size(24.0));
        form::note(ui, introduction);
        for problem in self.problem.iter().chain(&self.catalog.contents.problem) {
            ui.colored_label(theme::palette(ui.ctx()).error, problem);
        }
        ui.add_space(10.0);
        match (page, &mut self.planner) {
            (_, Some(planner)) => planner.show(ui, &self.catalog),
            (Page::Challenges, _) => match self.challenges.show(ui, &self.catalog)? {
                challenges::Choice::Launch(launch) => Some(launch),
                challenges::Choice::OwnMap => {
                    self.planner = Some(Planner::new(GameKind::OwnMap, ui.ctx(), self.setup));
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

    fn launch(&mut self, launch: Launch) -> Option<Route> {
        match launch {
            Launch::New(game, bots) => return Some(launch::new_game(*game, bots, self.setup)),
            Launch::Watch(path) => return Some(Route::Viewer(path, 0)),
            Launch::Lobby(way) => return Some(Route::Lobby(way)),
            Launch::HostOnward(path) => self.onward = Some(Onward::new(path)),
            Launch::Resume(path, names) => self.sequel = Some(Sequel::new(path, None, names)),
        }
        None
    }

    /// A file that is opened or dropped is the page's field if it can have one, unless it is a recording.
    fn take_file(&mut self, context: &Context) -> Option<Route> {
        let dropped =
            loading::dropped_file(context).filter(|_| !crate::ui::widgets::is_picking_file(context));
        let path = self.picker.show(context).or(dropped)?;
        let planner = self.planner.as_mut().filter(|planner| planner.takes_field());
        match planner {
            _ if game::replay::Replay::is_at(&path) => return Some(Route::File(path)),
            Some(planner) => planner.read_field(path),
            None => {
                self.turn_to(Page::Challenges, context);
                self.planner.insert(Planner::new(GameKind::OwnMap, context, self.setup)).read_field(path);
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
    ui.painter().text(
        start + vec2(42.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(14.0),
        palette.text,
    );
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
        let back = self.rail(context, page) || escaped;
        let page = self.page.unwrap_or(page);
        let margin = Margin { left: 32, right: 24, top: 22, bottom: 0 };
        let launch = CentralPanel::default().frame(Frame::new().inner_margin(margin)).show(context, |ui| {
            // A panel's own `ui` cannot be narrowed.
            let room =
                ui.max_rect().with_max_x(ui.max_rect().right().min(ui.max_rect().left() + WIDEST_PAGE));
            ui.scope_builder(egui::UiBuilder::new().id_salt(page).max_rect(room), |ui| self.page(ui, page))
                .inner
        });
        let next = launch.inner.and_then(|launch| self.launch(launch));
        let next = next.or_else(|| Sequel::show(&mut self.sequel, context, self.setup));
        let next = next.or_else(|| Onward::show(&mut self.onward, context));
        let next = next.or_else(|| self.take_file(context));
        let taken = keys_are_taken(context);
        context.data_mut(|data| data.insert_temp(egui::Id::new("menu keys taken"), taken));
        next.or_else(|| back.then_some(Route::Start(None)))
    }

    fn title(&self) -> Option<&str> {
        self.page.map(Page::name)
    }
}
