//! A reset that takes the edits of a run back to its start.

use hashbrown::HashSet;

use super::History;
use crate::cells::{differences, draw, groups, list};
use crate::distance;
use crate::identify::rewound;
use engine::{Blend, Control, Error, Pattern, Universe};

impl History {
    /// Starts the run again, with the cells that were added or removed on the way added or removed at the start. What
    /// repeats is rewound, so that it is again in the same place and phase at the generation of its edit.
    ///
    /// Returns false, and changes nothing, if an edit removed cells that are not there at the start.
    pub(crate) async fn reset_with_edits(&mut self, control: &Control) -> Result<bool, Error> {
        let mut start = self.universe.clone();
        start.restore(&self.origin);
        let mut running = start.clone();
        let edits: Vec<_> = self
            .timeline
            .edits()
            .filter(|edit| edit.generation() > self.origin.generation())
            .cloned()
            .collect();
        for edit in edits {
            running.advance_async(distance(running.generation(), edit.generation()).into(), control).await?;
            for universe in [&mut start, &mut running] {
                universe.set_rule(edit.rule().clone())?;
                universe.set_seed(edit.seed());
            }
            let changed = edited_cells(running.pattern(), edit.pattern(), edit.rule().reach())?;
            let age = u64::try_from(distance(edit.generation(), start.generation())).ok();
            let removed =
                at_start(&running, running.pattern().combined(&changed, Blend::Mask)?, age, control).await?;
            if !removed.combined(start.pattern(), Blend::Erase)?.is_empty() {
                return Ok(false);
            }
            let added =
                at_start(&running, edit.pattern().combined(&changed, Blend::Mask)?, age, control).await?;
            start.set_pattern(
                start.pattern().combined(&removed, Blend::Erase)?.combined(&added, Blend::Or)?,
            )?;
            running.restore(&edit);
        }
        let start = start.snapshot();
        let before = self.universe.snapshot();
        self.universe.restore(&start);
        self.open_edit = None;
        self.branch("reset", before, true);
        self.open_edit = None;
        self.start_edition();
        Ok(true)
    }
}

/// The cells that an edit changed. If it removed any, they are whole objects: one that was moved a little keeps some
/// of its cells, and cannot be rewound without them.
fn edited_cells(before: &Pattern, after: &Pattern, reach: u32) -> Result<Pattern, Error> {
    let changed = differences(before, after)?;
    let both = before.combined(after, Blend::Or)?;
    let (false, Some(cells), Some(changed_cells)) = (both == *after, list(&both), list(&changed)) else {
        return Ok(changed);
    };
    let places: HashSet<(i64, i64)> = changed_cells.into_iter().map(|(x, y, _)| (x, y)).collect();
    let objects = groups(&cells, cells.iter().copied(), 2 * reach).into_iter();
    let edited = objects.filter(|object| object.iter().any(|&(x, y, _)| places.contains(&(x, y))));
    changed.combined(&draw(before.store(), edited.flatten())?, Blend::Or)
}

/// Some cells as they were `age` generations ago, or else as they are.
async fn at_start(
    board: &Universe,
    cells: Pattern,
    age: Option<u64>,
    control: &Control,
) -> Result<Pattern, Error> {
    let Some(age) = age.filter(|&age| age <= crate::edit::MAX_PHASE.unsigned_abs()) else { return Ok(cells) };
    let mut alone = board.clone();
    alone.set_pattern(cells.clone())?;
    Ok(rewound(&alone, age, control).await?.unwrap_or(cells))
}
