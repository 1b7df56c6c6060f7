//! Plaintext, `.cells`: `!` comments, then a row of `.` and `O` a line.
//!
//! The format has no place for a rule, so any but Life goes in a comment, `!Rule: B36/S23`.
//! David Bell's dblife files are read here too: they only add counts, and a line that places the cursor.

use std::io::Write;

use super::draft::Draft;
use super::picture::{self, Blanks};
use super::sink::{self, Sink};
use super::source::{Source, after, trim};
use super::{Document, Error, Format, comments};
use engine::Pattern;
use engine::life::{Count, Rule};
use platform::task::checkpoint;

const RULE: &str = "Rule:";

/// Golly breaks rows that are much longer.
const MAX_WIDTH: u64 = 16_384;
const MAX_AREA: u64 = 250_000_000;

pub(super) async fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Pattern, Error> {
    let mut canvas = draft.canvas();
    let blanks = Blanks::of(source)?;
    let mut y = 0;
    while let Some((number, whole_line)) = source.whole_line()? {
        checkpoint().await;
        let line = trim(whole_line);
        if let Some(text) = line.strip_prefix(b"!") {
            let remark = after(text, RULE).map(|remark| String::from_utf8_lossy(trim(remark)));
            let rule = remark.as_deref().and_then(rule_in);
            if let Some(rule) = rule {
                draft.set_rule(rule.as_bytes(), number);
            }
            if rule.is_none() || rule != remark.as_deref() {
                draft.comment(text.strip_prefix(b" ").unwrap_or(text))?;
            }
        } else if let Some((tag, text)) = comments::tagged(line) {
            match tag {
                b'R' => draft.set_rule(text, number),
                _ => draft.tagged_comment(tag, text)?,
            }
        } else if (y > 0 || !line.is_empty()) && !picture::is_placement(line) {
            blanks.draw_row(&mut canvas, 0, y, whole_line)?;
            y += 1;
        }
    }
    draft.centered(canvas.finish()?)
}

/// The rule in what follows `!Rule:`, unless that is only prose. A single word is taken for a rule, so
/// that one that we do not run is refused. So is a first word such as `B36/S23`.
fn rule_in(remark: &str) -> Option<&str> {
    let first = remark.split_whitespace().next().unwrap_or_default();
    let has_digit = first.contains(|c: char| c.is_ascii_digit());
    if first == remark || remark.parse::<Rule>().is_ok() {
        Some(remark)
    } else if has_digit && (first.contains(['/', ',']) || first.parse::<Rule>().is_ok()) {
        Some(first.trim_end_matches([',', '.', ';']))
    } else {
        None
    }
}

pub(super) async fn write(out: &mut Sink<'_>, document: &Document) -> Result<(), Error> {
    let universe = &document.universe;
    let bounds = sink::listable_bounds(universe.pattern(), Format::Plaintext, MAX_AREA)?;
    if bounds.width > Count::from(MAX_WIDTH) || &bounds.width * &bounds.height > Count::from(MAX_AREA) {
        return Err(sink::too_large(Format::Plaintext, "a box of 250 million cells, 16,384 of them across"));
    }
    for line in comments::lines(&document.comments) {
        let needs_blank = line.starts_with(' ') || after(line.as_bytes(), RULE).is_some();
        writeln!(out, "!{}{line}", if needs_blank { " " } else { "" })?;
    }
    if *universe.rule() != Rule::LIFE {
        writeln!(out, "!{RULE} {}", universe.rule())?;
    }
    let (mut x, mut y) = (0, 0);
    for (index, run) in universe.pattern().runs()?.enumerate() {
        sink::checkpoint_at(index).await;
        if run.y > y {
            // An empty row keeps a dot, since some readers skip blank lines.
            sink::repeat(out, b"\n.", run.y - y - 1)?;
            writeln!(out)?;
            (x, y) = (0, run.y);
        }
        sink::repeat(out, b".", run.x - x)?;
        sink::repeat(out, b"O", run.length)?;
        x = run.x + run.length;
    }
    Ok(writeln!(out, "{}", if x == 0 { "." } else { "" })?)
}
