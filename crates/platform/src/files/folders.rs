//! The folders in which hashland keeps a user's files. `HASHLAND_HOME` replaces them all.

use std::fs::{DirEntry, read_dir};
use std::path::{Path, PathBuf};

use directories::{BaseDirs, ProjectDirs};

/// Where the settings go.
pub fn config() -> Option<PathBuf> {
    folder(ProjectDirs::config_dir)
}

/// Where unsaved work and recordings go.
pub fn data() -> Option<PathBuf> {
    folder(ProjectDirs::data_local_dir)
}

/// Where the user keeps `.rule` files.
pub fn rules() -> Option<PathBuf> {
    Some(data()?.join("rules"))
}

/// Where the user keeps Python scripts.
pub fn scripts() -> Option<PathBuf> {
    Some(data()?.join("scripts"))
}

/// The rule folders of any Golly that is installed: the user's own, and then those that came with Golly.
pub fn golly_rules() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(user) = BaseDirs::new() {
        folders.extend([user.home_dir().join(".golly/Rules"), user.data_dir().join("Golly/Rules")]);
    }
    folders.extend(golly().into_iter().map(|folder| folder.join("Rules")));
    folders.retain(|folder| folder.is_dir());
    folders
}

/// The folder of each Golly that is installed: the one that `HASHLAND_GOLLY` names, and then the latest first.
pub fn golly() -> Vec<PathBuf> {
    let mut parents = ["/usr/local/share", "/usr/share", "/opt", "/Applications"].map(PathBuf::from).to_vec();
    parents.extend(std::env::var_os("ProgramFiles").map(PathBuf::from));
    parents.extend(BaseDirs::new().map(|user| user.home_dir().join("Applications")));
    // Golly's downloads unpack to folders such as `golly-5.1-mac`.
    let is_golly =
        |entry: &DirEntry| entry.file_name().to_string_lossy().to_ascii_lowercase().starts_with("golly");
    let entries = parents.iter().flat_map(read_dir).flatten().flatten();
    let mut installed: Vec<PathBuf> = entries.filter(is_golly).map(|entry| entry.path()).collect();
    installed.sort();
    installed.extend(std::env::var_os("HASHLAND_GOLLY").and_then(|named| std::path::absolute(named).ok()));
    installed.reverse();
    installed.retain(|folder| folder.is_dir());
    installed
}

/// The folders of Python scripts that came with any Golly that is installed.
pub fn golly_scripts() -> Vec<PathBuf> {
    golly().into_iter().map(|folder| folder.join("Scripts/Python")).filter(|folder| folder.is_dir()).collect()
}

fn folder(kind: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    let home = std::env::var_os("HASHLAND_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    home.or_else(|| Some(kind(&ProjectDirs::from("", "", "hashland")?).to_owned()))
}

/// The folders that a file dialog offers: the home folder first, then the usual ones in it, and on Windows the drives.
pub fn places() -> Vec<PathBuf> {
    let mut places = Vec::new();
    if let Some(user) = directories::UserDirs::new() {
        let usual = [Some(user.home_dir()), user.desktop_dir(), user.document_dir(), user.download_dir()];
        places.extend(usual.into_iter().flatten().map(PathBuf::from));
    }
    if cfg!(windows) {
        // A network drive can take long to answer, so the drives are looked for only once.
        static DRIVES: std::sync::LazyLock<Vec<PathBuf>> = std::sync::LazyLock::new(|| {
            ('C'..='Z')
                .map(|letter| PathBuf::from(format!("{letter}:\\")))
                .filter(|drive| drive.exists())
                .collect()
        });
        places.extend(DRIVES.iter().cloned());
    }
    places
}

/// Where the selections that the user saves as stamps go.
pub fn stamps() -> Option<PathBuf> {
    Some(data()?.join("stamps"))
}

/// Where a page keeps copies of the latest files that it saved. A desktop has no such folder.
pub fn downloads() -> Option<PathBuf> {
    crate::page::IS_PAGE.then_some(data()?.join("downloads"))
}
