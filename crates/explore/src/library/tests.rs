use super::*;
use engine::life::{Count, Generations, Point, Rect, Rule, State};
use engine::{Blend, Digest, Pattern};

fn at(name: &str, generation: u64) -> Pattern {
    let mut universe = find(name).unwrap().universe(&Store::default()).unwrap();
    universe.advance(generation.into()).unwrap();
    universe.pattern().clone()
}

fn population(name: &str, generation: u64) -> u64 {
    at(name, generation).population().try_into().unwrap()
}

fn populations<const N: usize>(name: &str, generations: [u64; N]) -> [u64; N] {
    let mut universe = find(name).unwrap().universe(&Store::default()).unwrap();
    generations.map(|generation| {
        universe.advance(Generations::from(generation).checked_sub(universe.generation()).unwrap()).unwrap();
        universe.population().try_into().unwrap()
    })
}

#[test]
fn names_match_whatever_their_case_and_punctuation() {
    for name in ["R-pentomino", "rpentomino", "R_Pentomino", " r pentomino "] {
        assert_eq!(find(name).unwrap().name, "R-pentomino");
    }
    assert!(find("").is_none() && find("pentomino").is_none());
}

#[test]
fn every_entry_loads_under_its_own_name_and_categories_are_together() {
    for entry in entries() {
        assert_eq!(find(entry.name).unwrap().text(), entry.text());
        assert!(!at(entry.name, 0).is_empty());
    }
    let groups: Vec<_> = entries()
        .collect::<Vec<_>>()
        .chunk_by(|a, b| a.category == b.category)
        .map(|group| group[0].category)
        .collect();
    assert!(groups.iter().enumerate().all(|(index, category)| !groups[..index].contains(category)));
}

/// Fails if an entry of the categories has no claim, so that none is added unproved.
fn assert_covered(categories: &[Category], names: &[&str]) {
    let entries = entries().filter(|entry| categories.contains(&entry.category));
    let claimed: Vec<_> = names.iter().map(|name| find(name).unwrap()).collect();
    assert_eq!(entries.collect::<Vec<_>>(), claimed);
}

#[test]
fn still_lifes_oscillators_and_spaceships_have_their_cells_period_and_displacement() {
    let claims = [
        ("block", 4, 1, (0, 0)),
        ("beehive", 6, 1, (0, 0)),
        ("blinker", 3, 2, (0, 0)),
        ("toad", 6, 2, (0, 0)),
        ("beacon", 8, 2, (0, 0)),
        ("pulsar", 48, 3, (0, 0)),
        ("kok's galaxy", 28, 8, (0, 0)),
        ("pentadecathlon", 12, 15, (0, 0)),
        ("queen bee shuttle", 20, 30, (0, 0)),
        ("glider", 5, 4, (1, 1)),
        ("lightweight spaceship", 9, 4, (-2, 0)),
        ("middleweight spaceship", 11, 4, (-2, 0)),
        ("heavyweight spaceship", 13, 4, (-2, 0)),
        ("weekender", 36, 7, (0, -2)),
        ("loafer", 20, 7, (-1, 0)),
        ("copperhead", 28, 10, (0, -1)),
        ("sir robin", 282, 6, (-1, -2)),
    ];
    assert_covered(
        &[Category::StillLife, Category::Oscillator, Category::Spaceship],
        &claims.map(|claim| claim.0),
    );
    for (name, cells, period, (dx, dy)) in claims {
        assert_eq!(population(name, 0), cells, "{name}");
        let moved = at(name, 0).translated(&Point::new(dx, dy)).unwrap().digest();
        let first = (1..=period).find(|&generation| at(name, generation).digest() == moved);
        assert_eq!(first, Some(period), "{name}");
    }
}

fn after(pattern: Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern, Rule::default()).unwrap();
    universe.advance(generations.into()).unwrap();
    universe.pattern().clone()
}

#[test]
fn the_eater_swallows_a_glider() {
    let glider = at("glider", 0).translated(&Point::new(-8, -8)).unwrap();
    let both = at("eater", 0).combined(&glider, Blend::Or).unwrap();
    assert_eq!(after(both, 60).digest(), at("eater", 0).digest());
}

#[test]
fn a_row_of_ten_cells_becomes_the_pentadecathlon() {
    let row = Store::default().empty().filled(&Rect::new(Point::new(0, 1), 10u8, 1u8), State::ALIVE).unwrap();
    let wanted = at("pentadecathlon", 0).digest();
    assert!((0..30).any(|generation| after(row.clone(), generation).digest() == wanted));
}

#[test]
fn guns_stay_in_place_and_add_a_glider_each_period() {
    let claims = [
        ("gosper glider gun", 30),
        ("simkin glider gun", 120),
        ("p22 gun", 22),
        ("p36 gun", 36),
        ("p44 gun", 44),
        ("p46 gun", 46),
        ("p60 gun", 60),
        ("p90 gun", 90),
    ];
    assert_covered(&[Category::Gun], &claims.map(|claim| claim.0));
    for (name, period) in claims {
        let start = population(name, 9 * period);
        assert_eq!([10, 1009].map(|turns| population(name, period * turns) - start), [5, 5000], "{name}");
        let body = at(name, 0).bounds().unwrap();
        let [early, late] = [10, 1001].map(|turns| at(name, period * turns).cropped(&body).unwrap().digest());
        assert_eq!(early, late, "{name}");
    }
}

#[test]
fn methuselahs_settle_when_they_say() {
    let claims = [
        ("r-pentomino", 5, 1103, 116),
        ("diehard", 7, 130, 0),
        ("acorn", 7, 5206, 633),
        ("rabbits", 9, 17_331, 1744),
    ];
    assert_covered(&[Category::Methuselah], &claims.map(|claim| claim.0));
    for (name, cells, generation, end) in claims {
        assert_eq!(population(name, 0), cells);
        let [before, then, later] = populations(name, [generation - 1, generation, generation + 6000]);
        assert_ne!(before, end, "{name}");
        assert_eq!([then, later], [end; 2], "{name}");
    }
}

#[test]
fn the_puffer_train_flies_at_half_the_speed_of_light_and_its_trail_grows_steadily() {
    let [first, second, third] = populations("puffer train", [140 * 120, 140 * 180, 140 * 240]);
    assert!(second > first + 1000 && third - second == second - first);
    assert_eq!(at("puffer train", 1400).bounds().unwrap().corner.y, (-700).into());
}

#[test]
fn the_space_rake_flies_and_adds_a_glider_every_twenty_generations() {
    let [first, next, late] = populations("space rake", [200, 220, 20_200]);
    assert_eq!([next - first, late - first], [5, 5000]);
    assert_eq!(at("space rake", 2000).bounds().unwrap().end().x, 1022.into());
}

#[test]
fn max_has_a_quarter_of_the_square_of_its_age_in_cells() {
    assert_eq!(population("max", 1_000_000_000) / 10u64.pow(15), 250);
}

#[test]
fn the_metacatacryst_grows_with_the_square_of_time() {
    let [start, early, late] = populations("metacatacryst", [0, 1 << 32, 1 << 35]);
    let exponent = (late as f64 / early as f64).log2() / 3.0;
    assert!(start == 52 && (1.8..2.2).contains(&exponent), "{exponent}");
}

fn copies(name: &str, offsets: &[(i64, i64)]) -> Digest {
    let copies = offsets.iter().map(|&(x, y)| at(name, 0).translated(&Point::new(x, y)).unwrap());
    copies.reduce(|all, copy| all.combined(&copy, Blend::Or).unwrap()).unwrap().digest()
}

#[test]
fn replicators_make_exact_copies() {
    assert_covered(
        &[Category::Growth],
        &["max", "metacatacryst", "highlife replicator", "fredkin replicator"],
    );
    let name = "highlife replicator";
    assert_eq!(population(name, 0), 12);
    assert_eq!(at(name, 12).digest(), copies(name, &[(-2, -2), (2, 2)]));
    assert_eq!(at(name, 36).digest(), copies(name, &[(-6, -6), (-2, -2), (2, 2), (6, 6)]));
    for far in [8, 16, 1 << 20] {
        let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let copies = copies("fredkin replicator", &around.map(|(x, y)| (x * far, y * far)));
        assert_eq!(at("fredkin replicator", far as u64).digest(), copies);
    }
}

#[test]
fn a_search_takes_words_in_any_order_and_puts_names_first() {
    let names = |text| Query::new(text).entries().iter().map(|entry| entry.name).collect::<Vec<_>>();
    assert_eq!(names("GUN, gosper"), ["Gosper glider gun", "p46 gun", "p60 gun"]);
    assert_eq!(names("glider")[..3], ["Glider", "Gosper glider gun", "Simkin glider gun"]);
    assert_eq!(names("glider").iter().find(|name| !name.to_lowercase().contains("glider")), Some(&"p22 gun"));
    assert_eq!((names("playle"), names("B36/S23")), (vec!["Snark"], vec!["HighLife replicator"]));
    assert_eq!((names(" ").len(), names("zebra").len()), (entries().count(), 0));
}

#[test]
fn the_switch_engine_seed_grows_steadily() {
    // A block-laying switch engine leaves eight blocks every 288 generations.
    let [start, early, late] = [0, 288 * 100, 288 * 1100].map(|at| population("switch engine seed", at));
    assert_eq!((start, late - early), (10, 1000 * 8 * 4));
}

#[test]
fn the_showpiece_is_six_acorns_that_grow() {
    let counts = at(DEFAULT_PATTERN.name, 0).counts();
    assert_eq!(
        engine::life::State::LIVE.map(|state| counts[state].clone()),
        [0u8, 7, 7, 7, 7, 7, 7].map(Count::from)
    );
    assert!(population(DEFAULT_PATTERN.name, 1000) > 1000);
}

#[test]
fn the_patterns_of_other_rules_do_as_they_say() {
    let names = [
        "t ship",
        "hexagonal p48",
        "brian's diamond",
        "star wars block",
        "traced r-pentomino",
        "four teams",
        "two trails",
        "lone egg",
        "glider and killer",
        "hexagonal ship",
        "rule 90",
        "rule 30",
    ];
    assert_covered(&[Category::OtherRules], &names);
    assert_eq!(at("t ship", 5).digest(), copies("t ship", &[(0, 1)]));
    let start = at("hexagonal p48", 0);
    assert_eq!(start.population(), 7u8.into());
    assert_eq!((1..=48).find(|&generation| at("hexagonal p48", generation) == start), Some(48));
    assert_eq!(at("brian's diamond", 300).bounds().unwrap().width, 602u32.into());
    assert!(population("star wars block", 100) > 2000);
    for name in ["traced r-pentomino", "four teams"] {
        let family = find(name).unwrap().universe(&Store::default()).unwrap().rule().family();
        let live = at(name, 1103).carried_over(family, Rule::LIFE.family()).unwrap();
        assert_eq!(live.digest(), at("r-pentomino", 1103).digest(), "{name}");
    }
    assert!(population("traced r-pentomino", 1103) > 1000);
    let trails = at("two trails", 8).counts();
    assert!([10, 12].iter().all(|&state| trails[State::from(state)] > Count::ZERO));
    assert_eq!(period("lone egg", 3, (0, 0)), 871);
    assert_eq!(population("glider and killer", 30), 1);
    assert_eq!(period("hexagonal ship", 0, (0, 2)), 4);
    assert_eq!(population("rule 90", 63), 3u64.pow(6));
    assert_eq!(at("rule 30", 50).bounds().unwrap().width, 101u8.into());
}

/// The generations after which the pattern of generation `from` first comes back, moved by an offset.
fn period(name: &str, from: u64, (dx, dy): (i64, i64)) -> usize {
    let mut universe = find(name).unwrap().universe(&Store::default()).unwrap();
    universe.advance(from.into()).unwrap();
    let moved = universe.pattern().translated(&Point::new(dx, dy)).unwrap();
    let is_back = |_: &usize| {
        universe.advance(1.into()).unwrap();
        *universe.pattern() == moved
    };
    (1..1000).find(is_back).unwrap()
}

#[test]
fn the_patterns_of_rule_tables_do_as_they_say() {
    assert_covered(&[Category::RuleTables], &["wire clock", "lone ant", "growing wire"]);
    assert_eq!(period("wire clock", 20, (0, 0)), 10);
    let [early, late] = populations("lone ant", [11_000, 11_000 + 100 * 104]);
    assert_eq!(late - early, 100 * 12);
    let [early, late] = populations("growing wire", [56, 56 + 70 * 8]);
    assert_eq!(late - early, 70);
}

#[test]
fn the_patterns_of_wide_rules_and_twisted_grids_have_their_periods() {
    let claims = [
        ("straight bug", 6, (5, 0)),
        ("circling bug", 166, (0, 0)),
        ("range 2 ship", 5, (1, 0)),
        ("triangular p6", 6, (0, 0)),
        ("klein bottle glider", 160, (0, 0)),
        ("shifted torus glider", 320, (0, 0)),
    ];
    assert_covered(&[Category::WideRules, Category::Grids], &claims.map(|claim| claim.0));
    for (name, generations, offset) in claims {
        assert_eq!(period(name, 0, offset), generations, "{name}");
    }
    assert_eq!(
        ["range 2 ship", "triangular p6", "hexagonal ship"].map(|name| population(name, 0)),
        [12, 6, 6]
    );
}
