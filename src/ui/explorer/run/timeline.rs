//! The bar under the board: the whole run from start to end, with a handle to drag through it.

use egui::{
    Align, Align2, Context, CursorIcon, FontId, Frame, Layout, Margin, Rect, Sense, TopBottomPanel, Ui, pos2,
    vec2,
};
use egui_phosphor::{fill, regular as icon};

use super::{Action, Actions, ExplorerState, RunAction};
use crate::ui::widgets::{Button, Emphasis};
use crate::ui::{numbers, theme};
use engine::life::Generations;
use explore::{Scale, Span};

const HEIGHT: f32 = 36.0;
const HANDLE: f32 = 6.0;

#[derive(Default)]
pub(in crate::ui::explorer) struct Timeline {
    /// The scale that the user chose, and for which of the patterns opened.
    chosen: Option<(Scale, u64)>,
    /// The generation under the pointer, while the handle is held.
    held: Option<Generations>,
}

impl Timeline {
    pub(in crate::ui::explorer) fn show(
        &mut self,
        context: &Context,
        state: &ExplorerState,
        actions: &mut Actions,
    ) {
        let status = &state.status;
        self.chosen.take_if(|(_, opened)| *opened != state.opened);
        let scale = self.chosen.map_or(status.span.natural_scale(), |(scale, _)| scale);
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(8, 0));
        TopBottomPanel::bottom("timeline").exact_height(HEIGHT).frame(frame).show(context, |ui| {
            ui.horizontal_centered(|ui| {
                let has_past = status.snapshot.generation() > &status.span.start;
                let reverse = match status.running && status.reversed {
                    true => Button::new(icon::PAUSE).compact().emphasis(Emphasis::On),
                    false => Button::new(icon::REWIND).compact().enabled(has_past),
                };
                ui.spacing_mut().item_spacing.x = 2.0;
                if !state.panels.controls {
                    let symbol = if super::is_moving(status) { fill::PAUSE } else { fill::PLAY };
                    actions.button(
                        ui,
                        Action::Run(RunAction::RunOrPause),
                        Button::new(symbol).compact().text("", 44.0).emphasis(Emphasis::Primary),
                    );
                }
                actions.button(ui, Action::Run(RunAction::Reverse), reverse);
                let back = Button::new(icon::SKIP_BACK).compact().enabled(has_past);
                actions.button(ui, Action::Run(RunAction::StepBack), back);
                actions.button(ui, Action::Run(RunAction::Step), Button::new(icon::SKIP_FORWARD).compact());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (other, emphasis) = match scale {
                        Scale::Linear => (Scale::Logarithmic, Emphasis::Quiet),
                        Scale::Logarithmic => (Scale::Linear, Emphasis::On),
                    };
                    let switch = ui.add(Button::new("").compact().text("Log", 40.0).emphasis(emphasis));
                    if switch.on_hover_text("Give each doubling of the generation the same room").clicked() {
                        self.chosen = Some((other, state.opened));
                    }
                    self.track(ui, state, scale);
                });
            });
        });
    }

    fn track(&mut self, ui: &mut Ui, state: &ExplorerState, scale: Scale) {
        let (span, palette) = (&state.status.span, theme::palette(ui.ctx()));
        let (area, _) =
            ui.allocate_exact_size(vec2(ui.available_width().max(0.0), HEIGHT - 8.0), Sense::hover());
        let area = area.shrink2(vec2(8.0, 0.0));
        // Room goes by the number of characters, so that the track holds still as digits change.
        let [left, right] = [(&span.start, Align2::LEFT_CENTER, 1), (&span.end, Align2::RIGHT_CENTER, 5)]
            .map(|(generation, anchor, least)| {
                let (text, font) = (numbers::short(generation.count()), FontId::proportional(11.5));
                ui.painter().text(anchor.pos_in_rect(&area), anchor, &text, font, palette.text_muted);
                text.chars().count().max(least) as f32 * 7.0 + 2.0 * HANDLE
            });
        let track = Rect::from_x_y_ranges(area.left() + left..=area.right() - right, area.y_range());
        if track.width() < HANDLE {
            return;
        }
        let sense = if span.start == span.end { Sense::hover() } else { Sense::DRAG };
        let response = ui.interact(track.expand2(vec2(HANDLE, 0.0)), ui.id().with("track"), sense);
        let under = |x: f32| span.generation_at(f64::from((x - track.left()) / track.width()), scale);
        let pointed = response.interact_pointer_pos().map(|pointer| under(pointer.x));
        if pointed != self.held
            && let Some(generation) = &pointed
        {
            if self.held.is_none() {
                state.runner.pause();
            }
            state.runner.scrub_to(generation.clone());
        }
        self.held = pointed;
        let shown = self.held.as_ref().unwrap_or(state.status.snapshot.generation());
        paint(ui, track, span, shown, scale);
        let hovered = response.hover_pos().map(|pointer| under(pointer.x));
        if span.start == span.end {
            response.on_hover_text("Run the pattern, then drag here to go back through its past");
        } else if let Some(generation) = self.held.clone().or(hovered) {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            let x = track.left() + track.width() * span.place_of(&generation, scale) as f32;
            let bubble =
                egui::Area::new(response.id.with("bubble")).order(egui::Order::Tooltip).interactable(false);
            bubble.pivot(Align2::CENTER_BOTTOM).fixed_pos(pos2(x, track.top() - 6.0)).show(ui.ctx(), |ui| {
                let text = format!("Generation {}", numbers::short(generation.count()));
                Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(text).extend()));
            });
        }
    }
}

/// The track, filled up to the handle, with a tick at each edit.
fn paint(ui: &Ui, track: Rect, span: &Span, present: &Generations, scale: Scale) {
    let (painter, palette) = (ui.painter(), theme::palette(ui.ctx()));
    let place = |generation| {
        pos2(track.left() + track.width() * span.place_of(generation, scale) as f32, track.center().y)
    };
    let rail = Rect::from_center_size(track.center(), vec2(track.width(), 4.0));
    painter.rect_filled(rail, 2, palette.control_hovered);
    if span.start != span.end {
        painter.rect_filled(rail.with_max_x(place(present).x), 2, palette.accent);
        for edit in span.edits.iter() {
            painter.rect_filled(Rect::from_center_size(place(edit), vec2(2.0, 12.0)), 1, palette.text_muted);
        }
        painter.circle_filled(place(present), HANDLE, palette.accent);
    }
}
