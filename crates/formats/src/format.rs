//! The formats by name: their extensions, and what each can keep.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Error, numbers};
use engine::Universe;
use engine::life::{Generations, Grid, Point, State};

/// A way to write a pattern. Reading needs none, and also takes MCell files, apgcodes, bitmaps and zip files.
///
/// ```
/// use hashland::formats::Format;
///
/// assert_eq!(Format::of_path("gemini.mc.gz")?, Format::Macrocell);
/// assert!(Format::of_path("gemini.txt").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`: what forums and other programs exchange.
    Rle,
    /// Golly's quadtree, `.mc`: holds a pattern of any size.
    Macrocell,
    /// A character a cell, `.cells`.
    Plaintext,
    /// Life 1.05, `.life`: blocks of dots and stars.
    Life105,
    /// Life 1.06, `.lif`: a line a cell.
    Life106,
    /// JSON, `.gol` or `.json`: a list of cells on a walled grid.
    Gol,
}

const EXTENSIONS: [(&str, Format); 7] = [
    ("rle", Format::Rle),
    ("mc", Format::Macrocell),
    ("cells", Format::Plaintext),
    ("life", Format::Life105),
    ("lif", Format::Life106),
    ("gol", Format::Gol),
    ("json", Format::Gol),
];

impl Format {
    /// The format in which a file of this name is saved. A last `.gz` is passed over.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let unzipped = &unzipped(path);
        let known = EXTENSIONS.iter().find(|(extension, _)| has_extension(unzipped, extension));
        known.map(|&(_, format)| format).ok_or_else(|| {
            let all = EXTENSIONS.map(|(extension, _)| extension).join(", .");
            Error::unsupported(format!("the name must end in one of .{all}, with or without .gz after it"))
                .in_file(&path.display().to_string())
        })
    }

    /// The usual extension, without its dot.
    #[doc(hidden)]
    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|&&(_, format)| format == self).map_or("", |&(extension, _)| extension)
    }

    /// What a file in this format would forget, in words for a warning: any of the universe's
    /// `"position"`, `"generation"` and `"seed"`.
    pub fn forgets(self, universe: &Universe) -> Vec<&'static str> {
        let bare = self.is_bare();
        let losses = [
            ("position", self == Self::Plaintext && !keeps_position(universe)),
            ("generation", bare && *universe.generation() != Generations::ZERO),
            ("seed", bare && seed_to_keep(universe).is_some()),
        ];
        losses.into_iter().filter_map(|(what, lost)| lost.then_some(what)).collect()
    }

    /// Whether the format has room for little but cells.
    fn is_bare(self) -> bool {
        matches!(self, Self::Plaintext | Self::Life105 | Self::Life106)
    }

    /// Refuses to lose what would change how the pattern goes on: states, a table, or the phase of a B0 rule. Also
    /// refuses a generation that could not be read again.
    #[doc(hidden)]
    pub fn check(self, universe: &Universe) -> Result<(), Error> {
        if !self.is_bare() {
            numbers::check_digits(universe.generation())?;
        }
        let rule = universe.rule();
        let loses_states = || rule.states() > 2 && universe.pattern().highest_state() > State::ALIVE;
        let lost = match self {
            Self::Rle | Self::Macrocell => return Ok(()),
            _ if rule.has_table_only_in_memory() => "a rule table",
            _ if loses_states() && rule.has_colors() => "colours",
            _ if loses_states() => "states past 1",
            _ if self.is_bare() && rule.alternates() && universe.generation().is_odd() => {
                "an odd generation of a B0 rule without S8"
            }
            _ => return Ok(()),
        };
        Err(Error::unsupported(format!("{self} cannot hold {lost}; save as .rle or .mc")))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "RLE",
            Self::Macrocell => "macrocell",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Gol => "a .gol file",
        })
    }
}

/// Whether reading a plaintext file would put the cells back where they are.
fn keeps_position(universe: &Universe) -> bool {
    universe.pattern().bounds().is_none_or(|bounds| {
        let anchor = if universe.rule().grid() == Grid::Plane { bounds.corner } else { bounds.center() };
        anchor == Point::default()
    })
}

/// The random seed, unless it is the default or the rule has no chances.
pub(super) fn seed_to_keep(universe: &Universe) -> Option<u64> {
    (universe.seed() != 0 && universe.rule().is_fuzzy()).then(|| universe.seed())
}

/// Whether a file's name is that of a pattern or of a zip file, which may hold some.
pub fn names_patterns(path: &Path) -> bool {
    names_a_pattern(path) || has_extension(path, "zip")
}

/// Whether a file's name is that of a format that we read.
pub(super) fn names_a_pattern(path: &Path) -> bool {
    Format::of_path(path).is_ok() || has_extension(&unzipped(path), "mcl")
}

fn unzipped(path: &Path) -> PathBuf {
    if is_gzipped(path) { path.with_extension("") } else { path.to_owned() }
}

pub(super) fn is_gzipped(path: &Path) -> bool {
    has_extension(path, "gz")
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
