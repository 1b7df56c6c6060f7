//! Finds cells on a board of any size, nearest first.

use crate::{Area, Game, Seat, Square};
use engine::Pattern;
use engine::life::State;

/// The most runs of cells read from one area.
const MAX_RUNS: usize = 20_000;

pub(super) fn is_enemy(state: State) -> bool {
    Seat::of_color(state).is_some_and(|owner| owner != Seat::FIRST)
}

/// The cells of an area that are in a wanted state, nearest to `from` first.
pub(super) fn cells(
    board: &Pattern,
    area: Area,
    from: Square,
    wanted: impl Fn(State) -> bool,
) -> Vec<Square> {
    let list = || {
        let only = |state| if wanted(state) { state } else { State::DEAD };
        let found = board.cropped(&area.rect()).ok()?.recolored(only).ok()?;
        Square::live_in(&found, MAX_RUNS, 64)
    };
    let mut cells: Vec<Square> = list().into_iter().flatten().collect();
    cells.sort_by_key(|cell| cell.x.abs_diff(from.x).max(cell.y.abs_diff(from.y)));
    cells
}

/// The enemy's cells in the field within a window.
pub(super) fn enemies(game: &Game, window: Area) -> Vec<Square> {
    let parts = game.level().field.iter().filter_map(|&area| area.overlap(window));
    parts.flat_map(|part| cells(game.board(), part, window.center(), is_enemy)).collect()
}

/// An enemy cell in the field that is about as near as any.
pub(super) fn nearest_enemy(game: &Game, from: Square) -> Option<Square> {
    let windows = (4..32).map(|power| Area::around(from, 1 << power, 1 << power));
    let whole_field = game.level().field.iter().copied();
    windows.chain(whole_field).find_map(|window| enemies(game, window).first().copied())
}
