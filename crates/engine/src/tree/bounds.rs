//! The bounding box, found by walking down only the distinct nodes along each edge.

use super::{Bitmap, Id, LEAF_LEVEL, Nodes, Tree, side};
use crate::life::{Coord, Point, Rect};

impl Nodes {
    /// The smallest rectangle around the live cells, in tree coordinates.
    pub fn bounds(&self, tree: Tree) -> Option<Rect> {
        if tree.id.is_empty() {
            return None;
        }
        let columns = |bitmap: &Bitmap| bitmap.0.iter().fold(0, |any, row| any | row);
        let left = self.margin(tree, [[0, 2], [1, 3]], |bitmap| columns(bitmap).trailing_zeros());
        let right = self.margin(tree, [[1, 3], [0, 2]], |bitmap| columns(bitmap).leading_zeros());
        let top = self.margin(tree, [[0, 1], [2, 3]], |bitmap| bitmap.rows_in_use().trailing_zeros());
        let bottom = self.margin(tree, [[2, 3], [0, 1]], |bitmap| bitmap.rows_in_use().leading_zeros());
        let half = side(tree.level - 1);
        let last = &half - 1;
        let top_left = Point::new(left - &half, top - &half);
        Some(Rect::spanning(&top_left, &Point::new(&last - right, &last - bottom)))
    }

    /// The empty distance from one edge of the root. The `near` quadrants touch that edge.
    fn margin(&self, tree: Tree, [near, far]: [[usize; 2]; 2], in_leaf: impl Fn(&Bitmap) -> u32) -> Coord {
        let halves = |edge: &[Id], quadrants: [usize; 2]| -> Vec<Id> {
            let children = edge.iter().flat_map(|&id| quadrants.map(|quadrant| self.children(id)[quadrant]));
            children.filter(|id| !id.is_empty()).collect()
        };
        let (mut edge, mut margin) = (vec![tree.id], Coord::ZERO);
        for level in (LEAF_LEVEL..tree.level).rev() {
            let mut next = halves(&edge, near);
            if next.is_empty() {
                next = halves(&edge, far);
                margin += side(level);
            }
            next.sort_unstable();
            next.dedup();
            edge = next;
        }
        margin + edge.iter().map(|&leaf| in_leaf(self.live(leaf))).min().unwrap_or(0)
    }
}
