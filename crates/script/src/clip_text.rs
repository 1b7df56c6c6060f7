//! Patterns on the clipboard. Scripts rely on their empty margins, which files do not keep.

use std::fmt::Write;

use crate::error::CallResult;
use engine::life::{Count, Grid, Point, Rect, Rule, State};
use engine::{Error, Pattern};
use explore::edit::Copied;
use formats::ReadOptions;

const LINE_WIDTH: usize = 70;
/// The states that RLE writes as one letter.
const LETTERS: u8 = 24;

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
            Err(error) => read(Some(current)).map_err(|_| error)?,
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
        let mut writer = RunWriter { text: format!("x = {width}, y = {height}, rule = {rule}\n"), column: 0 };
        let corner = cells.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let (Ok(left), Ok(top)) = (i64::try_from(corner.x), i64::try_from(corner.y)) else {
            return Err(Error::TooLarge.into());
        };
        let has_letters = rule.states() > 2;
        let (mut x, mut y) = (0, 0);
        for run in cells.runs()? {
            let (start, row) = (left.unsigned_abs() + run.x, top.unsigned_abs() + run.y);
            if row > y {
                writer.add(row - y, "$");
                (x, y) = (0, row);
            }
            writer.add(start - x, &tag(State::DEAD, has_letters));
            writer.add(run.length, &tag(run.state, has_letters));
            x = start + run.length;
            if writer.text.len() > Copied::MAX_BYTES {
                let limit = Copied::MAX_BYTES >> 20;
                return Err(format!("the selection takes more than the clipboard's {limit} MiB").into());
            }
        }
        writer.add(1, "!");
        Ok(writer.text + "\n")
    }
}

/// The width and the height in a header such as `x = 3, y = 1`.
fn stated_size(line: &str) -> Option<[u64; 2]> {
    let mut fields = line.split(',');
    let mut value = |name: &str| {
        let (key, value) = fields.next()?.split_once('=')?;
        if key.trim() == name { value.trim().parse().ok() } else { None }
    };
    Some([value("x")?, value("y")?])
}

fn tag(state: State, has_letters: bool) -> String {
    match (state.number().checked_sub(1), has_letters) {
        (None, false) => "b".into(),
        (None, true) => ".".into(),
        (Some(_), false) => "o".into(),
        (Some(code @ ..LETTERS), true) => char::from(b'A' + code).into(),
        (Some(code), true) => [b'o' + code / LETTERS, b'A' + code % LETTERS].map(char::from).iter().collect(),
    }
}

/// Breaks lines between runs.
struct RunWriter {
    text: String,
    column: usize,
}

impl RunWriter {
    fn add(&mut self, count: u64, tag: &str) {
        let digits = match count {
            0 => return,
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.column + digits + tag.len() > LINE_WIDTH {
            self.text.push('\n');
            self.column = 0;
        }
        self.column += digits + tag.len();
        if count > 1 {
            _ = write!(self.text, "{count}");
        }
        self.text.push_str(tag);
    }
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
