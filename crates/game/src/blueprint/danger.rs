//! How long a generator can safely stand on a square.
//!
//! The forecast follows what each cell nearby could be, so it holds for any outcome of a fuzzy rule.

use super::within;
use crate::{Game, OtherCells, Seat, Square};
use engine::life::{Chance, Rule, State};

/// How many turns [`safe_turns`] looks ahead.
pub const HORIZON: usize = 3;
const SIDE: usize = 2 * HORIZON + 1;

/// Which states a cell could be in. `hostile` means alive in another side's colour.
#[derive(Clone, Copy, Default)]
struct PossibleCell {
    live: bool,
    dead: bool,
    hostile: bool,
}

/// How many of the next three turns a square is certain to stay free of deadly cells. It assumes that other
/// players' seeds may hatch in any of those turns.
pub fn safe_turns(game: &Game, seat: Seat, square: Square) -> usize {
    if game.settings().other_cells != OtherCells::Deadly {
        return HORIZON;
    }
    let squares: [Option<Square>; SIDE * SIDE] = std::array::from_fn(|index| {
        let [dx, dy] = [index % SIDE, index / SIDE].map(|at| at as i64 - HORIZON as i64);
        within(game.settings().arena(), square.offset(dx, dy))
    });
    let can_hatch = |owner: Seat| game.may_hatch() && game.seats_in().any(|seat| seat == owner);
    let side = game.setup().side(seat);
    let is_hostile_seed = |owner: &Seat| game.setup().side(*owner) != side && can_hatch(*owner);
    let seeds = squares.map(|square| game.seed_at(square?).filter(is_hostile_seed));
    let mut cells = squares.map(|square| {
        let state = square.map_or(State::DEAD, |square| game.cell(square));
        let hostile = Seat::of_color(state).is_some_and(|owner| owner != side);
        PossibleCell { live: state.is_alive(), dead: !state.is_alive(), hostile }
    });
    for turn in 0..HORIZON {
        let before = cells;
        let known = turn + 1..SIDE - turn - 1;
        for index in known.clone().flat_map(|y| known.clone().map(move |x| y * SIDE + x)) {
            if squares[index].is_some() && !game.in_stasis() {
                cells[index] = next(&game.settings().rule, &before, index);
            }
            if seeds[index].is_some() {
                cells[index] = PossibleCell { live: true, hostile: true, ..cells[index] };
            }
        }
        if cells[SIDE * SIDE / 2].hostile {
            return turn;
        }
    }
    HORIZON
}

fn next(rule: &Rule, cells: &[PossibleCell], index: usize) -> PossibleCell {
    let cell = cells[index];
    let around = [1, SIDE - 1, SIDE, SIDE + 1].into_iter().flat_map(|by| [index - by, index + by]);
    let count = |test: fn(PossibleCell) -> bool| around.clone().filter(|&index| test(cells[index])).count();
    let mut next = PossibleCell::default();
    for neighbors in count(|cell| !cell.dead)..=count(|cell| cell.live) {
        for (possible, chances) in [(cell.live, rule.survival()), (cell.dead, rule.birth())] {
            next.live |= possible && chances[neighbors] != Chance::NEVER;
            next.dead |= possible && chances[neighbors] != Chance::ALWAYS;
        }
    }
    next.hostile = next.live && (cell.hostile || count(|cell| cell.hostile) > 0);
    next
}
