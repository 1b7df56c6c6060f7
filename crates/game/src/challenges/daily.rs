//! The daily puzzle: six still lifes that the date scatters, the same for everyone.

use std::time::{Duration, SystemTime};

use super::{Arena, Challenge, Help, Objective, USUAL};
use crate::blueprint::{Blueprint, Builder, Step};
use crate::picture::{Picture, at};
use crate::random::{GameRng, Purpose};
use crate::solution::{self, Score};
use crate::{Action, Area, Game, Phase, SealedTurn, Seat, Square};
use engine::Store;

const SECONDS_A_DAY: u64 = 86_400;
/// Still lifes, each with the seeds that kill it without harm to its neighbours.
const TARGETS: [&str; 6] =
    ["+YY .YY", "YY+ YY.", "YY YY +.", "..YY. +Y..Y .Y..Y ..YY.", ".YY.. Y..Y+ Y..Y. .YY..", "YY. Y+Y .Y+"];
/// The arena is cut into plots of this side, and a plot holds one still life at most.
const PLOT: i64 = 12;
const COLUMNS: u32 = 5;
const ROWS: u32 = 3;

/// The days since 1970, in universal time.
pub fn day_of(time: SystemTime) -> u32 {
    (time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs() / SECONDS_A_DAY) as u32
}

/// As YYYY-MM-DD.
pub(super) fn date(day: u32) -> String {
    let midnight = SystemTime::UNIX_EPOCH + Duration::from_secs(u64::from(day) * SECONDS_A_DAY);
    humantime::format_rfc3339(midnight).to_string().chars().take(10).collect()
}

pub(super) fn parse(date: &str) -> Option<u32> {
    humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok().map(day_of)
}

/// The puzzle of a day, counted from 1970.
pub fn daily(day: u32) -> Challenge {
    Challenge { par: solve(day).1, ..without_par(day) }
}

fn without_par(day: u32) -> Challenge {
    Challenge {
        name: "Daily",
        goal: "Clear six still lifes. The map is new each day, and the same for everyone.",
        help: Help::Tip("Each dies of one or two seeds. The walk between them is what costs turns."),
        arena: Arena::Walled(COLUMNS * PLOT as u32, ROWS * PLOT as u32),
        objective: Objective::Clear { turns: 300 },
        seeds: 16,
        start: Square::new(-29, 0),
        day: Some(day),
        ..USUAL
    }
}

pub(super) fn pictures(day: u32) -> Vec<Picture> {
    let rng = &mut GameRng::new(day.into(), Purpose::Daily, 0);
    let mut plots: Vec<Square> = Area::new(Square::default(), COLUMNS, ROWS).squares().collect();
    let scatter = |_| {
        let plot = plots.swap_remove(rng.below(plots.len() as u32) as usize);
        let [x, y] = [(plot.x, COLUMNS), (plot.y, ROWS)]
            .map(|(plot, plots)| plot * PLOT - i64::from(plots) * PLOT / 2 + 3 + i64::from(rng.below(3)));
        at(x, y, TARGETS[rng.below(TARGETS.len() as u32) as usize])
    };
    (0..6).map(scatter).collect()
}

/// Plants every mark in one tour, hatches, and waits.
pub(super) fn solve(day: u32) -> (String, Score) {
    let (challenge, store) = (without_par(day), Store::default());
    let mut game =
        challenge.setup(&store).and_then(|setup| Game::new(setup, &store)).expect("the map is valid");
    let marks: Vec<Square> = challenge.marks().collect();
    let (blueprint, corner) = Blueprint::of_squares(&marks);
    let mut builder = Builder::new(&game, Seat::FIRST, &blueprint, corner);
    let mut actions = Vec::new();
    while game.phase() == Phase::Playing {
        let is_hatched = actions.contains(&Action::Hatch);
        let action = match builder.next(&game) {
            Step::Act(action) if !is_hatched => action,
            _ => Action::Leap(4),
        };
        game.play(&SealedTurn::all(action)).expect("a small map fits in memory");
        actions.push(action);
    }
    (solution::write(&actions), Score::of(&game))
}
