//! A game that is being set up, and what is remembered of it for next time.

use serde_json::{Value, json};

use super::seats::Sitter;
use engine::life::{Grid, Rule, Size};
use game::{Mode, OtherCells, Rules, Seat, Settings, Setup, Strength};
use session::names::{name_in, named};

/// The games that have a page of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::ui) enum Kind {
    Frontier,
    Conquest,
    /// A challenge on a map from a file.
    OwnMap,
    Hotseat,
    Sandbox,
    /// A hotseat game whose seats are filled in a lobby.
    Network,
}

impl Kind {
    pub(super) fn mode(self) -> Mode {
        match self {
            Self::Frontier => Mode::Frontier,
            Self::Conquest => Mode::Conquest,
            Self::OwnMap => Mode::Challenge,
            Self::Hotseat | Self::Sandbox | Self::Network => Mode::Hotseat,
        }
    }

    /// Its key in the settings file.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Frontier => "frontier",
            Self::Conquest => "conquest",
            Self::OwnMap => "challenge",
            Self::Hotseat => "hotseat",
            Self::Sandbox => "sandbox",
            Self::Network => "network",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan {
    pub kind: Kind,
    pub settings: Settings,
    pub levels: u32,
    pub sitters: Vec<Sitter>,
    /// The prepared field as it was read, and the rule to go back to without it.
    field: Option<(Setup, Rule)>,
}

/// Overwrites a value with the stored one, if that is of its type.
fn recall<T: serde::de::DeserializeOwned>(value: &mut T, stored: &Value) {
    if let Ok(stored) = T::deserialize(stored) {
        *value = stored;
    }
}

impl Plan {
    fn usual(kind: Kind) -> Self {
        let mut settings = Setup::new(kind.mode(), 1).settings;
        let mut sitters = vec![Sitter::default()];
        match kind {
            Kind::Sandbox => settings.rules = Rules::Sandbox,
            Kind::Hotseat => sitters.push(Sitter { name: String::new(), bot: Some(Strength::Weak) }),
            Kind::Network => sitters.push(Sitter::default()),
            _ => {}
        }
        Self { kind, settings, levels: 0, sitters, field: None }
    }

    /// The plan that [`Plan::stored`] gave. What is missing or not understood is as usual.
    pub fn recall(kind: Kind, stored: &Value) -> Self {
        let mut plan = Self::usual(kind);
        let mut settings = plan.settings.clone();
        if let Some(rule) = stored["rule"].as_str().and_then(|rule| rule.parse::<Rule>().ok()) {
            settings.rule = rule.with_colors(true);
        }
        let mut sides = [settings.field.width(), settings.field.height()];
        recall(&mut sides, &stored["field"]);
        settings.field = Size::new(sides[0], sides[1]).unwrap_or(settings.field);
        settings.rules = named(&Rules::NAMED, stored["rules"].as_str()).unwrap_or(settings.rules);
        settings.other_cells =
            named(&OtherCells::NAMED, stored["other_cells"].as_str()).unwrap_or(settings.other_cells);
        recall(&mut settings.noise, &stored["noise"]);
        recall(&mut settings.starting_seeds, &stored["starting_seeds"]);
        recall(&mut settings.max_seeds, &stored["max_seeds"]);
        recall(&mut settings.generation_limit, &stored["generation_limit"]);
        recall(&mut settings.settling_time, &stored["settling_time"]);
        recall(&mut settings.turn_timeout_ms, &stored["turn_timeout_ms"]);
        recall(&mut settings.net_hang_ms, &stored["net_hang_ms"]);
        recall(&mut plan.levels, &stored["levels"]);
        // A form offers only what its mode allows, so it could not put anything else right.
        let mode = if kind == Kind::OwnMap { Mode::Hotseat } else { kind.mode() };
        if Setup::new(mode, 1).with_settings(settings.clone()).check().is_ok() {
            plan.settings = settings;
        }
        let sitters =
            stored["players"].as_array().filter(|players| !players.is_empty() && !kind.mode().is_solo());
        if let Some(sitters) = sitters {
            let sitter = |stored: &Value| Sitter {
                name: stored["name"].as_str().unwrap_or_default().into(),
                bot: named(&Strength::NAMED, stored["bot"].as_str()),
            };
            plan.sitters = sitters.iter().take(Seat::ALL.len()).map(sitter).collect();
        }
        plan
    }

    /// The keys are those of the settings file, and so are kept for good. A prepared field is left out.
    pub fn stored(&self) -> Value {
        let settings = &self.settings;
        let sitter = |sitter: &Sitter| json!({"name": sitter.name, "bot": sitter.bot.and_then(|bot| name_in(&Strength::NAMED, &bot))});
        json!({
            "rule": self.field.as_ref().map_or(&settings.rule, |(_, blank)| blank).to_string(),
            "field": [settings.field.width(), settings.field.height()],
            "rules": name_in(&Rules::NAMED, &settings.rules),
            "other_cells": name_in(&OtherCells::NAMED, &settings.other_cells),
            "noise": settings.noise,
            "starting_seeds": settings.starting_seeds,
            "max_seeds": settings.max_seeds,
            "generation_limit": settings.generation_limit,
            "settling_time": settings.settling_time,
            "turn_timeout_ms": settings.turn_timeout_ms,
            "net_hang_ms": settings.net_hang_ms,
            "levels": self.levels,
            "players": self.sitters.iter().map(sitter).collect::<Vec<_>>(),
        })
    }

    /// What the prepared field is called, if there is one.
    pub fn field_name(&self) -> Option<&str> {
        self.field.as_ref().map(|(field, _)| field.title.as_str())
    }

    /// Takes a prepared field, with its rule and arena, or goes back to a blank one.
    pub fn set_field(&mut self, field: Option<Setup>) {
        let blank = self.field.take().map_or(self.settings.rule.clone(), |(_, blank)| blank);
        self.settings.rule =
            field.as_ref().map_or(&blank, |field| &field.settings.rule).clone().with_colors(true);
        self.field = field.map(|field| (field, blank));
    }

    pub fn bots(&self) -> Vec<Option<Strength>> {
        self.sitters.iter().map(|sitter| sitter.bot).collect()
    }

    /// The game. A human in the first seat who gave no name there is called `own_name`.
    pub fn setup(&self, seed: u64, own_name: &str) -> Setup {
        let blank = || Setup::new(self.kind.mode(), 1);
        let mut setup = self.field.as_ref().map_or_else(blank, |(field, _)| field.clone());
        let name = |(index, sitter): (usize, &Sitter)| {
            let is_own = index == 0
                && self.kind != Kind::Network
                && sitter.bot.is_none()
                && sitter.name.trim().is_empty();
            clean_name(if is_own { own_name } else { &sitter.name })
        };
        setup.players = self.sitters.iter().enumerate().map(name).collect();
        setup.starts.truncate(setup.players.len());
        if let Some(map) = setup.map.as_mut().filter(|_| self.settings.arena() != Grid::Plane) {
            map.field = None;
        }
        setup.seed = seed;
        setup.levels = self.levels;
        setup.with_settings(self.settings.clone())
    }
}

/// A name as typed or stored, made fit for a game.
pub(in crate::ui) fn clean_name(name: &str) -> String {
    name.trim().chars().filter(|letter| !letter.is_control()).take(Setup::MAX_NAME).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As release 0.1 wrote it. Every later release must read it alike.
    const VERSION_1: &str = r#"{"rule": "B36/S23Colors:P30,20", "field": [70, 50], "rules": "proliferation",
        "other_cells": "deadly", "noise": true, "starting_seeds": 0, "max_seeds": 12, "generation_limit": 13,
        "settling_time": 14, "turn_timeout_ms": 15, "net_hang_ms": 1600, "levels": 17,
        "players": [{"name": "", "bot": null}, {"name": "Bea", "bot": "strong"}]}"#;

    #[test]
    fn every_option_is_remembered_as_it_always_has_been() {
        let stored: Value = serde_json::from_str(VERSION_1).unwrap();
        let plan = Plan::recall(Kind::Hotseat, &stored);
        assert_eq!(plan.stored(), stored);
        let setup = plan.setup(5, " Ada\n");
        assert_eq!(
            (setup.players, plan.bots()),
            (vec!["Ada".into(), "Bea".into()], vec![None, Some(Strength::Strong)])
        );
        assert_eq!((setup.settings.other_cells, setup.settings.settling_time), (OtherCells::Deadly, 14));
    }

    #[test]
    fn what_is_not_understood_or_does_not_suit_the_mode_is_as_usual() {
        for stored in [
            json!(null),
            json!([1]),
            json!({"rules": "tag", "noise": 3, "players": []}),
            json!({"max_seeds": 0}),
        ] {
            assert_eq!(Plan::recall(Kind::Hotseat, &stored), Plan::usual(Kind::Hotseat));
        }
        let on_a_torus = json!({"rule": "HackOfLife:T20,20", "players": [{}, {}]});
        assert_eq!(Plan::recall(Kind::Frontier, &on_a_torus), Plan::usual(Kind::Frontier));
    }

    #[test]
    fn a_prepared_field_brings_its_arena_and_takes_it_away_again() {
        let (mut plan, field) =
            (Plan::usual(Kind::Hotseat), Setup::new(Mode::Hotseat, 1).with_settings(Settings::classic()));
        plan.set_field(Some(field));
        assert_eq!(plan.setup(0, "").settings.arena(), Settings::classic().arena());
        assert_eq!(plan.stored(), Plan::usual(Kind::Hotseat).stored());
        plan.set_field(None);
        assert_eq!(plan, Plan::usual(Kind::Hotseat));
    }
}
