//! Wide rules, rule tables, Super and twisted grids, on every engine, against a stepper that visits each cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::num::NonZeroUsize;

use hashland::engine::{Engine, Instructions, Store, Universe};
use hashland::formats::{self, ReadOptions};
use hashland::life::{Rule, State};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::naive::{self, Cells, Random, cells_of, pattern_of};

type Place = (i64, i64);

/// A grid's letter, its sides, and the shift of its top and bottom edges.
#[derive(Clone, Copy)]
struct Board {
    kind: char,
    width: i64,
    height: i64,
    shift: i64,
}

impl Board {
    const PLANE: Self = Self { kind: ' ', width: 0, height: 0, shift: 0 };

    fn any(random: &mut Random, kinds: &str) -> Self {
        let kind = *kinds.chars().collect::<Vec<_>>().choose(random).unwrap();
        let [width, height] = [(); 2].map(|()| *[22, 23, 36, 64, 66].choose(random).unwrap());
        let shift = match kind {
            'T' => *[0, 0, 3, -7].choose(random).unwrap(),
            'K' if width % 2 == 0 => random.random_range(0..2),
            _ => 0,
        };
        Self { kind, width, height: if kind == 'S' { width } else { height }, shift }
    }

    fn suffix(self) -> String {
        let Self { kind, width, height, shift } = self;
        match kind {
            ' ' => String::new(),
            'T' => format!(":T{width}{shift:+},{height}"),
            'K' => format!(":K{width}*{shift:+},{height}"),
            _ => format!(":{kind}{width},{height}"),
        }
    }

    /// The cell that a place stands for.
    fn cell(self, place: Place) -> Option<Place> {
        let Self { kind, width, height, shift } = self;
        if kind == ' ' {
            return Some(place);
        }
        let (mut x, mut y) = (place.0 + width / 2, place.1 + height / 2);
        loop {
            let (across, down) = (x.div_euclid(width), y.div_euclid(height));
            (x, y) = match kind {
                _ if (across, down) == (0, 0) => return Some((x - width / 2, y - height / 2)),
                'P' => return None,
                'S' if across != 0 => (y, if x < 0 { -1 - x } else { 2 * width - 1 - x }),
                'S' => (if y < 0 { -1 - y } else { 2 * width - 1 - y }, x),
                'C' if across != 0 => (x - across * width, height - 1 - y),
                _ if across != 0 => (x - across * width, y),
                'T' => (x + down * shift, y - down * height),
                _ => (width - 1 - shift - x, y - down * height),
            };
        }
    }

    /// The cells that could be in a state other than 0 in the next generation.
    fn candidates(self, cells: &Cells, reach: i64) -> Vec<Place> {
        let span = |side: i64, along: fn(&Place) -> i64| match self.kind {
            ' ' => {
                let used: BTreeSet<i64> = cells.keys().map(along).collect();
                used.first().map_or(0, |first| first - reach)..used.last().map_or(0, |last| last + reach + 1)
            }
            _ => -(side / 2)..side - side / 2,
        };
        let (columns, rows) = (span(self.width, |place| place.0), span(self.height, |place| place.1));
        columns.flat_map(|x| rows.clone().map(move |y| (x, y))).collect()
    }

    /// `next` is given a cell's place and a way to see the states around it.
    fn step(self, cells: &Cells, reach: i64, next: impl Fn(Place, &dyn Fn(Place) -> u8) -> u8) -> Cells {
        let fast: HashMap<Place, u8> = cells.iter().map(|(&at, state)| (at, state.number())).collect();
        let stepped = self.candidates(cells, reach).into_iter().map(|(x, y)| {
            let around = |(dx, dy): Place| self.cell((x + dx, y + dy)).and_then(|at| fast.get(&at).copied());
            ((x, y), State::from(next((x, y), &|offset| around(offset).unwrap_or(0))))
        });
        stepped.filter(|(_, state)| state.is_alive()).collect()
    }

    fn soup(self, random: &mut Random, last: u8) -> Cells {
        let (left, top) = (random.random_range(-30..0), random.random_range(-30..0));
        let mut cell = || {
            let place = (left + random.random_range(0..24), top + random.random_range(0..24));
            let state = if random.random_bool(0.6) { 1 } else { random.random_range(1..=last) };
            Some((self.cell(place)?, State::from(state)))
        };
        (0..260).filter_map(|_| cell()).collect()
    }
}

/// Holds every engine to the boards that `step` gives, in one advance and in several. Says whether cells were left.
fn check(random: &mut Random, rule: &Rule, start: Cells, step: impl Fn(&Cells, u64) -> Cells) -> bool {
    let generations = random.random_range(1..12);
    let boards: Vec<Cells> = (0..generations).fold(vec![start], |mut boards, generation| {
        boards.push(step(&boards[generation as usize], generation));
        boards
    });
    for engine in [Engine::HashLife, Engine::Tiles] {
        let mut universe =
            Universe::new(pattern_of(&boards[0], &Store::new(64 << 20)), rule.clone()).unwrap();
        universe.set_engine(engine);
        universe.set_instructions(*[Instructions::default(), Instructions::Portable].choose(random).unwrap());
        universe.force_threads(NonZeroUsize::new(random.random_range(1..4)).unwrap());
        let stop = random.random_range(0..generations);
        for (by, reached) in [(stop, stop), (generations - stop, generations)] {
            universe.advance(by.into()).unwrap();
            assert!(
                cells_of(universe.pattern()) == boards[reached as usize],
                "{rule} on {engine:?} at {reached}"
            );
        }
    }
    !boards[generations as usize].is_empty()
}

/// The text after `N`, and the weight of each offset that counts.
fn neighborhood(random: &mut Random, range: i64) -> (String, BTreeMap<Place, i64>) {
    let letter = *b"MNC2BD+X*#HA3LG@W".choose(random).unwrap() as char;
    let reach = if letter == 'L' { 2 * range } else { range };
    let mut digits = Vec::new();
    let mut weights = BTreeMap::new();
    for (x, y) in (-range..=range).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
        let is_neighbor = (x, y) != (0, 0)
            && match letter {
                'N' => x.abs() + y.abs() <= range,
                'C' => ((x * x + y * y) as f64).sqrt() < range as f64 + 0.5,
                '2' => x * x + y * y <= range * range,
                'B' => (x + y) % 2 != 0,
                'D' => (x + y) % 2 == 0,
                '+' => x * y == 0,
                'X' => x * x == y * y,
                '*' => x * y == 0 || x * x == y * y,
                '#' => x * x == 1 || y * y == 1,
                'H' => (x - y).abs() <= range,
                'A' => x * y == 0 || x == y,
                '3' => {
                    [(0, -1), (-1, 0), (1, 1)].contains(&(x.signum(), y.signum())) && (x * y == 0 || x == y)
                }
                'L' => x.abs() <= reach - if y < 0 { -y - 1 } else { y },
                '@' => random.random_bool(0.5),
                _ => true,
            };
        let weight = match letter {
            'G' => (range + 1 - x.abs()) * (range + 1 - y.abs()),
            'W' => *[0, 1, 1, 2, 5, -1].choose(random).unwrap(),
            _ => i64::from(is_neighbor),
        };
        digits.push(if weight < 0 { 8 - weight } else { weight });
        weights.insert((x, y), weight);
    }
    let digits = match letter {
        'W' => digits,
        '@' => {
            digits.remove(digits.len() / 2);
            digits.chunks(4).map(|bits| bits.iter().fold(0, |digit, bit| 2 * digit + bit)).collect()
        }
        _ => Vec::new(),
    };
    weights.retain(|_, weight| *weight != 0);
    (digits.iter().fold(letter.to_string(), |text, digit| format!("{text}{digit:x}")), weights)
}

#[test]
fn wide_rules_add_up_their_neighbourhoods() {
    let mut lively = 0;
    for seed in 0..120 {
        let random = &mut naive::random(seed);
        let range = *[1, 1, 2, 2, 3, 4].choose(random).unwrap();
        let (shape, weights) = neighborhood(random, range);
        let board = Board::any(random, "    PTKCS");
        let (most, full): (i64, i64) =
            (weights.values().map(|weight| weight.max(&0)).sum(), weights.values().sum());
        let has_b0 = random.random_bool(0.2) && most == full;
        let states = if has_b0 { 2 } else { *[2, 2, 3, 40].choose(random).unwrap() };
        let mut counts =
            |least: i64| -> Vec<i64> { (least..=most).filter(|_| random.random_bool(0.35)).collect() };
        let (birth, survival) = ([counts(1), vec![0; usize::from(has_b0)]].concat(), counts(0));
        let [b, s] = [&birth, &survival]
            .map(|counts| counts.iter().map(|count| format!("{count},")).collect::<String>());
        let rule: Rule = format!("R{range},C{states},S{s},B{b},N{shape}{}", board.suffix()).parse().unwrap();
        // Under B0 the board is the negative whenever empty space is alive.
        let is_negative = |generation: u64| has_b0 && (survival.contains(&full) || generation % 2 == 1);
        let step = |cells: &Cells, generation| {
            board.step(cells, 2 * range, |(x, y), around| {
                let halves = if board.kind == ' ' { 0 } else { board.width / 2 + board.height / 2 };
                let flip = if shape == "L" && (x + y + halves) % 2 != 0 { -1 } else { 1 };
                let state = |offset| around(offset) ^ u8::from(is_negative(generation));
                let live = weights.iter().filter(|&(&(dx, dy), _)| state((dx, dy * flip)) == 1);
                let sum: i64 = live.map(|(_, weight)| weight).sum();
                let next = match state((0, 0)) {
                    0 => u8::from(birth.contains(&sum)),
                    1 if survival.contains(&sum) => 1,
                    older => (older + 1) % states,
                };
                next ^ u8::from(is_negative(generation + 1))
            })
        };
        let start = board.soup(random, states - 1);
        lively += usize::from(check(random, &rule, start, step));
    }
    assert!(lively > 90, "{lively}");
}

#[test]
fn the_longest_range_counts_every_cell_in_it() {
    for (shape, cells) in [("M", 1001 * 1001 - 1), ("N", 2 * 500 * 501), ("X", 2000)] {
        let mut universe =
            formats::from_str(&format!("x = 1, y = 1, rule = R500,C2,S,B1,N{shape}\no!")).unwrap();
        universe.advance(1.into()).unwrap();
        assert_eq!(universe.population(), u32::try_from(cells).unwrap().into(), "{shape}");
    }
}

const RING: [Place; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Every order of some numbers.
fn permutations(items: &[usize]) -> Vec<Vec<usize>> {
    let starting_with = |at: usize| {
        let rest = permutations(&[&items[..at], &items[at + 1..]].concat());
        rest.into_iter().map(move |rest| [&[items[at]], &rest[..]].concat())
    };
    if items.is_empty() { vec![Vec::new()] } else { (0..items.len()).flat_map(starting_with).collect() }
}

/// A neighbourhood and a symmetry by their names, with the offsets of the neighbours in each order that is allowed.
fn layout(random: &mut Random) -> (&'static str, &'static str, Vec<Vec<Place>>) {
    let (name, ring, symmetries): (_, &[usize], &[_]) = match random.random_range(0..4) {
        0 => (
            "vonNeumann",
            &[0, 2, 4, 6],
            &[("rotate4", 4), ("rotate4reflect", 4), ("reflect_horizontal", 1), ("permute", 0)],
        ),
        1 => (
            "Moore",
            &[0, 1, 2, 3, 4, 5, 6, 7],
            &[("none", 1), ("rotate4", 4), ("rotate8", 8), ("rotate8reflect", 8)],
        ),
        2 => ("hexagonal", &[0, 2, 3, 4, 6, 7], &[("rotate2", 2), ("rotate3", 3), ("rotate6reflect", 6)]),
        _ => ("oneDimensional", &[6, 2], &[("none", 1), ("reflect", 2), ("permute", 0)]),
    };
    let &(symmetry, turns) = symmetries.choose(random).unwrap();
    let mut orders = if turns == 0 { permutations(ring) } else { Vec::new() };
    for turn in 0..turns {
        let mut order = ring.to_vec();
        order.rotate_left(turn * ring.len() / turns);
        orders.push(order.clone());
        if symmetry.contains("reflect") {
            order[1..].reverse();
            orders.push(order);
        }
    }
    (name, symmetry, orders.iter().map(|order| order.iter().map(|&at| RING[at]).collect()).collect())
}

#[test]
fn the_first_transition_that_matches_gives_the_next_state() {
    for seed in 0..60 {
        let random = &mut naive::random(seed);
        let (name, symmetry, orders) = layout(random);
        let last = *[2, 3, 255].choose(random).unwrap();
        // Each variable is 0, 1 or the last state. A name that occurs twice is bound.
        let words = ["0", "0", "1", "a", "b", "c", "d", "e", "f", "g"];
        let mut row = || -> Vec<String> {
            let mut row: Vec<String> =
                (0..=orders[0].len()).map(|_| words.choose(random).unwrap().to_string()).collect();
            let at = random.random_range(0..2);
            row[at] = "1".into();
            row.push([0, 1, last].choose(random).unwrap().to_string());
            row
        };
        let rows: Vec<Vec<String>> = (0..[6, 70][seed as usize % 2]).map(|_| row()).collect();
        let mut text = format!(
            "@RULE T\n@TABLE\nn_states:{}\nneighborhood:{name}\nsymmetries:{symmetry}\n",
            u16::from(last) + 1
        );
        text.extend(words[3..].iter().map(|name| format!("var {name}={{0,1,{last}}}\n")));
        text.extend(rows.iter().map(|row| row.join(",") + "\n"));
        let board = Board::any(random, "   PTKCS");
        text += &format!("x = 0, y = 0, rule = T{}\n!", board.suffix());
        let rule = formats::from_str(&text).unwrap().rule().clone();
        let matches = |row: &[String], states: &[u8]| {
            row.iter().zip(states).all(|(word, &state)| match word.as_str() {
                "0" => state == 0,
                "1" => state == 1,
                _ => {
                    [0, 1, last].contains(&state)
                        && states[row.iter().position(|other| other == word).unwrap()] == state
                }
            })
        };
        let known = std::cell::RefCell::new(HashMap::new());
        let step = |cells: &Cells, _| {
            board.step(cells, 1, |_, around| {
                let states = |order: &Vec<Place>| {
                    [(0, 0)].iter().chain(order).map(|&at| around(at)).collect::<Vec<u8>>()
                };
                *known.borrow_mut().entry(states(&orders[0])).or_insert_with(|| {
                    let seen: Vec<Vec<u8>> = orders.iter().map(states).collect();
                    let row = rows.iter().find(|row| seen.iter().any(|states| matches(row, states)));
                    row.map_or(around((0, 0)), |row| row[row.len() - 1].parse().unwrap())
                })
            })
        };
        let start = board.soup(random, last);
        check(random, &rule, start, step);
    }
}

#[test]
fn life_and_its_families_cross_the_edges_of_twisted_grids() {
    for seed in 0..60 {
        let random = &mut naive::random(seed);
        let board = Board::any(random, "TKCS");
        // For a cell in each state, the next one if it lives and if it does not.
        let (name, outcomes): (_, &[[u8; 2]]) = match seed % 4 {
            0 => ("Life", &[[1, 0], [1, 0]]),
            1 => ("23/3/3", &[[1, 0], [1, 2], [0, 0]]),
            2 => ("LifeSuper", &[[1, 0], [1, 2], [1, 2]]),
            _ => ("LifeInvestigator", &[[1, 0], [1, 0]]),
        };
        let step = |cells: &Cells, _| {
            board.step(cells, 1, |_, around| {
                let (own, count) = (around((0, 0)), RING.iter().filter(|&&at| around(at) == 1).count());
                outcomes[usize::from(own)][usize::from(count != 3 && (count != 2 || own != 1))]
            })
        };
        let start = board.soup(random, outcomes.len() as u8 - 1);
        assert!(check(random, &format!("{name}{}", board.suffix()).parse().unwrap(), start, step));
    }
}

#[test]
fn the_odd_states_of_super_live_as_in_life() {
    for seed in 0..6 {
        let random = &mut naive::random(seed);
        let mut start = Board::PLANE.soup(random, 25);
        start.retain(|_, state| state.number() != 6);
        let mut marked =
            Universe::new(pattern_of(&start, &Store::default()), "LifeSuper".parse().unwrap()).unwrap();
        let mut plain = marked.clone();
        plain.set_rule(Rule::LIFE).unwrap();
        [&mut marked, &mut plain].into_iter().for_each(|universe| universe.advance(700.into()).unwrap());
        marked.set_rule(Rule::LIFE).unwrap();
        assert!(marked.pattern() == plain.pattern() && !plain.pattern().is_empty());
    }
}

/// The folder has `JvN29.rule`, `Nobili32.rule`, `Hutton32.rule`, `WireWorld.rule` and `Langtons-Ant.rule`.
#[test]
#[ignore = "needs reference tables in the folder that HASHLAND_REFERENCE_RULES names"]
fn the_built_in_tables_equal_their_references() {
    let folder = std::path::PathBuf::from(std::env::var_os("HASHLAND_REFERENCE_RULES").unwrap());
    for name in ["JvN29", "Nobili32", "Hutton32", "WireWorld", "Langtons-Ant"] {
        let reference = ReadOptions::default().read_rule(&folder.join(format!("{name}.rule"))).unwrap();
        let built_in: Rule = name.parse().unwrap();
        assert_eq!(built_in.states(), reference.states());
        let places: &[usize] =
            if name == "WireWorld" { &[0, 1, 2, 3, 4, 5, 6, 7, 8] } else { &[1, 3, 4, 5, 7] };
        let states = u32::from(built_in.states());
        let tables = [&built_in, &reference].map(|rule| rule.rule_table().unwrap());
        for number in 0..states.pow(places.len() as u32) {
            let mut cells = [0; 9];
            for (digit, &place) in (0..).zip(places) {
                cells[place] = (number / states.pow(digit) % states) as u8;
            }
            assert_eq!(tables[0].next(&cells), tables[1].next(&cells), "{name} on {cells:?}");
        }
    }
}
