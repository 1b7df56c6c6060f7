//! Copying cells between the tree and the tiles, only where they differ.

use std::array;

use super::tile_map::TileMap;
use crate::kernel::{Kernel, Plane};
use crate::life::{Point, State};
use crate::tiles::differences::{BATCH, ChangedBlocks};
use crate::tree::{BLOCK_LEVEL, Bitmap, Id, Interner, Leaf, PLANES};
use crate::{Control, Error, Pattern};
use platform::task::checkpoint;

/// How many tiles become blocks together.
const AT_ONCE: usize = 16;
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
        kernel: &Kernel,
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
                let mut blocks = vec![Id::EMPTY; batch.len()];
                nodes.intern_batch(self.block_maker(kernel, batch, &mut blocks))?;
                nodes.graft(tree, BLOCK_LEVEL, places.clone(), &mut |_, at, _| Ok(blocks[at]))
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

    /// Work that makes the block of each tile. If it is repeated, it goes on from where it ran out of room.
    fn block_maker(
        &self,
        kernel: &Kernel,
        tiles: &[usize],
        blocks: &mut [Id],
    ) -> impl FnMut(&mut Interner<'_>) -> Option<()> {
        let mut parts = tiles.chunks(AT_ONCE).zip(blocks.chunks_mut(AT_ONCE)).peekable();
        let mut quads = vec![[Bitmap::EMPTY; 4]; AT_ONCE * self.planes_per_tile];
        move |interner| {
            while let Some((tiles, blocks)) = parts.peek_mut() {
                let count = tiles
                    .iter()
                    .fold(0, |count, &tile| count + self.split(kernel, tile, &mut quads[count..]));
                let mut ids = [[Id::EMPTY; 4]; AT_ONCE * PLANES];
                interner.bitmaps(quads[..count].as_flattened(), ids.as_flattened_mut())?;
                if self.planes_per_tile > 1 {
                    self.join_planes(tiles, &mut ids, interner)?;
                }
                interner.branches(&ids[..tiles.len()], blocks)?;
                parts.next();
            }
            Some(())
        }
    }

    /// The state of all a tile's cells, if its code planes are unwritten.
    fn only_state(&self, tile: usize) -> Option<State> {
        let palette = self.now.palettes.get(tile).copied().unwrap_or(0);
        (palette.count_ones() <= 1).then(|| State::from(palette.trailing_zeros() as u8 % 8 + 1))
    }

    /// Cuts a tile's planes into bitmaps as the tree has them, and counts the planes.
    fn split(&self, kernel: &Kernel, tile: usize, quads: &mut [[Bitmap; 4]]) -> usize {
        if self.only_state(tile).is_some() {
            kernel.split_plane(&self.now.live[tile], &mut quads[0]);
            return 1;
        }
        let mut occupied = self.now.live[tile];
        let codes = &self.now.codes[tile * self.now.bits..][..self.now.bits];
        codes.iter().for_each(|code| occupied.add(code));
        [&occupied]
            .into_iter()
            .chain(codes)
            .zip(quads)
            .for_each(|(plane, quad)| kernel.split_plane(plane, quad));
        self.planes_per_tile
    }

    /// Replaces the bitmaps of the tiles' planes by the leaves of each tile.
    fn join_planes(&self, tiles: &[usize], ids: &mut [[Id; 4]], interner: &mut Interner<'_>) -> Option<()> {
        let mut layered = [[[Id::EMPTY; PLANES]; 4]; AT_ONCE];
        let mut first = 0;
        for (at, &tile) in tiles.iter().enumerate() {
            let set = self.only_state(tile).map(Leaf::planes_of);
            for quadrant in 0..4 {
                let planes = array::from_fn(|plane| match set {
                    Some(set) if set[plane] => ids[first][quadrant],
                    None if plane < self.planes_per_tile => ids[first + plane][quadrant],
                    _ => Id::EMPTY,
                });
                ids[at][quadrant] = planes[0];
                if planes != planes[0].as_only_plane() {
                    layered[at][quadrant] = planes;
                }
            }
            first += if set.is_some() { 1 } else { self.planes_per_tile };
        }
        interner.layered(layered[..tiles.len()].as_flattened(), ids.as_flattened_mut())
    }
}
