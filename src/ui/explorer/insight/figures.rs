//! The run's statistics as text: generation, population, size, speed and memory.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Align, Align2, FontId, Layout, Rect, RichText, Sense, Ui, vec2};
use platform::time::Instant;

use crate::ui::explorer::ExplorerState;
use crate::ui::explorer::edit::size_text;
use crate::ui::{form, numbers, theme};
use engine::Engine;
use engine::life::{Count, Generations};
use explore::{Status, Tally, distance};

/// Of more states than this, only the commonest are listed.
const MAX_LISTED_STATES: usize = 8;

/// Measures the speed that a run really reaches, from the generations seen in the last seconds.
#[derive(Default)]
pub(super) struct SpeedMeter(VecDeque<(Instant, Generations)>);

impl SpeedMeter {
    const WINDOW: Duration = Duration::from_secs(2);

    pub(super) fn note(&mut self, status: &Status) {
        if !status.running && status.slow_step().is_none() {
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
        let millis = Some((*now - *then).as_millis()).filter(|&millis| millis > 300)?;
        let tenths = (distance(from, to) * 10_000u32 + millis / 2) / millis;
        Some(match u8::try_from(&tenths) {
            Ok(tenths @ ..100) => format!("{}.{} gen/s", tenths / 10, tenths % 10),
            _ => format!("{} gen/s", numbers::short(&((tenths + 5u8) / 10u8))),
        })
    }
}

pub(super) fn show(ui: &mut Ui, state: &ExplorerState, speed: &SpeedMeter) {
    let statistics = state.statistics.latest();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        headline(ui, "Generation", statistics.map(|statistics| statistics.generation.count()));
        headline(ui, "Population", statistics.map(|statistics| &statistics.population));
        if let Some(tally) = statistics.and_then(|statistics| statistics.tally.as_ref()) {
            states(ui, tally);
        }
        let bounds = statistics.and_then(|statistics| statistics.bounds.as_ref());
        let size = bounds.map(size_text);
        // Two long numbers do not fit beside the name.
        let is_long = size.as_ref().is_some_and(|size| size.chars().count() > 21);
        let response = match bounds {
            Some(bounds) if is_long => {
                let [width, height] = [&bounds.width, &bounds.height].map(numbers::short);
                row(ui, "Width", Some(width)) | row(ui, "Height", Some(height))
            }
            _ => row(ui, "Size", size),
        };
        if let Some(corner) = bounds.map(|bounds| &bounds.corner) {
            let [x, y] = [&corner.x, &corner.y].map(numbers::coordinate);
            response.on_hover_text(format!("The bounding box, from x {x}, y {y}"));
        }
        row(ui, "Speed", speed.describe());
        let engine = if state.status.engine == Engine::Tiles { "Tiles" } else { "HashLife" };
        row(ui, "Engine", Some(engine.into()));
        let mebibytes = |bytes: usize| numbers::exact(&bytes.div_ceil(1 << 20).into());
        let budget = mebibytes(state.store().budget());
        let memory = statistics.map(|statistics| format!("{} of {budget} MiB", mebibytes(statistics.memory)));
        row(ui, "Memory", memory);
    });
}

/// A large number under its name, with all its digits in a tooltip if they do not show.
fn headline(ui: &mut Ui, name: &str, number: Option<&Count>) {
    form::note(ui, name);
    let short = number.map_or("…".into(), numbers::short);
    let response = ui.label(RichText::new(&short).size(22.0));
    if let Some(number) = number
        && short.contains('×')
    {
        response.on_hover_ui(|ui| _ = ui.label(numbers::exact(number)));
    }
    ui.add_space(6.0);
}

/// A name on the left and a value on the right.
pub(super) fn row(ui: &mut Ui, name: &str, value: Option<String>) -> egui::Response {
    let layout = Layout::right_to_left(Align::Center);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 20.0), layout, |ui| {
        ui.label(value.unwrap_or_else(|| "–".into()));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(form::muted(ui, name)).truncate());
        });
    });
    row.response
}

/// Each state's share as a bar, and its count. States are named, unless they are only colours.
fn states(ui: &mut Ui, tally: &Tally) {
    let total: Count = tally.counts().iter().sum();
    if total.is_zero() {
        return;
    }
    let (width, palette) = (ui.available_width(), theme::palette(ui.ctx()));
    let present: Vec<_> = tally.groups().filter(|group| !group.count.is_zero()).collect();
    let (bar, _) = ui.allocate_exact_size(vec2(width, 6.0), Sense::hover());
    let mut left = bar.left();
    for group in &present {
        let share = (group.count * 4096u16 / &total).to_f32().value() / 4096.0 * width;
        let piece = Rect::from_x_y_ranges(left..=left + (share - 1.0).max(0.5), bar.y_range());
        ui.painter().rect_filled(piece, 1, theme::of_state(ui.ctx(), &tally.rule, group.state));
        left += share;
    }
    ui.add_space(4.0);
    let named = !tally.rule.family().all_live();
    let long = present.iter().any(|group| numbers::short(group.count).chars().count() > 6);
    let columns = if named { 1 } else { 3 - usize::from(long) };
    // Named states come and go with each generation, and the panel must hold still.
    let mut listed = if named { tally.groups().collect() } else { present };
    if listed.len() > MAX_LISTED_STATES {
        listed.sort_by_key(|group| std::cmp::Reverse(group.count));
        listed.truncate(MAX_LISTED_STATES);
        listed.sort_by_key(|group| group.state);
    }
    for line in listed.chunks(columns) {
        let (rect, _) = ui.allocate_exact_size(vec2(width, 15.0), Sense::hover());
        for (column, group) in line.iter().enumerate() {
            let size = vec2(width / columns as f32, rect.height());
            let cell = Rect::from_min_size(rect.min + vec2(column as f32 * size.x, 0.0), size);
            let (painter, start) = (ui.painter(), cell.left_center() + vec2(13.0, 0.0));
            let (font, count) = (FontId::proportional(12.0), numbers::short(group.count));
            painter.circle_filled(
                start - vec2(9.0, 0.0),
                3.5,
                theme::of_state(ui.ctx(), &tally.rule, group.state),
            );
            if named {
                let count = painter.text(
                    cell.right_center(),
                    Align2::RIGHT_CENTER,
                    count,
                    font.clone(),
                    palette.text,
                );
                let room = ui.painter_at(cell.with_max_x(count.left() - 6.0));
                room.text(start, Align2::LEFT_CENTER, &group.name, font, palette.text_muted);
            } else {
                painter.text(start, Align2::LEFT_CENTER, count, font, palette.text);
                ui.interact(cell, ui.id().with(group.state), Sense::hover()).on_hover_text(&*group.name);
            }
        }
    }
    ui.add_space(6.0);
}
