//! An infinite-board Life engine, and the explorer and game built on it.

#[doc(hidden)]
pub mod cli;
pub mod engine;
mod explore;
pub mod formats;
pub mod game;
pub mod life;
mod net;
pub mod replay;
#[cfg(feature = "gui")]
mod ui;
