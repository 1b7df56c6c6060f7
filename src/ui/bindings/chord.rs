//! A key press: how it is recognised, written and read.

use std::fmt;

use egui::{Context, Event, Key, Modifiers};

const COMMAND: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// A key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Chord {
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
    /// As `Shift`, with Alt.
    Alt(Key),
}

const ARROWS: [(Key, &str); 4] =
    [(Key::ArrowLeft, "←"), (Key::ArrowRight, "→"), (Key::ArrowUp, "↑"), (Key::ArrowDown, "↓")];

impl Chord {
    /// Reads a chord as it is written, such as `Ctrl+Shift+V`.
    pub(in crate::ui) fn parse(text: &str) -> Option<Self> {
        let named = |name: &str| {
            let arrow = ARROWS.into_iter().find(|(_, symbol)| *symbol == name).map(|(key, _)| key);
            arrow.or_else(|| Key::from_name(name))
        };
        if let Ok(character) = text.parse::<char>()
            && !ARROWS.iter().any(|(_, symbol)| *symbol == text)
        {
            return Some(Self::Char(character.to_ascii_lowercase()));
        }
        let Some((modifiers, key)) = text.rsplit_once('+') else { return named(text).map(Self::Held) };
        match &*modifiers.to_lowercase().replace("cmd", "ctrl") {
            "ctrl" => named(key).map(Self::Command),
            "ctrl+shift" => named(key).map(Self::CommandShift),
            "shift" => named(key).map(Self::Shift),
            "alt" => named(key).map(Self::Alt),
            _ => None,
        }
    }

    /// The chord of one keystroke, given its events.
    pub(in crate::ui) fn of_keystroke(events: &[Event]) -> Option<Self> {
        let character = events.iter().find_map(|event| match event {
            Event::Text(text) => text.parse::<char>().ok().filter(|&character| character != ' '),
            _ => None,
        });
        let pressed = events.iter().find_map(|event| match event {
            Event::Copy => Some((Key::C, Modifiers::COMMAND)),
            Event::Cut => Some((Key::X, Modifiers::COMMAND)),
            Event::Key { key, pressed: true, modifiers, .. } => Some((*key, *modifiers)),
            _ => None,
        });
        Some(match (pressed, character) {
            (Some((key, Modifiers { command: true, alt: false, shift: true, .. })), _) => {
                Self::CommandShift(key)
            }
            (Some((key, Modifiers { command: true, alt: false, .. })), _) => Self::Command(key),
            (Some((key, Modifiers { command: false, alt: true, .. })), _) => Self::Alt(key),
            (Some((key, Modifiers { shift: true, .. })), None | Some('A'..='Z')) => Self::Shift(key),
            (_, Some(character)) => Self::Char(character.to_ascii_lowercase()),
            (Some((key, _)), None) => Self::Held(key),
            (None, None) => return None,
        })
    }

    pub(in crate::ui) fn is_pressed(self, context: &Context) -> bool {
        context.input(|input| input.events.iter().any(|event| self.matches(event)))
    }

    pub(super) fn matches(self, event: &Event) -> bool {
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
                Self::Alt(wanted) => *key == wanted && modifiers.matches_exact(Modifiers::ALT),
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
            Self::Held(Key::Escape) | Self::Once(Key::Escape) => f.write_str("Esc"),
            Self::Held(key) | Self::Once(key) => f.write_str(
                ARROWS.into_iter().find(|(arrow, _)| arrow == key).map_or(key.name(), |(_, symbol)| symbol),
            ),
            Self::Command(key) => write!(f, "{COMMAND}+{}", Self::Once(*key)),
            Self::CommandShift(key) => write!(f, "{COMMAND}+Shift+{}", Self::Once(*key)),
            Self::Shift(key) => write!(f, "Shift+{}", Self::Once(*key)),
            Self::Alt(key) => write!(f, "Alt+{}", Self::Once(*key)),
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn press(key: Key, modifiers: Modifiers, repeat: bool) -> Event {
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
    fn a_chord_reads_back_as_it_is_written() {
        for text in ["X", "+", "?", "Space", "←", "Esc", "F6", "Shift+Tab", "Ctrl+5", "Ctrl+Shift+↑", "Alt+R"]
        {
            assert_eq!(Chord::parse(text).unwrap().to_string().replace("Cmd", "Ctrl"), text);
        }
        assert_eq!(Chord::parse("cmd+shift+v"), Some(Chord::CommandShift(Key::V)));
        assert_eq!(["", "Ctrl+", "Hyper+X", "Ctrl+Alt+X", "Spice"].map(Chord::parse), [None; 5]);
    }

    #[test]
    fn a_keystroke_is_recorded_as_the_chord_that_it_matches() {
        let text = |letter: &str| Event::Text(letter.into());
        for (events, chord) in [
            (vec![text("k"), press(Key::K, Modifiers::NONE, false)], Chord::Char('k')),
            (vec![text("K"), press(Key::K, Modifiers::SHIFT, false)], Chord::Shift(Key::K)),
            (vec![text("<"), press(Key::Comma, Modifiers::SHIFT, false)], Chord::Char('<')),
            (vec![text(" "), press(Key::Space, Modifiers::NONE, false)], Chord::Held(Key::Space)),
            (vec![text("r"), press(Key::R, Modifiers::ALT, false)], Chord::Alt(Key::R)),
            (vec![Event::Cut], Chord::Command(Key::X)),
        ] {
            assert_eq!(Chord::of_keystroke(&events), Some(chord));
            assert!(events.iter().any(|event| chord.matches(event)));
        }
    }
}
