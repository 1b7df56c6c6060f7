//! Golly's `.rule` format: `@RULE` with a name, and then sections that each start with a line such as `@TABLE`.
//!
//! Of two sections with the same name the first counts. Unknown sections are passed over.

mod appearance;
pub(super) mod embedded;
mod icons;
pub(super) mod search;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::path::PathBuf;
use std::sync::Arc;

use super::Error;
use super::source::{Source, after};
use engine::life::rule_table::{Lookup, RuleSource};
use engine::life::{Neighborhood, RuleTable};

/// The most text that one rule may have.
pub(super) const MAX_BYTES: usize = 16 << 20;
/// The sections that related rules may share.
const SHARED_SECTIONS: [&str; 3] = ["@NAMES", "@COLORS", "@ICONS"];

/// The text of a rule, and where it was found.
#[derive(Clone, Debug)]
pub(super) struct RuleText {
    pub name: String,
    pub text: String,
    /// What messages call the file, unless it is the pattern's own.
    pub file_name: Option<String>,
    /// The number of the text's first line in that file.
    pub first_line: u64,
    /// The `.rule` file, if the text is all of one.
    pub path: Option<PathBuf>,
}

/// What a `@TABLE` or a `@TREE` says.
struct Definition {
    states: usize,
    neighborhood: Neighborhood,
    lookup: Lookup,
}

/// A line with its number, without blanks at either end.
type Line<'a> = (u64, &'a str);

impl RuleText {
    /// Reads all of a `.rule` file.
    pub fn read(name: &str, file_name: String, mut reader: impl std::io::Read) -> Result<Self, Error> {
        let mut read = || {
            let mut source = Source::new(&mut reader)?;
            let text = source.peek(MAX_BYTES + 1)?;
            if text.len() > MAX_BYTES {
                Err(too_large())
            } else {
                Ok(String::from_utf8_lossy(text).into_owned())
            }
        };
        let text = read().map_err(|error| error.in_inner_file(&file_name))?;
        Ok(Self { name: name.to_owned(), text, file_name: Some(file_name), first_line: 1, path: None })
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        (self.first_line..).zip(self.text.lines().map(str::trim))
    }

    /// The lines of the first section with a title, but for blank ones and comments.
    fn section(&self, title: &str) -> impl Iterator<Item = Line<'_>> {
        let from_title = self.lines().skip_while(move |(_, line)| !is_title(line, title));
        let inside = from_title.skip(1).take_while(|(_, line)| !starts_section(line));
        inside.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    fn table_title(&self) -> Option<Line<'_>> {
        self.lines().find(|(_, line)| starts_table(line))
    }

    /// A file may hold only names, colours or icons.
    pub fn has_table(&self) -> bool {
        self.table_title().is_some()
    }

    /// Adds the names, colours and icons of another rule, where this one has none.
    pub fn add_shared_sections(&mut self, shared: &Self) {
        for title in SHARED_SECTIONS {
            let lines: Vec<&str> = shared.section(title).map(|(_, line)| line).collect();
            if !lines.is_empty() && !self.lines().any(|(_, line)| is_title(line, title)) {
                self.text += &format!("\n{title}\n{}\n", lines.join("\n"));
            }
        }
    }

    pub fn compile(self) -> Result<Arc<RuleTable>, Error> {
        let definition = self.definition().map_err(|error| match &self.file_name {
            Some(file_name) => error.in_inner_file(file_name),
            None => error,
        })?;
        let Definition { states, neighborhood, lookup } = definition;
        let appearance = appearance::read(&self, states);
        let text = self.canonical_text();
        let source = Some(RuleSource { text, path: self.path });
        Ok(Arc::new(RuleTable {
            name: self.name,
            last: (states - 1) as u8,
            neighborhood,
            lookup,
            appearance,
            source,
        }))
    }

    /// The same text wherever the rule was stored, so that a rule equals itself after a save.
    fn canonical_text(&self) -> String {
        let mut text = format!("@RULE {}\n", self.name);
        for line in self.text.lines().filter(|line| name_in_title(line.trim().as_bytes()).is_none()) {
            text += line.trim_end();
            text.push('\n');
        }
        text.truncate(text.trim_end().len());
        text + "\n"
    }

    fn definition(&self) -> Result<Definition, Error> {
        let missing = || Error::malformed("the rule has no @TABLE and no @TREE").at(self.first_line);
        let (number, title) = self.table_title().ok_or_else(missing)?;
        let definition = if is_title(title, "@TABLE") {
            table::read(self.section("@TABLE"))
        } else {
            tree::read(self.section("@TREE"))
        };
        definition.map_err(|error| error.near(number))
    }
}

/// The name in a line such as `@RULE WireWorld`.
fn name_in_title(line: &[u8]) -> Option<&[u8]> {
    let rest = after(line, "@RULE").filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace))?;
    rest.split(u8::is_ascii_whitespace).find(|word| !word.is_empty())
}

fn starts_section(line: &str) -> bool {
    matches!(line.as_bytes(), [b'@', letter, ..] if letter.is_ascii_alphabetic())
}

fn is_title(line: &str, title: &str) -> bool {
    after(line.as_bytes(), title)
        .is_some_and(|rest| rest.first().is_none_or(|next| !next.is_ascii_alphanumeric()))
}

fn starts_table(line: &str) -> bool {
    is_title(line, "@TABLE") || is_title(line, "@TREE")
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_end()
}

fn state_count(text: &str) -> Result<usize, Error> {
    let count = text.parse().ok().filter(|count| (2..=256).contains(count));
    count.ok_or_else(|| Error::expected("a number of states from 2 to 256", text.as_bytes()))
}

pub(super) fn too_large() -> Error {
    Error::malformed("the rule's text is past the limit of 16 MiB")
}
