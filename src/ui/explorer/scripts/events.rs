//! Keys and clicks in the words that Golly's scripts know, such as `key a shift` and `click 3 4 left none`.

use egui::{Event, Key, Modifiers, PointerButton};

use crate::ui::board::Canvas;

/// The keys that Golly has words for, besides `f1` and the like.
const NAMED_KEYS: [(Key, &str); 14] = [
    (Key::Space, "space"),
    (Key::Home, "home"),
    (Key::End, "end"),
    (Key::PageUp, "pageup"),
    (Key::PageDown, "pagedown"),
    (Key::Insert, "insert"),
    (Key::Delete, "delete"),
    (Key::Backspace, "delete"),
    (Key::Tab, "tab"),
    (Key::Enter, "return"),
    (Key::ArrowLeft, "left"),
    (Key::ArrowRight, "right"),
    (Key::ArrowUp, "up"),
    (Key::ArrowDown, "down"),
];

fn key_name(key: Key) -> String {
    match NAMED_KEYS.iter().find(|(named, _)| *named == key) {
        Some((_, name)) => (*name).into(),
        None if key == Key::Minus => "-".into(),
        None => key.symbol_or_name().to_lowercase(),
    }
}

fn modifier_names(modifiers: Modifiers) -> String {
    let Modifiers { alt, mac_cmd, ctrl, shift, .. } = modifiers;
    let all = [(alt, "alt"), (mac_cmd, "cmd"), (ctrl, "ctrl"), (shift, "shift")];
    let held: String = all.into_iter().filter(|&(is_held, _)| is_held).map(|(_, name)| name).collect();
    if held.is_empty() { "none".into() } else { held }
}

pub(super) fn is_from_keyboard(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut)
}

/// A key that types a character arrives twice, and is told by its text. `held` are the modifiers that are down.
pub(super) fn of_keyboard(event: &Event, held: Modifiers) -> Option<String> {
    let is_shortcut = |modifiers: Modifiers| modifiers.alt || modifiers.command || modifiers.ctrl;
    match event {
        Event::Text(text) if !is_shortcut(held) => match text.parse::<char>().ok()? {
            letter @ 'A'..='Z' => Some(format!("key {} shift", letter.to_ascii_lowercase())),
            character @ '!'..='~' => Some(format!("key {character} none")),
            _ => None,
        },
        &Event::Key { key, pressed: true, modifiers, .. } => {
            let name = key_name(key);
            (name.len() > 1 || is_shortcut(modifiers))
                .then(|| format!("key {name} {}", modifier_names(modifiers)))
        }
        &Event::Key { key, pressed: false, .. } => Some(format!("kup {}", key_name(key))),
        Event::Copy => Some(format!("key c {}", modifier_names(held))),
        Event::Cut => Some(format!("key x {}", modifier_names(held))),
        _ => None,
    }
}

/// `is_on_board` says whether the pointer is on the board, and not on something that covers it.
pub(super) fn of_mouse(event: &Event, canvas: &Canvas, is_on_board: bool) -> Option<String> {
    match *event {
        Event::PointerButton { pos, button, pressed, modifiers } => {
            let button = match button {
                PointerButton::Primary => "left",
                PointerButton::Middle => "middle",
                PointerButton::Secondary => "right",
                PointerButton::Extra1 | PointerButton::Extra2 => return None,
            };
            if !pressed {
                return Some(format!("mup {button}"));
            }
            let cell = canvas.cell_at(pos);
            is_on_board.then(|| format!("click {} {} {button} {}", cell.x, cell.y, modifier_names(modifiers)))
        }
        Event::MouseWheel { delta, .. } if is_on_board && delta.y != 0.0 => {
            let place =
                (canvas.response.hover_pos()? - canvas.response.rect.min) * canvas.painter.pixels_per_point();
            Some(format!(
                "{} {:.0} {:.0}",
                if delta.y > 0.0 { "zoomin" } else { "zoomout" },
                place.x,
                place.y
            ))
        }
        _ => None,
    }
}

/// The key press that an event stands for. The mouse has moved the view already, so its events have none.
pub(super) fn key_press(event: &str) -> Option<Event> {
    let ["key", name, held] = event.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    if name.len() == 1 && held == "none" {
        return Some(Event::Text(name.into()));
    }
    let named = NAMED_KEYS.iter().find(|(_, own)| *own == name).map(|&(key, _)| key);
    let key = named.or_else(|| Key::from_name(&name.to_uppercase()))?;
    let command = held.contains("cmd") || held.contains("ctrl");
    let modifiers =
        Modifiers { alt: held.contains("alt"), shift: held.contains("shift"), command, ..Modifiers::NONE };
    Some(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers })
}

#[test]
fn a_key_that_is_handed_back_is_told_in_the_same_words() {
    for words in ["key ] none", "key left none", "key space shift", "key f5 none", "key f alt"] {
        assert_eq!(of_keyboard(&key_press(words).unwrap(), Modifiers::NONE).as_deref(), Some(words));
    }
    assert_eq!(of_keyboard(&Event::Text("Q".into()), Modifiers::SHIFT).unwrap(), "key q shift");
    assert_eq!(key_press("click 1 2 left none"), None);
}
