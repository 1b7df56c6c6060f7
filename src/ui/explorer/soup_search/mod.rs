//! The panel that searches random soups under the board's rule.

mod job;
mod list;

use egui::{Align, ComboBox, Context, Frame, Layout, Margin, Ui};
use egui_phosphor::regular as icon;

use super::ExplorerState;
use super::panels::OpenPanels;
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{form, numbers, theme};
use engine::life::Grid;
use job::{REFRESH_INTERVAL, SearchJob};
use list::ObjectList;
use search::{Census, Settings, Symmetry};

const WIDTH: f32 = 320.0;

pub(super) struct SoupSearch {
    is_open: bool,
    symmetry: Symmetry,
    seed: String,
    job: Option<SearchJob>,
    list: ObjectList,
}

impl SoupSearch {
    pub(super) fn new() -> Self {
        let seed = format!("s{}_", form::fresh_seed());
        Self { is_open: false, symmetry: Symmetry::C1, seed, job: None, list: ObjectList::default() }
    }

    /// Opens or closes the panel. A search goes on while it is closed.
    pub(super) fn toggle(&mut self, context: &Context, state: &mut ExplorerState) {
        self.is_open = !self.is_open;
        if self.is_open {
            OpenPanels::make_room(context, WIDTH);
        }
        if self.job.is_none() {
            match SearchJob::restore() {
                Ok(job) => job.into_iter().for_each(|job| self.adopt(job)),
                Err(problem) => state.notices.error(problem),
            }
        }
    }

    fn adopt(&mut self, job: SearchJob) {
        self.symmetry = job.census.settings().symmetry();
        self.seed = job.census.settings().seed().to_owned();
        self.list = ObjectList::default();
        self.list.update(&job.census);
        self.job = Some(job);
    }

    fn start_new(&mut self, settings: Settings, state: &mut ExplorerState) {
        let mut job = SearchJob::new(Census::new(settings, 0));
        job.start(state.engine_settings).unwrap_or_else(|problem| state.notices.error(problem));
        self.adopt(job);
    }

    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some(job) = self.job.as_mut().filter(|job| job.is_running()) {
            match job.refresh() {
                Ok(false) => {}
                Ok(true) => self.list.update(&job.census),
                Err(problem) => state.notices.error(problem),
            }
            context.request_repaint_after(REFRESH_INTERVAL);
        }
        if self.is_open {
            let frame =
                Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(16, 10));
            widgets::side_or_below(context, "soup search", WIDTH, frame, |ui| self.contents(ui, state));
        }
    }

    fn contents(&mut self, ui: &mut Ui, state: &mut ExplorerState) {
        ui.horizontal(|ui| {
            ui.strong("Soup search");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(Button::new(icon::X).compact()).on_hover_text("Close this panel").clicked() {
                    self.is_open = false;
                }
            });
        });
        let is_running = self.job.as_ref().is_some_and(SearchJob::is_running);
        ui.add_enabled_ui(!is_running, |ui| self.settings_form(ui));
        self.buttons(ui, state);
        if let Some(job) = &self.job {
            ui.separator();
            summary(ui, job);
            self.list.show(ui, &job.census, state);
        } else {
            form::note(
                ui,
                "A search runs random 16×16 soups to their end, and lists the objects that they leave.",
            );
        }
    }

    fn settings_form(&mut self, ui: &mut Ui) {
        form::row(ui, "Symmetry", |ui| {
            let list = ComboBox::from_id_salt("soup symmetry").width(160.0).height(320.0);
            list.selected_text(self.symmetry.to_string()).show_ui(ui, |ui| {
                for symmetry in Symmetry::all() {
                    ui.selectable_value(&mut self.symmetry, symmetry, symmetry.to_string());
                }
            });
        });
        form::row(ui, "Seed", |ui| form::field(ui, &mut self.seed, 160.0));
    }

    fn buttons(&mut self, ui: &mut Ui, state: &mut ExplorerState) {
        let width = ui.available_width();
        let button = |symbol, text| Button::new(symbol).text(text, width).emphasis(Emphasis::Primary);
        if let Some(job) = self.job.as_mut().filter(|job| job.is_running()) {
            if ui.add(button(icon::STOP, "Stop")).clicked() {
                job.stop().unwrap_or_else(|problem| state.notices.error(problem));
                self.list.update(&job.census);
            }
            return;
        }
        let rule = state.rule().clone().with_grid(Grid::Plane);
        let wanted = Settings::new(&rule, self.symmetry, &self.seed);
        if let Some(job) = &mut self.job {
            let is_same = wanted.as_ref() == Ok(job.census.settings());
            let emphasis = if is_same { Emphasis::Primary } else { Emphasis::Normal };
            if ui.add(button(icon::PLAY, "Go on with the search below").emphasis(emphasis)).clicked() {
                job.start(state.engine_settings).unwrap_or_else(|problem| state.notices.error(problem));
                self.symmetry = job.census.settings().symmetry();
                self.seed = job.census.settings().seed().to_owned();
            }
            if is_same {
                return;
            }
        }
        let text = if self.job.is_some() { "Start a new search" } else { "Search the board's rule" };
        match wanted {
            Ok(settings) if ui.add(button(icon::MAGNIFYING_GLASS, text)).clicked() => {
                self.start_new(settings, state)
            }
            Ok(_) => {}
            Err(error) => form::note(ui, &format!("{error}.")),
        }
    }
}

/// What is searched, and how far the search is.
fn summary(ui: &mut Ui, job: &SearchJob) {
    let settings = job.census.settings();
    let digits = |number: u64| numbers::exact(&number.into());
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::new(icon::COPY).compact()).on_hover_text("Copy the census as JSON").clicked() {
                ui.ctx().copy_text(job.census.to_json());
            }
            let title = egui::Label::new(format!("{}, {}", settings.rule(), settings.symmetry())).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
        });
    });
    let rate = job.rate().map_or(String::new(), |rate| format!(", {} a second", digits(rate)));
    ui.label(format!("{} soups{rate}", digits(job.census.soup_count())));
}
