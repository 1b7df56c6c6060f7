//! Where the recursion ends under a byte kernel.

use super::scale::Scale;
use crate::byte_kernel::{ByteKernel, Sheet};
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
        if self.scale.is_spread {
            quads.for_each(|quad| self.step_spread(quad, generations));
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

    /// Steps the whole sheet, which is 2 × `half` cells a side, and gives the margin around its middle.
    fn advance(&mut self, half: usize, generations: usize) -> usize {
        for generation in 0..generations {
            self.kernel.step(&mut self.sheet, self.is_odd != (generation % 2 == 1), &|| false);
        }
        half / 2 - generations * self.kernel.reach
    }

    fn step_spread(&mut self, quad: [Id; 4], generations: usize) {
        self.sheet.reset([2 * SPREAD_SIDE; 2], false);
        for (at, leaf) in quad.into_iter().enumerate() {
            let bitmap = self.nodes.bitmap(leaf);
            for y in 0..SPREAD_SIDE {
                let row = self.sheet.row_mut(at / 2 * SPREAD_SIDE + y);
                row[at % 2 * SPREAD_SIDE..][..SPREAD_SIDE].copy_from_slice(bitmap.spread_row(y));
            }
        }
        let margin = self.advance(SPREAD_SIDE, generations);
        self.bitmaps.push(Bitmap::from_spread_rows(|y| &self.sheet.row(margin + y)[margin..]));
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
        let margin = self.advance(LEAF_SIDE, generations);
        let mut rows = LeafBytes::default();
        for (y, row) in rows.iter_mut().enumerate() {
            row.copy_from_slice(&self.sheet.row(margin + y)[margin..][..LEAF_SIDE]);
        }
        Leaf::from_bytes(&rows)
    }
}
