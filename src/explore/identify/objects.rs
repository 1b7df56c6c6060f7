//! Taking a board apart into pieces that each repeat on their own.

use std::collections::HashMap;
use std::rc::Rc;

use super::cycle::shift_between;
use super::{Lab, Motion};
use crate::engine::{Blend, Canvas, Error, Pattern, Store};
use crate::life::{Grid, Point, State};

/// A board with more cells than this, or with one farther out, is not listed cell by cell.
const MAX_CELLS: u32 = 300_000;
const MAX_DISTANCE: u64 = 1 << 44;

/// Cells as (x, y), sorted.
pub(super) type Cells = Vec<(i64, i64)>;

/// Something that repeats when it is alone on the plane.
pub(super) struct Object {
    pub(super) motion: Motion,
    /// Each generation of the first period. The first has its corner at the origin.
    pub(super) phases: Vec<Cells>,
}

/// An object at a place.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) object: Rc<Object>,
    corner: (i64, i64),
}

impl Part {
    /// Its cells some generations later, or earlier.
    pub(super) fn at(&self, time: i64) -> impl Iterator<Item = (i64, i64)> {
        let Motion { period, shift } = self.object.motion;
        let (periods, phase) = (time.div_euclid(period as i64), time.rem_euclid(period as i64));
        let (left, top) = (self.corner.0 + periods * shift.0, self.corner.1 + periods * shift.1);
        self.object.phases[phase as usize].iter().map(move |(x, y)| (left + x, top + y))
    }
}

/// The cells of a board, unless they are too many or too far away.
pub(super) fn list(board: &Pattern) -> Option<Cells> {
    let Some(bounds) = board.bounds() else { return Some(Cells::new()) };
    let near = |at| i64::try_from(at).ok().filter(|at| at.unsigned_abs() < MAX_DISTANCE);
    let (end, left, top) = (bounds.end(), near(bounds.corner.x)?, near(bounds.corner.y)?);
    if near(end.x).and(near(end.y)).is_none() || board.population() > MAX_CELLS.into() {
        return None;
    }
    let runs = board.runs().ok()?;
    let mut cells: Cells = runs
        .flat_map(|run| (run.x..run.x + run.length).map(move |x| (left + x as i64, top + run.y as i64)))
        .collect();
    cells.sort_unstable();
    Some(cells)
}

pub(super) fn draw(store: &Store, cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(store.empty(), Point::default());
    cells.into_iter().try_for_each(|(x, y)| canvas.run(x, y, 1, State::ALIVE))?;
    canvas.finish()
}

/// The cells sorted and moved to the origin, and where their corner was.
pub(super) fn normalized(mut cells: Cells) -> (Cells, (i64, i64)) {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.iter_mut().for_each(|cell| *cell = (cell.0 - left, cell.1 - top));
    cells.sort_unstable();
    (cells, (left, top))
}

/// Groups `cells` by the connected pieces of `ground`, which holds them. Cells of the ground connect
/// if they are at most `reach` apart.
pub(super) fn groups(
    cells: &[(i64, i64)],
    ground: impl IntoIterator<Item = (i64, i64)>,
    reach: i64,
) -> Vec<Cells> {
    let mut pieces: hashbrown::HashMap<(i64, i64), Option<usize>> =
        ground.into_iter().map(|cell| (cell, None)).collect();
    let mut groups: Vec<Cells> = Vec::new();
    for &cell in cells {
        let piece = pieces.get(&cell).copied().flatten().unwrap_or(groups.len());
        if piece == groups.len() {
            groups.push(Cells::new());
            let mut pending = vec![cell];
            while let Some((x, y)) = pending.pop() {
                for near in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (x + dx, y + dy))) {
                    if let Some(unclaimed @ None) = pieces.get_mut(&near) {
                        *unclaimed = Some(piece);
                        pending.push(near);
                    }
                }
            }
        }
        groups[piece].push(cell);
    }
    groups
}

/// The shapes that have been tried alone, and what came of each.
pub(super) struct Objects<'a> {
    pub(super) lab: &'a Lab<'a>,
    /// The same rule on the plane, unless it cannot run there.
    plane: Option<Lab<'a>>,
    /// Scratch room, apart from the user's.
    store: Store,
    known: HashMap<Cells, Rc<Object>>,
}

impl<'a> Objects<'a> {
    pub(super) fn new(lab: &'a Lab<'a>) -> Self {
        let plane = Lab {
            model: lab.model.clone(),
            rule: lab.rule.clone().with_grid(Grid::Plane),
            control: lab.control,
        };
        let plane = (!lab.rule.fills_the_void()).then_some(plane);
        Self { lab, plane, store: Store::new(32 << 20), known: HashMap::new() }
    }

    pub(super) fn can_take_apart(&self, board: &Pattern) -> bool {
        self.lab.is_plane() && list(board).is_some()
    }

    /// The board as pieces that do not touch for a while, if each repeats within that while.
    pub(super) fn take_apart(&mut self, board: &Pattern, patience: u64) -> Result<Option<Vec<Part>>, Error> {
        let Some(cells) = list(board) else { return Ok(None) };
        let (mut universe, mut trodden) = (self.lab.start(board)?, board.clone());
        for _ in 1..patience {
            trodden = trodden.combined(&self.lab.advance(&mut universe, 1)?, Blend::Or)?;
        }
        // Cells two apart share a neighbour, and so can act together.
        list(&trodden).map_or(Ok(None), |trodden| self.parts(groups(&cells, trodden, 2), patience))
    }

    /// The groups as objects, if each is one.
    pub(super) fn parts(
        &mut self,
        mut groups: Vec<Cells>,
        patience: u64,
    ) -> Result<Option<Vec<Part>>, Error> {
        // The largest is the likeliest not to be.
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let parts = groups.into_iter().map(|group| {
            let (shape, corner) = normalized(group);
            Ok(self.object(shape, patience)?.map(|object| Part { object, corner }))
        });
        parts.map(Result::transpose).collect::<Option<Result<_, Error>>>().transpose()
    }

    /// What a shape at the origin is, if it repeats within `patience`.
    pub(super) fn object(&mut self, shape: Cells, patience: u64) -> Result<Option<Rc<Object>>, Error> {
        if let Some(object) = self.known.get(&shape) {
            return Ok(Some(Rc::clone(object)));
        }
        let Some(plane) = &self.plane else { return Ok(None) };
        let mut phases = vec![draw(&self.store, shape.iter().copied())?];
        let mut universe = plane.start(&phases[0])?;
        for period in 1..=patience {
            let next = match plane.advance(&mut universe, 1) {
                // Whatever outgrows the scratch room is no object.
                Err(Error::OutOfMemory { .. }) => break,
                next => next?,
            };
            if let Some(shift) = shift_between(plane, &phases[0], &next)? {
                let Some(phases) = phases.iter().map(list).collect() else { break };
                let object = Rc::new(Object { motion: Motion { period, shift }, phases });
                return Ok(Some(Rc::clone(self.known.entry(shape).or_insert(object))));
            } else if next.is_empty() {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }
}
