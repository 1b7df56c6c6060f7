//! What the start of a file says about its pattern, read without the cells, for a search of many files.

use std::io::{self, Read};
use std::path::Path;

use platform::files::File;

use super::format::is_gzipped;
use super::gzip::GzipReader;

/// Comments past this many bytes of the file are not seen.
const MAX_BYTES: u64 = 8 << 10;

/// The comments and the rule at the top of a file.
#[derive(Debug, Default, PartialEq)]
pub struct Heading {
    /// The comment lines, without their tags, with blanks in between.
    pub comments: String,
    /// As the file spells it.
    pub rule: Option<String>,
}

impl Heading {
    /// Reads the start of a file.
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let text: Box<dyn Read> =
            if is_gzipped(path) { Box::new(GzipReader::new(file)) } else { Box::new(file) };
        let mut start = Vec::new();
        text.take(MAX_BYTES).read_to_end(&mut start)?;
        let mut heading = Self::default();
        for line in String::from_utf8_lossy(&start).lines() {
            heading.add(line.trim_start_matches('\u{feff}').trim());
        }
        Ok(heading)
    }

    fn add(&mut self, line: &str) {
        let lower = line.to_ascii_lowercase();
        let rule = match lower.split_once("rule") {
            Some((before, rule)) if before.starts_with('x') || before == "!" => {
                Some(rule.trim_start_matches([' ', '=', ':']))
            }
            _ => lower.strip_prefix("#r "),
        };
        if let Some(rule) = rule {
            self.rule = Some(line[line.len() - rule.len()..].to_owned());
        } else if let Some(comment) = line.strip_prefix('!') {
            self.comments.extend([comment, " "]);
        } else if let Some((_, comment)) = super::comments::tagged(line.as_bytes()) {
            self.comments.extend([&String::from_utf8_lossy(comment), " "]);
        }
    }
}
