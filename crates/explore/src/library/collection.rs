//! A collection: a static folder of patterns and thumbnails with an index, which any file server can serve.
//!
//! docs/reference/links.md has the format.

use std::io::{self, Cursor};
use std::path::{Component, Path};
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use platform::files::{self, atomic};
use serde::{Deserialize, Serialize};

use super::folder::spellings_of;
use super::{Folder, Preview, search_key};
use crate::export::{Look, write_png};
use formats::{Document, Format, ReadOptions};

const INDEX_NAME: &str = "index.json";
const VERSION: u32 = 1;
const THUMBNAIL_SIDE: u32 = 136;
/// The most bytes that are downloaded for an index, a thumbnail and a pattern.
pub const MAX_INDEX_BYTES: u64 = 32 << 20;
pub const MAX_THUMBNAIL_BYTES: u64 = 1 << 20;
pub const MAX_PATTERN_BYTES: u64 = 256 << 20;
const MAX_PATTERNS: usize = 200_000;
const MAX_THUMBNAIL_SIDE: u32 = 512;
/// The most letters of an index's text that are kept, in each field.
const MAX_LETTERS: usize = 2000;

/// What a path may not have as it is, in an address.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

#[derive(Serialize, Deserialize)]
struct Index {
    hashland_collection: u32,
    #[serde(default)]
    name: String,
    patterns: Vec<IndexEntry>,
}

/// Paths are relative to the index, with `/` between their parts. Numbers are text, since they can be of any size.
#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct IndexEntry {
    file: String,
    thumbnail: String,
    pub rule: String,
    pub population: String,
    pub width: String,
    pub height: String,
    pub comments: String,
}

/// A pattern of a collection that has been read.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CollectedPattern {
    pub entry: IndexEntry,
    /// The collection's address, with a slash at its end.
    base: Arc<str>,
    /// The [`search_key`] of its path, its comments and its rule.
    pub key: String,
}

impl CollectedPattern {
    pub fn name(&self) -> &str {
        self.entry.file.rsplit('/').next().unwrap_or_default()
    }

    pub fn url(&self) -> String {
        url_of(&self.base, &self.entry.file)
    }

    pub fn thumbnail_url(&self) -> Option<String> {
        is_inside(&self.entry.thumbnail).then(|| url_of(&self.base, &self.entry.thumbnail))
    }
}

fn url_of(base: &str, path: &str) -> String {
    format!("{base}{}", utf8_percent_encode(path, ESCAPED))
}

/// Whether a path from an index stays in the collection's folder.
fn is_inside(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

pub struct Collection {
    pub name: String,
    pub patterns: Vec<Arc<CollectedPattern>>,
}

impl Collection {
    /// The address of a collection's folder, from that of the folder or of its index.
    pub fn base_of(address: &str) -> String {
        format!("{}/", address.trim_end_matches(INDEX_NAME).trim_end_matches('/'))
    }

    pub fn index_url(base: &str) -> String {
        url_of(base, INDEX_NAME)
    }

    /// Reads the index of the collection at an address.
    pub async fn read(base: &str, index: &[u8]) -> Result<Self, String> {
        // Each pattern has a brace, and takes far more memory than text.
        if index.iter().filter(|&&byte| byte == b'{').count() > MAX_PATTERNS {
            return Err(format!("it has more than {MAX_PATTERNS} patterns"));
        }
        let index: Index = serde_json::from_slice(index.strip_prefix("\u{feff}".as_bytes()).unwrap_or(index))
            .map_err(|error| format!("its {INDEX_NAME} is not that of a collection ({error})"))?;
        if index.hashland_collection > VERSION {
            return Err("it was made by a later version of hashland".into());
        }
        let base: Arc<str> = base.into();
        let mut spellings = hashbrown::HashMap::new();
        let mut patterns = Vec::new();
        for mut entry in index.patterns {
            if !is_inside(&entry.file) {
                return Err(format!("it lists a file outside its folder: {}", shortened(&entry.file)));
            }
            for text in [
                &mut entry.rule,
                &mut entry.population,
                &mut entry.width,
                &mut entry.height,
                &mut entry.comments,
            ] {
                *text = shortened(text);
            }
            let rule = spellings.entry(entry.rule.clone()).or_insert_with_key(|rule| spellings_of(rule));
            let key = search_key(&[&*entry.file, &entry.comments, rule].concat());
            patterns.push(Arc::new(CollectedPattern { entry, base: Arc::clone(&base), key }));
            platform::task::checkpoint().await;
        }
        Ok(Self { name: shortened(&index.name), patterns })
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_LETTERS).collect()
}

/// A thumbnail's width and height, and its pixels as red, green and blue.
pub fn read_thumbnail(bytes: &[u8]) -> Option<([usize; 2], Vec<u8>)> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let (width, height) = reader.info().size();
    if width.max(height) > MAX_THUMBNAIL_SIDE || reader.output_color_type().0 != png::ColorType::Rgb {
        return None;
    }
    let mut pixels = vec![0; reader.output_buffer_size()];
    let length = reader.next_frame(&mut pixels).ok()?.buffer_size();
    (length == pixels.len()).then_some(([width as usize, height as usize], pixels))
}

/// Makes a collection of the patterns in a folder and below it, and returns how many there are.
///
/// `on_file` is told of each file, with why it is left out if it is. It returns whether to go on.
pub fn write(
    source: &Path,
    out: &Path,
    name: &str,
    options: &ReadOptions,
    mut on_file: impl FnMut(&Path, Option<String>) -> bool,
) -> Result<usize, String> {
    let failed = |path: &Path, error: io::Error| format!("{}: {error}", path.display());
    let source = source.canonicalize().map_err(|error| failed(source, error))?;
    files::create_dir_all(out).map_err(|error| failed(out, error))?;
    let out = out.canonicalize().map_err(|error| failed(out, error))?;
    let index_path = out.join(INDEX_NAME);
    if source.starts_with(&out) {
        return Err("the collection needs a folder of its own, which does not hold the patterns".into());
    } else if files::read_dir(&out).is_ok_and(|mut entries| entries.next().is_some())
        && !is_index(&index_path)
    {
        return Err(format!("{} is neither empty nor a collection", out.display()));
    }
    let folder = Folder::scan(&source);
    folder.problem.map_or(Ok(()), Err)?;
    let mut index = Index { hashland_collection: VERSION, name: name.into(), patterns: Vec::new() };
    let save = |index: &Index| {
        atomic::write(&index_path, |file| Ok(serde_json::to_writer_pretty(file, index)?))
            .map_err(|error| failed(&index_path, error))
    };
    // A run that is stopped must leave a folder that the next one takes for a collection.
    if !index_path.exists() {
        save(&index)?;
    }
    for path in folder.files.iter().map(|file| &file.path).filter(|path| !path.starts_with(&out)) {
        let problem = match formats::open(path, options) {
            Ok(document) => {
                let below = path.strip_prefix(&source).unwrap_or(path);
                index.patterns.push(add(document, path, below, &out)?);
                None
            }
            Err(error) => Some(error.kind().to_string()),
        };
        if !on_file(path, problem) {
            return Err("stopped before the index was written".into());
        }
    }
    save(&index)?;
    Ok(index.patterns.len())
}

fn is_index(path: &Path) -> bool {
    files::File::open(path)
        .is_ok_and(|file| serde_json::from_reader::<_, Index>(io::BufReader::new(file)).is_ok())
}

/// Writes a pattern and its thumbnail into a collection.
fn add(mut document: Document, path: &Path, below: &Path, out: &Path) -> Result<IndexEntry, String> {
    let parts: Vec<_> =
        below.components().map(Component::as_os_str).map(|part| part.to_string_lossy()).collect();
    let mut file = format!("patterns/{}", parts.join("/"));
    let thumbnail = format!("thumbnails/{}.png", parts.join("/"));
    let write = |name: &str, fill: &dyn Fn(&mut dyn io::Write) -> io::Result<()>| {
        let target = out.join(name);
        let written =
            target.parent().map_or(Ok(()), files::create_dir_all).and_then(|()| atomic::write(&target, fill));
        written.map_err(|error| format!("{}: {error}", target.display()))
    };
    if document.universe.rule().rule_table().is_some() {
        // The reader has no rule file, so the table goes into the pattern's.
        document.always_saves_table = true;
        if Format::of_path(&file).ok() != Some(Format::Macrocell)
            || file.to_ascii_lowercase().ends_with(".gz")
        {
            file += ".mc";
        }
        write(&file, &|to| formats::write(to, Format::Macrocell, &document).map_err(io::Error::other))?;
    } else {
        write(&file, &|to| io::copy(&mut files::File::open(path)?, to).map(drop))?;
    }
    let preview = Preview::of(&document, THUMBNAIL_SIDE);
    write(&thumbnail, &|to| write_png(to, &preview.thumbnail, &Look::DARK.under(&preview.rule).palette()))?;
    let [width, height] = preview
        .bounds
        .map_or([0u8.into(), 0u8.into()], |bounds| [bounds.width, bounds.height])
        .map(|side| side.to_string());
    let comments = shortened(document.comments.join(" ").trim());
    let (rule, population) = (preview.rule.to_string(), preview.population.to_string());
    Ok(IndexEntry { file, thumbnail, rule, population, width, height, comments })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use platform::task::block_on;

    use super::*;
    use crate::library::Query;

    const BASE: &str = "http://localhost/life/";

    #[test]
    fn a_folder_becomes_a_collection_that_can_be_searched_and_opened_without_its_rule_files() {
        let root = tempfile::tempdir().unwrap();
        let (source, out) = (root.path(), root.path().join("site"));
        fs::create_dir(source.join("a b")).unwrap();
        let table =
            "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n";
        for (name, text) in [
            ("a b/#1.rle", "\u{feff}#C It copies itself.\r\nx = 3, y = 1, rule = 23/36\r\n3o!"),
            ("Drift.rule", table),
            ("drift.rle", "x = 1, y = 1, rule = Drift\no!"),
            ("bad.rle", "x = 1, y = 1, rule = Nonsense\no!"),
        ] {
            fs::write(source.join(name), text).unwrap();
        }
        for _ in 0..2 {
            let mut left_out = Vec::new();
            let on_file = |path: &Path, problem: Option<String>| {
                left_out.extend(problem.map(|_| path.file_name().unwrap().to_owned()));
                true
            };
            assert_eq!(write(source, &out, "Mine", &ReadOptions::default(), on_file), Ok(2));
            assert_eq!(left_out, ["bad.rle"]);
        }
        let collection = block_on(Collection::read(BASE, &fs::read(out.join(INDEX_NAME)).unwrap())).unwrap();
        let [first, second] = &collection.patterns[..] else { panic!() };
        assert_eq!((&*collection.name, first.name(), &*first.entry.population), ("Mine", "#1.rle", "3"));
        assert_eq!(first.url(), "http://localhost/life/patterns/a%20b/%231.rle");
        assert!(
            Query::new("highlife copies").matches(&first.key) && !Query::new("highlife").matches(&second.key)
        );
        let (size, pixels) = read_thumbnail(&fs::read(out.join(&first.entry.thumbnail)).unwrap()).unwrap();
        assert!(size == [136; 2] && pixels.iter().any(|&level| level > 200));
        let alone = formats::from_str(&fs::read_to_string(out.join(&second.entry.file)).unwrap()).unwrap();
        assert!(alone.rule().rule_table().is_some());
    }

    #[test]
    fn a_folder_that_holds_other_files_is_not_written_to() {
        let (source, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::write(out.path().join(INDEX_NAME), "{}").unwrap();
        let refusal =
            |out: &Path| write(source.path(), out, "", &ReadOptions::default(), |_, _| true).unwrap_err();
        assert!(refusal(out.path()).contains("neither empty nor a collection"));
        assert!(refusal(source.path()).contains("a folder of its own"));
        assert_eq!(fs::read_to_string(out.path().join(INDEX_NAME)).unwrap(), "{}");
    }

    #[test]
    fn an_index_of_too_many_patterns_is_refused() {
        let index =
            format!(r#"{{"hashland_collection": 1, "patterns": [{}{{}}]}}"#, "{},".repeat(MAX_PATTERNS));
        assert!(
            block_on(Collection::read(BASE, index.as_bytes())).err().unwrap().contains("more than 200000")
        );
    }

    #[test]
    fn an_index_cannot_lead_out_of_its_folder() {
        let read = |path: &str| {
            let index = serde_json::json!({"hashland_collection": 1, "patterns": [{"file": path, "thumbnail": "../t"}]});
            let collection = block_on(Collection::read(BASE, index.to_string().as_bytes())).ok()?;
            assert_eq!(collection.patterns[0].thumbnail_url(), None);
            Some(collection.patterns[0].url())
        };
        assert_eq!(["../a.rle", "/a.rle", "http://other/a.rle", ""].map(read), [None, None, None, None]);
        assert_eq!(read("..\\%2e%2e?.rle").unwrap(), "http://localhost/life/..%5C%252e%252e%3F.rle");
    }
}
