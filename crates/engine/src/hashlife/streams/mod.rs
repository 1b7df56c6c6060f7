//! Streams of spaceships that pass each other in opposite directions.
//!
//! Plain HashLife meets every part of one stream beside every part of the other, and so remembers nothing of use. Here
//! the ships that fly forward are kept in a layer of their own. Wherever the two layers are proved never to meet,
//! plain HashLife advances each alone. The idea is that of Adam P. Goucher's StreamLife.

mod axis;
mod lane_set;
mod motion;
mod pairs;
mod policy;
mod survey;
#[cfg(test)]
mod tests;

pub use pairs::{Pairs, layers_of};
pub use policy::StreamPolicy;
