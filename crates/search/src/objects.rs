//! What each shape is, remembered from soup to soup.

use std::rc::Rc;
use std::sync::Arc;

use engine::life::Rule;
use engine::{Error, Place};
use explore::identify::Names;
use hashbrown::HashMap;

use crate::board::Board;
use crate::cycle::Cycle;
use crate::pseudo;
use crate::track::Track;

/// The shapes are forgotten when they have this many cells in all.
const MAX_REMEMBERED_CELLS: usize = 1 << 21;

/// What a census calls a strict object.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub apgcode: String,
    pub name: String,
}

/// Cells that repeat when they are alone.
pub(crate) struct Object {
    pub period: usize,
    pub track: Track,
    /// The strict objects that it is made of.
    pub labels: Vec<Label>,
}

pub(crate) struct ObjectCache {
    rule: Rule,
    board: Box<dyn Board>,
    names: Arc<Names>,
    known: HashMap<Box<[Place]>, Rc<Object>>,
    known_cells: usize,
}

impl ObjectCache {
    pub fn new(rule: &Rule, board: Box<dyn Board>, names: Arc<Names>) -> Self {
        Self { rule: rule.clone(), board, names, known: HashMap::new(), known_cells: 0 }
    }

    /// The object of a shape from [`to_shape`] at an even generation, if its period is at most `limit`.
    pub async fn object(&mut self, shape: &[Place], limit: usize) -> Result<Option<Rc<Object>>, Error> {
        match self.known.get(shape) {
            // The limit applies here too, so that no answer depends on the soups that came before.
            Some(object) => Ok((object.period <= limit).then(|| Rc::clone(object))),
            None => Box::pin(self.new_object(shape, limit)).await,
        }
    }

    async fn new_object(&mut self, shape: &[Place], limit: usize) -> Result<Option<Rc<Object>>, Error> {
        let Some(cycle) = Cycle::find(&mut *self.board, &self.rule, shape, limit).await? else {
            return Ok(None);
        };
        let mut labels = Vec::new();
        for mut part in pseudo::parts(&mut *self.board, &cycle, self.rule.reach()).await? {
            to_shape(&mut part);
            let part = self.object(&part, limit).await?.expect("an independent part repeats with the whole");
            labels.extend_from_slice(&part.labels);
        }
        if labels.is_empty() {
            let (apgcode, name) = self.names.of_phases(cycle.motion, cycle.distinct_phases());
            labels.push(Label { apgcode, name });
        }

        let object =
            Rc::new(Object { period: cycle.motion.period as usize, track: Track::of(&cycle), labels });
        self.known_cells += shape.len();
        if self.known_cells > MAX_REMEMBERED_CELLS {
            self.known.clear();
            self.known_cells = shape.len();
        }
        self.known.insert(shape.into(), Rc::clone(&object));
        Ok(Some(object))
    }
}

/// Moves some ordered cells so that the first is at the origin, and says where it was.
pub(crate) fn to_shape(cells: &mut [Place]) -> Place {
    let origin = cells[0];
    for cell in cells {
        *cell = Place { y: cell.y - origin.y, x: cell.x - origin.x };
    }
    origin
}
