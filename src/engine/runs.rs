//! The live cells in reading order, for the formats that list them.
//!
//! The tree is read a band at a time: one row of leaves, copied out so that the store is not locked
//! between calls.

use std::iter;

use dashu_int::ops::BitTest;

use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Nodes, to_tree};
use super::{Error, Pattern};
use crate::life::{Point, State};

/// The most leaves held at once, about 10 MiB. A wider band is read again for each of its rows.
const MAX_LEAVES: usize = 1 << 13;

/// Neighbouring cells of one row in one live state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first cell's distance from the left of the pattern's bounds.
    pub x: u64,
    /// The distance from the top of the pattern's bounds.
    pub y: u64,
    /// How many cells.
    pub length: u64,
    /// Their state.
    pub state: State,
}

impl Pattern {
    /// The live cells as runs, each as long as it can be, by row and then from left to right.
    ///
    /// Fails with [`Error::TooLarge`] if a side of the bounds is 2^62 or more.
    ///
    /// ```
    /// let glider = hashland::formats::from_str("bo$2bo$3o!")?;
    /// let runs: Vec<_> = glider.pattern().runs()?.map(|run| (run.x, run.y, run.length)).collect();
    /// assert_eq!(runs, [(1, 0, 1), (2, 1, 1), (0, 2, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn runs(&self) -> Result<impl Iterator<Item = Run> + use<>, Error> {
        let mut reader = self.bounds().map(|bounds| {
            let level = (bounds.width.bit_len().max(bounds.height.bit_len()) as Level).max(LEAF_LEVEL);
            Reader::new(self, to_tree(&bounds.corner), level)
        });
        if reader.as_ref().is_some_and(|reader| reader.level > 62) {
            return Err(Error::TooLarge);
        }
        let mut pieces = iter::from_fn(move || reader.as_mut()?.next_piece()).peekable();
        Ok(iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(more) =
                pieces.next_if(|next| (next.x, next.y, next.state) == (run.x + run.length, run.y, run.state))
            {
                run.length += more.length;
            }
            Some(run)
        }))
    }
}

/// Positions here are measured from the corner of four nodes that cover the pattern.
struct Reader {
    pattern: Pattern,
    corner: Point,
    level: Level,
    /// Where the bounds begin.
    offset: (u64, u64),
    /// Leaves of the band that holds row `y`, with their x. Empty before the first.
    leaves: Vec<(u64, Leaf)>,
    /// Whether `leaves` starts at the band's left end, and whether it reaches the right one.
    whole: (bool, bool),
    y: u64,
    /// The next leaf to read, and the cells of the one before that have not been given out.
    next: usize,
    cells: u32,
}

impl Reader {
    fn new(pattern: &Pattern, corner: Point, level: Level) -> Self {
        let pattern = pattern.clone();
        Self {
            pattern,
            corner,
            level,
            offset: (0, 0),
            leaves: Vec::new(),
            whole: (true, true),
            y: 0,
            next: 0,
            cells: 0,
        }
    }

    /// A run that ends at the latest with its leaf.
    fn next_piece(&mut self) -> Option<Run> {
        while self.cells == 0 {
            if self.next == self.leaves.len() {
                self.move_on()?;
            }
            self.cells = self.leaves[self.next].1.live().0[self.y as usize % LEAF_SIDE];
            self.next += 1;
        }
        let ((left, leaf), y) = (&self.leaves[self.next - 1], self.y as usize % LEAF_SIDE);
        let x = self.cells.trailing_zeros();
        let state = leaf.get(x as usize, y);
        let length = (leaf.row_of(state, y) >> x).trailing_ones();
        self.cells &= u32::MAX.checked_shl(x + length).unwrap_or(0);
        Some(Run {
            x: left + u64::from(x) - self.offset.0,
            y: self.y - self.offset.1,
            length: length.into(),
            state,
        })
    }

    /// Goes on to more leaves of this row, or to the next row that may have cells.
    fn move_on(&mut self) -> Option<()> {
        self.next = 0;
        if let Some(&(last, _)) = self.leaves.last() {
            if !self.whole.1 {
                return self.load(last + LEAF_SIDE as u64);
            }
            self.y += 1;
            if self.whole.0 && !self.y.is_multiple_of(LEAF_SIDE as u64) {
                return Some(());
            }
        }
        self.load(0)
    }

    /// Reads leaves from `left` on, in the first band at or below `y` that has any.
    fn load(&mut self, left: u64) -> Option<()> {
        self.pattern.clone().read(|contents, tree| {
            let nodes = &contents.nodes;
            let quad = nodes.covering(tree, &self.corner, self.level);
            let offset = &self.corner - &quad.corner;
            self.offset = (offset.x.try_into().ok()?, offset.y.try_into().ok()?);
            let band = first_band(nodes, &[quad.ids], quad.level, 0, self.y)?;
            self.y = self.y.max(band);
            self.leaves.clear();
            self.whole = (left == 0, self.gather(nodes, quad.ids, quad.level, 0, left));
            Some(())
        })
    }

    /// Adds the leaves in row `y` of four nodes that start at `x`. False if some had to be left.
    fn gather(&mut self, nodes: &Nodes, quad: [Id; 4], level: Level, x: u64, left: u64) -> bool {
        let row = 2 * (self.y >> level & 1) as usize;
        [(quad[row], x), (quad[row + 1], x + (1 << level))].into_iter().all(|(id, x)| {
            if id.is_empty() || x + (1 << level) <= left {
                true
            } else if level > LEAF_LEVEL {
                self.gather(nodes, nodes.children(id), level - 1, x, left)
            } else {
                let fits = self.leaves.len() < MAX_LEAVES;
                self.leaves.extend(fits.then(|| (x, nodes.leaf(id))));
                fits
            }
        })
    }
}

/// The top of the first band of leaves that reaches row `from` or below and is not empty, in a strip
/// of quads that starts at `top`.
fn first_band(nodes: &Nodes, strip: &[[Id; 4]], level: Level, top: u64, from: u64) -> Option<u64> {
    [(0, top), (2, top + (1 << level))].into_iter().filter(|(_, top)| top + (1 << level) > from).find_map(
        |(row, top)| {
            let mut ids: Vec<Id> = strip
                .iter()
                .flat_map(|quad| [quad[row], quad[row + 1]])
                .filter(|id| !id.is_empty())
                .collect();
            if ids.is_empty() || level == LEAF_LEVEL {
                return (!ids.is_empty()).then_some(top);
            }
            ids.sort_unstable();
            ids.dedup();
            let strip: Vec<[Id; 4]> = ids.into_iter().map(|id| nodes.children(id)).collect();
            first_band(nodes, &strip, level - 1, top, from)
        },
    )
}
