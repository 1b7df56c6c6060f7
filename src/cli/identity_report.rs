//! The answer of `hashland identify`, as JSON and as text.

use std::fmt;

use serde::Serialize;

use engine::life::{Count, Generations, Rule};
use explore::identify::{CensusObject, CensusRow, Dynamics, Identity, Kind};

#[derive(Default, Serialize)]
pub(super) struct IdentityReport {
    kind: &'static str,
    name: Option<&'static str>,
    period: Option<String>,
    dx: Option<String>,
    dy: Option<String>,
    speed: Option<String>,
    generation: Option<String>,
    /// Whether the pattern was dead or stable from the start, so that `generation` is only an upper bound.
    already: bool,
    growth: Option<&'static str>,
    reason: Option<String>,
    apgcode: Option<String>,
    #[serde(flatten)]
    dynamics: DynamicsReport,
    census_generation: Option<String>,
    census: Vec<CensusEntry>,
}

#[derive(Default, Serialize)]
struct DynamicsReport {
    #[serde(rename = "mod")]
    turned_period: Option<String>,
    min_population: Option<String>,
    max_population: Option<String>,
    heat: Option<f64>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    rotor: Option<String>,
    stator: Option<String>,
    cell_periods: Option<Vec<CellPeriodEntry>>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    min_isotropic_rule: Option<String>,
    max_isotropic_rule: Option<String>,
}

#[derive(Serialize)]
struct CellPeriodEntry {
    period: String,
    cells: String,
}

#[derive(Serialize)]
struct CensusEntry {
    name: String,
    apgcode: Option<String>,
    count: String,
    objects: Vec<ObjectEntry>,
}

#[derive(Serialize)]
struct ObjectEntry {
    x: String,
    y: String,
    width: String,
    height: String,
    direction: Option<&'static str>,
}

impl IdentityReport {
    pub(super) fn of(identity: Identity, dynamics: Option<Dynamics>, start: &Generations) -> Self {
        let Identity { kind, census, apgcode, name } = identity;
        let generation = |after: u64| Some((start + &after.into()).to_string());
        let named = |kind| Self { kind, ..Self::default() };
        let ending =
            |kind, after: u64| Self { generation: generation(after), already: after == 0, ..named(kind) };
        let mut report = match &kind {
            Kind::StillLife => named("still-life"),
            Kind::Oscillator { .. } => named("oscillator"),
            Kind::Spaceship(_) => named("spaceship"),
            Kind::Gun { .. } => named("gun"),
            Kind::Puffer(_) => named("puffer"),
            Kind::Rake(_) => named("rake"),
            Kind::Dies { after } => ending("dies", *after),
            Kind::Stabilizes { after } => ending("stabilizes", *after),
            Kind::Grows { growth, seen_until } => {
                let reason = growth.explanation(*seen_until);
                Self { growth: Some(growth.name()), reason: Some(reason), ..named("unknown") }
            }
            Kind::Unknown(doubt) => Self { reason: Some(doubt.to_string()), ..named("unknown") },
        };
        if let Some(motion) = kind.motion() {
            report.period = Some(motion.period.to_string());
            report.dx = Some(motion.shift.0.to_string());
            report.dy = Some(motion.shift.1.to_string());
            report.speed = motion.moves().then(|| motion.speed());
        }
        Self {
            name,
            apgcode,
            dynamics: dynamics.map(DynamicsReport::of).unwrap_or_default(),
            census_generation: if census.rows.is_empty() { None } else { generation(census.after) },
            census: census.rows.into_iter().map(CensusEntry::of).collect(),
            ..report
        }
    }
}

impl DynamicsReport {
    fn of(Dynamics { heat, populations, turned_period, cell_periods, rules }: Dynamics) -> Self {
        let [min_population, max_population] = populations.map(|population| Some(population.to_string()));
        let texts = |range: Option<&[Rule; 2]>| [0, 1].map(|end| range.map(|rules| rules[end].to_string()));
        let [min_rule, max_rule] = texts(rules.as_ref().and_then(|rules| rules.totalistic.as_ref()));
        let [min_isotropic_rule, max_isotropic_rule] =
            texts(rules.as_ref().and_then(|rules| rules.isotropic.as_ref()));
        let cells = cell_periods.as_ref();
        let entry = |(period, _, cells): &(u64, _, Count)| CellPeriodEntry {
            period: period.to_string(),
            cells: cells.to_string(),
        };
        Self {
            turned_period: turned_period.map(|period| period.to_string()),
            min_population,
            max_population,
            heat: Some(heat),
            volatility: cells.map(|cells| cells.volatility()),
            strict_volatility: cells.map(|cells| cells.strict_volatility()),
            rotor: cells.map(|cells| cells.rotor().to_string()),
            stator: cells.map(|cells| cells.stator().to_string()),
            cell_periods: cells.map(|cells| cells.classes.iter().map(entry).collect()),
            min_rule,
            max_rule,
            min_isotropic_rule,
            max_isotropic_rule,
        }
    }

    /// A still life gets only the lines that say something of it.
    fn lines(&self, is_still: bool) -> Vec<(&'static str, Option<String>)> {
        let range = |least: &Option<String>, most: &Option<String>| {
            least
                .as_ref()
                .zip(most.as_ref())
                .map(|(least, most)| if least == most { least.clone() } else { format!("{least} to {most}") })
        };
        let volatility = self
            .volatility
            .zip(self.strict_volatility)
            .map(|(all, strict)| format!("{all:.2}, strict {strict:.2}"));
        let periods = self.cell_periods.as_ref().map(|entries| {
            entries
                .iter()
                .map(|entry| format!("{} at p{}", entry.cells, entry.period))
                .collect::<Vec<_>>()
                .join(", ")
        });
        let mut lines = vec![("population", range(&self.min_population, &self.max_population))];
        if !is_still {
            lines.extend([
                ("mod", self.turned_period.clone()),
                ("heat", self.heat.map(|heat| format!("{heat:.2}"))),
                ("volatility", volatility),
                ("rotor", self.rotor.clone()),
                ("stator", self.stator.clone()),
                ("cells", periods),
            ]);
        }
        lines.push(("rules", range(&self.min_rule, &self.max_rule)));
        lines.push(("isotropic", range(&self.min_isotropic_rule, &self.max_isotropic_rule)));
        lines
    }
}

impl CensusEntry {
    fn of(CensusRow { name, apgcode, objects }: CensusRow) -> Self {
        let entry = |object: &CensusObject| {
            let bounds = object.bounds(&Count::ZERO);
            ObjectEntry {
                x: bounds.corner.x.to_string(),
                y: bounds.corner.y.to_string(),
                width: bounds.width.to_string(),
                height: bounds.height.to_string(),
                direction: object.direction(),
            }
        };
        Self { name, apgcode, count: objects.len().to_string(), objects: objects.iter().map(entry).collect() }
    }
}

impl fmt::Display for IdentityReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kind        {}", self.kind)?;
        let shift = match (&self.speed, &self.dx, &self.dy) {
            (Some(_), Some(dx), Some(dy)) => Some(format!("({dx}, {dy})")),
            _ => None,
        };
        let generation = match (self.already, self.kind) {
            (false, _) => self.generation.clone(),
            (true, "dies") => Some("already empty".into()),
            (true, _) => Some("already stable".into()),
        };
        let lines = [
            ("name", self.name.map(String::from)),
            ("period", self.period.clone()),
            ("shift", shift),
            ("speed", self.speed.clone()),
            ("generation", generation),
            ("growth", self.growth.map(String::from)),
            ("reason", self.reason.clone()),
            ("apgcode", self.apgcode.clone()),
        ];
        for (name, value) in lines.into_iter().chain(self.dynamics.lines(self.kind == "still-life")) {
            if let Some(value) = value {
                write!(f, "\n{name:12}{value}")?;
            }
        }
        let mut heading = match self.kind {
            "gun" | "rake" => "fires",
            "puffer" => "leaves",
            _ => "census",
        };
        for CensusEntry { name, apgcode, count, .. } in &self.census {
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
