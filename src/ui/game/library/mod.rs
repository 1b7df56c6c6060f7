//! The list of recorded games.

mod list;

#[cfg(test)]
mod tests;

pub(super) use list::{RecordingList, details};
