//! Patterns to start from: those built in, the files in the user's folders, and collections on the web.

pub mod collection;
mod entries;
mod folder;
mod parts;
mod preview;
mod view_preset;

#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

use crate::circuits::Port;
use engine::life::{Point, State};
use engine::{Store, Universe};
use formats::annotations::Label;
use formats::{Document, ReadOptions};

pub use entries::DEFAULT_PATTERN;
pub use folder::Folder;
pub use preview::{Preview, Source};
pub use view_preset::ViewPreset;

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
    Eater,
    Reflector,
    Splitter,
    Conduit,
    Synthesis,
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
            Self::Eater => "Eaters",
            Self::Reflector => "Reflectors",
            Self::Splitter => "Splitters",
            Self::Conduit => "Herschel conduits",
            Self::Synthesis => "Syntheses",
        }
    }

    /// Whether its patterns are for building with.
    pub fn is_for_building(self) -> bool {
        matches!(
            self,
            Self::Gun | Self::Eater | Self::Reflector | Self::Splitter | Self::Conduit | Self::Synthesis
        )
    }
}

/// A built-in pattern.
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub category: Category,
    pub description: &'static str,
    pub discoverer: Option<&'static str>,
    /// Where signals go into a part and come out of it.
    pub ports: &'static [Port],
    /// The period of a part. Its input must come at a multiple of this.
    pub period: u64,
    rle: &'static str,
    /// How it is best watched, if not as others of its category.
    view: Option<ViewPreset>,
}

/// No two entries have the same name.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Entry {}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// Every entry, with those of one category together.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    entries::PATTERNS.iter().chain(parts::PARTS)
}

impl Entry {
    /// The values of the fields that most entries leave out.
    const PLAIN: Self = Self {
        name: "",
        category: Category::StillLife,
        description: "",
        discoverer: None,
        ports: &[],
        period: 1,
        rle: "",
        view: None,
    };

    /// The pattern as an RLE file.
    pub fn text(&self) -> &'static str {
        self.rle
    }

    pub fn view_preset(&self) -> ViewPreset {
        self.view.unwrap_or_else(|| ViewPreset::of(self.category))
    }

    /// The pattern with its name and description. A part has a signal at its input, and its ports are labelled.
    pub fn demonstration(&self, store: &Store) -> Result<Document, String> {
        let mut document = Document::new(self.universe(store)?);
        document.comments = vec![format!("Name: {}", self.name)];
        document.comments.extend(self.discoverer.map(|name| format!("Author: {name}")));
        document.comments.push(self.description.into());
        let origin = document.annotation_origin.insert(Point::default());
        for port in self.ports {
            let [right, down] = port.heading().map(|sign| if port.is_input() { -4 * sign } else { 4 * sign });
            let label = Label {
                cell: &port.middle() + &Point::new(right, down),
                cell_size: 8.0,
                text: port.name().into(),
            };
            document.comments.push(label.comment(origin));
        }
        let signals = self.ports.iter().filter(|port| port.is_input()).flat_map(|port| port.points());
        let cells = document.universe.pattern().with_cells(signals.map(|cell| (cell, State::ALIVE)));
        cells.and_then(|cells| document.universe.set_pattern(cells)).map_err(|error| error.to_string())?;
        Ok(document)
    }

    /// The pattern, ready to run. This fails only if the store is full.
    pub fn universe(&self, store: &Store) -> Result<Universe, String> {
        self.document(store).map(|document| document.universe).map_err(|error| error.to_string())
    }

    fn document(&self, store: &Store) -> Result<Document, formats::Error> {
        formats::read(self.rle.as_bytes(), self.name, &ReadOptions::new(store.clone()))
    }
}

/// The entry of that name, ignoring case, spaces and punctuation. The three standard spaceships have their initials too.
pub fn find(name: &str) -> Option<&'static Entry> {
    let name = match &*search_key(name) {
        "lwss" => "lightweight spaceship",
        "mwss" => "middleweight spaceship",
        "hwss" => "heavyweight spaceship",
        _ => name,
    };
    entries().find(|entry| letters(entry.name).eq(letters(name)))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Text as a search sees it: without case, spaces or punctuation.
pub fn search_key(text: &str) -> String {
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

    /// The entries that match by name, and then those that match by category, description, discoverer or rule.
    pub fn entries(&self) -> Vec<&'static Entry> {
        let key = |entry: &Entry| {
            let rule = entry
                .rle
                .lines()
                .next()
                .and_then(|header| header.split_once("rule = "))
                .map_or("", |header| header.1);
            search_key(
                &[
                    entry.name,
                    entry.category.title(),
                    entry.description,
                    entry.discoverer.unwrap_or_default(),
                    rule,
                ]
                .concat(),
            )
        };
        let mut found: Vec<_> = entries().filter(|entry| self.matches(&key(entry))).collect();
        found.sort_by_key(|entry| !self.matches(&search_key(entry.name)));
        found
    }
}
