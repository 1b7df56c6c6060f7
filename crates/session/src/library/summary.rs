//! What the list says of one recording.

use serde::{Deserialize, Serialize};

use crate::names::name_in;
use crate::wording::{count, mode_name, rules_name};
use game::replay::Replay;
use game::solution::Score;
use game::{Game, Mode, Phase, Rules, Seat, Setup, challenges};

/// What is known from reading a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// As on the command line, or "sandbox".
    pub mode: String,
    pub title: String,
    /// The built-in challenge that it is, if one player took it on alone.
    pub challenge: Option<String>,
    pub players: Vec<String>,
    pub turns: u64,
    pub cut_off: bool,
    pub standing: Option<Standing>,
}

/// What is known from playing it through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub text: String,
    pub is_over: bool,
    pub levels_won: u32,
    /// What the last try cost.
    pub score: Score,
}

/// What to call a game.
pub fn title_of(setup: &Setup) -> String {
    let (mode, rules) = (mode_name(setup.mode), rules_name(setup.settings.rules));
    let players = count(setup.players.len() as u64, "player");
    let kind = match setup.mode {
        Mode::Frontier | Mode::Conquest => return format!("{mode}, course {}", setup.seed),
        Mode::Siege => format!("{mode}, {players}"),
        Mode::Hotseat if setup.settings.rules == Rules::Sandbox => rules.into(),
        // A recording does not say whether its players shared a keyboard or a network.
        Mode::Hotseat => format!("{rules}, {players}"),
        _ => mode.into(),
    };
    if setup.title.is_empty() { kind } else { format!("{kind}: {}", setup.title) }
}

impl Summary {
    pub(super) fn of(replay: &Replay) -> Self {
        Self { turns: replay.turns.len() as u64, cut_off: replay.cut_off, ..Self::of_setup(&replay.setup) }
    }

    pub(super) fn of_game(game: &Game) -> Self {
        Self { turns: game.turns(), standing: Some(Standing::of(game)), ..Self::of_setup(game.setup()) }
    }

    fn of_setup(setup: &Setup) -> Self {
        let challenge = if setup.players.len() == 1 { challenges::of(setup) } else { None };
        let mode = name_in(&Mode::NAMED, &setup.mode).unwrap_or_default();
        Self {
            mode: if setup.settings.rules == Rules::Sandbox { "sandbox" } else { mode }.into(),
            title: title_of(setup),
            challenge: challenge.map(|challenge| challenge.title()),
            players: setup.seats().map(|seat| setup.name(seat).into()).collect(),
            turns: 0,
            cut_off: false,
            standing: None,
        }
    }

    pub(super) fn levels_won(&self) -> u32 {
        self.standing.as_ref().map_or(0, |standing| standing.levels_won)
    }

    /// Whether it is known that it can be played on.
    pub fn is_unfinished(&self) -> bool {
        self.standing.as_ref().is_some_and(|standing| !standing.is_over)
    }
}

impl Standing {
    pub(super) fn of(game: &Game) -> Self {
        let (setup, level) = (game.setup(), game.level().number);
        let is_course = setup.mode.is_course();
        let text = match game.phase() {
            Phase::Over(_) if is_course && game.winner().is_some() => "Course won".into(),
            Phase::Over(_) if is_course => format!("Ended at level {level}"),
            Phase::Over(outcome) => match outcome.winner.and_then(Seat::of_color) {
                Some(Seat::FIRST) if setup.mode.is_solo() => "Won".into(),
                _ if setup.mode.is_solo() => "Lost".into(),
                Some(seat) => format!("{} won", setup.side_name(seat)),
                None => "No winner".into(),
            },
            _ if is_course => format!("At level {}", game.levels_won() + 1),
            Phase::BetweenLevels(_) => "Lost, to try again".into(),
            _ => "Unfinished".into(),
        };
        let has_won_challenge = setup.mode == Mode::Challenge && game.winner().is_some();
        let levels_won = game.levels_won().max(has_won_challenge.into());
        Self { text, is_over: game.is_over(), levels_won, score: Score::of(game) }
    }
}
