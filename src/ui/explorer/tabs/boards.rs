//! Showing the one or two boards that are in view.

use egui::{Align2, FontId, Rect, Ui, UiBuilder, vec2};

use super::{Tab, Tabs};
use crate::ui::board::Canvas;
use crate::ui::explorer::action::{Action, TabAction};
use crate::ui::explorer::commands::Actions;
use crate::ui::{numbers, theme};
use engine::life::Count;

impl Tabs {
    /// Fills the `ui` with the boards that are in view. Returns the canvas of the current one.
    pub(in crate::ui::explorer) fn boards(&mut self, ui: &mut Ui, actions: &mut Actions) -> Canvas {
        let room = ui.available_rect_before_wrap();
        let Some((pair, mut comparison)) =
            self.compared().and_then(|pair| Some((pair, self.comparison.take()?)))
        else {
            return self.current_mut().board(ui, room);
        };
        let side = usize::from(pair[1] == self.current);
        let canvas = if comparison.is_split {
            let [left, right] = self.split(ui, room, pair, actions);
            let (own, other) = if side == 0 { (left, right) } else { (right, left) };
            if comparison.shows_difference {
                comparison.difference.paint(&other, 1 - side, true);
            }
            own
        } else {
            self.current_mut().board(ui, room)
        };
        if comparison.shows_difference {
            comparison.difference.update(ui.ctx(), pair.map(|index| &self.tabs[index].state));
            comparison.difference.paint(&canvas, side, comparison.is_split);
        }
        for (side, index) in pair.into_iter().enumerate() {
            let own_cells =
                if comparison.shows_difference { comparison.difference.count(side) } else { None };
            self.caption(ui, room, index, side, own_cells);
        }
        self.comparison = Some(comparison);
        canvas
    }

    /// Shows two boards through one camera. A press on the other board makes it the current one.
    fn split(&mut self, ui: &mut Ui, room: Rect, pair: [usize; 2], actions: &mut Actions) -> [Canvas; 2] {
        let halves = [room.with_max_x(room.center().x - 1.0), room.with_min_x(room.center().x + 1.0)];
        ui.painter().vline(room.center().x, room.y_range(), (2.0_f32, theme::palette(ui.ctx()).text_muted));
        let other = usize::from(pair[0] == self.current);
        self.tabs[pair[other]].state.board.primary_pans = true;
        let camera = self.current().state.board.camera().clone();
        self.tabs[pair[other]].state.board.look_as(&camera);
        // The board that the user is moving goes first, so that the other is not a frame behind.
        let first = if ui.rect_contains_pointer(halves[other]) { other } else { 1 - other };
        let [one, another] = [first, 1 - first].map(|side| {
            let canvas = self.tabs[pair[side]].board(ui, halves[side]);
            self.tabs[pair[1 - side]].state.board.look_as(&canvas.camera);
            canvas
        });
        let canvases = if first == 0 { [one, another] } else { [another, one] };
        if canvases[other].response.is_pointer_button_down_on() {
            actions.0.push(Action::Tabs(TabAction::Show(pair[other])));
        }
        canvases
    }

    /// Says which board is on a side, in the colour of its own cells if those are shown.
    fn caption(&self, ui: &Ui, room: Rect, index: usize, side: usize, own_cells: Option<&Count>) {
        let (palette, state) = (theme::palette(ui.ctx()), &self.tabs[index].state);
        let mut text = format!(
            "Generation {}  ·  {}",
            numbers::short(state.shown().0.generation().count()),
            state.file.title
        );
        if let Some(count) = own_cells {
            text = format!("{} cells only here\n{text}", numbers::short(count));
        }
        let color = if own_cells.is_some() { palette.marks[side] } else { palette.text };
        let text = ui.painter().layout(text, FontId::proportional(12.0), color, room.width() / 2.0 - 40.0);
        let corner = room.left_bottom() + vec2(side as f32 * room.width() / 2.0 + 16.0, -14.0);
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner, text.size());
        let border = if index == self.current { palette.accent } else { palette.border };
        ui.painter().rect(
            rect.expand2(vec2(7.0, 4.0)),
            5,
            palette.panel,
            (1.0_f32, border),
            egui::StrokeKind::Inside,
        );
        ui.painter().galley(rect.min, text, color);
    }
}

impl Tab {
    fn board(&mut self, ui: &mut Ui, room: Rect) -> Canvas {
        let canvas = self
            .view
            .board(&mut ui.new_child(UiBuilder::new().id_salt(self.id).max_rect(room)), &mut self.state);
        self.insight.paint(&canvas, &self.state);
        canvas
    }
}
