//! The state of a universe, as JSON for scripts and as a summary for people.

use std::fmt;

use serde::Serialize;

use super::output;
use engine::Universe;
use engine::life::{Count, Counts, State};

/// Numbers are decimal strings, because they outgrow what JSON readers keep exact.
#[derive(Serialize)]
pub(super) struct PatternReport {
    generation: String,
    population: String,
    rule: String,
    bbox: Option<Bounds>,
    colors: Option<[String; 7]>,
    digest: String,
    /// For the summary: the count and the name of each state that occurs, if there can be several.
    #[serde(skip)]
    states: Vec<String>,
}

#[derive(Serialize)]
struct Bounds {
    x: String,
    y: String,
    width: String,
    height: String,
}

impl PatternReport {
    pub fn of(universe: &Universe) -> Self {
        let pattern = universe.pattern();
        let rule = universe.rule();
        let counts = if rule.states() > 2 { pattern.counts() } else { Counts::default() };
        let named =
            |(state, count): (State, &Count)| format!("{count} {}", output::escaped(&rule.name_of(state)));
        Self {
            states: counts.iter().map(named).collect(),
            generation: universe.generation().to_string(),
            population: pattern.population().to_string(),
            rule: rule.to_string(),
            bbox: pattern.bounds().map(|bounds| Bounds {
                x: bounds.corner.x.to_string(),
                y: bounds.corner.y.to_string(),
                width: bounds.width.to_string(),
                height: bounds.height.to_string(),
            }),
            colors: rule.has_colors().then(|| State::LIVE.map(|state| counts[state].to_string())),
            digest: pattern.digest().to_string(),
        }
    }
}

impl fmt::Display for PatternReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "generation  {}", self.generation)?;
        writeln!(f, "population  {}", self.population)?;
        self.states.iter().try_for_each(|state| writeln!(f, "            {state}"))?;
        writeln!(f, "rule        {}", output::escaped(&self.rule))?;
        if let Some(Bounds { x, y, width, height }) = &self.bbox {
            writeln!(f, "bounds      {width} x {height}, from ({x}, {y})")?;
        }
        write!(f, "digest      {}", self.digest)
    }
}
