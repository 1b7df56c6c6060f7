//! New patterns from old. Each works on the tree, so its cost follows the distinct nodes that it
//! touches, not the cells.

use super::canvas::Patches;
use super::tree::{Fault, FillMode, Nodes, Tree, to_board, to_tree};
use super::{Blend, Error, Pattern, Store};
use crate::life::{Family, Point, Rect, State, Transform};

/// Edits fail only with [`Error::OutOfMemory`] or [`Error::TooLarge`].
impl Pattern {
    pub(super) fn edit(
        &self,
        mut edit: impl FnMut(&mut Nodes, Tree) -> Result<Tree, Fault> + Send,
    ) -> Result<Self, Error> {
        self.store().build_or_resume(self, false, |nodes| {
            let tree = edit(nodes, self.tree(nodes))?;
            self.store().keep_shrunk(nodes, tree)
        })
    }

    /// With some cells set. Where a position is given twice, the later state holds.
    pub fn with_cells(&self, cells: impl IntoIterator<Item = (Point, State)>) -> Result<Self, Error> {
        let mut patches = Patches::new(self.clone());
        for (point, state) in cells {
            patches.set(&to_tree(&point), state)?;
        }
        patches.flush().cloned()
    }

    /// With every cell of a rectangle in one state. [`State::DEAD`] clears it.
    pub fn filled(&self, area: &Rect, state: State) -> Result<Self, Error> {
        self.fill(area, FillMode::FillInside(state))
    }

    /// With nothing outside a rectangle.
    pub fn cropped(&self, area: &Rect) -> Result<Self, Error> {
        self.fill(area, FillMode::ClearOutside)
    }

    fn fill(&self, area: &Rect, mode: FillMode) -> Result<Self, Error> {
        let area = Rect { corner: to_tree(&area.corner), ..area.clone() };
        self.rebuild(|nodes, tree, progress| nodes.fill(tree, &area, mode, progress))
    }

    /// Moved by an offset.
    pub fn translated(&self, by: &Point) -> Result<Self, Error> {
        self.rebuild(|nodes, tree, progress| nodes.translate(tree, by, progress))
    }

    /// The move that makes this pattern another, if one does.
    #[doc(hidden)]
    pub fn shift_to(&self, other: &Self) -> Result<Option<Point>, Error> {
        let (Some(from), Some(to)) = (self.bounds(), other.bounds()) else {
            return Ok((self.is_empty() && other.is_empty()).then(Point::default));
        };
        let shift = &to.corner - &from.corner;
        let is_alike =
            (from.width, from.height) == (to.width, to.height) && self.population() == other.population();
        Ok((is_alike && self.translated(&shift)? == *other).then_some(shift))
    }

    /// With each cell where [`Transform::apply`] takes it.
    pub fn transformed(&self, transform: Transform) -> Result<Self, Error> {
        // The tree turns about a corner between four cells. That moves cell (0, 0), so it is moved back.
        let (swap, flip_x, flip_y) = transform.parts();
        let origin = to_tree(&Point::default());
        let (x, y) = if swap { (origin.y, origin.x) } else { (origin.x, origin.y) };
        let moved = to_board(&Point::new(if flip_x { -1 - x } else { x }, if flip_y { -1 - y } else { y }));
        self.rebuild(|nodes, tree, progress| nodes.transform(tree, transform, progress))?.translated(&-&moved)
    }

    /// With another pattern, from any store, laid on top.
    pub fn combined(&self, top: &Self, blend: Blend) -> Result<Self, Error> {
        let top = top.copied_to(self.store())?;
        self.rebuild(|nodes, tree, progress| nodes.combine(tree, top.tree(nodes), blend, progress))
    }

    /// With the state of each live cell replaced by what `map` gives for it.
    pub fn recolored(&self, map: impl Fn(State) -> State) -> Result<Self, Error> {
        let map: Vec<State> = (1..=self.highest_state().number()).map(State::from).map(map).collect();
        self.rebuild(|nodes, tree, progress| nodes.recolor(tree, &map, progress))
    }

    /// With the states of one family turned into those that mean the same in another, if they differ.
    #[doc(hidden)]
    pub fn carried_over(&self, from: Family, to: Family) -> Result<Self, Error> {
        if from.states().all(|state| from.convert(state, to) == state) {
            return Ok(self.clone());
        }
        self.recolored(|state| from.convert(state, to))
    }

    /// The same cells in a given store.
    pub fn copied_to(&self, store: &Store) -> Result<Self, Error> {
        if self.store().is(store) {
            return Ok(self.clone());
        }
        let packed = self.pack();
        store.build_pattern(|nodes| nodes.unpack(&packed))
    }
}
