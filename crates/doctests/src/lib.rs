//! Stands in for `hashland` in the examples in the other crates' docs, so that they read as a user writes them.
//!
//! If those crates' tests depended on `hashland` itself, each change to the window would compile them again.

pub use {engine, engine::life, formats, game, game::replay};
