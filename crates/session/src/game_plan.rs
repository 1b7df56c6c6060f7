//! A game that is being set up, and what is remembered of it for next time.

use serde_json::{Value, json};

use crate::names::{name_in, named};
use engine::life::{Grid, Rule, Size};
use game::{Mode, OtherCells, Rules, Seat, Settings, Setup, Strength, challenges, presets};

/// A seat's player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlannedSeat {
    pub name: String,
    pub bot: Option<Strength>,
}

/// The games that have a page of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKind {
    Campaign,
    Siege,
    Frontier,
    Conquest,
    /// A challenge with options: on a map from a file, or with several players.
    OwnMap,
    Hotseat,
    Sandbox,
    /// A game whose seats are filled in a lobby.
    Network(Mode),
}

impl GameKind {
    pub fn mode(self) -> Mode {
        match self {
            Self::Campaign => Mode::Campaign,
            Self::Siege => Mode::Siege,
            Self::Frontier => Mode::Frontier,
            Self::Conquest => Mode::Conquest,
            Self::OwnMap => Mode::Challenge,
            Self::Hotseat | Self::Sandbox => Mode::Hotseat,
            Self::Network(mode) => mode,
        }
    }

    pub fn is_hosted(self) -> bool {
        matches!(self, Self::Network(_))
    }

    /// Its key in the settings file.
    pub fn key(self) -> String {
        let mode = name_in(&Mode::NAMED, &self.mode()).unwrap_or_default();
        match self {
            Self::Sandbox => "sandbox".into(),
            Self::Network(Mode::Hotseat) => "network".into(),
            Self::Network(_) => format!("network-{mode}"),
            _ => mode.into(),
        }
    }

    /// The settings that it has until they are changed.
    pub fn usual_settings(self) -> Settings {
        match self {
            Self::Sandbox => Settings::default().with_rules(Rules::Sandbox),
            _ => presets::recommended(self.mode()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GamePlan {
    pub kind: GameKind,
    pub settings: Settings,
    pub levels: u32,
    pub seats: Vec<PlannedSeat>,
    /// The prepared field as it was read, and the rule to go back to without it.
    field: Option<(Setup, Rule)>,
}

/// Overwrites a value with the stored one, if that is of its type.
fn recall<T: serde::de::DeserializeOwned>(value: &mut T, stored: &Value) {
    if let Ok(stored) = T::deserialize(stored) {
        *value = stored;
    }
}

impl GamePlan {
    fn usual(kind: GameKind) -> Self {
        let mut seats = vec![PlannedSeat::default()];
        match kind {
            GameKind::Hotseat | GameKind::Siege => {
                seats.push(PlannedSeat { name: String::new(), bot: Some(Strength::Weak) })
            }
            GameKind::Network(_) => seats.push(PlannedSeat::default()),
            _ => {}
        }
        Self { kind, settings: kind.usual_settings(), levels: 0, seats, field: None }
    }

    /// The plan that [`GamePlan::stored`] gave. What is missing or not understood is as usual.
    pub fn recall(kind: GameKind, stored: &Value) -> Self {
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
        recall(&mut settings.must_clear, &stored["must_clear"]);
        recall(&mut settings.bots_resign, &stored["bots_resign"]);
        recall(&mut settings.assists, &stored["assists"]);
        recall(&mut settings.teams, &stored["teams"]);
        recall(&mut plan.levels, &stored["levels"]);
        // The form shows only the options of its mode, so the player could not correct settings that break it.
        let mode = if kind.mode() == Mode::Challenge { Mode::Hotseat } else { kind.mode() };
        if Setup::new(mode, Seat::ALL.len()).with_settings(settings.clone()).check().is_ok() {
            plan.settings = settings;
        }
        let seats = stored["players"].as_array().filter(|players| !players.is_empty());
        if let Some(seats) = seats {
            let planned = |stored: &Value| PlannedSeat {
                name: stored["name"].as_str().unwrap_or_default().into(),
                bot: named(&Strength::NAMED, stored["bot"].as_str()),
            };
            plan.seats = seats.iter().take(Seat::ALL.len()).map(planned).collect();
        }
        plan
    }

    /// The keys are those of the settings file, and so are kept for good. A prepared field is left out.
    pub fn stored(&self) -> Value {
        let settings = &self.settings;
        let planned = |planned: &PlannedSeat| json!({"name": planned.name, "bot": planned.bot.and_then(|bot| name_in(&Strength::NAMED, &bot))});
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
            "must_clear": settings.must_clear,
            "bots_resign": settings.bots_resign,
            "assists": settings.assists,
            "teams": settings.teams,
            "levels": self.levels,
            "players": self.seats.iter().map(planned).collect::<Vec<_>>(),
        })
    }

    /// What the prepared field is called, if there is one.
    pub fn field_name(&self) -> Option<&str> {
        self.field.as_ref().map(|(field, _)| field.title.as_str())
    }

    /// Whether the field is a built-in challenge, which brings all its own settings.
    pub fn is_built_in_challenge(&self) -> bool {
        self.field.as_ref().is_some_and(|(field, _)| challenges::of(field).is_some())
    }

    /// Takes a prepared field, with its rule and arena, or goes back to a blank one.
    pub fn set_field(&mut self, field: Option<Setup>) {
        let blank = self.field.take().map_or(self.settings.rule.clone(), |(_, blank)| blank);
        self.settings.rule =
            field.as_ref().map_or(&blank, |field| &field.settings.rule).clone().with_colors(true);
        self.field = field.map(|field| (field, blank));
    }

    pub fn bots(&self) -> Vec<Option<Strength>> {
        self.seats.iter().map(|planned| planned.bot).collect()
    }

    /// The game. A human in the first seat who gave no name there is called `own_name`.
    pub fn setup(&self, seed: u64, own_name: &str) -> Setup {
        let blank = || Setup::new(self.kind.mode(), 1);
        let mut setup = self.field.as_ref().map_or_else(blank, |(field, _)| field.clone());
        let name = |(index, planned): (usize, &PlannedSeat)| {
            let is_unnamed_human = planned.bot.is_none() && planned.name.trim().is_empty();
            let is_own = index == 0 && !self.kind.is_hosted() && is_unnamed_human;
            clean_name(if is_own { own_name } else { &planned.name })
        };
        setup.players = self.seats.iter().enumerate().map(name).collect();
        setup.starts.truncate(setup.players.len());
        if self.is_built_in_challenge() {
            return setup;
        }
        if self.settings.arena() != Grid::Plane
            && let Some(map) = &mut setup.map
        {
            map.field = None;
        }
        setup.seed = seed;
        setup.levels = self.levels;
        setup.with_settings(self.settings.clone())
    }
}

/// A name as typed or stored, made fit for a game.
pub fn clean_name(name: &str) -> String {
    game::replay::printable(name.trim(), Setup::MAX_NAME)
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
        let plan = GamePlan::recall(GameKind::Hotseat, &stored);
        assert!(stored.as_object().unwrap().iter().all(|(key, value)| plan.stored()[key] == *value));
        let setup = plan.setup(5, " Ada\n");
        assert_eq!(setup.players, ["Ada", "Bea"]);
        assert_eq!(plan.bots(), [None, Some(Strength::Strong)]);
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
            assert_eq!(GamePlan::recall(GameKind::Hotseat, &stored), GamePlan::usual(GameKind::Hotseat));
        }
        let on_a_torus = json!({"rule": "HackOfLife:T20,20"});
        assert_eq!(GamePlan::recall(GameKind::Frontier, &on_a_torus), GamePlan::usual(GameKind::Frontier));
    }

    #[test]
    fn a_prepared_field_brings_its_arena_and_takes_it_away_again() {
        let mut plan = GamePlan::usual(GameKind::Hotseat);
        let field = Setup::new(Mode::Hotseat, 1).with_settings(Settings::classic());
        plan.set_field(Some(field));
        assert_eq!(plan.setup(0, "").settings.arena(), Settings::classic().arena());
        assert_eq!(plan.stored(), GamePlan::usual(GameKind::Hotseat).stored());
        plan.set_field(None);
        assert_eq!(plan, GamePlan::usual(GameKind::Hotseat));
    }
}
