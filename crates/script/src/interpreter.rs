//! Finding Python, and giving it the modules that a script imports.

use std::io;
use std::path::{Path, PathBuf};

use crate::Script;
use platform::files::{self, TempDir, folders};
use platform::process::Command;

/// Pairs each path below `python/` with the file's text.
macro_rules! embed {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../python/", $path)))),*] };
}

const MODULES: &[(&str, &str)] = &embed![
    "golly.py",
    "glife/__init__.py",
    "glife/text.py",
    "_hashland/__init__.py",
    "_hashland/cell_cache.py",
    "_hashland/cell_lists.py",
    "_hashland/connection.py",
    "_hashland/failure.py",
    "_hashland/main.py",
    "_hashland/options.py",
    "_hashland/streams.py",
];

/// What the interpreter runs first. Python 2 can read it too. Its first argument is the folder of the modules.
const START: &str = "import sys; \
    sys.version_info >= (3, 7) or sys.exit('it is Python %d.%d' % sys.version_info[:2]); \
    sys.path[:] = [sys.argv[1]] + [folder for folder in sys.path if folder]; \
    from _hashland.main import main; main()";

/// The usual names of Python 3, in the order in which they are tried.
const NAMES: &[&str] = if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

/// The programs to try. A user's choice is the only one.
pub(crate) fn candidates(chosen: Option<&Path>) -> Vec<PathBuf> {
    let variable = std::env::var_os("HASHLAND_PYTHON").filter(|name| !name.is_empty());
    match chosen.map(PathBuf::from).or(variable.map(PathBuf::from)) {
        // The script changes folder, and may then start the interpreter again.
        Some(path) if path.components().count() > 1 => vec![std::path::absolute(&path).unwrap_or(path)],
        Some(name) => vec![name],
        None => NAMES.iter().map(PathBuf::from).collect(),
    }
}

/// The files of one run of a script. Dropping this deletes them.
pub(crate) struct RunFolder(TempDir);

impl RunFolder {
    pub fn create() -> io::Result<Self> {
        let folder = Self(TempDir::with_prefix("hashland-script-")?);
        files::create_dir_all(folder.temporary_files())?;
        for (name, text) in MODULES {
            let path = folder.modules().join(name);
            files::create_dir_all(path.parent().unwrap_or(&path))?;
            files::write(path, text)?;
        }
        Ok(folder)
    }

    fn modules(&self) -> PathBuf {
        self.0.path().join("modules")
    }

    /// The folder that `getdir("temp")` names.
    pub fn temporary_files(&self) -> PathBuf {
        self.0.path().join("temp")
    }

    /// `python/_hashland/main.py` reads these arguments.
    pub fn command(&self, python: &Path, script: &Script) -> Command {
        let golly_scripts = folders::golly_scripts().into_iter().next().unwrap_or_default();
        let mut command = Command::new(python);
        command.args(["-c", START]).arg(self.modules()).arg(golly_scripts);
        command.arg(&script.path).args(&script.arguments);
        command
    }
}
