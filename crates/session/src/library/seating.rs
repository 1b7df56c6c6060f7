//! Which seats of a recorded game bots had, and whether it was taken over from another recording.
//! A recording holds only actions, so this is a file beside it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stored;
use crate::names::{name_in, named};
use game::Strength;

#[derive(Default, Serialize, Deserialize)]
struct Seating {
    version: u32,
    /// A strength's name, or null for a human.
    bots: Vec<Option<String>>,
    #[serde(default)]
    is_takeover: bool,
}

pub(super) fn path_beside(recording: &Path) -> PathBuf {
    recording.with_added_extension("seats")
}

/// If this fails, resuming the game asks who sits where.
pub fn note(recording: &Path, bots: &[Option<Strength>], is_new_takeover: bool) {
    let name = |bot: &Option<Strength>| name_in(&Strength::NAMED, bot.as_ref()?).map(String::from);
    let is_takeover = is_new_takeover || is_takeover(recording);
    let seating = Seating { version: 1, bots: bots.iter().map(name).collect(), is_takeover };
    let _ = stored::write(&path_beside(recording), &seating);
}

pub(super) fn is_takeover(recording: &Path) -> bool {
    stored::read::<Seating>(&path_beside(recording)).is_ok_and(|seating| seating.is_takeover)
}

/// The bots of a game with so many seats, if they are known.
pub fn recall(recording: &Path, seats: usize) -> Option<Vec<Option<Strength>>> {
    let Seating { bots, .. } = stored::read(&path_beside(recording)).ok()?;
    let bot = |name: &Option<String>| match name {
        Some(name) => named(&Strength::NAMED, Some(name)).map(Some),
        None => Some(None),
    };
    bots.iter().map(bot).collect::<Option<Vec<_>>>().filter(|bots| bots.len() == seats)
}

/// A human in the first seat, and bots in the others.
pub fn guess(seats: usize) -> Vec<Option<Strength>> {
    (0..seats).map(|index| (index > 0).then(Strength::default)).collect()
}
