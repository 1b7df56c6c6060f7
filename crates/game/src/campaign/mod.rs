//! The campaign: twelve made levels on one plane, each with a new problem, and a blueprint to choose after each.
//!
//! Each level has a home of its own, far along a line that no glider or spaceship follows. What the player built
//! earlier therefore stays on the plane, and never spoils a later level.

mod stages;
#[cfg(test)]
mod tests;

use crate::modes::frontier::GUARD_RANGE;
use crate::modes::frontier::{HOME, START};
use crate::modes::{Layout, side_by_side};
use crate::picture::Picture;
use crate::shapes::{Aim, EATER, GUN};
use crate::{Area, Error, Game, Level, Mode, Setup, Square, Stronghold};
use engine::Pattern;
use engine::life::State;
use stages::STAGES;

pub const LEVELS: u32 = STAGES.len() as u32;

/// The names in the pattern library of the blueprints that can be had. The state keeps places in this list.
pub const BLUEPRINTS: [&str; 20] = [
    "Block",
    "Glider",
    "Eater",
    "Lightweight spaceship",
    "Middleweight spaceship",
    "Heavyweight spaceship",
    "Gosper glider gun",
    "Simkin glider gun",
    "R-pentomino",
    "Acorn",
    "Diehard",
    "Rabbits",
    "Beehive",
    "Blinker",
    "Pentadecathlon",
    "Loafer",
    "Copperhead",
    "Switch engine seed",
    "Puffer train",
    "Space rake",
];
/// How many of the first of them a player begins with.
const KNOWN_AT_FIRST: usize = 2;

/// One level, with home at the origin.
pub struct Stage {
    pub name: &'static str,
    /// What it asks, in a line that is also shown before the choice of a blueprint.
    pub problem: &'static str,
    advice: &'static str,
    pub(crate) seeds: u32,
    turns: u32,
    generations: Option<u64>,
    pictures: &'static [Picture],
    /// What must be cleared of enemy colour, and the ends of a line of fire if there is one.
    zones: &'static [(Area, Option<[Square; 2]>)],
    /// The enemy's guns that fire at home: the way that each fires, and its distance.
    attackers: &'static [((i64, i64), i64)],
    /// The places in [`BLUEPRINTS`] of what is offered before it. The first three that are not yet owned count.
    offer: &'static [u8],
}

/// The level with this number, or the last.
pub fn stage(number: u32) -> &'static Stage {
    &STAGES[number.clamp(1, LEVELS) as usize - 1]
}

/// The blueprints that the players have, or `None` outside the campaign, where they have all.
pub fn owned(game: &Game) -> Option<Vec<&'static str>> {
    let chosen = game.state.blueprints.iter().map(|&index| BLUEPRINTS[usize::from(index)]);
    (game.setup().mode == Mode::Campaign)
        .then(|| BLUEPRINTS[..KNOWN_AT_FIRST].iter().copied().chain(chosen).collect())
}

fn offered(game: &Game) -> Vec<u8> {
    if game.setup().mode != Mode::Campaign || !game.is_level_won() || game.is_over() {
        return Vec::new();
    }
    let offer = stage(game.level().number + 1).offer.iter().copied();
    offer.filter(|index| !game.state.blueprints.contains(index)).take(3).collect()
}

/// The blueprints that [`Action::Choose`](crate::Action::Choose) can take now.
pub fn offer(game: &Game) -> Vec<&'static str> {
    offered(game).into_iter().map(|index| BLUEPRINTS[usize::from(index)]).collect()
}

/// A choice that is out of range takes the first.
pub(crate) fn chosen(game: &Game, choice: u8) -> Option<u8> {
    let offered = offered(game);
    offered.get(usize::from(choice)).or(offered.first()).copied()
}

pub(crate) fn layout(setup: &Setup, number: u32, board: &Pattern) -> Result<Layout, Error> {
    let stage = stage(number);
    let marches = i64::from(number.min(LEVELS)) - 1;
    let moved = |square: Square| square.offset(marches * 30_000, marches * 11_000);
    let moved_area = |area: Area| Area { corner: moved(area.corner), ..area };
    let mut cells: Vec<(Square, State)> = HOME.squares().map(|square| (square, State::RED)).collect();
    cells.extend(stage.pictures.iter().flat_map(Picture::cells));

    let stronghold = |zone: Area| {
        let zone = moved_area(zone);
        Stronghold { zone, garden: zone, lane: None, guard: Vec::new(), line_of_fire: None }
    };
    let mut strongholds: Vec<Stronghold> = stage.zones.iter().map(|&(zone, _)| stronghold(zone)).collect();
    let field = strongholds.iter().map(|stronghold| stronghold.zone).collect();
    for (stronghold, &(_, line)) in strongholds.iter_mut().zip(stage.zones) {
        stronghold.garden = stronghold.zone.grown(8);
        stronghold.line_of_fire = line.map(|line| line.map(moved));
    }
    for &(heading, range) in stage.attackers {
        let aim = Aim::at_block(HOME, heading);
        let gun = aim.place(GUN, range);
        cells.extend(gun.iter().map(|&square| (square, State::MAGENTA)));
        strongholds.push(Stronghold {
            lane: Some([aim.back(range), aim.target].map(moved)),
            guard: aim.place(EATER, GUARD_RANGE).into_iter().map(moved).collect(),
            ..stronghold(Area::bounding(&gun))
        });
    }

    let own = board.recolored(|state| if state == State::RED { state } else { State::DEAD })?;
    let site = own.filled(&moved_area(HOME).grown(8000).rect(), State::DEAD)?;
    let board = site.with_cells(cells.into_iter().map(|(square, state)| (moved(square).point(), state)))?;
    let briefing = if setup.settings.assists {
        format!("{} {}", stage.problem, stage.advice)
    } else {
        stage.problem.into()
    };
    let level = Level {
        field,
        turn_budget: Some(stage.turns),
        generation_budget: stage.generations,
        home: Some(moved_area(HOME)),
        strongholds,
        briefing,
        ..Level::new(number, HOME)
    };
    Ok(Layout { board, level, positions: side_by_side(setup, &[], moved(START)), seeds: Vec::new() })
}
