//! Helping a player to act: placing and aiming a blueprint, previewing a move, and carrying orders out.

pub mod draft;
pub mod flight;
pub mod leap;
pub mod orders;
pub mod outlook;
pub mod queue;
