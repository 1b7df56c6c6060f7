//! Copying cells between the tree and the tiles, only where they differ.

use std::array;

use super::tile_map::TileMap;
use crate::kernel::{Kernel, Plane};
use crate::life::{Point, State};
use crate::tiles::differences::{BATCH, ChangedBlocks};
use crate::tree::{BLOCK_LEVEL, Fault, Id, LEAF_SIDE, Nodes, PLANES};
use crate::{Control, Error, Pattern};
use platform::task::checkpoint;

/// Two of the nine directions.
const WEST: usize = 3;
const EAST: usize = 5;

impl TileMap {
    /// Changes the present cells to `new`. They must equal `old`.
    pub async fn load(
        &mut self,
        old: &Pattern,
        new: &Pattern,
        kernel: &Kernel,
        control: &Control,
    ) -> Result<(), Error> {
        let mut changed = ChangedBlocks::new(old, new);
        let mut batch: Vec<Point> = Vec::new();
        let mut planes: Vec<Plane> = Vec::new();
        let mut disturbances = Vec::new();
        loop {
            checkpoint().await;
            control.check()?;
            let has_more = changed.next_batch(|nodes, place, block| {
                let leaves = nodes.children(block).map(|leaf| nodes.planes(leaf));
                let plane = |plane: usize| Plane::from_quad(leaves.map(|leaf| nodes.bitmap(leaf[plane])));
                planes.extend((0..self.planes_per_tile).map(plane));
                batch.push(place);
            })?;
            if !has_more {
                break;
            }
            self.reserve(batch.iter().filter(|place| !self.has(place)).count())?;
            for (place, planes) in batch.drain(..).zip(planes.chunks_mut(self.planes_per_tile)) {
                let palette = kernel.to_kernel_planes(planes);
                // Tiles side by side read each other whole, so they get consecutive numbers to share a thread.
                let reach = Plane::EMPTY.differences(&planes[0]);
                if reach >> WEST & 1 == 1
                    && let Some(west) = self.layout.neighbor(&place, WEST)
                {
                    self.keep_awake_at(&west)?;
                }
                let tile = self.keep_awake_at(&place)?;
                self.wake(tile, reach & 1 << EAST)?;
                disturbances.push((tile as u32, self.replace(tile, planes, palette)));
            }
            planes.clear();
        }
        // Last, so that no tile of a later batch is numbered out of turn.
        for batch in disturbances.chunks(BATCH) {
            control.check()?;
            batch.iter().try_for_each(|&(tile, directions)| self.wake(tile as usize, directions))?;
        }
        Ok(())
    }

    /// Gives a tile new cells, as the kernel's planes. Tells which of the nine tiles around it that disturbs.
    pub fn replace(&mut self, tile: usize, planes: &[Plane], palette: u8) -> u16 {
        let mut disturbed = 0;
        for (at, new) in planes.iter().enumerate() {
            disturbed |= self.now.cells().plane(tile, at).differences(new);
        }
        self.now.live[tile] = planes[0];
        if palette.count_ones() > 1 {
            self.now.codes[tile * self.now.bits..][..self.now.bits].copy_from_slice(&planes[1..]);
        }
        if let Some(old) = self.now.palettes.get_mut(tile) {
            *old = palette;
        }
        self.sites[tile].clip.widen(disturbed)
    }

    /// The present cells, given those of the last load or save and the parity of the steps since.
    /// Gives up if `abandon` says so between two batches.
    pub async fn save(
        &mut self,
        old: &Pattern,
        odd: bool,
        abandon: impl Fn() -> bool,
    ) -> Result<Pattern, Error> {
        let mut changed = self.stepped.clone();
        if odd {
            changed.add_all(&self.blinking);
        }
        let mut pattern = old.clone();
        for batch in changed.iter().collect::<Vec<usize>>().chunks(BATCH) {
            checkpoint().await;
            if abandon() {
                return Err(Error::Cancelled);
            }
            let places = batch.iter().map(|&tile| &self.places[tile]);
            pattern = pattern.edit(|nodes, tree| {
                nodes.graft(tree, BLOCK_LEVEL, places.clone(), &mut |nodes, at, _| {
                    self.block(nodes, batch[at])
                })
            })?;
            for &tile in batch {
                if self.stepped.contains(tile) {
                    self.settle(tile);
                }
            }
        }
        self.stepped.clear();
        Ok(pattern)
    }

    fn block(&self, nodes: &mut Nodes, tile: usize) -> Result<Id, Fault> {
        nodes.reserve()?;
        let quarter = |plane: &Plane, at: usize| plane.bitmap_at(at % 2 * LEAF_SIDE, at / 2 * LEAF_SIDE);
        let palette = self.now.palettes.get(tile).copied().unwrap_or(0);
        if palette.count_ones() <= 1 {
            let live = &self.now.live[tile];
            let state = State::from(palette.trailing_zeros() as u8 % 8 + 1);
            let quarters = [quarter(live, 0), quarter(live, 1), quarter(live, 2), quarter(live, 3)];
            let leaves = nodes.intern_uniform(&quarters, state);
            return nodes.join(leaves);
        }
        let mut occupied = self.now.live[tile];
        let codes = &self.now.codes[tile * self.now.bits..][..self.now.bits];
        codes.iter().for_each(|code| occupied.add(code));
        let leaves = array::from_fn(|quadrant| {
            let mut ids = [Id::EMPTY; PLANES];
            for (id, plane) in ids.iter_mut().zip([&occupied].into_iter().chain(codes)) {
                *id = nodes.intern_bitmap(&quarter(plane, quadrant));
            }
            nodes.intern_planes(ids)
        });
        nodes.join(leaves)
    }
}
