//! A tree on its way from one store to another, so that no two stores are ever locked at once.

use super::{Bitmap, Fault, Id, Kind, Level, Nodes, PLANES, Tree};
use crate::HashMap;

#[derive(PartialEq, Eq)]
enum Part {
    Empty,
    Bitmap(Box<Bitmap>),
    Layered(Box<[usize; PLANES]>),
    Branch([usize; 4]),
}

/// Distinct nodes, children first and the root last. Equal trees pack equally.
#[derive(PartialEq, Eq)]
pub struct Packed {
    parts: Vec<Part>,
    level: Level,
}

impl Packed {
    fn add(&mut self, nodes: &Nodes, id: Id, seen: &mut HashMap<Id, usize>) -> usize {
        if let Some(&number) = seen.get(&id) {
            return number;
        }
        let part = match id.kind() {
            _ if id.is_empty() => Part::Empty,
            Kind::Bitmap => Part::Bitmap(Box::new(*nodes.bitmap(id))),
            Kind::Layered => Part::Layered(Box::new(nodes.planes(id).map(|id| self.add(nodes, id, seen)))),
            Kind::Branch => Part::Branch(nodes.children(id).map(|id| self.add(nodes, id, seen))),
        };
        seen.insert(id, self.parts.len());
        self.parts.push(part);
        self.parts.len() - 1
    }
}

impl Nodes {
    pub fn pack(&self, tree: Tree) -> Packed {
        let mut packed = Packed { parts: Vec::new(), level: tree.level };
        packed.add(self, tree.id, &mut HashMap::default());
        packed
    }

    pub fn unpack(&mut self, packed: &Packed) -> Result<Tree, Fault> {
        let mut ids: Vec<Id> = Vec::with_capacity(packed.parts.len());
        for part in &packed.parts {
            self.reserve()?;
            ids.push(match part {
                Part::Empty => Id::EMPTY,
                Part::Bitmap(bitmap) => self.intern_bitmap(bitmap),
                Part::Layered(numbers) => self.intern_planes(numbers.map(|number| ids[number])),
                Part::Branch(numbers) => self.join(numbers.map(|number| ids[number]))?,
            });
        }
        Ok(Tree { id: ids.pop().unwrap_or_default(), level: packed.level })
    }
}
