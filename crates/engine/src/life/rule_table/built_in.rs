//! The rule tables that need no file.

use std::sync::{Arc, LazyLock};

use super::{Lookup, MIDDLE, RuleTable, Surroundings, von_neumann};
use crate::life::{Appearance, Icon, Neighborhood};

pub static BUILT_IN: LazyLock<[Arc<RuleTable>; 5]> = LazyLock::new(|| {
    let table = |name: &str, neighborhood, next, appearance: Appearance| {
        let last = (appearance.names.len() - 1) as u8;
        let lookup = Lookup::Function(next);
        Arc::new(RuleTable { name: name.to_owned(), last, neighborhood, lookup, appearance, source: None })
    };
    let four = Neighborhood::VonNeumann;
    [
        table("WireWorld", Neighborhood::Moore, wire_world, wire_world_appearance()),
        table("Langtons-Ant", four, ant, ant_appearance()),
        table("JvN29", four, von_neumann::original, von_neumann::appearance(29)),
        table("Nobili32", four, von_neumann::nobili, von_neumann::appearance(32)),
        table("Hutton32", four, von_neumann::hutton, von_neumann::appearance(32)),
    ]
});

/// Brian Silverman's rule: a wire beside one or two electron heads becomes a head, then a tail, then wire again.
fn wire_world(cells: &Surroundings) -> u8 {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    match cells[MIDDLE] {
        HEAD => TAIL,
        TAIL => WIRE,
        WIRE if matches!(cells.iter().filter(|&&cell| cell == HEAD).count(), 1 | 2) => HEAD,
        other => other,
    }
}

fn wire_world_appearance() -> Appearance {
    Appearance::of([
        ("empty", 0x0B0D12),
        ("electron head", 0x5CC8FF),
        ("electron tail", 0xF4F6FA),
        ("wire", 0xB8641C),
    ])
}

/// Christopher Langton's ant turns right on a clear square and left on a filled one, flips the square, and moves on.
/// States 2 to 5 are an ant on a clear square that heads north, east, south or west, and 6 to 9 one on a filled
/// square. Ants that enter a square together vanish.
fn ant(cells: &Surroundings) -> u8 {
    /// For each heading, the neighbour from which an ant arrives.
    const ORIGINS: [usize; 4] = [7, 3, 1, 5];
    let leaves_towards = |state: u8| match state {
        2..=5 => Some((state - 2 + 1) % 4),
        6..=9 => Some((state - 6 + 3) % 4),
        _ => None,
    };
    let is_filled = matches!(cells[MIDDLE], 1..=5);
    let mut arrivals =
        (0..4).filter(|&heading| leaves_towards(cells[ORIGINS[usize::from(heading)]]) == Some(heading));
    match (arrivals.next(), arrivals.next()) {
        (Some(heading), None) => heading + if is_filled { 6 } else { 2 },
        _ => is_filled.into(),
    }
}

fn ant_appearance() -> Appearance {
    let headings = ["north", "east", "south", "west"];
    let ants = [("clear", 0xF2622E), ("filled", 0xF4E04D)]
        .into_iter()
        .flat_map(|(square, color)| headings.map(|heading| (format!("ant on {square}, {heading}"), color)));
    let squares = [("clear".to_owned(), 0x0B0D12), ("filled".to_owned(), 0x3F78F2)];
    let arrows = [1, 0, 3, 2].repeat(2).into_iter().map(|turns| Icon::Arrow { turns });
    Appearance {
        icons: [Icon::Square].into_iter().chain(arrows).collect(),
        ..Appearance::of(squares.into_iter().chain(ants))
    }
}
