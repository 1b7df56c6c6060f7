//! Writing many cells: they are gathered by leaf, and grafted into the tree a batch at a time.

use ahash::RandomState;
use hashbrown::HashMap;

use super::tree::{Bitmap, LEAF_LEVEL, LEAF_SIDE, Leaf, corner_of, node_of, to_tree};
use super::{Error, Pattern};
use crate::life::{Point, Rect, State};

/// About 6 MiB.
const MAX_PATCHES: usize = 8192;
/// A longer run is filled on the tree, which costs the same at any length.
const LONG_RUN: u64 = 4096;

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
    numbers: HashMap<Point, usize, RandomState>,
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
            self.pattern = self.pattern.edit(|nodes, tree| {
                nodes.graft(
                    tree,
                    LEAF_LEVEL,
                    patches.iter().map(|patch| &patch.place),
                    &mut |nodes, at, old| {
                        nodes.add_leaf(&nodes.leaf(old).overlaid(&patches[at].cells, &patches[at].written))
                    },
                )
            })?;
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

/// Draws runs of cells on a pattern, in any order and in bounded memory.
pub struct Canvas {
    patches: Patches,
    origin: Point,
    /// The origin's leaf, and its place within that.
    home: (Point, u8, u8),
    /// The leaf last written, counted from `home`, and its patch.
    last: Option<((i64, i64), usize)>,
}

impl Canvas {
    /// A canvas that starts as `base`, and measures positions from `origin`.
    pub fn new(base: Pattern, origin: Point) -> Self {
        Self { patches: Patches::new(base), home: split(&to_tree(&origin)), origin, last: None }
    }

    /// Sets `length` cells from (x, y) rightwards.
    #[inline]
    pub fn run(&mut self, x: i64, y: i64, length: u64, state: State) -> Result<(), Error> {
        if length > LONG_RUN {
            return self.long_run(x, y, length, state);
        }
        let in_leaves = |at: i64, offset: u8| {
            let at = i128::from(at) + i128::from(offset);
            ((at >> LEAF_LEVEL) as i64, at as usize % LEAF_SIDE)
        };
        let ((mut column, mut x), (row, y)) = (in_leaves(x, self.home.1), in_leaves(y, self.home.2));
        let mut left = length as usize;
        while left > 0 {
            let number = match self.last {
                Some((leaf, number)) if leaf == (column, row) => number,
                _ => self.move_to(column, row)?,
            };
            let count = left.min(LEAF_SIDE - x);
            self.patches.patches[number].paint(!0 >> (LEAF_SIDE - count) << x, y, state);
            (column, x, left) = (column + 1, 0, left - count);
        }
        Ok(())
    }

    fn move_to(&mut self, column: i64, row: i64) -> Result<usize, Error> {
        let number = self.patches.number(&self.home.0 + &Point::new(column, row))?;
        self.last = Some(((column, row), number));
        Ok(number)
    }

    fn long_run(&mut self, x: i64, y: i64, length: u64, state: State) -> Result<(), Error> {
        self.last = None;
        let pattern = self.patches.flush()?;
        *pattern = pattern.filled(&Rect::new(&self.origin + &Point::new(x, y), length, 1u8), state)?;
        Ok(())
    }

    /// The pattern with everything drawn.
    pub fn finish(mut self) -> Result<Pattern, Error> {
        self.patches.flush().cloned()
    }
}
