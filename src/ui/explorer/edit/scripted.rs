//! The editor while a script runs. It changes no cell, and the script can read and set its tool.

use super::{BoardWork, Editor, ExplorerState, Tool, marks};
use crate::ui::board::Canvas;
use crate::ui::explorer::commands::Actions;
use crate::ui::theme;
use engine::life::State;
use script::{Controls, Cursor};

impl Editor {
    /// In place of [`Editor::board`]. Unless clicks go to the script, a drag pans.
    pub(in crate::ui::explorer) fn board_under_script(
        &mut self,
        canvas: &Canvas,
        room: egui::Rect,
        state: &mut ExplorerState,
        actions: &mut Actions,
        script_takes_clicks: bool,
    ) {
        let context = canvas.painter.ctx();
        self.work = BoardWork::default();
        self.paste = None;
        self.keep_ink_valid(state);
        self.icons.update(context, &self.inks);
        state.board.primary_pans = !script_takes_clicks;
        if let Some(selection) = &state.selection {
            marks::outline(canvas, selection, theme::palette(context));
        }
        if script_takes_clicks && canvas.response.hovered() {
            context.set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        self.toolbar(context, room, state, actions);
    }

    /// The tool as Golly would call it, and the state that it draws in.
    pub(in crate::ui::explorer) fn cursor_and_state(&self) -> (Cursor, u8) {
        match self.tool {
            Tool::Erase => (Cursor::Draw, 0),
            Tool::Draw | Tool::Shape(_) => (Cursor::Draw, self.ink.number()),
            Tool::Select | Tool::Lasso => (Cursor::Select, self.ink.number()),
            Tool::Hand | Tool::Ruler => (Cursor::Move, self.ink.number()),
        }
    }

    /// The hand stands for the tools of Golly's that hashland lacks.
    pub(in crate::ui::explorer) fn take_controls(&mut self, controls: Controls, state: &ExplorerState) {
        let Controls { cursor, drawing_state, .. } = controls;
        if (cursor, drawing_state) == self.cursor_and_state() {
            return;
        }
        self.keep_ink_valid(state);
        if drawing_state > 0 {
            self.ink = State::from(drawing_state).min(self.inks.family().last());
        }
        self.use_tool(match cursor {
            Cursor::Draw if drawing_state == 0 => Tool::Erase,
            Cursor::Draw => Tool::Draw,
            Cursor::Select => Tool::Select,
            Cursor::Pick | Cursor::Move | Cursor::ZoomIn | Cursor::ZoomOut => Tool::Hand,
        });
    }
}
