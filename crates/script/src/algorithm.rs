//! Golly's algorithms. Hashland chooses its own engine, so here an algorithm only stands for a set of rules.

use engine::life::{Family, Rule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    JvN,
    Super,
    RuleLoader,
}

impl Algorithm {
    pub const ALL: [Self; 7] = [
        Self::QuickLife,
        Self::HashLife,
        Self::Generations,
        Self::LargerThanLife,
        Self::JvN,
        Self::Super,
        Self::RuleLoader,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::QuickLife => "QuickLife",
            Self::HashLife => "HashLife",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::JvN => "JvN",
            Self::Super => "Super",
            Self::RuleLoader => "RuleLoader",
        }
    }

    /// `RuleTable` and `RuleTree` are older names of `RuleLoader`.
    pub fn named(name: &str) -> Option<Self> {
        let name = if matches!(name, "RuleTable" | "RuleTree") { "RuleLoader" } else { name };
        Self::ALL.into_iter().find(|algorithm| algorithm.name().eq_ignore_ascii_case(name))
    }

    /// The first algorithm that runs a rule.
    pub fn for_rule(rule: &Rule) -> Self {
        match (rule.rule_table(), rule.family()) {
            _ if rule.wide().is_some() => Self::LargerThanLife,
            (Some(table), _) if matches!(&*table.name, "JvN29" | "Nobili32" | "Hutton32") => Self::JvN,
            (Some(_), _) | (_, Family::Colors | Family::Teams { .. } | Family::Table { .. }) => {
                Self::RuleLoader
            }
            (_, Family::Plain) => Self::QuickLife,
            (_, Family::Generations { .. }) => Self::Generations,
            (_, Family::History | Family::Super | Family::Investigator) => Self::Super,
        }
    }

    pub fn runs(self, rule: &Rule) -> bool {
        match (self, Self::for_rule(rule)) {
            (Self::HashLife, Self::QuickLife) => true,
            // Golly has rule tables for Life and LifeHistory.
            (Self::RuleLoader, Self::QuickLife) => rule.runs_like(&Rule::LIFE),
            (Self::RuleLoader, Self::Super) => rule.family() == Family::History,
            (algorithm, first) => algorithm == first,
        }
    }

    /// The rule that a board changes to if the algorithm cannot run its own.
    pub fn default_rule(self) -> &'static str {
        match self {
            Self::QuickLife | Self::HashLife | Self::RuleLoader => "B3/S23",
            Self::Generations => "12/34/3",
            Self::LargerThanLife => "R1,C0,M0,S2..3,B3..3,NM",
            Self::JvN => "JvN29",
            Self::Super => "LifeSuper",
        }
    }

    pub fn default_base(self) -> u32 {
        if matches!(self, Self::QuickLife | Self::LargerThanLife) { 10 } else { 8 }
    }
}

#[test]
fn each_algorithm_runs_its_default_rule() {
    for algorithm in Algorithm::ALL {
        assert!(algorithm.runs(&algorithm.default_rule().parse().unwrap()), "{algorithm:?}");
    }
}
