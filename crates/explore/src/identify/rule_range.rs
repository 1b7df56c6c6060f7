//! The rules under which a pattern runs the same, from the arrangements of neighbours that occur in it.

use hashbrown::HashMap;

use super::Simulator;
use crate::cells::{Cells, list};
use engine::Pattern;
use engine::life::table::{ALL_ALIVE, CELL};
use engine::life::{self, Family, Grid, Neighborhood, Rule};

/// The minimum and the maximum rule. The pattern runs the same under them, and under every rule in between.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleRange {
    /// Among the rules that go by counts, if the pattern's own rule does.
    pub totalistic: Option<[Rule; 2]>,
    /// Among the isotropic rules, unless the neighbourhood is von Neumann's.
    pub isotropic: Option<[Rule; 2]>,
}

/// Follows the arrangement around every cell that has a live neighbour. A generation costs what its changes do.
pub(super) struct SeenTransitions {
    arrangements: HashMap<(i64, i64), usize>,
    seen: [bool; ALL_ALIVE + 1],
}

impl SeenTransitions {
    /// `None` unless the rule is an isotropic one of two states on the plane, and the board can be listed.
    pub(super) fn new(sim: &Simulator<'_>, start: &Pattern) -> Option<Self> {
        let rule = &sim.rule;
        let is_simple = rule.is_isotropic() && rule.wide().is_none() && rule.family() == Family::Plain;
        if !is_simple || rule.table().lives(0) || rule.grid() != Grid::Plane {
            return None;
        }
        let mut seen = [false; ALL_ALIVE + 1];
        seen[0] = true;
        Self { arrangements: HashMap::new(), seen }.after_change(start)
    }

    /// Toggles some cells, unless they are too many to list.
    pub(super) fn after_change(mut self, changed: &Pattern) -> Option<Self> {
        let changed: Cells = list(changed)?;
        // Each changed cell is the neighbour at some bit of nine cells.
        let around = || {
            changed
                .iter()
                .flat_map(|&(x, y, _)| (0..9).map(move |bit| ((x + 1 - bit % 3, y + 1 - bit / 3), bit)))
        };
        for (cell, bit) in around() {
            *self.arrangements.entry(cell).or_default() ^= 1 << bit;
        }
        for (cell, _) in around() {
            self.seen[self.arrangements[&cell]] = true;
        }
        Some(self)
    }

    pub(super) fn range(&self, sim: &Simulator<'_>) -> Option<RuleRange> {
        let rule = &sim.rule;
        let neighborhood = rule.neighborhood();
        let mut occurs = [false; ALL_ALIVE + 1];
        for cells in (0..=ALL_ALIVE).filter(|&cells| self.seen[cells]) {
            let cells = cells & (neighborhood.mask() | CELL);
            sim.symmetries().iter().for_each(|symmetry| occurs[symmetry.turned_arrangement(cells)] = true);
        }
        let count_occurs = |like: usize| {
            let is_alike = |cells: usize| {
                cells & CELL == like & CELL && neighborhood.count(cells) == neighborhood.count(like)
            };
            (0..=ALL_ALIVE).any(|cells| occurs[cells] && is_alike(cells))
        };
        let has_letters = neighborhood != Neighborhood::VonNeumann;
        Some(RuleRange {
            totalistic: if rule.goes_by_counts() { Some(extremes(rule, count_occurs)?) } else { None },
            isotropic: if has_letters { Some(extremes(rule, |cells| occurs[cells])?) } else { None },
        })
    }
}

/// The rule with only deaths, and with only life, for the arrangements that do not occur.
fn extremes(rule: &Rule, occurs: impl Fn(usize) -> bool) -> Option<[Rule; 2]> {
    let table = rule.table();
    let least = rule_where(rule.neighborhood(), |cells| occurs(cells) && table.lives(cells))?;
    Some([least, rule_where(rule.neighborhood(), |cells| !occurs(cells) || table.lives(cells))?])
}

fn rule_where(neighborhood: Neighborhood, lives: impl Fn(usize) -> bool) -> Option<Rule> {
    let spell = |count: usize, cell: usize| {
        let shapes = life::shapes(neighborhood, count);
        let living: Vec<_> = shapes.iter().filter(|(_, cells)| lives(cells | cell)).collect();
        let letters: String = living.iter().filter_map(|(letter, _)| *letter).collect();
        match living.len() {
            0 => String::new(),
            number if number == shapes.len() => count.to_string(),
            _ => format!("{count}{letters}"),
        }
    };
    let half =
        |cell: usize| (0..=neighborhood.count(ALL_ALIVE)).map(|count| spell(count, cell)).collect::<String>();
    format!("B{}/S{}{}", half(0), half(CELL), life::suffix(neighborhood)).parse().ok()
}
