//! The best that the player has done. It is drawn from the recordings, so a crash loses none of it, and
//! kept in a file of its own, so that deleting them loses none either.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Summary, stored};

/// The names of these fields are the file's keys, and so are kept for good.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    /// The fewest turns that each built-in challenge was won in, by its name.
    pub challenges: BTreeMap<String, u64>,
    /// The most levels won in one course, by the mode's name.
    pub levels: BTreeMap<String, u32>,
    /// What a later release added.
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

impl Progress {
    pub(super) fn count(&mut self, summary: &Summary) {
        let Some(standing) = summary.standing.as_ref().filter(|standing| standing.levels_won > 0) else {
            return;
        };
        if let Some(challenge) = &summary.challenge {
            let best = self.challenges.entry(challenge.clone()).or_insert(u64::MAX);
            *best = summary.turns.min(*best);
        } else if summary.mode != "challenge" {
            let best = self.levels.entry(summary.mode.clone()).or_default();
            *best = standing.levels_won.max(*best);
        }
    }

    /// Adds some games to the file, and returns all that it then holds. A file that cannot be understood
    /// is never written over.
    pub(super) fn keep<'a>(path: &Path, games: impl Iterator<Item = &'a Summary>) -> (Self, Option<String>) {
        let before = stored::read::<Self>(path);
        let mut after = before.as_ref().cloned().unwrap_or_default();
        games.for_each(|game| after.count(game));
        let kept = match before {
            Ok(before) if before != after => {
                stored::write(path, &Self { version: after.version.max(1), ..after.clone() })
            }
            unchanged => unchanged.map(drop),
        };
        (after, kept.err().map(|error| format!("Cannot keep your progress in {}: {error}", path.display())))
    }
}
