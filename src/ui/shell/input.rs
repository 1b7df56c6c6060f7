//! Hands the window's events to egui, evening out what differs between platforms.

use egui_miniquad::EguiMq;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

/// What one notch of the wheel reports.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// One frame's events.
pub(super) struct Input<'a> {
    egui: &'a mut EguiMq,
    /// Whether the user did anything.
    pub(super) arrived: bool,
    /// Whether the user asked to paste.
    pub(super) paste: bool,
}

impl<'a> Input<'a> {
    pub(super) fn new(egui: &'a mut EguiMq) -> Self {
        Self { egui, arrived: false, paste: false }
    }

    fn egui(&mut self) -> &mut EguiMq {
        self.arrived = true;
        self.egui
    }

    /// egui-miniquad learns of modifiers only with a key, and ignores keys that it does not know.
    fn set_modifiers(&mut self, modifiers: KeyMods) {
        self.egui().key_up_event(KeyCode::Unknown, modifiers);
    }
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

/// egui-miniquad drops the keypad's Enter.
fn canonical(key: KeyCode) -> KeyCode {
    if key == KeyCode::KpEnter { KeyCode::Enter } else { key }
}

impl EventHandler for Input<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.egui().mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.egui().mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button != MouseButton::Unknown {
            self.egui().mouse_button_down_event(button, x, y);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        // This is how macroquad says that the pointer came back with no button held. Any of them may
        // have been released outside.
        if button == MouseButton::Unknown {
            for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
                self.egui().mouse_button_up_event(button, x, y);
            }
        } else {
            self.egui().mouse_button_up_event(button, x, y);
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        // Ctrl+Z also sends `z`, which egui-miniquad drops once it knows that Ctrl is down. Ctrl with
        // Alt is how Windows reports AltGr, which many layouts need for `[` and `]`.
        self.set_modifiers(KeyMods { ctrl: modifiers.ctrl && !modifiers.alt, ..modifiers });
        self.egui().char_event(character);
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _repeat: bool) {
        let command = if cfg!(target_os = "macos") { modifiers.logo } else { modifiers.ctrl };
        if command && key == KeyCode::V {
            (self.arrived, self.paste) = (true, true);
        } else {
            self.egui().key_down_event(canonical(key), after(key, true, modifiers));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.egui().key_up_event(canonical(key), after(key, false, modifiers));
    }

    /// Also sent when the window loses the keyboard, after which it sees no key released.
    fn window_minimized_event(&mut self) {
        self.set_modifiers(KeyMods::default());
    }
}
