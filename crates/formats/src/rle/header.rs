//! The header line of an RLE.

use std::ops::Range;

use crate::Error;
use crate::source::{after, trim};
use engine::life::Rule;

/// The longest header. A wide rule may spell out its neighbourhood. Cells on its line may go on past this.
pub(super) const MAX_BYTES: usize = 1 << 20;

pub(super) struct Header {
    pub width: u64,
    pub height: u64,
    /// As the file spells it. Empty if it gives none.
    pub rule: String,
}

/// Whether the line starts like `x = 3, y`.
pub(crate) fn is_header(line: &[u8]) -> bool {
    let value = after(line, "x").and_then(|rest| after(trim(rest), "="));
    value.is_some_and(|value| {
        let next_word = value.iter().find(|byte| byte.is_ascii_alphabetic());
        next_word.is_some_and(|letter| letter.eq_ignore_ascii_case(&b'y'))
    })
}

impl Header {
    /// Reads the header from the start of its line. Gives its length too, since cells may follow on the line.
    pub fn parse(line: &[u8]) -> Result<(Self, usize), Error> {
        let text = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let length = cells_start(text).unwrap_or(line.len());
        let header = Self::from_text(&String::from_utf8_lossy(&line[..length]));
        let example = "a header such as \"x = 3, y = 3, rule = B3/S23\"";
        Ok((header.ok_or_else(|| Error::expected(example, trim(line)))?, length))
    }

    fn from_text(text: &str) -> Option<Self> {
        let mut header = Self { width: 0, height: 0, rule: String::new() };
        let mut has_stray_rule = false;
        for (key, value) in fields(text) {
            let value = text[value].trim_matches(is_separator);
            // Some programs write a position here. A negative size says nothing, as in Golly.
            let size = || value.parse::<i128>().ok().map(|size| size.clamp(0, u64::MAX.into()) as u64);
            match key.to_ascii_lowercase().as_str() {
                "x" => header.width = size()?,
                "y" => header.height = size()?,
                "rule" => header.rule = value.to_owned(),
                // Other programs add keys such as `h = 0` or `color = red`. This one may be a misspelt `rule`.
                key => has_stray_rule |= key.starts_with("ru") || value.parse::<Rule>().is_ok(),
            }
        }
        (!has_stray_rule || !header.rule.is_empty()).then_some(header)
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

/// Each key, and where its value is. A value runs up to the next key, since it may hold commas and blanks.
fn fields(text: &str) -> Vec<(&str, Range<usize>)> {
    let mut fields: Vec<(&str, Range<usize>)> = Vec::new();
    for (equals, _) in text.match_indices('=') {
        let with_key = text[..equals].trim_end();
        let before = with_key.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let key = &with_key[before.len()..];
        // A MAP rule may end in `==`. It is then the first word of a value, and so it is no key.
        let is_complete = |value: &str| value.ends_with(is_separator) && !value.trim().is_empty();
        let follows_a_value =
            fields.last().is_none_or(|(_, value)| before.get(value.start..).is_some_and(is_complete));
        if follows_a_value && key.starts_with(|c: char| c.is_ascii_alphabetic()) {
            if let Some((_, value)) = fields.last_mut() {
                value.end = before.len();
            }
            fields.push((key, equals + 1..text.len()));
        }
    }
    fields
}

/// Where the cells start, if they are on the header's line. No value has a `$` or a `!` outside quotes.
fn cells_start(text: &str) -> Option<usize> {
    /// No rule's name has more words.
    const MAX_WORDS: usize = 6;
    let after_quotes = text[..text.find('!').unwrap_or(text.len())].rfind('"').map_or(0, |quote| quote + 1);
    let front = &text[..after_quotes + text[after_quotes..].find(['$', '!'])?];
    if front.matches('"').count() % 2 == 1 {
        return None;
    }
    let (key, value) = fields(front).pop()?;
    let start = value.start.max(after_quotes.saturating_sub(1));
    let is_word_end = |&at: &usize| at > start && !front[start..at].trim().is_empty();
    let word_ends = front.match_indices(char::is_whitespace).map(|(at, _)| at).filter(is_word_end);
    let word_ends: Vec<usize> = word_ends.take(MAX_WORDS).collect();
    let ends_a_rule = |&&end: &&usize| front[start..end].trim_matches(is_separator).parse::<Rule>().is_ok();
    let rule_end = if key.eq_ignore_ascii_case("rule") { word_ends.iter().rfind(ends_a_rule) } else { None };
    rule_end.or(word_ends.first()).copied()
}
