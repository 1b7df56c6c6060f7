use std::num::NonZeroUsize;
use std::sync::Arc;

use engine::life::Rule;
use engine::{Control, Place, Store};
use explore::identify::{self, Kind, Names};
use platform::task::{block_on, without_threads};

use crate::board::{self, Board, UniverseBoard};
use crate::settle::SoupRunner;
use crate::{Census, Error, Search, Settings, Symmetry};

fn settings(rule: &str, symmetry: &str) -> Settings {
    Settings::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), "test_").unwrap()
}

fn search(settings: &Settings, from: u64, soups: u64, threads: usize) -> Census {
    let search = Search::start(Census::new(settings.clone(), from), soups, NonZeroUsize::new(threads));
    search.finish(&Control::default()).unwrap()
}

fn runner(settings: &Settings, board: impl Fn(&Rule) -> Box<dyn Board>) -> SoupRunner {
    SoupRunner::new(
        settings,
        [board(settings.rule()), board(settings.rule())],
        Arc::new(Names::new(settings.rule())),
    )
}

/// The apgcodes of what some cells leave, in order.
fn codes(runner: &mut SoupRunner, cells: &[Place]) -> Option<Vec<String>> {
    let objects = block_on(runner.run(cells)).unwrap()?;
    let labels = objects.iter().flat_map(|object| &object.labels);
    let mut codes: Vec<_> = labels.map(|label| label.apgcode.clone()).collect();
    codes.sort();
    Some(codes)
}

fn left_by(text: &str) -> Option<String> {
    let cells = board::list(formats::from_str(text).unwrap().pattern()).unwrap();
    let settings = settings("Life", "C1").with_generations(20_000).unwrap();
    Some(codes(&mut runner(&settings, |rule| board::for_rule(rule).unwrap()), &cells)?.join(" "))
}

/// Each number is the sum of x²y over lifelib 2.5.6's soup, with its top left corner at (1, 1).
#[test]
fn soups_are_those_of_lifelib() {
    let sums = [
        ("C1", "k_7", 100790),
        ("C2_1", "k_7", 874624),
        ("C2_2", "k_7", 951442),
        ("C2_4", "k_7", 941589),
        ("C4_1", "k_7", 2651648),
        ("C4_4", "k_7", 3047121),
        ("D2_+1", "k_7", 377680),
        ("D2_+2", "k_7", 403656),
        ("D2_x", "k_7", 93047),
        ("D4_+1", "k_7", 2575008),
        ("D4_+2", "k_7", 2835152),
        ("D4_+4", "k_7", 3025605),
        ("D4_x1", "k_7", 2662784),
        ("D4_x4", "k_7", 3060849),
        ("D8_1", "k_7", 2540832),
        ("D8_4", "k_7", 2988315),
        ("8x32", "k_7", 219741),
        ("4x64", "k_7", 464879),
        ("2x128", "k_7", 1093176),
        ("1x256", "k_7", 2751816),
        ("D2_+1_gO1s0", "k_7", 415888),
        ("D2_+1_gO1s1", "k_7", 436069),
        ("D2_+1_gO1s2", "k_7", 458396),
        ("D2_xo", "k_7", 104731),
        ("C3_1", "k_7", 10398961),
        ("C6", "k_7", 28813229),
        ("D6_1", "k_7", 10187617),
        ("D6_1o", "k_7", 2157310),
        ("D12", "k_7", 30806312),
        ("C2_2", "l_7", 1029804),
    ];
    assert!(Symmetry::all().all(|symmetry| sums.iter().any(|sum| sum.0 == symmetry.to_string())));
    for (symmetry, text, sum) in sums {
        let mut cells = symmetry.parse::<Symmetry>().unwrap().soup(text);
        cells.sort();
        cells.dedup();
        let (left, top) = (cells.iter().map(|at| at.x).min().unwrap(), cells[0].y);
        let own: i32 = cells.iter().map(|at| (at.x - left + 1).pow(2) * (at.y - top + 1)).sum();
        assert_eq!(own, sum, "{symmetry}");
    }
}

#[test]
fn pseudo_objects_are_counted_as_their_parts() {
    assert_eq!(left_by("2ob2o$2ob2o!").unwrap(), "xs4_33 xs4_33");
    assert_eq!(left_by("2b3o2$o5bo$o5bo$o5bo2$2b3o!").unwrap(), "xp2_7 xp2_7 xp2_7 xp2_7");
    // These two can be divided into three and into four parts, but not into two.
    let triple = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!";
    assert_eq!(left_by(triple).unwrap(), "xs4_33 xs6_bd xs6_bd xs8_32qk xs8_32qk");
    let quad = "8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!";
    assert_eq!(left_by(quad).unwrap(), "xs15_321e8gzxbd xs4_33 xs6_bd xs9_4aar");
}

#[test]
fn islands_that_need_each_other_are_one_object() {
    for code in
        ["xs10_32qr", "xs6_39c", "xs12_raar", "xp2_318c", "xp15_4r4z4r4", "xq4_27deee6", "xp14_j9d0d9j"]
    {
        assert_eq!(left_by(code).unwrap(), code);
    }
    let flotilla = left_by("3b2o$bo4bo$o$o5bo$6o4$4o$o3bo$o$bo2bo!").unwrap();
    assert_eq!(flotilla, "xq4_27de6z4eb7776");
}

#[test]
fn ships_that_will_meet_have_not_settled() {
    let glider_and_block = |x: u32| format!("bo$2bo$3o900${x}b2o${x}b2o!");
    let outcomes: Vec<_> = (885..920).map(|x| left_by(&glider_and_block(x)).unwrap()).collect();
    for (x, outcome) in (885..).zip(&outcomes) {
        let mut universe = formats::from_str(&glider_and_block(x)).unwrap();
        universe.advance(10_000u64.into()).unwrap();
        let populations = outcome.split(' ').filter(|code| !code.is_empty());
        let population = |code| u32::try_from(formats::from_str(code).unwrap().population()).unwrap();
        assert_eq!(universe.population(), populations.map(population).sum::<u32>().into(), "{x}: {outcome}");
    }
    assert!(outcomes.contains(&"xq4_153 xs4_33".to_owned()) && outcomes.contains(&String::new()));
}

#[test]
fn what_grows_is_set_aside() {
    let gun =
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    assert_eq!(left_by(gun), None);
    let explosions = search(&settings("B2/S", "C1"), 5, 3, 2);
    assert_eq!((explosions.unsettled(), explosions.unsettled_samples()), (3, &[5, 6, 7][..]));
    assert_eq!(explosions.object_count(), 0);
    assert_eq!(search(&settings("R200,C2,S0-1,B1", "C1"), 0, 2, 1).unsettled(), 2);
}

#[test]
fn the_small_board_and_a_universe_give_the_same_objects() {
    for (rule, symmetry) in
        [("Life", "D4_+2"), ("B3/S2-i34q", "C1"), ("B2/S34H", "C6"), ("B01245/S0125", "C2_1")]
    {
        let settings = settings(rule, symmetry);
        let mut fast = runner(&settings, |rule| board::for_rule(rule).unwrap());
        let mut slow = runner(&settings, |rule| Box::new(UniverseBoard::new(rule).unwrap()));
        for soup in (0..15).map(|number| settings.soup_cells(number)) {
            assert_eq!(codes(&mut fast, &soup).unwrap(), codes(&mut slow, &soup).unwrap(), "{rule}");
        }
    }
}

#[test]
fn a_soup_leaves_what_identify_finds() {
    for rule in ["Life", "R2,C2,S6-9,B7-8"] {
        let settings = settings(rule, "C1");
        let mut objects = 0;
        for number in 0..12 {
            let soup = settings.soup(number, &Store::default()).unwrap().universe;
            let identity = block_on(identify::identify(&soup, 1 << 16, &Control::default(), drop));
            assert!(matches!(identity.kind, Kind::Stabilizes { .. } | Kind::Dies { .. }));
            let rows = identity.census.rows.iter();
            let mut expected: Vec<_> =
                rows.map(|row| (row.apgcode.clone().unwrap(), row.objects.len() as u64)).collect();
            let census = search(&settings, number, 1, 1);
            let mut found: Vec<_> =
                census.objects().iter().map(|row| (row.apgcode.clone(), row.count)).collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{rule}, soup {number}");
            objects += census.object_count();
        }
        assert!(objects > 0);
    }
}

#[test]
fn a_census_does_not_depend_on_threads_and_ranges_add_up() {
    let settings = settings("Life", "C1").with_generations(2000).unwrap();
    let whole = search(&settings, 10, 300, 1);
    assert!(whole.unsettled() > 0);
    assert_eq!(search(&settings, 10, 300, 5), whole);
    assert_eq!(without_threads(|| search(&settings, 10, 300, 2)), whole);
    let on_this_thread_too =
        Search::run(Census::new(settings.clone(), 10), 300, NonZeroUsize::new(2).unwrap());
    assert_eq!(block_on(on_this_thread_too).unwrap(), whole);
    let mut sum = search(&settings, 10, 101, 2);
    assert_eq!(sum.append(search(&settings, 112, 1, 1)), Err(Error::NotAdjacent { end: 111, start: 112 }));
    assert_eq!(
        sum.append(search(&self::settings("Life", "D2_x"), 111, 1, 1)),
        Err(Error::Mismatch("symmetry"))
    );
    sum.append(search(&settings, 111, 199, 2)).unwrap();
    assert_eq!(sum, whole);
    assert_eq!(Census::from_json(&whole.to_json()).unwrap(), whole);
}

#[test]
fn a_sample_is_the_first_soup_with_its_object() {
    let settings = settings("Life", "C1");
    let has = |census: &Census, code: &str| census.objects().iter().any(|object| object.apgcode == code);
    for object in search(&settings, 0, 60, 2).objects() {
        assert!(has(&search(&settings, object.sample, 1, 1), &object.apgcode));
        assert!(!has(&search(&settings, 0, object.sample, 1), &object.apgcode));
    }
}

/// The figures are from LifeWiki's list of common still lifes, which takes them from Catagolue's B3/S23 C1 census.
#[test]
fn still_lifes_are_as_frequent_as_on_catagolue() {
    let one_in = [
        ("xs4_33", 2.0141),
        ("xs6_696", 3.8007),
        ("xs7_2596", 12.883),
        ("xs5_253", 13.963),
        ("xs6_356", 20.223),
        ("xs4_252", 63.991),
        ("xs8_6996", 65.793),
        ("xs7_25ac", 198.66),
        ("xs12_g8o653z11", 391.58),
        ("xs6_25a4", 945.81),
    ];
    let census = search(&settings("Life", "C1"), 0, 4000, 2);
    let still_lifes: Vec<_> =
        census.objects().into_iter().filter(|row| row.apgcode.starts_with("xs")).collect();
    let total = still_lifes.iter().map(|row| row.count).sum::<u64>() as f64;
    for (code, one_in) in one_in {
        let count = still_lifes.iter().find(|row| row.apgcode == code).unwrap().count as f64;
        let expected = total / one_in;
        assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{code}: {count} against {expected}");
    }
}

#[test]
fn marks_are_dropped_and_other_rules_are_refused_with_the_reason() {
    let new = |rule: &str| Settings::new(&rule.parse().unwrap(), Symmetry::C1, "");
    for rule in ["LifeHistory", "QuadLife", "B3/S23Colors", "LifeSuper"] {
        assert_eq!(new(rule).unwrap().rule(), &Rule::LIFE);
    }
    for (rule, reason) in [
        ("345/2/4", "two states"),
        ("WireWorld", "two states"),
        ("B3(90)/S23", "chances"),
        ("Life:T20,20", "bounded"),
    ] {
        assert!(new(rule).unwrap_err().to_string().contains(reason), "{rule}");
    }
}

#[test]
fn a_rule_table_of_two_states_is_searched_as_its_rule() {
    let table = "x = 1, y = 1, rule = Listed\no!\n@RULE Listed\n@TABLE\nn_states:2\nneighborhood:Moore\n\
        symmetries:permute\nvar a={0,1}\nvar b=a\nvar c=a\nvar d=a\nvar e=a\nvar f=a\nvar g=a\nvar h=a\nvar i=a\n\
        a,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\na,b,c,d,e,f,g,h,i,0\n";
    let listed = Settings::new(formats::from_str(table).unwrap().rule(), Symmetry::C1, "test_").unwrap();
    let census = search(&listed, 0, 30, 1);
    assert_eq!(census.objects(), search(&settings("Life", "C1"), 0, 30, 1).objects());
    assert_eq!(Census::from_json(&census.to_json()).unwrap(), census);
}
