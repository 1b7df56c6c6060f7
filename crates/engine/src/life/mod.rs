//! The values that every other layer speaks in: rules, cell states, coordinates and generations.
//!
//! Coordinates, counts and generations are exact at any size. They convert from the primitive integers
//! with `from`, and back with `try_from`.
//!
//! ```
//! use hashland::life::{Coord, Generations, Point, Rule};
//!
//! let rule: Rule = "Day & Night".parse()?;
//! assert_eq!(rule.to_string(), "B3678/S34678");
//! assert_eq!("1e3".parse::<Generations>()?, Generations::from(1000));
//!
//! let far = Point::new(Coord::ONE << 100, -7);
//! assert!(i64::try_from(&far.x).is_err());
//! assert_eq!(i64::try_from(&far.y)?, -7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appearance;
mod chance;
mod counts;
mod family;
mod generations;
mod geometry;
mod grid;
mod investigator;
mod isometry;
mod lattice;
mod rule;
#[doc(hidden)]
pub mod rule_table;
mod rulestring;
mod state;
mod super_states;
#[doc(hidden)]
pub mod table;
mod truth;
mod twist;
mod wide;

#[doc(hidden)]
pub use appearance::{Appearance, Icon, Rgb};
pub use chance::Chance;
pub use counts::Counts;
#[doc(hidden)]
pub use family::{Family, Role};
#[doc(hidden)]
pub use generations::coordinate;
pub use generations::{Generations, ParseGenerationsError};
pub use geometry::{Point, Rect, Transform};
pub use grid::{Grid, Size, Strip};
pub(crate) use isometry::{Area, Cell, Isometry};
#[doc(hidden)]
pub use lattice::Lattice;
pub use rule::Rule;
#[doc(hidden)]
pub use rule_table::RuleTable;
pub use rulestring::ParseRuleError;
#[doc(hidden)]
pub use rulestring::{shapes, split_grid, suffix};
pub use state::State;
#[doc(hidden)]
pub use table::{Neighborhood, Table};
pub(crate) use truth::Truth;
#[doc(hidden)]
pub use twist::Twist;
pub use twist::Twisted;
#[doc(hidden)]
pub use wide::{Sums, WideParts, WideRule, WideShape};

/// A coordinate or a difference of coordinates, of any size. x grows to the right, y downwards.
///
/// It is `dashu-int`'s signed integer, with all its operators and methods.
pub type Coord = dashu_int::IBig;

/// A number of cells, of any size.
///
/// It is `dashu-int`'s unsigned integer, so it converts only from unsigned numbers: `Count::from(5u8)`.
pub type Count = dashu_int::UBig;
