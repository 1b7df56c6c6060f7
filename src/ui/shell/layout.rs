//! Names a key after what the keyboard's layout makes of it.
//!
//! Windows and macOS name keys by their places on a US keyboard, and X11 by what they give without Shift. On AZERTY,
//! Ctrl+Z would then be Ctrl+W, the digits would be out of reach, and `-` would also be 6.

use macroquad::miniquad::{KeyCode, KeyMods};

use super::queue::Input;

const DIGITS: [KeyCode; 10] = {
    use KeyCode::*;
    [Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
};
const KEYPAD: [KeyCode; 10] = {
    use KeyCode::*;
    [Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9]
};
const LETTERS: [KeyCode; 26] = {
    use KeyCode::*;
    [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]
};

/// The digit key that a key of the keypad stands for.
pub(super) fn keypad_digit(key: KeyCode) -> Option<KeyCode> {
    KEYPAD.iter().position(|&other| other == key).map(|digit| DIGITS[digit])
}

/// Renames the keys among a frame's inputs, by the characters that came with them.
pub(super) fn apply(inputs: Vec<Input>, is_character_first: bool) -> Vec<Input> {
    let mut result = Vec::with_capacity(inputs.len());
    let mut inputs = inputs.into_iter().peekable();
    while let Some(first) = inputs.next() {
        let halves =
            inputs.peek().map(|&next| if is_character_first { [first, next] } else { [next, first] });
        let Some([text @ Input::Character { character, .. }, Input::KeyDown { key, modifiers, repeat }]) =
            halves
        else {
            result.push(first);
            continue;
        };
        inputs.next();
        let (renamed, shift) = renamed(key, character, modifiers);
        let press = Input::KeyDown { key: renamed, modifiers: KeyMods { shift, ..modifiers }, repeat };
        result.extend(if is_character_first { [text, press] } else { [press, text] });
        if renamed != key || shift != modifiers.shift {
            // Its real release has no character, so it will come under the old name.
            result.push(Input::KeyUp { key: renamed, modifiers });
        }
    }
    result
}

/// The key, and whether Shift counts as held.
fn renamed(key: KeyCode, character: char, modifiers: KeyMods) -> (KeyCode, bool) {
    let is_letter_key = LETTERS.contains(&key) || key == KeyCode::Semicolon;
    let letter = |first: char| (LETTERS[character as usize - first as usize], modifiers.shift);
    match character {
        _ if KEYPAD.contains(&key) => (key, modifiers.shift),
        '0'..='9' => (DIGITS[character as usize - '0' as usize], false),
        'a'..='z' => letter('a'),
        'A'..='Z' => letter('A'),
        // Windows reports a letter with Ctrl as its control character.
        '\u{1}'..='\u{1a}' if is_letter_key && modifiers.ctrl => letter('\u{1}'),
        _ if DIGITS.contains(&key) && !modifiers.shift => (KeyCode::Unknown, false),
        _ => (key, modifiers.shift),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_follow_azerty_on_every_system_and_stay_as_they_are_on_qwerty() {
        use KeyCode::*;
        let plain = KeyMods::default();
        let [shift, ctrl] = [KeyMods { shift: true, ..plain }, KeyMods { ctrl: true, ..plain }];
        for (key, character, modifiers, expected) in [
            (Minus, '6', shift, (Key6, false)),
            (Key6, '6', shift, (Key6, false)),
            (Key6, '-', plain, (Unknown, false)),
            (Key5, '[', plain, (Unknown, false)),
            (W, '\u{1a}', ctrl, (Z, false)),
            (Q, 'A', shift, (A, true)),
            (Key4, '$', shift, (Key4, true)),
            (Kp4, '4', shift, (Kp4, true)),
            (Tab, '\t', ctrl, (Tab, false)),
            (S, 'ы', ctrl, (S, false)),
        ] {
            assert_eq!(renamed(key, character, modifiers), expected, "{key:?} {character:?}");
        }
    }

    #[test]
    fn a_renamed_key_is_released_under_its_new_name() {
        let modifiers = KeyMods::default();
        let press = |key| Input::KeyDown { key, modifiers, repeat: false };
        let text = Input::Character { character: 'z', modifiers, repeat: false };
        let inputs = vec![press(KeyCode::Left), press(KeyCode::W), text];
        let release = Input::KeyUp { key: KeyCode::Z, modifiers };
        assert_eq!(apply(inputs, false), [press(KeyCode::Left), press(KeyCode::Z), text, release]);
    }
}
