//! The message log: chat, notices and what the turns did.

use std::collections::VecDeque;

use egui::text::LayoutJob;
use egui::{CursorIcon, FontId, Label, ScrollArea, Sense, TextFormat, Ui};

use super::FieldStyle;
use crate::ui::theme;
use session::wording::Line;

const MAX_LINES: usize = 200;

/// The latest lines, each with how many times it came in a row.
#[derive(Default)]
pub(in crate::ui) struct Log(VecDeque<(Line, u32)>);

impl Log {
    pub(in crate::ui) fn of(lines: impl IntoIterator<Item = Line>) -> Self {
        let mut log = Self::default();
        lines.into_iter().for_each(|line| log.push(line));
        log
    }

    /// A notice that repeats the last one takes its place.
    pub(in crate::ui) fn push(&mut self, line: Line) {
        let repeats =
            |last: &Line| line.speaker.is_none() && last.speaker.is_none() && last.text == line.text;
        let repeated = self.0.pop_back_if(|(last, _)| repeats(last));
        let times = repeated.map_or(1, |(_, times)| times.saturating_add(1));
        if self.0.len() == MAX_LINES {
            self.0.pop_front();
        }
        self.0.push_back((line, times));
    }

    pub(in crate::ui) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.0.iter().map(|(line, _)| line)
    }

    /// Fills the rest of the `ui`.
    pub(in crate::ui) fn show(&self, ui: &mut Ui, style: &FieldStyle) {
        self.list(ui, style, false);
    }

    /// As [`Log::show`], and returns the turn of the line that was clicked.
    pub(in crate::ui) fn show_links(&self, ui: &mut Ui, style: &FieldStyle) -> Option<u64> {
        self.list(ui, style, true)
    }

    fn list(&self, ui: &mut Ui, style: &FieldStyle, as_links: bool) -> Option<u64> {
        let (palette, mut clicked) = (theme::palette(ui.ctx()), None);
        let format = |size, color| TextFormat::simple(FontId::proportional(size), color);
        ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (index, (line, times)) in self.0.iter().enumerate() {
                let mut job = LayoutJob::default();
                let turn = if line.turn > 0 { format!("{}  ", line.turn) } else { String::new() };
                job.append(&turn, 0.0, format(10.0, palette.text_muted.gamma_multiply(0.7)));
                if let Some((seat, name)) = &line.speaker {
                    let color = seat.map_or(palette.accent, |seat| style.color(ui.ctx(), seat.color()));
                    job.append(&format!("{name}: "), 0.0, format(12.0, color));
                }
                let stands_out = line.speaker.is_some() || index + 1 == self.0.len();
                let ink = if stands_out { palette.text } else { palette.text_muted };
                job.append(&line.text, 0.0, format(12.0, ink));
                if *times > 1 {
                    job.append(&format!("×{times}"), 6.0, format(12.0, palette.text_muted));
                }
                if !as_links {
                    ui.label(job);
                    continue;
                }
                let link = ui.add(Label::new(job).sense(Sense::CLICK));
                if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                    clicked = Some(line.turn);
                }
            }
        });
        clicked
    }
}
