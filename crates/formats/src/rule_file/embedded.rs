//! Rules inside the text of a pattern or a post.

use std::ops::Range;

use super::{MAX_BYTES, RuleText, name_in_title, starts_table, too_large};
use crate::source::{Source, after, trim};
use crate::{Error, post};

/// Whether a line of the text may start a rule.
pub(crate) fn may_be_in(text: &[u8]) -> bool {
    memchr::memchr_iter(b'@', text).any(|at| after(&text[at..], "@RULE").is_some())
}

/// Takes the rules out of the text that the source has shown, and leaves blanks in their place.
///
/// A rule ends with its code block, at the next rule, or at the first pattern below its table. A pattern above the
/// table is part of the rule's description.
pub(crate) fn take_rules(
    source: &mut Source,
    starts_pattern: fn(&[u8]) -> bool,
) -> Result<Vec<RuleText>, Error> {
    if !may_be_in(source.peek(1)?) {
        return Ok(Vec::new());
    }
    // A rule that starts in the first half of this much text either ends in it or is too large.
    let mut first_line = source.next_line_number();
    let is_whole = source.peek(2 * MAX_BYTES + 1)?.len() <= 2 * MAX_BYTES;
    let text = source.peeked_mut();
    let mut rules = Vec::new();
    let mut counted = 0;
    for range in ranges(text, starts_pattern) {
        if range.len() > MAX_BYTES {
            return Err(too_large());
        } else if range.end == text.len() && !is_whole {
            break;
        }
        first_line += memchr::memchr_iter(b'\n', &text[counted..range.start]).count() as u64;
        counted = range.start;
        rules.push(rule_at(&text[range.clone()], first_line));
        text[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    Ok(rules)
}

/// A rule whose text starts with its title.
pub(crate) fn rule_at(text: &[u8], first_line: u64) -> RuleText {
    let name = String::from_utf8_lossy(name_in_title(trim(text)).unwrap_or_default()).into_owned();
    RuleText {
        name,
        text: String::from_utf8_lossy(text).into_owned(),
        file_name: None,
        first_line,
        path: None,
    }
}

fn ranges(text: &[u8], starts_pattern: fn(&[u8]) -> bool) -> Vec<Range<usize>> {
    let blocks = post::code_blocks(text);
    let mut ranges = Vec::new();
    let mut at = 0;
    while let Some(offset) = memchr::memchr(b'@', &text[at..]) {
        let start = at + offset;
        let block = blocks[..blocks.partition_point(|block| block.start <= start)].last();
        let block = block.filter(|block| block.contains(&start)).cloned().unwrap_or(0..text.len());
        let before = &text[block.start..start];
        let is_first_on_line =
            before.iter().rfind(|byte| !b" \t\xc2\xa0".contains(byte)).is_none_or(|&byte| byte == b'\n');
        let rest = &text[start..block.end];
        at = start + 1;
        if is_first_on_line && name_in_title(rest).is_some() {
            at = start + length(rest, starts_pattern);
            ranges.push(start..at);
        }
    }
    ranges
}

/// The length of the rule that a text starts with.
fn length(text: &[u8], starts_pattern: fn(&[u8]) -> bool) -> usize {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let mut end = lines.next().map_or(0, <[u8]>::len);
    let mut end_before_tags = end;
    let mut has_table = false;
    let mut end_without_table = None;
    for whole_line in lines {
        let line = trim(whole_line);
        if name_in_title(line).is_some() {
            break;
        } else if has_table && starts_pattern(line) {
            return end_before_tags;
        } else if starts_pattern(line) {
            end_without_table.get_or_insert(end_before_tags);
        }
        has_table |= str::from_utf8(line).is_ok_and(starts_table);
        end += whole_line.len();
        // Lines such as `#C` and `#CXRLE` belong to the pattern below them.
        if !matches!(line, [b'#', b'A'..=b'Z' | b'r', ..]) {
            end_before_tags = end;
        }
    }
    if has_table { end } else { end_without_table.unwrap_or(end) }
}
