//! Helping a player to act: aiming a shot, and carrying orders out turn by turn.

pub mod flight;
pub mod queue;
