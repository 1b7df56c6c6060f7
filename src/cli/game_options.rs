//! The arguments that set up a game.

use std::path::{Path, PathBuf};

use super::Failure;
use super::input::{self, named};
use super::numbers::parse_count;
use engine::Store;
use engine::life::{Grid, Rule, Size};
use formats::ReadOptions;
use game::{Mode, OtherCells, Rules, Setup, Square, challenges};

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameOptions {
    /// The game mode. In hotseat and siege the players are rivals, and in the others they are one team [default: hotseat, or
    /// challenge if the map is a built-in one]
    #[arg(long, value_parser = named(Mode::NAMED), ignore_case = true)]
    mode: Option<Mode>,
    /// The number of players, including bots [default: 2 rivals, or a team of 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    players: Option<u8>,
    /// How many of the players are bots. They come last in player order
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=6))]
    pub bots: u8,
    /// Random seed for maps, noise, rules with chances and the bots' choices [default: the map's, or 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The Life-like rule, such as B36/S23 or B3(90)/S23. Cells always have player colours, and HackOfLife is
    /// B3/S23 with them [default: the map's, or HackOfLife]
    #[arg(long, value_name = "RULE")]
    rule: Option<String>,
    /// How the game is won: by having the most cells at the generation limit, by being the last side left, by
    /// holding over a third of the field, not at all, or by the points that zones pay [default: survival, or extermination in conquest]
    #[arg(long, value_parser = named(Rules::NAMED), ignore_case = true)]
    rules: Option<Rules>,
    /// The board: torus:WxH, walled:WxH or the unbounded plane. With plane:WxH, only cells in a field of that
    /// size score [default: the map's, or the mode's]
    #[arg(long, value_parser = parse_arena)]
    arena: Option<Arena>,
    /// A pattern file or a bitmap to play on, or the name of a built-in challenge
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Fill a fifth of the empty field at random with cells that belong to nobody
    #[arg(long)]
    noise: bool,
    /// Whether cells of other colours ignore, block or kill a player's generator, the piece that moves and
    /// plants seeds [default: passive]
    #[arg(long, value_parser = named(OtherCells::NAMED), ignore_case = true)]
    other_cells: Option<OtherCells>,
    /// How many seeds (cells to plant) each player starts with, or 0 for unlimited [default: 100; 40 in siege]
    #[arg(long, value_name = "N")]
    seeds: Option<u32>,
    /// Harvesting adds no more seeds once a player holds this many [default: 999]
    #[arg(long, value_name = "N")]
    max_seeds: Option<u32>,
    /// End the game after this many generations, or 0 for no limit [default: 10000; 1000 in conquest and
    /// territory; none in frontier and campaign; 240000, which is 40 rounds, in siege]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    generations: Option<u64>,
    /// Seeds cannot hatch in the last N generations of a game. To win by proliferation, a player must also
    /// hold over a third of the field for N generations [default: 30; 0 in siege]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    settling: Option<u64>,
    /// The time limit for each turn in milliseconds, or 0 for none [default: none; 120000 for a round of
    /// a siege]
    #[arg(long, value_name = "MS")]
    timeout: Option<u32>,
    /// In a siege, deal the players into this many teams, in turn
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=6))]
    teams: Option<u8>,
    /// In conquest, win a level only by clearing it, and not by having the most cells at the limit
    #[arg(long)]
    must_clear: bool,
    /// Let a bot surrender once it cannot recover
    #[arg(long)]
    resign: bool,
    /// In the window, do not aim shots, mark eaters or show what a move would bring
    #[arg(long)]
    unaided: bool,
    /// In conquest, frontier and campaign, the number of levels to win, or 0 to play until one is lost
    #[arg(long, value_name = "N", default_value_t = 0)]
    levels: u32,
    /// A player's starting position, as --start=X,Y. Repeat it for each player, in order
    #[arg(long, value_name = "X,Y", value_parser = parse_square, allow_hyphen_values = true)]
    start: Vec<Square>,
}

/// A grid, and on the plane perhaps the size of the field.
type Arena = (Grid, Option<Size>);

fn parse_arena(text: &str) -> Result<Arena, &'static str> {
    const EXPECTED: &str = "expected plane, torus:WxH or walled:WxH, such as torus:48x48";
    let text = text.to_ascii_lowercase();
    let Some((kind, size)) = text.split_once(':') else {
        return if text == "plane" { Ok((Grid::Plane, None)) } else { Err(EXPECTED) };
    };
    let (width, height) = size.split_once(['x', '×', ',']).ok_or(EXPECTED)?;
    let size = || Size::new(width.parse().ok()?, height.parse().ok()?);
    match (kind, size().ok_or(EXPECTED)?) {
        ("plane", size) => Ok((Grid::Plane, Some(size))),
        ("torus", size) => Ok((Grid::Torus(size), None)),
        ("walled", size) => Ok((Grid::Walled(size), None)),
        _ => Err(EXPECTED),
    }
}

fn parse_square(text: &str) -> Result<Square, &'static str> {
    let square = |(x, y): (&str, &str)| Some(Square::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(square).ok_or("expected two whole numbers, such as -4,7")
}

impl GameOptions {
    /// The game that was asked for, with its map in `store`.
    pub fn setup(&self, store: &Store) -> Result<Setup, Failure> {
        let rule = self.rule.as_deref().map(str::parse::<Rule>).transpose()?;
        let mut setup = match &self.map {
            Some(file) => self.load_map(file, store)?,
            None if self.mode == Some(Mode::Challenge) => {
                let names = challenges::names();
                return Err(format!("a challenge needs a --map: a file, or one of {names}").into());
            }
            None => {
                let mode = self.mode.unwrap_or(Mode::Hotseat);
                Setup::new(mode, if mode.is_solo() { 1 } else { 2 })
            }
        };
        let named = self.start.len().max(self.bots.into()).max(setup.players.len());
        let players = self.players.map_or(named, usize::from);
        setup.players.resize(players, String::new());
        setup.starts.truncate(players);
        if usize::from(self.bots) > players {
            return Err("there are more bots than players".into());
        }
        let settings = &mut setup.settings;
        // A rule that names no grid leaves the arena as it is.
        let named_grid = rule.as_ref().map(Rule::grid).filter(|&grid| grid != Grid::Plane);
        let arena = self.arena.map(|arena| arena.0).or(named_grid).unwrap_or(settings.arena());
        settings.rule = rule.unwrap_or(settings.rule.clone()).with_grid(arena).with_colors(true);
        settings.field = self.arena.and_then(|arena| arena.1).unwrap_or(settings.field);
        *settings = settings.clone().with_rules(self.rules.unwrap_or(settings.rules));
        settings.teams = self.teams.unwrap_or(settings.teams);
        settings.must_clear |= self.must_clear;
        settings.bots_resign |= self.resign;
        settings.assists &= !self.unaided;
        settings.other_cells = self.other_cells.unwrap_or(settings.other_cells);
        settings.noise |= self.noise;
        settings.starting_seeds = self.seeds.unwrap_or(settings.starting_seeds);
        settings.max_seeds = self.max_seeds.unwrap_or(settings.max_seeds);
        settings.generation_limit = self.generations.unwrap_or(settings.generation_limit);
        settings.settling_time = self.settling.unwrap_or(settings.settling_time);
        settings.turn_timeout_ms = self.timeout.unwrap_or(settings.turn_timeout_ms);
        if !self.start.is_empty() {
            setup.starts.clone_from(&self.start);
        }
        setup.seed = self.seed.unwrap_or(setup.seed);
        setup.levels = self.levels;
        setup.check()?;
        Ok(setup)
    }

    /// Looks for a file of that name first, then a built-in challenge, and then a built-in pattern.
    fn load_map(&self, file: &Path, store: &Store) -> Result<Setup, Failure> {
        let name = input::name_of(file);
        let may_be_built_in = !file.is_file() && self.mode.is_none_or(|mode| mode == Mode::Challenge);
        if may_be_built_in && let Some(challenge) = challenges::find(&name) {
            return Ok(challenge.setup(store)?);
        }
        let is_unknown = !file.exists() && !name.contains(['.', '/', '\\']) && !input::is_dash(file);
        let document = match input::read(file, &ReadOptions::new(store.clone())) {
            Err(error) if is_unknown => {
                return Err(format!("{error}; the challenges are {}", challenges::names()).into());
            }
            read => read?,
        };
        let setup = challenges::from_document(&document, file, self.mode.unwrap_or(Mode::Hotseat));
        Ok(setup.map_err(|error| format!("{name}: {error}"))?)
    }
}
