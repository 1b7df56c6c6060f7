//! The values that every other layer speaks in: rules, cell states, coordinates and generations.

mod chance;
mod family;
mod generations;
mod geometry;
mod grid;
mod rule;
mod rulestring;
mod state;
pub(crate) mod table;
mod truth;

pub use chance::Chance;
pub(crate) use family::{Family, Role};
pub use generations::{Generations, ParseGenerationsError};
pub use geometry::{Point, Rect, Transform};
pub use grid::{Grid, Size, Strip};
pub use rule::Rule;
pub use rulestring::ParseRuleError;
pub(crate) use rulestring::{shapes, suffix};
pub use state::State;
pub(crate) use table::{Neighborhood, Table};
pub(crate) use truth::Truth;

/// A coordinate or a difference of coordinates, of any size. x grows to the right, y downwards.
pub type Coord = dashu_int::IBig;

/// A number of cells, of any size.
pub type Count = dashu_int::UBig;
