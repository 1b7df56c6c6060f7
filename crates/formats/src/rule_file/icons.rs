//! The `@ICONS` section: the name of a shape, or pictures in XPM. A faulty set of pictures is passed over.

use std::collections::BTreeMap;

use super::Line;
use engine::life::{Icon, Rgb};

/// The sides that Golly's icons have.
const SIDES: [usize; 3] = [7, 15, 31];

/// The shape that the section names, or its largest pictures.
pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<Icon> {
    let mut shapes = Vec::new();
    let mut sets: Vec<Vec<&str>> = Vec::new();
    for (_, line) in lines {
        match line.to_ascii_lowercase().as_str() {
            "circles" => shapes = vec![Icon::Circle],
            "diamonds" => shapes = vec![Icon::Diamond],
            "hexagons" => shapes = vec![Icon::Hexagon],
            "triangles" => {
                shapes = vec![
                    Icon::HalfSquare { is_lower: true },
                    Icon::HalfSquare { is_lower: false },
                    Icon::Square,
                ];
            }
            "xpm" => sets.push(Vec::new()),
            _ => {
                let quoted = line.strip_prefix('"').and_then(|rest| rest.split('"').next());
                if let Some(set) = sets.last_mut() {
                    set.extend(quoted);
                }
            }
        }
    }
    let largest = sets.iter().filter_map(|strings| pictures(strings)).max_by_key(|(side, _)| *side);
    largest.map_or(shapes, |(_, icons)| icons)
}

/// The side and the icons of one XPM image, in which they stand one below the other.
fn pictures(strings: &[&str]) -> Option<(usize, Vec<Icon>)> {
    let (header, rest) = strings.split_first()?;
    let numbers: Vec<usize> = header.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let [side, height, color_count, code_length @ 1..=2] = numbers[..] else { return None };
    if !SIDES.contains(&side) || height < side {
        return None;
    }
    let (colors, rows) = rest.split_at_checked(color_count)?;
    let colors: BTreeMap<&[u8], Rgb> =
        colors.iter().map(|line| color(line, code_length)).collect::<Option<_>>()?;
    let is_colored = colors.values().any(|[r, g, b]| r != g || g != b);
    let icon = |rows: &[&str]| {
        let mut pixels = Vec::new();
        for row in rows {
            for code in row.as_bytes().get(..side * code_length)?.chunks(code_length) {
                pixels.push(*colors.get(code)?);
            }
        }
        Some(Icon::Picture { side, is_colored, pixels })
    };
    Some((side, rows.get(..height)?.chunks_exact(side).take(255).map(icon).collect::<Option<_>>()?))
}

/// Reads `A c #FF8000`. A channel may also have four digits.
fn color(line: &str, code_length: usize) -> Option<(&[u8], Rgb)> {
    let (code, rest) = line.split_at_checked(code_length)?;
    let value = rest.split_whitespace().next_back()?;
    if value.eq_ignore_ascii_case("none") {
        return Some((code.as_bytes(), [0; 3]));
    }
    let digits = value.strip_prefix('#')?;
    let channel =
        |index: usize| u8::from_str_radix(digits.get(index * digits.len() / 3..)?.get(..2)?, 16).ok();
    Some((code.as_bytes(), [channel(0)?, channel(1)?, channel(2)?]))
}
