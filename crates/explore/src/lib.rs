//! Exploring a pattern: a camera onto it, a thread that runs it, and patterns to start from.
//!
//! Nothing here knows of a window, so all of it is tested without one.

mod ages;
mod camera;
pub mod cell_shapes;
mod cells;
pub mod chart;
pub mod circuits;
pub mod close_up;
mod colors;
pub mod design;
pub mod edit;
pub mod export;
pub mod follow;
mod history;
mod icons;
pub mod identify;
pub mod library;
mod magnitudes;
pub mod numbers;
mod picture;
mod runner;
mod sampling;
mod soup;
mod span;
mod speed;
mod statistics;
mod tally;

pub use ages::Ages;
pub use camera::{Camera, Pixel};
pub use cells::differences;
pub use colors::CellColors;
pub use history::AdoptedRun;
pub use icons::icon_image;
pub use magnitudes::distance;
pub use picture::{Inks, Picture};
pub use runner::{Runner, Status, Target, UndoOutcome};
pub use soup::{Soup, Symmetry};
pub use span::{Scale, Span};
pub use speed::Speed;
pub use statistics::StatisticsTask;
pub use tally::Tally;
