//! The board, and how it advances.
//!
//! A [`Pattern`] is an immutable set of cells, kept as a quadtree in a [`Store`], where equal
//! squares are stored once. A [`Universe`] gives a pattern a rule and a generation, and advances
//! it by one of two engines: HashLife, which remembers the future of every square it has seen, or
//! tiles, which step what is awake. Both use the same kernels and give the same cells.
//!
//! ```
//! use hashland::engine::{Store, Universe};
//! use hashland::life::{Generations, Point, Rule, State};
//!
//! let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (Point::new(x, y), State::ALIVE));
//! let mut universe = Universe::new(Store::default().empty().with_cells(glider)?, Rule::LIFE)?;
//! universe.advance(Generations::pow2(100))?;
//! let corner = universe.pattern().bounds().unwrap().corner;
//! assert_eq!(corner, Point::new(1u128 << 98, 1u128 << 98));
//! # Ok::<(), hashland::engine::Error>(())
//! ```

#![warn(missing_docs)]

mod bits;
mod byte_kernel;
mod canvas;
mod charge;
mod chooser;
mod clearance;
mod control;
mod edit;
mod error;
mod export;
mod far;
#[doc(hidden)]
pub mod fuzz;
mod hashlife;
mod import;
mod kernel;
pub mod life;
mod pattern;
mod pieces;
mod raster;
mod repeats;
mod resumable;
mod rule_kernel;
mod runs;
#[cfg(test)]
mod samples;
mod settings;
mod snapshot;
mod store;
mod tiles;
mod tree;
mod universe;
mod usage;

#[doc(hidden)]
pub use bits::bits;
pub use canvas::Canvas;
#[doc(hidden)]
pub use charge::Charge;
pub use control::Control;
pub use error::Error;
#[doc(hidden)]
pub use hashlife::can_run as hashlife_can_run;
#[doc(hidden)]
pub use import::{Macrocell, Refusal, TreeBuilder};
pub use kernel::Instructions;
#[doc(hidden)]
pub use kernel::{Place, SmallBoard, mix};
pub use pattern::Pattern;
#[doc(hidden)]
pub use pieces::piece_numbers;
pub use raster::{Raster, Shade, Viewport};
pub use resumable::{Advance, edit_resumably};
pub use runs::Run;
pub use settings::Engine;
pub use snapshot::Snapshot;
pub use store::Store;
pub use tree::{Blend, Digest};
pub use universe::Universe;

use settings::Settings;

type HashMap<K, V> = hashbrown::HashMap<K, V, ahash::RandomState>;
