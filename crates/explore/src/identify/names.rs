//! What patterns are called: the common objects, and all that is in the library.

use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;

use super::objects::Object;
use super::symmetry::{GridSymmetry, are_congruent, symmetries};
use super::{Kind, Motion, Simulator, code};
use crate::cells::{Cells, draw, list, sorted};
use crate::library::{self, Category, Entry};
use engine::life::{Family, Lattice, Role, Rule, State};
use engine::{Error, Pattern, Place, Store};
use formats::ReadOptions;

/// No pattern of the library has more cells, or a longer period.
const MAX_NAMED_CELLS: u32 = 2000;
const MAX_NAMED_PERIOD: u64 = 300;

/// The name, the period, and a phase with the fewest cells, as RLE or as an apgcode.
pub(super) const COMMON: [(&str, u64, &str); 45] = [
    ("block", 1, "2o$2o!"),
    ("beehive", 1, "b2o$o2bo$b2o!"),
    ("loaf", 1, "b2o$o2bo$bobo$2bo!"),
    ("boat", 1, "2o$obo$bo!"),
    ("ship", 1, "2o$obo$b2o!"),
    ("tub", 1, "bo$obo$bo!"),
    ("pond", 1, "b2o$o2bo$o2bo$b2o!"),
    ("long boat", 1, "2o$obo$bobo$2bo!"),
    ("long ship", 1, "2o$obo$bobo$2b2o!"),
    ("barge", 1, "bo$obo$bobo$2bo!"),
    ("long barge", 1, "bo$obo$bobo$2bobo$3bo!"),
    ("ship-tie", 1, "2o$obo$b2o$3b2o$3bobo$4b2o!"),
    ("boat-tie", 1, "bo$obo$b2o$3b2o$3bobo$4bo!"),
    ("half-bakery", 1, "4b2o$3bo2bo$3bobo$b2obo$o2bo$obo$bo!"),
    ("mango", 1, "b2o$o2bo$bo2bo$2b2o!"),
    ("eater", 1, "2o$obo$2bo$2b2o!"),
    ("snake", 1, "2obo$ob2o!"),
    ("aircraft carrier", 1, "2o$o2bo$2b2o!"),
    ("integral sign", 1, "3b2o$2bobo$2bo$obo$2o!"),
    ("canoe", 1, "3b2o$4bo$3bo$obo$2o!"),
    ("shillelagh", 1, "2o$o2b2o$b2obo!"),
    ("paperclip", 1, "xs14_69bqic"),
    ("big S", 1, "xs14_g88b96z123"),
    ("bi-pond", 1, "xs16_g88m996z1221"),
    ("trans-boat with tail", 1, "xs9_178ko"),
    ("boat tie ship", 1, "xs11_g8o652z11"),
    ("hat", 1, "xs9_4aar"),
    ("very long ship", 1, "xs10_35ako"),
    ("very long boat", 1, "xs9_25ako"),
    ("tub with tail", 1, "xs8_178k8"),
    ("mirrored table", 1, "xs12_raar"),
    ("dead spark coil", 1, "xs18_rhe0ehr"),
    ("beehive on dock", 1, "xs16_j1u0696z11"),
    ("moose antlers", 1, "xs15_354cgc453"),
    ("block on table", 1, "xs10_32qr"),
    ("blinker", 2, "3o!"),
    ("toad", 2, "b3o$3o!"),
    ("beacon", 2, "2o$o$3bo$2b2o!"),
    ("clock", 2, "2bo$obo$bobo$bo!"),
    (
        "pulsar",
        3,
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("pentadecathlon", 15, "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("glider", 4, "bo$2bo$3o!"),
    ("lightweight spaceship", 4, "bo2bo$o$o3bo$4o!"),
    ("middleweight spaceship", 4, "3bo$bo3bo$o$o4bo$5o!"),
    ("heavyweight spaceship", 4, "3b2o$bo4bo$o$o5bo$6o!"),
];

/// The name and the RLE of each common object.
pub fn common_objects() -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMON.into_iter().map(|(name, _, rle)| (name, rle))
}

fn read(rle: &str, options: &ReadOptions) -> Option<(Cells, Rule)> {
    let universe = formats::read(rle.as_bytes(), "library", options).ok()?.universe;
    Some((list(universe.pattern())?, universe.rule().clone()))
}

fn small_store() -> ReadOptions {
    ReadOptions::new(Store::new(Store::MIN_BUDGET))
}

static COMMON_SHAPES: LazyLock<Vec<(&str, u64, Cells)>> = LazyLock::new(|| {
    let options = small_store();
    COMMON
        .into_iter()
        .filter_map(|(name, period, rle)| Some((name, period, read(rle, &options)?.0)))
        .collect()
});

/// An entry of the library, with its cells and its rule.
type LibraryShape = (&'static Entry, Cells, Rule);

/// The entries under rule tables, or all the others. Those of the twisted grids are only gliders, and are left out.
fn read_library(has_table: bool) -> Vec<LibraryShape> {
    let options = small_store();
    let is_wanted = |entry: &&Entry| {
        (entry.category == Category::RuleTables) == has_table && entry.category != Category::Grids
    };
    let with_cells =
        |entry: &'static Entry| read(entry.text(), &options).map(|(cells, rule)| (entry, cells, rule));
    library::entries().filter(is_wanted).filter_map(with_cells).collect()
}

/// The entries that run as they do under a rule. Those of the latest rule are kept.
fn entries_under(rule: &Rule) -> Entries {
    // Building a rule table takes long, so those entries are read only if they could match.
    static WITH_TABLES: LazyLock<Vec<LibraryShape>> = LazyLock::new(|| read_library(true));
    static WITHOUT_TABLES: LazyLock<Vec<LibraryShape>> = LazyLock::new(|| read_library(false));
    static LATEST: Mutex<Option<(Rule, Entries)>> = Mutex::new(None);

    let mut latest = LATEST.lock();
    if let Some((latest_rule, entries)) = &*latest
        && latest_rule == rule
    {
        return Arc::clone(entries);
    }
    let shapes: &[LibraryShape] = if rule.rule_table().is_some() { &WITH_TABLES } else { &WITHOUT_TABLES };
    let alike = shapes.iter().filter(|(_, _, own_rule)| own_rule.runs_like(rule));
    let entries: Entries = alike.map(|(entry, cells, _)| (*entry, cells)).collect();
    *latest = Some((rule.clone(), Arc::clone(&entries)));
    entries
}

type Entries = Arc<[(&'static Entry, &'static Cells)]>;

/// The names that hold under one rule.
pub struct Names {
    rule: Rule,
    symmetries: Vec<GridSymmetry>,
    entries: Entries,
}

impl Names {
    /// The first call reads the library's patterns, which takes some milliseconds.
    pub fn new(rule: &Rule) -> Self {
        Self::with_symmetries(rule, symmetries(rule))
    }

    pub(super) fn under(sim: &Simulator<'_>) -> Self {
        Self::with_symmetries(&sim.rule, sim.symmetries().to_vec())
    }

    fn with_symmetries(rule: &Rule, symmetries: Vec<GridSymmetry>) -> Self {
        Self { rule: rule.clone(), symmetries, entries: entries_under(rule) }
    }

    /// The apgcode and the name of a two-state object, given the cells of each generation of a period. Under a rule
    /// that alternates, the period is even and begins at an even generation.
    pub fn of_phases(&self, motion: Motion, phases: &[Vec<Place>]) -> (String, String) {
        let cells =
            |phase: &Vec<Place>| sorted(phase.iter().map(|at| (at.x.into(), at.y.into(), State::ALIVE)));
        let object = Object { motion, phases: phases.iter().map(cells).collect() };
        let seen = object.phases.iter().step_by(1 + usize::from(self.rule.alternates()));
        let apgcode = code::of_phases(seen, motion, &self.symmetries);
        // Different objects share the code of an oversized one, so they must share its name too.
        let name =
            if apgcode.starts_with("ov_") { "oversized object".into() } else { self.of_object(&object) };
        (apgcode, name)
    }

    /// An object's name, or failing that a description.
    pub(super) fn of_object(&self, Object { motion, phases }: &Object) -> String {
        let cells = phases.iter().map(Vec::len).min().unwrap_or(0);
        let role = |state| self.rule.family().role(state);
        let is_boundary = phases[0].iter().all(|cell| matches!(role(cell.2), Role::Boundary | Role::Fixed));
        match self.common(motion.period, phases).or_else(|| self.in_library(phases)) {
            Some(name) => name.into(),
            None if is_boundary => format!("{cells}-cell boundary"),
            None if motion.moves() => format!("{cells}-cell {} spaceship", motion.speed()),
            None if motion.period == 1 => format!("{cells}-cell still life"),
            None => format!("{cells}-cell p{} oscillator", motion.period),
        }
    }

    /// The name of a whole pattern, in any orientation and any phase.
    pub(super) async fn of_pattern(
        &self,
        sim: &Simulator<'_>,
        start: &Pattern,
        kind: &Kind,
    ) -> Result<Option<&'static str>, Error> {
        if start.population() > MAX_NAMED_CELLS.into() {
            return Ok(None);
        }
        let period = kind.motion().map_or(1, |motion| motion.period).min(MAX_NAMED_PERIOD);
        let grows = matches!(kind, Kind::Gun { .. } | Kind::Puffer(_) | Kind::Rake(_));
        let phases = generations(sim, start, if grows { 2 * period } else { period }).await?;
        let common = if kind.motion().is_some() { self.common(period, &phases) } else { None };
        if let Some(name) = common.or_else(|| self.in_library(&phases)) {
            return Ok(Some(name));
        }
        // A gun or a puffer never returns to its first generation, so both patterns are run until they meet.
        for (entry, cells) in self.entries.iter() {
            if grows && matches!(entry.category, Category::Gun | Category::Puffer) {
                let own = generations(sim, &draw(start.store(), cells.iter().copied())?, 2 * period).await?;
                if own.iter().any(|cells| self.is_among(cells, &phases)) {
                    return Ok(Some(entry.name));
                }
            }
        }
        Ok(None)
    }

    /// As on Catagolue, a common object keeps its name under every two-state rule on squares that supports it.
    fn common(&self, period: u64, phases: &[Cells]) -> Option<&'static str> {
        let rule = &self.rule;
        let is_like_life = rule.family() == Family::Plain || rule.table() == Rule::LIFE.table();
        if rule.lattice() != Lattice::Square || !is_like_life {
            return None;
        }
        // Another rule's oscillator may merely pass through a common shape.
        let fewest = phases.iter().map(Vec::len).min()?;
        let mut candidates =
            COMMON_SHAPES.iter().filter(|(_, own, cells)| *own == period && cells.len() == fewest);
        let found = candidates.find(|(_, _, cells)| self.is_among(cells, phases));
        found.map(|(name, ..)| *name)
    }

    fn in_library(&self, phases: &[Cells]) -> Option<&'static str> {
        self.entries.iter().find(|(_, cells)| self.is_among(cells, phases)).map(|(entry, _)| entry.name)
    }

    fn is_among(&self, cells: &Cells, phases: &[Cells]) -> bool {
        phases.iter().any(|phase| are_congruent(cells, phase, &self.symmetries))
    }
}

async fn generations(sim: &Simulator<'_>, start: &Pattern, count: u64) -> Result<Vec<Cells>, Error> {
    let mut universe = sim.start(start)?;
    let mut generations = Vec::from_iter(list(start));
    for _ in 1..count {
        generations.extend(list(&sim.advance(&mut universe, 1).await?));
    }
    Ok(generations)
}
