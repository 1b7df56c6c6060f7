//! The best that the player has done. It is drawn from the recordings, so a crash loses none of it, and
//! kept in a file of its own, so that deleting them loses none either.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Summary, stored};
use game::Game;
use game::solution::Score;

/// The names of these fields are the file's keys, and so are kept for good.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    /// The fewest turns that each built-in challenge was won in, by its name.
    pub challenges: BTreeMap<String, u64>,
    /// The best of each figure in each built-in challenge. They may come from different solutions.
    pub bests: BTreeMap<String, Score>,
    /// The most levels won in one course, by the mode's name.
    pub levels: BTreeMap<String, u32>,
    /// What a later release added.
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

impl Progress {
    pub(super) fn include(&mut self, summary: &Summary) {
        let Some(standing) = summary.standing.as_ref().filter(|standing| standing.levels_won > 0) else {
            return;
        };
        if let Some(challenge) = &summary.challenge {
            let best = self.challenges.entry(challenge.clone()).or_insert(u64::MAX);
            *best = standing.score.turns.min(*best);
            let best = self.bests.entry(challenge.clone()).or_insert(standing.score);
            *best = best.best_with(standing.score);
        } else if summary.mode != "challenge" {
            let best = self.levels.entry(summary.mode.clone()).or_default();
            *best = standing.levels_won.max(*best);
        }
    }

    /// Adds a game that has just ended and is recorded in `folder`. Returns the progress before it.
    pub fn add(folder: &Path, game: &Game) -> Self {
        let (before, _) = Self::update_file(folder, std::iter::empty());
        // If this fails, the next look at the recordings says why.
        Self::update_file(folder, std::iter::once(&Summary::of_game(game)));
        before
    }

    /// Adds some games to the file beside their folder, and returns all that it then holds. A file that cannot be
    /// understood is never written over.
    pub(super) fn update_file<'a>(
        folder: &Path,
        games: impl Iterator<Item = &'a Summary>,
    ) -> (Self, Option<String>) {
        let path = &folder.with_file_name("progress.json");
        let before = stored::read::<Self>(path);
        let mut after = before.as_ref().cloned().unwrap_or_default();
        games.for_each(|game| after.include(game));
        let kept = match before {
            Ok(before) if before != after => {
                stored::write(path, &Self { version: after.version.max(1), ..after.clone() })
            }
            unchanged => unchanged.map(drop),
        };
        (after, kept.err().map(|error| format!("Cannot keep your progress in {}: {error}", path.display())))
    }
}
