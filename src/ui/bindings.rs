//! Tables of what a screen can do. One table drives its keys, its buttons' tooltips and its help.

use std::fmt;

use egui::{Context, Event, Key};

const COMMAND: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// A key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chord {
    /// A character in either case, wherever the keyboard's layout puts it. It repeats while held.
    Char(char),
    /// As `Char`, in this case only.
    Exact(char),
    /// A key that repeats while held.
    Held(Key),
    /// A key that acts once for each press.
    Once(Key),
    /// A key with Ctrl, or with Command on a Mac.
    Command(Key),
    /// As `Command`, with Shift.
    CommandShift(Key),
    /// A key with Shift. It repeats while held, and wins over the `Char` of the same letter.
    Shift(Key),
}

impl Chord {
    pub(super) fn is_pressed(self, context: &Context) -> bool {
        context.input(|input| input.events.iter().any(|event| self.matches(event)))
    }

    fn matches(self, event: &Event) -> bool {
        match (self, event) {
            (Self::Char(wanted), Event::Text(text)) => {
                text.eq_ignore_ascii_case(wanted.encode_utf8(&mut [0; 4]))
            }
            (Self::Exact(wanted), Event::Text(text)) => text.chars().eq([wanted]),
            (Self::Command(Key::C), Event::Copy) | (Self::Command(Key::X), Event::Cut) => true,
            (_, Event::Key { key, pressed: true, repeat, modifiers, .. }) => match self {
                Self::Char(_) | Self::Exact(_) => false,
                Self::Held(wanted) => *key == wanted && modifiers.is_none(),
                Self::Once(wanted) => *key == wanted && modifiers.is_none() && !repeat,
                Self::Command(wanted) => *key == wanted && modifiers.command_only(),
                Self::CommandShift(wanted) => {
                    *key == wanted && modifiers.command && modifiers.shift && !modifiers.alt
                }
                Self::Shift(wanted) => *key == wanted && modifiers.shift_only(),
            },
            _ => false,
        }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(character) => write!(f, "{}", character.to_ascii_uppercase()),
            Self::Exact(' ') => f.write_str("Space"),
            Self::Exact(character) => write!(f, "{character}"),
            Self::Held(key) | Self::Once(key) => f.write_str(match key {
                Key::ArrowLeft => "←",
                Key::ArrowRight => "→",
                Key::ArrowUp => "↑",
                Key::ArrowDown => "↓",
                Key::Escape => "Esc",
                _ => key.name(),
            }),
            Self::Command(key) => write!(f, "{COMMAND}+{}", Self::Once(*key)),
            Self::CommandShift(key) => write!(f, "{COMMAND}+Shift+{}", Self::Once(*key)),
            Self::Shift(key) => write!(f, "Shift+{}", Self::Once(*key)),
        }
    }
}

/// An action, what it is called, and its keys.
pub(super) struct Binding<Action: 'static> {
    pub(super) action: Action,
    pub(super) label: &'static str,
    pub(super) chords: &'static [Chord],
}

pub(super) const fn bind<Action>(
    action: Action,
    label: &'static str,
    chords: &'static [Chord],
) -> Binding<Action> {
    Binding { action, label, chords }
}

/// Bindings under a heading.
pub(super) struct Group<Action: 'static> {
    pub(super) title: &'static str,
    pub(super) bindings: &'static [Binding<Action>],
    /// What the mouse does, as (effect, gesture), for the help.
    pub(super) gestures: &'static [(&'static str, &'static str)],
}

/// Whether keys go to the screen, and not to a widget or a modal.
pub(super) fn are_live(context: &Context) -> bool {
    !context.wants_keyboard_input() && context.memory(egui::Memory::top_modal_layer).is_none()
}

/// All the key bindings of a screen.
pub(super) struct Keymap<Action: 'static>(pub(super) &'static [Group<Action>]);

impl<Action: Copy + PartialEq> Keymap<Action> {
    pub(super) fn bindings(&self) -> impl Iterator<Item = &'static Binding<Action>> + use<Action> {
        self.0.iter().flat_map(|group| group.bindings)
    }

    pub(super) fn binding(&self, action: Action) -> Option<&'static Binding<Action>> {
        self.bindings().find(|binding| binding.action == action)
    }

    /// Takes this frame's bound key presses, in order, if they [`are_live`].
    pub(super) fn take_pressed(&self, context: &Context) -> Vec<Action> {
        let mut actions = Vec::new();
        if are_live(context) {
            context.input_mut(|input| {
                self.drop_shifted_text(&mut input.events);
                actions.extend(input.events.iter().filter_map(|event| self.action_for(event)));
                input.events.retain(|event| self.action_for(event).is_none());
            });
        }
        actions
    }

    /// A letter with Shift arrives twice, as a key and as text. This drops only the text nearest to the key,
    /// because a slow frame may also hold the same letter without Shift.
    fn drop_shifted_text(&self, events: &mut Vec<Event>) {
        let mut echoes = Vec::new();
        for chord in self.bindings().flat_map(|binding| binding.chords) {
            let Chord::Shift(key) = chord else { continue };
            let is_letter =
                |event: &Event| matches!(event, Event::Text(text) if text.eq_ignore_ascii_case(key.name()));
            for press in (0..events.len()).filter(|&at| chord.matches(&events[at])) {
                let texts = (0..events.len()).filter(|at| is_letter(&events[*at]) && !echoes.contains(at));
                let nearest = texts.min_by_key(|at| at.abs_diff(press));
                echoes.extend(nearest);
            }
        }
        let mut places = 0..;
        events.retain(|_| places.next().is_some_and(|at| !echoes.contains(&at)));
    }

    fn action_for(&self, event: &Event) -> Option<Action> {
        let binding = self.bindings().find(|binding| binding.chords.iter().any(|chord| chord.matches(event)));
        binding.map(|binding| binding.action)
    }
}

#[cfg(test)]
mod tests {
    use egui::Modifiers;

    use super::*;

    fn press(key: Key, modifiers: Modifiers, repeat: bool) -> Event {
        Event::Key { key, physical_key: None, pressed: true, repeat, modifiers }
    }

    #[test]
    fn a_character_matches_with_caps_lock_on() {
        assert!(Chord::Char('s').matches(&Event::Text("S".into())));
        assert!(!Chord::Char('?').matches(&Event::Text("/".into())));
    }

    #[test]
    fn modifiers_must_match_and_only_held_keys_repeat() {
        assert!(Chord::Command(Key::R).matches(&press(Key::R, Modifiers::COMMAND, false)));
        assert!(!Chord::Command(Key::R).matches(&press(Key::R, Modifiers::NONE, false)));
        assert!(!Chord::Held(Key::Tab).matches(&press(Key::Tab, Modifiers::ALT, false)));
        assert!(Chord::Held(Key::Tab).matches(&press(Key::Tab, Modifiers::NONE, true)));
        assert!(!Chord::Once(Key::Space).matches(&press(Key::Space, Modifiers::NONE, true)));
    }

    #[test]
    fn a_letter_with_and_without_shift_in_one_frame_does_both() {
        const KEYS: Keymap<i8> = Keymap(&[Group {
            title: "",
            bindings: &[
                Binding { action: 1, label: "", chords: &[Chord::Char('n')] },
                Binding { action: -1, label: "", chords: &[Chord::Shift(Key::N)] },
            ],
            gestures: &[],
        }]);
        let text = |letter: &str| Event::Text(letter.into());
        let events = vec![text("n"), text("n"), text("N"), press(Key::N, Modifiers::SHIFT, false)];
        let context = Context::default();
        context.begin_pass(egui::RawInput { events, ..Default::default() });
        assert_eq!(KEYS.take_pressed(&context), [1, 1, -1]);
    }
}
