//! Plays bots against each other, and prints the figures that `docs/developers/balance.md` gives.
//!
//! `cargo run --release --example balance -- [MEASURE [SEEDS]]`, where the measure is `siege`, `strategies`,
//! `territory`, `resigning`, `co-op`, `classic` or `teams`. Without one, it takes all.

use std::time::{Duration, Instant};

use hashland::engine::Store;
use hashland::game::{
    Action, Bot, Ending, Game, Mode, Phase, Rules, SealedTurn, Seat, Setup, Strategy, Strength, solution,
};

type Player = (&'static str, fn() -> Box<dyn Bot>);

const STRONG: Player = ("strong", || Strength::Strong.bot());
const MEDIUM: Player = ("medium", || Strength::Medium.bot());
const WEAK: Player = ("weak", || Strength::Weak.bot());
const IDLE: Player = ("idle", || Box::new(Idler));
const RUSH: Player = ("rush", || Box::new(Strategy::RUSH));
const DEFEND: Player = ("defend", || Box::new(Strategy::DEFEND));
const ECONOMY: Player = ("economy", || Box::new(Strategy::ECONOMY));

struct Idler;

impl Bot for Idler {
    fn act(&mut self, _: &Game, _: Seat) -> Action {
        Action::WAIT
    }
}

struct Played {
    game: Game,
    time: Duration,
    longest_thought: Duration,
    half_time_leader: Option<Seat>,
}

/// Plays until the game is over or a level is lost.
fn play(setup: Setup, players: &[Player]) -> Played {
    let began = Instant::now();
    let mut game = Game::new(setup, &Store::default()).expect("the setup is valid");
    game.set_threads(std::num::NonZeroUsize::MIN);
    let mut bots: Vec<Box<dyn Bot>> = players.iter().map(|player| player.1()).collect();
    let mut longest_thought = Duration::ZERO;
    let mut half_time_leader = None;
    while !game.is_over() && (game.phase() == Phase::Playing || game.is_level_won()) {
        let mut turn = SealedTurn::default();
        for seat in game.seats_to_act() {
            let asked = Instant::now();
            turn.set(seat, bots[seat.index()].act(&game, seat));
            longest_thought = longest_thought.max(asked.elapsed());
        }
        let events = game.play(&turn).expect("the turn fits in memory");
        bots.iter_mut().for_each(|bot| bot.observe(&events));
        if 2 * game.level_generations() <= game.settings().generation_limit {
            half_time_leader = game.points_leader();
        }
    }
    Played { game, time: began.elapsed(), longest_thought, half_time_leader }
}

fn series(mode: Mode, seeds: u64, players: &[Player], change: impl Fn(&mut Setup)) -> Vec<Played> {
    let game = |seed| {
        let mut setup = Setup::new(mode, players.len());
        setup.seed = seed;
        change(&mut setup);
        play(setup, players)
    };
    (1..=seeds).map(game).collect()
}

fn count(games: &[Played], test: impl Fn(&Played) -> bool) -> usize {
    games.iter().filter(|played| test(played)).count()
}

fn wins(games: &[Played]) -> [usize; 2] {
    [0, 1].map(|seat| count(games, |played| played.game.winner() == Some(Seat::ALL[seat])))
}

fn sieges(seeds: u64, pairs: &[[Player; 2]]) {
    for pair in pairs {
        let games = series(Mode::Siege, seeds, pair, |_| {});
        let [first, second] = wins(&games);
        let decided = count(&games, |played| played.game.hearts_broken() > 0 && played.game.turns() <= 30);
        let mut rounds: Vec<u64> = games.iter().map(|played| played.game.turns()).collect();
        rounds.sort_unstable();
        println!(
            "{} v {}: {first} to {second} of {seeds}; a heart broken within 30 rounds in {decided}; median {} rounds; \
             longest game {:.1?}; longest thought {:.1?}",
            pair[0].0,
            pair[1].0,
            rounds[rounds.len() / 2],
            games.iter().map(|played| played.time).max().unwrap_or_default(),
            games.iter().map(|played| played.longest_thought).max().unwrap_or_default(),
        );
    }
}

fn territory(seeds: u64) {
    for pair in [[STRONG, STRONG], [MEDIUM, MEDIUM], [STRONG, WEAK]] {
        let change = |setup: &mut Setup| setup.settings = setup.settings.clone().with_rules(Rules::Territory);
        let games = series(Mode::Hotseat, seeds, &pair, change);
        let held = count(&games, |played| {
            played.half_time_leader.is_some_and(|seat| played.game.winner() == Some(seat))
        });
        let [first, second] = wins(&games);
        println!(
            "{} v {}: {first} to {second} of {seeds}; the leader at half time won {held}",
            pair[0].0, pair[1].0
        );
    }
}

fn resigning(seeds: u64) {
    let games = series(Mode::Hotseat, seeds, &[STRONG, STRONG], |setup| setup.settings.bots_resign = true);
    let reaches_limit =
        |played: &Played| played.game.outcome().is_some_and(|outcome| outcome.ending == Ending::Limit);
    let is_dead = |played: &Played| played.game.seats_in().any(|seat| played.game.score(seat).is_zero());
    let dragged = count(&games, |played| reaches_limit(played) && is_dead(played));
    println!(
        "survival: {} of {seeds} end early; {dragged} reach the limit with a side that has no cells",
        count(&games, |played| !reaches_limit(played))
    );
}

fn courses(mode: Mode, seeds: u64, levels: u32, teams: &[&[Player]]) {
    for team in teams {
        let games = series(mode, seeds, team, |setup| {
            setup.levels = levels;
            setup.settings.must_clear = true;
        });
        let won = count(&games, |played| played.game.levels_won() == levels);
        println!(
            "{mode:?}, {} × {}: {levels} levels cleared on {won} of {seeds} seeds",
            team.len(),
            team[0].0
        );
    }
}

/// Leaps most of the way to the limit, and then plants rows of blocks without looking.
fn blind_blocks(seeds: u64) {
    let row = |step: &str| format!("{}KUL", format!("KUL{step}").repeat(5));
    let plan = format!("(827){}_40.", ["3l", "3h", "3l", "3h"].map(row).join("3j"));
    for must_clear in [false, true] {
        let wins = |&seed: &u64| {
            let mut setup = Setup::new(Mode::Conquest, 1);
            setup.seed = seed;
            setup.settings.must_clear = must_clear;
            let game = Game::new(setup, &Store::default()).expect("the setup is valid");
            solution::played(&game, &plan).expect("the plan is valid").is_level_won()
        };
        println!("blind blocks, must clear {must_clear}: {} of {seeds}", (1..=seeds).filter(wins).count());
    }
}

fn teams(seeds: u64) {
    let games = series(Mode::Siege, seeds, &[STRONG; 4], |setup| setup.settings.teams = 2);
    let [first, second] = wins(&games);
    let mut rounds: Vec<u64> = games.iter().map(|played| played.game.turns()).collect();
    rounds.sort_unstable();
    println!("two against two: {first} to {second} of {seeds}; median {} rounds", rounds[rounds.len() / 2]);
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let measure = arguments.next();
    let seeds = arguments.next().map(|seeds| seeds.parse::<u64>().expect("SEEDS is a number").max(1));
    let is_wanted = |name: &str| measure.as_deref().is_none_or(|measure| measure == name);
    if is_wanted("siege") {
        sieges(seeds.unwrap_or(200), &[[STRONG, STRONG], [STRONG, WEAK], [WEAK, IDLE], [STRONG, IDLE]]);
    }
    if is_wanted("strategies") {
        sieges(seeds.unwrap_or(200), &[[RUSH, ECONOMY], [ECONOMY, DEFEND], [DEFEND, RUSH]]);
    }
    if is_wanted("territory") {
        territory(seeds.unwrap_or(100));
    }
    if is_wanted("resigning") {
        resigning(seeds.unwrap_or(20));
    }
    if is_wanted("co-op") {
        courses(Mode::Frontier, seeds.unwrap_or(20), 4, &[&[STRONG; 2], &[STRONG; 3]]);
    }
    if is_wanted("teams") {
        teams(seeds.unwrap_or(40));
    }
    if is_wanted("classic") {
        blind_blocks(10 * seeds.unwrap_or(40));
        courses(Mode::Conquest, seeds.unwrap_or(40), 1, &[&[STRONG], &[STRONG; 2]]);
    }
}
