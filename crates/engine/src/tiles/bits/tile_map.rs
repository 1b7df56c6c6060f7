//! The tiles themselves: their cells, their links, and which are awake.
//!
//! Each tile has two buffers, for the even and the odd generations. If nothing around a tile differs
//! from two generations ago, its other buffer already holds its next generation, so it sleeps.
//! Still lifes and blinkers therefore cost nothing. A tile that does not exist is empty in both.

use super::layout::Layout;
use super::set::TileSet;
use crate::bits::bits;
use crate::kernel::{Cells, CellsMut, Clip, Plane, Site, mix_number};
use crate::life::Point;
use crate::store::Lease;
use crate::tree::Arena;
use crate::{Error, HashMap};

/// Two tile numbers stand for empty space: where a tile could be made, and where a wall is.
pub const ABSENT: u32 = 0;
pub const WALL: u32 = 1;

/// What a tile costs besides its planes: its site, its entry in the map, and their spare capacity.
const OVERHEAD_BYTES: usize = 320;

/// One generation of every tile.
#[derive(Default)]
pub struct TileBuffer {
    pub live: Arena<Plane>,
    /// `bits` planes for each tile. Empty under a rule with two states, as are the palettes.
    pub codes: Arena<Plane>,
    pub bits: usize,
    pub palettes: Vec<u8>,
}

impl TileBuffer {
    pub fn cells(&self) -> Cells<'_> {
        Cells { live: &self.live, codes: &self.codes, bits: self.bits, palettes: &self.palettes }
    }

    pub fn cells_mut(&mut self) -> CellsMut<'_> {
        let Self { live, codes, bits, palettes } = self;
        CellsMut { live, codes, bits: *bits, palettes }
    }
}

pub struct TileMap {
    pub layout: Layout,
    pub planes_per_tile: usize,
    pub now: TileBuffer,
    /// The generation before, which the next one replaces.
    pub other: TileBuffer,
    pub sites: Vec<Site>,
    pub places: Vec<Point>,
    numbers: HashMap<Point, u32>,
    free: Vec<u32>,
    /// The tiles to step next, and those to step after that even if nothing wakes them.
    pub awake: TileSet,
    pub stay_awake: TileSet,
    /// The tiles that have been stepped since the tree was last brought up to date.
    pub stepped: TileSet,
    /// The tiles whose two buffers differed at that time.
    pub blinking: TileSet,
    lease: Lease,
}

impl TileMap {
    pub fn new(layout: Layout, planes_per_tile: usize, lease: Lease) -> Self {
        let nowhere = Site { around: [ABSENT; 9], clip: Clip::WHOLE, salt: 0 };
        Self {
            layout,
            planes_per_tile,
            now: TileBuffer { bits: planes_per_tile - 1, ..TileBuffer::default() },
            other: TileBuffer { bits: planes_per_tile - 1, ..TileBuffer::default() },
            sites: vec![nowhere; 2],
            places: vec![Point::default(); 2],
            numbers: HashMap::default(),
            free: Vec::new(),
            awake: TileSet::default(),
            stay_awake: TileSet::default(),
            stepped: TileSet::default(),
            blinking: TileSet::default(),
            lease,
        }
    }

    pub fn bytes_for(planes_per_tile: usize, tiles: usize) -> usize {
        tiles.saturating_mul(2 * planes_per_tile * size_of::<Plane>() + OVERHEAD_BYTES)
    }

    /// The numbers of all tiles, in no fixed order.
    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        self.numbers.values().map(|&tile| tile as usize)
    }

    pub fn has(&self, place: &Point) -> bool {
        self.numbers.contains_key(place)
    }

    /// Makes room for more tiles, within the budget.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let needed = self.sites.len().saturating_add(more.saturating_sub(self.free.len()));
        if needed <= self.other.live.len() {
            return Ok(());
        }
        let capacity = needed.saturating_add(self.sites.len() / 8 + 8);
        self.lease.resize(Self::bytes_for(self.planes_per_tile, capacity))?;
        for buffer in [&mut self.now, &mut self.other] {
            buffer.palettes.resize(if buffer.bits > 0 { capacity } else { 0 }, 0);
            buffer.codes.resize(capacity * buffer.bits).map_err(|_| self.lease.refusal())?;
            buffer.live.resize(capacity).map_err(|_| self.lease.refusal())?;
        }
        for set in [&mut self.awake, &mut self.stay_awake, &mut self.stepped, &mut self.blinking] {
            set.grow(capacity);
        }
        Ok(())
    }

    /// The tile at a place on the grid, made if need be.
    fn tile_at(&mut self, place: &Point) -> Result<usize, Error> {
        if let Some(&tile) = self.numbers.get(place) {
            return Ok(tile as usize);
        }
        self.reserve(1)?;
        let salt = mix_number(mix_number(0, &place.x), &place.y);
        let site = Site { around: [ABSENT; 9], clip: self.layout.clip(place), salt };
        let tile = self.free.pop().map_or(self.sites.len(), |tile| tile as usize);
        if tile == self.sites.len() {
            self.sites.push(site);
            self.places.push(place.clone());
        } else {
            self.sites[tile] = site;
            self.places[tile] = place.clone();
        }
        self.numbers.insert(place.clone(), tile as u32);
        for direction in 0..9 {
            let neighbor = self.layout.neighbor(place, direction);
            let neighbor = neighbor.map_or(WALL, |place| self.numbers.get(&place).copied().unwrap_or(ABSENT));
            self.sites[tile].around[direction] = neighbor;
            self.sites[neighbor as usize].around[8 - direction] = tile as u32;
        }
        Ok(tile)
    }

    /// Notes whether a tile that has gone to sleep blinks, and gives it up if it is empty in both buffers.
    pub fn settle(&mut self, tile: usize) {
        if self.awake.contains(tile) {
            return;
        }
        let (now, other) = (self.now.cells(), self.other.cells());
        let blinks =
            (0..self.planes_per_tile).any(|plane| now.plane(tile, plane) != other.plane(tile, plane));
        self.blinking.set(tile, blinks);
        let is_empty =
            |cells: Cells<'_>| (0..=cells.bits).all(|plane| *cells.plane(tile, plane) == Plane::EMPTY);
        if is_empty(now) && is_empty(other) {
            for (direction, neighbor) in self.sites[tile].around.into_iter().enumerate() {
                self.sites[neighbor as usize].around[8 - direction] = ABSENT;
            }
            self.numbers.remove(&self.places[tile]);
            self.free.push(tile as u32);
        }
    }

    /// Wakes those of the nine tiles around one that are set in `directions`.
    pub fn wake(&mut self, tile: usize, directions: u16) -> Result<(), Error> {
        for direction in bits(directions) {
            match self.sites[tile].around[direction] {
                ABSENT => {
                    if let Some(place) = self.layout.neighbor(&self.places[tile], direction) {
                        let neighbor = self.tile_at(&place)?;
                        self.awake.insert(neighbor);
                    }
                }
                WALL => {}
                neighbor => self.awake.insert(neighbor as usize),
            }
        }
        Ok(())
    }

    /// Finds or makes the tile at a place, and keeps it awake for two steps, since its cells do not follow from
    /// the generation before.
    pub fn keep_awake_at(&mut self, place: &Point) -> Result<usize, Error> {
        let tile = self.tile_at(place)?;
        self.stay_awake.insert(tile);
        self.awake.insert(tile);
        Ok(tile)
    }
}
