//! Finding a pattern in the board in any orientation and phase, and replacing it.
//!
//! A match has the pattern's cells, and no other live cell beside any of them. Colours and trails are ignored.

use std::collections::HashSet;
use std::ops::Range;

use hashbrown::HashMap;
use platform::task::checkpoint;

use super::Clip;
use crate::cells::{Cell, Cells, bounds_of, list, sorted, without_marks};
use crate::identify::{Motion, identify};
use engine::life::{Grid, Lattice, Point, Rect, State, Transform};
use engine::{Blend, Canvas, Control, Error, Pattern, Run, Universe};

pub const MAX_SEARCHED_CELLS: u32 = 4_000_000;
pub const MAX_WANTED_CELLS: u32 = 10_000;
/// The most cells in all the phases that are looked for. Later phases are left out.
pub(super) const MAX_PHASE_CELLS: usize = 500_000;
pub(super) const MAX_PERIOD: u64 = 4096;
/// The search stops at this many.
const MAX_MATCHES: usize = 100_000;

/// The wanted pattern in one phase and orientation. Its coordinates count from the middle of its clip.
struct Variant {
    phase: u64,
    turn: Transform,
    /// With the leftmost cell of the top row first.
    cells: Cells,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    /// The box around its live cells.
    pub bounds: Rect,
    variant: usize,
    /// Where the variant's origin is, counted from the corner of the board's cells.
    offset: (i64, i64),
}

/// The matches of a pattern on one board.
pub struct Finding {
    board: Universe,
    corner: Point,
    variants: Vec<Variant>,
    /// In reading order. No two share a cell.
    pub matches: Vec<Match>,
    /// Whether the search stopped at its limit of matches.
    pub is_cut_short: bool,
}

impl Finding {
    /// Looks for a clip's cells on the whole board. Fails with [`Error::TooLarge`] past a limit.
    pub async fn of(board: &Universe, wanted: &Clip, control: &Control) -> Result<Self, Error> {
        let cells = without_marks(board.pattern(), board.rule().family())?;
        let variants = variants(board, wanted, control).await?;
        let rows = Rows::of(&cells)?;
        let corner = cells.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let mut finding =
            Self { board: board.clone(), corner, variants, matches: Vec::new(), is_cut_short: false };
        let mut taken: HashSet<(i64, i64)> = HashSet::new();
        for (index, run) in rows.runs.iter().enumerate() {
            if index % 256 == 0 {
                control.report_share(index as f32 / rows.runs.len() as f32);
                checkpoint().await;
            }
            control.check()?;
            if finding.matches.len() == MAX_MATCHES {
                finding.is_cut_short = true;
                break;
            }
            let Some((variant, offset)) = finding.variant_at(&rows, run) else { continue };
            let placed = finding.placed(variant, offset);
            if placed.iter().all(|&(x, y, _)| !taken.contains(&(x, y)))
                && let Some(bounds) = bounds_of(&placed)
            {
                taken.extend(placed.iter().map(|&(x, y, _)| (x, y)));
                let bounds = Rect { corner: &bounds.corner + &finding.corner, ..bounds };
                finding.matches.push(Match { bounds, variant, offset });
            }
        }
        Ok(finding)
    }

    /// The first variant that matches with its first cell at the start of a run, and its offset.
    fn variant_at(&self, rows: &Rows, run: &Run) -> Option<(usize, (i64, i64))> {
        let lattice = self.board.rule().lattice();
        self.variants.iter().enumerate().find_map(|(index, Variant { cells, .. })| {
            let (right, down) = (run.x as i64 - cells[0].0, run.y as i64 - cells[0].1);
            let is_there = |&(x, y, state): &Cell| rows.state(x + right, y + down) == state;
            let is_own =
                |x: i64, y: i64| cells.binary_search_by_key(&(y, x), |cell| (cell.1, cell.0)).is_ok();
            let is_alone = |&(x, y, _): &Cell| {
                let mut around = (0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1));
                around.all(|(x, y)| !rows.state(x + right, y + down).is_alive() || is_own(x, y))
            };
            let matches = cells.iter().all(is_there) && cells.iter().all(is_alone);
            (matches && lattice.allows_shift(&(&self.corner + &Point::new(right, down))))
                .then_some((index, (right, down)))
        })
    }

    fn placed(&self, variant: usize, (right, down): (i64, i64)) -> Cells {
        self.variants[variant].cells.iter().map(|&(x, y, state)| (x + right, y + down, state)).collect()
    }

    /// The board with each match replaced. The replacement's middle goes where the wanted clip's was, and it is
    /// turned and advanced as the match is.
    pub async fn replaced(&self, replacement: &Clip, control: &Control) -> Result<Pattern, Error> {
        let board = self.board.pattern();
        let mut running = alone(&self.board, replacement.cells()?, &replacement.frame())?;
        let mut by_phase: Vec<&Match> = self.matches.iter().collect();
        by_phase.sort_by_key(|found| self.variants[found.variant].phase);
        let mut erased = Canvas::new(board.clone(), self.corner.clone());
        let mut added = Canvas::new(board.store().empty(), self.corner.clone());
        let mut phase = 0;
        let mut cells = list(running.pattern()).ok_or(Error::TooLarge)?;
        for found in by_phase {
            let variant = &self.variants[found.variant];
            if variant.phase > phase {
                running.advance_async((variant.phase - phase).into(), control).await?;
                cells = list(running.pattern()).ok_or(Error::TooLarge)?;
                phase = variant.phase;
            }
            for (x, y, _) in self.placed(found.variant, found.offset) {
                erased.run(x, y, 1, State::DEAD)?;
            }
            for (x, y, state) in turned(&cells, variant.turn) {
                added.run(x + found.offset.0, y + found.offset.1, 1, state)?;
            }
            checkpoint().await;
            control.check()?;
        }
        erased.finish()?.combined(&added.finish()?, Blend::Or)
    }
}

/// Some cells by themselves on the plane, with the middle of their frame at the origin.
pub(super) fn alone(board: &Universe, cells: Pattern, frame: &Rect) -> Result<Universe, Error> {
    let mut alone = board.clone();
    let rule = board.rule();
    if !rule.births_in_empty_space() && !rule.lattice().is_flipped() {
        alone.set_rule(rule.clone().with_grid(Grid::Plane))?;
    }
    alone.set_pattern(cells.translated(&rule.lattice().nearest_shift(-&frame.center()))?)?;
    Ok(alone)
}

fn turned(cells: &[Cell], turn: Transform) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&(x, y, state)| {
        let [x, y] = turn.apply_to([x, y]);
        (x, y, state)
    })
}

/// The orientations that keep cells and their neighbours on a lattice.
pub(super) fn turns(lattice: Lattice) -> &'static [Transform] {
    use Transform::{AntiTranspose, FlipX, Identity, RotateHalf, Transpose};
    match lattice {
        Lattice::Square => &Transform::ALL,
        Lattice::Hexagonal => &[Identity, RotateHalf, Transpose, AntiTranspose],
        Lattice::Triangular { .. } => &[Identity, FlipX],
    }
}

/// Every different shape of the wanted cells. Only what repeats has more than one phase.
async fn variants(board: &Universe, wanted: &Clip, control: &Control) -> Result<Vec<Variant>, Error> {
    let mut running = alone(board, wanted.cells()?, &wanted.frame())?;
    if running.population() > MAX_WANTED_CELLS.into() {
        return Err(Error::TooLarge);
    }
    let motion = identify(&running, MAX_PERIOD, control, drop).await.kind.cycle();
    let mut variants = Vec::new();
    let mut shapes = HashSet::new();
    let mut room = MAX_PHASE_CELLS;
    for phase in 0..motion.map_or(1, |Motion { period, .. }| period) {
        let cells = list(&without_marks(running.pattern(), board.rule().family())?).ok_or(Error::TooLarge)?;
        if cells.is_empty() || cells.len() > room {
            break;
        }
        room -= cells.len();
        for &turn in turns(board.rule().lattice()) {
            let by_row = sorted(turned(&cells, turn).map(|(x, y, state)| (y, x, state)));
            let cells: Cells = by_row.into_iter().map(|(y, x, state)| (x, y, state)).collect();
            let shape: Cells =
                cells.iter().map(|&(x, y, state)| (x - cells[0].0, y - cells[0].1, state)).collect();
            if shapes.insert(shape) {
                variants.push(Variant { phase, turn, cells });
            }
        }
        running.advance_async(1.into(), control).await?;
    }
    Ok(variants)
}

/// The runs of a board, for looking up single cells.
struct Rows {
    runs: Vec<Run>,
    by_row: HashMap<u64, Range<usize>>,
}

impl Rows {
    fn of(cells: &Pattern) -> Result<Self, Error> {
        if cells.population() > MAX_SEARCHED_CELLS.into() {
            return Err(Error::TooLarge);
        }
        let runs: Vec<Run> = cells.runs()?.collect();
        let mut by_row: HashMap<u64, Range<usize>> = HashMap::new();
        for (index, run) in runs.iter().enumerate() {
            by_row.entry(run.y).or_insert(index..index).end = index + 1;
        }
        Ok(Self { runs, by_row })
    }

    fn state(&self, x: i64, y: i64) -> State {
        let (Ok(x), Some(row)) = (u64::try_from(x), u64::try_from(y).ok().and_then(|y| self.by_row.get(&y)))
        else {
            return State::DEAD;
        };
        let row = &self.runs[row.clone()];
        let run = row.get(row.partition_point(|run| run.x + run.length <= x));
        run.filter(|run| run.x <= x).map_or(State::DEAD, |run| run.state)
    }
}
