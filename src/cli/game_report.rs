//! The state of a game, as JSON for scripts and as a summary for people.

use std::fmt;

use serde::Serialize;

use game::{Game, Mode, Phase, Rules, Seat};

#[derive(Serialize)]
pub(super) struct GameReport {
    turns: String,
    generation: String,
    winner: Option<u8>,
    levels_won: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hearts_broken: Option<usize>,
    digest: String,
    players: Vec<PlayerReport>,
    #[serde(skip)]
    result: String,
}

#[derive(Serialize)]
struct PlayerReport {
    cells: String,
    seeds: String,
    x: String,
    y: String,
    out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u64>,
    #[serde(skip)]
    name: String,
}

impl GameReport {
    pub fn of(game: &Game) -> Self {
        let players = game.setup().seats().zip(game.players()).map(|(seat, player)| PlayerReport {
            cells: game.score(seat).to_string(),
            seeds: player.seeds.to_string(),
            x: player.position.x.to_string(),
            y: player.position.y.to_string(),
            out: player.out.is_some(),
            points: (game.settings().rules == Rules::Territory).then(|| game.points(seat)),
            name: game.setup().name(seat).into(),
        });
        let is_siege = game.setup().mode == Mode::Siege;
        Self {
            rounds: is_siege.then(|| game.turns()),
            hearts_broken: is_siege.then(|| game.hearts_broken()),
            turns: game.turns().to_string(),
            generation: game.generation().to_string(),
            winner: game.winner().map(Seat::number),
            levels_won: game.levels_won(),
            digest: game.digest().to_string(),
            players: players.collect(),
            result: match game.phase() {
                Phase::BetweenLevels(outcome) | Phase::Over(outcome) => outcome.describe(game.setup()),
                _ => "The game is unfinished.".into(),
            },
        }
    }
}

impl fmt::Display for GameReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "result      {}", self.result)?;
        writeln!(f, "turns       {}", self.turns)?;
        writeln!(f, "generation  {}", self.generation)?;
        if self.levels_won > 0 {
            writeln!(f, "levels won  {}", self.levels_won)?;
        }
        if let Some((rounds, hearts)) = self.rounds.zip(self.hearts_broken) {
            writeln!(f, "hearts      {hearts} broken in {rounds} rounds")?;
        }
        for (seat, PlayerReport { cells, seeds, x, y, out, points, name }) in (1..).zip(&self.players) {
            let out = if *out { ", out" } else { "" };
            let points = points.map(|points| format!("{points} points, ")).unwrap_or_default();
            writeln!(f, "seat {seat}      {name}: {points}{cells} cells, {seeds} seeds, at ({x}, {y}){out}")?;
        }
        write!(f, "digest      {}", self.digest)
    }
}
