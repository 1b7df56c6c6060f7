//! The answer of `hashland identify` as text.

use std::fmt;

use serde::Serialize;

use explore::identify::{CensusEntry, DynamicsReport, Report};

#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct IdentityReport(pub Report);

impl fmt::Display for IdentityReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = &self.0;
        write!(f, "kind        {}", report.kind)?;
        let shift = match (&report.speed, &report.dx, &report.dy) {
            (Some(_), Some(dx), Some(dy)) => Some(format!("({dx}, {dy})")),
            _ => None,
        };
        let generation = match (report.already, report.kind) {
            (false, _) => report.generation.clone(),
            (true, "dies") => Some("already empty".into()),
            (true, _) => Some("already stable".into()),
        };
        let lines = [
            ("name", report.name.map(String::from)),
            ("period", report.period.clone()),
            ("shift", shift),
            ("speed", report.speed.clone()),
            ("generation", generation),
            ("growth", report.growth.map(String::from)),
            ("reason", report.reason.clone()),
            ("apgcode", report.apgcode.clone()),
        ];
        for (name, value) in
            lines.into_iter().chain(dynamics_lines(&report.dynamics, report.kind == "still-life"))
        {
            if let Some(value) = value {
                write!(f, "\n{name:12}{value}")?;
            }
        }
        let mut heading = match report.kind {
            "gun" | "rake" => "fires",
            "puffer" => "leaves",
            _ => "census",
        };
        for CensusEntry { name, apgcode, count, .. } in &report.census {
            write!(f, "\n{:12}{count} {name}", std::mem::take(&mut heading))?;
            // Only a description starts with a number, and it does not tell one object from another.
            if let Some(code) = apgcode
                && name.starts_with(|first: char| first.is_ascii_digit())
            {
                write!(f, " ({code})")?;
            }
        }
        Ok(())
    }
}

/// A still life gets only the lines that say something of it.
fn dynamics_lines(dynamics: &DynamicsReport, is_still: bool) -> Vec<(&'static str, Option<String>)> {
    let range = |least: &Option<String>, most: &Option<String>| {
        least
            .as_ref()
            .zip(most.as_ref())
            .map(|(least, most)| if least == most { least.clone() } else { format!("{least} to {most}") })
    };
    let volatility = dynamics
        .volatility
        .zip(dynamics.strict_volatility)
        .map(|(all, strict)| format!("{all:.2}, strict {strict:.2}"));
    let periods = dynamics.cell_periods.as_ref().map(|entries| {
        entries
            .iter()
            .map(|entry| format!("{} at p{}", entry.cells, entry.period))
            .collect::<Vec<_>>()
            .join(", ")
    });
    let mut lines = vec![("population", range(&dynamics.min_population, &dynamics.max_population))];
    if !is_still {
        lines.extend([
            ("mod", dynamics.turned_period.clone()),
            ("heat", dynamics.heat.map(|heat| format!("{heat:.2}"))),
            ("volatility", volatility),
            ("rotor", dynamics.rotor.clone()),
            ("stator", dynamics.stator.clone()),
            ("cells", periods),
        ]);
    }
    lines.push(("rules", range(&dynamics.min_rule, &dynamics.max_rule)));
    lines.push(("isotropic", range(&dynamics.min_isotropic_rule, &dynamics.max_isotropic_rule)));
    lines
}
