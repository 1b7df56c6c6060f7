//! The state to draw in, and its swatches: a row of them, or for many states a table that drops down.

use egui::{PopupCloseBehavior, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::super::action::Action;
use super::super::keymap::{Actions, KEYMAP};
use super::{EditAction, Editor, ExplorerState, Tool};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};
use engine::life::State;
use explore::edit;

/// The most swatches in the bar.
const IN_A_ROW: usize = 7;
const COLUMNS: usize = 16;
const SQUARE: f32 = 17.0;

impl Editor {
    /// Another family's states mean other things, so a change of family starts again from state 1.
    pub(super) fn keep_ink_valid(&mut self, state: &ExplorerState) {
        let inks = edit::inks(state.status.snapshot.rule());
        if inks != self.inks {
            self.inks = inks;
            self.ink = State::ALIVE;
        }
    }

    /// Sets the state to draw in. Choosing the dead state selects the eraser.
    pub(super) fn choose_ink(&mut self, ink: State, state: &mut ExplorerState) {
        self.keep_ink_valid(state);
        if ink > self.inks.last() {
            return state.notices.info(format!("This rule has no state past {}", self.inks.last().number()));
        } else if ink == State::DEAD {
            return self.use_tool(Tool::Erase);
        }
        self.ink = ink;
        if !matches!(self.tool, Tool::Draw | Tool::Shape(_)) {
            self.use_tool(Tool::Draw);
        }
        if ink > state.family().last() {
            let notice = "Drawing in colour turns the rule's colours on; births and deaths stay the same";
            state.notices.info(notice);
        }
    }

    pub(super) fn swatches(&self, ui: &mut Ui, actions: &mut Actions) {
        if self.inks.states().len() <= IN_A_ROW {
            return self.inks.states().for_each(|ink| self.dot(ui, ink, actions));
        }
        self.dot(ui, State::ALIVE, actions);
        if self.ink != State::ALIVE {
            self.dot(ui, self.ink, actions);
        }
        let button = ui.add(Button::new(icon::CARET_DOWN).compact()).on_hover_text("All states");
        let id = ui.id().with("states");
        if button.clicked() {
            ui.memory_mut(|memory| memory.toggle_popup(id));
        }
        egui::popup_below_widget(ui, id, &button, PopupCloseBehavior::CloseOnClick, |ui| {
            self.table(ui, actions)
        });
    }

    fn dot(&self, ui: &mut Ui, ink: State, actions: &mut Actions) {
        let palette = theme::palette(ui.ctx());
        let (rect, response) = ui.allocate_exact_size(vec2(22.0, ui.spacing().interact_size.y), Sense::CLICK);
        ui.painter().circle_filled(rect.center(), 6.5, palette.of_state(self.inks, ink));
        if let Some(ring) = self.ring(ui, ink, &response) {
            ui.painter().circle_stroke(rect.center(), 9.0, ring);
        }
        self.handle_swatch(response, ink, actions);
    }

    fn table(&self, ui: &mut Ui, actions: &mut Actions) {
        let count = self.inks.states().len();
        let size = vec2(count.min(COLUMNS) as f32, count.div_ceil(COLUMNS) as f32) * SQUARE;
        let (table, _) = ui.allocate_exact_size(size, Sense::hover());
        for (at, ink) in self.inks.states().enumerate() {
            let corner = table.min + vec2((at % COLUMNS) as f32, (at / COLUMNS) as f32) * SQUARE;
            let rect = Rect::from_min_size(corner, Vec2::splat(SQUARE));
            let response = ui.interact(rect, ui.id().with(ink), Sense::CLICK);
            let ring = self.ring(ui, ink, &response).unwrap_or_default();
            let fill = theme::palette(ui.ctx()).of_state(self.inks, ink);
            ui.painter().rect(rect.shrink(1.5), 2, fill, ring, StrokeKind::Outside);
            self.handle_swatch(response, ink, actions);
        }
    }

    fn ring(&self, ui: &Ui, ink: State, response: &Response) -> Option<Stroke> {
        let palette = theme::palette(ui.ctx());
        let color = if ink == self.ink { palette.accent } else { palette.text_muted };
        (ink == self.ink || response.hovered()).then(|| Stroke::new(1.5_f32, color))
    }

    fn handle_swatch(&self, response: Response, ink: State, actions: &mut Actions) {
        let action = Action::Edit(EditAction::Ink(ink));
        actions.on_click(&response, action);
        response.on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.label(format!("State {}: {}", ink.number(), self.inks.name_of(ink)));
                let chords = KEYMAP.binding(action).into_iter().flat_map(|binding| binding.chords);
                chords.for_each(|chord| widgets::keycap(ui, &chord.to_string()));
            });
        });
    }
}
