//! Holds the window's events, and lets them through no faster than screens can follow.
//!
//! egui takes all that came during a frame as simultaneous. After a slow frame, keys meant for a dialog
//! would reach the board that it has yet to cover, and Enter would accept a field before its last letters
//! were in. So each press gets a pass of its own, once the effects of the one before have settled.

use std::collections::VecDeque;

use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

/// The passes after a press before the keyboard is in the right hands: one to show or drop a dialog,
/// and one for egui to notice.
const SETTLING: u8 = 2;

/// Whether a key's character is reported before the key, as on X11, or after it.
pub(super) const CHARACTER_FIRST: bool = cfg!(target_os = "linux");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Motion([f32; 2]),
    Wheel([f32; 2]),
    Button { button: MouseButton, down: bool, at: [f32; 2] },
    Character { character: char, modifiers: KeyMods, repeat: bool },
    KeyDown { key: KeyCode, modifiers: KeyMods, repeat: bool },
    KeyUp { key: KeyCode, modifiers: KeyMods },
}

impl Input {
    /// Whether it may change what the next input means. A key that is held must not build up a backlog.
    fn is_press(&self) -> bool {
        matches!(
            self,
            Self::Button { .. } | Self::Character { repeat: false, .. } | Self::KeyDown { repeat: false, .. }
        )
    }

    /// Whether the next input is the other half of the same keystroke.
    fn goes_with(&self, next: &Self) -> bool {
        let halves = if CHARACTER_FIRST { (self, next) } else { (next, self) };
        matches!(halves, (Self::Character { .. }, Self::KeyDown { .. }))
    }
}

#[derive(Default)]
pub(super) struct Queue {
    waiting: VecDeque<Input>,
    /// The passes still to go before the next press.
    settling: u8,
}

impl Queue {
    pub(super) fn push(&mut self, input: Input) {
        self.waiting.push_back(input);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The input for one pass: a press, or all that comes before the next.
    pub(super) fn next_pass(&mut self) -> Vec<Input> {
        let mut count = self.waiting.iter().take_while(|input| !input.is_press()).count();
        match self.waiting.front() {
            Some(press) if count == 0 && self.settling == 0 => {
                count = 1 + usize::from(self.waiting.get(1).is_some_and(|next| press.goes_with(next)));
                self.settling = SETTLING;
            }
            _ => self.settling = self.settling.saturating_sub(1),
        }
        self.waiting.drain(..count).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keystroke(repeat: bool) -> [Input; 2] {
        let modifiers = KeyMods::default();
        let character = Input::Character { character: 'g', modifiers, repeat };
        let key = Input::KeyDown { key: KeyCode::G, modifiers, repeat };
        if CHARACTER_FIRST { [character, key] } else { [key, character] }
    }

    fn sizes_of_passes(inputs: &[Input]) -> Vec<usize> {
        let mut queue = Queue::default();
        inputs.iter().for_each(|&input| queue.push(input));
        std::iter::from_fn(|| (!queue.is_empty()).then(|| queue.next_pass().len())).collect()
    }

    #[test]
    fn each_press_has_a_pass_and_two_to_settle() {
        let click = [true, false].map(|down| Input::Button { button: MouseButton::Left, down, at: [0.0; 2] });
        assert_eq!(sizes_of_passes(&[keystroke(false), click].concat()), [2, 0, 0, 1, 0, 0, 1]);
    }

    #[test]
    fn motion_and_a_held_key_go_through_together_but_not_with_the_next_press() {
        let inputs = [keystroke(true), [Input::Motion([0.0; 2]); 2], keystroke(true), keystroke(false)];
        assert_eq!(sizes_of_passes(&inputs.concat()), [6, 2]);
    }
}
