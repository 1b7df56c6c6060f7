//! Where the recursion ends under a byte kernel.

use super::scale::Scale;
use crate::byte_kernel::{ByteKernel, CachedLookup, Sheet};
use crate::tree::{
    Bitmap, Id, Interner, LEAF_SIDE, Layers, Leaf, LeafBytes, PLANES, SPREAD_SIDE, SharedNodes,
    bytes_of_planes,
};

pub struct ByteBlockStepper<'a> {
    nodes: SharedNodes<'a>,
    kernel: &'a ByteKernel,
    scale: Scale,
    /// Whether the step is from an odd generation of a rule that alternates.
    is_odd: bool,
    sheet: Sheet,
    bitmaps: Vec<Bitmap>,
}

impl<'a> ByteBlockStepper<'a> {
    pub fn new(nodes: SharedNodes<'a>, kernel: &'a ByteKernel, scale: Scale, is_odd: bool) -> Self {
        Self { nodes, kernel, scale, is_odd, sheet: Sheet::default(), bitmaps: Vec::new() }
    }

    /// The middle of each quad of leaves, up to 16 ticks on.
    #[inline(never)]
    pub fn step(
        &mut self,
        quads: impl Iterator<Item = [Id; 4]> + Clone,
        ticks: u16,
        interner: &mut Interner<'_>,
        leaves: &mut [Id],
    ) -> Option<()> {
        let generations = usize::from(ticks >> self.scale.tick_exponent);
        quads.clone().flatten().for_each(|leaf| self.nodes.prefetch_leaf(leaf));
        self.bitmaps.clear();
        if let Some(lookup) = self.kernel.lookup() {
            quads.for_each(|quad| self.step_spread(lookup, quad, generations));
            return interner.bitmaps(&self.bitmaps, leaves);
        }
        for (quad, leaf) in quads.zip(leaves.chunks_mut(1)) {
            let next = self.step_leaves(quad, generations);
            let mut planes: Layers = [Id::EMPTY; PLANES];
            interner.bitmaps(next.planes(), &mut planes[..next.planes().len()])?;
            leaf[0] = planes[0];
            if planes != planes[0].as_only_plane() {
                interner.layered(&[planes], leaf)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn step_spread(&mut self, lookup: &CachedLookup, quad: [Id; 4], generations: usize) {
        let mut rows = [0; 2 * SPREAD_SIDE];
        for (at, leaf) in quad.into_iter().enumerate() {
            for (y, row) in self.nodes.bitmap(leaf).spread_rows().into_iter().enumerate() {
                rows[at / 2 * SPREAD_SIDE + y] |= u64::from(row) << (at % 2 * u32::BITS as usize);
            }
        }
        self.bitmaps.push(Bitmap::from_spread_rows(lookup.step_square(rows, generations)));
    }

    fn step_leaves(&mut self, quad: [Id; 4], generations: usize) -> Leaf {
        // A block's corner is even in the tree, whose y is the board's less one.
        self.sheet.reset([2 * LEAF_SIDE; 2], true);
        for (at, leaf) in quad.into_iter().enumerate() {
            let rows = bytes_of_planes(self.nodes.planes(leaf), |id| self.nodes.bitmap(id));
            for (y, row) in rows.iter().enumerate() {
                self.sheet.row_mut(at / 2 * LEAF_SIDE + y)[at % 2 * LEAF_SIDE..][..LEAF_SIDE]
                    .copy_from_slice(row);
            }
        }
        for generation in 0..generations {
            self.kernel.step(&mut self.sheet, self.is_odd != (generation % 2 == 1), &|| false);
        }
        let margin = LEAF_SIDE / 2 - generations * self.kernel.reach;
        let mut rows = LeafBytes::default();
        for (y, row) in rows.iter_mut().enumerate() {
            row.copy_from_slice(&self.sheet.row(margin + y)[margin..][..LEAF_SIDE]);
        }
        Leaf::from_bytes(&rows)
    }
}
