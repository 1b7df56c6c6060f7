//! Building with gliders: their lanes and timing, the inputs and outputs of parts, and snapping one onto the other.

mod glider;
mod port;
mod snap;
#[cfg(test)]
mod tests;
mod track;

pub use glider::{Glider, Relation};
pub use port::{Port, Signal};
pub use snap::{Snap, Snapper};
pub use track::Track;
