//! The bar under the board, and the clock that moves a recording along.

use std::time::Duration;

use egui::{
    Align, Align2, Context, CursorIcon, Frame, Layout, Margin, Rect, Sense, TopBottomPanel, Ui, pos2, vec2,
};
use egui_phosphor::{fill, regular as icon};

use super::keys::{ViewerAction, button};
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{numbers, theme};
use platform::time::Instant;
use session::viewing::{Milestone, ReplayCursor};

/// Turns a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 50, 100, 250, 1000, 5000];
const HANDLE_RADIUS: f32 = 7.0;
/// How long playback pauses on a win or a loss, which the next turn would clear from the board.
const MILESTONE_PAUSE: Duration = Duration::from_millis(1500);
/// Above this speed, playback does not pause at milestones.
const MAX_PAUSING_SPEED: u32 = 100;
/// Up to this speed a leap is played in parts, unless one of them takes this long.
const MAX_SPLITTING_SPEED: u32 = 20;
const SLOW_PART: Duration = Duration::from_millis(500);
/// How near a tick, in points, the pointer snaps to it.
const SNAP: f32 = 5.0;
const MAX_TICKS: usize = 200;

pub(super) struct PlaybackBar {
    /// While it plays: when the turn that is shown was due.
    due: Option<Instant>,
    speed: usize,
}

impl PlaybackBar {
    pub fn playing() -> Self {
        Self { due: Some(Instant::now()), speed: 3 }
    }

    pub fn is_paused(&self) -> bool {
        self.due.is_none()
    }

    pub fn pause(&mut self) {
        self.due = None;
    }

    pub fn perform(&mut self, action: ViewerAction, cursor: &mut ReplayCursor) {
        match action {
            ViewerAction::Play if self.due.is_some() => self.pause(),
            ViewerAction::Play => {
                if cursor.wanted() == cursor.end && !cursor.is_partway() {
                    cursor.seek(0);
                }
                self.due = Some(Instant::now());
            }
            ViewerAction::Step(by) => self.stop_at(cursor.wanted().saturating_add_signed(by), cursor),
            ViewerAction::StepInLeap(by) => {
                self.pause();
                if let Some([part, _]) = cursor.leap() {
                    cursor.seek_in_leap(part.saturating_add_signed(by));
                }
            }
            ViewerAction::Milestone { later } => {
                self.stop_at(cursor.milestone(later).unwrap_or(if later { u64::MAX } else { 0 }), cursor)
            }
            ViewerAction::First => self.stop_at(0, cursor),
            ViewerAction::Last => self.stop_at(u64::MAX, cursor),
            ViewerAction::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            ViewerAction::Slower => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    pub fn stop_at(&mut self, turn: u64, cursor: &mut ReplayCursor) {
        self.pause();
        cursor.seek(turn);
    }

    /// Asks for the turns that have come due. Time spent on a slow turn is not made up for.
    pub fn tick(&mut self, context: &Context, cursor: &mut ReplayCursor) {
        let Some(due) = &mut self.due else { return };
        if !cursor.has_arrived() {
            // It may arrive later in this frame, and then nothing else would ask for the next.
            return context.request_repaint_after(Duration::from_millis(10));
        }
        if let Some(rest) = due.checked_duration_since(Instant::now()) {
            return context.request_repaint_after(rest);
        }
        let speed = SPEEDS[self.speed];
        let interval = Duration::from_secs(1) / speed;
        let is_slow = due.elapsed() > interval + SLOW_PART;
        let late = due.elapsed().min(interval.max(Duration::from_millis(250)));
        let turns = late.div_duration_f64(interval) as u32;
        let spare = late.saturating_sub(interval * turns);
        *due = Instant::now() - spare;
        context.request_repaint_after(interval.saturating_sub(spare));
        if turns == 0 {
            return;
        } else if speed <= MAX_SPLITTING_SPEED && !(is_slow && cursor.is_partway()) {
            cursor.step_slowly();
        } else if cursor.is_partway() {
            cursor.seek(cursor.wanted());
        } else {
            let next = cursor.wanted() + u64::from(turns);
            let milestone = if speed <= MAX_PAUSING_SPEED { cursor.milestone(true) } else { None };
            cursor.seek(milestone.map_or(next, |turn| turn.min(next)));
        }
        if !cursor.is_partway() {
            if speed <= MAX_PAUSING_SPEED && cursor.is_at_milestone() {
                *due += MILESTONE_PAUSE;
            }
            if cursor.wanted() == cursor.end {
                self.pause();
            }
        }
    }

    pub fn show(&mut self, context: &Context, cursor: &mut ReplayCursor, actions: &mut Vec<ViewerAction>) {
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(12, 0));
        let is_narrow = widgets::is_narrow(context);
        TopBottomPanel::bottom("playback_bar").exact_height(52.0).frame(frame).show(context, |ui| {
            ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let quiet = |symbol, enabled| Button::new(symbol).emphasis(Emphasis::Quiet).enabled(enabled);
                let (has_past, has_future) = (cursor.wanted() > 0, cursor.wanted() < cursor.end);
                let [previous, next] = [false, true].map(|later| ViewerAction::Milestone { later });
                button(ui, actions, previous, quiet(icon::SKIP_BACK, has_past));
                button(ui, actions, ViewerAction::Step(-1), quiet(icon::CARET_LEFT, has_past));
                let play = Button::new(if self.due.is_some() { fill::PAUSE } else { fill::PLAY });
                button(ui, actions, ViewerAction::Play, play.text("", 48.0).emphasis(Emphasis::Primary));
                button(ui, actions, ViewerAction::Step(1), quiet(icon::CARET_RIGHT, has_future));
                button(ui, actions, next, quiet(icon::SKIP_FORWARD, has_future));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let faster = quiet(icon::PLUS, self.speed + 1 < SPEEDS.len());
                    button(ui, actions, ViewerAction::Faster, faster);
                    widgets::readout(ui, &format!("{} turns/s", SPEEDS[self.speed]), 84.0);
                    button(ui, actions, ViewerAction::Slower, quiet(icon::MINUS, self.speed > 0));
                    if !is_narrow {
                        self.position(ui, cursor);
                    }
                });
            });
        });
        if is_narrow {
            let panel = TopBottomPanel::bottom("position").exact_height(40.0).frame(frame);
            panel.show(context, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.position(ui, cursor))
            });
        }
    }

    /// The turn in figures, and the track. They are added from right to left.
    fn position(&mut self, ui: &mut Ui, cursor: &mut ReplayCursor) {
        let [turn, end] = [cursor.wanted(), cursor.end].map(|turn| numbers::exact(&turn.into()));
        widgets::readout(ui, &format!("{turn} / {end}"), 32.0 + 16.0 * end.len() as f32);
        self.track(ui, cursor);
    }

    /// The seek bar, with a tick at each milestone. A paler fill shows how much of the file has been scanned.
    fn track(&mut self, ui: &mut Ui, cursor: &mut ReplayCursor) {
        let palette = theme::palette(ui.ctx());
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width().max(40.0), 32.0), Sense::CLICK | Sense::DRAG);
        let rail = Rect::from_center_size(area.center(), vec2(area.width() - 4.0 * HANDLE_RADIUS, 4.0));
        let end = cursor.end.max(1) as f64;
        let turn_at =
            |x: f32| (f64::from((x - rail.left()) / rail.width()).clamp(0.0, 1.0) * end).round() as u64;
        let place = |turn: u64| {
            pos2(rail.left() + rail.width() * (turn as f64 / end).min(1.0) as f32, rail.center().y)
        };
        let overview = cursor.overview.lock();
        let ticks = &overview.milestones[..overview.milestones.len().min(MAX_TICKS)];
        let ink = |tick: &Milestone| if tick.is_loss { palette.error } else { palette.text };
        let (painter, filled) = (ui.painter(), |turn| rail.with_max_x(place(turn).x));
        painter.rect_filled(rail, 2, palette.control);
        painter.rect_filled(filled(overview.reached), 2, palette.text_muted.gamma_multiply(0.4));
        painter.rect_filled(filled(cursor.wanted().min(overview.reached)), 2, palette.accent);
        for tick in ticks {
            painter.rect_filled(Rect::from_center_size(place(tick.turn), vec2(3.0, 14.0)), 1, ink(tick));
        }
        painter.circle_filled(place(cursor.wanted()), HANDLE_RADIUS, palette.accent);
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let away = |tick: &&Milestone| (place(tick.turn).x - pointer.x).abs();
        let tick = ticks.iter().filter(|tick| away(tick) <= SNAP).min_by(|a, b| away(a).total_cmp(&away(b)));
        let turn = tick.map_or(turn_at(pointer.x), |tick| tick.turn);
        let number = numbers::exact(&turn.into());
        let (text, color) = match tick {
            Some(tick) => (format!("{number}: {}", tick.text), ink(tick)),
            None => (number, palette.text_muted),
        };
        let font = egui::FontId::proportional(11.5);
        painter.text(place(turn) - vec2(0.0, 9.0), Align2::CENTER_BOTTOM, text, font, color);
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        drop(overview);
        if response.interact_pointer_pos().is_some() {
            self.stop_at(turn, cursor);
            ui.ctx().request_repaint();
        }
    }
}
