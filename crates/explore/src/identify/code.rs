//! The one apgcode that Catagolue gives an object: of all its phases, turned in every way that the rule
//! cannot tell apart, the shortest, and of those the first in ASCII order.

use super::cells::{list, normalized};
use super::{Motion, Simulator};
use engine::life::{Lattice, Rule, WideParts};
use engine::{Error, Pattern};
use formats::apgcode;

/// Catagolue passes over a phase whose box, with a cell all round, has more squares, or whose cells
/// take more characters.
const MAX_AREA: u32 = 40_000;
const MAX_LENGTH: usize = 1280;
/// Every phase must be visited, which for a longer period would delay the answer.
const MAX_PERIOD: u64 = 1 << 14;

type Offset = (i64, i64);

/// A symmetry of the square or of the sheared hexagonal grid.
#[derive(Clone, Copy)]
struct GridSymmetry {
    is_hexagonal: bool,
    transposes: bool,
    turns: usize,
}

impl GridSymmetry {
    fn apply(self, (x, y): Offset) -> Offset {
        let turn = |(x, y): Offset, _| (if self.is_hexagonal { x - y } else { -y }, x);
        (0..self.turns).fold(if self.transposes { (y, x) } else { (x, y) }, turn)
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
        let bit = |(x, y): Offset| if x.abs().max(y.abs()) > 1 { 0 } else { 1 << (3 * y + x + 4) };
        let images: [usize; 9] =
            std::array::from_fn(|at| bit(self.apply((at as i64 % 3 - 1, at as i64 / 3 - 1))));
        let image = |cells: usize| (0..9).map(|at| (cells >> at & 1) * images[at]).sum();
        (0..1 << 9).all(|cells| table.lives(cells) == table.lives(image(cells)))
    }
}

/// The symmetries that a rule has, on whichever grid it has more.
fn symmetries(rule: &Rule) -> Vec<GridSymmetry> {
    let [square, hexagonal]: [Vec<GridSymmetry>; 2] = [(false, 4), (true, 6)].map(|(is_hexagonal, sides)| {
        let nth = |at: usize| GridSymmetry { is_hexagonal, transposes: at >= sides, turns: at % sides };
        (0..2 * sides).map(nth).filter(|symmetry| symmetry.keeps(rule)).collect()
    });
    if square.len() == 8 || square.len() >= hexagonal.len() { square } else { hexagonal }
}

/// The code of a board that repeats from the start, if it does so on the plane too and is small enough.
pub(super) async fn canonical(
    plane: &Simulator<'_>,
    start: &Pattern,
    motion: Motion,
) -> Result<Option<String>, Error> {
    // Catagolue sees only the even generations of a rule that alternates.
    let times = if motion.period.is_multiple_of(plane.rule_period()) { 1 } else { 2 };
    let (period, shift) = (motion.period * times as u64, (motion.shift.0 * times, motion.shift.1 * times));
    let has_codes = plane.rule.rule_table().is_none() && !plane.rule.lattice().is_triangular();
    if !has_codes || period > MAX_PERIOD || start.population() > MAX_AREA.into() {
        return Ok(None);
    }
    let symmetries = symmetries(&plane.rule);
    let mut universe = plane.start(start)?;
    let mut board = start.clone();
    let mut best: Option<(usize, String)> = None;
    for time in 0..period {
        let fits = board.bounds().is_some_and(|at| (at.width + 2u8) * (at.height + 2u8) <= MAX_AREA.into());
        let longest = best.as_ref().map_or(MAX_LENGTH, |best| best.0);
        // A character holds at most five cells.
        if fits
            && plane.is_in_phase(time)
            && board.population() <= (5 * longest).into()
            && let Some(cells) = list(&board)
        {
            let codes = symmetries.iter().filter_map(|symmetry| {
                let turned = cells.iter().map(|&(x, y, state)| (symmetry.apply((x, y)), state));
                let turned =
                    normalized(turned.map(|((x, y), state)| (x, y, state)).collect(), Lattice::Square).0;
                apgcode::spell(&turned, plane.rule.family()).map(|code| (code.len(), code))
            });
            best = codes.filter(|code| code.0 <= MAX_LENGTH).chain(best).min();
        }
        board = plane.advance(&mut universe, 1).await?;
    }
    if plane.shift(start, &board)? != Some(shift) {
        return Ok(None);
    }
    Ok(best.map(|(_, code)| match period {
        _ if motion.moves() => format!("xq{period}_{code}"),
        1 => format!("xs{}_{code}", start.population()),
        _ => format!("xp{period}_{code}"),
    }))
}
