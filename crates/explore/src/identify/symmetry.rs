//! The turns and reflections that a rule cannot tell apart.

use parking_lot::Mutex;

use crate::cells::{Cell, Cells, normalized};
use engine::life::{Lattice, Rule, WideParts};

type Offset = (i64, i64);

/// A symmetry of the square or of the sheared hexagonal grid.
#[derive(Clone, Copy)]
pub(super) struct GridSymmetry {
    is_hexagonal: bool,
    transposes: bool,
    turns: usize,
}

impl GridSymmetry {
    fn apply(self, (x, y): Offset) -> Offset {
        let turn = |(x, y): Offset, _| (if self.is_hexagonal { x - y } else { -y }, x);
        (0..self.turns).fold(if self.transposes { (y, x) } else { (x, y) }, turn)
    }

    /// The image of some cells, sorted and with its corner at the origin.
    pub(super) fn turned(self, cells: &[Cell]) -> Cells {
        let turned = cells.iter().map(|&(x, y, state)| (self.apply((x, y)), state));
        normalized(turned.map(|((x, y), state)| (x, y, state)).collect(), Lattice::Square).0
    }

    /// The image of an arrangement of a cell and its eight neighbours. A neighbour that leaves those nine is dropped.
    pub(super) fn turned_arrangement(self, cells: usize) -> usize {
        let bit = |(x, y): Offset| if x.abs().max(y.abs()) > 1 { 0 } else { 1 << (3 * y + x + 4) };
        let live = (0..9).filter(|at| cells >> at & 1 == 1);
        live.map(|at| bit(self.apply((at % 3 - 1, at / 3 - 1)))).sum()
    }

    fn keeps_weights(self, parts: &WideParts) -> bool {
        let reach = i64::from(parts.reach());
        let weight = |(x, y): Offset| parts.weight(x as i32, y as i32);
        let mut offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        offsets.all(|offset| weight(offset) == weight(self.apply(offset)))
    }

    fn keeps(self, rule: &Rule) -> bool {
        if let Some(wide) = rule.wide() {
            return self.keeps_weights(wide.parts());
        }
        let table = rule.table();
        (0..1 << 9).all(|cells| table.lives(cells) == table.lives(self.turned_arrangement(cells)))
    }
}

/// The symmetries that a rule has, on whichever grid it has more.
pub(super) fn symmetries(rule: &Rule) -> Vec<GridSymmetry> {
    // Finding them takes far longer than naming a small object does.
    static LATEST: Mutex<Option<(Rule, Vec<GridSymmetry>)>> = Mutex::new(None);
    let mut latest = LATEST.lock();
    latest.take_if(|(latest_rule, _)| latest_rule != rule);
    latest.get_or_insert_with(|| (rule.clone(), find_symmetries(rule))).1.clone()
}

fn find_symmetries(rule: &Rule) -> Vec<GridSymmetry> {
    let [square, hexagonal]: [Vec<GridSymmetry>; 2] = [(false, 4), (true, 6)].map(|(is_hexagonal, sides)| {
        let nth = |at: usize| GridSymmetry { is_hexagonal, transposes: at >= sides, turns: at % sides };
        (0..2 * sides).map(nth).filter(|symmetry| symmetry.keeps(rule)).collect()
    });
    if square.len() == 8 || square.len() >= hexagonal.len() { square } else { hexagonal }
}

/// Whether two lists of cells are the same, once one of them has been turned and moved.
pub(super) fn are_congruent(one: &[Cell], other: &[Cell], symmetries: &[GridSymmetry]) -> bool {
    if one.len() != other.len() {
        return false;
    }
    let (other, _) = normalized(other.to_vec(), Lattice::Square);
    symmetries.iter().any(|symmetry| symmetry.turned(one) == other)
}
