//! The header line of an RLE.

use crate::formats::Error;
use crate::formats::source::{after, trim};

pub(super) struct Header {
    pub width: u64,
    pub height: u64,
    /// As the file spells it. Empty if it gives none.
    pub rule: String,
}

/// Whether the line starts like `x = 3, y`.
pub(in crate::formats) fn is_header(line: &[u8]) -> bool {
    let value = after(line, "x").and_then(|rest| after(trim(rest), "="));
    value.is_some_and(|value| {
        let next_word = value.iter().find(|byte| byte.is_ascii_alphabetic());
        next_word.is_some_and(|letter| letter.eq_ignore_ascii_case(&b'y'))
    })
}

impl Header {
    pub fn parse(line: &[u8]) -> Result<Self, Error> {
        let header = Self::from_text(&String::from_utf8_lossy(line));
        header.ok_or_else(|| Error::expected("a header such as \"x = 3, y = 3, rule = B3/S23\"", line))
    }

    fn from_text(mut rest: &str) -> Option<Self> {
        let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
        let mut header = Self { width: 0, height: 0, rule: String::new() };
        while !rest.is_empty() {
            let (key, after_key) = rest.split_once('=')?;
            let key = key.trim().to_ascii_lowercase();
            if key == "rule" {
                // The rule takes the rest of the line, because a grid has a comma in it.
                header.rule = after_key.trim_matches(is_separator).to_owned();
                break;
            }
            let after_key = after_key.trim_start();
            let (value, more) = after_key.split_once(is_separator).unwrap_or((after_key, ""));
            match key.as_str() {
                "x" => header.width = value.parse().ok()?,
                "y" => header.height = value.parse().ok()?,
                // Other programs add numbers such as `h = 0`. A word might be a misspelt key's rule.
                _ => _ = value.parse::<i64>().ok()?,
            }
            rest = more.trim_start_matches(is_separator);
        }
        Some(header)
    }
}
