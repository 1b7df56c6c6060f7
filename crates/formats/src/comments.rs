//! Comment lines: the tags that mark them in a file, and writing any text so that it stays a comment.

use std::io::{self, Write};
use std::slice;

use super::Error;
use super::sink::Sink;

pub(super) const NAME: &str = "Name: ";
pub(super) const AUTHOR: &str = "Author: ";

/// The most that the comments of one file may come to, as [`size`] counts them.
pub(super) const MAX_BYTES: usize = 16 << 20;
/// What each line counts for besides its text. It is more than any format adds to a line.
const BYTES_PER_LINE: usize = 24;

/// Golly reads lines into a buffer of 10,000 bytes, and takes what spills over for cells.
const MAX_WRITTEN_BYTES: usize = 8000;

/// Splits `#C text` into the letter and the text. A `#` line with no such letter has a blank for it.
pub(super) fn tagged(line: &[u8]) -> Option<(u8, &[u8])> {
    Some(match line.strip_prefix(b"#")? {
        [tag] if tag.is_ascii_alphabetic() => (tag.to_ascii_uppercase(), &[]),
        [tag, b' ' | b'\t', text @ ..] if tag.is_ascii_alphabetic() => (tag.to_ascii_uppercase(), text),
        // As in `#R23/36` and `#P-5 3`. Taken for comments, they would change the pattern unnoticed.
        [tag @ (b'R' | b'r' | b'P' | b'G'), text @ ..] if starts_like_a_value(text) => {
            (tag.to_ascii_uppercase(), text)
        }
        text => (b' ', text.trim_ascii_start()),
    })
}

fn starts_like_a_value(text: &[u8]) -> bool {
    matches!(text, [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..] | [b'0'..=b'9' | b'/' | b'-', ..])
}

/// The size of comments as they are written. Reading and writing both go by it, so a file that was read can
/// be saved, and one that was saved can be read.
pub(super) fn size(comments: &[String]) -> usize {
    let size_of = |comment: &String| {
        let written = lines(slice::from_ref(comment)).iter().map(|line| line.len() + BYTES_PER_LINE).sum();
        // Blanks at the end of a line are not written, but they take memory.
        usize::max(written, comment.len() + BYTES_PER_LINE)
    };
    comments.iter().map(size_of).sum()
}

pub(super) fn check_size(comments: &[String]) -> Result<(), Error> {
    if size(comments) > MAX_BYTES { Err(too_large()) } else { Ok(()) }
}

pub(super) fn too_large() -> Error {
    Error::malformed("the comments are past the limit of 16 MiB")
}

/// The comments as lines that every reader takes for one line each.
pub(super) fn lines(comments: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for comment in comments {
        for line in comment.replace("\r\n", "\n").split(['\r', '\n']) {
            let line = line.replace(|c: char| c.is_control() && c != '\t', " ");
            let mut rest = line.trim_end();
            while rest.len() > MAX_WRITTEN_BYTES {
                let (first, more) = rest.split_at(rest.floor_char_boundary(MAX_WRITTEN_BYTES));
                lines.push(first.trim_end().to_owned());
                rest = more;
            }
            lines.push(rest.to_owned());
        }
    }
    lines
}

/// Writes one of [`lines`]. The blank after the tag keeps `XRLE` from turning `#C` into `#CXRLE`.
pub(super) fn write_line(out: &mut Sink, tag: &str, line: &str) -> io::Result<()> {
    writeln!(out, "{tag}{}{line}", if line.is_empty() { "" } else { " " })
}

pub(super) fn write(out: &mut Sink, tag: &str, comments: &[String]) -> io::Result<()> {
    lines(comments).iter().try_for_each(|line| write_line(out, tag, line))
}
