//! Challenges: the built-in ones, which teach the game step by step, and those made from files.
//!
//! A recording holds its own map, so a built-in challenge can be redrawn without harm to any replay.

mod files;
mod maps;
mod picture;
#[cfg(test)]
mod tests;
mod tutorial;

pub use files::{BitmapKind, bitmap_of, from_document, from_file};
pub use maps::ALL;

use super::{Area, Error, Game, Map, Mode, OtherCells, Phase, Rules, Setup, Square};
use engine::Store;
use engine::life::{Grid, Size};
use picture::Picture;

/// A built-in challenge.
#[derive(Debug, PartialEq, Eq)]
pub struct Challenge {
    /// Its title, which `--map` takes too.
    pub name: &'static str,
    /// What to do, in a sentence or two.
    pub goal: &'static str,
    help: Help,
    arena: Arena,
    objective: Objective,
    other_cells: OtherCells,
    seeds: u32,
    start: Square,
    pictures: &'static [Picture],
}

#[derive(Debug, PartialEq, Eq)]
enum Help {
    /// The tutorial's step-by-step hints.
    Steps,
    /// What to build on the marks, which nobody could guess, and what to do once it is hatched.
    Marks { build: &'static str, then: &'static str },
    /// A tip. The squares to plant are marked only from the second try on.
    Tip(&'static str),
}

#[derive(Debug, PartialEq, Eq)]
enum Arena {
    Walled(u32, u32),
    Torus(u32, u32),
    /// The plane, with this area as the field.
    Plane(Area),
}

#[derive(Debug, PartialEq, Eq)]
enum Objective {
    /// Clear the field within so many turns.
    Clear { turns: u32 },
    /// Have the most cells after so many generations, with no harvesting.
    Outnumber { generations: u64 },
}

/// Advice for a moment of a challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub text: String,
    /// The squares that it speaks of, to be marked on the board.
    pub squares: Vec<Square>,
}

impl Challenge {
    /// The game, with its map in `store`.
    pub fn setup(&self, store: &Store) -> Result<Setup, Error> {
        let size = |width, height| Size::new(width, height).expect("the built-in sizes are in range");
        let (arena, field) = match self.arena {
            Arena::Walled(width, height) => (Grid::Walled(size(width, height)), None),
            Arena::Torus(width, height) => (Grid::Torus(size(width, height)), None),
            Arena::Plane(field) => (Grid::Plane, Some(field)),
        };
        let (rules, generation_limit, turn_budget) = match self.objective {
            Objective::Clear { turns } => (Rules::Survival, 0, Some(turns)),
            Objective::Outnumber { generations } => (Rules::Extermination, generations, None),
        };
        let cells =
            self.pictures.iter().flat_map(Picture::cells).map(|(square, state)| (square.point(), state));
        let mut setup = Setup::new(Mode::Challenge, 1);
        setup.map = Some(Map { field, turn_budget, ..Map::new(store.empty().with_cells(cells)?) });
        setup.title = self.name.into();
        setup.starts = vec![self.start];
        setup.settings = super::Settings {
            rules,
            generation_limit,
            other_cells: self.other_cells,
            starting_seeds: self.seeds,
            ..setup.settings.with_arena(arena)
        };
        Ok(setup)
    }

    /// What would help now, while the challenge is being played.
    pub fn hint(&self, game: &Game) -> Option<Hint> {
        if game.phase() != Phase::Playing {
            return None;
        }
        let is_retry = game.turns() > game.level_turns();
        let spent = self.seeds.saturating_sub(game.players()[0].seeds) as usize;
        let is_built = spent >= self.marks().count() && game.seeds().next().is_none();
        let marks = || self.marks().filter(|&square| game.seed_at(square).is_none()).collect();
        let (text, squares) = match self.help {
            Help::Steps => return Some(tutorial::hint(game)),
            Help::Marks { then, .. } if is_built => {
                (format!("{then} If it goes wrong, Q gives up this try."), Vec::new())
            }
            Help::Marks { build, .. } => (build.into(), marks()),
            Help::Tip(text) if is_retry => {
                (format!("{text} Seeds on the marked squares are one way to win."), marks())
            }
            Help::Tip(text) => (text.into(), Vec::new()),
        };
        Some(Hint { text, squares })
    }

    fn marks(&self) -> impl Iterator<Item = Square> {
        self.pictures.iter().flat_map(Picture::marks)
    }
}

/// The built-in challenge that a game is, unless its map or settings have been changed.
pub fn of(setup: &Setup) -> Option<&'static Challenge> {
    let challenge = ALL.iter().find(|challenge| challenge.name == setup.title)?;
    let own = challenge.setup(setup.map.as_ref()?.pattern.store()).ok()?;
    let same = (own.mode, &own.map, &own.settings, &own.starts)
        == (setup.mode, &setup.map, &setup.settings, &setup.starts);
    same.then_some(challenge)
}

/// The built-in challenge of a name, in any case and with hyphens for spaces.
pub fn find(name: &str) -> Option<&'static Challenge> {
    ALL.iter().find(|challenge| typed(challenge.name) == typed(name))
}

/// All the names, as they are typed on a command line.
pub fn names() -> String {
    ALL.iter().map(|challenge| typed(challenge.name)).collect::<Vec<_>>().join(", ")
}

fn typed(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "-")
}
