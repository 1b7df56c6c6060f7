//! The dialog that picks a file or a folder.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Key, LayerId, Modifiers, Order, TextEdit, Vec2, vec2};
use egui_file_dialog::{DialogState, FileDialog, KeyBinding, OpeningMode};

use super::bindings::Chord;
use super::widgets;

/// While it is open, the screen's keys do nothing and any [`widgets::modal`] is hidden.
pub(super) struct FilePicker {
    dialog: FileDialog,
    /// How many letters of the offered name or path to select, once its field has the keyboard.
    to_select: Option<usize>,
}

impl Default for FilePicker {
    fn default() -> Self {
        Self::new()
    }
}

impl FilePicker {
    pub(super) fn new() -> Self {
        let mut dialog =
            FileDialog::new().id(widgets::file_picker_id()).anchor(Align2::CENTER_CENTER, Vec2::ZERO);
        let config = dialog.config_mut();
        config.default_size = vec2(720.0, 420.0);
        config.resizable = false;
        config.title_bar = true;
        config.modal_overlay_color = widgets::BACKDROP;
        config.show_devices = cfg!(windows);
        config.show_removable_devices = true;
        config.keybindings.edit_path = vec![KeyBinding::keyboard_shortcut(Modifiers::COMMAND, Key::L)];
        config.labels.open_button = "Open".into();
        config.labels.save_button = "Save".into();
        config.labels.cancel_button = "Cancel".into();
        Self { dialog, to_select: None }
    }

    /// Starts in this folder from now on, and not where the last pick was made.
    pub(super) fn start_in(&mut self, folder: &Path) {
        let config = self.dialog.config_mut();
        config.initial_directory = folder.into();
        config.opening_mode = OpeningMode::AlwaysInitialDir;
    }

    /// Starts in the folder of this file, if there is one.
    pub(super) fn start_beside(&mut self, file: Option<&Path>) {
        if let Some(folder) = file.and_then(Path::parent) {
            self.start_in(folder);
        }
    }

    pub(super) fn open_file(&mut self) {
        self.dialog.config_mut().title = Some("Open a file".into());
        self.dialog.pick_file();
    }

    pub(super) fn pick_folder(&mut self) {
        self.dialog.config_mut().title = Some("Choose a folder".into());
        self.dialog.pick_directory();
    }

    /// Asks where to save, and whether to replace a file that is there.
    pub(super) fn save_file(&mut self, default_name: &str) {
        self.dialog.config_mut().title = Some("Save as".into());
        self.dialog.config_mut().default_file_name = default_name.into();
        self.to_select = Some(default_name.chars().count());
        self.dialog.save_file();
    }

    pub(super) fn is_open(&self) -> bool {
        self.dialog.state() == DialogState::Open
    }

    /// Shows the dialog if it is open. Returns the choice, once.
    pub(super) fn show(&mut self, context: &Context) -> Option<PathBuf> {
        if !self.is_open() {
            self.to_select = None;
            return None;
        }
        let pass = context.cumulative_pass_nr();
        context.data_mut(|data| data.insert_temp(widgets::file_picker_id(), pass));
        context.memory_mut(|memory| {
            memory.set_modal_layer(LayerId::new(Order::Middle, widgets::file_picker_id()))
        });
        // The dialog writes the chosen name in the selection's colour, and ours is too faint for text.
        let style = context.style();
        context.style_mut(|style| {
            let accent = style.visuals.selection.stroke.color;
            style.visuals.selection.bg_fill = style.visuals.panel_fill.lerp_to_gamma(accent, 0.6);
            style.visuals.selection.stroke.color = style.visuals.text_color();
        });
        if Chord::Command(Key::L).is_pressed(context) {
            self.to_select = Some(u16::MAX.into());
        }
        self.dialog.update(context);
        context.set_style(style);
        self.select_name(context);
        if !self.is_open() {
            context.request_repaint();
        }
        self.dialog.take_picked()
    }

    /// Selects the offered name, so that typing replaces it.
    fn select_name(&mut self, context: &Context) {
        if let Some(field) = context.memory(egui::Memory::focused)
            && let Some(state) = TextEdit::load_state(context, field)
            && let Some(letters) = self.to_select.take()
        {
            widgets::select_text(context, field, state, letters);
            context.request_repaint();
        }
    }
}
