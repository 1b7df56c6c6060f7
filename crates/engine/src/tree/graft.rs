//! Replacing many scattered nodes of one level in a single descent.

use dashu_int::ops::BitTest;

use super::locate::{Path, level_for};
use super::{Fault, Id, Level, Nodes, Tree, corner_of};
use crate::life::Point;

/// Gives the new node for one of the places, from that place's number and the node now there.
pub type Replace<'a> = &'a mut dyn FnMut(&mut Nodes, usize, Id) -> Result<Id, Fault>;

impl Nodes {
    /// Replaces nodes of the level. The places are distinct, and count such nodes from the origin.
    pub fn graft<'a>(
        &mut self,
        tree: Tree,
        level: Level,
        places: impl Iterator<Item = &'a Point> + Clone,
        replace: Replace<'_>,
    ) -> Result<Tree, Fault> {
        let corners = places.map(|place| corner_of(place, level));
        let needed = corners.clone().map(|corner| level_for(&corner)).fold(level + 1, Level::max);
        let tree = self.expand(tree, needed)?;
        let paths = corners.map(|corner| Path::to(&corner, tree.level).ok_or(Fault::TooDeep));
        let paths = paths.collect::<Result<Vec<Path>, Fault>>()?;
        let mut numbers: Vec<usize> = (0..paths.len()).collect();
        let id = Graft { nodes: self, level, paths, replace }.of(tree.id, tree.level, &mut numbers)?;
        Ok(Tree { id, ..tree })
    }
}

struct Graft<'a, 'b> {
    nodes: &'a mut Nodes,
    level: Level,
    paths: Vec<Path>,
    replace: Replace<'b>,
}

impl Graft<'_, '_> {
    fn of(&mut self, id: Id, level: Level, numbers: &mut [usize]) -> Result<Id, Fault> {
        let Some(&first) = numbers.first() else { return Ok(id) };
        if level == self.level {
            return (self.replace)(self.nodes, first, id);
        }
        let (north, south) = partition(numbers, |number| !self.paths[number].y.bit(level as usize - 1));
        let is_west = |number: usize| !self.paths[number].x.bit(level as usize - 1);
        let ((nw, ne), (sw, se)) = (partition(north, is_west), partition(south, is_west));
        let mut children = self.nodes.children(id);
        for (child, numbers) in children.iter_mut().zip([nw, ne, sw, se]) {
            *child = self.of(*child, level - 1, numbers)?;
        }
        self.nodes.join(children)
    }
}

/// Splits the numbers into those that pass a test and the others.
fn partition(numbers: &mut [usize], test: impl Fn(usize) -> bool) -> (&mut [usize], &mut [usize]) {
    let mut passed = 0;
    for at in 0..numbers.len() {
        if test(numbers[at]) {
            numbers.swap(passed, at);
            passed += 1;
        }
    }
    numbers.split_at_mut(passed)
}
