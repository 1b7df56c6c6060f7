//! Pattern files and folders. Python makes every path absolute.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::Calls;
use crate::call::{Folder, SaveFormat};
use crate::clip_text::stated_size;
use crate::error::CallResult;
use crate::{LayerFile, MessageKind, cell_list};
use engine::life::{Generations, Grid, Point};
use engine::{Control, Pattern};
use formats::{Document, Format, ReadOptions};
use platform::files::{self, File, atomic, folders};

/// The zoom of a new pattern, at which a cell is 16 pixels wide.
const NEW_ZOOM: f64 = -4.0;

impl Calls<'_> {
    /// Rules are looked for beside the script and the pattern, and in the usual places.
    pub(super) fn read_options(&self) -> ReadOptions {
        self.script
            .read_options
            .clone()
            .with_rule_dirs(self.own_rule_folders())
            .beside(self.board().file.path.as_deref())
    }

    /// The folders in which a script keeps or writes its own rules.
    pub(super) fn own_rule_folders(&self) -> Vec<PathBuf> {
        let rules = self.folders.get(&Folder::Rules).cloned();
        rules.into_iter().chain([self.script.folder().to_owned()]).chain(folders::rules()).collect()
    }

    pub(super) fn new_pattern(&mut self, title: String) -> CallResult {
        self.board_mut().clear()?;
        self.moved_camera().look_at(&Point::default(), NEW_ZOOM);
        if !title.is_empty() {
            self.workspace.layer().name = title;
        }
        Ok(())
    }

    fn read(&self, path: &Path) -> CallResult<Document> {
        let name = path.display().to_string();
        // Opening a pipe could wait for ever.
        if path.exists() && !path.is_file() {
            return Err(format!("{name} is not a plain file").into());
        }
        let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
        let reader = CancellableReader { file, control: self.stop.control() };
        let document = formats::read(reader, &name, &self.read_options().with_path(path));
        self.stop.check()?;
        Ok(document?)
    }

    pub(super) fn open(&mut self, path: PathBuf) -> CallResult {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if matches!(&*extension, "py" | "lua" | "pl") {
            return Err(format!("{} is a script, and opening a file never runs one", path.display()).into());
        }
        let is_text = matches!(&*extension, "htm" | "html" | "txt" | "doc") && path.is_file();
        let has_rle_header = || {
            String::from_utf8_lossy(&files::first_bytes(&path, 1 << 16))
                .lines()
                .any(|line| stated_size(line).is_some())
        };
        let document = match self.read(&path) {
            Err(_) if is_text && !has_rle_header() => {
                self.host
                    .message(MessageKind::Status, &format!("{} is text, and was not opened", path.display()));
                return Ok(());
            }
            document => document?,
        };
        for warning in &document.warnings {
            self.host.message(MessageKind::Error, &format!("{}: {warning}", path.display()));
        }
        if document.is_only_a_rule {
            return self.board_mut().set_rule(document.universe.rule().clone());
        }
        self.workspace.layer().name = path.file_name().unwrap_or_default().to_string_lossy().into();
        self.board_mut().replace(document.universe.snapshot(), LayerFile::of(&document, Some(path)));
        self.fit();
        Ok(())
    }

    /// The cells' top-left corner is at the origin.
    pub(super) fn load(&self, path: &Path) -> CallResult<Vec<i64>> {
        let universe = self.read(path)?.universe;
        cell_list::list(&at_origin(universe.pattern())?, universe.rule())
    }

    pub(super) fn save(&self, path: &Path, format: SaveFormat, keeps_position: bool) -> CallResult {
        write(path, format, self.board().file.document(self.board().universe().clone()), keeps_position)
    }

    pub(super) fn store(&self, list: &[i64], path: &Path, keeps_position: bool) -> CallResult {
        write(path, SaveFormat::Rle, Document::new(self.universe_of(list)?), keeps_position)
    }

    /// As the lines of an RLE file.
    pub(super) fn comments(&self) -> String {
        let line = |comment: &String| match comment.split_once(": ") {
            Some(("Name", name)) => format!("#N {name}\n"),
            Some(("Author", author)) => format!("#O {author}\n"),
            _ => format!("#C {comment}\n"),
        };
        self.board().file.comments.iter().map(line).collect()
    }

    /// A folder that scripts write to is made if need be. The path ends in a separator.
    pub(super) fn folder(&self, folder: Folder) -> CallResult<PathBuf> {
        let in_data = |name: &str| folders::data().map(|data| data.join(name));
        let program_folder = || Some(std::env::current_exe().ok()?.parent()?.to_owned());
        let path = match folder {
            _ if self.folders.contains_key(&folder) => self.folders.get(&folder).cloned(),
            Folder::App => folders::golly().into_iter().next().or_else(program_folder),
            Folder::Data | Folder::Temp => in_data("script-data"),
            Folder::Download => in_data("script-downloads"),
            Folder::Rules => folders::rules(),
            Folder::Files => Some(self.script.folder().into()),
        };
        let path = path.ok_or("there is no home folder; set HASHLAND_HOME")?;
        let made = files::create_dir_all(&path).and_then(|()| std::path::absolute(&path));
        Ok(made.map_err(|error| format!("{}: {error}", path.display()))?.join(""))
    }

    pub(super) fn set_folder(&mut self, folder: Folder, path: PathBuf) -> CallResult {
        if matches!(folder, Folder::App | Folder::Data | Folder::Temp) {
            return Err("the app, data and temp folders cannot be changed".into());
        } else if !path.is_dir() {
            return Err(format!("{} is not a folder", path.display()).into());
        }
        self.rules = Default::default();
        self.folders.insert(folder, path);
        Ok(())
    }
}

fn at_origin(pattern: &Pattern) -> CallResult<Pattern> {
    Ok(pattern.translated(&-&pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default())?)
}

/// Saves atomically, in the given format whatever the file's name.
fn write(path: &Path, format: SaveFormat, mut document: Document, keeps_position: bool) -> CallResult {
    let (format, is_gzipped) = match format {
        SaveFormat::Rle => (Format::Rle, false),
        SaveFormat::ZippedRle => (Format::Rle, true),
        SaveFormat::Mc => (Format::Macrocell, false),
        SaveFormat::ZippedMc => (Format::Macrocell, true),
    };
    let universe = &mut document.universe;
    // On a bounded grid, and under a rule that alternates, the pattern would go on differently without them.
    let needs_position = universe.rule().grid() != Grid::Plane || universe.rule().alternates();
    if format == Format::Rle && !keeps_position && !needs_position {
        universe.set_pattern(at_origin(universe.pattern())?)?;
        universe.set_generation(Generations::ZERO);
    }
    let saved = atomic::write(path, |file| {
        if !is_gzipped {
            return formats::write(file, format, &document);
        }
        let mut zipped = GzEncoder::new(file, Compression::default());
        formats::write(&mut zipped, format, &document)?;
        Ok(zipped.try_finish()?)
    });
    Ok(saved.map_err(|error| error.in_file(&path.display().to_string()))?)
}

/// Lets the user stop a script while it reads a large file.
struct CancellableReader<'a> {
    file: File,
    control: &'a Control,
}

impl Read for CancellableReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.control.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        self.file.read(buffer)
    }
}
