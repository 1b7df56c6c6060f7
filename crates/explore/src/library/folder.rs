//! The pattern files in a folder and the folders below it, known by their names alone.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::search_key;
use formats::names_patterns;

pub struct File {
    pub path: PathBuf,
    /// The [`search_key`] of the path below the folder.
    pub key: String,
}

pub struct Folder {
    /// In the order of their paths, whatever their case.
    pub files: Vec<File>,
    /// Why some files or all may be missing.
    pub problem: Option<String>,
}

impl Folder {
    /// The most files and folders, of any kind, that one scan looks at.
    const MAX_VISITS: usize = 200_000;

    /// Lists a folder. Links are followed, and hidden files are passed over.
    pub fn scan(root: &Path) -> Self {
        let mut files = Vec::new();
        let mut problem = None;
        let mut walk = WalkDir::new(root).follow_links(true).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        for entry in walk.by_ref().take(Self::MAX_VISITS) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && names_patterns(entry.path()) => {
                    let below = entry.path().strip_prefix(root).unwrap_or(entry.path());
                    files.push(File { key: search_key(&below.to_string_lossy()), path: entry.into_path() });
                }
                Ok(_) => {}
                Err(error) => {
                    let cause = error.io_error().map(io::Error::to_string);
                    let place = error.path().unwrap_or(root).display();
                    problem = problem.or(cause.map(|cause| format!("{place}: {cause}")));
                }
            }
        }
        if walk.next().is_some() {
            problem = Some(format!("{} holds too much to list it all; add a smaller folder", root.display()));
        }
        files.sort_by_cached_key(|file| file.path.to_string_lossy().to_lowercase());
        Self { files, problem }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_scan_finds_patterns_at_any_depth_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        for name in
            ["Guns/Big gun.RLE", "a.mc.gz", "b.MCL", "notes.txt", ".git/hidden.rle", "folder.rle/z.cells"]
        {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(root.path(), root.path().join("loop")).unwrap();
        let folder = Folder::scan(root.path());
        let keys: Vec<_> = folder.files.iter().map(|file| &*file.key).collect();
        assert_eq!((keys, folder.problem), (vec!["amcgz", "bmcl", "folderrlezcells", "gunsbiggunrle"], None));
    }

    #[test]
    fn a_folder_that_is_gone_says_so() {
        let root = tempfile::tempdir().unwrap();
        assert!(Folder::scan(&root.path().join("gone")).problem.unwrap().contains("gone"));
    }
}
