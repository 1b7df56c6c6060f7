//! The `@NAMES` and `@COLORS` sections. As in Golly, a line that makes no sense is passed over.

use super::{RuleText, icons, without_comment};
use engine::life::{Appearance, Rgb};

const MAX_NAME_CHARS: usize = 80;

pub(super) fn read(rule: &RuleText, states: usize) -> Appearance {
    Appearance {
        names: names(rule, states),
        colors: colors(rule, states),
        icons: icons::read(rule.section("@ICONS")),
    }
}

fn names(rule: &RuleText, states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (_, line) in rule.section("@NAMES") {
        if let Some((state, name)) = line.split_once(char::is_whitespace)
            && let Some(entry) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            *entry = Some(name.trim().chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect());
        }
    }
    names
}

fn colors(rule: &RuleText, states: usize) -> Vec<Option<Rgb>> {
    let mut colors = vec![None; states];
    for (_, line) in rule.section("@COLORS") {
        let words = without_comment(line)
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty());
        let numbers: Vec<u8> =
            words.map_while(|word| word.parse::<u32>().ok()).map(|number| number.min(255) as u8).collect();
        match numbers[..] {
            [r, g, b, last_r, last_g, last_b, ..] => {
                for (step, color) in colors[1..].iter_mut().enumerate() {
                    let share = step as f32 / (states - 2).max(1) as f32;
                    let mix = |first: u8, last: u8| {
                        (f32::from(first) * (1.0 - share) + f32::from(last) * share).round() as u8
                    };
                    *color = Some([mix(r, last_r), mix(g, last_g), mix(b, last_b)]);
                }
            }
            [state, r, g, b, ..] if usize::from(state) < states => {
                colors[usize::from(state)] = Some([r, g, b])
            }
            _ => {}
        }
    }
    colors
}
