//! Labels and bookmarks, which a file keeps in its comments.
//!
//! A label is LifeViewer's `[[ LABEL x y zoom "text" ]]`, and a bookmark is a line `Bookmark: x y scale`. In a file,
//! both count from the top-left corner of the cells. The comments stay the only record of them, so that the other
//! commands of a script keep their order.

use std::borrow::Cow;
use std::ops::Range;

use super::Document;
use super::viewer_script::{self, Word};
use engine::life::{self, Coord, Point};

const BOOKMARK: &str = "Bookmark:";
/// The zooms that LifeViewer takes. From -1 down, they count cells to a pixel.
const ZOOMS: [f64; 2] = [-32.0, 64.0];

/// Text at a place on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The cell under the middle of the text.
    pub cell: Point,
    /// The width of a cell in pixels at which it is meant to be read.
    pub cell_size: f64,
    /// It may have several lines.
    pub text: String,
}

/// A view to come back to.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    /// The cell at the middle of the view.
    pub cell: Point,
    /// A pixel is 2 to this power cells wide.
    pub scale: f64,
}

/// Where a label or a bookmark is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    line: usize,
    whole: Range<usize>,
    coordinates: [Range<usize>; 2],
}

/// A number that may have a fraction, as its whole part and the rest.
fn coordinate(text: &str) -> Option<(Coord, f64)> {
    if let Some(whole) = life::coordinate(text) {
        return Some((whole, 0.0));
    }
    let number = text.parse::<f64>().ok().filter(|number| number.abs() < 1e12)?;
    Some((Coord::from(number.round() as i64), number - number.round()))
}

fn place(x: &Word<'_>, y: &Word<'_>, origin: &Point) -> Option<Point> {
    Some(origin + &Point::new(coordinate(x.text)?.0, coordinate(y.text)?.0))
}

/// The labels in comments whose coordinates count from `origin`.
pub fn labels(comments: &[String], origin: &Point) -> Vec<(Label, Mention)> {
    let words = viewer_script::words(comments);
    let label_at = |at: usize| {
        let [command, x, y, zoom, rest @ ..] = &words[at..] else { return None };
        let text = rest.iter().take(2).find(|word| !word.text.eq_ignore_ascii_case("FIXED"))?;
        if !command.text.eq_ignore_ascii_case("LABEL") || text.line != command.line {
            return None;
        }
        let zoom = zoom.text.parse::<f64>().ok().filter(|zoom| zoom.is_finite() && *zoom != 0.0)?;
        let quoted = text.text.strip_prefix('"')?.strip_suffix('"')?;
        let label = Label {
            cell: place(x, y, origin)?,
            cell_size: if zoom < 0.0 { -1.0 / zoom } else { zoom },
            text: quoted.replace("\\n", "\n").replace("\\\"", "\"").replace("##", "#"),
        };
        let whole = command.bytes.start..text.bytes.end;
        Some((label, Mention { line: command.line, whole, coordinates: [x.bytes.clone(), y.bytes.clone()] }))
    };
    (0..words.len()).filter_map(label_at).collect()
}

/// The bookmarks in comments whose coordinates count from `origin`.
pub fn bookmarks(comments: &[String], origin: &Point) -> Vec<(Bookmark, Mention)> {
    let bookmark_on = |(line, comment): (usize, &String)| {
        let words: Vec<Word<'_>> = viewer_script::words_of_line(comment, line).take(5).collect();
        let [Word { text: BOOKMARK, .. }, x, y, scale] = &words[..] else { return None };
        let scale = scale.text.parse::<f64>().ok().filter(|scale| scale.is_finite())?;
        let mention =
            Mention { line, whole: 0..comment.len(), coordinates: [x.bytes.clone(), y.bytes.clone()] };
        Some((Bookmark { cell: place(x, y, origin)?, scale }, mention))
    };
    comments.iter().enumerate().filter_map(bookmark_on).collect()
}

impl Label {
    /// The line of comment that holds it. Nothing in its text can end the text or the script.
    pub fn comment(&self, origin: &Point) -> String {
        let Point { x, y } = &self.cell - origin;
        let zoom = if self.cell_size < 1.0 { -1.0 / self.cell_size } else { self.cell_size };
        let zoom = zoom.round().clamp(ZOOMS[0], ZOOMS[1]);
        let text = self.text.replace('\\', "∖").replace('"', "”").replace('#', "##").replace('\n', "\\n");
        format!("[[ LABEL {x} {y} {zoom} \"{}\" ]]", text.replace(char::is_control, " "))
    }
}

impl Bookmark {
    /// The line of comment that holds it.
    pub fn comment(&self, origin: &Point) -> String {
        let Point { x, y } = &self.cell - origin;
        format!("{BOOKMARK} {x} {y} {}", self.scale)
    }
}

impl Mention {
    /// Takes it out of the comments that it was found in, with its line if nothing else is on that.
    pub fn remove_from(&self, comments: &mut Vec<String>) {
        comments[self.line].replace_range(self.whole.clone(), "");
        let left: Vec<&str> = comments[self.line].split_whitespace().collect();
        if left.is_empty() || left == ["[[", "]]"] {
            comments.remove(self.line);
        }
    }
}

fn mentions(comments: &[String]) -> Vec<Mention> {
    let origin = Point::default();
    let labels = labels(comments, &origin).into_iter().map(|(_, mention)| mention);
    labels.chain(bookmarks(comments, &origin).into_iter().map(|(_, mention)| mention)).collect()
}

/// Whether the comments have any label or bookmark.
pub(super) fn are_in(comments: &[String]) -> bool {
    !mentions(comments).is_empty()
}

/// The document with its labels and bookmarks counted from the corner of its cells, as a file has them.
pub(super) fn anchored(document: &Document) -> Cow<'_, Document> {
    let mentions = mentions(&document.comments);
    let (Some(origin), false) = (&document.annotation_origin, mentions.is_empty()) else {
        return Cow::Borrowed(document);
    };
    let corner = document
        .universe
        .pattern()
        .bounds()
        .unwrap_or_else(|| life::Rect::new(Point::default(), 0u8, 0u8))
        .corner;
    let shift = origin - &corner;
    let mut anchored = document.clone();
    // Each line is rebuilt once, from left to right, however many labels it has.
    for on_one_line in mentions.chunk_by(|a, b| a.line == b.line) {
        let old = &document.comments[on_one_line[0].line];
        let mut new = String::new();
        let mut copied = 0;
        for (bytes, by) in
            on_one_line.iter().flat_map(|mention| mention.coordinates.iter().zip([&shift.x, &shift.y]))
        {
            let (whole, fraction) = coordinate(&old[bytes.clone()]).unwrap_or_default();
            new += &old[copied..bytes.start];
            new += &match (whole + by, fraction) {
                (moved, 0.0) => moved.to_string(),
                (moved, _) => format!("{:.2}", moved.to_f64().value() + fraction),
            };
            copied = bytes.end;
        }
        anchored.comments[on_one_line[0].line] = new + &old[copied..];
    }
    Cow::Owned(anchored)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Format, ReadOptions};

    fn read(text: &str) -> Document {
        crate::read(text.as_bytes(), "test", &ReadOptions::default()).unwrap()
    }

    fn places(document: &Document) -> (Vec<Label>, Vec<Bookmark>) {
        let origin = document.annotation_origin.as_ref().unwrap();
        let labels = labels(&document.comments, origin).into_iter().map(|found| found.0);
        (labels.collect(), bookmarks(&document.comments, origin).into_iter().map(|found| found.0).collect())
    }

    #[test]
    fn labels_and_bookmarks_stay_in_place_when_the_cells_move() {
        let mut glider = read(
            "#CXRLE Pos=10,20\n#C [[ LABELSIZE 9 label 1 -2 8 \"In\\nhere\" LABEL 0.5 3 -4 FIXED \"a ]] b\" ]]\n\
             #C LABEL 1 1 1 \"prose\"\n#C Bookmark: 5 5 -3.5\nx = 4, y = 4\n$2bo$3bo$b3o!",
        );
        let before = places(&glider);
        assert_eq!(before.0[0], Label { cell: Point::new(11, 18), cell_size: 8.0, text: "In\nhere".into() });
        assert_eq!((before.0.len(), before.0[1].cell_size, &*before.0[1].text), (2, 0.25, "a ]] b"));
        assert_eq!(before.1, [Bookmark { cell: Point::new(15, 25), scale: -3.5 }]);
        glider.universe.advance(40.into()).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let mut file = Vec::new();
            crate::write(&mut file, format, &glider).unwrap();
            let again = read(str::from_utf8(&file).unwrap());
            assert!(
                again.comments[0]
                    .starts_with("[[ LABELSIZE 9 label -10 -13 8 \"In\\nhere\" LABEL -10.50 -8 ")
            );
            assert_eq!((&places(&again).0[0], &places(&again).1), (&before.0[0], &before.1));
        }
    }

    #[test]
    fn no_text_gets_out_of_its_label_and_removing_one_leaves_the_rest() {
        let origin = Point::new(3, 4);
        let label = Label { cell: Point::new(-1, 9), cell_size: 0.5, text: "#G \" ]] [[ PASTE o! \\".into() };
        let mut comments = vec![label.comment(&origin), "[[ ZOOM 2 LABEL 0 0 1 \"x\" ]]".into()];
        assert_eq!(viewer_script::command_that_changes_cells(&comments), None);
        assert_eq!(labels(&comments, &origin)[0].0, Label { text: "#G ” ]] [[ PASTE o! ∖".into(), ..label });
        for _ in 0..2 {
            labels(&comments, &origin)[0].1.remove_from(&mut comments);
        }
        assert_eq!(comments, ["[[ ZOOM 2  ]]"]);
    }
}
