//! Replacing many scattered nodes of one level in a single descent.

use dashu_int::ops::BitTest;

use super::{Fault, Id, Level, MAX_LEVEL, Nodes, Tree};
use crate::life::{Coord, Point};
/// Gives the new node for one of the places, from that place's number and the node now there.
pub type Replace<'a> = &'a mut dyn FnMut(&mut Nodes, usize, Id) -> Result<Id, Fault>;

impl Nodes {
    /// Replaces nodes of the level. The places are distinct, and count such nodes from the origin.
    pub fn graft<'a>(
        &mut self,
        tree: Tree,
        level: Level,
        places: impl Iterator<Item = &'a Point>,
        replace: Replace<'_>,
    ) -> Result<Tree, Fault> {
        let places: Vec<[Coordinate<'_>; 2]> =
            places.map(|place| [&place.x, &place.y].map(Coordinate::new)).collect();
        let bits = places.as_flattened().iter().map(Coordinate::bit_len).max().unwrap_or(0);
        let tree = self.expand(tree, level + 1 + bits.min(MAX_LEVEL as usize) as Level)?;
        let mut numbers: Vec<usize> = (0..places.len()).collect();
        let id = Graft { nodes: self, level, root: tree.level, places, replace }.of(
            tree.id,
            tree.level,
            &mut numbers,
        )?;
        Ok(Tree { id, ..tree })
    }
}

/// A coordinate in two's complement. Nearly all are small, and those are much quicker to read.
enum Coordinate<'a> {
    Small(i64),
    Large(&'a Coord),
}

impl<'a> Coordinate<'a> {
    fn new(coordinate: &'a Coord) -> Self {
        i64::try_from(coordinate).map_or(Self::Large(coordinate), Self::Small)
    }

    /// The bits that it takes besides its sign.
    fn bit_len(&self) -> usize {
        match *self {
            Self::Small(number) => (i64::BITS - number.max(!number).leading_zeros()) as usize,
            Self::Large(number) => number.max(&!number).bit_len(),
        }
    }

    #[inline(always)]
    fn bit(&self, at: Level) -> bool {
        match self {
            Self::Small(number) => number >> at.min(i64::BITS - 1) & 1 == 1,
            Self::Large(number) => number.bit(at as usize),
        }
    }
}

struct Graft<'a, 'b> {
    nodes: &'a mut Nodes,
    level: Level,
    root: Level,
    places: Vec<[Coordinate<'a>; 2]>,
    replace: Replace<'b>,
}

impl Graft<'_, '_> {
    fn of(&mut self, id: Id, level: Level, numbers: &mut [usize]) -> Result<Id, Fault> {
        let Some(&first) = numbers.first() else { return Ok(id) };
        if level == self.level {
            return (self.replace)(self.nodes, first, id);
        }
        // The root's bit is the sign, which is set in the first half.
        let is_first = |number: usize, axis: usize| {
            self.places[number][axis].bit(level - 1 - self.level) == (level == self.root)
        };
        let (north, south) = partition(numbers, |number| is_first(number, 1));
        let is_west = |number: usize| is_first(number, 0);
        let ((nw, ne), (sw, se)) = (partition(north, is_west), partition(south, is_west));
        let mut children = self.nodes.children(id);
        for (child, numbers) in children.iter_mut().zip([nw, ne, sw, se]) {
            if !numbers.is_empty() {
                *child = self.of(*child, level - 1, numbers)?;
            }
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
