//! What a pattern file holds, and how to read one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use engine::life::{Rule, State};
use engine::{Store, Universe};

/// A universe, and what its file says about it.
///
/// ```
/// use hashland::formats::{self, Document, ReadOptions};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("glider.mc.gz");
/// let mut glider = Document::new(formats::from_str("bo$2bo$3o!")?);
/// glider.comments.push("Name: Glider".into());
/// formats::save(&path, &glider)?;
///
/// let again = formats::open(&path, &ReadOptions::default())?;
/// assert_eq!(again.name(), Some("Glider"));
/// assert_eq!(again.universe.pattern(), glider.universe.pattern());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The cells, rule, generation and seed.
    pub universe: Universe,
    /// Lines of plain text. A name reads `Name: Glider`, and an author `Author: Richard Guy`.
    pub comments: Vec<String>,
    /// What the user should hear about the reading, such as cells left outside the grid. Never saved.
    pub warnings: Vec<String>,
    /// The settings of a `.gol` file. No other format keeps them.
    #[doc(hidden)]
    pub settings: Option<ViewSettings>,
    /// False if the text named no rule, so that Life is only assumed.
    #[doc(hidden)]
    pub states_rule: bool,
    /// Whether the file had text that is in neither the pattern nor the comments, such as a post around it.
    #[doc(hidden)]
    pub has_unread_text: bool,
    /// The generators and seeds of a bitmap.
    #[doc(hidden)]
    pub pieces: Pieces,
}

impl Document {
    /// A document with no comments.
    pub fn new(universe: Universe) -> Self {
        Self {
            universe,
            comments: Vec::new(),
            settings: None,
            warnings: Vec::new(),
            states_rule: true,
            has_unread_text: false,
            pieces: Pieces::default(),
        }
    }

    /// The name that the comments give the pattern.
    pub fn name(&self) -> Option<&str> {
        self.comments.iter().find_map(|comment| comment.strip_prefix(super::comments::NAME))
    }
}

/// What a bitmap shows besides cells: each one's colour, by its (y, x) on the board.
#[derive(Clone, Debug, Default)]
pub struct Pieces {
    pub generators: BTreeMap<(i64, i64), State>,
    pub seeds: BTreeMap<(i64, i64), State>,
}

/// How a `.gol` file asks to be shown. The numbers are as the file gives them, in no checked range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewSettings {
    /// Generations a second.
    #[serde(rename = "update_speed")]
    pub speed: f64,
    /// Pixels along a cell's side.
    pub cell_size: f64,
    /// The share of cells that a random fill makes alive.
    pub density: f64,
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self { speed: 10.0, cell_size: 10.0, density: 0.3 }
    }
}

/// Where a pattern is read to, and under what rule.
///
/// ```
/// use hashland::engine::Store;
/// use hashland::formats::{self, ReadOptions};
/// use hashland::life::Rule;
///
/// let options = ReadOptions::new(Store::new(64 << 20)).with_rule(Rule::LIFE);
/// let document = formats::read(&b"x = 3, y = 1, rule = WireWorld\n3o!"[..], "wire.rle", &options)?;
/// assert_eq!(*document.universe.rule(), Rule::LIFE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) store: Store,
    pub(super) rule: Option<Rule>,
}

impl ReadOptions {
    /// Reads into `store`, under the file's own rule.
    pub fn new(store: Store) -> Self {
        Self { store, rule: None }
    }

    /// Reads as if the file gave this rule, even if its own is one that we refuse.
    #[must_use]
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }
}
