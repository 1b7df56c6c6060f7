//! MCell's `.mcl`, in which Golly ships most of its Generations patterns. It is only read.
//!
//! Each line is a keyword and its text. `#L` lines hold runs much like an RLE's, but the prefixes of
//! the states past 24 are `a` to `j`. `#BOARD` and `#WRAP` together give a grid, in which the cells are centred.

use super::draft::Draft;
use super::rle::LETTERS;
use super::source::{Source, after, trim};
use super::{Error, numbers};
use engine::Pattern;
use platform::task::checkpoint;

pub(super) fn starts(source: &mut Source) -> Result<bool, Error> {
    Ok(after(trim(source.peek(256)?), "#MCell").is_some())
}

/// What the lines above the cells say about the rule.
#[derive(Default)]
struct RuleLines {
    game: String,
    /// The text of the `#RULE` line, and its number.
    rule: Option<(String, u64)>,
    /// The same for `#GOLLY`, which takes precedence.
    golly_rule: Option<(String, u64)>,
    board: Option<String>,
    wraps: Option<bool>,
}

impl RuleLines {
    fn set_rule(&self, draft: &mut Draft) {
        let is_rulestring = ["", "life", "generations", "larger than life"].contains(&&*self.game);
        let (mut rule, line) = match (&self.golly_rule, &self.rule) {
            (Some((rule, line)), _) => (rule.clone(), Some(*line)),
            (_, Some((rule, line))) if is_rulestring => (rule.clone(), Some(*line)),
            _ if is_rulestring => ("B3/S23".to_owned(), None),
            // No rule has this name, so the error names the game.
            _ => (format!("MCell {}", self.game), None),
        };
        if let (Some(board), Some(wraps), false) = (&self.board, self.wraps, rule.contains(':')) {
            rule += &format!(":{}{}", if wraps { 'T' } else { 'P' }, board.replace(['x', 'X'], ","));
        }
        draft.set_rule(rule.as_bytes(), line);
    }
}

pub(super) async fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Pattern, Error> {
    let mut rule_lines = RuleLines::default();
    let mut canvas = draft.canvas();
    let mut palette = None;
    let (mut x, mut y) = (0i64, 0i64);
    let (mut count, mut prefix) = (0u32, 0u8);
    while let Some((number, line)) = source.line()? {
        checkpoint().await;
        let keyword_length = line.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
        let (keyword, text) = line.split_at(keyword_length);
        let value = || String::from_utf8_lossy(trim(text)).into_owned();
        match &keyword.to_ascii_uppercase()[..] {
            b"#GAME" => rule_lines.game = value().to_ascii_lowercase(),
            b"#RULE" => rule_lines.rule = Some((value(), number)),
            b"#GOLLY" => rule_lines.golly_rule = Some((value(), number)),
            b"#BOARD" => rule_lines.board = Some(value()),
            b"#WRAP" => rule_lines.wraps = Some(value() != "0"),
            b"#D" => draft.comment(text.get(1..).unwrap_or_default())?,
            b"#L" => {
                let palette = match &palette {
                    Some(palette) => palette,
                    None => {
                        rule_lines.set_rule(draft);
                        palette.insert(draft.palette())
                    }
                };
                // A file has at most 2^30 runs of under 2^32 cells, so no position overflows.
                for &byte in text.iter().filter(|byte| !byte.is_ascii_whitespace()) {
                    let length = count.max(1);
                    match byte {
                        b'0'..=b'9' => {
                            count = numbers::push_digit(count, byte)
                                .ok_or_else(|| Error::malformed("a run is past the limit of 2^32 cells"))?;
                            continue;
                        }
                        b'a'..=b'j' => {
                            prefix = byte - b'a' + 1;
                            continue;
                        }
                        b'$' => (x, y) = (0, y + i64::from(length)),
                        b'.' => x += i64::from(length),
                        b'A'..=b'X' => {
                            let state = u32::from(prefix * LETTERS) + u32::from(byte - b'A') + 1;
                            canvas.run(x, y, length.into(), palette.state(state)?)?;
                            x += i64::from(length);
                        }
                        _ => return Err(Error::expected("runs of cells, such as 2.AB$3A", text)),
                    }
                    (count, prefix) = (0, 0);
                }
            }
            _ if line.is_empty() || line.starts_with(b"#") => {}
            _ => return Err(Error::expected("a keyword, such as #L", line)),
        }
    }
    rule_lines.set_rule(draft);
    draft.centered(canvas.finish()?)
}
