//! Patterns to start from: those built in, and the files in the user's folders.

mod entries;
mod folder;
mod preview;

#[cfg(test)]
mod tests;

use super::Speed;
use super::follow::Follow;
use engine::{Store, Universe};
use formats::{Document, ReadOptions};

pub use entries::{DEFAULT_PATTERN, ENTRIES};
pub use folder::Folder;
pub use preview::{Preview, Source};

/// What kind of thing a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Methuselah,
    Puffer,
    Growth,
    Colors,
    OtherRules,
    RuleTables,
    WideRules,
    Grids,
}

impl Category {
    /// The heading over the patterns of this kind.
    pub fn title(self) -> &'static str {
        match self {
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Gun => "Guns",
            Self::Methuselah => "Methuselahs",
            Self::Puffer => "Puffers and rakes",
            Self::Growth => "Vast growth",
            Self::Colors => "In colour",
            Self::OtherRules => "Other rules",
            Self::RuleTables => "Rule tables",
            Self::WideRules => "Wide rules",
            Self::Grids => "Twisted grids",
        }
    }
}

/// A built-in pattern.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub name: &'static str,
    pub category: Category,
    pub description: &'static str,
    rle: &'static str,
}

/// How a built-in pattern is best watched.
pub struct ViewPreset {
    /// The cells to leave in view around it.
    pub margin: u32,
    pub speed: Speed,
    /// How to keep up with it, if it would soon leave the view.
    pub follow: Option<Follow>,
}

impl Entry {
    /// The pattern as an RLE file.
    pub fn text(&self) -> &'static str {
        self.rle
    }

    pub fn view_preset(&self) -> ViewPreset {
        let (margin, per_second, follow) = match (self.name, self.category) {
            ("Metacatacryst", _) => (0, 1e9, Some(Follow::Fit)),
            ("Lone ant", _) => (45, 1000.0, None),
            ("Rule 90" | "Rule 30" | "Growing wire", _) | (_, Category::Growth) => {
                (30, 30.0, Some(Follow::Fit))
            }
            ("T ship" | "Hexagonal ship" | "Straight bug" | "Range 2 ship", _) | (_, Category::Spaceship) => {
                (16, 8.0, Some(Follow::Middle))
            }
            ("Hexagonal p48" | "Two trails" | "Lone egg" | "Glider and killer", _) => (12, 8.0, None),
            ("Circling bug", _) | (_, Category::Gun) => (30, 30.0, None),
            (_, Category::StillLife | Category::Oscillator | Category::RuleTables | Category::WideRules) => {
                (4, 4.0, None)
            }
            (_, Category::Methuselah) => (70, 60.0, None),
            (_, Category::Puffer) => (70, 60.0, Some(Follow::Fit)),
            (_, Category::Colors) => (55, 30.0, None),
            (_, Category::OtherRules) => (70, 20.0, None),
            (_, Category::Grids) => (10, 20.0, None),
        };
        ViewPreset { margin, speed: Speed::nearest(per_second), follow }
    }

    /// The pattern, ready to run. This fails only if the store is full.
    pub fn universe(&self, store: &Store) -> Result<Universe, String> {
        self.document(store).map(|document| document.universe).map_err(|error| error.to_string())
    }

    fn document(&self, store: &Store) -> Result<Document, formats::Error> {
        formats::read(self.rle.as_bytes(), self.name, &ReadOptions::new(store.clone()))
    }
}

/// The entry of that name, ignoring case, spaces and punctuation.
pub fn find(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| letters(entry.name).eq(letters(name)))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Text as a search sees it: without case, spaces or punctuation.
pub(crate) fn search_key(text: &str) -> String {
    letters(text).collect()
}

/// Words that must all be found, in any order.
pub struct Query(Vec<String>);

impl Query {
    pub fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(search_key).collect())
    }

    /// Takes a [`search_key`].
    pub fn matches(&self, key: &str) -> bool {
        self.0.iter().all(|word| key.contains(word))
    }

    /// The entries that match by name, and then those that match by category or description.
    pub fn entries(&self) -> Vec<&'static Entry> {
        let key =
            |entry: &Entry| search_key(&[entry.name, entry.category.title(), entry.description].concat());
        let mut found: Vec<_> = ENTRIES.iter().filter(|entry| self.matches(&key(entry))).collect();
        found.sort_by_key(|entry| !self.matches(&search_key(entry.name)));
        found
    }
}
