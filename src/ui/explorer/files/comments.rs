//! The box that shows and edits a pattern's comments.

use egui::{Context, ScrollArea, TextEdit, TextStyle};

use super::ExplorerState;
use crate::ui::form;
use crate::ui::widgets::{self, Emphasis};

/// Holds the text while the box is open. Each change goes to the state at once, so none can be lost.
#[derive(Default)]
pub(super) struct CommentsDialog(Option<String>);

impl CommentsDialog {
    pub(super) fn open(&mut self, state: &ExplorerState) {
        self.0 = Some(state.file.comments.join("\n"));
    }

    pub(super) fn close(&mut self) {
        self.0 = None;
    }

    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) {
        let Some(text) = &mut self.0 else { return };
        let room = context.screen_rect().size() - egui::vec2(100.0, 240.0);
        let mut done = false;
        let open = widgets::modal(context, "Comments", |ui| {
            widgets::set_width(ui, room.x.clamp(240.0, 640.0));
            let hint =
                "Saved with the pattern. Lines that begin “Name: ” and “Author: ” say what it is and whose.";
            form::note(ui, hint);
            let height = room.y.clamp(60.0, 380.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                let field = TextEdit::multiline(text).font(TextStyle::Monospace).margin(10).desired_rows(12);
                let response = ui.add(field.desired_width(f32::INFINITY));
                if ui.memory(|memory| memory.focused().is_none()) {
                    response.request_focus();
                }
                if response.changed() {
                    state.file.set_comments(text.lines().map(String::from).collect());
                }
            });
            done = widgets::choices(ui, &[("Done", Emphasis::Normal, ())]).is_some();
        });
        if done || !open {
            self.close();
        }
    }
}
