//! A reset that takes the edits of a run back to its start.

use super::History;
use crate::cells::differences;
use crate::distance;
use crate::identify::rewound;
use engine::{Blend, Control, Error, Pattern, Universe};

impl History {
    /// Starts the run again, with the cells that were added or removed on the way added or removed at the start. What
    /// repeats is rewound, so that it is again in the same place and phase at the generation of its edit.
    pub(crate) async fn reset_with_edits(&mut self, control: &Control) -> Result<(), Error> {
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
            let changed = differences(running.pattern(), edit.pattern())?;
            let age = u64::try_from(distance(edit.generation(), start.generation())).ok();
            let removed =
                at_start(&running, running.pattern().combined(&changed, Blend::Mask)?, age, control).await?;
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
        Ok(())
    }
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
