//! The live cells in reading order, for the formats that list them.
//!
//! The tree is cut into strips: the nodes of one level that lie side by side. The top strip is halved until
//! it is a row of leaves, so each node is visited once. Cells are copied out in batches, so that the store
//! is not locked between calls.

use std::collections::VecDeque;
use std::iter;

use dashu_int::ops::BitTest;

use super::tree::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Nodes, Tree, depth_of, to_tree};
use super::{Error, Pattern};
use crate::life::{Point, State};

/// About how many runs are copied out at a time.
const BATCH: usize = 1 << 14;
/// A strip with more nodes is not halved, unless the store holds about as many. Only a pattern that repeats
/// itself is so wide, and its rows are read from the larger nodes.
const MAX_STRIP: usize = 1 << 16;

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
        let mut pieces = self.short_runs()?.peekable();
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

    /// As [`Pattern::runs`], but each ends with its leaf at the latest. So each comes quickly, however long its row is.
    #[doc(hidden)]
    pub fn short_runs(&self) -> Result<impl Iterator<Item = Run> + use<>, Error> {
        let mut reader = self.bounds().map(|bounds| {
            let level = (bounds.width.bit_len().max(bounds.height.bit_len()) as Level).max(LEAF_LEVEL);
            RunReader::new(self, to_tree(&bounds.corner), level)
        });
        if reader.as_ref().is_some_and(|reader| reader.level > 62) {
            return Err(Error::TooLarge);
        }
        Ok(iter::from_fn(move || reader.as_mut()?.next_piece()))
    }
}

/// Nodes that are not empty and lie side by side, from left to right, each with its x.
struct NodeStrip {
    top: u64,
    level: Level,
    nodes: Vec<(u64, Id)>,
}

impl NodeStrip {
    fn bottom(&self) -> u64 {
        self.top + (1 << self.level)
    }

    /// The lower and the upper half of a row of quads, each with its x. The level is that of their nodes.
    fn halves(quads: impl Iterator<Item = (u64, [Id; 4])>, top: u64, level: Level) -> [Self; 2] {
        let side = 1 << level;
        let mut halves = [top + side, top].map(|top| Self { top, level, nodes: Vec::new() });
        for (x, quad) in quads {
            for (quadrant, id) in quad.into_iter().enumerate().filter(|(_, id)| !id.is_empty()) {
                halves[1 - quadrant / 2].nodes.push((x + side * (quadrant % 2) as u64, id));
            }
        }
        halves
    }
}

/// Positions here are measured from the corner of four nodes that cover the pattern.
struct RunReader {
    pattern: Pattern,
    /// The top-left corner of the bounds in tree coordinates, and the level of a square that holds them.
    corner: Point,
    level: Level,
    max_strip: usize,
    /// The strips that are still to be read, with the top one last. Their ids are valid in this epoch only.
    strips: Vec<NodeStrip>,
    epoch: Option<u64>,
    row: RowCursor,
}

impl RunReader {
    fn new(pattern: &Pattern, corner: Point, level: Level) -> Self {
        let max_strip = MAX_STRIP.max(pattern.read(|contents, _| contents.nodes.bytes()) / 64);
        let row = RowCursor { offset: (0, 0), x: 0, y: 0, next_y: u64::MAX, pieces: VecDeque::new() };
        Self { pattern: pattern.clone(), corner, level, max_strip, strips: Vec::new(), epoch: None, row }
    }

    /// A run that ends at the latest with its leaf.
    fn next_piece(&mut self) -> Option<Run> {
        if self.row.pieces.is_empty() {
            self.pattern.clone().read(|contents, tree| self.read_batch(&contents.nodes, tree))?;
        }
        self.row.pieces.pop_front()
    }

    fn read_batch(&mut self, nodes: &Nodes, tree: Tree) -> Option<()> {
        if self.epoch.replace(nodes.epoch()) != Some(nodes.epoch()) {
            let quad = nodes.covering(tree, &self.corner, self.level);
            let offset = &self.corner - &quad.corner;
            self.row.offset = (offset.x.try_into().ok()?, offset.y.try_into().ok()?);
            self.strips = NodeStrip::halves(iter::once((0, quad.ids)), 0, quad.level).into();
        }
        while self.row.pieces.len() < BATCH
            && let Some(strip) = self.strips.pop()
        {
            if strip.nodes.is_empty() || strip.bottom() <= self.row.y {
                continue;
            }
            if strip.level > LEAF_LEVEL && strip.nodes.len() <= self.max_strip {
                let quads = strip.nodes.iter().map(|&(x, id)| (x, nodes.children(id)));
                self.strips.extend(NodeStrip::halves(quads, strip.top, strip.level - 1));
            } else {
                self.row.read_strip(nodes, &strip);
                self.strips.push(strip);
            }
        }
        Some(())
    }
}

/// The position reached in reading row by row, and the runs that have not been handed out yet.
struct RowCursor {
    /// Where the bounds begin.
    offset: (u64, u64),
    /// Where reading goes on.
    x: u64,
    y: u64,
    /// The first row below `y` that may have cells in the nodes read so far.
    next_y: u64,
    pieces: VecDeque<Run>,
}

impl RowCursor {
    /// Reads on in a row of the strip. If that fits in the batch, it goes on to the next row.
    fn read_strip(&mut self, nodes: &Nodes, strip: &NodeStrip) {
        self.y = self.y.max(strip.top);
        let first = strip.nodes.partition_point(|&(x, _)| x + (1 << strip.level) <= self.x);
        if strip.nodes[first..].iter().all(|&(x, id)| self.read_node(nodes, id, strip.level, x)) {
            self.x = 0;
            self.y = self.next_y.min(strip.bottom());
            self.next_y = u64::MAX;
        }
    }

    /// Reads on in a node that the row crosses. False if the batch is full.
    fn read_node(&mut self, nodes: &Nodes, id: Id, level: Level, left: u64) -> bool {
        if id.is_empty() || left + (1 << level) <= self.x {
            return true;
        } else if level == LEAF_LEVEL {
            self.read_leaf(nodes, id, left);
            return self.pieces.len() < BATCH;
        }
        let half = 1 << (level - 1);
        let [nw, ne, sw, se] = nodes.children(id);
        let is_in_upper_half = self.y & half == 0;
        if is_in_upper_half && !(sw.is_empty() && se.is_empty()) {
            self.next_y = self.next_y.min((self.y | (half - 1)) + 1);
        }
        let (west, east) = if is_in_upper_half { (nw, ne) } else { (sw, se) };
        self.read_node(nodes, west, level - 1, left) && self.read_node(nodes, east, level - 1, left + half)
    }

    fn read_leaf(&mut self, nodes: &Nodes, id: Id, left: u64) {
        let (live, row) = (nodes.live(id), self.y as usize % LEAF_SIDE);
        if let Some(empty_rows) = live.0[row + 1..].iter().position(|&cells| cells != 0) {
            self.next_y = self.next_y.min(self.y + 1 + empty_rows as u64);
        }
        let planes = nodes.planes(id);
        let rows = planes.map(|plane| nodes.bitmap(plane).0[row]);
        let rows = &rows[..depth_of(&planes)];
        let mut cells = live.0[row];
        while cells != 0 {
            let x = cells.trailing_zeros();
            let is_set = |bits: &u32| bits >> x & 1 == 1;
            let alike =
                rows.iter().fold(cells, |alike, bits| alike & if is_set(bits) { *bits } else { !bits });
            let length = (alike >> x).trailing_ones();
            self.pieces.push_back(Run {
                x: left + u64::from(x) - self.offset.0,
                y: self.y - self.offset.1,
                length: length.into(),
                state: Leaf::state_of(rows.iter().map(is_set)),
            });
            cells &= u32::MAX.checked_shl(x + length).unwrap_or(0);
        }
        self.x = left + LEAF_SIDE as u64;
    }
}
