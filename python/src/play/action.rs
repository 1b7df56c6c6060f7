//! What a player does in a turn. Users see this class as it is.

use pyo3::prelude::*;

use crate::errors::{Failure, Result};
use crate::integers::Integer;
use game::Direction;

/// What one player does in one turn.
#[pyclass(frozen, eq, hash, from_py_object, module = "hashland.game")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Action(pub game::Action);

fn direction(dx: Integer, dy: Integer) -> Result<Direction> {
    Ok(Direction::toward(dx.within("dx", -1..=1)?, dy.within("dy", -1..=1)?))
}

#[pymethods]
impl Action {
    #[classattr]
    const WAIT: Self = Self(game::Action::WAIT);
    #[classattr]
    const HATCH: Self = Self(game::Action::Hatch);
    #[classattr]
    const HARVEST: Self = Self(game::Action::Harvest);
    #[classattr]
    const SURRENDER: Self = Self(game::Action::Surrender);
    #[classattr]
    const STASIS: Self = Self(game::Action::Stasis);
    #[classattr]
    const PROCEED: Self = Self(game::Action::Proceed);

    /// Go to a neighbouring square. `dx` and `dy` are each -1, 0 or 1.
    #[staticmethod]
    #[pyo3(name = "move")]
    fn move_by(dx: Integer, dy: Integer) -> Result<Self> {
        Ok(Self(game::Action::Move(direction(dx, dy)?)))
    }

    /// Put a seed on a neighbouring square, or with (0, 0) underfoot.
    #[staticmethod]
    fn plant(dx: Integer, dy: Integer) -> Result<Self> {
        Ok(Self(game::Action::Plant(direction(dx, dy)?)))
    }

    /// Advance many generations at once, if every player asks to and no seed is planted.
    #[staticmethod]
    fn leap(generations: Integer) -> Result<Self> {
        Ok(Self(game::Action::Leap(generations.within("a leap", 1..=u64::MAX)?)))
    }

    /// After a win in the campaign, go on with one of the blueprints on offer, counted from 0.
    #[staticmethod]
    fn choose(blueprint: Integer) -> Result<Self> {
        Ok(Self(game::Action::Choose(blueprint.within("a blueprint's number", 0..=u8::MAX)?)))
    }

    /// The action of one of the game's keys, as in a script for `hashland match`.
    #[staticmethod]
    fn from_key(key: char) -> Result<Self> {
        game::Action::from_key(key)
            .map(Self)
            .ok_or_else(|| Failure::invalid(format!("{key:?} is no key of the game")))
    }

    fn __repr__(&self) -> String {
        match self.0 {
            game::Action::WAIT => "Action.WAIT".to_owned(),
            game::Action::Move(direction) => format!("Action.move{:?}", direction.offset()),
            game::Action::Plant(direction) => format!("Action.plant{:?}", direction.offset()),
            game::Action::Leap(generations) => format!("Action.leap({generations})"),
            game::Action::Choose(blueprint) => format!("Action.choose({blueprint})"),
            game::Action::Orders(orders) => {
                let pieces: Vec<&str> = orders.iter().map(|order| order.piece().name()).collect();
                format!("<Action: build {pieces:?}>")
            }
            constant => format!("Action.{}", format!("{constant:?}").to_uppercase()),
        }
    }
}
