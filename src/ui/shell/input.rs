//! Takes the window's events to the queue, and from there to egui, evening out what differs between platforms.

use egui_miniquad::EguiMq;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::frames::Frames;
use super::queue::Input;

/// What one notch of the wheel reports.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

impl Frames {
    fn take(&mut self, input: Input) {
        self.queue.push(input);
        self.wake();
    }

    fn take_button(&mut self, button: MouseButton, down: bool, at: [f32; 2]) {
        if button != MouseButton::Unknown {
            self.take(Input::Button { button, down, at });
        }
    }

    pub(super) fn hand_over(&mut self, input: Input) {
        let egui = &mut self.egui;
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
            Input::KeyDown { key: KeyCode::V, modifiers, .. } if has_command(modifiers) => {
                self.news.paste = true
            }
            // egui-miniquad would take it for a plain Copy.
            Input::KeyDown { key: KeyCode::C, modifiers, .. }
                if has_command(modifiers) && modifiers.shift =>
            {
                self.news.shifted_copy = true
            }
            Input::KeyDown { key, modifiers, .. } => {
                egui.key_down_event(canonical(key), after(key, true, modifiers))
            }
            Input::KeyUp { key, modifiers } => {
                egui.key_up_event(canonical(key), after(key, false, modifiers))
            }
        }
    }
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
        self.take(Input::Motion([x, y]));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.take(Input::Wheel([x, y]));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.take_button(button, true, [x, y]);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.take_button(button, false, [x, y]);
    }

    fn mouse_enter_event(&mut self, held: MouseButton, x: f32, y: f32) {
        // The pointer came back with no button held. Any of them may have been released outside.
        if held == MouseButton::Unknown {
            for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
                self.take_button(button, false, [x, y]);
            }
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, repeat: bool) {
        self.take(Input::Character { character, modifiers, repeat });
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.take(Input::KeyDown { key, modifiers, repeat });
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.take(Input::KeyUp { key, modifiers });
    }

    /// Also sent when the window loses the keyboard, after which it sees no key released.
    fn window_minimized_event(&mut self) {
        self.take(Input::KeyUp { key: KeyCode::Unknown, modifiers: KeyMods::default() });
    }
}
