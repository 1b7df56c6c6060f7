//! What the file dialog lists of a folder.

use std::path::{Path, PathBuf};

use platform::files;

/// The most entries of a folder that are looked at.
const MAX_ENTRIES: usize = 200_000;

pub(super) struct ListedFile {
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) is_folder: bool,
}

/// The folders in a folder, and then the files that `is_wanted` takes, by name. Hidden ones are left out.
pub(super) fn read(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<ListedFile>, String> {
    let entries = files::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let listed = entries.flatten().take(MAX_ENTRIES).map(|entry| ListedFile {
        name: entry.file_name().to_string_lossy().into_owned(),
        is_folder: entry.path().is_dir(),
        path: entry.path(),
    });
    let is_shown =
        |file: &ListedFile| !file.name.starts_with('.') && (file.is_folder || is_wanted(&file.path));
    let mut listed: Vec<ListedFile> = listed.filter(is_shown).collect();
    listed.sort_by_cached_key(|file| (!file.is_folder, file.name.to_lowercase()));
    Ok(listed)
}

#[test]
fn folders_come_first_and_only_wanted_files_follow() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["b.rle", "A.MC.gz", "notes.txt", ".hidden.rle"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    std::fs::create_dir(folder.path().join("zoo")).unwrap();
    let names: Vec<_> =
        read(folder.path(), formats::names_patterns).unwrap().into_iter().map(|file| file.name).collect();
    assert_eq!(names, ["zoo", "A.MC.gz", "b.rle"]);
    assert!(read(&folder.path().join("gone"), |_| true).err().unwrap().contains("gone"));
}
