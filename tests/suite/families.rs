//! Every rule family, on every engine and grid, against a stepper that shares nothing with them.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use hashland::engine::{Engine, Instructions, Store, Universe};
use hashland::life::{Generations, Point, State};
use rand::RngExt;

use crate::naive::{self, Cells, Random, cells_of, drawn, pattern_of};

/// The nine cells in reading order are the bits from 256 down, as in a MAP rule.
const CELL: usize = 16;
const MOORE: usize = 0b111_101_111;
const HEXAGONAL: usize = 0b110_101_011;
const VON_NEUMANN: usize = 0b010_101_010;

/// Hensel's letters for one to four neighbours, with an arrangement of each.
const LETTERS: [(&str, &[usize]); 4] = [
    ("ce", &[1, 2]),
    ("ceaikn", &[5, 10, 3, 40, 33, 68]),
    ("ceaiknjqry", &[69, 42, 11, 7, 98, 13, 14, 70, 41, 97]),
    ("ceaiknjqrytwz", &[325, 170, 15, 45, 99, 71, 106, 102, 43, 101, 105, 78, 108]),
];

/// Who lives, as text and as a table.
struct Conditions {
    /// A MAP rule, or the birth and the survival half.
    text: Vec<String>,
    neighbors: usize,
    lives: Vec<bool>,
}

/// Most rules with births from fewer neighbours explode, and the naive stepper is slow.
fn least_birth(random: &mut Random, neighbors: usize) -> usize {
    [1, 2, 2, 3, 3][random.random_range(0..5)].min(neighbors.count_ones() as usize / 2)
}

fn by_counts(random: &mut Random, neighbors: usize, b0: bool) -> Conditions {
    let (least, most) = (least_birth(random, neighbors), neighbors.count_ones() as usize);
    let mut counts = |from: usize| (from..=most).filter(|_| random.random_bool(0.4)).collect::<Vec<_>>();
    let halves = [if b0 { [vec![0], counts(1)].concat() } else { counts(least) }, counts(0)];
    let lives =
        |cells: usize| halves[cells / CELL % 2].contains(&((cells & neighbors).count_ones() as usize));
    let text = halves.iter().map(|half| half.iter().map(usize::to_string).collect()).collect();
    Conditions { text, neighbors, lives: (0..512).map(lives).collect() }
}

fn isotropic(random: &mut Random, b0: bool) -> Conditions {
    let moved = |cells: usize, to: [usize; 9]| (0..9).map(|at| (cells >> at & 1) << to[at]).sum::<usize>();
    let (mut lives, least) = (vec![false; 512], least_birth(random, MOORE));
    let mut text = vec![if b0 { "0".to_owned() } else { String::new() }, String::new()];
    lives[0] = b0;
    for (alive, count) in (least..8).map(|count| (0, count)).chain((1..8).map(|count| (1, count))) {
        let (letters, shapes) = LETTERS[count.min(8 - count) - 1];
        for (letter, &shape) in letters.chars().zip(shapes).filter(|_| random.random_bool(0.4)) {
            text[alive] += &format!("{count}{letter}");
            let mut cells = if count > 4 { shape ^ MOORE } else { shape };
            for _ in 0..4 {
                cells = moved(cells, [2, 5, 8, 1, 4, 7, 0, 3, 6]);
                lives[cells + alive * CELL] = true;
                lives[moved(cells, [2, 1, 0, 5, 4, 3, 8, 7, 6]) + alive * CELL] = true;
            }
        }
    }
    Conditions { text, neighbors: MOORE, lives }
}

fn map(random: &mut Random, neighbors: usize, b0: bool) -> Conditions {
    let least = least_birth(random, neighbors);
    let seen: Vec<usize> = (0..512).filter(|cells| cells & !(neighbors | CELL) == 0).collect();
    let may_live = |cells: usize| b0 || cells & CELL != 0 || cells.count_ones() as usize >= least;
    let bits: Vec<bool> = seen
        .iter()
        .map(|&cells| if cells == 0 { b0 } else { may_live(cells) && random.random_bool(0.35) })
        .collect();
    let bytes: Vec<u8> =
        bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| 2 * byte + u8::from(bit))).collect();
    let lives =
        (0..512).map(|cells| bits[seen.binary_search(&(cells & (neighbors | CELL))).unwrap()]).collect();
    Conditions { text: vec![format!("MAP{}", STANDARD_NO_PAD.encode(bytes))], neighbors, lives }
}

fn any_conditions(random: &mut Random, b0: bool) -> Conditions {
    let neighbors = [MOORE, MOORE, HEXAGONAL, VON_NEUMANN][random.random_range(0..4)];
    match random.random_range(0..3) {
        0 => isotropic(random, b0),
        1 => map(random, neighbors, b0),
        _ => by_counts(random, neighbors, b0),
    }
}

fn life() -> Conditions {
    let lives = |cells: usize| matches!(((cells & MOORE).count_ones(), cells & CELL), (3, _) | (2, CELL));
    Conditions { text: vec!["3".into(), "23".into()], neighbors: MOORE, lives: (0..512).map(lives).collect() }
}

#[derive(Clone, Copy)]
enum Kind {
    Plain,
    Generations(u8),
    History,
    Teams(u8),
}

struct Model {
    conditions: Conditions,
    /// With its highest state, where that varies.
    kind: Kind,
    /// 0 for no end.
    sides: [i64; 2],
    wraps: bool,
}

impl Model {
    fn new(random: &mut Random, mut conditions: Conditions, kind: Kind) -> Self {
        if conditions.neighbors == HEXAGONAL && conditions.text.len() == 1 && matches!(kind, Kind::Plain) {
            // With two states, a hexagonal MAP rule starts at the bottom row.
            let in_map = |cells: usize| {
                let bits = [7, 8, 3, 4, 5, 0, 1].map(|at| cells >> (8 - at) & 1);
                [0, 1, 3, 4, 5, 7, 8].iter().zip(bits).map(|(at, bit)| bit << (8 - at)).sum::<usize>()
            };
            conditions.lives = (0..512).map(|cells| conditions.lives[in_map(cells)]).collect();
        }
        let mut side = || [0, 0, 0, 0, 0, 0, 3, 20, 64, 127, 130][random.random_range(0..11)];
        Self { conditions, kind, sides: [side(), side()], wraps: random.random_bool(0.6) }
    }

    fn rulestring(&self) -> String {
        let Conditions { text, neighbors, .. } = &self.conditions;
        let suffix = [(HEXAGONAL, "H"), (VON_NEUMANN, "V")].iter().find(|(mask, _)| mask == neighbors);
        let body = match &text[..] {
            [birth, survival] => format!("B{birth}/S{survival}{}", suffix.map_or("", |(_, letter)| letter)),
            _ => text.concat(),
        };
        let body = match self.kind {
            Kind::Plain => body,
            Kind::Generations(last) => format!("{body}/{}", u16::from(last) + 1),
            Kind::History => body + "History",
            Kind::Teams(last) => if last == 2 { "Immigration" } else { "QuadLife" }.to_owned(),
        };
        format!("{body}:{}{},{}", if self.wraps { 'T' } else { 'P' }, self.sides[0], self.sides[1])
    }

    fn on_grid(&self, at: (i64, i64)) -> Option<(i64, i64)> {
        let wrap =
            |at: i64, side: i64| if side == 0 { at } else { (at + side / 2).rem_euclid(side) - side / 2 };
        let wrapped = (wrap(at.0, self.sides[0]), wrap(at.1, self.sides[1]));
        (wrapped == at || self.wraps).then_some(wrapped)
    }

    fn soup(&self, random: &mut Random) -> Cells {
        let last = match self.kind {
            Kind::Plain => 1,
            Kind::History => [2, 5, 6][random.random_range(0..3)],
            Kind::Generations(last) | Kind::Teams(last) => last,
        };
        let mixed = [0.0, 0.1, 0.5][random.random_range(0..3)];
        let places = naive::soup(random, 40).into_keys().filter_map(|at| self.on_grid(at));
        places
            .map(|at| (at, if random.random_bool(mixed) { random.random_range(1..=last) } else { 1 }.into()))
            .collect()
    }

    /// Whether empty space is really alive in a generation, so that the board shows the negative.
    fn is_negative(&self, generation: u64) -> bool {
        self.conditions.lives[0] && (self.conditions.lives[511] || generation % 2 == 1)
    }

    fn next_state(&self, nine: [u8; 9], generation: u64) -> u8 {
        let is_alive = |state: u8| match self.kind {
            Kind::History => state % 2 == 1,
            Kind::Teams(_) => state > 0,
            _ => (state == 1) != self.is_negative(generation),
        };
        let arrangement =
            |test: &dyn Fn(u8) -> bool| nine.iter().fold(0, |all, &state| 2 * all + usize::from(test(state)));
        let lives = self.conditions.lives[arrangement(&is_alive)];
        let is_fenced = arrangement(&|state| state == 6) & self.conditions.neighbors != 0;
        match (self.kind, nine[4]) {
            (Kind::Plain, _) => u8::from(lives != self.is_negative(generation + 1)),
            (Kind::Generations(_), 0 | 1) if lives => 1,
            (Kind::Generations(last), state) => {
                if state == 0 || state == last {
                    0
                } else {
                    state + 1
                }
            }
            (Kind::History, state @ (1 | 3 | 5)) if lives && !is_fenced => state,
            (Kind::History, 1) => 2,
            (Kind::History, 3 | 5) => 4,
            (Kind::History, 4) if lives => 3,
            (Kind::History, 0 | 2) if lives => 1,
            (Kind::History, state) => state,
            (Kind::Teams(_), 0) if lives => {
                let parents = |team: u8| nine.iter().filter(|&&state| state == team).count();
                (1..=4).find(|&team| parents(team) > 1).or((1..=4).find(|&team| parents(team) == 0)).unwrap()
            }
            (Kind::Teams(_), state) => {
                if lives {
                    state
                } else {
                    0
                }
            }
        }
    }

    fn step(&self, cells: &Cells, generation: u64) -> Cells {
        let nine = |(x, y): (i64, i64)| {
            [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|at| self.on_grid((x + at % 3 - 1, y + at / 3 - 1)))
        };
        let near: BTreeSet<(i64, i64)> = cells.keys().flat_map(|&at| nine(at)).flatten().collect();
        let state =
            |at: Option<(i64, i64)>| at.and_then(|at| cells.get(&at)).map_or(0, |state| state.number());
        let next =
            near.into_iter().map(|at| (at, State::from(self.next_state(nine(at).map(state), generation))));
        next.filter(|(_, state)| state.is_alive()).collect()
    }

    /// Steps, edits and renumbers at random, on each engine and instruction set at once.
    fn check(&self, random: &mut Random) {
        let (rule, mut cells, mut generation) = (self.rulestring(), self.soup(random), 0);
        let mut universes = Vec::new();
        for engine in [Engine::HashLife, Engine::Tiles] {
            for instructions in Instructions::ALL {
                let pattern = pattern_of(&cells, &Store::new(4 << 20));
                let mut universe = Universe::new(pattern, rule.parse().unwrap()).unwrap();
                universe.set_engine(engine);
                universe.set_instructions(instructions);
                universes.push(universe);
            }
        }
        for round in 0..4 {
            let edits = if random.random_bool(0.3) { self.soup(random) } else { Cells::new() };
            generation += u64::from(random.random_bool(0.2));
            cells.extend(&edits);
            let most = if cells.len() > 1500 { 3 } else { [3, 20, 50][random.random_range(0..3)] };
            let count = random.random_range(1..=most);
            cells = (generation..generation + count)
                .fold(cells, |cells, generation| self.step(&cells, generation));
            for (way, universe) in universes.iter_mut().enumerate() {
                let edits = edits.iter().map(|(&(x, y), &state)| (Point::new(x, y), state));
                universe.set_pattern(universe.pattern().with_cells(edits).unwrap()).unwrap();
                universe.set_generation(generation.into());
                universe.advance(count.into()).unwrap();
                assert!(cells_of(universe.pattern()) == cells, "round {round}, way {way}, {rule}");
            }
            generation += count;
        }
    }
}

fn check_family(seeds: std::ops::Range<u64>, pick: impl Fn(&mut Random) -> (Conditions, Kind)) {
    for seed in seeds {
        let random = &mut naive::random(seed);
        let (conditions, kind) = pick(random);
        Model::new(random, conditions, kind).check(random);
    }
}

#[test]
fn isotropic_map_hexagonal_and_von_neumann_rules_step_as_their_tables_say() {
    check_family(0..40, |random| (any_conditions(random, false), Kind::Plain));
}

#[test]
fn b0_shows_the_negative_whenever_the_void_is_alive() {
    check_family(100..130, |random| (any_conditions(random, true), Kind::Plain));
}

#[test]
fn generations_cells_age_through_every_state() {
    check_family(200..240, |random| {
        let last = [2, 2, 3, 4, 5, 8, 9, 16, 17, 24, 128, 129, 254, 255][random.random_range(0..14)];
        (any_conditions(random, false), Kind::Generations(last))
    });
}

#[test]
fn history_keeps_trails_marks_and_boundaries() {
    check_family(300..340, |random| {
        (if random.random_bool(0.4) { life() } else { any_conditions(random, false) }, Kind::History)
    });
}

#[test]
fn a_newborn_joins_the_team_of_its_parents() {
    check_family(400..420, |random| (life(), Kind::Teams(if random.random_bool(0.5) { 2 } else { 4 })));
}

#[test]
fn long_runs_of_each_family_agree_between_the_engines() {
    for rule in [
        "tlife",
        "B2/S34H",
        "B026/S1",
        "B0123478/S01234678",
        "3457/357/5",
        "23/3/200",
        "LifeHistory",
        "QuadLife",
    ] {
        let (random, rule) = (&mut naive::random(5), rule.parse::<hashland::life::Rule>().unwrap());
        let mut cells = naive::soup(random, 300);
        cells.values_mut().for_each(|state| *state = State::from(1 + u8::from(random.random_bool(0.1))));
        let patterns = [Engine::HashLife, Engine::Tiles, Engine::Auto].map(|engine| {
            let mut universe =
                Universe::new(pattern_of(&cells, &Store::new(16 << 20)), rule.clone()).unwrap();
            universe.set_engine(engine);
            [333, 1, 767].into_iter().for_each(|count: u64| universe.advance(count.into()).unwrap());
            universe.pattern().clone()
        });
        assert!(!patterns[0].is_empty(), "{rule} has died out");
        assert!(patterns[0] == patterns[1] && patterns[1] == patterns[2], "{rule}");
    }
}

#[test]
fn a_glider_goes_along_a_tube_and_round_it() {
    let glider = pattern_of(&drawn(".o.\n..o\nooo"), &Store::default());
    let mut universe = Universe::new(glider.clone(), "Life:T0,10".parse().unwrap()).unwrap();
    universe.advance(4000.into()).unwrap();
    assert_eq!(*universe.pattern(), glider.translated(&Point::new(1000, 0)).unwrap());
}

#[test]
fn a_history_glider_leaps_with_its_trail_and_sheds_it_under_life() {
    let glider = pattern_of(&drawn(".o.\n..o\nooo"), &Store::default());
    let mut universe = Universe::new(glider.clone(), "LifeHistory".parse().unwrap()).unwrap();
    universe.advance(Generations::pow2(50)).unwrap();
    let counts = universe.pattern().counts();
    assert!(counts[State::ALIVE] == 5u8.into() && counts[State::from(2)] > (1u64 << 48).into(), "{counts:?}");
    universe.set_rule("Life".parse().unwrap()).unwrap();
    assert_eq!(*universe.pattern(), glider.translated(&Point::new(1u64 << 48, 1u64 << 48)).unwrap());
}
