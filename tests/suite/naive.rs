//! The slow, obvious Life that the engine is held to, and random things to try it on.

use std::collections::{BTreeMap, BTreeSet};

use hashland::engine::{Pattern, Store};
use hashland::life::{Chance, Grid, Point, Rule, Size, State};
use rand::{RngExt, SeedableRng};
pub use rand_chacha::ChaCha8Rng as Random;

/// Live cells by (x, y).
pub type Cells = BTreeMap<(i64, i64), State>;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// Rows of `.` for dead, `o` for colourless and `RYGCBM` for the colours, from (0, 0).
pub fn drawn(picture: &str) -> Cells {
    let rows = (0..).zip(picture.lines());
    let cells = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| ((x, y), c)));
    cells.filter_map(|(at, c)| Some((at, State::LIVE["oRYGCBM".find(c)?]))).collect()
}

pub fn pattern_of(cells: &Cells, store: &Store) -> Pattern {
    store.empty().with_cells(cells.iter().map(|(&(x, y), &state)| (Point::new(x, y), state))).unwrap()
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    let Some(bounds) = pattern.bounds() else { return Cells::new() };
    let (left, top) = (i64::try_from(bounds.corner.x).unwrap(), i64::try_from(bounds.corner.y).unwrap());
    let runs = pattern.runs().unwrap();
    runs.flat_map(|run| {
        (run.x..run.x + run.length).map(move |x| ((left + x as i64, top + run.y as i64), run.state))
    })
    .collect()
}

/// Where a position is on the grid, if it is.
pub fn on_grid(grid: Grid, (x, y): (i64, i64)) -> Option<(i64, i64)> {
    let Some(size) = grid.size() else { return Some((x, y)) };
    let wrap = |at: i64, side: u32| (at + i64::from(side / 2)).rem_euclid(side.into()) - i64::from(side / 2);
    let wrapped = (wrap(x, size.width()), wrap(y, size.height()));
    (wrapped == (x, y) || matches!(grid, Grid::Torus(_))).then_some(wrapped)
}

/// The cells that a rule allows.
pub fn conform(cells: &Cells, rule: &Rule) -> Cells {
    let inside = cells.iter().filter(|&(&at, _)| on_grid(rule.grid(), at) == Some(at));
    inside.map(|(&at, &state)| (at, if rule.has_colors() { state } else { State::ALIVE })).collect()
}

/// One generation. `wins` rolls for a cell.
pub fn step(cells: &Cells, rule: &Rule, wins: impl Fn((i64, i64), Chance) -> bool) -> Cells {
    let mut votes: BTreeMap<(i64, i64), [usize; 8]> = cells.keys().map(|&at| (at, [0; 8])).collect();
    if let Some(size) = rule.grid().size().filter(|_| rule.birth()[0] != Chance::NEVER) {
        let along = |side: u32| (0..i64::from(side)).map(move |at| at - i64::from(side / 2));
        votes.extend(along(size.width()).flat_map(|x| along(size.height()).map(move |y| ((x, y), [0; 8]))));
    }
    for (&(x, y), state) in cells {
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            if let Some(at) = on_grid(rule.grid(), (x + dx, y + dy)) {
                votes.entry(at).or_default()[usize::from(state.number())] += 1;
            }
        }
    }
    let next = votes.into_iter().filter_map(|(at, votes)| {
        let before = cells.get(&at).copied();
        let chance =
            if before.is_some() { rule.survival() } else { rule.birth() }[votes.iter().sum::<usize>()];
        let lives = if chance.is_fuzzy() { wins(at, chance) } else { chance == Chance::ALWAYS };
        let beats_all = |&color: &usize| (2..8).all(|other| other == color || votes[color] > votes[other]);
        let majority = (2..8).find(beats_all).map(|color| State::LIVE[color - 1]);
        lives.then_some((at, majority.or(before).unwrap_or(State::ALIVE)))
    });
    next.collect()
}

/// Generations of a rule that takes no rolls.
pub fn advance(cells: &Cells, rule: &Rule, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, _| step(&cells, rule, |_, _| unreachable!()))
}

/// A patch of noise near the origin, so that it straddles leaves and tiles, in a few states.
pub fn soup(random: &mut Random, side: i64) -> Cells {
    let (left, top) = (random.random_range(-70..20), random.random_range(-70..20));
    let states: BTreeSet<State> =
        (0..random.random_range(1..9)).map(|_| State::LIVE[random.random_range(0..7)]).collect();
    let states: Vec<State> = states.into_iter().collect();
    let (count, height) = (random.random_range(1..=side * side / 2), random.random_range(1..=side));
    let mut cell = || {
        let at = (left + random.random_range(0..side), top + random.random_range(0..height));
        (at, states[random.random_range(0..states.len())])
    };
    (0..count).map(|_| cell()).collect()
}

/// As [`soup`], but often with states up to 255.
pub fn deep_soup(random: &mut Random, side: i64) -> Cells {
    let (mut cells, last) = (soup(random, side), [0, 0, 8, 20, 255][random.random_range(0..5)]);
    if last > 0 {
        cells.values_mut().step_by(3).for_each(|state| *state = random.random_range(1..=last).into());
    }
    cells
}

/// A walled or torus grid, often with an edge on or beside a tile's.
pub fn bounded_grid(random: &mut Random) -> Grid {
    let sides = [1, 2, 3, 5, 20, 63, 64, 65, 125, 126, 127, 128, 129, 130, 131];
    let mut side = || sides[random.random_range(0..sides.len())];
    let size = Size::new(side(), side()).unwrap();
    if random.random_bool(0.6) { Grid::Torus(size) } else { Grid::Walled(size) }
}

/// Life, or any rule with chances from the list. Only a bounded grid gets B0.
pub fn rule(random: &mut Random, grid: Grid, percents: &[u8]) -> Rule {
    let mut chances =
        || [(); 9].map(|()| Chance::new(percents[random.random_range(0..percents.len())]).unwrap());
    let (mut birth, survival) = (chances(), chances());
    if grid == Grid::Plane {
        birth[0] = Chance::NEVER;
    }
    // Most rules with B1 or B2 explode, and the naive stepper is slow.
    if random.random_bool(0.7) {
        birth[..3].fill(Chance::NEVER);
    }
    let rule = if random.random_bool(0.3) { Rule::LIFE } else { Rule::new(birth, survival) };
    // Without colours or chances, B0 shows negatives, which is a family of its own.
    let colors = random.random_bool(0.5) || birth[0] != Chance::NEVER && !rule.is_fuzzy();
    rule.with_colors(colors).with_grid(grid)
}
