//! The arguments that set up a game. They are the options of `hashland match`.

use std::path::Path;

use pyo3::prelude::*;

use crate::board::Board;
use crate::choices::named;
use crate::errors::{Failure, Result};
use crate::integers::Integer;
use crate::resources;
use crate::rule::Rule;
use engine::life::{Grid, Size};
use formats::Document;
use game::{Mode, OtherCells, Rules, Settings, Setup, Square, challenges};

/// A board to play on, or the name of a built-in challenge.
#[derive(FromPyObject)]
enum MapArgument {
    Board(Py<Board>),
    Challenge(String),
}

/// `None` leaves a setting as the mode or the map has it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SetupArguments {
    mode: Option<String>,
    players: Option<Vec<String>>,
    seed: Option<Integer>,
    rule: Option<Py<Rule>>,
    rules: Option<String>,
    arena: Option<String>,
    map: Option<MapArgument>,
    noise: bool,
    other_cells: Option<String>,
    seeds: Option<Integer>,
    max_seeds: Option<Integer>,
    generations: Option<Integer>,
    settling: Option<Integer>,
    teams: Option<Integer>,
    levels: Integer,
    starts: Vec<(i64, i64)>,
}

/// As [`named`], for the game's own lists.
pub fn choice<T: Copy, const N: usize>(what: &str, name: &str, choices: [(T, &str); N]) -> Result<T> {
    named(what, name, choices.map(|(choice, name)| (name, choice)))
}

fn set_arena(settings: &mut Settings, text: &str) -> Result<()> {
    let (kind, size) = text.split_once(':').unwrap_or((text, ""));
    let size =
        size.split_once('x').and_then(|(width, height)| Size::new(width.parse().ok()?, height.parse().ok()?));
    let grid = match (kind, size) {
        _ if text == "plane" => Grid::Plane,
        ("plane", Some(size)) => {
            settings.field = size;
            Grid::Plane
        }
        ("torus", Some(size)) => Grid::Torus(size),
        ("walled", Some(size)) => Grid::Walled(size),
        _ => {
            return Err(Failure::invalid(
                "the arena is plane, plane:WxH, torus:WxH or walled:WxH, such as torus:48x48",
            ));
        }
    };
    settings.rule = settings.rule.clone().with_grid(grid);
    Ok(())
}

impl SetupArguments {
    /// The setup of the mode or the map, before any other argument is applied.
    fn usual_setup(&self) -> Result<Setup> {
        let mode = self.mode.as_deref().map(|name| choice("mode", name, Mode::NAMED)).transpose()?;
        match (&self.map, mode) {
            (Some(MapArgument::Challenge(name)), None | Some(Mode::Challenge)) => {
                let unknown = || {
                    Failure::invalid(format!("unknown challenge {name:?}; there are {}", challenges::names()))
                };
                Ok(challenges::find(name).ok_or_else(unknown)?.setup(&resources::store())?)
            }
            (Some(MapArgument::Challenge(_)), _) => {
                Err(Failure::invalid("a map's name needs the mode \"challenge\""))
            }
            (Some(MapArgument::Board(board)), _) => {
                let document = Document::new(board.get().universe()?);
                Ok(challenges::from_document(&document, Path::new(""), mode.unwrap_or(Mode::Hotseat))?)
            }
            (None, _) => {
                let mode = mode.unwrap_or(Mode::Hotseat);
                Ok(Setup::new(mode, if mode.is_solo() { 1 } else { 2 }))
            }
        }
    }

    pub fn setup(&self) -> Result<Setup> {
        let mut setup = self.usual_setup()?;
        if let Some(players) = &self.players {
            setup.players.clone_from(players);
            setup.starts.truncate(players.len());
        } else if setup.players.len() < self.starts.len() {
            setup.players.resize(self.starts.len(), String::new());
        }
        if !self.starts.is_empty() {
            setup.starts = self.starts.iter().map(|&(x, y)| Square::new(x, y)).collect();
        }
        if let Some(seed) = &self.seed {
            setup.seed = seed.within("the seed", 0..=u64::MAX)?;
        }
        setup.levels = self.levels.within("levels", 0..=u32::MAX)?;
        self.apply_to(&mut setup.settings)?;
        Ok(setup)
    }

    fn apply_to(&self, settings: &mut Settings) -> Result<()> {
        if let Some(rule) = &self.rule {
            let rule = rule.get().0.clone();
            // A rule that names no grid leaves the arena as it is.
            settings.rule = if rule.grid() == Grid::Plane { rule.with_grid(settings.arena()) } else { rule };
        }
        if let Some(arena) = &self.arena {
            set_arena(settings, arena)?;
        }
        if let Some(name) = &self.rules {
            *settings = settings.clone().with_rules(choice("rules", name, Rules::NAMED)?);
        }
        if let Some(name) = &self.other_cells {
            settings.other_cells = choice("other_cells", name, OtherCells::NAMED)?;
        }
        if let Some(seeds) = &self.seeds {
            settings.starting_seeds = seeds.within("seeds", 0..=Settings::MAX_SEEDS)?;
        }
        if let Some(seeds) = &self.max_seeds {
            settings.max_seeds = seeds.within("max_seeds", 1..=Settings::MAX_SEEDS)?;
        }
        if let Some(generations) = &self.generations {
            settings.generation_limit = generations.within("generations", 0..=u64::MAX)?;
        }
        if let Some(generations) = &self.settling {
            settings.settling_time = generations.within("settling", 0..=u64::MAX)?;
        }
        if let Some(teams) = &self.teams {
            settings.teams = teams.within("teams", 2..=6)?;
        }
        settings.noise |= self.noise;
        Ok(())
    }
}
