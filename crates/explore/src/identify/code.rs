//! The one apgcode that Catagolue gives an object: of all its phases, turned in every way that the rule
//! cannot tell apart, the shortest, and of those the first in ASCII order.

use super::{Motion, Simulator};
use crate::cells::list;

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
        let fits = board.bounds().is_some_and(|at| (at.width + 2u8) * (at.height + 2u8) <= MAX_AREA.into());
        let longest = best.as_ref().map_or(MAX_LENGTH, |best| best.0);
        // A character holds at most five cells.
        if fits
            && plane.is_in_phase(time)
            && board.population() <= (5 * longest).into()
            && let Some(cells) = list(&board)
        {
            let codes = plane.symmetries().iter().filter_map(|symmetry| {
                apgcode::spell(&symmetry.turned(&cells), plane.rule.family()).map(|code| (code.len(), code))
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
