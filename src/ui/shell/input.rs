//! Gives the window's events to egui, and evens out what differs between platforms.

use egui::{DroppedFile, Key, Modifiers};
use egui_miniquad::EguiMq;
use macroquad::miniquad::{KeyCode, KeyMods};

use super::layout::keypad_digit;
use super::queue::Input;

/// What one notch of the wheel reports.
const WHEEL_NOTCH: f32 = if cfg!(any(windows, target_family = "wasm")) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// The input for the next pass that egui-miniquad cannot carry.
#[derive(Default)]
pub(super) struct ExtraInput {
    pub(super) paste: bool,
    pub(super) presses: Vec<(Key, Modifiers)>,
    pub(super) close: bool,
    pub(super) dropped: Vec<DroppedFile>,
}

pub(super) fn give_to_egui(input: Input, egui: &mut EguiMq, extra: &mut ExtraInput) {
    match input {
        Input::Motion([x, y]) => egui.mouse_motion_event(x, y),
        Input::Wheel([x, y]) => egui.mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH),
        Input::Button { button, down: true, at: [x, y] } => egui.mouse_button_down_event(button, x, y),
        Input::Button { button, down: false, at: [x, y] } => egui.mouse_button_up_event(button, x, y),
        Input::Character { character, modifiers, .. } => {
            // Ctrl+Z also sends `z`, which egui-miniquad drops once it knows that Ctrl is down. Ctrl
            // with Alt is how Windows reports AltGr, which many layouts need for `[` and `]`.
            set_modifiers(egui, KeyMods { ctrl: modifiers.ctrl && !modifiers.alt, ..modifiers });
            egui.char_event(character);
        }
        Input::KeyDown { key: KeyCode::V, modifiers, .. } if has_command(modifiers) && !modifiers.shift => {
            extra.paste = true
        }
        Input::KeyDown { key, modifiers, .. } if let Some(key) = lost_key(key, modifiers) => {
            let KeyMods { shift, alt, .. } = modifiers;
            extra
                .presses
                .push((key, Modifiers { shift, alt, command: has_command(modifiers), ..Modifiers::NONE }));
        }
        Input::KeyDown { key, modifiers, .. } => {
            egui.key_down_event(canonical(key), after(key, true, modifiers))
        }
        Input::KeyUp { key, modifiers } => egui.key_up_event(canonical(key), after(key, false, modifiers)),
    }
}

/// egui-miniquad drops the function keys, and takes Cut, Copy and Paste with Shift for the plain ones.
fn lost_key(key: KeyCode, modifiers: KeyMods) -> Option<Key> {
    use KeyCode::*;
    let is_function_key = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12].contains(&key);
    let is_shifted_edit = [X, C, V].contains(&key) && has_command(modifiers) && modifiers.shift;
    // Both crates have the same names for these keys.
    if is_function_key || is_shifted_edit { Key::from_name(&format!("{key:?}")) } else { None }
}

/// egui-miniquad learns of modifiers only with a key, and ignores keys that it does not know.
fn set_modifiers(egui: &mut EguiMq, modifiers: KeyMods) {
    egui.key_up_event(KeyCode::Unknown, modifiers);
}

fn has_command(modifiers: KeyMods) -> bool {
    if cfg!(target_os = "macos") { modifiers.logo } else { modifiers.ctrl }
}

/// X11 reports the modifiers as they were before the event, which would leave a released one stuck.
fn after(key: KeyCode, down: bool, mut modifiers: KeyMods) -> KeyMods {
    match key {
        KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = down,
        KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = down,
        KeyCode::LeftAlt | KeyCode::RightAlt => modifiers.alt = down,
        KeyCode::LeftSuper | KeyCode::RightSuper => modifiers.logo = down,
        _ => {}
    }
    modifiers
}

/// egui-miniquad drops the keypad's keys.
fn canonical(key: KeyCode) -> KeyCode {
    if key == KeyCode::KpEnter { KeyCode::Enter } else { keypad_digit(key).unwrap_or(key) }
}
