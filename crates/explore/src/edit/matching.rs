//! Finding and replacing a small pattern on a board of any size.
//!
//! The places where a pattern occurs are themselves a pattern, with a cell at each offset. They are found by moving and
//! intersecting whole trees, so the cost follows the board's distinct nodes and not its cells. [`Finding`](super::Finding)
//! is quicker on an irregular board, and has limits on the board's size.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use platform::task::checkpoint;

use super::find::{MAX_PERIOD, MAX_PHASE_CELLS, alone, turns};
use super::{MAX_WANTED_CELLS, cells_in_order};
use crate::cells::{list, normalized, without_marks};
use crate::identify::Repetition;
use engine::life::{Count, Lattice, Point, Rect, State, Transform};
use engine::{Blend, Control, Error, Pattern, Universe, edit_resumably};

/// How an occurrence may differ from the wanted pattern.
#[derive(Clone, Copy, Debug)]
pub struct Leeway {
    /// Whether it may be turned or mirrored.
    pub any_orientation: bool,
    /// Whether it may be in another phase, if the wanted pattern repeats.
    pub any_phase: bool,
    /// Whether other live cells may lie beside it.
    pub may_touch: bool,
}

/// The occurrences in one phase and orientation.
struct Variant {
    phase: u64,
    turn: Transform,
    cells: Pattern,
    offsets: Pattern,
}

/// All the occurrences of a pattern on a board. They may overlap. Colours and trails are ignored.
pub struct Occurrences {
    board: Universe,
    /// The wanted pattern's bounds. Variants count from their middle.
    frame: Rect,
    variants: Vec<Variant>,
}

impl Occurrences {
    /// Fails with [`Error::TooLarge`] if the wanted pattern has more than [`MAX_WANTED_CELLS`], or is too wide to list.
    pub async fn of(
        board: &Universe,
        wanted: &Pattern,
        leeway: Leeway,
        control: &Control,
    ) -> Result<Self, Error> {
        let (family, lattice) = (board.rule().family(), board.rule().lattice());
        let Some(frame) = wanted.bounds() else {
            return Ok(Self {
                board: board.clone(),
                frame: Rect::new(Point::default(), 0u8, 0u8),
                variants: Vec::new(),
            });
        };
        if wanted.population() > MAX_WANTED_CELLS.into() {
            return Err(Error::TooLarge);
        }
        let mut running = alone(board, wanted.clone(), &frame)?;
        let mut period = 1;
        if leeway.any_phase
            && let Some(repetition) = Repetition::of_async(&running, MAX_PERIOD, control).await?
        {
            period = repetition.motion.period;
        }
        let turns = if leeway.any_orientation { turns(lattice) } else { &[Transform::Identity] };
        let searched = edit_resumably(control, || without_marks(board.pattern(), family)).await?;
        let mut variants = Vec::new();
        let mut shapes = HashSet::new();
        let mut listed = 0;
        for phase in 0..period {
            let live = without_marks(running.pattern(), family)?;
            for &turn in turns {
                let cells = live.transformed(turn)?;
                let shape = normalized(list(&cells).ok_or(Error::TooLarge)?, lattice).0;
                listed += shape.len();
                if listed > MAX_PHASE_CELLS * turns.len() {
                    return Err(Error::TooLarge);
                } else if !shapes.insert(shape) {
                    continue;
                }
                let dead = if leeway.may_touch { cells.store().empty() } else { surroundings(&cells)? };
                let mut offsets = matching_offsets(&searched, &cells, &dead, control).await?;
                if lattice.is_triangular() {
                    offsets = edit_resumably(control, || with_even_sums(&offsets)).await?;
                }
                variants.push(Variant { phase, turn, cells, offsets });
            }
            running.advance_async(1.into(), control).await?;
        }
        Ok(Self { board: board.clone(), frame, variants })
    }

    /// How many there are.
    pub fn count(&self) -> Count {
        self.variants.iter().map(|variant| variant.offsets.population()).sum()
    }

    /// The board's cells in each, by the top and then the left of their bounds.
    pub async fn each(&self) -> Result<Vec<Pattern>, Error> {
        let mut found = Vec::new();
        for variant in &self.variants {
            let corner = variant.cells.bounds().map(|bounds| bounds.corner).unwrap_or_default();
            for offset in cells_in_order(&variant.offsets) {
                checkpoint().await;
                let (offset, _) = offset?;
                let cells =
                    self.board.pattern().combined(&variant.cells.translated(&offset)?, Blend::Mask)?;
                let Point { x, y } = &corner + &offset;
                found.push(((y, x), cells));
            }
        }
        found.sort_by(|one, other| one.0.cmp(&other.0));
        Ok(found.into_iter().map(|(_, cells)| cells).collect())
    }

    /// The board with each one replaced. The replacement is advanced, turned and moved as the wanted pattern was.
    pub async fn replaced(&self, replacement: &Pattern, control: &Control) -> Result<Pattern, Error> {
        let mut running = alone(&self.board, replacement.clone(), &self.frame)?;
        let mut phase = 0;
        let mut kept = self.board.pattern().clone();
        let mut added = kept.store().empty();
        for variant in self.variants.iter().filter(|variant| !variant.offsets.is_empty()) {
            running.advance_async((variant.phase - phase).into(), control).await?;
            phase = variant.phase;
            let old = convolved(&variant.offsets, &variant.cells, control).await?;
            let new =
                convolved(&variant.offsets, &running.pattern().transformed(variant.turn)?, control).await?;
            kept = edit(control, || kept.combined(&old, Blend::Erase)).await?;
            added = edit(control, || added.combined(&new, Blend::Or)).await?;
        }
        edit(control, || kept.combined(&added, Blend::Or)).await
    }
}

/// One of many edits. It pauses within a long one, and also after a short one.
async fn edit(control: &Control, edit: impl FnMut() -> Result<Pattern, Error>) -> Result<Pattern, Error> {
    checkpoint().await;
    edit_resumably(control, edit).await
}

/// The offsets at which the board has each cell of `live` in the same state, and no cell of `dead`. With no cell in
/// `live` there are none. The time grows with the populations of `live` and `dead`.
pub async fn matching_offsets(
    board: &Pattern,
    live: &Pattern,
    dead: &Pattern,
    control: &Control,
) -> Result<Pattern, Error> {
    let mut cells_by_state: BTreeMap<State, Pattern> = BTreeMap::new();
    for (state, _) in live.counts().iter().filter(|(_, count)| !count.is_zero()) {
        let only_this = |other| State::from(u8::from(other == state));
        cells_by_state.insert(state, edit(control, || board.recolored(only_this)).await?);
    }
    let mut live_cells = cells_in_order(live);
    let Some((mut latest, state)) = live_cells.next().transpose()? else { return Ok(board.store().empty()) };
    // These are the places of the latest cell. They are moved in place of the board, because they soon are few.
    let mut candidates = cells_by_state[&state].clone();
    let dead_cells = cells_in_order(dead).map(|cell| cell.map(|(point, _)| (point, State::DEAD)));
    for cell in live_cells.chain(dead_cells) {
        if candidates.is_empty() {
            break;
        }
        let (point, state) = cell?;
        let step = &point - &latest;
        let (filter, blend) = match cells_by_state.get(&state) {
            Some(cells) => (cells, Blend::Mask),
            None => (board, Blend::Erase),
        };
        candidates = edit(control, || candidates.translated(&step)?.combined(filter, blend)).await?;
        latest = point;
    }
    edit(control, || candidates.translated(&-&latest)).await
}

/// A copy of `stamp` at each live cell of `offsets`. Where copies overlap, the one that is later in reading order is on
/// top. The time grows with the lesser of the two populations.
pub async fn convolved(offsets: &Pattern, stamp: &Pattern, control: &Control) -> Result<Pattern, Error> {
    let mut all = offsets.store().empty();
    if offsets.population() <= stamp.population() {
        for cell in cells_in_order(offsets) {
            let (offset, _) = cell?;
            all = edit(control, || all.combined(&stamp.translated(&offset)?, Blend::Or)).await?;
        }
    } else {
        for cell in cells_in_order(stamp) {
            let (point, state) = cell?;
            // A later cell of the stamp belongs to an earlier copy, so it goes below.
            all =
                edit(control, || offsets.recolored(|_| state)?.translated(&point)?.combined(&all, Blend::Or))
                    .await?;
        }
    }
    Ok(all)
}

/// The dead cells beside a live one.
fn surroundings(cells: &Pattern) -> Result<Pattern, Error> {
    let listed = list(cells).ok_or(Error::TooLarge)?;
    let around = |&(x, y, _): &(i64, i64, State)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
    let places: BTreeSet<(i64, i64)> = listed.iter().flat_map(around).collect();
    let halo = places.into_iter().map(|(x, y)| (Point::new(x, y), State::ALIVE));
    cells.store().empty().with_cells(halo)?.combined(cells, Blend::Erase)
}

/// The offsets by which a triangle keeps its direction.
fn with_even_sums(offsets: &Pattern) -> Result<Pattern, Error> {
    let Some(bounds) = offsets.bounds() else { return Ok(offsets.clone()) };
    let diagonal = [0, 1].map(|at| (Point::new(at, at), State::ALIVE));
    let mut checkerboard = offsets.store().empty().with_cells(diagonal)?;
    let mut side = Count::from(2u8);
    while side <= bounds.width || side <= bounds.height {
        for step in [Point::new(side.clone(), 0), Point::new(0, side.clone())] {
            checkerboard = checkerboard.combined(&checkerboard.translated(&step)?, Blend::Or)?;
        }
        side <<= 1;
    }
    let mut corner = bounds.corner;
    if !Lattice::TRIANGULAR.allows_shift(&corner) {
        corner.x -= 1;
    }
    offsets.combined(&checkerboard.translated(&corner)?, Blend::Mask)
}
