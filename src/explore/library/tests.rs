use super::*;
use crate::engine::Pattern;
use crate::life::{Count, Point};

fn at(name: &str, generation: u64) -> Pattern {
    let mut universe = find(name).unwrap().universe(&Store::default()).unwrap();
    universe.advance(generation.into()).unwrap();
    universe.pattern().clone()
}

fn population(name: &str, generation: u64) -> u64 {
    at(name, generation).population().try_into().unwrap()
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
    for entry in ENTRIES {
        assert_eq!(find(entry.name).unwrap().text(), entry.text());
        assert!(!at(entry.name, 0).is_empty());
    }
    let groups: Vec<_> =
        ENTRIES.chunk_by(|a, b| a.category == b.category).map(|group| group[0].category).collect();
    assert!(groups.iter().enumerate().all(|(index, category)| !groups[..index].contains(category)));
}

#[test]
fn oscillators_and_spaceships_have_their_period_and_displacement() {
    let claims = [
        ("pulsar", 3, (0, 0)),
        ("pentadecathlon", 15, (0, 0)),
        ("glider", 4, (1, 1)),
        ("lightweight spaceship", 4, (-2, 0)),
    ];
    for (name, period, (dx, dy)) in claims {
        let moved = at(name, 0).translated(&Point::new(dx, dy)).unwrap().digest();
        assert_eq!(
            (1..=period).find(|&generation| at(name, generation).digest() == moved),
            Some(period),
            "{name}"
        );
    }
}

#[test]
fn the_gosper_gun_adds_a_glider_every_thirty_generations() {
    for gliders in [0, 1, 2, 1000] {
        assert_eq!(population("gosper glider gun", 30 * gliders), 36 + 5 * gliders);
    }
}

#[test]
fn methuselahs_settle_when_they_say() {
    for (name, cells, generation, end) in
        [("r-pentomino", 5, 1103, 116), ("diehard", 7, 130, 0), ("acorn", 7, 5206, 633)]
    {
        assert_eq!(population(name, 0), cells);
        assert_ne!(population(name, generation - 1), end, "{name}");
        assert_eq!([0, 1, 6000].map(|later| population(name, generation + later)), [end; 3], "{name}");
    }
}

#[test]
fn the_switch_engine_seed_grows_steadily() {
    // A block-laying switch engine leaves eight blocks every 288 generations.
    let [start, early, late] = [0, 288 * 100, 288 * 1100].map(|at| population("switch engine seed", at));
    assert_eq!((start, late - early), (10, 1000 * 8 * 4));
}

#[test]
fn the_showpiece_is_six_acorns_that_grow() {
    assert_eq!(at(SHOWPIECE.name, 0).counts(), [0u8, 7, 7, 7, 7, 7, 7].map(Count::from));
    assert!(population(SHOWPIECE.name, 1000) > 1000);
}
