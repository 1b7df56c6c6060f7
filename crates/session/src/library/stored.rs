//! The small JSON files that are kept in the data folder.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use platform::files::{self, File, atomic};

const MAX_BYTES: u64 = 64 << 20;

/// A file that is not there holds the default.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> io::Result<T> {
    let mut text = String::new();
    match File::open(path) {
        Ok(file) => DecodeReaderBytes::new(file.take(MAX_BYTES)).read_to_string(&mut text)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => return Err(error),
    };
    Ok(serde_json::from_str(&text)?)
}

pub fn write(path: &Path, value: &impl Serialize) -> io::Result<()> {
    path.parent().map_or(Ok(()), files::create_dir_all)?;
    atomic::write(path, |out| writeln!(out, "{}", serde_json::to_string_pretty(value)?))
}

/// As [`write()`], for a file that only the user may read.
pub fn write_private(path: &Path, value: &impl Serialize) -> io::Result<()> {
    path.parent().map_or(Ok(()), files::create_dir_all)?;
    atomic::write_private(path, |out| writeln!(out, "{}", serde_json::to_string_pretty(value)?))
}
