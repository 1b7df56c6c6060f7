//! Looking at the board, and pictures of it.

mod export;
mod following;
mod labels;
mod places;
mod state_colors;

use super::action::{Action, ViewAction};
use egui::{Context, Ui};
use egui_phosphor::regular as icon;

use super::ExplorerState;
use super::commands::{Actions, is_menu_open, way_to};
use crate::ui::board::{Canvas, Scene};
use crate::ui::widgets::{self, Button, CONTROL};
use crate::ui::{numbers, settings, theme};
use engine::life::{Point, Rect};
use explore::follow::Follow;
use explore::{Camera, Target};
use formats::annotations::Bookmark;

#[derive(Default)]
pub(super) struct View {
    /// The pending fit needs statistics of this revision or a later one.
    fit_revision: Option<u64>,
    following: following::Following,
    places: places::Places,
    labels: labels::LabelDialog,
    are_colors_open: bool,
    exporter: export::PictureExporter,
    /// The count of patterns opened when last seen.
    opened: u64,
}

impl View {
    pub(super) fn perform(&mut self, action: ViewAction, state: &mut ExplorerState, context: &Context) {
        match action {
            ViewAction::Fit => state.requests.fit = Some(0),
            ViewAction::ZoomIn => state.board.zoom_step(true),
            ViewAction::ZoomOut => state.board.zoom_step(false),
            ViewAction::Pan(share) => state.board.pan(share),
            ViewAction::Follow if self.following.is_tracking(state) => self.following.set(state, None),
            ViewAction::Follow => self.following.track(state, state.selection.clone()),
            ViewAction::KeepFitted => {
                self.following.set(state, (!keeps_fitted(state)).then_some(Follow::Fit))
            }
            ViewAction::GoToPlace => self.places.ask(state.board.camera()),
            ViewAction::Bookmark => {
                let number = self.places.mark(&mut state.file, state.board.camera());
                let way = way_to(context, Action::View(ViewAction::NextBookmark));
                state
                    .notices
                    .report(number.map(|number| format!("Bookmark {number}. Press {way} to come back")));
            }
            ViewAction::NextHighlight(by) => self.next_highlight(by, state),
            ViewAction::Label => {
                self.labels.open(state);
                settings::update(context, |settings| settings.labels_shown = true);
            }
            ViewAction::LabelsShown => settings::update(context, |settings| settings.labels_shown ^= true),
            ViewAction::StateColors => self.are_colors_open = true,
            ViewAction::NextBookmark => match self.places.next(&state.file, state.board.camera()) {
                Some((place, name)) => {
                    self.visit(&place, state);
                    state.notices.info(name);
                }
                None => state.notices.info(format!(
                    "{} bookmarks a view",
                    way_to(context, Action::View(ViewAction::Bookmark))
                )),
            },
            ViewAction::GridLines => settings::update(context, |settings| settings.grid_lines ^= true),
            ViewAction::AgeColors => {
                settings::update(context, |settings| settings.age_colors ^= true);
                let on = settings::get(context).age_colors;
                if on && !state.family().all_live() {
                    let notice = "Ages do not show under this rule, whose states have colours of their own";
                    state.notices.info(notice);
                } else if on && state.board.camera().zoom() > 0.0 {
                    state.notices.info("Ages show once you zoom in to single cells");
                }
            }
            ViewAction::Export => self.exporter.open(context, state),
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, state: &mut ExplorerState, actions: &mut Actions) {
        let wide = ui.available_width() - 3.0 * (CONTROL + ui.spacing().item_spacing.x);
        let settings = settings::get(ui.ctx());
        let switch = |icon, on| Button::new(icon).switched_on(on);
        let mut button = |ui: &mut Ui, action, button| actions.button(ui, Action::View(action), button);
        widgets::section(ui, "View");
        ui.horizontal(|ui| {
            button(ui, ViewAction::ZoomOut, Button::new(icon::MAGNIFYING_GLASS_MINUS));
            widgets::readout(ui, &numbers::zoom(state.board.camera().zoom()), wide)
                .on_hover_text("Pixels to cells");
            button(ui, ViewAction::ZoomIn, Button::new(icon::MAGNIFYING_GLASS_PLUS));
            button(ui, ViewAction::Fit, Button::new(icon::CORNERS_OUT));
        });
        ui.horizontal(|ui| {
            let tracking = self.following.is_tracking(state);
            button(ui, ViewAction::Follow, switch(icon::CROSSHAIR, tracking).text("Follow", wide));
            button(ui, ViewAction::KeepFitted, switch(icon::ARROWS_OUT, keeps_fitted(state)));
            button(ui, ViewAction::GridLines, switch(icon::GRID_FOUR, settings.grid_lines));
            button(ui, ViewAction::AgeColors, switch(icon::HOURGLASS_MEDIUM, settings.age_colors));
        });
        ui.horizontal(|ui| {
            let wide = wide + CONTROL + ui.spacing().item_spacing.x;
            button(ui, ViewAction::GoToPlace, Button::new(icon::MAP_PIN).text("Places", wide));
            button(ui, ViewAction::Bookmark, Button::new(icon::BOOKMARK_SIMPLE));
            let next = Button::new(icon::BOOKMARKS_SIMPLE).enabled(!state.file.bookmarks.is_empty());
            button(ui, ViewAction::NextBookmark, next);
        });
    }

    pub(super) fn windows(&mut self, context: &Context, state: &mut ExplorerState) {
        self.exporter.show(context, state);
        self.labels.show(context, state);
        self.are_colors_open = self.are_colors_open && state_colors::show(context, state.rule());
        if let Some(place) = self.places.dialog(context, &mut state.file, state.board.camera()) {
            self.visit(&place, state);
            context.request_repaint();
        }
    }

    fn visit(&mut self, place: &Bookmark, state: &mut ExplorerState) {
        self.following.set(state, None);
        state.board.camera_mut().look_at(&place.cell, place.scale.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM));
    }

    /// Shows a highlighted place from near enough to tell what it is, at a generation at which it is there.
    fn next_highlight(&mut self, by: i8, state: &mut ExplorerState) {
        const MARGIN: u32 = 24;
        let Some(highlights) = &mut state.highlights else {
            return state.notices.info("Find a pattern first, or click a row of a census");
        };
        let Some((Rect { corner, width, height }, name)) = highlights.advance(by, &state.status) else {
            return;
        };
        if highlights.hold_for(&state.status) {
            state.runner.pause();
        } else {
            state.runner.go_to(Target::At(highlights.generation.clone()));
        }
        self.following.set(state, None);
        state.board.fit(Rect::new(
            &corner - &Point::new(MARGIN, MARGIN),
            width + 2 * MARGIN,
            height + 2 * MARGIN,
        ));
        state.notices.info(name);
    }

    pub(super) fn board(&mut self, ui: &mut Ui, state: &mut ExplorerState) -> Canvas {
        self.following.update(ui.ctx(), state);
        if self.opened != state.opened {
            self.places = places::Places::default();
            self.following.set(state, None);
        }
        self.fit_when_measured(state);
        let settings = settings::get(ui.ctx());
        state.board.grid_lines = settings.grid_lines;
        state.board.age_colors = settings.age_colors;
        let mut colors = theme::cells(ui.ctx(), state.rule());
        let from_script = state.file.colors_under(state.rule());
        if !from_script.is_empty() {
            colors = colors.with_chosen((*from_script).clone());
        }
        state.board.colors = Some(colors);
        let (snapshot, revision) = state.shown();
        let snapshot = snapshot.clone();
        let scene = Scene {
            pattern: snapshot.pattern(),
            revision,
            generation: snapshot.generation(),
            grid: snapshot.rule().grid(),
        };
        let canvas = state.board.show(ui, &scene);
        if settings.labels_shown {
            labels::paint(&canvas, &state.file);
        }
        state.highlights.take_if(|highlights| highlights.edition != state.status.edition);
        if let Some(highlights) = &state.highlights {
            highlights.paint(&canvas, &state.status);
        }
        let hovered = canvas.hovered_cell();
        if hovered.is_some() && !is_menu_open(ui.ctx()) {
            state.pointed_cell.clone_from(&hovered);
        }
        if hovered != state.hovered_cell {
            state.hovered_cell = hovered;
            ui.ctx().request_repaint();
        }
        canvas
    }

    /// Fits the view once the bounds are known. A bounded grid is shown whole if it is empty.
    fn fit_when_measured(&mut self, state: &mut ExplorerState) {
        if let Some(camera) = state.requests.camera.take() {
            state.board.camera_mut().look_as(&camera);
            state.requests.fit = None;
            self.opened = state.opened;
        }
        let Some(margin) = state.requests.fit else { return };
        if !state.status.caught_up {
            return;
        }
        let revision = *self.fit_revision.get_or_insert(state.status.revision);
        let Some(statistics) = state.statistics.latest().filter(|latest| latest.revision >= revision) else {
            return;
        };
        let origin = Rect::new(Point::default(), 1u8, 1u8);
        let area = statistics.bounds.clone();
        let Rect { corner, width, height } =
            area.unwrap_or_else(|| state.status.snapshot.rule().grid().bounds_along(origin));
        let corner = &corner - &Point::new(margin, margin);
        state.board.fit(Rect::new(corner, width + 2 * margin, height + 2 * margin));
        state.requests.fit = None;
        self.fit_revision = None;
        self.following.before_fit(state);
        self.opened = state.opened;
        match state.requests.follow.take() {
            Some(Follow::Middle) => self.following.track(state, None),
            Some(follow) => self.following.set(state, Some(follow)),
            None => {}
        }
    }
}

fn keeps_fitted(state: &ExplorerState) -> bool {
    state.board.following() == Some(&Follow::Fit)
}
