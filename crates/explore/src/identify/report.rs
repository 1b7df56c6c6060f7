//! The answer about a pattern as data for scripts. Numbers that can outgrow 64 bits are decimal strings.

use platform::task::block_on;
use serde::Serialize;

use super::{CensusObject, CensusRow, Dynamics, Identity, Kind, identify, is_quick_to_measure, measure};
use engine::life::{Count, Generations, Rule};
use engine::{Control, Universe};

/// An identity and its measurements, which serialize as the JSON of `hashland identify --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    #[doc(hidden)]
    pub kind: &'static str,
    #[doc(hidden)]
    pub name: Option<&'static str>,
    #[doc(hidden)]
    pub period: Option<String>,
    #[doc(hidden)]
    pub dx: Option<String>,
    #[doc(hidden)]
    pub dy: Option<String>,
    #[doc(hidden)]
    pub speed: Option<String>,
    #[doc(hidden)]
    pub generation: Option<String>,
    /// Whether the pattern was dead or stable from the start, so that `generation` is only an upper bound.
    #[doc(hidden)]
    pub already: bool,
    #[doc(hidden)]
    pub growth: Option<&'static str>,
    #[doc(hidden)]
    pub reason: Option<String>,
    #[doc(hidden)]
    pub apgcode: Option<String>,
    #[serde(flatten)]
    #[doc(hidden)]
    pub dynamics: DynamicsReport,
    #[doc(hidden)]
    pub census_generation: Option<String>,
    #[doc(hidden)]
    pub census: Vec<CensusEntry>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct DynamicsReport {
    #[serde(rename = "mod")]
    pub turned_period: Option<String>,
    pub min_population: Option<String>,
    pub max_population: Option<String>,
    pub heat: Option<f64>,
    pub volatility: Option<f64>,
    pub strict_volatility: Option<f64>,
    pub rotor: Option<String>,
    pub stator: Option<String>,
    pub cell_periods: Option<Vec<CellPeriodEntry>>,
    pub min_rule: Option<String>,
    pub max_rule: Option<String>,
    pub min_isotropic_rule: Option<String>,
    pub max_isotropic_rule: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CellPeriodEntry {
    pub period: String,
    pub cells: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct CensusEntry {
    pub name: String,
    pub apgcode: Option<String>,
    pub count: String,
    pub objects: Vec<ObjectEntry>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ObjectEntry {
    pub x: String,
    pub y: String,
    pub width: String,
    pub height: String,
    pub direction: Option<&'static str>,
}

impl Report {
    /// Identifies a pattern as [`Identity::within`] does, and measures it if it repeats and that is quick.
    pub fn of(universe: &Universe, reach: u64, control: &Control) -> Self {
        block_on(Self::of_async(universe, reach, false, control))
    }

    /// As [`Report::of`], as work that can pause. With `always_measures`, it measures however long that takes.
    #[doc(hidden)]
    pub async fn of_async(universe: &Universe, reach: u64, always_measures: bool, control: &Control) -> Self {
        let identity = identify(universe, reach, control, drop).await;
        let mut dynamics = None;
        if let Some(motion) = identity.kind.cycle()
            && (always_measures || is_quick_to_measure(universe, motion))
        {
            dynamics = measure(universe, motion, control, drop).await.ok();
        }
        Self::new(identity, dynamics, universe.generation())
    }

    fn new(identity: Identity, dynamics: Option<Dynamics>, start: &Generations) -> Self {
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
