//! Finds the code blocks in a forum post or a chat message: text between `[code]` tags or backticks.

use std::ops::Range;

use super::source::{after, trim};

/// The most bytes in a tag such as `[code=rle]`.
const MAX_TAG_BYTES: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Fence {
    CodeTag,
    /// This many in a row.
    Backticks(usize),
}

/// Where the contents of each block are. A block that is not closed runs to the end of the text.
pub(super) fn code_blocks(text: &[u8]) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    let mut open = None;
    let mut line_start = 0;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        // A comment may mention a tag or a backtick, and only ends a block if it does so clearly.
        let mut is_comment = is_comment(line);
        let mut at = 0;
        while let Some(offset) = memchr::memchr2(b'[', b'`', &line[at..]) {
            at += offset;
            let rest = &line[at..];
            let ticks = rest.iter().take_while(|&&byte| byte == b'`').count();
            let mut length = ticks.max(1);
            match open {
                None if is_comment => break,
                None => {
                    if let Some((fence, opening)) = opening(rest, ticks) {
                        length = opening;
                        open = Some((fence, line_start + at + length));
                        is_comment = self::is_comment(&rest[length..]);
                    }
                }
                Some((fence, start)) if closes(fence, rest, ticks, is_comment) => {
                    blocks.push(start..line_start + at);
                    open = None;
                }
                Some(_) => {}
            }
            at += length;
        }
        line_start += line.len();
    }
    blocks.extend(open.map(|(_, start)| start..text.len()));
    blocks
}

fn is_comment(line: &[u8]) -> bool {
    matches!(trim(line), [b'#' | b'!', ..])
}

/// The fence that the rest of a line starts with, and its length.
fn opening(rest: &[u8], ticks: usize) -> Option<(Fence, usize)> {
    if ticks == 0 {
        after(rest, "[code").filter(|more| matches!(more, [b']' | b'=' | b' ', ..]))?;
        let end = rest.iter().take(MAX_TAG_BYTES).position(|&byte| byte == b']')?;
        return Some((Fence::CodeTag, end + 1));
    }
    // Markdown may name a language after three backticks. Cells such as `ooo` are no such name.
    let word = trim(&rest[ticks..]);
    let is_language = ticks >= 3
        && word.iter().all(u8::is_ascii_alphabetic)
        && word.iter().any(|letter| !b"boxOX".contains(letter));
    Some((Fence::Backticks(ticks), if is_language { rest.len() } else { ticks }))
}

fn closes(fence: Fence, rest: &[u8], ticks: usize, in_comment: bool) -> bool {
    match fence {
        Fence::CodeTag => after(rest, "[/code]").is_some(),
        Fence::Backticks(count) => ticks == count && (count >= 3 || !in_comment),
    }
}
