//! The start screen: a menu and the recent files, beside a running pattern.

mod backdrop;

use egui::{
    Align2, CentralPanel, Context, FontId, Frame, Key, Rect, Response, RichText, Sense, Ui, UiBuilder, pos2,
    vec2,
};
use egui_phosphor::regular as icon;

use super::bindings::Chord::{Char, Command, Held, Once};
use super::bindings::{Binding, Chord, Group, Keymap};
use super::dialog::FilePicker;
use super::explorer::{Explorer, Opening};
use super::loading::{self, Loader};
use super::recovery::{self, Offer};
use super::{Screen, Setup, settings, shell, theme, widgets};
use crate::explore::{Speed, library};
use crate::formats::Document;
use backdrop::Backdrop;

const MENU_WIDTH: f32 = 340.0;
const ROW_HEIGHT: f32 = 54.0;
const RECENT_FILES: usize = 5;

/// A line of the menu.
struct Entry {
    icon: &'static str,
    name: &'static str,
    detail: &'static str,
    /// Returns the screen to go to, if it is ready at once.
    choose: fn(&mut Start) -> Option<Box<dyn Screen>>,
}

const MENU: &[Entry] = &[
    Entry {
        icon: icon::COMPASS,
        name: "Explore",
        detail: "Watch, rewind and browse the library",
        choose: Start::explore,
    },
    Entry {
        icon: icon::PENCIL_SIMPLE,
        name: "New pattern",
        detail: "Draw on an empty board",
        choose: Start::draw,
    },
    Entry {
        icon: icon::FOLDER_OPEN,
        name: "Open a file",
        detail: "RLE, macrocell and more",
        choose: Start::browse,
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Up,
    Down,
    Choose,
    New,
    Open,
    Theme,
    Quit,
}

const fn bind(action: Action, label: &'static str, chords: &'static [Chord]) -> Binding<Action> {
    Binding { action, label, chords }
}

const KEYMAP: Keymap<Action> = Keymap(&[Group {
    title: "Start",
    bindings: &[
        bind(Action::Up, "Up", &[Held(Key::ArrowUp)]),
        bind(Action::Down, "Down", &[Held(Key::ArrowDown)]),
        bind(Action::Choose, "Choose", &[Once(Key::Enter)]),
        bind(Action::New, "New pattern", &[Command(Key::N)]),
        bind(Action::Open, "Open a file", &[Command(Key::O)]),
        bind(Action::Theme, "Light or dark", &[Char('t')]),
        bind(Action::Quit, "Quit", &[Command(Key::Q)]),
    ],
    gestures: &[],
}]);

/// Any screen goes home by returning a new one of these.
pub(super) struct Start {
    setup: Setup,
    backdrop: Option<Backdrop>,
    selected: usize,
    picker: FilePicker,
    loader: Loader,
    offer: Offer,
    problem: Option<String>,
}

impl Start {
    pub(super) fn new(setup: Setup) -> Self {
        Self {
            setup,
            backdrop: Backdrop::new(),
            selected: 0,
            picker: FilePicker::new(),
            loader: Loader::default(),
            offer: Offer::find(recovery::folder()),
            problem: None,
        }
    }

    fn explore(&mut self) -> Option<Box<dyn Screen>> {
        let entry = &library::SHOWPIECE;
        self.open(entry.universe(&self.setup.store()).map(|universe| Opening {
            run_at: Some(Speed::nearest(30.0)),
            margin: 60,
            ..Opening::new(Document::new(universe), entry.name.into())
        }))
    }

    fn draw(&mut self) -> Option<Box<dyn Screen>> {
        self.open(Opening::empty(self.setup))
    }

    fn browse(&mut self) -> Option<Box<dyn Screen>> {
        self.picker.open_file();
        None
    }

    fn open(&mut self, opening: Result<Opening, String>) -> Option<Box<dyn Screen>> {
        let opening = opening.map_err(|problem| self.problem = Some(problem)).ok()?;
        Some(Box::new(Explorer::new(opening, self.setup, Offer::default())))
    }

    fn perform(&mut self, action: Action, context: &Context) -> Option<Box<dyn Screen>> {
        match action {
            Action::Up => self.selected = (self.selected + MENU.len() - 1) % MENU.len(),
            Action::Down => self.selected = (self.selected + 1) % MENU.len(),
            Action::Choose => return (MENU[self.selected].choose)(self),
            Action::New => return self.draw(),
            Action::Open => return self.browse(),
            Action::Theme => theme::toggle(context),
            Action::Quit => shell::quit(context),
        }
        None
    }

    fn page(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (screen, palette) = (ui.max_rect(), theme::palette(ui.ctx()));
        let left = (screen.width() * 0.07).max(16.0);
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.show(ui.painter(), left + MENU_WIDTH);
        }
        let settings = settings::get(ui.ctx());
        let recent = &settings.recent_files[..settings.recent_files.len().min(RECENT_FILES)];
        let height = 150.0 + ROW_HEIGHT * MENU.len() as f32 + 30.0 * recent.len() as f32;
        let top = ((screen.height() - height) * 0.42).max(12.0);
        let column = Rect::from_min_max(pos2(left, top), pos2(left + MENU_WIDTH, screen.bottom()));
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            inset(ui, |ui| {
                ui.label(RichText::new("Hashland").size(52.0).extra_letter_spacing(-1.5));
                ui.label(
                    RichText::new("The Game of Life, at any scale").size(15.0).color(palette.text_muted),
                );
            });
            ui.add_space(30.0);
            for (index, entry) in MENU.iter().enumerate() {
                let response = row(ui, entry, index == self.selected);
                if response.clicked()
                    || (response.hovered() && ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0)))
                {
                    self.selected = index;
                }
                actions.extend(response.clicked().then_some(Action::Choose));
            }
            if !recent.is_empty() {
                ui.add_space(10.0);
                inset(ui, |ui| widgets::section(ui, "Recent"));
            }
            Frame::new().inner_margin(egui::Margin::symmetric(8, 0)).show(ui, |ui| {
                for path in recent.iter().filter(|path| widgets::file_row(ui, path).clicked()) {
                    self.loader.load(path.clone(), self.setup);
                }
            });
            if let Some(problem) = &self.problem {
                ui.add_space(12.0);
                inset(ui, |ui| _ = ui.label(RichText::new(problem).color(palette.error)));
            }
        });
        let corner = Rect::from_min_size(screen.left_bottom() + vec2(8.0, -32.0), vec2(120.0, 26.0));
        ui.scope_builder(UiBuilder::new().max_rect(corner), |ui| {
            let response = ui.add(widgets::Button::new(theme::other_icon(ui.ctx())).compact());
            actions.extend(response.clicked().then_some(Action::Theme));
            KEYMAP.binding(Action::Theme).map(|binding| widgets::explained(response, binding));
        });
    }
}

/// Lines text up with the menu's icons.
fn inset(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(egui::Margin::symmetric(16, 0)).show(ui, contents);
}

fn row(ui: &mut Ui, entry: &Entry, selected: bool) -> Response {
    let palette = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(MENU_WIDTH, ROW_HEIGHT), Sense::CLICK);
    let (painter, start) = (ui.painter(), rect.left_center());
    if selected {
        painter.rect_filled(rect, 10, palette.control);
        let end = rect.right_center() - vec2(16.0, 0.0);
        painter.text(end, Align2::RIGHT_CENTER, icon::KEY_RETURN, theme::icons(18.0), palette.text_muted);
    }
    let ink = if selected { palette.accent } else { palette.text_muted };
    for (offset, text, font, color) in [
        (vec2(16.0, 0.0), entry.icon, theme::icons(22.0), ink),
        (vec2(54.0, -9.0), entry.name, FontId::proportional(15.0), palette.text),
        (vec2(54.0, 10.0), entry.detail, FontId::proportional(12.0), palette.text_muted),
    ] {
        painter.text(start + offset, Align2::LEFT_CENTER, text, font, color);
    }
    response
}

impl Screen for Start {
    fn show(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        self.problem = settings::take_problem(context).or(self.problem.take());
        let mut actions = KEYMAP.take_pressed(context);
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.page(ui, &mut actions));
        let dropped = loading::dropped_file(context).filter(|_| !self.picker.is_open());
        if let Some(path) = self.picker.show(context).or(dropped) {
            self.loader.load(path, self.setup);
        }
        if let Some(opening) =
            self.loader.show(context).or_else(|| self.offer.show(context, self.setup).map(Ok))
        {
            return self.open(opening);
        }
        actions.into_iter().find_map(|action| {
            context.request_repaint();
            self.perform(action, context)
        })
    }
}
