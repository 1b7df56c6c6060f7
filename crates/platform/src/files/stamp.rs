//! Telling one version of a file from another.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

/// The metadata that changes when a file is rewritten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// A save makes a new file, which may have the old one's length and, on a coarse clock, its time.
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    /// The stamp of a file that has this metadata.
    pub fn of(metadata: &Metadata) -> Self {
        Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(metadata),
        }
    }

    /// The stamp of the plain file at a path, if one is there.
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(Metadata::is_file).as_ref().map(Self::of)
    }
}
