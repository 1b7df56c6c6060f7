//! The period and the apgcode of a pattern that repeats as a whole, without the cost of a census.

use std::sync::LazyLock;

use hashbrown::HashMap;
use parking_lot::Mutex;
use platform::task::block_on;

use super::{Kind, Motion, Simulator, UnknownReason, code, identify, simplified};
use crate::cells::{Cells, list, normalized};
use engine::life::{Grid, Rule};
use engine::{Control, Error, Pattern, Universe};

/// Periods up to this are found by stepping. Longer ones take a full search.
const SHORT_PERIOD: u64 = 16;
const MAX_KNOWN_CELLS: u32 = 100;
const MAX_KNOWN_SHAPES: usize = 4096;

/// A rule, and cells with their corner at the origin.
type Shape = (Rule, Cells);

/// The answers for small objects with short periods. A search asks about the same few again and again.
static KNOWN: LazyLock<Mutex<HashMap<Shape, Repetition>>> = LazyLock::new(Mutex::default);

/// How a still life, an oscillator or a spaceship repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repetition {
    /// Its period and its shift.
    pub motion: Motion,
    /// As in [`Identity`](super::Identity).
    pub apgcode: Option<String>,
}

impl Repetition {
    /// `None` unless the pattern is found to repeat within `reach` generations. For a short period this is much
    /// quicker than [`Identity::within`](super::Identity::within), and it gives the same answer.
    pub fn of(universe: &Universe, reach: u64, control: &Control) -> Result<Option<Self>, Error> {
        block_on(Self::of_async(universe, reach, control))
    }

    /// As [`Repetition::of`], as work that can pause.
    #[doc(hidden)]
    pub async fn of_async(universe: &Universe, reach: u64, control: &Control) -> Result<Option<Self>, Error> {
        if universe.rule().is_fuzzy() {
            return Ok(None);
        }
        let (simple, _) = simplified(universe)?;
        let start = simple.pattern().clone();
        if start.is_empty() {
            return Ok(None);
        }
        let shape = shape_of(&simple);
        let known = shape.as_ref().and_then(|shape| KNOWN.lock().get(shape).cloned());
        if let Some(known) = known
            && reach >= SHORT_PERIOD
        {
            return Ok(Some(known));
        }
        let sim = Simulator::new(simple, control);
        if let Some(motion) = short_motion(&sim, &start, reach.min(SHORT_PERIOD)).await? {
            let apgcode = match sim.on_the_plane() {
                Some(plane) => code::canonical(&plane, &start, motion).await?,
                None => None,
            };
            let repetition = Self { motion, apgcode };
            if let Some(shape) = shape {
                remember(shape, repetition.clone());
            }
            return Ok(Some(repetition));
        }
        let identity = identify(universe, reach, control, drop).await;
        if let Kind::Unknown(UnknownReason::Stopped { cause, .. }) = identity.kind {
            return Err(cause);
        }
        Ok(identity.kind.cycle().map(|motion| Self { motion, apgcode: identity.apgcode }))
    }
}

/// `None` for a large pattern, and where the answer could depend on its place or its generation.
fn shape_of(simple: &Universe) -> Option<Shape> {
    let rule = simple.rule();
    if rule.grid() != Grid::Plane || rule.alternates() || simple.population() > MAX_KNOWN_CELLS.into() {
        return None;
    }
    Some((rule.clone(), normalized(list(simple.pattern())?, rule.lattice()).0))
}

fn remember(shape: Shape, repetition: Repetition) {
    let mut known = KNOWN.lock();
    if known.len() >= MAX_KNOWN_SHAPES {
        known.clear();
    }
    known.insert(shape, repetition);
}

async fn short_motion(sim: &Simulator<'_>, start: &Pattern, longest: u64) -> Result<Option<Motion>, Error> {
    let mut universe = sim.start(start)?;
    for period in 1..=longest {
        let board = sim.advance(&mut universe, 1).await?;
        if period.is_multiple_of(sim.rule_period())
            && let Some(shift) = sim.shift(start, &board)?
        {
            return sim.halved(start, Motion { period, shift }).await.map(Some);
        }
    }
    Ok(None)
}
