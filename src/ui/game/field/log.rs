//! The message log: chat, notices and what the turns did.

use std::collections::VecDeque;

use egui::text::LayoutJob;
use egui::{CursorIcon, FontId, Label, ScrollArea, Sense, TextFormat, Ui};

use super::{Looks, wording};
use crate::ui::theme;
use game::replay::Message;
use game::{Event, Game, Seat};

const MAX_LINES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::ui) struct Line {
    pub(in crate::ui) turn: u64,
    /// Who said it, if it is chat.
    pub(in crate::ui) speaker: Option<(Option<Seat>, String)>,
    pub(in crate::ui) text: String,
}

impl Line {
    pub(in crate::ui) fn notice(turn: u64, text: impl Into<String>) -> Self {
        Self { turn, speaker: None, text: text.into() }
    }

    pub(in crate::ui) fn of_message(Message { turn, seat, name, text, .. }: &Message) -> Self {
        Self { turn: *turn, speaker: (!name.is_empty()).then(|| (*seat, name.clone())), text: text.clone() }
    }

    /// What is worth telling of the turn that led to a game.
    pub(in crate::ui) fn of_events(game: &Game, events: &[Event], looks: &Looks) -> Vec<Self> {
        let mut texts: Vec<String> =
            events.iter().filter_map(|event| wording::event(game, event, looks)).collect();
        texts.dedup();
        texts.into_iter().map(|text| Self::notice(game.turns(), text)).collect()
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.speaker {
            Some((_, name)) => write!(f, "[{}] <{name}> {}", self.turn, self.text),
            None => write!(f, "[{}] {}", self.turn, self.text),
        }
    }
}

/// The latest lines, each with how many times running it came.
#[derive(Default)]
pub(in crate::ui) struct Log(VecDeque<(Line, u32)>);

impl Log {
    /// A notice that repeats the last one takes its place.
    pub(in crate::ui) fn push(&mut self, line: Line) {
        let repeats =
            |last: &Line| line.speaker.is_none() && (&last.speaker, &last.text) == (&None, &line.text);
        let times =
            self.0.pop_back_if(|(last, _)| repeats(last)).map_or(1, |(_, times)| times.saturating_add(1));
        if self.0.len() == MAX_LINES {
            self.0.pop_front();
        }
        self.0.push_back((line, times));
    }

    pub(in crate::ui) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.0.iter().map(|(line, _)| line)
    }

    /// Fills the rest of the `ui`.
    pub(in crate::ui) fn show(&self, ui: &mut Ui, looks: &Looks) {
        self.list(ui, looks, false);
    }

    /// As [`Log::show`], and returns the turn of the line that was clicked.
    pub(in crate::ui) fn show_links(&self, ui: &mut Ui, looks: &Looks) -> Option<u64> {
        self.list(ui, looks, true)
    }

    fn list(&self, ui: &mut Ui, looks: &Looks, as_links: bool) -> Option<u64> {
        let (palette, mut clicked) = (theme::palette(ui.ctx()), None);
        let format = |size, color| TextFormat::simple(FontId::proportional(size), color);
        ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (index, (line, times)) in self.0.iter().enumerate() {
                let mut job = LayoutJob::default();
                job.append(
                    &if line.turn > 0 { format!("{}  ", line.turn) } else { String::new() },
                    0.0,
                    format(10.0, palette.text_muted.gamma_multiply(0.7)),
                );
                if let Some((seat, name)) = &line.speaker {
                    let color = seat.map_or(palette.accent, |seat| looks.color(ui.ctx(), seat.color()));
                    job.append(&format!("{name}: "), 0.0, format(12.0, color));
                }
                let stands_out = line.speaker.is_some() || index + 1 == self.0.len();
                job.append(
                    &line.text,
                    0.0,
                    format(12.0, if stands_out { palette.text } else { palette.text_muted }),
                );
                if *times > 1 {
                    job.append(&format!("×{times}"), 6.0, format(12.0, palette.text_muted));
                }
                if !as_links {
                    ui.label(job);
                } else if ui
                    .add(Label::new(job).sense(Sense::CLICK))
                    .on_hover_cursor(CursorIcon::PointingHand)
                    .clicked()
                {
                    clicked = Some(line.turn);
                }
            }
        });
        clicked
    }
}
