//! The games that have been recorded, and the progress that they show.

mod catalog;
mod list;
mod progress;
pub(super) mod seating;
pub(super) mod stored;
mod summary;

#[cfg(test)]
mod tests;

pub(super) use catalog::{Catalog, Entry};
pub(super) use list::{List, details};
pub(super) use progress::Progress;
pub(super) use summary::{Summary, title_of};
