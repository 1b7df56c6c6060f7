//! The figures of the run.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Align, Color32, Layout, Rect, RichText, Sense, Ui, vec2};

use crate::engine::Engine;
use crate::explore::{Statistics, Status};
use crate::life::{Count, Generations, State};
use crate::ui::explorer::Desk;
use crate::ui::{numbers, theme};

/// The speed that a run really reaches.
#[derive(Default)]
pub(super) struct Pace(VecDeque<(Instant, Generations)>);

impl Pace {
    const WINDOW: Duration = Duration::from_secs(2);

    pub(super) fn note(&mut self, status: &Status) {
        if !status.running {
            return self.0.clear();
        }
        let (now, generation) = (Instant::now(), status.snapshot.generation());
        if self.0.back().is_none_or(|(_, last)| last != generation) {
            self.0.push_back((now, generation.clone()));
        }
        while self.0.len() > 2 && now - self.0[0].0 > Self::WINDOW {
            self.0.pop_front();
        }
    }

    fn describe(&self) -> Option<String> {
        let ((then, from), (now, to)) = (self.0.front()?, self.0.back()?);
        let distance = to.checked_sub(from).or_else(|| from.checked_sub(to))?;
        let millis = Some((*now - *then).as_millis()).filter(|&millis| millis > 300)?;
        let tenths = (distance.count() * 10_000u32 + millis / 2) / millis;
        Some(match u8::try_from(&tenths) {
            Ok(tenths @ ..100) => format!("{}.{} gen/s", tenths / 10, tenths % 10),
            _ => format!("{} gen/s", numbers::short(&((tenths + 5u8) / 10u8))),
        })
    }
}

pub(super) fn color_of(ui: &Ui, state: State) -> Color32 {
    let [red, green, blue] = theme::palette(ui.ctx()).cells.rgb(state).unwrap_or_default();
    Color32::from_rgb(red, green, blue)
}

pub(super) fn show(ui: &mut Ui, desk: &Desk, pace: &Pace) {
    let statistics = desk.surveyor.latest();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        headline(ui, "Generation", statistics.map(|statistics| statistics.generation.count()));
        headline(ui, "Population", statistics.map(|statistics| &statistics.population));
        if let Some(Statistics { counts: Some(counts), population, .. }) = statistics {
            colors(ui, counts, population);
        }
        let bounds = statistics.and_then(|statistics| statistics.bounds.as_ref());
        let size = bounds
            .map(|bounds| format!("{} × {}", numbers::short(&bounds.width), numbers::short(&bounds.height)));
        // Two long numbers do not fit beside the name.
        let response = match bounds.filter(|_| size.as_ref().is_some_and(|size| size.chars().count() > 21)) {
            Some(crate::life::Rect { width, height, .. }) => {
                row(ui, "Width", Some(numbers::short(width)))
                    | row(ui, "Height", Some(numbers::short(height)))
            }
            None => row(ui, "Size", size),
        };
        if let Some(corner) = bounds.map(|bounds| &bounds.corner) {
            response.on_hover_text(format!(
                "The bounding box, from x {}, y {}",
                numbers::coordinate(&corner.x),
                numbers::coordinate(&corner.y)
            ));
        }
        row(ui, "Speed", pace.describe());
        row(
            ui,
            "Engine",
            Some(if desk.status.engine == Engine::Tiles { "Tiles" } else { "HashLife" }.into()),
        );
        let mebibytes = |bytes: usize| numbers::exact(&bytes.div_ceil(1 << 20).into());
        let budget = mebibytes(desk.store().budget());
        row(
            ui,
            "Memory",
            statistics.map(|statistics| format!("{} of {budget} MiB", mebibytes(statistics.memory))),
        );
    });
}

/// A large number under its name, with all its digits in a tooltip if they do not show.
fn headline(ui: &mut Ui, name: &str, number: Option<&Count>) {
    ui.label(RichText::new(name).color(theme::palette(ui.ctx()).text_muted));
    let short = number.map_or("…".into(), numbers::short);
    let response = ui.label(RichText::new(&short).size(22.0));
    if let Some(number) = number.filter(|_| short.contains('×')) {
        response.on_hover_ui(|ui| _ = ui.label(numbers::exact(number)));
    }
    ui.add_space(6.0);
}

/// A name on the left and a value on the right.
pub(super) fn row(ui: &mut Ui, name: &str, value: Option<String>) -> egui::Response {
    let muted = theme::palette(ui.ctx()).text_muted;
    let layout = Layout::right_to_left(Align::Center);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 20.0), layout, |ui| {
        ui.label(value.unwrap_or_else(|| "–".into()));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(name).color(muted)).truncate());
        });
    });
    row.response
}

/// Each colour's share as a bar, and its count.
fn colors(ui: &mut Ui, counts: &[Count; 7], population: &Count) {
    let present: Vec<(State, &Count)> =
        State::LIVE.into_iter().zip(counts).filter(|(_, count)| !count.is_zero()).collect();
    if present.is_empty() {
        return;
    }
    let width = ui.available_width();
    let (bar, _) = ui.allocate_exact_size(vec2(width, 6.0), Sense::hover());
    let mut left = bar.left();
    for &(state, count) in &present {
        let share = (count * 4096u16 / population).to_f32().value() / 4096.0 * width;
        let piece = Rect::from_x_y_ranges(left..=left + (share - 1.0).max(0.5), bar.y_range());
        ui.painter().rect_filled(piece, 1, color_of(ui, state));
        left += share;
    }
    ui.add_space(4.0);
    let long = present.iter().any(|(_, count)| numbers::short(count).chars().count() > 6);
    let columns = if long { 2 } else { 3 };
    for line in present.chunks(columns) {
        let (rect, _) = ui.allocate_exact_size(vec2(width, 16.0), Sense::hover());
        for (column, &(state, count)) in line.iter().enumerate() {
            let cell = Rect::from_min_size(
                rect.min + vec2(column as f32 * width / columns as f32, 0.0),
                vec2(width / columns as f32, 16.0),
            );
            let (start, font) = (cell.left_center(), egui::FontId::proportional(12.0));
            ui.painter().circle_filled(start + vec2(4.0, 0.0), 3.5, color_of(ui, state));
            let text = theme::palette(ui.ctx()).text;
            ui.painter().text(
                start + vec2(13.0, 0.0),
                egui::Align2::LEFT_CENTER,
                numbers::short(count),
                font,
                text,
            );
            ui.interact(cell, ui.id().with(state), Sense::hover()).on_hover_text(state.name());
        }
    }
    ui.add_space(6.0);
}
