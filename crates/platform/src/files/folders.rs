//! The folders in which hashland keeps a user's files. `HASHLAND_HOME` replaces them all.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// Where the settings go.
pub fn config() -> Option<PathBuf> {
    folder(ProjectDirs::config_dir)
}

/// Where unsaved work and recordings go.
pub fn data() -> Option<PathBuf> {
    folder(ProjectDirs::data_local_dir)
}

fn folder(kind: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    let home = std::env::var_os("HASHLAND_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    home.or_else(|| Some(kind(&ProjectDirs::from("", "", "hashland")?).to_owned()))
}
