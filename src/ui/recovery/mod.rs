//! Unsaved work, kept on disk so that it outlives a crash.
//!
//! Each piece of work has a [`RecoverySlot`]: a macrocell file, and beside it a note that says what it is. A
//! window keeps its note locked, and the system unlocks it however the process ends. So a slot that
//! can be locked is one that a crash left behind, however many windows are open.

mod autosave;
mod offer;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use platform::files::{self, File};
use serde::{Deserialize, Serialize};

pub(super) use autosave::Autosave;
use formats::Document;
pub(super) use offer::RecoveryOffer;

/// Where the slots are.
pub(super) fn folder() -> Option<PathBuf> {
    Some(platform::files::folders::data()?.join("recovery"))
}

/// What the work is called and where it belongs. It never changes in a slot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SlotNote {
    version: u32,
    title: String,
    path: Option<PathBuf>,
}

impl SlotNote {
    pub(super) fn new(title: &str, path: Option<&Path>) -> Self {
        let path =
            path.and_then(|path| std::path::absolute(path).ok()).filter(|path| path.to_str().is_some());
        Self { version: 1, title: title.into(), path }
    }
}

/// Dropping a slot leaves its files. Only [`RecoverySlot::discard`] removes them.
pub(super) struct RecoverySlot {
    pattern: PathBuf,
    note: SlotNote,
    lock: File,
}

impl RecoverySlot {
    fn create(folder: &Path, note: SlotNote) -> io::Result<Self> {
        files::create_dir_all(folder)?;
        let (mut lock, path) =
            tempfile::Builder::new().prefix("work-").suffix(".json").tempfile_in(folder)?.keep()?;
        if !files::try_lock(&lock) {
            return Err(io::Error::other("a file cannot be locked there"));
        }
        lock.write_all(&serde_json::to_vec(&note)?)?;
        lock.sync_all()?;
        Ok(Self { pattern: path.with_extension("mc"), note, lock })
    }

    /// Claims the latest slot that no window holds.
    fn abandoned(folder: &Path) -> Option<Self> {
        let paths = files::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut patterns: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|end| end == "mc")).collect();
        patterns.sort_by_cached_key(|path| written(path));
        patterns.into_iter().rev().find_map(|pattern| {
            // A note is missing if another tab of a browser took the slot of one that was asleep.
            let mut options = File::options();
            let lock = options
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(pattern.with_extension("json"))
                .ok()?;
            files::try_lock(&lock).then_some(())?;
            // The cells are worth having even if the note is damaged.
            let note = serde_json::from_reader(io::BufReader::new(&lock));
            let note = note.unwrap_or_else(|_| SlotNote::new("Untitled", None));
            pattern.exists().then_some(Self { pattern, note, lock })
        })
    }

    async fn write(&self, document: &Document) -> Result<(), formats::Error> {
        formats::save_async(&self.pattern, document).await
    }

    fn discard(self) {
        let _ = files::remove_file(&self.pattern);
        drop(self.lock);
        let _ = files::remove_file(self.pattern.with_extension("json"));
    }
}

fn written(path: &Path) -> Option<SystemTime> {
    files::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use formats::ReadOptions;

    fn document(rle: &str) -> Document {
        formats::read(rle.as_bytes(), "test", &ReadOptions::default()).unwrap()
    }

    #[test]
    fn only_a_slot_that_no_window_holds_is_offered_and_only_to_one() {
        let folder = tempfile::tempdir().unwrap();
        let [alive, crashed] = ["alive", "crashed"].map(|title| {
            let slot = RecoverySlot::create(folder.path(), SlotNote::new(title, None)).unwrap();
            platform::task::block_on(slot.write(&document("x = 3, y = 1\n3o!"))).unwrap();
            slot
        });
        assert!(RecoverySlot::abandoned(folder.path()).is_none());
        drop(crashed);
        let claimed = RecoverySlot::abandoned(folder.path()).unwrap();
        assert_eq!(claimed.note.title, "crashed");
        assert!(RecoverySlot::abandoned(folder.path()).is_none());
        claimed.discard();
        alive.discard();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_note_of_version_1_reads_as_it_always_has() {
        let note: SlotNote =
            serde_json::from_str(r#"{"version":1,"title":"a.rle","path":"/p/a.rle"}"#).unwrap();
        assert_eq!(note, SlotNote { version: 1, title: "a.rle".into(), path: Some("/p/a.rle".into()) });
    }

    #[test]
    fn the_latest_work_outlives_its_window_unless_it_was_discarded() {
        let folder = tempfile::tempdir().unwrap();
        let latest = document("#CXRLE Pos=-70,9 Gen=12\n#C Mine\nx = 3, y = 1, rule = HackOfLife\nABC!");
        let autosave = Autosave::new(Some(folder.path().into()));
        autosave.keep(document("x = 1, y = 1\no!"), SlotNote::new("first", None));
        autosave.discard();
        autosave.keep(document("x = 2, y = 1\n2o!"), SlotNote::new("second", None));
        autosave.keep(latest.clone(), SlotNote::new("second", None));
        drop(autosave);

        let slot = RecoverySlot::abandoned(folder.path()).unwrap();
        let found = formats::open(&slot.pattern, &ReadOptions::default()).unwrap();
        assert_eq!((slot.note.title.as_str(), &found.comments), ("second", &latest.comments));
        assert_eq!(found.universe.snapshot(), latest.universe.snapshot());
        let autosave = Autosave::new(Some(folder.path().into()));
        autosave.adopt(slot);
        autosave.discard();
        drop(autosave);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
