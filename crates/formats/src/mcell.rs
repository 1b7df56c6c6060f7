//! MCell's `.mcl`, in which Golly ships most of its Generations patterns. It is only read.
//!
//! Each line is a keyword and its text. `#L` lines hold runs much like an RLE's, but the prefixes of
//! the states past 24 are `a` to `j`. `#BOARD` and `#WRAP` together give a grid, in which the cells are centred.

use super::Error;
use super::draft::Draft;
use super::rle::LETTERS;
use super::source::{Source, after, trim};
use engine::life::Point;
use engine::{Canvas, Pattern};
use platform::task::checkpoint;

pub(super) fn starts(source: &mut Source) -> Result<bool, Error> {
    Ok(after(trim(source.peek(256)?), "#MCell").is_some())
}

/// What the lines above the cells say about the rule.
#[derive(Default)]
struct Settings {
    game: String,
    /// The rule and its line, as MCell has it and as Golly does.
    rules: [Option<(String, u64)>; 2],
    board: Option<String>,
    wraps: Option<bool>,
}

impl Settings {
    fn state_rule(&self, draft: &mut Draft) {
        let is_rulestring = ["", "life", "generations", "larger than life"].contains(&&*self.game);
        let (mut rule, line) = match &self.rules {
            [_, Some((rule, line))] => (rule.clone(), Some(*line)),
            [Some((rule, line)), _] if is_rulestring => (rule.clone(), Some(*line)),
            _ if is_rulestring => ("B3/S23".to_owned(), None),
            // The refusal then names the game.
            _ => (format!("MCell {}", self.game), None),
        };
        if let (Some(board), Some(wraps), false) = (&self.board, self.wraps, rule.contains(':')) {
            rule += &format!(":{}{}", if wraps { 'T' } else { 'P' }, board.replace(['x', 'X'], ","));
        }
        draft.state_rule(rule.as_bytes(), line);
    }
}

pub(super) async fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Pattern, Error> {
    let mut settings = Settings::default();
    let mut canvas = Canvas::new(draft.store().empty(), Point::default());
    let (mut palette, mut x, mut y, mut count, mut high) = (None, 0i64, 0i64, 0u32, 0u8);
    while let Some((number, line)) = source.line()? {
        checkpoint().await;
        let (keyword, text) =
            line.split_at(line.iter().take_while(|byte| !byte.is_ascii_whitespace()).count());
        let value = || String::from_utf8_lossy(trim(text)).into_owned();
        match &keyword.to_ascii_uppercase()[..] {
            b"#GAME" => settings.game = value().to_ascii_lowercase(),
            b"#RULE" => settings.rules[0] = Some((value(), number)),
            b"#GOLLY" => settings.rules[1] = Some((value(), number)),
            b"#BOARD" => settings.board = Some(value()),
            b"#WRAP" => settings.wraps = Some(value() != "0"),
            b"#D" => draft.comment(text.get(1..).unwrap_or_default())?,
            b"#L" => {
                let palette = match &palette {
                    Some(palette) => palette,
                    None => {
                        settings.state_rule(draft);
                        palette.insert(draft.palette()?)
                    }
                };
                // A file has at most 2^30 runs of under 2^32 cells, so no position overflows.
                for &byte in text.iter().filter(|byte| !byte.is_ascii_whitespace()) {
                    let length = count.max(1);
                    match byte {
                        b'0'..=b'9' => {
                            let more =
                                count.checked_mul(10).and_then(|tens| tens.checked_add((byte - b'0').into()));
                            count = more
                                .ok_or_else(|| Error::malformed("a run is past the limit of 2^32 cells"))?;
                            continue;
                        }
                        b'a'..=b'j' => {
                            high = byte - b'a' + 1;
                            continue;
                        }
                        b'$' => (x, y) = (0, y + i64::from(length)),
                        b'.' => x += i64::from(length),
                        b'A'..=b'X' => {
                            let state = u32::from(high * LETTERS) + u32::from(byte - b'A') + 1;
                            canvas.run(x, y, length.into(), palette.state(state)?)?;
                            x += i64::from(length);
                        }
                        _ => return Err(Error::expected("runs of cells, such as 2.AB$3A", text)),
                    }
                    (count, high) = (0, 0);
                }
            }
            _ if line.is_empty() || line.starts_with(b"#") => {}
            _ => return Err(Error::expected("a keyword, such as #L", line)),
        }
    }
    settings.state_rule(draft);
    draft.centered(canvas.finish()?)
}
