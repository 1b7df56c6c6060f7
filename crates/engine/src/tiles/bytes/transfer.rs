//! Copying cells between the tree and byte tiles, a 64×64 block at a time.

use platform::task::checkpoint;

use super::ByteTiles;
use crate::kernel::SIDE;
use crate::life::{Area, Cell, Point};
use crate::tiles::differences::{BATCH, ChangedBlocks};
use crate::tree::{
    BLOCK_LEVEL, Fault, Id, LEAF_SIDE, Leaf, LeafBytes, Level, Nodes, corner_of, node_of, try_four,
};
use crate::{Control, Error, Pattern};

impl ByteTiles {
    /// How many levels a tile is above a block.
    fn levels(&self) -> Level {
        (self.side() / SIDE).ilog2()
    }

    /// Where a row of one of a block's leaves starts among its tile's cells. `block` counts blocks within the tile.
    fn row_start(&self, block: Cell, quadrant: usize, y: usize) -> usize {
        let [left, top] = block.map(|at| at as usize * SIDE);
        (top + quadrant / 2 * LEAF_SIDE + y) * self.side() + left + quadrant % 2 * LEAF_SIDE
    }

    /// Changes the present cells to `new`. They must equal `old`.
    pub async fn load(&mut self, old: &Pattern, new: &Pattern, control: &Control) -> Result<(), Error> {
        let mut changed = ChangedBlocks::new(old, new);
        let mut batch: Vec<(Point, [LeafBytes; 4])> = Vec::new();
        while changed.next_batch(|nodes, place, id| {
            batch.push((place, nodes.children(id).map(|leaf| nodes.leaf_bytes(leaf))))
        })? {
            for (block, leaves) in batch.drain(..) {
                let place = node_of(&block, self.levels());
                let within = &block - &corner_of(&place, self.levels());
                let within = [within.x, within.y].map(|at| i64::try_from(at).unwrap_or_default());
                let tile = self.tile_at(&place)?;
                for (quadrant, rows) in leaves.iter().enumerate() {
                    for (y, row) in rows.iter().enumerate() {
                        let start = self.row_start(within, quadrant, y);
                        self.now[tile][start..start + LEAF_SIDE].copy_from_slice(row);
                    }
                }
                let area = Area::square(within.map(|at| at * SIDE as i64), SIDE as i64);
                self.keep_awake(tile, area);
                self.disturb(tile, area)?;
            }
            checkpoint().await;
            control.check()?;
        }
        Ok(())
    }

    /// The present cells, given those of the last load or save and the parity of the steps since.
    /// Gives up if `abandon` says so between two batches.
    pub async fn save(
        &mut self,
        old: &Pattern,
        odd: bool,
        abandon: impl Fn() -> bool,
    ) -> Result<Pattern, Error> {
        let is_changed = |&tile: &usize| self.tiles[tile].is_stepped || odd && self.tiles[tile].blinks;
        let changed: Vec<usize> = (0..self.tiles.len()).filter(is_changed).collect();
        let blocks = Area::square([0, 0], 1 << self.levels());
        let mut pattern = old.clone();
        for tiles in changed.chunks((BATCH >> (2 * self.levels() + 2)).max(1)) {
            checkpoint().await;
            if abandon() {
                return Err(Error::Cancelled);
            }
            let batch: Vec<(usize, Cell)> =
                tiles.iter().flat_map(|&tile| blocks.cells().map(move |block| (tile, block))).collect();
            let place = |&(tile, [x, y]): &(usize, Cell)| {
                &corner_of(&self.tiles[tile].place, self.levels()) + &Point::new(x, y)
            };
            let places: Vec<Point> = batch.iter().map(place).collect();
            pattern = pattern.edit(|nodes, tree| {
                nodes
                    .graft(tree, BLOCK_LEVEL, places.iter(), &mut |nodes, at, _| self.block(nodes, batch[at]))
            })?;
            tiles.iter().for_each(|&tile| self.settle(tile));
        }
        Ok(pattern)
    }

    fn block(&self, nodes: &mut Nodes, (tile, block): (usize, Cell)) -> Result<Id, Fault> {
        let leaves = try_four(|quadrant| {
            let mut rows = LeafBytes::default();
            for (y, row) in rows.iter_mut().enumerate() {
                row.copy_from_slice(&self.now[tile][self.row_start(block, quadrant, y)..][..LEAF_SIDE]);
            }
            if rows == LeafBytes::default() {
                Ok(Id::EMPTY)
            } else {
                nodes.add_leaf(&Leaf::from_bytes(&rows))
            }
        })?;
        nodes.join(leaves)
    }
}
