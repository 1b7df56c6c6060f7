//! Tiles with a byte for each cell, for the byte kernel.
//!
//! As with bit planes, each tile has two buffers, and a cell whose surroundings are as they were two generations ago
//! is not computed again. Here that is tracked as one rectangle for each tile, so a small object costs little.

mod links;
mod step;
mod transfer;

use std::mem;
use std::num::NonZeroUsize;

use parking_lot::Mutex;
use platform::threads::WorkerGroup;

use crate::byte_kernel::{ByteKernel, Sheet};
use crate::life::{Area, Lattice, Point};
use crate::store::Lease;
use crate::{Error, HashMap, Snapshot};
use links::{Link, Tiling};

/// The side of a tile, unless the rule's reach needs more.
const LEAST_SIDE: usize = 64;
/// What a tile costs besides its cells.
const OVERHEAD_BYTES: usize = 1600;

#[derive(Default)]
struct ByteTile {
    place: Point,
    /// Empty if the tile has been given up.
    links: Vec<Link>,
    /// The cells to compute next, and those to compute after that even if nothing changes near them.
    due: Area,
    due_later: Area,
    /// Whether it has been stepped since the tree was last brought up to date.
    is_stepped: bool,
    /// Whether its two buffers differed at that time.
    blinks: bool,
}

pub struct ByteTiles {
    kernel: ByteKernel,
    tiling: Tiling,
    tiles: Vec<ByteTile>,
    /// The cells of each tile, by row: those of the present generation, and of the one before.
    now: Vec<Box<[u8]>>,
    other: Vec<Box<[u8]>>,
    numbers: HashMap<Point, usize>,
    free: Vec<usize>,
    /// The tiles that have cells due.
    awake: Vec<usize>,
    /// What the last step changed in each tile, from two generations before.
    changes: Vec<(usize, Area)>,
    keeps_empty_tiles: bool,
    lattice: Lattice,
    threads: NonZeroUsize,
    workers: Option<WorkerGroup>,
    /// One for each thread.
    sheets: Vec<Mutex<Sheet>>,
    lease: Lease,
    /// How many tiles the lease has room for.
    capacity: usize,
}

impl ByteTiles {
    pub fn new(board: &Snapshot, kernel: ByteKernel, threads: NonZeroUsize) -> Result<Self, Error> {
        let side = (2 * kernel.reach).next_power_of_two().max(LEAST_SIDE);
        let mut tiles = Self {
            tiling: Tiling { grid: board.rule.grid(), side: side as i64, reach: kernel.reach as i64 },
            kernel,
            tiles: Vec::new(),
            now: Vec::new(),
            other: Vec::new(),
            numbers: HashMap::default(),
            free: Vec::new(),
            awake: Vec::new(),
            changes: Vec::new(),
            keeps_empty_tiles: board.rule.births_in_empty_space(),
            lattice: board.rule.lattice(),
            threads,
            workers: None,
            sheets: (0..threads.get()).map(|_| Mutex::default()).collect(),
            lease: board.pattern.store().lease(),
            capacity: 0,
        };
        if let (true, Some(places)) = (tiles.keeps_empty_tiles, tiles.tiling.all_places()) {
            let [columns, rows] = places.size();
            tiles.reserve(columns.saturating_mul(rows))?;
            for [x, y] in places.cells() {
                let tile = tiles.tile_at(&Point::new(x, y))?;
                tiles.keep_awake(tile, Area::square([0, 0], side as i64));
            }
        }
        Ok(tiles)
    }

    /// The memory for so many tiles of the least size.
    pub fn bytes_for(tiles: usize) -> usize {
        tiles.saturating_mul(2 * LEAST_SIDE * LEAST_SIDE + OVERHEAD_BYTES)
    }

    fn side(&self) -> usize {
        self.tiling.side as usize
    }

    /// Makes the lease large enough for so many tiles and the threads' sheets.
    fn reserve(&mut self, tiles: usize) -> Result<(), Error> {
        if tiles > self.capacity {
            let capacity = tiles.saturating_add(self.capacity / 8);
            let sheet_bytes = Sheet::BYTES_PER_CELL * (self.side() + 2 * self.kernel.reach).pow(2);
            let tile_bytes = capacity.saturating_mul(2 * self.side().pow(2) + OVERHEAD_BYTES);
            self.lease.resize(tile_bytes.saturating_add(sheet_bytes * self.sheets.len().min(capacity)))?;
            self.capacity = capacity;
        }
        Ok(())
    }

    /// The tile at a place on the grid, made if need be.
    fn tile_at(&mut self, place: &Point) -> Result<usize, Error> {
        if let Some(&tile) = self.numbers.get(place) {
            return Ok(tile);
        }
        let tile = self.free.pop().unwrap_or(self.tiles.len());
        if tile == self.tiles.len() {
            self.reserve(tile + 1)?;
            self.tiles.push(ByteTile::default());
            let blank = vec![0; self.side().pow(2)].into_boxed_slice();
            self.now.push(blank.clone());
            self.other.push(blank);
        }
        self.numbers.insert(place.clone(), tile);
        let mut links = self.tiling.links(place);
        links.iter_mut().for_each(|link| link.tile = self.numbers.get(&link.place).copied());
        self.tell_neighbors(&links, place, Some(tile));
        self.tiles[tile] = ByteTile { place: place.clone(), links, ..ByteTile::default() };
        Ok(tile)
    }

    /// Tells the tiles around a place which tile is there now.
    fn tell_neighbors(&mut self, links: &[Link], place: &Point, tile: Option<usize>) {
        for neighbor in links.iter().filter_map(|link| link.tile) {
            let back = self.tiles[neighbor].links.iter_mut().filter(|link| link.place == *place);
            back.for_each(|link| link.tile = tile);
        }
    }

    fn make_due(&mut self, tile: usize, area: Area) {
        let due = &mut self.tiles[tile].due;
        if due.is_empty() && !area.is_empty() {
            self.awake.push(tile);
        }
        *due = due.hull(area);
    }

    /// Has an area computed in the next two steps, since its cells do not follow from the generation before.
    fn keep_awake(&mut self, tile: usize, area: Area) {
        let area = area.intersection(self.tiling.on_grid(&self.tiles[tile].place));
        self.make_due(tile, area);
        self.tiles[tile].due_later = self.tiles[tile].due_later.hull(area);
    }

    /// Has all cells computed that see a changed area of a tile.
    fn disturb(&mut self, tile: usize, changed: Area) -> Result<(), Error> {
        let affected = changed.grown(self.tiling.reach);
        for at in 0..self.tiles[tile].links.len() {
            let link = &self.tiles[tile].links[at];
            let area = link.area.intersection(affected);
            if !area.is_empty() {
                let area = link.map.apply_to_area(area);
                let neighbor = match link.tile {
                    Some(neighbor) => neighbor,
                    None => self.tile_at(&link.place.clone())?,
                };
                self.make_due(neighbor, area);
            }
        }
        Ok(())
    }

    /// Decides which cells to compute next, from what the last step did.
    pub fn wake(&mut self) -> Result<(), Error> {
        for tile in mem::take(&mut self.awake) {
            self.tiles[tile].due = Area::default();
            let later = mem::take(&mut self.tiles[tile].due_later);
            self.make_due(tile, later);
        }
        mem::take(&mut self.changes).into_iter().try_for_each(|(tile, changed)| self.disturb(tile, changed))
    }

    /// Notes whether a tile blinks, and gives it up if it sleeps and is empty in both buffers.
    fn settle(&mut self, tile: usize) {
        self.tiles[tile].is_stepped = false;
        self.tiles[tile].blinks = self.now[tile] != self.other[tile];
        let ByteTile { due, blinks, .. } = self.tiles[tile];
        if due.is_empty()
            && !blinks
            && !self.keeps_empty_tiles
            && self.now[tile].iter().all(|&cell| cell == 0)
        {
            let ByteTile { place, links, .. } = mem::take(&mut self.tiles[tile]);
            self.tell_neighbors(&links, &place, None);
            self.numbers.remove(&place);
            self.free.push(tile);
        }
    }
}
