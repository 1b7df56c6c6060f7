//! Which nodes hold nothing but ships with one heading, and on which lanes.
//!
//! A node is *rigid* if all that is known of it after four generations is the node, moved. The same then holds for
//! each later period, because the rule is the same everywhere. So its cells never leave their lanes. The nine
//! overlapping halves of a node cover all that is known of it, so it is rigid exactly if they all are.

use super::axis::{Axis, Heading, Phases};
use super::lane_set::LaneSet;
use crate::hashlife::descent::{Descent, NodeBatch, Recursion};
use crate::kernel::Kernel;
use crate::tree::{BLOCK_LEVEL, Bitmap, Id, Level, SharedNodes};

/// The lanes of a larger node would not fit in 32 bits.
pub const MAX_LEVEL: Level = 29;

/// How a node moves.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Motion {
    /// A bit for each heading under which the node is not rigid. So the motion of empty space is all zeros.
    excluded: u32,
    pub lanes: LaneSet,
}

impl Motion {
    const ALL_EXCLUDED: u32 = 0b11;

    /// A motion is stored as a bitmap.
    pub fn stored(nodes: SharedNodes<'_>, id: Id) -> &Self {
        bytemuck::cast_ref(nodes.bitmap(id))
    }

    pub fn has(&self, heading: Heading) -> bool {
        self.excluded >> heading as u32 & 1 == 0
    }

    fn new(excluded: u32, lanes: impl FnOnce() -> LaneSet) -> Self {
        Self { excluded, lanes: if excluded == Self::ALL_EXCLUDED { LaneSet::default() } else { lanes() } }
    }

    fn excluded_in(nodes: SharedNodes<'_>, motions: &[Id]) -> u32 {
        motions.iter().fold(0, |excluded, &id| excluded | Self::stored(nodes, id).excluded)
    }
}

/// The recursion on records that are labelled with the axis. A record's result is its node's motion.
pub struct Motions<'a> {
    pub axis: Axis,
    pub kernel: &'a Kernel,
}

impl Recursion for Motions<'_> {
    fn compute(&self, descent: &mut Descent<'_>, batch: &mut NodeBatch, level: Level) -> Option<()> {
        let nodes = descent.nodes;
        let node_of = |&record: &Id| nodes.children(record)[0];
        if level == BLOCK_LEVEL {
            let quads =
                batch.ids.iter().map(|record| nodes.children(node_of(record)).map(|leaf| nodes.bitmap(leaf)));
            let mut phases = Phases::default();
            let motions = quads.map(|quad| self.of_block(phases.trace(quad, self.kernel)));
            return Self::store(descent, &batch.ids, motions, level);
        }
        // A child that is not rigid settles the matter, and needs no new nodes.
        batch.layers.clear();
        batch.layers.extend(batch.ids.iter().flat_map(|record| nodes.children(node_of(record))));
        self.find(descent, &batch.layers, &mut batch.fours, &mut batch.parts, level - 1)?;
        let mut open = 0;
        for (at, children) in batch.parts.chunks(4).enumerate() {
            if Motion::excluded_in(nodes, children) != Motion::ALL_EXCLUDED {
                batch.ids.swap(open, at);
                open += 1;
            }
        }
        let (open, settled) = batch.ids.split_at(open);
        let not_rigid = Motion::new(Motion::ALL_EXCLUDED, LaneSet::default);
        batch.layers.clear();
        batch.layers.extend(open.iter().map(node_of));
        batch.nines.clear();
        let mut finish = || {
            Self::store(descent, settled, settled.iter().map(|_| not_rigid), level)?;
            descent.split(&batch.layers, &mut batch.results, &mut batch.parts)?;
            self.find(descent, &batch.results, &mut batch.nines, &mut batch.parts, level - 1)?;
            let mut ranges = Vec::new();
            let motions =
                batch.parts.chunks(9).map(|halves| self.of_halves(nodes, halves, level, &mut ranges));
            Self::store(descent, open, motions, level)
        };
        finish().or_else(|| descent.pause_in_second_round(&batch.nines, &batch.fours))
    }
}

impl Motions<'_> {
    /// Gives each node's record, and its stored motion.
    pub fn find(
        &self,
        descent: &mut Descent<'_>,
        ids: &[Id],
        records: &mut Vec<Id>,
        motions: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        let [first, second] = Id::markers(self.axis.number());
        descent.resolve_records(self, ids, [first, second, Id::EMPTY], records, motions, level)
    }

    fn store(
        descent: &mut Descent<'_>,
        records: &[Id],
        motions: impl Iterator<Item = Motion>,
        level: Level,
    ) -> Option<()> {
        let bitmaps: Vec<Bitmap> = motions.map(bytemuck::cast).collect();
        let mut results = vec![Id::EMPTY; bitmaps.len()];
        descent.interner.bitmaps(&bitmaps, &mut results)?;
        descent.remember(records, &results, level);
        Some(())
    }

    fn of_block(&self, phases: &Phases) -> Motion {
        let [forward, backward] = phases.moves_rigidly(self.axis).map(|is_rigid| u32::from(!is_rigid));
        Motion::new(forward | backward << 1, || phases.lanes(self.axis))
    }

    /// From the stored motions of a node's nine halves. `ranges` is scratch space.
    fn of_halves(
        &self,
        nodes: SharedNodes<'_>,
        halves: &[Id],
        level: Level,
        ranges: &mut Vec<[i32; 2]>,
    ) -> Motion {
        Motion::new(Motion::excluded_in(nodes, halves), || {
            ranges.clear();
            for (at, &half) in (0..).zip(halves) {
                let offset = self.axis.lane(at % 3, at / 3) << (level - 2);
                let lanes = Motion::stored(nodes, half).lanes.ranges();
                ranges.extend(lanes.iter().map(|range| range.map(|lane| lane + offset)));
            }
            LaneSet::of_ranges(ranges)
        })
    }
}
