//! The user's folder of recordings, and the names of the files in it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{EXTENSION, Replay};
use engine::Store;
use platform::files::folders;

/// Where games are recorded.
pub fn path() -> PathBuf {
    folders::data().unwrap_or_else(|| std::env::temp_dir().join("hashland")).join("games")
}

/// A name for one more recording. If its folder cannot be made, writing the file will say why.
pub fn new_recording() -> PathBuf {
    let folder = path();
    _ = platform::files::create_dir_all(&folder);
    let now = humantime::format_rfc3339_millis(platform::time::now()).to_string().replace([':', '.'], "-");
    folder.join(now).with_extension(EXTENSION)
}

/// The file for a net game. A player who rejoins continues their earlier recording, unless its turns differ.
pub fn net_recording(folder: &Path, log: &Replay, player: &str, store: &Store) -> PathBuf {
    // If the folder cannot be made, writing the file will say why.
    _ = platform::files::create_dir_all(folder);
    let began = humantime::format_rfc3339_seconds(log.began.max(SystemTime::UNIX_EPOCH));
    let tag = xxhash_rust::xxh3::xxh3_64_with_seed(player.as_bytes(), log.setup.seed) as u32;
    let path = |copy: u32| {
        let name = format!("{began}-{:08x}", tag.wrapping_add(copy)).replace(':', "-");
        folder.join(name).with_extension(EXTENSION)
    };
    let is_earlier = |path| Replay::open(path, store).is_ok_and(|old| log.turns.starts_with(&old.turns));
    path((0..).find(|&copy| !path(copy).exists() || is_earlier(path(copy))).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Action, Mode, SealedTurn};

    #[test]
    fn a_recording_is_carried_on_only_by_its_own_player_and_never_loses_a_turn() {
        let (folder, store) = (tempfile::tempdir().unwrap(), Store::default());
        let path = |log: &Replay, player| net_recording(folder.path(), log, player, &store);
        let mut log = Replay::new(crate::Setup::new(Mode::Hotseat, 2));
        let turn = |action| (SealedTurn::of(&[action]), crate::Digest(0));
        log.turns.push(turn(Action::WAIT));
        let first = path(&log, "Ann");
        crate::replay::Recorder::resume(&first, &log).unwrap();
        assert_ne!(path(&log, "Bob"), first);
        for (turns, is_carried_on) in [
            (vec![turn(Action::WAIT), turn(Action::Hatch)], true),
            (vec![turn(Action::Hatch)], false),
            (vec![], false),
        ] {
            log.turns = turns;
            assert_eq!(path(&log, "Ann") == first, is_carried_on);
        }
    }
}
