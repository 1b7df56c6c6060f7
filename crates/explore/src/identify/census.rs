//! Counting objects by name.

use std::collections::BTreeMap;

use super::cells::{Cell, Cells, groups};
use super::names;
use super::objects::{ObjectFinder, Part};
use engine::Error;

/// How many there are of each object, commonest first. One without a name is described.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(pub Vec<(String, usize)>);

impl Census {
    pub(super) async fn of(finder: &mut ObjectFinder<'_>, parts: &[Part]) -> Result<Self, Error> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for part in parts {
            for piece in split(finder, part).await? {
                *counts.entry(names::name(&piece.object, &finder.sim.rule)).or_default() += 1;
            }
        }
        let mut counts: Vec<(String, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Ok(Self(counts))
    }

    /// Subtracts the counts of `other`, and keeps the objects that are left.
    pub(super) fn without(self, other: &Self) -> Self {
        let in_other = |name: &str| other.0.iter().find(|entry| entry.0 == name).map_or(0, |entry| entry.1);
        let more = self.0.into_iter().map(|(name, count)| (count.saturating_sub(in_other(&name)), name));
        Self(more.filter(|&(count, _)| count > 0).map(|(count, name)| (name, count)).collect())
    }
}

/// Parts that lie close, such as the blinkers of a traffic light, are counted apart if each could do
/// without the others.
async fn split(finder: &mut ObjectFinder<'_>, part: &Part) -> Result<Vec<Part>, Error> {
    let cells: Cells = part.at(0).collect();
    let period = part.object.motion.period;
    let envelope = || (0..period as i64).flat_map(|time| part.at(time));
    let reach = finder.sim.rule.reach();
    for groups in [
        groups(&cells, envelope(), reach),
        groups(&cells, envelope(), 2 * reach),
        groups(&cells, part.at(0), 2 * reach),
    ] {
        if groups.len() > 1
            && let Some(pieces) = finder.parts(groups, period).await?
            && (1..=period as i64)
                .all(|time| sorted(pieces.iter().flat_map(|piece| piece.at(time))) == sorted(part.at(time)))
        {
            return Ok(pieces);
        }
    }
    Ok(vec![part.clone()])
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Cells {
    let mut cells: Cells = cells.collect();
    cells.sort_unstable();
    cells
}
