//! The games that have been recorded, and the progress that they show.

mod catalog;
mod progress;
pub mod seating;
pub(crate) mod stored;
mod summary;

pub use catalog::{Catalog, Entry};
pub use progress::Progress;
pub use summary::{Summary, title_of};
