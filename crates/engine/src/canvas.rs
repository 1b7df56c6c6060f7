//! Writing many cells: they are gathered by leaf, and grafted into the tree a batch at a time.

use std::{array, fmt, mem};

use super::tree::{Bitmap, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Nodes, PLANES, corner_of, node_of, to_tree};
use super::{Error, HashMap, Pattern};
use crate::life::{Point, Rect, State};

/// About 6 MiB.
const MAX_PATCHES: usize = 4096;
/// Rows that come in order need only one band of leaves at a time. This many stay in the cache.
const FEW_PATCHES: usize = 256;
/// A longer run is filled on the tree, which costs the same at any length.
const LONG_RUN: u64 = 4096;
/// How many leaves side by side a canvas finds again without a look-up.
const RECENT: usize = 512;

/// New cells for a leaf.
struct Patch {
    place: Point,
    cells: Leaf,
    /// Which of `cells` have been written.
    written: Bitmap,
}

impl Patch {
    #[inline]
    fn paint(&mut self, columns: u32, y: usize, state: State) {
        self.cells.paint(columns, y, state);
        self.written.0[y] |= columns;
    }
}

/// A pattern, and changes that are still to be made to it.
pub(super) struct Patches {
    pattern: Pattern,
    patches: Vec<Patch>,
    numbers: HashMap<Point, usize>,
}

impl Patches {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, patches: Vec::new(), numbers: HashMap::default() }
    }

    /// The number of the patch for a leaf, counted from the origin. It holds until the next flush,
    /// which this may cause.
    fn number(&mut self, place: Point) -> Result<usize, Error> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number);
        }
        if self.patches.len() == MAX_PATCHES {
            self.flush()?;
        }
        self.numbers.insert(place.clone(), self.patches.len());
        self.patches.push(Patch { place, cells: Leaf::EMPTY, written: Bitmap::EMPTY });
        Ok(self.patches.len() - 1)
    }

    /// Sets a cell that is given in tree coordinates.
    pub fn set(&mut self, point: &Point, state: State) -> Result<(), Error> {
        let (place, x, y) = split(point);
        let number = self.number(place)?;
        self.patches[number].paint(1 << x, y.into(), state);
        Ok(())
    }

    pub fn flush(&mut self) -> Result<&mut Pattern, Error> {
        if !self.patches.is_empty() {
            let patches = &self.patches;
            let places = patches.iter().map(|patch| &patch.place);
            let mut apply = |nodes: &mut Nodes, at: usize, old: Id| {
                nodes.add_leaf(&nodes.leaf(old).overlaid(&patches[at].cells, &patches[at].written))
            };
            self.pattern =
                self.pattern.edit(|nodes, tree| nodes.graft(tree, LEAF_LEVEL, places.clone(), &mut apply))?;
            self.patches.clear();
            self.numbers.clear();
        }
        Ok(&mut self.pattern)
    }
}

/// A position in tree coordinates as its leaf and the place within that.
fn split(point: &Point) -> (Point, u8, u8) {
    let place = node_of(point, LEAF_LEVEL);
    let within = point - &corner_of(&place, LEAF_LEVEL);
    (place, u8::try_from(within.x).unwrap_or(0), u8::try_from(within.y).unwrap_or(0))
}

/// A leaf's row in each plane, and how many planes that takes, from the numbers of its cells' states,
/// eight at a time.
#[inline]
fn planes_of(states: &[u8; LEAF_SIDE]) -> ([u32; PLANES], usize) {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    let gather = |bytes: u64| ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    let words = bytemuck::cast::<_, [u64; LEAF_SIDE / 8]>(*states).map(u64::from_le);
    let plane = |words: [u64; LEAF_SIDE / 8], bit: usize| {
        words.into_iter().rev().fold(0, |row, word| row << 8 | gather(word >> bit))
    };
    let mut planes = [0; PLANES];
    if words.iter().fold(0, |all, word| all | word) & !LOW_BITS == 0 {
        planes[0] = plane(words, 0);
        return (planes, 1);
    }
    let live = words.map(|word| (0..8).fold(0, |any, bit| any | word >> bit) & LOW_BITS);
    let codes = array::from_fn(|at| words[at] - live[at]);
    let depth = Leaf::depth_of(State::from(states.iter().fold(0, |most, &state| state.max(most))));
    planes[0] = plane(live, 0);
    (1..depth).for_each(|number| planes[number] = plane(codes, number - 1));
    (planes, depth)
}

/// Draws runs of cells on a pattern, in any order and in bounded memory.
///
/// ```
/// use hashland::engine::{Canvas, Store};
/// use hashland::life::{Point, Rect, State};
///
/// let mut canvas = Canvas::new(Store::default().empty(), Point::new(100, 100));
/// for y in 0..3 {
///     canvas.run(0, y, 10, State::ALIVE)?;
/// }
/// assert_eq!(canvas.finish()?.bounds(), Some(Rect::new(Point::new(100, 100), 10u8, 3u8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Canvas {
    patches: Patches,
    origin: Point,
    /// The origin's leaf, and its place within that.
    home: (Point, u8, u8),
    /// For each column modulo [`RECENT`]: the leaf last written, counted from `home`, and its patch.
    recent: Vec<Option<((i64, i64), usize)>>,
    /// The row of leaves that [`Canvas::row`] last wrote in.
    band: i64,
}

impl Canvas {
    /// A canvas that starts as `base`, and measures positions from `origin`.
    pub fn new(base: Pattern, origin: Point) -> Self {
        let home = split(&to_tree(&origin));
        Self { patches: Patches::new(base), origin, home, recent: vec![None; RECENT], band: 0 }
    }

    /// Sets `length` cells from (x, y) rightwards.
    #[inline]
    pub fn run(&mut self, x: i64, y: i64, length: u64, state: State) -> Result<(), Error> {
        if length > LONG_RUN {
            return self.long_run(x, y, length, state);
        }
        let ((mut column, row), mut x, y) = self.locate(x, y);
        let mut left = length as usize;
        while left > 0 {
            let count = left.min(LEAF_SIDE - x);
            self.patch(column, row)?.paint(!0 >> (LEAF_SIDE - count) << x, y, state);
            left -= count;
            (column, x) = (column + 1, 0);
        }
        Ok(())
    }

    /// Sets cells from (x, y) rightwards to the states with these numbers, but passes over each 0.
    #[doc(hidden)]
    pub fn row(&mut self, x: i64, y: i64, mut states: &[u8]) -> Result<(), Error> {
        let ((mut column, row), mut x, y) = self.locate(x, y);
        if mem::replace(&mut self.band, row) != row && self.patches.patches.len() >= FEW_PATCHES {
            self.flush()?;
        }
        while let Some(part) =
            states.split_off(..states.len().min(LEAF_SIDE - x)).filter(|part| !part.is_empty())
        {
            let (planes, depth) = match <&[u8; LEAF_SIDE]>::try_from(part) {
                Ok(whole) => planes_of(whole),
                Err(_) => {
                    let mut padded = [0; LEAF_SIDE];
                    padded[x..][..part.len()].copy_from_slice(part);
                    planes_of(&padded)
                }
            };
            if planes[0] != 0 {
                let patch = self.patch(column, row)?;
                for (bitmap, bits) in patch.cells.planes_mut(depth).iter_mut().zip(planes) {
                    bitmap.0[y] = bitmap.0[y] & !planes[0] | bits;
                }
                patch.written.0[y] |= planes[0];
            }
            (column, x) = (column + 1, 0);
        }
        Ok(())
    }

    /// A cell's leaf, counted from `home`, and its place within that.
    #[inline]
    fn locate(&self, x: i64, y: i64) -> ((i64, i64), usize, usize) {
        let in_leaves = |at: i64, offset: u8| {
            let at = i128::from(at) + i128::from(offset);
            ((at >> LEAF_LEVEL) as i64, at as usize % LEAF_SIDE)
        };
        let ((column, x), (row, y)) = (in_leaves(x, self.home.1), in_leaves(y, self.home.2));
        ((column, row), x, y)
    }

    #[inline]
    fn patch(&mut self, column: i64, row: i64) -> Result<&mut Patch, Error> {
        let number = match self.recent[column as usize % RECENT] {
            Some((leaf, number)) if leaf == (column, row) => number,
            _ => self.move_to(column, row)?,
        };
        Ok(&mut self.patches.patches[number])
    }

    fn move_to(&mut self, column: i64, row: i64) -> Result<usize, Error> {
        let before = self.patches.patches.len();
        let number = self.patches.number(&self.home.0 + &Point::new(column, row))?;
        if self.patches.patches.len() < before {
            self.recent.fill(None);
        }
        self.recent[column as usize % RECENT] = Some(((column, row), number));
        Ok(number)
    }

    fn long_run(&mut self, x: i64, y: i64, length: u64, state: State) -> Result<(), Error> {
        let run = Rect::new(&self.origin + &Point::new(x, y), length, 1u8);
        let pattern = self.flush()?;
        *pattern = pattern.filled(&run, state)?;
        Ok(())
    }

    fn flush(&mut self) -> Result<&mut Pattern, Error> {
        self.recent.fill(None);
        self.patches.flush()
    }

    /// The pattern with everything drawn.
    pub fn finish(mut self) -> Result<Pattern, Error> {
        self.patches.flush().cloned()
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas").field("origin", &self.origin).finish_non_exhaustive()
    }
}
