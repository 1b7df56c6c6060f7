//! What a pattern file holds, and how to read one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Error;
use super::rule_file::search::{RuleSearch, folder_of};
use engine::life::{Point, Rule, State};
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
    /// Whether a save holds the rule's table even if a `.rule` file would supply it.
    #[doc(hidden)]
    pub always_saves_table: bool,
    /// Whether the text defined a rule and had no pattern.
    #[doc(hidden)]
    pub is_only_a_rule: bool,
    /// The generators and seeds of a bitmap.
    #[doc(hidden)]
    pub pieces: Pieces,
    /// The cell that the labels and bookmarks in the comments count from, if they are tied to the board.
    #[doc(hidden)]
    pub annotation_origin: Option<Point>,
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
            always_saves_table: false,
            is_only_a_rule: false,
            pieces: Pieces::default(),
            annotation_origin: None,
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
/// let document = formats::read(&b"x = 3, y = 1, rule = NoSuchRule\n3o!"[..], "wire.rle", &options)?;
/// assert_eq!(*document.universe.rule(), Rule::LIFE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) store: Store,
    pub(super) rule: Option<ChosenRule>,
    pub(super) search: RuleSearch,
    pub(super) path: Option<PathBuf>,
    pub(super) entry: Option<String>,
}

/// A rule that replaces the file's.
#[derive(Clone, Debug)]
pub(super) enum ChosenRule {
    Given(Rule),
    /// The file itself may define it.
    Named(String),
}

impl ReadOptions {
    /// Reads into `store`, under the file's own rule.
    pub fn new(store: Store) -> Self {
        Self { store, rule: None, search: RuleSearch::default(), path: None, entry: None }
    }

    /// Reads as if the file gave this rule, even if its own is one that we refuse.
    #[must_use]
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into().map(ChosenRule::Given), ..self }
    }

    /// As [`Self::with_rule`], for a rule that is looked for in the same places as the file's own.
    #[must_use]
    #[doc(hidden)]
    pub fn with_rule_named(self, text: Option<String>) -> Self {
        Self { rule: text.map(ChosenRule::Named), ..self }
    }

    /// Also looks for `.rule` files in these folders, after the pattern's own and before the user's rules folder.
    #[must_use]
    pub fn with_rule_dirs(mut self, folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.search.rule_dirs.extend(folders.into_iter().map(Into::into));
        self
    }

    /// Takes the name of this rule's table to mean that table, unless the text defines its own.
    #[must_use]
    #[doc(hidden)]
    pub fn with_table_of(mut self, rule: &Rule) -> Self {
        self.search.known = rule.rule_table().cloned();
        self
    }

    /// Reads this pattern of a zip file that holds several. Its name may be given without its folders.
    #[must_use]
    pub fn with_entry(self, name: impl Into<Option<String>>) -> Self {
        Self { entry: name.into(), ..self }
    }

    /// Says which file a stream comes from, so that rules are looked for beside it.
    #[must_use]
    #[doc(hidden)]
    pub fn with_path(mut self, path: &Path) -> Self {
        self.search.pattern_folder = Some(folder_of(path));
        Self { path: Some(path.to_owned()), ..self }
    }

    /// Looks for rules beside this file, which is not the one that is read.
    #[must_use]
    #[doc(hidden)]
    pub fn beside(mut self, path: Option<&Path>) -> Self {
        self.search.pattern_folder = path.map(folder_of);
        self
    }

    /// Parses a rulestring, or finds a rule by its name: among the built-in rules, and then as `NAME.rule` in the
    /// folders of [`Self::with_rule_dirs`], in the user's rules folder and in those of an installed Golly.
    ///
    /// ```
    /// use hashland::formats::ReadOptions;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let table = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101\n1000";
    /// std::fs::write(folder.path().join("Drift.rule"), table)?;
    /// let rule = ReadOptions::default().with_rule_dirs([folder.path()]).find_rule("Drift:T80,1")?;
    /// assert_eq!(rule.states(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_rule(&self, text: &str) -> Result<Rule, Error> {
        self.search.find(text)
    }

    /// Reads the rule of a `.rule` file, on the plane.
    #[doc(hidden)]
    pub fn read_rule(&self, path: &Path) -> Result<Rule, Error> {
        self.clone().with_path(path).search.read(path)
    }

    /// Reads the rule that the text of a `.rule` file defines, on the plane.
    #[doc(hidden)]
    pub fn parse_rule_file(&self, text: &str) -> Result<Rule, Error> {
        self.search.parse(text)
    }
}
