//! Dividing a pattern into its connected pieces.

use hashbrown::HashMap;
use platform::task::checkpoint;

use super::listing::has_runs;
use engine::life::{Count, Point, Rect, State};
use engine::{Canvas, Error, Pattern, Run};

/// The most cells that [`components`] takes.
pub const MAX_SEPARATED_CELLS: u32 = 10_000_000;
/// How many runs are joined between two checkpoints.
const RUNS_PER_CHECKPOINT: usize = 256;

/// The pieces in which each cell is at most `distance` rows and columns from the next, in the reading order of their
/// first cells. Fails with [`Error::TooLarge`] past [`MAX_SEPARATED_CELLS`].
pub async fn components(pattern: &Pattern, distance: u16) -> Result<Vec<Pattern>, Error> {
    if pattern.population() > MAX_SEPARATED_CELLS.into() {
        return Err(Error::TooLarge);
    }
    let mut pieces = Vec::new();
    let mut parts = vec![pattern.clone()];
    while let Some(part) = parts.pop() {
        checkpoint().await;
        let Some(bounds) = part.bounds() else { continue };
        if !has_runs(&bounds) {
            let first = up_to_an_empty_band(&part, &bounds, distance).await;
            parts.extend([part.cropped(&first)?, part.filled(&first, State::DEAD)?]);
            continue;
        }
        for runs in connected_runs(&part, distance.into()).await? {
            checkpoint().await;
            let first_cell = &bounds.corner + &Point::new(runs[0].x, runs[0].y);
            let mut canvas = Canvas::new(part.store().empty(), bounds.corner.clone());
            for run in runs {
                canvas.run(run.x as i64, run.y as i64, run.length, run.state)?;
            }
            pieces.push(((first_cell.y, first_cell.x), canvas.finish()?));
        }
    }
    pieces.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(pieces.into_iter().map(|(_, piece)| piece).collect())
}

/// The part of the bounds before an empty band that crosses their longer side. That side is far longer than the cells
/// are many, so there is such a band soon after the middle.
async fn up_to_an_empty_band(part: &Pattern, bounds: &Rect, thickness: u16) -> Rect {
    let is_wide = bounds.width > bounds.height;
    let mut length = (&bounds.width).max(&bounds.height) >> 1;
    loop {
        let (mut before, mut band) = (bounds.clone(), bounds.clone());
        if is_wide {
            before.width = length.clone();
            band.corner.x += &length;
            band.width = thickness.into();
        } else {
            before.height = length.clone();
            band.corner.y += &length;
            band.height = thickness.into();
        }
        if part.counts_in(&band).total() == Count::ZERO {
            return before;
        }
        length += thickness;
        checkpoint().await;
    }
}

/// The runs of each piece, in reading order.
async fn connected_runs(part: &Pattern, distance: u64) -> Result<Vec<Vec<Run>>, Error> {
    let mut runs: Vec<Run> = Vec::new();
    // The index of each row's first run, for the rows that have any.
    let mut row_starts: Vec<usize> = Vec::new();
    let mut sets = DisjointSets::default();
    for (index, run) in part.runs()?.enumerate() {
        if index.is_multiple_of(RUNS_PER_CHECKPOINT) {
            checkpoint().await;
        }
        if runs.last().is_none_or(|last| last.y != run.y) {
            row_starts.push(index);
        }
        runs.push(run);
        sets.add();
        let mut row_end = index;
        for &row_start in row_starts.iter().rev().take_while(|&&start| runs[start].y + distance >= run.y) {
            let row = &runs[row_start..row_end];
            let too_far_left = row.partition_point(|other| other.x + other.length + distance <= run.x);
            let not_too_far_right = row.partition_point(|other| other.x < run.x + run.length + distance);
            for other in too_far_left..not_too_far_right {
                sets.join(row_start + other, index);
            }
            row_end = row_start;
        }
    }
    let mut pieces: HashMap<usize, Vec<Run>> = HashMap::new();
    for (index, run) in runs.into_iter().enumerate() {
        if index.is_multiple_of(RUNS_PER_CHECKPOINT) {
            checkpoint().await;
        }
        pieces.entry(sets.root(index)).or_default().push(run);
    }
    Ok(pieces.into_values().collect())
}

/// A union-find structure over the numbers from 0.
#[derive(Default)]
struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    fn add(&mut self) {
        self.parents.push(self.parents.len());
    }

    fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other);
    }
}
