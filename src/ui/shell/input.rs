//! Hands the window's events to egui, evening out what differs between platforms.

use egui_miniquad::EguiMq;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::frames::Frames;

/// What one notch of the wheel reports.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

impl Frames {
    fn egui(&mut self) -> &mut EguiMq {
        self.news.input = true;
        self.wake();
        &mut self.egui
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

/// egui-miniquad drops the keypad's keys.
fn canonical(key: KeyCode) -> KeyCode {
    match key {
        KeyCode::KpEnter => KeyCode::Enter,
        KeyCode::Kp0 => KeyCode::Key0,
        KeyCode::Kp1 => KeyCode::Key1,
        KeyCode::Kp2 => KeyCode::Key2,
        KeyCode::Kp3 => KeyCode::Key3,
        KeyCode::Kp4 => KeyCode::Key4,
        KeyCode::Kp5 => KeyCode::Key5,
        KeyCode::Kp6 => KeyCode::Key6,
        KeyCode::Kp7 => KeyCode::Key7,
        KeyCode::Kp8 => KeyCode::Key8,
        KeyCode::Kp9 => KeyCode::Key9,
        _ => key,
    }
}

impl EventHandler for Frames {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.frame();
    }

    fn resize_event(&mut self, width: f32, height: f32) {
        self.remember_size([width, height]);
        self.wake();
    }

    fn window_restored_event(&mut self) {
        self.wake();
    }

    fn quit_requested_event(&mut self) {
        if !self.is_closed() {
            window::cancel_quit();
            self.news.close = true;
            self.wake();
        }
    }

    fn files_dropped_event(&mut self) {
        let paths = (0..window::dropped_file_count()).map(window::dropped_file_path);
        self.news.dropped = paths.map(|path| egui::DroppedFile { path, ..Default::default() }).collect();
        self.wake();
    }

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
        if button != MouseButton::Unknown {
            self.egui().mouse_button_up_event(button, x, y);
        }
    }

    fn mouse_enter_event(&mut self, held: MouseButton, x: f32, y: f32) {
        // The pointer came back with no button held. Any of them may have been released outside.
        if held == MouseButton::Unknown {
            for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
                self.egui().mouse_button_up_event(button, x, y);
            }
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
            (self.news.input, self.news.paste) = (true, true);
            self.wake();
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
