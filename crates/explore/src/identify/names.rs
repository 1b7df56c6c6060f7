//! What the common objects are called.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::cells::{Cell, Cells, list, normalized};
use super::objects::Object;
use engine::life::{Lattice, Role, Rule};
use formats::ReadOptions;

/// The name, the period, and one phase as RLE.
pub(super) const COMMON: [(&str, u64, &str); 31] = [
    ("block", 1, "2o$2o!"),
    ("beehive", 1, "b2o$o2bo$b2o!"),
    ("loaf", 1, "b2o$o2bo$bobo$2bo!"),
    ("boat", 1, "2o$obo$bo!"),
    ("ship", 1, "2o$obo$b2o!"),
    ("tub", 1, "bo$obo$bo!"),
    ("pond", 1, "b2o$o2bo$o2bo$b2o!"),
    ("long boat", 1, "2o$obo$bobo$2bo!"),
    ("long ship", 1, "2o$obo$bobo$2b2o!"),
    ("barge", 1, "bo$obo$bobo$2bo!"),
    ("long barge", 1, "bo$obo$bobo$2bobo$3bo!"),
    ("ship-tie", 1, "2o$obo$b2o$3b2o$3bobo$4b2o!"),
    ("boat-tie", 1, "bo$obo$b2o$3b2o$3bobo$4bo!"),
    ("half-bakery", 1, "4b2o$3bo2bo$3bobo$b2obo$o2bo$obo$bo!"),
    ("mango", 1, "b2o$o2bo$bo2bo$2b2o!"),
    ("eater", 1, "2o$obo$2bo$2b2o!"),
    ("snake", 1, "2obo$ob2o!"),
    ("aircraft carrier", 1, "2o$o2bo$2b2o!"),
    ("integral sign", 1, "3b2o$2bobo$2bo$obo$2o!"),
    ("canoe", 1, "3b2o$4bo$3bo$obo$2o!"),
    ("shillelagh", 1, "2o$o2b2o$b2obo!"),
    ("blinker", 2, "3o!"),
    ("toad", 2, "b3o$3o!"),
    ("beacon", 2, "2o$2o$2b2o$2b2o!"),
    ("clock", 2, "2bo$obo$bobo$bo!"),
    (
        "pulsar",
        3,
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("pentadecathlon", 15, "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("glider", 4, "bo$2bo$3o!"),
    ("lightweight spaceship", 4, "bo2bo$o$o3bo$4o!"),
    ("middleweight spaceship", 4, "3bo$bo3bo$o$o4bo$5o!"),
    ("heavyweight spaceship", 4, "3b2o$bo4bo$o$o5bo$6o!"),
];

/// Each common object in each of its eight orientations.
static SHAPES: LazyLock<HashMap<(u64, Cells), &str>> = LazyLock::new(|| {
    let mut shapes = HashMap::new();
    let options = ReadOptions::default();
    for (name, period, rle) in COMMON {
        let document = formats::read(rle.as_bytes(), name, &options).ok();
        let mut cells = document.and_then(|document| list(document.universe.pattern())).unwrap_or_default();
        // Transposing and flipping in turn goes through all eight.
        for turn in 0..8 {
            let turned = |(x, y, state): Cell| if turn % 2 == 0 { (y, x, state) } else { (-x, y, state) };
            cells = normalized(cells.into_iter().map(turned).collect(), Lattice::Square).0;
            shapes.insert((period, cells.clone()), name);
        }
    }
    shapes
});

/// An object's name, or failing that a description. Other rules have other names for the same shapes.
pub(super) fn name(Object { motion, phases }: &Object, rule: &Rule) -> String {
    let known = phases
        .iter()
        .find_map(|phase| SHAPES.get(&(motion.period, normalized(phase.clone(), Lattice::Square).0)));
    let cells = phases.iter().map(Vec::len).min().unwrap_or(0);
    let is_boundary =
        phases[0].iter().all(|cell| matches!(rule.family().role(cell.2), Role::Boundary | Role::Fixed));
    match known {
        Some(&name) if rule.table() == Rule::LIFE.table() => name.into(),
        _ if is_boundary => format!("{cells}-cell boundary"),
        _ if motion.moves() => format!("{cells}-cell {} spaceship", motion.speed()),
        _ if motion.period == 1 => format!("{cells}-cell still life"),
        _ => format!("{cells}-cell p{} oscillator", motion.period),
    }
}
