//! Helping a player to act: placing and aiming a blueprint, previewing a move, and carrying orders out.

pub mod draft;
pub mod flight;
mod harvest;
pub mod impact;
pub mod leap;
pub mod orders;
pub mod outlook;
pub mod queue;
pub mod siege;
pub mod siege_outlook;
pub mod undo;
