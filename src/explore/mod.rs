//! Exploring a pattern: a camera onto it, a thread that runs it, and patterns to start from.
//!
//! Nothing here knows of a window, so all of it is tested without one.

// The window is the only user of most of this.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod ages;
mod background;
mod camera;
pub(crate) mod chart;
mod colors;
pub(crate) mod design;
pub(crate) mod edit;
pub(crate) mod export;
pub(crate) mod follow;
mod history;
pub(crate) mod identify;
pub(crate) mod library;
mod magnitudes;
mod picture;
mod runner;
mod soup;
mod span;
mod speed;
mod statistics;
mod tally;

pub(crate) use ages::Ages;
pub(crate) use background::Background;
pub(crate) use camera::{Camera, Pixel};
pub(crate) use colors::CellColors;
pub(crate) use magnitudes::distance;
pub(crate) use picture::{Inks, Picture};
pub(crate) use runner::{Recall, Runner, Status, Target};
pub(crate) use soup::{Soup, Symmetry};
pub(crate) use span::{Scale, Span};
pub(crate) use speed::Speed;
pub(crate) use statistics::Surveyor;
pub(crate) use tally::Tally;
