//! The line along the bottom: the cell under the pointer, what was just done, and whatever figures a
//! folded panel would show.

use std::time::Duration;

use egui::{
    Align, Context, FontId, Frame, Label, Layout, Margin, Response, RichText, Sense, TopBottomPanel, Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::ExplorerState;
use super::action::{Action, RunAction, ViewAction};
use super::commands::{Actions, way_to};
use crate::ui::widgets::{self, Button};
use crate::ui::{form, numbers, theme};
use engine::life::{Count, Point, State};
use platform::task::Task;

/// The seconds for which a notice stays, and then fades.
const NOTICE_STAYS: f32 = 4.0;
const NOTICE_FADES: f32 = 0.5;

#[derive(Default)]
pub(super) struct StatusLine {
    /// The last notice, and egui's time when it came.
    notice: Option<(String, f64)>,
    probe: CellProbe,
}

/// Looks up the cell under the pointer on another thread, since the store may be busy with a step.
#[derive(Default)]
struct CellProbe {
    task: Task<State>,
    /// The revision and the cell last asked about.
    asked: Option<(u64, Point)>,
    state: State,
}

impl CellProbe {
    /// The state under the pointer as last known, if the rule has more than two.
    fn state(&mut self, context: &Context, state: &ExplorerState) -> Option<State> {
        if state.family().last() <= State::ALIVE {
            return None;
        }
        let cell = state.hovered_cell.as_ref()?;
        let question = Some((state.status.revision, cell.clone()));
        let (pattern, cell) = (state.status.snapshot.pattern().clone(), cell.clone());
        if question != self.asked && self.task.start_if_idle(async move || pattern.cell(&cell)) {
            self.asked.clone_from(&question);
        }
        self.state = self.task.poll(Duration::from_millis(1)).unwrap_or(self.state);
        if self.task.is_running() || question != self.asked {
            context.request_repaint();
        }
        Some(self.state)
    }
}

impl StatusLine {
    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState, actions: &mut Actions) {
        if let Some(notice) = state.notices.notice.take() {
            self.notice = (!notice.is_empty()).then(|| (notice, context.input(|input| input.time)));
        }
        let palette = theme::palette(context);
        let cell = self.probe.state(context, state);
        let frame = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(8, 0));
        let line = TopBottomPanel::bottom("status").exact_height(34.0).frame(frame).show(context, |ui| {
            ui.horizontal_centered(|ui| {
                actions.button(ui, Action::Controls, Button::new(icon::SIDEBAR_SIMPLE).compact());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    actions.button(ui, Action::Statistics, Button::new(icon::CHART_BAR).compact());
                    if !widgets::is_narrow(context) {
                        actions.button(ui, Action::Help, Button::new(icon::QUESTION).compact());
                        actions.button(ui, Action::Theme, Button::new(theme::other_icon(context)).compact());
                    }
                    self.notice(ui);
                    activity_hint(ui, state);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| figures(ui, state, cell));
                });
            });
        });
        if let Some(step) = state.status.slow_step() {
            let rect = line.response.rect;
            let bar =
                egui::Rect::from_min_size(rect.min, vec2(rect.width() * step.progress().max(0.01), 2.0));
            context.layer_painter(line.response.layer_id).rect_filled(bar, 0, palette.accent);
        }
    }

    fn notice(&mut self, ui: &mut Ui) {
        let Some((text, since)) = &self.notice else { return };
        let age = (ui.input(|input| input.time) - since) as f32;
        if !(0.0..NOTICE_STAYS + NOTICE_FADES).contains(&age) {
            self.notice = None;
            return;
        }
        ui.ctx().request_repaint_after_secs((NOTICE_STAYS - age).max(0.0));
        let strength = 1.0 - ((age - NOTICE_STAYS) / NOTICE_FADES).max(0.0);
        let color = theme::palette(ui.ctx()).accent.gamma_multiply(strength);
        ui.add_space(10.0);
        ui.add(Label::new(RichText::new(text).color(color)).truncate());
    }
}

/// Why nothing seems to happen: a slow edit, a slow move, or a view of empty space.
fn activity_hint(ui: &mut Ui, state: &ExplorerState) {
    let text = if let Some(share) = state.status.slow_edit() {
        format!("Working: {:.0}%. Esc cancels", 100.0 * share)
    } else if let Some(step) = state.status.slow_step()
        && let Some(goal) = &step.goal
    {
        let progress = numbers::progress(step.progress(), step.elapsed());
        format!(
            "Going to generation {}: {progress}. {} stops",
            numbers::short(goal.count()),
            way_to(ui.ctx(), Action::Run(RunAction::RunOrPause))
        )
    } else if state.board.is_blank()
        && !state.status.snapshot.pattern().is_empty()
        && state.requests.fit.is_none()
    {
        format!("No cells are in view. {} shows them all", way_to(ui.ctx(), Action::View(ViewAction::Fit)))
    } else {
        return;
    };
    ui.add(Label::new(form::muted(ui, &text)).truncate());
}

fn figures(ui: &mut Ui, state: &ExplorerState, cell: Option<State>) {
    ui.add_space(6.0);
    if !state.panels.statistics {
        let statistics = state.statistics.latest();
        count(ui, "Generation", statistics.map(|statistics| statistics.generation.count()));
        count(ui, "Population", statistics.map(|statistics| &statistics.population));
    }
    if !state.panels.controls {
        figure(ui, "Step", &state.status.speed.shown_step(), 40.0);
        figure(ui, "Zoom", &numbers::zoom(state.board.camera().zoom()), 56.0);
    }
    if let Some(cell) = &state.hovered_cell {
        figure(ui, "x", &numbers::coordinate(&cell.x), 30.0);
        figure(ui, "y", &numbers::coordinate(&cell.y), 30.0);
    }
    if let Some(cell) = cell.filter(|cell| cell.is_alive()) {
        let (label, name) = (format!("State {}", cell.number()), state.rule().name_of(cell));
        if label.eq_ignore_ascii_case(&name) {
            figure(ui, "State", &cell.number().to_string(), 0.0);
        } else {
            figure(ui, &label, &name, 0.0);
        }
    }
}

/// A number that shows all its digits in a tooltip when the line has room for only the first.
fn count(ui: &mut Ui, name: &str, number: Option<&Count>) {
    let short = number.map_or("…".into(), numbers::short);
    if let (Some(response), Some(number)) =
        (figure(ui, name, &short, if widgets::is_narrow(ui.ctx()) { 50.0 } else { 104.0 }), number)
        && short.contains('×')
    {
        response.on_hover_ui(|ui| _ = ui.label(numbers::exact(number)));
    }
}

/// A name and a value, if they fit. The value has at least `room`, so that its neighbours hold still.
fn figure(ui: &mut Ui, name: &str, value: &str, room: f32) -> Option<Response> {
    const GAP: f32 = 7.0;
    let palette = theme::palette(ui.ctx());
    let layout =
        |text: &str, color| ui.painter().layout_no_wrap(text.into(), FontId::proportional(13.0), color);
    let (name, value) = (layout(name, palette.text_muted), layout(value, palette.text));
    let size = vec2(name.size().x + GAP + value.size().x.max(room) + 12.0, name.size().y);
    if size.x > ui.available_width() {
        // Leave no room for a later, shorter figure either.
        ui.add_space(ui.available_width().max(0.0));
        return None;
    }
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().galley(rect.min + vec2(name.size().x + GAP, 0.0), value, palette.text);
    ui.painter().galley(rect.min, name, palette.text_muted);
    Some(response)
}
