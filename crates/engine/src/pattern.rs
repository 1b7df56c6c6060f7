//! A set of cells as a value, and what can be asked of it.

use std::fmt;
use std::sync::Arc;

use super::store::Contents;
use super::tree::{Level, Nodes, Packed, RootKey, Tree, to_board, to_tree, with_stack_for};
use super::{Digest, Store};
use crate::life::{Count, Counts, Point, Rect, State};

/// The live cells of a board, each with its position and state.
///
/// A pattern never changes: an edit gives a new one, which shares what it can with the old.
/// Cloning is free. Any thread may use a pattern at any time, also while a universe in the same
/// store is advancing.
///
/// ```
/// use hashland::engine::{Blend, Store};
/// use hashland::life::{Count, Point, Rect, State};
///
/// let side = 1u64 << 40;
/// let square = Store::default().empty().filled(&Rect::new(Point::new(0, 0), side, side), State::ALIVE)?;
/// let edges = square.combined(&square.translated(&Point::new(1, 0))?, Blend::Xor)?;
/// assert_eq!(edges.population(), Count::from(2 * side));
/// assert_eq!(edges.cell(&Point::new(1, 1)), State::DEAD);
/// assert_eq!(square.cell(&Point::new(1, 1)), State::ALIVE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Pattern(Arc<Handle>);

struct Handle {
    store: Store,
    /// `None` for the empty pattern.
    root: Option<RootKey>,
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(key) = self.root {
            self.store.drop_root(key);
        }
    }
}

impl Pattern {
    pub(super) fn new(store: &Store, root: Option<RootKey>) -> Self {
        Self(Arc::new(Handle { store: store.clone(), root }))
    }

    /// The tree as it is now numbered. `nodes` must be this pattern's store's.
    pub(super) fn tree(&self, nodes: &Nodes) -> Tree {
        self.0.root.map_or(Tree::EMPTY, |key| nodes.root(key))
    }

    pub(super) fn read<T: Send>(&self, query: impl FnOnce(&mut Contents, Tree) -> T + Send) -> T {
        let contents = &mut *self.0.store.lock();
        let tree = self.tree(&contents.nodes);
        with_stack_for(tree.level, || query(contents, tree))
    }

    /// The level of the root, which grows with the distance of the farthest cell from the origin.
    pub(super) fn level(&self) -> Level {
        self.tree(&self.0.store.lock().nodes).level
    }

    pub(super) fn pack(&self) -> Packed {
        self.read(|contents, tree| contents.nodes.pack(tree))
    }

    /// Where the pattern is kept.
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    /// Whether no cell lives.
    pub fn is_empty(&self) -> bool {
        self.0.root.is_none()
    }

    /// The state of one cell.
    pub fn cell(&self, at: &Point) -> State {
        self.read(|contents, tree| contents.nodes.cell(tree, &to_tree(at)))
    }

    /// How many cells are in any state but 0.
    pub fn population(&self) -> Count {
        self.read(|contents, tree| contents.measures.population(&contents.nodes, tree))
    }

    /// How many cells are in each state.
    pub fn counts(&self) -> Counts {
        self.read(|contents, tree| contents.measures.counts(&contents.nodes, tree))
    }

    /// As [`Pattern::counts`], within a rectangle.
    pub fn counts_in(&self, area: &Rect) -> Counts {
        let area = Rect { corner: to_tree(&area.corner), ..area.clone() };
        self.read(|contents, tree| contents.measures.counts_in(&contents.nodes, tree, &area))
    }

    /// Whether any cell has a colour, or any other state above 1.
    #[doc(hidden)]
    pub fn has_colors(&self) -> bool {
        self.highest_state() > State::ALIVE
    }

    /// The highest state that any cell is in, which is [`State::DEAD`] only if the pattern is empty.
    pub fn highest_state(&self) -> State {
        self.read(|contents, tree| contents.measures.highest(&contents.nodes, tree))
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        let bounds = self.read(|contents, tree| contents.nodes.bounds(tree))?;
        Some(Rect { corner: to_board(&bounds.corner), ..bounds })
    }

    /// A fingerprint of every cell's position and state.
    pub fn digest(&self) -> Digest {
        self.read(|contents, tree| contents.measures.digest(&contents.nodes, tree))
    }
}

/// Patterns are equal when their cells are. Within one store that takes constant time.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.0, &other.0) {
            true
        } else if self.store().is(other.store()) {
            self.read(|contents, tree| tree == other.tree(&contents.nodes))
        } else {
            self.pack() == other.pack()
        }
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Pattern");
        fields.field("population", &self.population()).field("bounds", &self.bounds());
        fields.field("digest", &self.digest()).finish()
    }
}
