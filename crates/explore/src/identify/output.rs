//! What a gun or a puffer emits.
//!
//! Seen from its source, a stream looks the same a period later, but for its far end, where there is more of it. So
//! the objects that differ between the two boards are the output, once those that were there before are subtracted.

use std::collections::HashSet;

use super::census::split;
use super::motion::prime_factors;
use super::objects::{ObjectFinder, Separation};
use super::{Census, Identity, Kind, Motion, Simulator};
use crate::cells::{Cell, bounds_of, differences, draw, list};
use engine::{Error, Pattern};

/// The most cells in pieces that are no objects, for those to be tried together.
const MAX_LOOSE_CELLS: usize = 1000;

/// The pieces that differ between a board and the one a period later, when that is moved back.
pub(super) struct Change {
    before: Separation,
    after: Separation,
    motion: Motion,
    /// How many more cells the later board has.
    growth: i64,
}

/// The cells that differ between a board and the one a period later, in the places that they have on the first.
pub(super) async fn changed_cells(
    sim: &Simulator<'_>,
    board: &Pattern,
    motion: Motion,
) -> Result<Pattern, Error> {
    differences(board, &sim.after(board, motion.period).await?.translated(&-&motion.offset())?)
}

impl Change {
    /// `None` if there are too many cells to list.
    pub(super) async fn of(
        finder: &mut ObjectFinder<'_>,
        board: &Pattern,
        motion: Motion,
    ) -> Result<Option<Self>, Error> {
        let later = finder.sim.after(board, motion.period).await?;
        let changed = changed_cells(finder.sim, board, motion).await?;
        let (Some(changed), Some(before), Some(after)) = (list(&changed), list(board), list(&later)) else {
            return Ok(None);
        };
        let changed: HashSet<(i64, i64)> = changed.into_iter().map(|(x, y, _)| (x, y)).collect();
        let (right, down) = motion.shift;
        let growth = after.len() as i64 - before.len() as i64;
        let before = changed_objects(finder, &before, |&(x, y, _)| changed.contains(&(x, y))).await?;
        let after =
            changed_objects(finder, &after, |&(x, y, _)| changed.contains(&(x - right, y - down))).await?;
        Ok(Some(Self { before, after, motion, growth }))
    }

    /// Whether all that differs is whole objects.
    fn is_explained(&self) -> bool {
        let cells =
            |pieces: &Separation| pieces.parts.iter().map(|part| part.at(0).count() as i64).sum::<i64>();
        self.before.rest.is_empty()
            && self.after.rest.is_empty()
            && cells(&self.after) - cells(&self.before) == self.growth
    }

    /// Whether the far end is one that stays in place until a distant board, as a wick's does. Ships that have
    /// something else at their far end may come from there.
    pub(super) fn is_anchored(&self, distant: &Pattern) -> Result<bool, Error> {
        let is_left_behind = match bounds_of(&self.after.rest) {
            Some(end) => !distant.cropped(&end)?.is_empty(),
            None => true,
        };
        Ok(is_left_behind && self.after.parts.iter().all(|part| !part.object.motion.moves()))
    }

    /// The objects that are added in a period, given the generation of the first board. `None` if something else
    /// happens too, as when an object gets longer.
    pub(super) async fn output(
        &self,
        finder: &mut ObjectFinder<'_>,
        age: u64,
    ) -> Result<Option<Census>, Error> {
        let later = age + self.motion.period;
        let after = Census::of(finder, &self.after.parts, later, later).await?;
        let before = Census::of(finder, &self.before.parts, age, age).await?;
        let has_lost_none = before.clone().without(&after).rows.is_empty();
        Ok((self.is_explained() && has_lost_none).then(|| after.without(&before)))
    }
}

async fn changed_objects(
    finder: &mut ObjectFinder<'_>,
    cells: &[Cell],
    has_changed: impl Fn(&Cell) -> bool,
) -> Result<Separation, Error> {
    let Separation { parts: mut pieces, mut rest } = finder.separate(cells, &has_changed).await?;
    // A ship with a long period or loose parts, such as a Cordership, shows only when it is run for longer.
    if (1..=MAX_LOOSE_CELLS).contains(&rest.len()) {
        let all = pieces.iter().flat_map(|piece| piece.at(0)).chain(rest.iter().copied());
        if let Some(whole) = finder.take_apart(&draw(&finder.store, all)?, 256).await? {
            pieces = whole;
            rest.clear();
        }
    }
    let mut parts = Vec::new();
    for piece in &pieces {
        parts.extend(split(finder, piece).await?);
    }
    parts.retain(|part| part.at(0).any(|cell| has_changed(&cell)));
    Ok(Separation { parts, rest })
}

/// Whether `board`, at generation `age`, is a gun whose period divides `period`, and still is one `ahead` later.
pub(super) async fn gun(
    finder: &mut ObjectFinder<'_>,
    board: &Pattern,
    age: u64,
    period: u64,
    ahead: u64,
) -> Result<Option<Identity>, Error> {
    let Some(mut change) = firing(finder, board, period, ahead).await? else { return Ok(None) };
    for factor in prime_factors(period) {
        let shorter = change.motion.period / factor;
        if shorter.is_multiple_of(finder.sim.rule_period())
            && let Some(found) = firing(finder, board, shorter, ahead).await?
        {
            change = found;
        }
    }
    let output = change.output(finder, age).await?.unwrap_or_default();
    Ok(Some(Identity::new(Kind::Gun { period: change.motion.period }, output)))
}

/// The change in a period, if it is only ships that escape.
async fn firing(
    finder: &mut ObjectFinder<'_>,
    board: &Pattern,
    period: u64,
    ahead: u64,
) -> Result<Option<Change>, Error> {
    let sim = finder.sim;
    let motion = Motion { period, shift: (0, 0) };
    let changed = changed_cells(sim, &sim.after(board, ahead).await?, motion).await?;
    // This test is quick, and it rules out a stream that differs all along.
    if changed.population() > board.population() + sim.after(board, period).await?.population() {
        return Ok(None);
    }
    let Some(change) = Change::of(finder, board, motion).await? else { return Ok(None) };
    let mut motions = change.before.parts.iter().chain(&change.after.parts).map(|part| part.object.motion);
    if !change.is_explained() || !motions.all(|motion| motion.moves() && sim.has_room_for(&motion.offset())) {
        return Ok(None);
    }
    // It must still be so after many periods, in which the head of a stream might have hit something.
    let advanced =
        |ships: &Separation| draw(board.store(), ships.parts.iter().flat_map(|ship| ship.at(ahead as i64)));
    let predicted = differences(&advanced(&change.before)?, &advanced(&change.after)?)?;
    Ok((changed == predicted).then_some(change))
}
