//! Files. In a browser, each call fails with [`std::io::ErrorKind::Unsupported`].

pub mod atomic;
pub mod folders;
mod stamp;

use std::io::Read;
use std::path::Path;

pub use stamp::Stamp;
pub use std::fs::{File, Metadata, create_dir_all, metadata, read_dir, remove_file, rename};

/// The first bytes of a plain file, or none if it is no such file. So a pipe is never drained.
pub fn first_bytes(path: &Path, count: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() && File::open(path).and_then(|file| file.take(count).read_to_end(&mut bytes)).is_err() {
        bytes.clear();
    }
    bytes
}
