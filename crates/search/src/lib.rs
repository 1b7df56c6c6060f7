//! Running random soups to their end, and counting the objects that they leave.
//!
//! The soups are those of apgsearch, and the objects have Catagolue's apgcodes. A [`Census`] depends only on its
//! [`Settings`] and on its range of soups, so the censuses of adjacent ranges [add up](Census::append).
//!
//! ```
//! # mod hashland { pub use {engine, engine::life, hashland_search as search}; }
//! use hashland::engine::Control;
//! use hashland::life::Rule;
//! use hashland::search::{Census, Search, Settings, Symmetry};
//!
//! let settings = Settings::new(&Rule::LIFE, Symmetry::C1, "example")?;
//! let search = Search::start(Census::new(settings, 0), 200, None);
//! let census = search.finish(&Control::default())?;
//! assert_eq!(census.soups(), 0..200);
//! assert_eq!(census.objects()[0].apgcode, "xs4_33");
//! # Ok::<(), hashland::search::Error>(())
//! ```

#![warn(missing_docs)]

mod board;
mod census;
mod cycle;
mod error;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod objects;
mod pseudo;
mod report;
mod search;
mod settings;
mod settle;
mod soup;
#[cfg(test)]
mod tests;
mod track;

pub use census::{Census, ObjectCount};
pub use error::Error;
pub use search::Search;
pub use settings::Settings;
pub use soup::Symmetry;
