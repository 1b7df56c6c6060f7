//! A two-state board for running many small patterns, one after another.
//!
//! A [`Universe`](crate::Universe) moves a pattern between its quadtree and its tiles, which takes longer than a
//! small soup lives. This board has no quadtree. Its tiles overlap: each is a plane whose middle 48×48 cells are its
//! own, and whose margin is a copy of its neighbours' cells. So a tile advances eight generations by itself. A tile
//! sleeps while its whole plane is as it was eight generations before.

use super::lanes::Lanes;
use super::plane::{Plane, Sink, word_of};
use super::{Instructions, Kernel, SIDE, SimdJob, life};
use crate::HashMap;
use crate::bits::bits;
use crate::life::{Grid, Rule};

const MARGIN: usize = 8;
/// The width and height of a tile's own cells.
const OWN: usize = SIDE - 2 * MARGIN;
/// The origin is this far into its tile's own cells, so that a 16×16 soup begins in the middle of a tile.
const ORIGIN: i32 = 16;

const WEST_MARGIN: u64 = (1 << MARGIN) - 1;
const EAST_MARGIN: u64 = WEST_MARGIN << (SIDE - MARGIN);
const OWN_COLUMNS: u64 = !(WEST_MARGIN | EAST_MARGIN);
const OWN_CELLS: Plane = {
    let mut plane = Plane::EMPTY;
    let mut y = MARGIN;
    while y < SIDE - MARGIN {
        plane.0[word_of(y)] = OWN_COLUMNS;
        y += 1;
    }
    plane
};

/// The x and y of a tile's neighbours. The one opposite to number n has the number 7 − n.
const DIRECTIONS: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const UNKNOWN: u32 = u32::MAX;

/// Where a cell is. Places are ordered as a page is read.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(C)]
pub struct Place {
    /// The row.
    pub y: i32,
    /// The column.
    pub x: i32,
}

struct Tile {
    cells: Plane,
    /// Its x and y, in tiles.
    position: [i32; 2],
    /// The indices of the tiles in the [`DIRECTIONS`], or [`UNKNOWN`].
    neighbors: [u32; 8],
    /// How many of its own cells live.
    population: u32,
    is_awake: bool,
    /// Whether its whole plane was empty when it was last stepped. Escaping ships leave many such tiles behind.
    is_blank: bool,
    /// Its index in the trail, or [`UNKNOWN`].
    trail_index: u32,
}

#[derive(Default)]
struct Tiles {
    tiles: Vec<Tile>,
    indices: HashMap<[i32; 2], u32>,
    awake: Vec<u32>,
    /// The tiles that a step has changed. Each comes with a bit for every direction in which it changed a margin.
    changed: Vec<(u32, u8)>,
    /// The cells that have lived since the trail began, with the index of their tile.
    trail: Vec<(u32, Plane)>,
    population: u32,
    generation: usize,
}

/// Cells on the plane under a two-state rule of range 1 without chances.
pub struct SmallBoard {
    kernel: Kernel,
    tiles: Tiles,
}

impl SmallBoard {
    /// The most generations in one advance. Tiles sleep only through advances of this length.
    pub const STEP: usize = MARGIN;

    /// An empty board, if it can run the rule.
    pub fn new(rule: &Rule, instructions: Instructions) -> Option<Self> {
        let goes_by_table = rule.wide().is_none() && rule.rule_table().is_none() && !rule.is_fuzzy();
        let can_run = goes_by_table && rule.states() == 2 && rule.grid() == Grid::Plane;
        can_run.then(|| Self { kernel: Kernel::new(rule, instructions), tiles: Tiles::default() })
    }

    /// Replaces all cells, and sets the generation.
    pub fn load(&mut self, cells: &[Place], generation: usize) {
        let tiles = &mut self.tiles;
        tiles.clear(generation);
        let mut latest = None;
        for cell in cells {
            let place = [cell.x + ORIGIN, cell.y + ORIGIN];
            let position = place.map(|at| at.div_euclid(OWN as i32));
            let index = match latest {
                Some((same, index)) if same == position => index,
                _ => tiles.index_of(position),
            };
            latest = Some((position, index));
            let [x, y] = place.map(|at| at.rem_euclid(OWN as i32) as usize + MARGIN);
            *tiles.tiles[index as usize].cells.row_mut(y) |= 1 << x;
        }
        self.kernel.dispatch(FillMargins(tiles));
    }

    /// Advances by at most [`SmallBoard::STEP`] generations.
    pub fn advance(&mut self, generations: usize) {
        assert!(generations <= Self::STEP);
        // What is back after eight generations may not be after fewer, nor the other way round.
        let can_sleep = generations == Self::STEP;
        if !can_sleep {
            self.tiles.wake_all();
        }
        self.kernel.dispatch(Advance::<false> { tiles: &mut self.tiles, generations });
        if !can_sleep {
            self.tiles.wake_all();
        }
    }

    /// Advances by [`SmallBoard::STEP`] generations, and adds the cells of all but the last to the trail.
    pub fn advance_with_trail(&mut self) {
        let tiles = &mut self.tiles;
        tiles.wake_all();

        self.kernel.dispatch(Advance::<true> { tiles, generations: Self::STEP });
    }

    /// The number of live cells.
    pub fn population(&self) -> u32 {
        self.tiles.population
    }

    /// The live cells, in order.
    pub fn cells(&self) -> Vec<Place> {
        let occupied = self.tiles.tiles.iter().filter(|tile| tile.population > 0);
        self.list(occupied.map(|tile| (tile.position, &tile.cells)).collect())
    }

    /// The cells of the trail, in order. The trail is then empty.
    pub fn take_trail(&mut self) -> Vec<Place> {
        let Tiles { tiles, trail, .. } = &self.tiles;
        let trail =
            self.list(trail.iter().map(|(index, plane)| (tiles[*index as usize].position, plane)).collect());
        for (index, _) in self.tiles.trail.drain(..) {
            self.tiles.tiles[index as usize].trail_index = UNKNOWN;
        }
        trail
    }

    fn list(&self, mut planes: Vec<([i32; 2], &Plane)>) -> Vec<Place> {
        planes.sort_unstable_by_key(|&([x, y], _)| (y, x));
        let mut cells = Vec::with_capacity(2 * self.tiles.population as usize);
        let mut occupied_rows = Vec::with_capacity(planes.len());
        for band in planes.chunk_by(|one, other| one.0[1] == other.0[1]) {
            occupied_rows.clear();
            occupied_rows.extend(band.iter().map(|(_, plane)| own_occupied_rows(plane)));
            for y in bits(occupied_rows.iter().fold(0, |all, rows| all | rows)) {
                for &(position, plane) in band {
                    let [left, top] = position.map(|at| at * OWN as i32 - MARGIN as i32 - ORIGIN);
                    let columns = bits(plane.row(y) & OWN_COLUMNS);
                    cells.extend(columns.map(|x| Place { y: top + y as i32, x: left + x as i32 }));
                }
            }
        }
        cells
    }
}

/// A bit for each row that has one of a tile's own cells.
fn own_occupied_rows(plane: &Plane) -> u64 {
    (MARGIN..SIDE - MARGIN).fold(0, |rows, y| rows | u64::from(plane.row(y) & OWN_COLUMNS != 0) << y)
}

impl Tiles {
    fn clear(&mut self, generation: usize) {
        // Clearing a map costs as much as its capacity, which one large pattern would have set for good.
        const KEPT_CAPACITY: usize = 256;
        self.indices.clear();
        self.indices.shrink_to(KEPT_CAPACITY);
        self.tiles.clear();
        self.awake.clear();
        self.trail.clear();
        self.population = 0;
        self.generation = generation;
    }

    /// The tile at a position. It is made if there is none.
    fn index_of(&mut self, position: [i32; 2]) -> u32 {
        *self.indices.entry(position).or_insert_with(|| {
            self.tiles.push(Tile {
                cells: Plane::EMPTY,
                position,
                neighbors: [UNKNOWN; 8],
                population: 0,
                is_awake: false,
                is_blank: false,
                trail_index: UNKNOWN,
            });
            self.tiles.len() as u32 - 1
        })
    }

    #[inline(always)]
    fn neighbor(&mut self, index: u32, direction: usize) -> u32 {
        let tile = &self.tiles[index as usize];
        if tile.neighbors[direction] != UNKNOWN {
            return tile.neighbors[direction];
        }
        let neighbor = self.index_of([0, 1].map(|axis| tile.position[axis] + DIRECTIONS[direction][axis]));
        self.tiles[index as usize].neighbors[direction] = neighbor;
        self.tiles[neighbor as usize].neighbors[7 - direction] = index;
        neighbor
    }

    #[inline(always)]
    fn wake(&mut self, index: u32) {
        let tile = &mut self.tiles[index as usize];
        if !tile.is_awake {
            tile.is_awake = true;
            self.awake.push(index);
        }
    }

    fn wake_all(&mut self) {
        for index in 0..self.tiles.len() {
            if !self.tiles[index].is_blank {
                self.wake(index as u32);
            }
        }
    }

    /// Counts a tile's cells anew, given how they differ from before, and notes the margins that are out of date.
    #[inline(always)]
    fn note_change(&mut self, index: u32, differences: &Bands) {
        if differences.all() == 0 {
            return;
        }
        let tile = &mut self.tiles[index as usize];
        let own_words = tile.cells.0.iter().zip(&OWN_CELLS.0);
        let population: u32 = own_words.map(|(word, own)| (word & own).count_ones()).sum();
        self.population = self.population - tile.population + population;
        tile.population = population;
        self.changed.push((index, differences.directions()));
    }

    /// Wakes the tiles that have changed, and those whose margins they change.
    #[inline(always)]
    fn spread_changes<V: Lanes>(&mut self) {
        while let Some((index, directions)) = self.changed.pop() {
            self.wake(index);
            for direction in bits(directions) {
                let neighbor = self.neighbor(index, direction);
                self.wake(neighbor);
                let pair = self.tiles.get_disjoint_mut([index as usize, neighbor as usize]);
                let [from, to] = pair.expect("a tile is not its own neighbour");
                copy_margin::<V>(&from.cells, &mut to.cells, DIRECTIONS[direction]);
            }
        }
    }
}

/// Copies those of a tile's own cells that lie in the margin of its neighbour in a direction.
#[inline(always)]
fn copy_margin<V: Lanes>(from: &Plane, to: &mut Plane, [dx, dy]: [i32; 2]) {
    let margin = [EAST_MARGIN, OWN_COLUMNS, WEST_MARGIN][(dx + 1) as usize];
    if dy == 0 {
        for index in 0..V::VECTORS {
            let cells = from.vector::<V>(index) & OWN_CELLS.vector(index);
            let moved = if dx < 0 { cells.shl(OWN as u32) } else { cells.shr(OWN as u32) };
            let own_rows = OWN_CELLS.vector::<V>(index);
            let own_rows = own_rows | own_rows.shl(MARGIN as u32) | own_rows.shr(MARGIN as u32);
            to.put(index, (own_rows & V::splat(margin)).select(moved, to.vector(index)));
        }
        return;
    }
    let (source, target) = if dy < 0 { (MARGIN, SIDE - MARGIN) } else { (OWN, 0) };
    let (source, target) = (word_of(source), word_of(target));
    let rotation = (dx * OWN as i32).rem_euclid(SIDE as i32) as u32;
    for (from, to) in from.0.as_chunks::<8>().0.iter().zip(to.0.as_chunks_mut::<8>().0) {
        to[target] = to[target] & !margin | from[source].rotate_right(rotation) & margin;
    }
}

/// For each eight rows of a plane, the columns that have a cell. They are in the order of the plane's first words.
struct Bands([u64; 8]);

impl Bands {
    #[inline(always)]
    fn of<V: Lanes>(vector: impl Fn(usize) -> V) -> Self {
        let mut bands = [0; 8];
        for (part, words) in bands.chunks_mut(V::LANES).enumerate() {
            let mut any = V::all(false);
            for index in 8 * part..8 * part + 8 {
                any = any | vector(index);
            }
            any.store(words);
        }
        Self(bands)
    }

    #[inline(always)]
    fn all(&self) -> u64 {
        self.0.iter().fold(0, |all, band| all | band)
    }

    /// A bit for each of the [`DIRECTIONS`] in which a neighbour's margin has some of these cells.
    #[inline(always)]
    fn directions(&self) -> u8 {
        let west = |columns: u64| u8::from(columns & WEST_MARGIN << MARGIN != 0);
        let east = |columns: u64| u8::from(columns & EAST_MARGIN >> MARGIN != 0);
        let three = |columns: u64| west(columns) | u8::from(columns != 0) << 1 | east(columns) << 2;
        let (top, bottom, all) = (self.0[word_of(MARGIN)], self.0[word_of(OWN)], self.all());
        three(top) | west(all) << 3 | east(all) << 4 | three(bottom) << 5
    }
}

/// Completes tiles that have only their own cells.
struct FillMargins<'a>(&'a mut Tiles);

impl SimdJob for FillMargins<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, _: &Kernel) {
        for index in 0..self.0.tiles.len() {
            let cells = &self.0.tiles[index].cells;
            let occupied = Bands::of(
                #[inline(always)]
                |at| cells.vector::<V>(at),
            );
            self.0.note_change(index as u32, &occupied);
        }
        self.0.spread_changes::<V>();
    }
}

struct Advance<'a, const TRAIL: bool> {
    tiles: &'a mut Tiles,
    generations: usize,
}

impl<const TRAIL: bool> SimdJob for Advance<'_, TRAIL> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) {
        let Self { tiles, generations } = self;
        while let Some(index) = tiles.awake.pop() {
            let tile = &mut tiles.tiles[index as usize];
            tile.is_awake = false;
            tile.is_blank = tile.cells.is_blank::<V>();
            if tile.is_blank {
                continue;
            }
            let mut later = tile.cells;
            let mut trail = Plane::EMPTY;
            if kernel.logic.is_none() && kernel.odd.is_none() {
                // In a loop of its own, Life keeps the plane in registers.
                for _ in 0..generations {
                    if TRAIL {
                        trail.add(&later);
                    }
                    life::step_lines::<V>(&{ later }, &mut later);
                }
            } else {
                for generation in tiles.generation..tiles.generation + generations {
                    if TRAIL {
                        trail.add(&later);
                    }
                    kernel.at(generation).step_certain::<V>(&{ later }, &mut later);
                }
            }
            if TRAIL && tile.trail_index == UNKNOWN {
                tile.trail_index = tiles.trail.len() as u32;
                tiles.trail.push((index, trail));
            } else if TRAIL {
                tiles.trail[tile.trail_index as usize].1.add(&trail);
            }

            let before = tile.cells;
            for at in 0..V::VECTORS {
                tile.cells.put(at, OWN_CELLS.vector::<V>(at).select(later.vector(at), before.vector(at)));
            }
            let differences = Bands::of(
                #[inline(always)]
                |at| tile.cells.vector::<V>(at) ^ before.vector(at),
            );
            tiles.note_change(index, &differences);
        }
        tiles.generation += generations;
        tiles.spread_changes::<V>();
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::{Blend, Pattern, Store, samples};

    fn places(pattern: &Pattern) -> Vec<Place> {
        let corner = pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let [left, top] = [corner.x, corner.y].map(|at| i32::try_from(at).unwrap());
        let runs = pattern.runs().unwrap();
        let cells = runs.flat_map(|run| (run.x..run.x + run.length).map(move |x| (x as i32, run.y as i32)));
        cells.map(|(x, y)| Place { y: top + y, x: left + x }).collect()
    }

    #[test]
    fn it_has_the_cells_and_the_trail_of_a_universe() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        let store = Store::default();
        for rule in
            ["B3/S23", "B36/S23", "B2/S", "B3/S2-i34q", "B2/S34H", "B01245/S0125", "B0123478/S01234678"]
        {
            for instructions in Instructions::ALL {
                let mut board = SmallBoard::new(&rule.parse().unwrap(), instructions).unwrap();
                for _ in 0..3 {
                    let [left, top] = [(); 2].map(|()| rng.random_range(-70..70));
                    let soup: Vec<_> = (0..300)
                        .map(|_| (left + rng.random_range(0..25), top + rng.random_range(0..25)))
                        .collect();
                    let mut universe = samples::universe(&soup, rule, &store);
                    board.load(&places(universe.pattern()), 0);
                    for _ in 0..if rule == "B2/S" { 10 } else { 60 } {
                        if rng.random_ratio(1, 10) {
                            let mut trail = store.empty();
                            for _ in 0..SmallBoard::STEP {
                                trail = trail.combined(universe.pattern(), Blend::Or).unwrap();
                                universe.advance(1u64.into()).unwrap();
                            }
                            board.advance_with_trail();
                            assert_eq!(board.take_trail(), places(&trail), "{rule}");
                        } else {
                            let generations = rng.random_range(1..40).min(SmallBoard::STEP);
                            universe.advance((generations as u64).into()).unwrap();
                            board.advance(generations);
                        }
                        assert_eq!(board.cells(), places(universe.pattern()), "{rule}");
                        assert_eq!(universe.population(), board.population().into());
                    }
                }
            }
        }
    }
}
