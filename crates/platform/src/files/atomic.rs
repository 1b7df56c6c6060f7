//! Replaces a file whole or not at all: the new bytes go to a file beside it, which is then renamed.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tempfile::NamedTempFile;

use crate::page::IS_PAGE;
use crate::task::block_on;

/// The paths of the temporary files that are being written.
static TEMP_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps a temporary file in [`TEMP_FILES`] until it is dropped.
struct TempFileGuard(PathBuf);

impl Drop for TempFileGuard {
    fn drop(&mut self) {
        TEMP_FILES.lock().retain(|path| *path != self.0);
    }
}

/// Removes the temporary files of the writes that are under way, and then calls `exit`, which must end the
/// process. No other write can begin in between.
pub fn abandon_all_and(exit: impl FnOnce()) {
    let temp_files = TEMP_FILES.lock();
    for path in temp_files.iter() {
        // There is nobody left to tell of a failure.
        _ = fs::remove_file(path);
    }
    exit();
}

/// Gives the file at `path` what `fill` writes. If anything fails, the file is as it was.
///
/// An existing file keeps its permissions, and a symbolic link is followed. A named pipe or a
/// device cannot be replaced, so it is written to directly.
pub fn write<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    block_on(write_async(path, async |out| fill(out)))
}

/// As [`write()`], for contents that take long to make.
pub async fn write_async<E: From<io::Error>>(
    path: &Path,
    fill: impl AsyncFnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    replace(path, None, fill).await
}

/// As [`write()`], for a secret: only the file's owner may read it.
pub fn write_private<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    block_on(replace(path, Some(0o600), async |out| fill(out)))
}

/// `mode` gives the new file's permissions on Unix. Elsewhere a user's own folders are private already.
async fn replace<E: From<io::Error>>(
    path: &Path,
    mode: Option<u32>,
    fill: impl AsyncFnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill_file = async |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out).await?;
        Ok::<_, E>(out.flush()?)
    };
    let existing = existing(path)?;
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill_file(&File::options().write(true).open(path)?).await;
    }
    let target = follow_links(path);
    let (_guard, temp_file) = create_beside(&target, mode)?;
    // A page's files have no permissions.
    if let (Some(metadata), None, false) = (existing, mode, IS_PAGE) {
        temp_file.as_file().set_permissions(metadata.permissions())?;
    }
    fill_file(temp_file.as_file()).await?;
    temp_file.as_file().sync_all()?;
    temp_file.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

/// Finds out, before long work, whether [`write()`] would be allowed. Leaves nothing behind.
pub fn check(path: &Path) -> io::Result<()> {
    if existing(path)?.is_none_or(|metadata| metadata.is_file()) {
        let (_guard, _temp_file) = create_beside(&follow_links(path), None)?;
    }
    Ok(())
}

/// What is at `path` now, unless it is something that must not be overwritten.
fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => Err(io::Error::new(io::ErrorKind::IsADirectory, "is a folder")),
        // A rename asks only the folder's permission, so it would replace a protected file.
        Ok(metadata) if metadata.permissions().readonly() && !IS_PAGE => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(metadata) => Ok(Some(metadata)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Where a chain of links ends. Unlike `canonicalize`, this allows that nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(next);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_beside(target: &Path, mode: Option<u32>) -> io::Result<(TempFileGuard, NamedTempFile)> {
    let folder = folder_of(target);
    // Opened by us, it gets the permissions of any new file, where `tempfile` would make it private.
    let mut options = File::options();
    options.write(true).create_new(true);
    if let Some(_mode) = mode {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, _mode);
    }
    let mut temp_files = TEMP_FILES.lock();
    let created = tempfile::Builder::new().prefix(".hashland-").make_in(folder, |path| options.open(path));
    let temp_file = created.map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write in the folder {}: {error}", folder.display()))
    })?;
    temp_files.push(temp_file.path().to_owned());
    Ok((TempFileGuard(temp_file.path().to_owned()), temp_file))
}
