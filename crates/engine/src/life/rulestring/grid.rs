//! The grid at the end of a rulestring, such as `:T40,30` or `:K40*,30`.

use crate::life::{Grid, Size, Twist};

const BAD_GRID: &str = "the grids are walled (:P40,30), torus (:T40,30 or :T40+5,30), Klein bottle (:K40*,30), \
                        cross-surface (:C40,30) and sphere (:S40), up to 2000000000 cells a side";

/// One side: its length, whether it has a star, and its shift.
struct Side {
    length: u32,
    is_reversed: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let shift = if shift.is_empty() { 0 } else { shift.parse().ok()? };
        let bare = length.strip_suffix('*');
        Some(Self { length: bare.unwrap_or(length).parse().ok()?, is_reversed: bare.is_some(), shift })
    }
}

/// Reads what follows the colon, in lower case.
pub fn parse(text: &str) -> Result<Grid, &'static str> {
    let (kind, sides) = text.split_at_checked(1).ok_or(BAD_GRID)?;
    let (width, height) =
        sides.split_once(',').map_or((sides, None), |(width, height)| (width, Some(height)));
    let width = Side::parse(width).ok_or(BAD_GRID)?;
    let square = Side { length: width.length, is_reversed: false, shift: 0 };
    let sides = [width, height.map_or(Some(square), Side::parse).ok_or(BAD_GRID)?];
    let [width, height] = sides.each_ref().map(|side| side.length);
    let reversed = sides.each_ref().map(|side| side.is_reversed);
    let twist = match (kind, reversed, sides.each_ref().map(|side| side.shift)) {
        ("p" | "t", [false, false], [0, 0]) => {
            return Grid::of_sides(width, height, kind == "t").ok_or(BAD_GRID);
        }
        ("t", [false, false], [cells, 0]) => Twist::Shift { axis: 0, cells },
        ("t", [false, false], [0, cells]) => Twist::Shift { axis: 1, cells },
        ("t", [false, false], _) => return Err("a torus can be shifted on only one pair of edges"),
        ("k", [true, false], [shift, 0]) => Twist::Klein { axis: 0, is_shifted: shift != 0 },
        ("k", [false, _], [0, shift]) => Twist::Klein { axis: 1, is_shifted: shift != 0 },
        ("k", ..) => {
            return Err("a Klein bottle has a star after one side, and a shift only after that star");
        }
        ("c", [false, false], [0, 0]) => Twist::Cross,
        ("s", [false, false], [0, 0]) if width == height => Twist::Sphere,
        _ => return Err(BAD_GRID),
    };
    if width == 0 || height == 0 {
        return Err("only walled grids and tori without a shift can have a side of 0, for no end");
    }
    Ok(Grid::twisted(Size::new(width, height).ok_or(BAD_GRID)?, twist))
}
