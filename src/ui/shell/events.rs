//! Collects the window's events from macroquad.
//!
//! They come through its event subscriber, since its own functions keep only a frame's last turn of the wheel and
//! lose the order of keys.

use macroquad::input::{is_mouse_button_down, utils};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::desktop::Desktop;
use super::queue::Input;

pub(super) struct Events {
    subscriber: usize,
    collected: Vec<Input>,
    /// The buttons that are down, after the events collected so far.
    held: Vec<MouseButton>,
    is_dragging_outside: bool,
}

impl Events {
    pub(super) fn subscribe() -> Self {
        let subscriber = utils::register_input_subscriber();
        Self { subscriber, collected: Vec::new(), held: Vec::new(), is_dragging_outside: false }
    }

    /// What has happened since the last frame.
    pub(super) fn take(&mut self, desktop: Option<&Desktop>) -> Vec<Input> {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        self.undo_false_releases();
        self.is_dragging_outside = false;
        if !self.held.is_empty()
            && let Some((at, still_held)) = desktop.and_then(Desktop::pointer)
        {
            self.follow_outside(at, &still_held);
        }
        std::mem::take(&mut self.collected)
    }

    /// Whether the pointer must be looked at again, since it sends no events.
    pub(super) fn is_dragging_outside(&self) -> bool {
        self.is_dragging_outside
    }

    /// When the pointer comes back into the window with a button held, macroquad reports that button as released.
    fn undo_false_releases(&mut self) {
        for held in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
            let is_release =
                |input: &Input| matches!(*input, Input::Button { button, down: false, .. } if button == held);
            if is_mouse_button_down(held)
                && !self.held.contains(&held)
                && let Some(last) = self.collected.iter().rposition(is_release)
            {
                self.collected.remove(last);
                self.held.push(held);
            }
        }
    }

    /// macroquad lets go of the pointer in every frame, so X11 reports nothing of a drag outside the window.
    fn follow_outside(&mut self, [x, y]: [f32; 2], still_held: &[MouseButton]) {
        let (width, height) = window::screen_size();
        if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
            return;
        }
        self.is_dragging_outside = true;
        self.collected.push(Input::Motion([x, y]));
        for button in self.held.clone().into_iter().filter(|button| !still_held.contains(button)) {
            self.mouse_button_up_event(button, x, y);
        }
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.collected.push(Input::Motion([x, y]));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.collected.push(Input::Wheel([x, y]));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button != MouseButton::Unknown {
            self.held.push(button);
            self.collected.push(Input::Button { button, down: true, at: [x, y] });
        }
    }

    /// An unknown button means that the pointer came back with none held. Any may have been released outside.
    fn mouse_button_up_event(&mut self, released: MouseButton, x: f32, y: f32) {
        let only_wakes_the_window = x == f32::from(i16::MIN);
        if only_wakes_the_window {
            return;
        }
        for button in self.held.extract_if(.., |held| released == *held || released == MouseButton::Unknown) {
            self.collected.push(Input::Button { button, down: false, at: [x, y] });
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, repeat: bool) {
        self.collected.push(Input::Character { character, modifiers, repeat });
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.collected.push(Input::KeyDown { key, modifiers, repeat });
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.collected.push(Input::KeyUp { key, modifiers });
    }

    /// Also sent when the window loses the keyboard, after which it sees no key released.
    fn window_minimized_event(&mut self) {
        self.key_up_event(KeyCode::Unknown, KeyMods::default());
    }
}
