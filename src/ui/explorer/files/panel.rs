//! The head of the controls: the pattern's title, and a row of buttons for its file.

use egui::{Label, PopupCloseBehavior, RichText, Ui};
use egui_phosphor::regular as icon;

use super::super::action::Action;
use super::super::commands::Actions;
use super::{ExplorerState, FilesAction, PatternFiles};
use crate::ui::widgets::{self, Button};
use crate::ui::{settings, theme};

impl PatternFiles {
    pub(in super::super) fn controls(
        &mut self,
        ui: &mut Ui,
        state: &mut ExplorerState,
        actions: &mut Actions,
    ) {
        let mut button = |ui: &mut Ui, action, icon, marked| {
            actions.button(ui, Action::Files(action), Button::new(icon).compact().switched_on(marked));
        };
        ui.horizontal(|ui| {
            button(ui, FilesAction::Home, icon::HOUSE, false);
            title(ui, state);
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            button(ui, FilesAction::New, icon::FILE_PLUS, false);
            button(ui, FilesAction::Open, icon::FOLDER_OPEN, false);
            self.recent(ui, state);
            button(ui, FilesAction::Save, icon::FLOPPY_DISK, state.is_unsaved());
            button(ui, FilesAction::SaveAs, icon::FLOPPY_DISK_BACK, false);
            button(ui, FilesAction::Comments, icon::CHAT_TEXT, !state.file.comments.is_empty());
            button(ui, FilesAction::Challenge, icon::PUZZLE_PIECE, false);
        });
    }

    fn recent(&mut self, ui: &mut Ui, state: &mut ExplorerState) {
        let (settings, id) = (settings::get(ui.ctx()), ui.id().with("recent"));
        let button =
            Button::new(icon::CLOCK_COUNTER_CLOCKWISE).compact().enabled(!settings.recent_files.is_empty());
        let response = ui.add(button).on_hover_text("Recent files");
        if response.clicked() {
            ui.memory_mut(|memory| memory.toggle_popup(id));
        }
        egui::popup_below_widget(ui, id, &response, PopupCloseBehavior::CloseOnClick, |ui| {
            widgets::set_width(ui, 320.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            for path in settings.recent_files.iter().filter(|path| widgets::file_row(ui, path).clicked()) {
                state.before_action();
                self.open(path.clone(), state);
            }
        });
    }
}

fn title(ui: &mut Ui, state: &ExplorerState) {
    const DOT: f32 = 14.0;
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - DOT);
        let response = ui.add(Label::new(RichText::new(&state.file.title).size(15.0)).truncate());
        if let Some(path) = &state.file.path {
            response.on_hover_text(path.display().to_string());
        }
    });
    if state.is_unsaved() {
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(8.0), egui::Sense::hover());
        ui.painter().circle_filled(rect.center(), 3.0, theme::palette(ui.ctx()).accent);
        response.on_hover_text("Unsaved changes");
    }
}
