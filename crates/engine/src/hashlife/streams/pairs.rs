//! The recursion on squares that are kept as two layers.
//!
//! A *pair* is a branch that holds two nodes of one level and two markers. It stands for the union of the nodes. The
//! first has the ships that fly forward, and the second has all other cells. Its result is a pair too.

use super::axis::{Axis, Heading, Phases};
use super::motion::{self, Motion, Motions};
use crate::hashlife::descent::{Descent, NodeBatch, Plain, Recursion, blank};
use crate::hashlife::step::{BLOCK_EXPONENT, Step};
use crate::kernel::Kernel;
use crate::tree::{BLOCK_LEVEL, Bitmap, Id, Level};

/// Proving that the layers of a smaller pair never meet costs more than it saves.
const MIN_PROVED_LEVEL: Level = 7;

/// The children of the pair with these layers.
#[inline(always)]
fn pair_of([forward, rest]: [Id; 2], axis: Axis) -> [Id; 4] {
    let [first, second] =
        if forward.is_empty() && rest.is_empty() { [Id::EMPTY; 2] } else { Id::markers(axis.number()) };
    [forward, rest, first, second]
}

#[inline(always)]
pub fn layers_of([forward, rest, ..]: [Id; 4]) -> [Id; 2] {
    [forward, rest]
}

pub struct Pairs<'a> {
    pub axis: Axis,
    pub kernel: &'a Kernel,
}

impl Recursion for Pairs<'_> {
    fn compute(&self, descent: &mut Descent<'_>, batch: &mut NodeBatch, level: Level) -> Option<()> {
        batch.records.clear();
        let outcome = self.compute_both_kinds(descent, batch, level);
        if outcome.is_none() {
            descent.report.pinned.extend(&batch.records);
        }
        outcome
    }

    fn resolve_root(
        &self,
        descent: &mut Descent<'_>,
        root: Id,
        results: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        // The first 16 generations find the ships, and move them to their own layer.
        let mut pair = Vec::new();
        self.pair::<1>(descent, &[Id::EMPTY, root], &mut pair)?;
        descent.resolve(self, &pair, results, level)
    }
}

impl Pairs<'_> {
    fn compute_both_kinds(
        &self,
        descent: &mut Descent<'_>,
        batch: &mut NodeBatch,
        level: Level,
    ) -> Option<()> {
        let is_proved = (MIN_PROVED_LEVEL..=motion::MAX_LEVEL).contains(&level);
        let apart = if is_proved { self.sort_out_apart(descent, batch, level)? } else { 0 };
        if apart > 0 {
            Self::unpair::<1>(descent, &batch.ids[..apart], &mut batch.layers);
            descent.resolve(&Plain, &batch.layers, &mut batch.parts, level)?;
            self.pair::<1>(descent, &batch.parts, &mut batch.results)?;
            descent.remember(&batch.ids[..apart], &batch.results, level);
        }
        if apart < batch.ids.len() {
            Self::unpair::<1>(descent, &batch.ids[apart..], &mut batch.layers);
            if level == BLOCK_LEVEL {
                self.of_blocks(descent, &batch.layers, &mut batch.parts)?;
            } else {
                self.of_branches(descent, batch, level)?;
            }
            self.pair::<1>(descent, &batch.parts, &mut batch.results)?;
            descent.remember(&batch.ids[apart..], &batch.results, level);
        }
        Some(())
    }

    /// Moves the pairs whose layers never meet to the front of the batch, and counts them. Both layers of such a pair are
    /// rigid, on lanes that are too far apart for any cell to have neighbours in both.
    fn sort_out_apart(
        &self,
        descent: &mut Descent<'_>,
        batch: &mut NodeBatch,
        level: Level,
    ) -> Option<usize> {
        let nodes = descent.nodes;
        Self::unpair::<1>(descent, &batch.ids, &mut batch.layers);
        // A pair with one layer gains too little to be worth the proof.
        let has_both = |layers: &[Id]| !layers.contains(&Id::EMPTY);
        batch
            .layers
            .chunks_mut(2)
            .filter(|layers| !has_both(layers))
            .for_each(|layers| layers.fill(Id::EMPTY));
        let motions = Motions { axis: self.axis, kernel: self.kernel };
        motions.find(descent, &batch.layers, &mut batch.records, &mut batch.parts, level)?;
        let mut apart = 0;
        for (at, (motions, layers)) in
            batch.parts.as_chunks().0.iter().zip(batch.layers.chunks(2)).enumerate()
        {
            let [forward, rest] = motions.map(|id| Motion::stored(nodes, id));
            let is_rigid = has_both(layers) && forward.has(Heading::Forward) && rest.has(Heading::Backward);
            if is_rigid && forward.lanes.is_clear_of(&rest.lanes, self.axis.reach()) {
                batch.ids.swap(apart, at);
                apart += 1;
            }
        }
        Some(apart)
    }

    /// Makes pairs of layers that come in groups: `COUNT` forward layers, and then the `COUNT` others.
    #[inline(always)]
    fn pair<const COUNT: usize>(
        &self,
        descent: &mut Descent<'_>,
        layers: &[Id],
        pairs: &mut Vec<Id>,
    ) -> Option<()> {
        descent.quads.clear();
        for [forward, rest] in layers.as_chunks::<COUNT>().0.as_chunks().0 {
            descent.quads.extend((0..COUNT).map(|at| pair_of([forward[at], rest[at]], self.axis)));
        }
        descent.interner.branches(&descent.quads, blank(pairs, descent.quads.len()))
    }

    /// The reverse of [`Self::pair`].
    #[inline(always)]
    fn unpair<const COUNT: usize>(descent: &Descent<'_>, pairs: &[Id], layers: &mut Vec<Id>) {
        layers.clear();
        for pairs in pairs.as_chunks::<COUNT>().0 {
            let both = pairs.map(|pair| layers_of(descent.nodes.children(pair)));
            layers.extend_from_slice([0, 1].map(|layer| both.map(|layers| layers[layer])).as_flattened());
        }
    }

    /// From the batch's `layers` to those of the results, in its `parts`.
    fn of_branches(&self, descent: &mut Descent<'_>, batch: &mut NodeBatch, level: Level) -> Option<()> {
        let NodeBatch { layers, nines, fours, parts, results, .. } = batch;
        descent.split(layers, parts, results)?;
        self.pair::<9>(descent, parts, nines)?;
        let full_speed = descent.task.step.at(level) == Step::longest(level);
        if descent.resolve(self, nines, parts, level - 1).is_none() {
            descent.pause_in_first_round(full_speed);
            return None;
        }
        Self::unpair::<9>(descent, parts, layers);
        descent.group_in_fours(layers);
        fours.clear();
        let mut second_round = || {
            if full_speed {
                descent.interner.branches(&descent.quads, blank(layers, descent.quads.len()))?;
                self.pair::<4>(descent, layers, fours)?;
                descent.resolve(self, fours, parts, level - 1)?;
                Self::unpair::<4>(descent, parts, layers);
            } else {
                descent.middles(blank(layers, descent.quads.len()), level - 2)?;
            }
            descent.interner.branches(layers.as_chunks().0, blank(parts, layers.len() / 4))
        };
        second_round().or_else(|| descent.pause_in_second_round(nines, fours))
    }

    /// Steps the union of each two blocks, and divides its cells into new layers.
    fn of_blocks(&self, descent: &mut Descent<'_>, layers: &[Id], leaves: &mut Vec<Id>) -> Option<()> {
        let nodes = descent.nodes;
        layers.iter().flat_map(|&block| nodes.children(block)).for_each(|leaf| nodes.prefetch_leaf(leaf));
        let mut blocks = vec![[Bitmap::EMPTY; 4]; layers.len() / 2];
        for (at, &layer) in layers.iter().enumerate().filter(|(_, layer)| !layer.is_empty()) {
            for (union, leaf) in blocks[at / 2].iter_mut().zip(nodes.children(layer)) {
                union.0.iter_mut().zip(&nodes.bitmap(leaf).0).for_each(|(row, cells)| *row |= cells);
            }
        }
        let quads: Vec<[&Bitmap; 4]> = blocks.iter().map(|block| block.each_ref()).collect();
        let mut middles = vec![Bitmap::EMPTY; quads.len()];
        self.kernel.step_blocks(&quads, 1 << BLOCK_EXPONENT, &mut middles);
        let mut phases = Phases::default();
        let mut bitmaps = Vec::with_capacity(layers.len());
        for (&quad, middle) in quads.iter().zip(&middles) {
            let ships = if middle.is_empty() {
                Bitmap::EMPTY
            } else {
                phases.trace(quad, self.kernel).forward_ships_later(self.axis)
            };
            bitmaps.push(Bitmap::from_rows(|y| middle.0[y] & ships.0[y]));
            bitmaps.push(Bitmap::from_rows(|y| middle.0[y] & !ships.0[y]));
        }
        descent.interner.bitmaps(&bitmaps, blank(leaves, bitmaps.len()))
    }
}
