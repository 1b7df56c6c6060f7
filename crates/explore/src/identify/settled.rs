//! Finding that only periodic objects and escaping ships are left, and since when.
//!
//! Once a board has been taken apart, its parts predict every generation. The engine checks that
//! forecast up to a time by which any two parts that were going to meet have met. Run backwards, the
//! forecast first fails at the last generation in which something happened.

use super::objects::{ObjectFinder, Part};
use super::{Census, Identity, Kind, MAX_REACH};
use crate::cells::draw;
use engine::life::Point;
use engine::{Error, Pattern};

/// Whether `board`, which is `start` at generation `age`, has settled.
pub(super) async fn identify(
    finder: &mut ObjectFinder<'_>,
    start: &Pattern,
    age: u64,
    board: &Pattern,
) -> Result<Option<Identity>, Error> {
    let sim = finder.sim;
    let grid = sim.rule.grid();
    let (Some(bounds), None) = (board.bounds(), grid.size()) else { return Ok(None) };
    // Long periods are rare, and looking for them is slow on a board that is still active.
    let Some(parts) = finder.take_apart(board, (age / 64).clamp(32, 256)).await? else { return Ok(None) };
    // A ship that crosses a strip will hit its wall, or else goes round and round it.
    let crosses =
        parts.iter().map(|part| part.object.motion.shift).any(|(x, y)| !sim.has_room_for(&Point::new(x, y)));
    if crosses && !grid.wraps() {
        return Ok(None);
    }
    let [width, height] = if crosses { grid.sides().map(|side| side.map(i64::from)) } else { [None; 2] };
    let wrapped =
        |at: i64, side: Option<i64>| side.map_or(at, |side| (at + side / 2).rem_euclid(side) - side / 2);
    let is_predicted = async |generation: u64, board: &Pattern| {
        let cells = parts.iter().flat_map(|part: &Part| part.at(generation as i64 - age as i64));
        let cells = cells.map(|(x, y, state)| (wrapped(x, width), wrapped(y, height), state));
        Ok(draw(board.store(), cells)? == *board)
    };

    // Two ships that approach each other close the gap by at least a cell in the product of their periods.
    let longest = parts.iter().map(|part| part.object.motion.period).max().unwrap_or(1);
    let circumference = width.or(height).unwrap_or(0).unsigned_abs();
    let span = u64::try_from(bounds.width + bounds.height + circumference).unwrap_or(MAX_REACH);
    let horizon = (span + 256).saturating_mul(4 * longest * longest).min(16 * MAX_REACH);
    let mut universe = sim.start(board)?;
    let mut elapsed = 0;
    while elapsed < horizon {
        let step = elapsed.max(64);
        elapsed += step;
        if !is_predicted(age + elapsed, &sim.advance(&mut universe, step).await?).await? {
            return Ok(None);
        }
    }
    let after = sim.first(start, age, is_predicted).await?;
    let stays = parts.iter().all(|part| part.object.motion.shift == (0, 0));
    // A board that has repeated from the start is an oscillator, however long its period.
    let period = parts.iter().try_fold(1, |period: u64, part| {
        let own = part.object.motion.period;
        period.checked_mul(own / dashu_int::ops::Gcd::gcd(period, own))
    });
    let kind = match period {
        Some(period) if after == 0 && stays => Kind::Oscillator { period },
        _ => Kind::Stabilizes { after },
    };
    Ok(Some(Identity::new(kind, Census::of(finder, &parts, age, after).await?)))
}
