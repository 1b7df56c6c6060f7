//! The list of recorded games.

mod list;

#[cfg(test)]
mod tests;

pub(super) use list::{List, details};
pub(super) use session::library::{Catalog, Entry, Progress, Summary, seating, title_of};
