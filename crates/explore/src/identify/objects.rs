//! Taking a board apart into pieces that each repeat on their own.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Motion, Simulator};
use crate::cells::{Cell, Cells, draw, groups, list, normalized};
use engine::{Blend, Error, Pattern, Store};

/// Something that repeats when it is alone on the plane.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Object {
    pub(super) motion: Motion,
    /// Each generation of the first period. The first has its corner at the origin.
    pub(super) phases: Vec<Cells>,
}

/// An object at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub(super) object: Arc<Object>,
    corner: (i64, i64),
}

impl Part {
    /// Its cells some generations later, or earlier.
    pub(super) fn at(&self, time: i64) -> impl Iterator<Item = Cell> {
        let Motion { period, shift } = self.object.motion;
        let (periods, phase) = (time.div_euclid(period as i64), time.rem_euclid(period as i64));
        let (left, top) = (self.corner.0 + periods * shift.0, self.corner.1 + periods * shift.1);
        self.object.phases[phase as usize].iter().map(move |&(x, y, state)| (left + x, top + y, state))
    }
}

/// Some cells, divided into the objects among them and the others.
pub(super) struct Separation {
    pub(super) parts: Vec<Part>,
    pub(super) rest: Cells,
}

/// The longest period of the objects that [`ObjectFinder::separate`] finds.
const SEPARATED_PERIOD: u64 = 60;

/// The shapes that have been tried alone, and what came of each.
pub(super) struct ObjectFinder<'a> {
    pub(super) sim: &'a Simulator<'a>,
    /// The same rule on the plane, unless it cannot run there.
    pub(super) plane: Option<Simulator<'a>>,
    /// A scratch store, separate from the user's.
    pub(super) store: Store,
    known: HashMap<Cells, Arc<Object>>,
    /// The shapes that [`ObjectFinder::separate`] has found to be no objects.
    unstable: HashSet<Cells>,
    /// Whether the latest board was not taken apart because of its size.
    pub(super) is_past_the_limit: bool,
}

impl<'a> ObjectFinder<'a> {
    pub(super) fn new(sim: &'a Simulator<'a>, start: &Pattern) -> Self {
        Self {
            sim,
            plane: sim.on_the_plane(),
            store: Store::new(start.store().budget().min(32 << 20)),
            known: HashMap::new(),
            unstable: HashSet::new(),
            is_past_the_limit: sim.rule.grid().size().is_none() && list(start).is_none(),
        }
    }

    pub(super) fn can_take_apart(&self, board: &Pattern) -> bool {
        self.sim.rule.grid().size().is_none() && list(board).is_some()
    }

    /// The board as pieces that do not touch for `limit` generations, if each repeats within that time.
    pub(super) async fn take_apart(
        &mut self,
        board: &Pattern,
        limit: u64,
    ) -> Result<Option<Vec<Part>>, Error> {
        let cells = list(board);
        self.is_past_the_limit = cells.is_none();
        let Some(cells) = cells else { return Ok(None) };
        let mut universe = self.sim.start(board)?;
        let mut envelope = board.clone();
        for _ in 1..limit {
            envelope = envelope.combined(&self.sim.advance(&mut universe, 1).await?, Blend::Or)?;
        }
        let envelope = list(&envelope);
        self.is_past_the_limit = envelope.is_none();
        // Cells twice the reach apart share a neighbour, and so can act together.
        let Some(envelope) = envelope else { return Ok(None) };
        self.parts(groups(&cells, envelope, 2 * self.sim.rule.reach()), limit).await
    }

    /// Finds the objects in the pieces of a board that `is_wanted` picks, even if they are about to meet something.
    /// A piece that is no object is divided at smaller gaps.
    pub(super) async fn separate(
        &mut self,
        cells: &[Cell],
        is_wanted: impl Fn(&Cell) -> bool,
    ) -> Result<Separation, Error> {
        let mut parts = Vec::new();
        let mut rest = cells.to_vec();
        for gap in [4, 2, 1] {
            let pieces = groups(&rest, rest.iter().copied(), gap * self.sim.rule.reach());
            rest.clear();
            for piece in pieces.into_iter().filter(|piece| piece.iter().any(&is_wanted)) {
                let (shape, corner) = normalized(piece.clone(), self.sim.rule.lattice());
                if !self.unstable.contains(&shape)
                    && let Some(object) = self.object(shape.clone(), SEPARATED_PERIOD).await?
                {
                    parts.push(Part { object, corner });
                } else {
                    self.unstable.insert(shape);
                    rest.extend(piece);
                }
            }
        }
        Ok(Separation { parts, rest })
    }

    /// The groups as objects, if each is one.
    pub(super) async fn parts(
        &mut self,
        mut groups: Vec<Cells>,
        limit: u64,
    ) -> Result<Option<Vec<Part>>, Error> {
        // The largest group is the likeliest to fail, so it is tried first.
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let mut parts = Vec::new();
        let lattice = self.sim.rule.lattice();
        for (shape, corner) in groups.into_iter().map(|group| normalized(group, lattice)) {
            let Some(object) = self.object(shape, limit).await? else { return Ok(None) };
            parts.push(Part { object, corner });
        }
        Ok(Some(parts))
    }

    /// What a shape at the origin is, if it repeats within `limit`.
    async fn object(&mut self, shape: Cells, limit: u64) -> Result<Option<Arc<Object>>, Error> {
        if let Some(object) = self.known.get(&shape) {
            return Ok(Some(Arc::clone(object)));
        }
        let Some(plane) = &self.plane else { return Ok(None) };
        let mut phases = vec![draw(&self.store, shape.iter().copied())?];
        let mut universe = plane.start(&phases[0])?;
        for period in 1..=limit.next_multiple_of(plane.rule_period()) {
            let next = match plane.advance(&mut universe, 1).await {
                // Whatever outgrows the scratch store is no object.
                Err(Error::OutOfMemory { .. }) => break,
                next => next?,
            };
            if period.is_multiple_of(plane.rule_period())
                && let Some(shift) = plane.shift(&phases[0], &next)?
            {
                let motion = plane.halved(&phases[0], Motion { period, shift }).await?;
                let Some(phases) = phases[..motion.period as usize].iter().map(list).collect() else { break };
                let object = Arc::new(Object { motion, phases });
                return Ok(Some(Arc::clone(self.known.entry(shape).or_insert(object))));
            } else if next.is_empty() {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }
}
