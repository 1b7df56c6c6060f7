//! Patterns to and from bytes: RLE, macrocell, plaintext, dblife, Life 1.05 and 1.06, `.gol`, MCell,
//! apgcodes, the game's bitmaps, and zip files. A pattern may bring or name a rule table in Golly's `.rule` format.
//!
//! Reading tells formats apart by content, gzipped or not, and streams cells into the store, so a
//! file is never held in memory. Saving goes by the extension, and is atomic.
//!
//! ```
//! use hashland::formats::{self, Format, ReadOptions};
//!
//! let glider = formats::read(&b".O\n..O\nOOO"[..], "glider", &ReadOptions::default())?;
//! let mut rle = Vec::new();
//! formats::write(&mut rle, Format::Rle, &glider)?;
//! assert_eq!(rle, b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
//! # Ok::<(), formats::Error>(())
//! ```

#![warn(missing_docs)]

#[doc(hidden)]
pub mod annotations;
#[doc(hidden)]
pub mod apgcode;
mod archive;
#[doc(hidden)]
pub mod bitmap;
mod comments;
mod detect;
mod document;
mod draft;
mod error;
mod format;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod gol;
#[doc(hidden)]
pub mod golly;
mod gzip;
mod heading;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod numbers;
mod palette;
mod picture;
mod plaintext;
mod plotter;
mod post;
mod rle;
mod rule_file;
mod sink;
mod source;
mod viewer_script;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

#[doc(hidden)]
pub use document::ViewSettings;
pub use document::{Document, ReadOptions};
pub use error::{Error, ErrorKind};
pub use format::Format;
#[doc(hidden)]
pub use format::names_patterns;
#[doc(hidden)]
pub use heading::Heading;
#[doc(hidden)]
pub use rle::framed_rle;

use archive::Archive;
use draft::Draft;
use engine::Universe;
use platform::files::{File, atomic};
use platform::task::block_on;
use rule_file::search::{RuleSearch, folder_of};
use source::Source;

/// The most text that a file may hold, once unzipped. What we write obeys it too, so it loads again.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Loads a file's universe into a new store with the default budget.
pub fn load(path: impl AsRef<Path>) -> Result<Universe, Error> {
    Ok(open(path, &ReadOptions::default())?.universe)
}

/// As [`load`], from the text of a file or of a forum post.
pub fn from_str(text: &str) -> Result<Universe, Error> {
    Ok(read(text.as_bytes(), "text", &ReadOptions::default())?.universe)
}

/// Reads a file in any format.
pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Document, Error> {
    let name = path.as_ref().display().to_string();
    let file = File::open(&path).map_err(|error| Error::from(error).in_file(&name))?;
    read(file, &name, &options.clone().with_path(path.as_ref()))
}

/// Reads a stream in any format. Errors call it `name`.
pub fn read(reader: impl Read, name: &str, options: &ReadOptions) -> Result<Document, Error> {
    block_on(read_async(reader, name, options))
}

/// As [`read`], but yields at checkpoints so that other work can run.
#[doc(hidden)]
pub async fn read_async(mut reader: impl Read, name: &str, options: &ReadOptions) -> Result<Document, Error> {
    parse(&mut reader, options).await.map_err(|error| error.in_file(name))
}

async fn parse(reader: &mut dyn Read, options: &ReadOptions) -> Result<Document, Error> {
    let mut draft = Draft::new(options);
    let mut start = Vec::new();
    reader.take(bitmap::START_BYTES).read_to_end(&mut start)?;
    let mut whole = start.chain(reader);
    if bitmap::starts(&start) {
        return bitmap::read(whole, draft);
    }
    if !archive::starts(&start) {
        return parse_text(&mut whole, draft).await;
    }
    let mut archive = Archive::new(whole)?;
    draft.add_rules(archive.rules()?);
    let Some((index, name)) = archive.choose(options.entry.as_deref())? else {
        let nothing =
            || Err(Error::unsupported("the zip file holds no pattern and no rule; scripts are never run"));
        return draft.finish_as_rule().unwrap_or_else(nothing);
    };
    let document = parse_text(&mut archive.open(index)?, draft).await;
    document.map_err(|error| error.in_inner_file(&name))
}

async fn parse_text(reader: &mut dyn Read, mut draft: Draft<'_>) -> Result<Document, Error> {
    let mut source = Source::new(reader)?;
    if let Some(pattern) = apgcode::read(&mut source, &mut draft)? {
        return draft.finish(pattern);
    }
    if mcell::starts(&mut source)? {
        let pattern =
            mcell::read(&mut source, &mut draft).await.map_err(|error| error.near(source.line_number()))?;
        return draft.finish(pattern);
    }
    let Some((format, marker_line)) = detect::detect(&mut source, &mut draft)? else {
        return draft.finish_as_rule().unwrap_or_else(|| Err(detect::no_pattern()));
    };
    if matches!(format, Format::Macrocell | Format::Life105 | Format::Life106) {
        draft.skip_preface(&mut source, marker_line).map_err(|error| error.near(source.line_number()))?;
    }
    let pattern = match format {
        Format::Rle => rle::read(&mut source, marker_line, &mut draft).await,
        Format::Macrocell => macrocell::read(&mut source, &mut draft).await,
        Format::Plaintext => plaintext::read(&mut source, &mut draft).await,
        Format::Life105 => life105::read(&mut source, &mut draft).await,
        Format::Life106 => life106::read(&mut source, &mut draft).await,
        Format::Gol => return gol::read(&mut source, draft),
    };
    draft.finish(pattern.map_err(|error| error.near(source.line_number()))?)
}

/// Saves in the format that the extension names, gzipped if `.gz` follows it.
///
/// The file is replaced whole or not at all. It keeps its permissions, and links to it stay links.
pub fn save(path: impl AsRef<Path>, document: &Document) -> Result<(), Error> {
    block_on(save_async(path.as_ref(), document))
}

/// As [`save`], with pauses.
#[doc(hidden)]
pub async fn save_async(path: &Path, document: &Document) -> Result<(), Error> {
    let format = Format::of_path(path)?;
    let table = table_to_save(document, Some(folder_of(path)));
    let saved = atomic::write_async(path, async |file| {
        if !format::is_gzipped(path) {
            return write_with_table(file, format, document, table).await;
        }
        let mut zipped = gzip::GzipWriter::new(file);
        write_with_table(&mut zipped, format, document, table).await?;
        Ok(zipped.finish()?)
    });
    saved.await.map_err(|error| error.in_file(&path.display().to_string()))
}

/// Writes a document. One that the format cannot hold is refused, states past 1 included.
///
/// RLE and macrocell keep the text of a rule table, unless the rule would be found by its name.
pub fn write(writer: impl Write, format: Format, document: &Document) -> Result<(), Error> {
    block_on(write_async(writer, format, document))
}

/// As [`write()`], with pauses.
#[doc(hidden)]
pub async fn write_async(writer: impl Write, format: Format, document: &Document) -> Result<(), Error> {
    write_with_table(writer, format, document, table_to_save(document, None)).await
}

/// The text of the rule's table, if a file in this folder needs it.
fn table_to_save(document: &Document, pattern_folder: Option<PathBuf>) -> Option<&str> {
    let table = document.universe.rule().rule_table()?;
    let source = table.source.as_ref()?;
    let search = RuleSearch { pattern_folder, ..RuleSearch::default() };
    let is_needed = document.always_saves_table || source.path.is_none() || !search.finds(table);
    is_needed.then_some(&source.text)
}

async fn write_with_table(
    mut writer: impl Write,
    format: Format,
    document: &Document,
    table: Option<&str>,
) -> Result<(), Error> {
    format.check(&document.universe)?;
    let document = &*annotations::anchored(document);
    comments::check_size(&document.comments)?;
    let mut out = sink::buffered(&mut writer);
    match format {
        Format::Rle => rle::write(&mut out, document, table).await,
        Format::Macrocell => macrocell::write(&mut out, document, table).await,
        Format::Plaintext => plaintext::write(&mut out, document).await,
        Format::Life105 => life105::write(&mut out, document).await,
        Format::Life106 => life106::write(&mut out, document).await,
        Format::Gol => gol::write(&mut out, document).await,
    }?;
    Ok(out.flush()?)
}
