//! What is searched.

use engine::life::{Grid, Rule};
use engine::{Place, Store, Universe};
use formats::Document;

use crate::board::draw;
use crate::{Error, Symmetry};

/// All that decides what a soup's number leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    rule: Rule,
    symmetry: Symmetry,
    seed: String,
    generations: u32,
}

impl Settings {
    /// The seed that the command and the Python package use unless they are given one.
    pub const DEFAULT_SEED: &str = "hashland_";
    /// After this many generations a soup is set aside, unless [`Settings::with_generations`] says otherwise.
    pub const DEFAULT_GENERATIONS: u32 = 100_000;
    /// Within this many generations, no cell of any rule gets further than 32 bits can count.
    pub const MAX_GENERATIONS: u32 = 1_000_000;
    /// A soup is set aside when it has more cells.
    pub const MAX_POPULATION: u32 = 30_000;

    /// Soup k is made from the seed followed by k. A rule with colours, teams or history is searched without them.
    ///
    /// # Errors
    ///
    /// The rule must have two states, square or hexagonal cells, no chances and no bounded grid.
    pub fn new(rule: &Rule, symmetry: Symmetry, seed: &str) -> Result<Self, Error> {
        let has_only_marks = rule.family().dying_states() == 0 && rule.rule_table().is_none();
        let plain = if has_only_marks { rule.clone().plain() } else { rule.clone().without_rule_table() };
        let reason = if plain.states() > 2 {
            "it has more than two states"
        } else if rule.is_fuzzy() {
            "it has chances, so nothing is sure to repeat"
        } else if rule.births_in_empty_space() {
            "cells appear in its empty space"
        } else if rule.grid() != Grid::Plane {
            "it has a bounded grid, and soups run on the plane"
        } else if rule.lattice().is_triangular() {
            "triangular cells have no apgcodes"
        } else {
            return Ok(Self {
                rule: plain,
                symmetry,
                seed: seed.into(),
                generations: Self::DEFAULT_GENERATIONS,
            });
        };
        Err(Error::Rule { rule: rule.to_string(), reason })
    }

    /// These settings with another limit on the generations of a soup.
    pub fn with_generations(self, generations: u64) -> Result<Self, Error> {
        match u32::try_from(generations) {
            Ok(generations @ 1..=Self::MAX_GENERATIONS) => Ok(Self { generations, ..self }),
            _ => Err(Error::Generations),
        }
    }

    /// The rule, with two states.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The symmetry of the soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The text that comes before each soup's number.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// After how many generations a soup is set aside.
    pub fn generations(&self) -> u32 {
        self.generations
    }

    /// A soup at generation 0, with comments that say where it comes from.
    pub fn soup(&self, number: u64, store: &Store) -> Result<Document, engine::Error> {
        let mut document =
            Document::new(Universe::new(draw(store, &self.soup_cells(number))?, self.rule.clone())?);
        document.comments.push(format!("Name: Soup {number}"));
        document.comments.push(format!(
            "apgsearch makes it from the text {:?}, with the symmetry {}.",
            self.text(number),
            self.symmetry
        ));
        Ok(document)
    }

    fn text(&self, number: u64) -> String {
        format!("{}{number}", self.seed)
    }

    pub(crate) fn soup_cells(&self, number: u64) -> Vec<Place> {
        self.symmetry.soup(&self.text(number))
    }

    /// The name of a setting that differs from another search's, if any does.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let comparisons = [
            (self.rule == other.rule, "rule"),
            (self.symmetry == other.symmetry, "symmetry"),
            (self.seed == other.seed, "seed"),
            (self.generations == other.generations, "limit on generations"),
        ];
        comparisons.into_iter().find(|(is_same, _)| !is_same).map(|(_, setting)| setting)
    }
}
