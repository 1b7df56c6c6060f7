//! Zip files that hold patterns with their rules. They are read in memory, and their scripts are passed over.

use std::io::{self, Cursor, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::format::names_a_pattern;
use super::rule_file::{self, RuleText};
use super::{Error, ErrorKind, gzip};

const MAX_ZIPPED_BYTES: u64 = 256 << 20;
/// The most text that all the rules of a zip file may have.
const MAX_RULE_BYTES: usize = 4 * rule_file::MAX_BYTES;
/// Before there were `.rule` files, each of these sections had a file of its own.
const RULE_EXTENSIONS: [(&str, &str); 3] = [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

/// A zip file starts with its first entry, or with its end if it has none.
pub(super) fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// The index and the name of each file, but for hidden ones.
    files: Vec<(usize, String)>,
}

impl Archive {
    pub fn new(reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        if reader.take(MAX_ZIPPED_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_ZIPPED_BYTES {
            return Err(Error::unsupported("the zip file is past the limit of 256 MiB; unzip it first"));
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(zip_error)?;
        let is_hidden = |part: &str| part.is_empty() || part.starts_with("._") || part == "__MACOSX";
        let names = zip.file_names().map(|name| name.map(|name| name.replace('\\', "/")));
        let names: Vec<String> = names.collect::<Result<_, _>>().map_err(zip_error)?;
        let files =
            names.into_iter().enumerate().filter(|(_, name)| !name.split('/').any(is_hidden)).collect();
        Ok(Self { zip, files })
    }

    /// The text of a file. It may not be longer than the zip file says, nor expand past the limit for zipped text.
    pub fn open(&mut self, index: usize) -> Result<impl Read, Error> {
        let file = self.zip.by_index(index).map_err(zip_error)?;
        let size = file.size();
        gzip::check_ratio(
            size,
            file.compressed_size().min(MAX_ZIPPED_BYTES),
            "if you trust it, unzip it first",
        )?;
        Ok(file.take(size.saturating_add(1)))
    }

    pub fn rules(&mut self) -> Result<Vec<RuleText>, Error> {
        let mut rules = Vec::new();
        let mut bytes = 0;
        for (extension, title) in RULE_EXTENSIONS {
            for (index, name) in self
                .files_where(|path| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension)))
            {
                let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let mut rule = RuleText::read(&stem, name, self.open(index)?)?;
                rule.text.insert_str(0, title);
                rule.first_line -= title.lines().count() as u64;
                bytes += rule.text.len();
                if bytes > MAX_RULE_BYTES {
                    return Err(Error::unsupported("the rules in the zip file are past the limit of 64 MiB"));
                }
                rules.push(rule);
            }
        }
        Ok(rules)
    }

    fn files_where(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<(usize, String)> {
        self.files.iter().filter(|(_, name)| is_wanted(Path::new(name))).cloned().collect()
    }

    /// The index and name of the pattern that was asked for, or of the only one. `None` if there are no patterns.
    pub fn choose(&self, wanted: Option<&str>) -> Result<Option<(usize, String)>, Error> {
        let mut patterns = self.files_where(names_a_pattern);
        patterns.sort_by(|(_, one), (_, other)| one.cmp(other));
        if let Some(wanted) = wanted {
            let mut named = self.files_where(|path| path == Path::new(wanted));
            if named.is_empty() {
                named = self.files_where(|path| path.ends_with(wanted));
            }
            if named.len() == 1 {
                return Ok(named.pop());
            }
        } else if patterns.len() <= 1 {
            return Ok(patterns.pop());
        }
        Err(ErrorKind::Choice(patterns.into_iter().map(|(_, name)| name).collect()).into())
    }
}

fn zip_error(error: ZipError) -> Error {
    let message =
        format!("the zip file is damaged, encrypted or packed in a way that we cannot read ({error})");
    io::Error::new(io::ErrorKind::InvalidData, message).into()
}
