//! An infinite-board Life engine, and the explorer and game built on it.

pub mod engine;
pub mod life;
