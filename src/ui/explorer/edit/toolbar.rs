//! The tools, floating over the board. What only some of them need follows on the right.

use egui::{Align2, Area, Context, FontId, Frame, Id, Order, Sense, Stroke, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::super::action::{Action, RunAction};
use super::super::commands::{Actions, explain};
use super::{EditAction, Editor, ExplorerState, Tool, marks};
use crate::ui::widgets::Button;
use crate::ui::{form, theme, window_requests};
use engine::life::{Rect, Transform};
use explore::edit::{PasteMode, Selection, Shape};

/// The gap around the bars.
const MARGIN: f32 = 10.0;
const HEIGHT: f32 = 26.0;
/// How far down the board the first row of bars reaches.
pub(super) const COVERS: f32 = MARGIN + HEIGHT + 10.0;
/// A board narrower than this has the second bar under the first.
const ROOM_FOR_BOTH: f32 = 780.0;

const TOOLS: [(Tool, &str); 7] = [
    (Tool::Hand, icon::HAND),
    (Tool::Select, icon::SELECTION),
    (Tool::Draw, icon::PENCIL_SIMPLE),
    (Tool::Erase, icon::ERASER),
    (Tool::Shape(Shape::Line), icon::LINE_SEGMENT),
    (Tool::Shape(Shape::Rectangle), icon::RECTANGLE),
    (Tool::Shape(Shape::Ellipse), icon::CIRCLE),
];

const TURNS: [(EditAction, &str); 4] = [
    (EditAction::Turn(Transform::RotateLeft), icon::ARROW_COUNTER_CLOCKWISE),
    (EditAction::Turn(Transform::RotateRight), icon::ARROW_CLOCKWISE),
    (EditAction::Turn(Transform::FlipX), icon::FLIP_HORIZONTAL),
    (EditAction::Turn(Transform::FlipY), icon::FLIP_VERTICAL),
];

const ON_SELECTION: [(EditAction, &str); 4] = [
    (EditAction::Cut, icon::SCISSORS),
    (EditAction::Copy, icon::COPY),
    (EditAction::ClearInside, icon::TRASH),
    (EditAction::ClearOutside, icon::CROP),
];

const CANCEL: (EditAction, &str) = (EditAction::Cancel, icon::X);

/// A paste mode's name, and what it does.
pub(super) fn describe(mode: PasteMode) -> (&'static str, &'static str) {
    match mode {
        PasteMode::Or => ("Or", "Adds its live cells"),
        PasteMode::Copy => ("Copy", "Replaces all that is under it"),
        PasteMode::Xor => ("Xor", "Toggles the cells under its live ones"),
    }
}

impl Editor {
    pub(super) fn toolbar(
        &self,
        context: &Context,
        board: egui::Rect,
        state: &ExplorerState,
        actions: &mut Actions,
    ) {
        let first =
            bar(context, "tools", board.min + Vec2::splat(MARGIN), |ui| self.tools(ui, state, actions));
        let next = match board.width() < ROOM_FOR_BOTH {
            true => first.left_bottom() + vec2(0.0, 6.0),
            false => first.right_top() + vec2(6.0, 0.0),
        };
        if let Some(floating) = self.floating() {
            let area = floating.target();
            let options = bar(context, "paste tools", next, |ui| self.paste_options(ui, &area, actions));
            window_requests::aim_within(context, board.with_min_y(options.bottom()));
        } else if !matches!(self.tool, Tool::Hand | Tool::Select | Tool::Lasso | Tool::Ruler) {
            bar(context, "brush tools", next, |ui| self.brush_options(ui, actions));
        } else if let Some(Selection { area, .. }) = &state.selection {
            bar(context, "selection tools", next, |ui| {
                for group in [&ON_SELECTION, &TURNS] {
                    buttons(ui, group, actions);
                    divider(ui);
                }
                caption(ui, &marks::size_text(area));
                buttons(ui, &[(EditAction::FitSelection, icon::CORNERS_OUT), CANCEL], actions);
            });
        }
    }

    fn tools(&self, ui: &mut Ui, state: &ExplorerState, actions: &mut Actions) {
        // The lasso and the ruler have no buttons of their own, and take that of the selection while they are in use.
        let selecting = match self.tool {
            Tool::Lasso => (Tool::Lasso, icon::LASSO),
            Tool::Ruler => (Tool::Ruler, icon::RULER),
            _ => (Tool::Select, icon::SELECTION),
        };
        for (tool, icon) in TOOLS {
            let (shown, icon) = if tool == Tool::Select { selecting } else { (tool, icon) };
            let in_use = shown == self.tool && self.paste.is_none();
            actions.button(ui, Action::Edit(EditAction::Use(tool)), switch(icon, in_use));
        }
        let paste = switch(icon::CLIPBOARD_TEXT, self.paste.is_some());
        actions.button(ui, Action::Edit(EditAction::Paste), paste);
        divider(ui);
        for (action, icon, step) in [
            (RunAction::Undo, icon::ARROW_U_UP_LEFT, state.status.undo_label),
            (RunAction::Redo, icon::ARROW_U_UP_RIGHT, state.status.redo_label),
        ] {
            actions.button(ui, Action::Run(action), Button::new(icon).compact().enabled(step.is_some()));
        }
    }

    fn brush_options(&self, ui: &mut Ui, actions: &mut Actions) {
        let brush = self.brush;
        let step = |icon, next| Button::new(icon).compact().enabled(next != brush);
        caption(ui, "Brush");
        actions.button(ui, Action::Edit(EditAction::SmallerBrush), step(icon::MINUS, brush.smaller()));
        let (rect, _) = ui.allocate_exact_size(vec2(18.0, HEIGHT), Sense::hover());
        let (font, color) = (FontId::proportional(13.0), theme::palette(ui.ctx()).text);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, brush.side(), font, color);
        actions.button(ui, Action::Edit(EditAction::LargerBrush), step(icon::PLUS, brush.larger()));
        if self.tool != Tool::Erase {
            divider(ui);
            self.swatches(ui, actions);
            caption(ui, &self.inks.name_of(self.ink));
        }
    }

    fn paste_options(&self, ui: &mut Ui, area: &Rect, actions: &mut Actions) {
        for mode in [PasteMode::Or, PasteMode::Copy, PasteMode::Xor] {
            let (name, effect) = describe(mode);
            let response = ui.add(switch("", mode == self.mode).text(name, 46.0));
            actions.on_click(&response, Action::Edit(EditAction::PasteMode(mode)));
            explain(response.on_hover_text(effect), Action::Edit(EditAction::NextPasteMode));
        }
        divider(ui);
        buttons(ui, &TURNS, actions);
        divider(ui);
        caption(ui, &marks::size_text(area));
        buttons(ui, &[CANCEL], actions);
    }
}

fn bar(context: &Context, name: &str, corner: egui::Pos2, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
    let frame = Frame::popup(&context.style()).inner_margin(4).corner_radius(9);
    // It takes clicks between its buttons, but like them never the keyboard.
    let area = Area::new(Id::new(name)).order(Order::Middle).fixed_pos(corner).sense(Sense::CLICK);
    let shown = area.constrain(false).fade_in(false).show(context, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().interact_size.y = HEIGHT;
        frame.show(ui, |ui| ui.horizontal(contents));
    });
    shown.response.rect
}

fn switch(icon: &str, on: bool) -> Button<'_> {
    Button::new(icon).compact().switched_on(on)
}

fn buttons(ui: &mut Ui, row: &[(EditAction, &str)], actions: &mut Actions) {
    for &(action, icon) in row {
        actions.button(ui, Action::Edit(action), Button::new(icon).compact());
    }
}

fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.add(egui::Label::new(form::muted(ui, text).size(12.0)).extend());
    ui.add_space(4.0);
}

fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(7.0, HEIGHT), Sense::hover());
    let stroke = Stroke::new(1.0_f32, theme::palette(ui.ctx()).border);
    ui.painter().vline(rect.center().x, rect.shrink(4.0).y_range(), stroke);
}
