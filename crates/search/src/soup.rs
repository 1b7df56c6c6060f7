//! The soups of apgsearch. Each is the SHA-256 hash of a text, laid out as 16×16 cells and copied by a symmetry.

use std::fmt;
use std::str::FromStr;

use engine::Place;
use sha2::{Digest, Sha256};

use crate::Error;

const SIDE: i32 = 16;

/// What a soup takes from the square of hashed cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Source {
    Whole,
    /// The square reflected in its rising diagonal.
    Reflected,
    /// The cells above the rising diagonal, and their reflection in it.
    Upper,
    /// The cells below the rising diagonal, and their reflection in it.
    Lower,
}

use Source::{Lower, Reflected, Upper, Whole};

/// How a soup is put together. A gap is the distance between the nearest rows or columns of two copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layout {
    /// The hashed cells in rows of this width.
    Strip { width: i32 },
    /// The square alone.
    Square(Source),
    /// The square alone, upside down.
    UpsideDown(Source),
    /// The square, and its mirror image above it, which is `skew` cells further right.
    Mirror { gap: i32, skew: i32 },
    /// The square, and a half turn of it above and to its right.
    HalfTurn { source: Source, gaps: [i32; 2] },
    /// As a half turn, with mirror images of a second square in the other two corners.
    Quadrants { sources: [Source; 2], gaps: [i32; 2] },
    /// The square under the turns of the hexagonal grid, which are three or six. Its top right cell is at
    /// (`corner`, `corner`) before it is turned.
    Hexagonal { source: Source, is_upside_down: bool, corner: i32, turns: usize },
}

const fn quadrants(first: Source, second: Source, gaps: [i32; 2]) -> Layout {
    Layout::Quadrants { sources: [first, second], gaps }
}

const fn hexagonal(source: Source, corner: i32, turns: usize) -> Layout {
    Layout::Hexagonal { source, is_upside_down: false, corner, turns }
}

const LAYOUTS: [(&str, Layout); 29] = [
    ("C1", Layout::Square(Whole)),
    ("C2_1", Layout::HalfTurn { source: Whole, gaps: [0, 0] }),
    ("C2_2", Layout::HalfTurn { source: Reflected, gaps: [1, 0] }),
    ("C2_4", Layout::HalfTurn { source: Whole, gaps: [1, 1] }),
    ("C4_1", quadrants(Whole, Reflected, [0, 0])),
    ("C4_4", quadrants(Whole, Reflected, [1, 1])),
    ("D2_+1", Layout::Mirror { gap: 0, skew: 0 }),
    ("D2_+2", Layout::Mirror { gap: 1, skew: 0 }),
    ("D2_x", Layout::Square(Upper)),
    ("D4_+1", quadrants(Whole, Whole, [0, 0])),
    ("D4_+2", quadrants(Whole, Whole, [1, 0])),
    ("D4_+4", quadrants(Whole, Whole, [1, 1])),
    ("D4_x1", quadrants(Upper, Lower, [0, 0])),
    ("D4_x4", quadrants(Upper, Lower, [1, 1])),
    ("D8_1", quadrants(Upper, Upper, [0, 0])),
    ("D8_4", quadrants(Upper, Upper, [1, 1])),
    ("8x32", Layout::Strip { width: 32 }),
    ("4x64", Layout::Strip { width: 64 }),
    ("2x128", Layout::Strip { width: 128 }),
    ("1x256", Layout::Strip { width: 256 }),
    ("D2_+1_gO1s0", Layout::Mirror { gap: 2, skew: 0 }),
    ("D2_+1_gO1s1", Layout::Mirror { gap: 2, skew: 1 }),
    ("D2_+1_gO1s2", Layout::Mirror { gap: 2, skew: 2 }),
    ("D2_xo", Layout::UpsideDown(Upper)),
    // A corner of 8 is as in lifelib 2.5, although D6_1 and D12 then have no mirror lines.
    ("C3_1", hexagonal(Whole, 8, 3)),
    ("C6", hexagonal(Whole, 0, 6)),
    ("D6_1", hexagonal(Upper, 8, 3)),
    ("D6_1o", Layout::Hexagonal { source: Upper, is_upside_down: true, corner: 0, turns: 3 }),
    ("D12", hexagonal(Upper, 8, 6)),
];

/// One of Catagolue's symmetries. Parse it from its name, such as `D4_+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    layout: Layout,
}

impl Symmetry {
    /// No symmetry.
    pub const C1: Self = Self { name: LAYOUTS[0].0, layout: LAYOUTS[0].1 };

    /// Every symmetry. The last six are for hexagonal rules.
    pub fn all() -> impl Iterator<Item = Self> {
        LAYOUTS.into_iter().map(|(name, layout)| Self { name, layout })
    }

    pub(crate) fn names() -> Vec<&'static str> {
        Self::all().map(|symmetry| symmetry.name).collect()
    }

    /// The cells of the soup for a text, in any order. Some may come twice.
    pub(crate) fn soup(self, text: &str) -> Vec<Place> {
        let hash: [u8; 32] = Sha256::digest(text).into();
        let place = |(x, y)| Place { y, x };
        let square = |source| square(&hash, source).into_iter();
        let flip_y = |gap: i32| move |(x, y): (i32, i32)| (x, -gap - y);
        let flip_x = |gap: i32| move |(x, y): (i32, i32)| (2 * (SIDE - 1) + gap - x, y);
        let half_turn = |source, [gap_x, gap_y]: [i32; 2]| {
            square(source).chain(square(source).map(flip_x(gap_x)).map(flip_y(gap_y)))
        };
        match self.layout {
            Layout::Strip { width } => strip(&hash, width).map(place).collect(),
            Layout::Square(source) => square(source).map(place).collect(),
            Layout::UpsideDown(source) => square(source).map(flip_y(0)).map(place).collect(),
            Layout::Mirror { gap, skew } => {
                let image = square(Whole).map(flip_y(gap)).map(|(x, y)| (x + skew, y));
                square(Whole).chain(image).map(place).collect()
            }
            // Seeds that begin with "l_" come from a version of apgsearch that did not reflect the square for C2_2.
            Layout::HalfTurn { gaps, .. } if text.starts_with("l_") => {
                half_turn(Whole, gaps).map(place).collect()
            }
            Layout::HalfTurn { source, gaps } => half_turn(source, gaps).map(place).collect(),
            Layout::Quadrants { sources: [first, second], gaps } => {
                let images = square(second).map(flip_x(gaps[0])).chain(square(second).map(flip_y(gaps[1])));
                half_turn(first, gaps).chain(images).map(place).collect()
            }
            Layout::Hexagonal { source, is_upside_down, corner, turns } => {
                let cells = square(source).map(|(x, y)| (x, if is_upside_down { -y } else { y }));
                let cells = cells.map(|(x, y)| (x - (SIDE - 1) + corner, y + corner));
                let sixths = |cell| std::iter::successors(Some(cell), |&(x, y)| Some((x - y, x))).take(6);
                cells.flat_map(|cell| sixths(cell).step_by(6 / turns)).map(place).collect()
            }
        }
    }
}

/// The x and y of the hash's set bits, in rows of some width. Each row is filled from the right, highest bit first.
fn strip(hash: &[u8; 32], width: i32) -> impl Iterator<Item = (i32, i32)> {
    let words = hash.as_chunks().0.iter().map(|&bytes| u64::from_be_bytes(bytes).reverse_bits());
    let set = (0..)
        .step_by(64)
        .zip(words)
        .flat_map(|(first, word)| engine::bits(word).map(move |bit| first + bit as i32));
    set.map(move |bit| (width - 1 - bit % width, bit / width))
}

fn square(hash: &[u8; 32], source: Source) -> Vec<(i32, i32)> {
    let reflected = |(x, y): (i32, i32)| (SIDE - 1 - y, SIDE - 1 - x);
    let with_reflection = |cell| [cell, reflected(cell)];
    let cells = strip(hash, SIDE);
    match source {
        Whole => cells.collect(),
        Reflected => cells.map(reflected).collect(),
        Upper => cells.filter(|(x, y)| x + y < SIDE).flat_map(with_reflection).collect(),
        Lower => cells.filter(|(x, y)| x + y >= SIDE - 1).flat_map(with_reflection).collect(),
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::all().find(|symmetry| symmetry.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::Symmetry(name.to_owned()))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
