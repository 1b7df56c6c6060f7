//! Changing the board by hand: figures to draw, selections, clips to move and paste, and their phases.

mod clip;
mod components;
mod figure;
mod find;
mod forecast;
mod listing;
mod matching;
mod phase;
mod selection;
mod text;
mod turning;

#[cfg(test)]
mod matching_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod workbench_tests;

pub use clip::{Clip, PasteMode, composed};
pub use components::{MAX_SEPARATED_CELLS, components};
pub use figure::{Brush, Figure, Shape};
pub use find::{Finding, MAX_SEARCHED_CELLS, MAX_WANTED_CELLS, Match};
pub use forecast::Forecast;
pub use listing::cells_in_order;
pub use matching::{Leeway, Occurrences, convolved, matching_offsets};
pub use phase::{MAX_PHASE, Rephased, Rephasing, at_phase};
pub use selection::Selection;
pub use text::{Copied, Pasted, PastedCells};
pub use turning::MAX_TURNED_CELLS;

use engine::life::{Grid, Point, Rect, Rule};
use engine::{Error, Universe};

/// The rule whose states can be drawn under a rule. A two-state rule allows the colours too, unless
/// turning them on would stop a B0 board from being shown as its negative.
pub fn inks(rule: &Rule) -> Rule {
    let colored = rule.clone().with_colors(true);
    if colored.births_in_empty_space() == rule.births_in_empty_space() { colored } else { rule.clone() }
}

/// Whether any of an area is outside a grid.
pub fn overhangs(area: &Rect, grid: Grid) -> bool {
    let room = grid.bounds_along(area.clone());
    !room.contains(&area.corner) || !room.contains(&(&area.end() - &Point::new(1, 1)))
}

/// Turns colours on, which changes no birth or death, so that coloured cells keep theirs.
pub fn allow_colors(universe: &mut Universe) -> Result<(), Error> {
    if inks(universe.rule()) == *universe.rule() {
        return Ok(());
    }
    universe.set_rule(universe.rule().clone().with_colors(true))
}
