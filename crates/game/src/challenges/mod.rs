//! Challenges: the built-in ones, which teach the game step by step, and those made from files.
//!
//! A recording holds its own map, so a built-in challenge can be redrawn without harm to any replay.

mod daily;
mod files;
mod maps;
mod puzzles;
#[cfg(test)]
mod tests;
mod tutorial;

pub use daily::{daily, day_of};
pub use files::{from_board, from_document, from_file};

use super::{Area, Error, Game, Map, Mode, OtherCells, Phase, Rules, SealedTurn, Setup, Square};
use crate::picture::Picture;
use crate::replay::Replay;
use crate::solution::{self, Score};
use engine::Store;
use engine::life::{Grid, Size};

/// A built-in challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub name: &'static str,
    /// What to do, in a sentence or two.
    pub goal: &'static str,
    help: Help,
    arena: Arena,
    objective: Objective,
    other_cells: OtherCells,
    seeds: u32,
    start: Square,
    /// What the built-in solution costs.
    pub par: Score,
    /// In the form of [`solution`].
    solution: &'static str,
    pictures: &'static [Picture],
    /// For a daily puzzle, the days since 1970. Its pictures and its solution are made from that.
    day: Option<u32>,
}

const USUAL: Challenge = Challenge {
    name: "",
    goal: "",
    help: Help::Steps,
    arena: Arena::Walled(5, 5),
    objective: Objective::Clear { turns: 0 },
    other_cells: OtherCells::Passive,
    seeds: 0,
    start: Square::new(0, 0),
    par: par(0, 0, 0),
    solution: "",
    pictures: &[],
    day: None,
};

const fn field(x: i64, y: i64, width: u32, height: u32) -> Arena {
    Arena::Plane(Area::new(Square::new(x, y), width, height))
}

const fn par(seeds: u64, turns: u64, generations: u64) -> Score {
    Score { seeds, turns, generations }
}

/// What a shared solution starts with.
const SOLUTION_TAG: &str = "hashland:";

/// The built-in challenges, in the order in which they are best played.
pub fn all() -> impl Iterator<Item = &'static Challenge> + Clone {
    maps::TEACHING.iter().chain(puzzles::PUZZLES)
}

/// The first part of the tutorial.
pub fn first() -> &'static Challenge {
    &maps::TEACHING[0]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Help {
    /// The tutorial's step-by-step hints.
    Steps,
    /// A part of the tutorial: as `Marks`, but shown unasked.
    Lesson { build: &'static str, then: &'static str },
    /// What to build on the marks, which nobody could guess, and what to do once it is hatched.
    Marks { build: &'static str, then: &'static str },
    /// A tip. The squares to plant are marked only when help is asked for again.
    Tip(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arena {
    Walled(u32, u32),
    Torus(u32, u32),
    /// The plane, with this area as the field.
    Plane(Area),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Its name, with the date of a daily puzzle. `--map` takes it too.
    pub fn title(&self) -> String {
        self.day.map_or(self.name.into(), |day| format!("{} {}", self.name, daily::date(day)))
    }

    /// The solution that proves its par.
    pub fn solution(&self) -> String {
        self.day.map_or(self.solution.into(), |day| daily::solve(day).0)
    }

    /// How many times help can be asked for. The tutorial gives it unasked.
    pub fn hints(&self) -> u8 {
        match self.help {
            Help::Steps | Help::Lesson { .. } => 0,
            Help::Marks { .. } => 1,
            Help::Tip(_) => 2,
        }
    }

    /// The text by which a friend can watch a solution.
    pub fn share(&self, solution: &str) -> String {
        format!("{SOLUTION_TAG}{}:{solution}", typed(&self.title()))
    }

    fn pictures(&self) -> Vec<Picture> {
        self.day.map_or(self.pictures.into(), daily::pictures)
    }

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
        let pictures = self.pictures();
        let cells = pictures.iter().flat_map(Picture::cells).map(|(square, state)| (square.point(), state));
        let mut setup = Setup::new(Mode::Challenge, 1);
        setup.map = Some(Map { field, turn_budget, ..Map::new(store.empty().with_cells(cells)?) });
        setup.title = self.title();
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

    /// What would help now, while the challenge is being played and help has been asked for so many times.
    pub fn hint(&self, game: &Game, asked: u8) -> Option<Hint> {
        if game.phase() != Phase::Playing || asked == 0 && self.hints() > 0 {
            return None;
        }
        let spent = game.level_seeds() as usize;
        let is_built = spent >= self.marks().count() && game.seeds().next().is_none();
        let marks = || self.marks().filter(|&square| game.seed_at(square).is_none()).collect();
        let (text, squares) = match self.help {
            Help::Steps => return Some(tutorial::hint(game)),
            Help::Marks { then, .. } | Help::Lesson { then, .. } if is_built => {
                (format!("{then} If it goes wrong, Undo takes it back."), Vec::new())
            }
            Help::Marks { build, .. } | Help::Lesson { build, .. } => (build.into(), marks()),
            Help::Tip(text) if asked > 1 => {
                (format!("{text} Seeds on the marked squares are one way to win."), marks())
            }
            Help::Tip(text) => (text.into(), Vec::new()),
        };
        Some(Hint { text, squares })
    }

    fn marks(&self) -> impl Iterator<Item = Square> {
        self.pictures().into_iter().flat_map(|picture| picture.marks().collect::<Vec<_>>())
    }
}

/// The built-in challenge that a game is, unless its map or rules have been changed.
pub fn of(setup: &Setup) -> Option<Challenge> {
    let challenge = find(&setup.title)?;
    let mut own = challenge.setup(setup.map.as_ref()?.pattern.store()).ok()?;
    // The clocks of a net game change no rule.
    own.settings.turn_timeout_ms = setup.settings.turn_timeout_ms;
    own.settings.net_hang_ms = setup.settings.net_hang_ms;
    let same = (own.mode, &own.map, &own.settings, &own.starts)
        == (setup.mode, &setup.map, &setup.settings, &setup.starts);
    same.then_some(challenge)
}

/// The built-in challenge of a title, in any case and with hyphens for spaces.
pub fn find(title: &str) -> Option<Challenge> {
    let title = typed(title);
    match title.strip_prefix("daily-") {
        Some(date) => daily::parse(date).map(daily),
        None => all().find(|challenge| typed(challenge.name) == title).copied(),
    }
}

/// All the names, as they are typed on a command line.
pub fn names() -> String {
    all()
        .map(|challenge| typed(challenge.name))
        .chain(["daily-YYYY-MM-DD".into()])
        .collect::<Vec<_>>()
        .join(", ")
}

/// Whether a text holds a shared solution.
pub fn is_shared(text: &str) -> bool {
    text.contains(SOLUTION_TAG)
}

/// The recording of a shared solution. The text may have words before it, and may be in backticks or quotes.
pub async fn read_shared(text: &str, store: &Store) -> Result<Replay, String> {
    let parts = text.rsplit_once(SOLUTION_TAG).and_then(|(_, shared)| shared.split_once(':'));
    let (title, keys) =
        parts.ok_or(format!("a solution starts with {SOLUTION_TAG} and its challenge's name"))?;
    let title: String = title.split_whitespace().collect();
    let challenge = find(&title).ok_or("this version of hashland does not have that challenge")?;
    let keys = keys.split(['`', '"', '\'']).next().unwrap_or_default();
    let actions = solution::read(keys.split("\n\n").next().unwrap_or_default())?;
    let play = async || {
        let mut game = Game::new(challenge.setup(store)?, store)?;
        let mut replay = Replay::new(game.setup().clone());
        for turn in actions.iter().map(|&action| SealedTurn::of(&[action])) {
            if game.phase() == Phase::Playing {
                game.play_async(&turn, &engine::Control::default()).await?;
                platform::task::checkpoint().await;
                replay.turns.push((turn, game.digest()));
            }
        }
        Ok(replay)
    };
    play().await.map_err(|error: Error| error.to_string())
}

fn typed(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "-")
}
