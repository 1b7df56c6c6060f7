//! Tiles of 64×64 cells in bit planes, for the bit-sliced kernels.

mod ghosts;
mod layout;
mod set;
mod stepper;
mod tile_map;
mod transfer;

use std::num::NonZeroUsize;

use crate::kernel::{Kernel, mix_number};
use crate::life::{Coord, Rect};
use crate::{Control, Error, Pattern, Snapshot};
use ghosts::Ghosts;
use layout::Layout;
use stepper::Stepper;
use tile_map::TileMap;

pub struct BitTiles {
    stepper: Stepper,
    map: TileMap,
    /// On a twisted grid, its ring of ghost cells and its own cells.
    ghosts: Option<(Ghosts, Rect)>,
}

impl BitTiles {
    pub fn new(board: &Snapshot, kernel: Kernel, threads: NonZeroUsize) -> Result<Self, Error> {
        let grid = board.rule.grid();
        let mut map = TileMap::new(Layout::new(grid), kernel.planes, board.pattern.store().lease());
        if board.rule.births_in_empty_space()
            && let Some((count, places)) = map.layout.all()
        {
            map.reserve(usize::try_from(count).unwrap_or(usize::MAX))?;
            for place in places {
                map.keep_awake_at(&place)?;
            }
        }
        Ok(Self { stepper: Stepper::new(kernel, threads), map, ghosts: Ghosts::of(grid).zip(grid.bounds()) })
    }

    pub fn bytes_for(kernel: &Kernel, tiles: usize) -> usize {
        TileMap::bytes_for(kernel.planes, tiles)
    }

    pub async fn load(&mut self, old: &Pattern, new: &Pattern, control: &Control) -> Result<(), Error> {
        self.map.load(old, new, &self.stepper.kernel, control).await
    }

    /// Shares the awake tiles out afresh, and tells how many threads are at work.
    pub fn balance(&mut self) -> usize {
        self.stepper.balance(&self.map.awake);
        self.stepper.active_threads()
    }

    pub fn is_asleep(&self) -> bool {
        self.map.awake.len() == 0
    }

    /// Computes the generation that is `done` + 1 after the board's.
    pub fn step(
        &mut self,
        board: &Snapshot,
        done: u32,
        is_odd: bool,
        control: &Control,
    ) -> Result<(), Error> {
        if let Some((ghosts, _)) = &self.ghosts {
            ghosts.fill(&mut self.map, &self.stepper.kernel)?;
        }
        let generation = || Coord::from(board.generation.count() + done);
        let roll_hash = if board.rule.is_fuzzy() { mix_number(board.seed, &generation()) } else { 0 };
        self.stepper.step(&mut self.map, is_odd, roll_hash, control)
    }

    pub fn wake(&mut self) -> Result<(), Error> {
        self.stepper.wake(&mut self.map)
    }

    /// See [`TileMap::save`]. The ghost cells are part of the result.
    pub async fn save(
        &mut self,
        old: &Pattern,
        odd: bool,
        abandon: impl Fn() -> bool,
    ) -> Result<Pattern, Error> {
        self.map.save(old, &self.stepper.kernel, odd, abandon).await
    }

    pub fn without_ghosts(&self, cells: &Pattern) -> Result<Pattern, Error> {
        self.ghosts.as_ref().map_or_else(|| Ok(cells.clone()), |(_, bounds)| cells.cropped(bounds))
    }
}
