//! Counting objects by their apgcodes, and keeping where each one is.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::code;
use super::names::Names;
use super::objects::{Object, ObjectFinder, Part};
use crate::cells::{Cells, bounds_of, draw, groups, sorted};
use engine::Error;
use engine::life::{Coord, Count, Point, Rect};

/// The objects on a board, with the commonest kind first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// A row for each kind of object.
    pub rows: Vec<CensusRow>,
    /// The generation at which the objects are placed, counted from the pattern that was given.
    pub after: u64,
}

/// All the objects with one apgcode. Objects that have none share a row if they have the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// The common name, or else a description.
    pub name: String,
    /// Catagolue's code, if the rule has codes and the object is small enough.
    pub apgcode: Option<String>,
    /// There is at least one.
    pub objects: Vec<CensusObject>,
}

/// One object of a census.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusObject {
    part: Part,
    /// The part's own time at the census's generation.
    time: i64,
    /// Where the part's origin is on the board.
    origin: Point,
}

impl CensusObject {
    /// Its bounding box, some generations after those of the census.
    pub fn bounds(&self, later: &Count) -> Rect {
        let motion = self.part.object.motion;
        let periods = Coord::from(later / motion.period);
        let cells: Cells = self.part.at(self.time + (later % motion.period) as i64).collect();
        let bounds = bounds_of(&cells).unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
        let travel = Point::new(&periods * motion.shift.0, &periods * motion.shift.1);
        Rect { corner: &(&bounds.corner + &travel) + &self.origin, ..bounds }
    }

    /// The nearest of the eight points of the compass, such as `NE`, if it moves. North is up.
    pub fn direction(&self) -> Option<&'static str> {
        self.part.object.motion.direction()
    }

    /// The places of its cells, in the phase that has the fewest.
    pub fn shape(&self) -> impl Iterator<Item = [i64; 2]> {
        let phase = self.part.object.phases.iter().min_by_key(|phase| phase.len());
        phase.into_iter().flatten().map(|&(x, y, _)| [x, y])
    }
}

/// What tells rows apart: the apgcode and the name.
type RowKey = (Option<String>, String);

impl Census {
    /// Counts parts whose time 0 is generation `age`, and places them at generation `after`.
    pub(super) async fn of(
        finder: &mut ObjectFinder<'_>,
        parts: &[Part],
        age: u64,
        after: u64,
    ) -> Result<Self, Error> {
        let names = Names::under(finder.sim);
        let mut keys: HashMap<usize, RowKey> = HashMap::new();
        let mut rows: BTreeMap<RowKey, Vec<CensusObject>> = BTreeMap::new();
        for part in parts {
            for part in split(finder, part).await? {
                // The finder keeps every object alive, and has one for each shape.
                let address = Arc::as_ptr(&part.object).addr();
                let key = match keys.get(&address) {
                    Some(key) => key.clone(),
                    None => (apgcode(finder, &part.object).await?, names.of_object(&part.object)),
                };
                keys.insert(address, key.clone());
                let object = CensusObject { part, time: after as i64 - age as i64, origin: Point::default() };
                rows.entry(key).or_default().push(object);
            }
        }
        let rows = rows.into_iter().map(|((apgcode, name), objects)| CensusRow { name, apgcode, objects });
        Ok(Self::in_order(rows.collect(), after))
    }

    fn in_order(mut rows: Vec<CensusRow>, after: u64) -> Self {
        rows.retain(|row| !row.objects.is_empty());
        // Of those that are equally common here, a larger object is the rarer in general.
        rows.sort_by_cached_key(|row| {
            (std::cmp::Reverse(row.objects.len()), row.objects[0].shape().count(), row.name.clone())
        });
        Self { rows, after }
    }

    /// For each object of `other`, removes one of the same kind and direction.
    pub(super) fn without(mut self, other: &Self) -> Self {
        for removed in &other.rows {
            let is_same = |row: &&mut CensusRow| row.apgcode == removed.apgcode && row.name == removed.name;
            let Some(row) = self.rows.iter_mut().find(is_same) else { continue };
            for direction in removed.objects.iter().map(CensusObject::direction) {
                if let Some(at) = row.objects.iter().rposition(|object| object.direction() == direction) {
                    row.objects.remove(at);
                }
            }
        }
        Self::in_order(self.rows, self.after)
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = &CensusObject> {
        self.rows.iter().flat_map(|row| &row.objects)
    }

    /// Says where on the board the origin of the search was.
    pub(super) fn set_origin(&mut self, origin: &Point) {
        for object in self.rows.iter_mut().flat_map(|row| &mut row.objects) {
            object.origin.clone_from(origin);
        }
    }
}

async fn apgcode(finder: &ObjectFinder<'_>, object: &Object) -> Result<Option<String>, Error> {
    let Some(plane) = &finder.plane else { return Ok(None) };
    code::canonical(plane, &draw(&finder.store, object.phases[0].iter().copied())?, object.motion).await
}

/// Parts that lie close, such as the blinkers of a traffic light, are counted apart if each could do
/// without the others.
pub(super) async fn split(finder: &mut ObjectFinder<'_>, part: &Part) -> Result<Vec<Part>, Error> {
    let cells: Cells = part.at(0).collect();
    let period = part.object.motion.period;
    let envelope = || (0..period as i64).flat_map(|time| part.at(time));
    let reach = finder.sim.rule.reach();
    for groups in [
        groups(&cells, envelope(), reach),
        groups(&cells, envelope(), 2 * reach),
        groups(&cells, part.at(0), 2 * reach),
    ] {
        if groups.len() > 1
            && let Some(pieces) = finder.parts(groups, period).await?
            && (1..=period as i64)
                .all(|time| sorted(pieces.iter().flat_map(|piece| piece.at(time))) == sorted(part.at(time)))
        {
            return Ok(pieces);
        }
    }
    Ok(vec![part.clone()])
}
