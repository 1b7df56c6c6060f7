//! The patterns that are built in.

mod entries;

#[cfg(test)]
mod tests;

use crate::engine::{Store, Universe};
use crate::formats::{self, ReadOptions};

pub(crate) use entries::{ENTRIES, SHOWPIECE};

/// What kind of thing a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    Oscillator,
    Spaceship,
    Gun,
    Methuselah,
    Growth,
    Colors,
}

impl Category {
    /// The heading over the patterns of this kind.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Gun => "Guns",
            Self::Methuselah => "Methuselahs",
            Self::Growth => "Endless growth",
            Self::Colors => "In colour",
        }
    }
}

/// A built-in pattern.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) category: Category,
    pub(crate) description: &'static str,
    rle: &'static str,
}

impl Entry {
    /// The pattern as an RLE file.
    pub(crate) fn text(&self) -> &'static str {
        self.rle
    }

    /// The pattern, ready to run. This fails only if the store is full.
    pub(crate) fn universe(&self, store: &Store) -> Result<Universe, String> {
        let document = formats::read(self.text().as_bytes(), self.name, &ReadOptions::new(store.clone()));
        document.map(|document| document.universe).map_err(|error| error.to_string())
    }
}

/// The entry of that name, ignoring case, spaces and punctuation.
pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| letters(entry.name).eq(letters(name)))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}
