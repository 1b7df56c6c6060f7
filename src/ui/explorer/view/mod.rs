//! Looking at the board, and pictures of it.

mod export;
mod following;
mod places;

use egui::{Context, Key, Ui};
use egui_phosphor::regular as icon;

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::bindings::Chord::{Char, Command, Held, Shift};
use crate::ui::bindings::{Group, bind};
use crate::ui::board::{Canvas, Scene};
use crate::ui::widgets::{self, Button, CONTROL, Emphasis};
use crate::ui::{numbers, settings, theme};
use engine::life::{Point, Rect};
use explore::follow::Follow;

/// The share of the view that an arrow key moves it by.
const PAN: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ViewAction {
    Fit,
    ZoomIn,
    ZoomOut,
    Pan([f64; 2]),
    Follow,
    KeepFitted,
    GoToPlace,
    Bookmark,
    NextBookmark,
    GridLines,
    AgeColors,
    Export,
}

pub(super) const KEYS: Group<Action> = Group {
    title: "View",
    bindings: &[
        bind(Action::View(ViewAction::Fit), "Fit the pattern", &[Char('f')]),
        bind(Action::View(ViewAction::KeepFitted), "Keep the pattern fitted", &[Char('z')]),
        bind(Action::View(ViewAction::Follow), "Follow the ship or selection", &[Char('w')]),
        bind(Action::View(ViewAction::ZoomIn), "Zoom in", &[Char(']')]),
        bind(Action::View(ViewAction::ZoomOut), "Zoom out", &[Char('[')]),
        bind(Action::View(ViewAction::Pan([-PAN, 0.0])), "Look left", &[Held(Key::ArrowLeft)]),
        bind(Action::View(ViewAction::Pan([PAN, 0.0])), "Look right", &[Held(Key::ArrowRight)]),
        bind(Action::View(ViewAction::Pan([0.0, -PAN])), "Look up", &[Held(Key::ArrowUp)]),
        bind(Action::View(ViewAction::Pan([0.0, PAN])), "Look down", &[Held(Key::ArrowDown)]),
        bind(Action::View(ViewAction::GoToPlace), "Go to a place", &[Shift(Key::G)]),
        bind(Action::View(ViewAction::Bookmark), "Bookmark the view", &[Shift(Key::M)]),
        bind(Action::View(ViewAction::NextBookmark), "Next bookmark", &[Char(';')]),
        bind(Action::View(ViewAction::GridLines), "Grid lines", &[Char('l')]),
        bind(Action::View(ViewAction::AgeColors), "Colour cells by age", &[Char('a')]),
        bind(Action::View(ViewAction::Export), "Export a PNG or a GIF", &[Command(Key::E)]),
    ],
    gestures: &[("Pan", "Right drag"), ("Zoom about the pointer", "Wheel")],
};

pub(super) struct View {
    /// Figures older than this revision will not do for the fit that is waiting.
    fit_revision: Option<u64>,
    following: following::Following,
    places: places::Places,
    exporter: export::Exporter,
    /// The count of patterns opened when last seen.
    opened: u64,
}

impl View {
    pub(super) fn new() -> Self {
        Self {
            fit_revision: None,
            following: following::Following::new(),
            places: places::Places::default(),
            exporter: export::Exporter::new(),
            opened: 0,
        }
    }

    pub(super) fn perform(&mut self, action: ViewAction, desk: &mut Desk, context: &Context) {
        match action {
            ViewAction::Fit => desk.to_fit = Some(0),
            ViewAction::ZoomIn => desk.board.zoom_step(true),
            ViewAction::ZoomOut => desk.board.zoom_step(false),
            ViewAction::Pan(share) => desk.board.pan(share),
            ViewAction::Follow if self.following.is_tracking(desk) => self.following.set(desk, None),
            ViewAction::Follow => self.following.track(desk, desk.selection.clone()),
            ViewAction::KeepFitted => self.following.set(desk, (!keeps_fitted(desk)).then_some(Follow::Fit)),
            ViewAction::GoToPlace => self.places.ask(desk.board.camera()),
            ViewAction::Bookmark => match self.places.mark(desk.board.camera()) {
                Ok(notice) => desk.say(notice),
                Err(problem) => desk.complain(problem),
            },
            ViewAction::NextBookmark => match self.places.next(desk.board.camera()) {
                Some((place, name)) => {
                    self.visit(&place, desk);
                    desk.say(name);
                }
                None => desk.say("Shift+M bookmarks a view"),
            },
            ViewAction::GridLines => settings::update(context, |settings| settings.grid_lines ^= true),
            ViewAction::AgeColors => {
                settings::update(context, |settings| settings.age_colors ^= true);
                let on = settings::get(context).age_colors;
                if on && !desk.family().all_live() {
                    desk.say("Ages do not show under this rule, whose states have colours of their own");
                } else if on && desk.board.camera().zoom() > 0.0 {
                    desk.say("Ages show once you zoom in to single cells");
                }
            }
            ViewAction::Export => self.exporter.open(desk),
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, desk: &mut Desk, actions: &mut Actions) {
        let wide = ui.available_width() - 3.0 * (CONTROL + ui.spacing().item_spacing.x);
        let settings = settings::get(ui.ctx());
        let switch = |icon, on| Button::new(icon).emphasis(if on { Emphasis::On } else { Emphasis::Normal });
        let mut button = |ui: &mut Ui, action, button| actions.button(ui, Action::View(action), button);
        widgets::section(ui, "View");
        ui.horizontal(|ui| {
            button(ui, ViewAction::ZoomOut, Button::new(icon::MAGNIFYING_GLASS_MINUS));
            widgets::readout(ui, &numbers::zoom(desk.board.camera().zoom()), wide)
                .on_hover_text("Pixels to cells");
            button(ui, ViewAction::ZoomIn, Button::new(icon::MAGNIFYING_GLASS_PLUS));
            button(ui, ViewAction::Fit, Button::new(icon::CORNERS_OUT));
        });
        ui.horizontal(|ui| {
            let tracking = self.following.is_tracking(desk);
            button(ui, ViewAction::Follow, switch(icon::CROSSHAIR, tracking).text("Follow", wide));
            button(ui, ViewAction::KeepFitted, switch(icon::ARROWS_OUT, keeps_fitted(desk)));
            button(ui, ViewAction::GridLines, switch(icon::GRID_FOUR, settings.grid_lines));
            button(ui, ViewAction::AgeColors, switch(icon::HOURGLASS_MEDIUM, settings.age_colors));
        });
        ui.horizontal(|ui| {
            let wide = wide + CONTROL + ui.spacing().item_spacing.x;
            button(ui, ViewAction::GoToPlace, Button::new(icon::MAP_PIN).text("Places", wide));
            button(ui, ViewAction::Bookmark, Button::new(icon::BOOKMARK_SIMPLE));
            let next = Button::new(icon::BOOKMARKS_SIMPLE).enabled(self.places.has_bookmarks());
            button(ui, ViewAction::NextBookmark, next);
        });
    }

    pub(super) fn windows(&mut self, context: &Context, desk: &mut Desk) {
        self.exporter.show(context, desk);
        if let Some(place) = self.places.dialog(context, desk.board.camera()) {
            self.visit(&place, desk);
            context.request_repaint();
        }
    }

    fn visit(&mut self, place: &places::Place, desk: &mut Desk) {
        self.following.set(desk, None);
        desk.board.camera_mut().look_at(&place.cell, place.zoom);
    }

    pub(super) fn board(&mut self, ui: &mut Ui, desk: &mut Desk) -> Canvas {
        self.following.update(ui.ctx(), desk);
        if self.opened != desk.opened {
            self.places = places::Places::default();
            self.following.set(desk, None);
        }
        self.fit_when_measured(desk);
        let settings = settings::get(ui.ctx());
        (desk.board.grid_lines, desk.board.age_colors) = (settings.grid_lines, settings.age_colors);
        desk.board.colors = Some(theme::palette(ui.ctx()).cells.under(desk.family()));
        let snapshot = &desk.status.snapshot;
        let scene = Scene {
            pattern: snapshot.pattern(),
            revision: desk.status.revision,
            generation: snapshot.generation(),
            grid: snapshot.rule().grid(),
        };
        let canvas = desk.board.show(ui, &scene);
        let hovered = canvas.hovered_cell();
        if hovered != desk.hovered_cell {
            desk.hovered_cell = hovered;
            ui.ctx().request_repaint();
        }
        canvas
    }

    /// Fits the view once the bounds are known. A bounded grid is shown whole if it is empty.
    fn fit_when_measured(&mut self, desk: &mut Desk) {
        let Some(margin) = desk.to_fit.filter(|_| desk.status.caught_up) else { return };
        let revision = *self.fit_revision.get_or_insert(desk.status.revision);
        let Some(statistics) = desk.surveyor.latest().filter(|latest| latest.revision >= revision) else {
            return;
        };
        let origin = Rect::new(Point::default(), 1u8, 1u8);
        let area = statistics.bounds.clone();
        let Rect { corner, width, height } =
            area.unwrap_or_else(|| desk.status.snapshot.rule().grid().bounds_along(origin));
        let corner = &corner - &Point::new(margin, margin);
        desk.board.fit(Rect::new(corner, width + 2 * margin, height + 2 * margin));
        (desk.to_fit, self.fit_revision) = (None, None);
        self.following.before_fit(desk);
        self.opened = desk.opened;
        match desk.to_follow.take() {
            Some(Follow::Middle) => self.following.track(desk, None),
            Some(follow) => self.following.set(desk, Some(follow)),
            None => {}
        }
    }
}

fn keeps_fitted(desk: &Desk) -> bool {
    desk.board.following() == Some(&Follow::Fit)
}
