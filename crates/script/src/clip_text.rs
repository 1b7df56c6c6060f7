//! Patterns on the clipboard. Scripts rely on their empty margins, which files do not keep.

use crate::error::CallResult;
use engine::life::{Count, Grid, Point, Rect, Rule, State};
use engine::{Error, Pattern};
use explore::edit::Copied;
use formats::ReadOptions;

/// Cells in a rectangle whose top-left corner is the origin.
#[derive(Clone)]
pub(crate) struct FramedCells {
    pub cells: Pattern,
    pub width: Count,
    pub height: Count,
    pub rule: Rule,
}

impl FramedCells {
    pub fn of_area(pattern: &Pattern, area: &Rect, rule: &Rule) -> Result<Self, Error> {
        let cells = pattern.cropped(area)?.translated(&-&area.corner)?;
        Ok(Self { cells, width: area.width.clone(), height: area.height.clone(), rule: rule.clone() })
    }

    /// Reads any format. Text that names no rule is read under `current`.
    pub fn read(text: &str, options: &ReadOptions, current: &Rule) -> CallResult<Self> {
        if text.trim().is_empty() {
            return Err("the clipboard holds no pattern".into());
        }
        // With no position and no grid, RLE starts at the origin.
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("#CXRLE")).collect();
        let text = lines.join("\n");
        let read = |rule: Option<&Rule>| {
            let rule = rule.map(|rule| rule.clone().with_grid(Grid::Plane));
            formats::read(text.as_bytes(), "the clipboard", &options.clone().with_rule(rule))
        };
        let document = match read(None) {
            Ok(document) if !document.states_rule && current.states() > 2 => read(Some(current))?,
            Ok(document) if document.universe.rule().grid() == Grid::Plane => document,
            Ok(document) => read(Some(document.universe.rule()))?,
            // Under an unknown rule the cells are still of use, unless the board's rule would lose their states.
            Err(error) => match read(Some(current)) {
                Ok(document) if current.states() > 2 || !has_high_states(&text, options) => document,
                _ => return Err(error.into()),
            },
        };
        let (pattern, rule) = (document.universe.pattern(), document.universe.rule());
        let bounds = pattern.bounds().unwrap_or_else(|| Rect::new(Point::default(), 0u8, 0u8));
        let stated = lines.iter().find_map(|line| stated_size(line));
        let end = bounds.end();
        let area = match (stated, Count::try_from(end.x), Count::try_from(end.y)) {
            (Some([width, height]), Ok(right), Ok(bottom)) => {
                Rect::new(Point::default(), right.max(width.into()), bottom.max(height.into()))
            }
            _ => bounds,
        };
        let cells = pattern.translated(&-&area.corner)?;
        Ok(Self { cells, width: area.width, height: area.height, rule: rule.clone() })
    }

    /// As RLE.
    pub fn text(&self) -> CallResult<String> {
        let Self { cells, width, height, rule } = self;
        let too_large =
            || format!("the selection takes more than the clipboard's {} MiB", Copied::MAX_BYTES >> 20);
        // Each run takes at least a byte.
        if cells.runs()?.nth(Copied::MAX_BYTES).is_some() {
            return Err(too_large().into());
        }
        let text = formats::framed_rle(cells, [width, height], rule)?;
        if text.len() > Copied::MAX_BYTES { Err(too_large().into()) } else { Ok(text) }
    }
}

fn has_high_states(text: &str, options: &ReadOptions) -> bool {
    let options = options.clone().with_rule("/2/256".parse::<Rule>().ok());
    let document = formats::read(text.as_bytes(), "the clipboard", &options);
    document.is_ok_and(|document| document.universe.pattern().highest_state() > State::ALIVE)
}

/// The width and the height in a header such as `x = 3, y = 1`.
pub(crate) fn stated_size(line: &str) -> Option<[u64; 2]> {
    let mut fields = line.split(',');
    let mut value = |name: &str| {
        let (key, value) = fields.next()?.split_once('=')?;
        if key.trim() == name { value.trim().parse().ok() } else { None }
    };
    Some([value("x")?, value("y")?])
}

#[test]
fn margins_and_high_states_survive_reading_and_writing() {
    for text in [
        "x = 6, y = 7, rule = B3/S23\n3$2bo$3bo!\n",
        "x = 4, y = 2, rule = B3/S23\n!\n",
        "x = 9, y = 3, rule = /2/256\n$2.AX2pAyO!\n",
    ] {
        let framed = FramedCells::read(text, &ReadOptions::default(), &Rule::LIFE).unwrap();
        assert_eq!(framed.text().unwrap(), text);
    }
}
