//! The values that every other layer speaks in: rules, cell states, coordinates and generations.

mod generations;
mod geometry;
mod grid;
mod rule;
mod rulestring;
mod state;

pub use generations::{Generations, ParseGenerationsError};
pub use geometry::{Point, Rect, Transform};
pub use grid::{Grid, Size};
pub use rule::{Chance, Rule};
pub use rulestring::ParseRuleError;
pub use state::State;

/// A coordinate or a difference of coordinates, of any size. x grows to the right, y downwards.
pub type Coord = dashu_int::IBig;

/// A number of cells, of any size.
pub type Count = dashu_int::UBig;
