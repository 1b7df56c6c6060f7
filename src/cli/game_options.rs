//! The arguments that set up a game, and those that say what to keep of one.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input::{self, Compute};
use super::target::Target;
use super::{Failure, output};
use engine::Store;
use engine::life::{Generations, Grid, Rule, Size};
use formats::{Document, ReadOptions};
use game::replay::Replay;
use game::{Game, Kind, Mode, OtherCells, Rules, Seat, Setup, Square, bitmap_of, challenges};
use platform::files::atomic;

/// One of a list of named things.
pub(super) fn named<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(_, name)| name)).try_map(move |text| {
        choices
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(&text))
            .map(|choice| choice.0)
            .ok_or("unknown")
    })
}

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameOptions {
    /// The kind of game [default: hotseat, or challenge if the map is a built-in one]
    #[arg(long, value_parser = named(Mode::NAMED), ignore_case = true)]
    mode: Option<Mode>,
    /// How many seats there are, bots included [default: 2, or 1 in a solo mode]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    players: Option<u8>,
    /// How many of the last seats bots take
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=6))]
    pub bots: u8,
    /// Decides the maps, the noise, fuzzy rolls and the bots' choices [default: the map's, or 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The chances of birth and survival; colours are always on [default: the map's, or HackOfLife]
    #[arg(long, value_name = "RULE")]
    rule: Option<String>,
    /// How the game is won [default: survival, or extermination in conquest]
    #[arg(long, value_parser = named(Rules::NAMED), ignore_case = true)]
    rules: Option<Rules>,
    /// plane, plane:WxH for the size of its field, torus:WxH or walled:WxH [default: the map's, or the mode's]
    #[arg(long, value_parser = parse_arena)]
    arena: Option<Arena>,
    /// A pattern file or a bitmap to play on, or the name of a built-in challenge
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Start a fifth of the empty field colourless
    #[arg(long)]
    noise: bool,
    /// What cells of other colours do to a generator [default: passive]
    #[arg(long, value_parser = named(OtherCells::NAMED), ignore_case = true)]
    other_cells: Option<OtherCells>,
    /// The seeds that each player starts with, or 0 for no end of them [default: 100]
    #[arg(long, value_name = "N")]
    seeds: Option<u32>,
    /// The most seeds that harvesting gives [default: 999]
    #[arg(long, value_name = "N")]
    max_seeds: Option<u32>,
    /// The generation limit, or 0 for none [default: 10000; 1000 in conquest; none on the frontier]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    generations: Option<u64>,
    /// The generations before the limit in which hatching is a wait, and that proliferation must hold [default: 30]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    settling: Option<u64>,
    /// The milliseconds that a player has for a turn, or 0 for no clock
    #[arg(long, value_name = "MS")]
    timeout: Option<u32>,
    /// How many levels win a course, or 0 to play until one is lost
    #[arg(long, value_name = "N", default_value_t = 0)]
    levels: u32,
    /// Where a seat starts; give it once for each, in order, as --start=X,Y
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
    let size = size
        .split_once(['x', '×', ','])
        .and_then(|(width, height)| Size::new(width.parse().ok()?, height.parse().ok()?));
    match (kind, size.ok_or(EXPECTED)?) {
        ("plane", size) => Ok((Grid::Plane, Some(size))),
        ("torus", size) => Ok((Grid::Torus(size), None)),
        ("walled", size) => Ok((Grid::Walled(size), None)),
        _ => Err(EXPECTED),
    }
}

pub(super) fn parse_count(text: &str) -> Result<u64, String> {
    let generations = text.parse::<Generations>().map_err(|error| error.to_string())?;
    generations.count().try_into().map_err(|_| "expected a number below 2^64".into())
}

fn parse_square(text: &str) -> Result<Square, &'static str> {
    let square = text
        .split_once(',')
        .and_then(|(x, y)| Some(Square::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    square.ok_or("expected two whole numbers, such as -4,7")
}

impl GameOptions {
    /// The game that was asked for, with its map in `store`.
    pub fn setup(&self, store: &Store) -> Result<Setup, Failure> {
        let rule = self.rule.as_deref().map(str::parse::<Rule>).transpose()?;
        let mut setup = match &self.map {
            Some(file) => self.load_map(file, store)?,
            None if self.mode == Some(Mode::Challenge) => {
                return Err(
                    format!("a challenge needs a --map: a file, or one of {}", challenges::names()).into()
                );
            }
            None => Setup::new(self.mode.unwrap_or(Mode::Hotseat), 2),
        };
        let named = self.start.len().max(self.bots.into()).max(setup.players.len());
        let players = self.players.map_or(if setup.mode.is_solo() { 1 } else { named }, usize::from);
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
        settings.rules = self.rules.unwrap_or(settings.rules);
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
        (setup.seed, setup.levels) = (self.seed.unwrap_or(setup.seed), self.levels);
        setup.check()?;
        Ok(setup)
    }

    /// A file comes before a built-in challenge of its name, and that before a built-in pattern.
    fn load_map(&self, file: &Path, store: &Store) -> Result<Setup, Failure> {
        let name = input::name_of(file);
        let may_be_built_in = !file.is_file() && self.mode.is_none_or(|mode| mode == Mode::Challenge);
        if let Some(challenge) = challenges::find(&name).filter(|_| may_be_built_in) {
            return Ok(challenge.setup(store)?);
        }
        let is_unknown = !file.exists() && !name.contains(['.', '/', '\\']) && !input::is_dash(file);
        let document = input::read(file, &ReadOptions::new(store.clone())).map_err(|error| {
            if is_unknown {
                format!("{error}; the challenges are {}", challenges::names()).into()
            } else {
                error
            }
        })?;
        for warning in &document.warnings {
            output::tell("warning", format_args!("{name}: {warning}"));
        }
        let setup = challenges::from_document(&document, file, self.mode.unwrap_or(Mode::Hotseat));
        Ok(setup.map_err(|error| format!("{name}: {error}"))?)
    }
}

/// What every command that plays a game can keep of it.
#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub(super) struct Results {
    /// Save the last board, in the format of the extension; .bmp keeps generators and seeds too
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Report in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub compute: Compute,
}

impl Results {
    /// Whether anything is asked for that only a game without a window gives.
    #[cfg(feature = "gui")]
    pub fn is_wanted(&self) -> bool {
        self.json || self.out.is_some()
    }

    /// Finds out, before the game, whether its board could be saved.
    pub fn check(&self) -> Result<(), Failure> {
        match self.out.as_deref() {
            Some(path) if is_bitmap(path) => Ok(atomic::check(path).map_err(|error| blame(path, error))?),
            path => Ok(path.map(Target::new).transpose().map(drop)?),
        }
    }

    /// Keeps the board of a game that a failure stopped, if a file was asked for. Gives the failure back.
    pub fn deliver_after(&self, failure: Failure, game: &Game) -> Failure {
        if self.out.is_some()
            && let Err(second) = self.deliver(game)
        {
            output::tell("error", second);
        }
        failure
    }

    /// Saves and reports. Neither is lost because the other failed.
    pub fn deliver(&self, game: &Game) -> Result<(), Failure> {
        let saved = self.out.as_deref().map_or(Ok(()), |path| save(path, game));
        let report = super::game_report::Report::of(game);
        output::print(if self.json { serde_json::to_string(&report)? } else { report.to_string() })?;
        saved
    }
}

/// Finds out, before the game, whether it could be recorded at `path` without replacing any other kind of file.
pub(super) fn check_recording(path: &Path) -> Result<(), String> {
    let has_content = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if has_content && !Replay::is_at(path) {
        return Err(blame(path, "the file is not a recording, so --record does not replace it"));
    }
    atomic::check(path).map_err(|error| blame(path, error))
}

fn is_bitmap(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bmp"))
}

pub(super) fn blame(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", path.display())
}

fn save(path: &Path, game: &Game) -> Result<(), Failure> {
    if !is_bitmap(path) {
        return Ok(Target::new(path)?.save(&Document::new(game.universe().clone()))?);
    }
    let kind = Kind::Plain { colors: Seat::ALL.map(Seat::color) };
    let bytes = bitmap_of(game, kind).map_err(|error| blame(path, error))?;
    Ok(atomic::write(path, |file| file.write_all(&bytes)).map_err(|error| blame(path, error))?)
}
