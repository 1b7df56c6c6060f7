//! Files. In a browser they are those of the page's own file system, which the browser stores.

pub mod atomic;
pub mod folders;
mod stamp;

use std::io::Read;
use std::path::Path;

pub use stamp::Stamp;
pub use std::fs::{File, Metadata, create_dir_all, metadata, read, read_dir, remove_file, rename, write};
pub use tempfile::TempDir;

/// The first bytes of a plain file, or none if it is no such file. So a pipe is never drained.
pub fn first_bytes(path: &Path, count: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() && File::open(path).and_then(|file| file.take(count).read_to_end(&mut bytes)).is_err() {
        bytes.clear();
    }
    bytes
}

/// Locks an open file until it is closed, unless another window has locked it. Returns whether it did.
pub fn try_lock(file: &File) -> bool {
    #[cfg(target_family = "wasm")]
    return crate::page::ask("lock", std::os::fd::AsRawFd::as_raw_fd(file).to_string()).is_some();
    #[cfg(not(target_family = "wasm"))]
    file.try_lock().is_ok()
}
