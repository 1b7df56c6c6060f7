//! The state of a universe, as JSON for scripts and as a summary for people.

use std::fmt;

use serde::Serialize;

use crate::engine::Universe;
use crate::life::State;

/// Numbers are decimal strings, because they outgrow what JSON readers keep exact.
#[derive(Serialize)]
pub(super) struct Report {
    generation: String,
    population: String,
    rule: String,
    bbox: Option<Bounds>,
    colors: Option<[String; 7]>,
    digest: String,
}

#[derive(Serialize)]
struct Bounds {
    x: String,
    y: String,
    width: String,
    height: String,
}

impl Report {
    pub fn of(universe: &Universe) -> Self {
        let pattern = universe.pattern();
        Self {
            generation: universe.generation().to_string(),
            population: pattern.population().to_string(),
            rule: universe.rule().to_string(),
            bbox: pattern.bounds().map(|bounds| Bounds {
                x: bounds.corner.x.to_string(),
                y: bounds.corner.y.to_string(),
                width: bounds.width.to_string(),
                height: bounds.height.to_string(),
            }),
            colors: universe.rule().has_colors().then(|| pattern.counts().map(|count| count.to_string())),
            digest: pattern.digest().to_string(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "generation  {}", self.generation)?;
        writeln!(f, "population  {}", self.population)?;
        for (name, count) in State::LIVE.map(State::name).iter().zip(self.colors.iter().flatten()) {
            if count != "0" {
                writeln!(f, "            {count} {name}")?;
            }
        }
        writeln!(f, "rule        {}", self.rule)?;
        if let Some(Bounds { x, y, width, height }) = &self.bbox {
            writeln!(f, "bounds      {width} x {height}, from ({x}, {y})")?;
        }
        write!(f, "digest      {}", self.digest)
    }
}
