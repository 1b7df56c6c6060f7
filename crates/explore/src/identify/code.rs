//! The one apgcode that Catagolue gives an object: of all its phases, turned in every way that the rule
//! cannot tell apart, the shortest, and of those the first in ASCII order.

use std::fmt::Display;

use super::symmetry::GridSymmetry;
use super::{Motion, Simulator};
use crate::cells::{Cells, bounds_of, list};
use engine::life::{Family, Rect};

use engine::{Error, Pattern};
use formats::apgcode;

/// Catagolue passes over a phase whose box, with a cell all round, has more squares, or whose cells
/// take more characters.
const MAX_AREA: u32 = 40_000;
const MAX_LENGTH: usize = 1280;
/// Every phase must be visited, which for a longer period would delay the answer.
const MAX_PERIOD: u64 = 1 << 14;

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

    let mut universe = plane.start(start)?;
    let mut board = start.clone();
    let mut best: Option<(usize, String)> = None;
    for time in 0..period {
        let is_small = board.bounds().is_some_and(fits);
        let longest = best.as_ref().map_or(MAX_LENGTH, |best| best.0);
        // A character holds at most five cells.
        if is_small
            && plane.is_in_phase(time)
            && board.population() <= (5 * longest).into()
            && let Some(cells) = list(&board)
        {
            best = spellings(&cells, plane.symmetries(), plane.rule.family()).chain(best).min();
        }
        board = plane.advance(&mut universe, 1).await?;
    }
    if plane.shift(start, &board)? != Some(shift) {
        return Ok(None);
    }
    Ok(best
        .map(|(_, spelling)| format!("x{}_{spelling}", prefix(Motion { period, shift }, start.population()))))
}

/// The code of a two-state object, given the phases that Catagolue sees. One that is too large to spell gets a code
/// such as `ov_p46`.
pub(super) fn of_phases<'a>(
    phases: impl Iterator<Item = &'a Cells> + Clone,
    motion: Motion,
    symmetries: &[GridSymmetry],
) -> String {
    let prefix = prefix(motion, phases.clone().next().map_or(0, Vec::len));
    let fitting = phases.filter(|cells| bounds_of(cells).is_some_and(fits));
    match fitting.flat_map(|cells| spellings(cells, symmetries, Family::Plain)).min() {
        Some((_, spelling)) => format!("x{prefix}_{spelling}"),
        None => format!("ov_{prefix}"),
    }
}

fn fits(bounds: Rect) -> bool {
    (bounds.width + 2u8) * (bounds.height + 2u8) <= MAX_AREA.into()
}

/// The spellings of one phase that are short enough, each with its length.
fn spellings(
    cells: &Cells,
    symmetries: &[GridSymmetry],
    family: Family,
) -> impl Iterator<Item = (usize, String)> {
    let all = symmetries.iter().filter_map(move |symmetry| apgcode::spell(&symmetry.turned(cells), family));
    all.map(|spelling| (spelling.len(), spelling)).filter(|spelling| spelling.0 <= MAX_LENGTH)
}

/// The letter for an object's kind, and its number.
fn prefix(motion: Motion, population: impl Display) -> String {
    match motion.period {
        period if motion.moves() => format!("q{period}"),
        1 => format!("s{population}"),
        period => format!("p{period}"),
    }
}
