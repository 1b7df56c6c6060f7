//! An infinite-board Life engine, and the explorer and game built on it.

#[doc(hidden)]
pub mod cli;
pub mod engine;
mod explore;
pub mod formats;
pub mod life;
#[cfg(feature = "gui")]
mod ui;
