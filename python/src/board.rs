//! Cells with their rule, generation and seed, as a value.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;

use crate::choices::named;
use crate::errors::{Failure, Result};
use crate::grids::{check_within_grid, wrapped};
use crate::integers::{Area, Integer, area_of, rect_of};
use crate::rule::{Rule, state_of};
use crate::{resources, work};
use engine::life::{Generations, Point, State, Transform};
use engine::{Blend, Error, Pattern, Snapshot, Universe, edit_resumably};

/// The names that lifelib and Golly's scripts have for the transforms.
const TRANSFORMS: [(&str, Transform); 12] = [
    ("identity", Transform::Identity),
    ("rot90", Transform::RotateLeft),
    ("rot180", Transform::RotateHalf),
    ("rot270", Transform::RotateRight),
    ("flip_x", Transform::FlipX),
    ("flip_y", Transform::FlipY),
    ("swap_xy", Transform::Transpose),
    ("swap_xy_flip", Transform::AntiTranspose),
    ("rccw", Transform::RotateLeft),
    ("rcw", Transform::RotateRight),
    ("flip", Transform::RotateHalf),
    ("transpose", Transform::Transpose),
];

pub fn transform_named(name: &str) -> Result<Transform> {
    named("transform", name, TRANSFORMS)
}

#[pyclass(frozen, module = "hashland._native")]
pub struct Board(pub Snapshot);

impl From<Universe> for Board {
    fn from(universe: Universe) -> Self {
        Self(universe.snapshot())
    }
}

impl Board {
    pub fn cells(&self) -> &Pattern {
        self.0.pattern()
    }

    /// A universe that is ready to run, in the process's present store.
    pub fn universe(&self) -> std::result::Result<Universe, Error> {
        let mut universe = Universe::from(self.0.clone());
        let store = resources::store();
        if !self.cells().store().is(&store) {
            universe.set_pattern(self.cells().copied_to(&store)?)?;
        }
        universe.set_threads(resources::threads());
        resources::before_running(universe.pattern());
        Ok(universe)
    }

    /// Other cells under the same rule, at the same generation.
    pub fn with_cells(&self, cells: Pattern) -> std::result::Result<Self, Error> {
        let mut universe = Universe::from(self.0.clone());
        universe.set_pattern(cells.copied_to(&resources::store())?)?;
        Ok(universe.into())
    }

    /// As [`Board::with_cells`], but refuses to lose any.
    pub fn with_all_cells(&self, cells: Pattern) -> Result<Self> {
        check_within_grid(&cells, self.0.rule())?;
        Ok(self.with_cells(cells)?)
    }

    /// Moves the cells. They go round a torus, and may not leave any other bounded grid.
    fn moved(
        &self,
        py: Python<'_>,
        movement: impl Fn(&Pattern) -> std::result::Result<Pattern, Error> + Sync,
    ) -> Result<Self> {
        let grid = self.0.rule().grid();
        work::run(py, async |control| {
            self.with_all_cells(edit_resumably(control, || wrapped(movement(self.cells())?, grid)).await?)
        })
    }

    /// Refuses another board whose cells mean something else than this one's.
    pub fn check_compatible(&self, other: &Self) -> Result<()> {
        let (rule, other_rule) = (self.0.rule(), other.0.rule());
        if rule != other_rule && rule.to_string() == other_rule.to_string() {
            return Err(Failure::invalid(format!(
                "two different tables are both named {rule}; convert one by with_rule"
            )));
        } else if rule != other_rule {
            let message = format!(
                "the patterns have different rules, {rule} and {other_rule}; convert one by with_rule"
            );
            return Err(Failure::invalid(message));
        }
        if self.has_other_background(other) {
            let message = format!(
                "{rule} inverts the background in each generation, so an odd and an even one do not mix"
            );
            return Err(Failure::invalid(message));
        }
        Ok(())
    }

    /// What decides the future besides the cells and the rule: as much of the generation and the seed as matters.
    fn relevant_generation_and_seed(&self) -> (Generations, u64) {
        let (rule, generation) = (self.0.rule(), self.0.generation());
        if rule.is_fuzzy() {
            return (generation.clone(), self.0.seed());
        }
        (u64::from(rule.alternates() && generation.is_odd()).into(), 0)
    }

    fn edited(
        &self,
        py: Python<'_>,
        edit: impl Fn(&Pattern) -> std::result::Result<Pattern, Error> + Sync,
    ) -> Result<Self> {
        work::edit(py, || self.with_cells(edit(self.cells())?))
    }

    /// A set operation. Its result is a new start, and keeps only as much of the generation as the rule needs.
    fn combined(&self, py: Python<'_>, other: &Self, blend: Blend) -> Result<Self> {
        self.check_compatible(other)?;
        let combined = self.edited(py, |cells| cells.combined(other.cells(), blend))?;
        let mut universe = Universe::from(combined.0);
        universe.set_generation(self.relevant_generation_and_seed().0);
        Ok(universe.into())
    }
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn empty(py: Python<'_>, rule: &Rule) -> Result<Self> {
        work::query(py, || Ok(Universe::new(resources::store().empty(), rule.0.clone())?.into()))
    }

    fn rule(&self) -> Rule {
        Rule(self.0.rule().clone())
    }

    fn generation(&self) -> Integer {
        self.0.generation().count().clone().into()
    }

    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    fn population(&self, py: Python<'_>) -> Result<Integer> {
        work::query(py, || Ok(self.cells().population().into()))
    }

    fn counts(&self, py: Python<'_>) -> Result<Vec<(u8, Integer)>> {
        let counts = work::query(py, || Ok(self.cells().counts()))?;
        let present = counts.iter().filter(|(_, count)| !count.is_zero());
        Ok(present.map(|(state, count)| (state.number(), count.clone().into())).collect())
    }

    fn bounds(&self, py: Python<'_>) -> Result<Option<Area>> {
        work::query(py, || Ok(self.cells().bounds().map(area_of)))
    }

    fn digest(&self, py: Python<'_>) -> Result<String> {
        work::query(py, || Ok(self.cells().digest().to_string()))
    }

    fn cell(&self, py: Python<'_>, x: Integer, y: Integer) -> Result<u8> {
        work::query(py, || Ok(self.cells().cell(&Point::new(x.0, y.0)).number()))
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> Result<bool> {
        if self.0.rule() != other.0.rule()
            || self.relevant_generation_and_seed() != other.relevant_generation_and_seed()
        {
            return Ok(false);
        }
        work::query(py, || Ok(self.cells() == other.cells()))
    }

    fn hash_value(&self, py: Python<'_>) -> Result<i64> {
        let digest = work::query(py, || Ok(self.cells().digest()))?;
        let mut hasher = DefaultHasher::new();
        (digest.to_u64(), self.0.rule(), self.relevant_generation_and_seed()).hash(&mut hasher);
        Ok(hasher.finish().cast_signed())
    }

    fn advanced(&self, py: Python<'_>, generations: Integer) -> Result<Self> {
        let generations = Generations::from(generations.count("the number of generations")?);
        if generations > Generations::pow2(Generations::MAX_EXPONENT) {
            return Err(Failure::too_large(format!(
                "an advance is at most 2^{} generations",
                Generations::MAX_EXPONENT
            )));
        }
        work::run(py, async |control| {
            let mut universe = self.universe()?;
            universe.advance_async(generations, control).await?;
            Ok(universe.into())
        })
    }

    fn union(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, other, Blend::Or)
    }

    fn intersection(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, other, Blend::Mask)
    }

    fn difference(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, other, Blend::Erase)
    }

    fn symmetric_difference(&self, py: Python<'_>, other: &Self) -> Result<Self> {
        self.combined(py, other, Blend::Xor)
    }

    /// Whether the rule inverts the background in each generation, and the two generations differ in that.
    fn has_other_background(&self, other: &Self) -> bool {
        self.0.rule().alternates() && self.0.generation().is_odd() != other.0.generation().is_odd()
    }

    fn is_subset(&self, py: Python<'_>, other: &Self) -> Result<bool> {
        self.check_compatible(other)?;
        work::edit(py, || Ok(other.cells().combined(self.cells(), Blend::Mask)? == *self.cells()))
    }

    fn shifted(&self, py: Python<'_>, x: Integer, y: Integer) -> Result<Self> {
        let offset = Point::new(x.0, y.0);
        self.moved(py, |cells| cells.translated(&offset))
    }

    fn transformed(&self, py: Python<'_>, name: &str) -> Result<Self> {
        let transform = transform_named(name)?;
        self.moved(py, |cells| cells.transformed(transform))
    }

    fn cropped(&self, py: Python<'_>, area: Area) -> Result<Self> {
        let area = rect_of(area)?;
        self.edited(py, |cells| cells.cropped(&area))
    }

    fn filled(&self, py: Python<'_>, area: Area, state: i64) -> Result<Self> {
        let (area, state) = (rect_of(area)?, state_of(state, self.0.rule())?);
        self.edited(py, |cells| cells.filled(&area, state))
    }

    fn recolored(&self, py: Python<'_>, changes: Vec<(i64, i64)>) -> Result<Self> {
        let mut new_states: [State; 256] = std::array::from_fn(|number| State::from(number as u8));
        for (old, new) in changes {
            if old == 0 {
                return Err(Failure::invalid("the dead state 0 cannot be changed; use fill"));
            }
            new_states[usize::from(state_of(old, self.0.rule())?.number())] = state_of(new, self.0.rule())?;
        }
        self.edited(py, |cells| cells.recolored(|state| new_states[usize::from(state.number())]))
    }

    fn with_rule(&self, py: Python<'_>, rule: &Rule) -> Result<Self> {
        work::query(py, || check_within_grid(self.cells(), &rule.0))?;
        work::edit(py, || {
            let mut universe = Universe::from(self.0.clone());
            universe.set_rule(rule.0.clone())?;
            Ok(universe.into())
        })
    }

    fn with_generation(&self, generation: Integer) -> Result<Self> {
        let mut universe = Universe::from(self.0.clone());
        universe.set_generation(generation.count("a generation")?.into());
        Ok(universe.into())
    }

    fn with_seed(&self, seed: Integer) -> Result<Self> {
        let mut universe = Universe::from(self.0.clone());
        universe.set_seed(seed.within("a seed", 0..=u64::MAX)?);
        Ok(universe.into())
    }
}
