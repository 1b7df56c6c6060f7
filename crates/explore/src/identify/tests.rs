use super::*;
use crate::library;
use engine::life::{Point, Rule, Transform};
use formats::ReadOptions;

fn universe(rle: &str) -> Universe {
    formats::read(rle.as_bytes(), "test", &ReadOptions::default()).unwrap().universe
}

fn of(rle: &str) -> Identity {
    let universe = universe(rle);
    identify(&universe, 20_000, &Control::default())
}

fn built_in(name: &str) -> Identity {
    of(library::find(name).unwrap().text())
}

fn census(counts: &[(&str, usize)]) -> Census {
    Census(counts.iter().map(|&(name, count)| (name.into(), count)).collect())
}

#[test]
fn every_common_object_is_known_in_every_orientation_and_phase() {
    for (index, (name, period, rle)) in names::COMMON.into_iter().enumerate() {
        for transform in Transform::ALL {
            let mut universe = universe(rle);
            universe.advance((index as u64).into()).unwrap();
            universe.set_pattern(universe.pattern().transformed(transform).unwrap()).unwrap();
            let identity = identify(&universe, 100, &Control::default());
            assert_eq!(identity.census, census(&[(name, 1)]));
            match identity.kind {
                Kind::Spaceship(motion) => assert_eq!((motion.period, period), (4, 4), "{name}"),
                kind if period == 1 => assert_eq!(kind, Kind::StillLife, "{name}"),
                kind => assert_eq!(kind, Kind::Oscillator { period }, "{name}"),
            }
        }
    }
}

#[test]
fn speeds_are_written_in_lowest_terms() {
    let speed = |period, shift| Motion { period, shift }.speed();
    assert_eq!(of("bo$2bo$3o!").kind, Kind::Spaceship(Motion { period: 4, shift: (1, 1) }));
    assert_eq!(speed(4, (1, -1)), "c/4 diagonal");
    assert_eq!(speed(270, (0, -102)), "17c/45 orthogonal");
    assert_eq!(speed(1, (1, 0)), "c orthogonal");
    assert_eq!(speed(6, (-1, 2)), "(2,1)c/6");
}

#[test]
fn methuselahs_end_when_and_as_they_are_known_to() {
    let ash =
        [("block", 8), ("glider", 6), ("beehive", 4), ("blinker", 4), ("boat", 1), ("loaf", 1), ("ship", 1)];
    assert_eq!(built_in("r-pentomino"), Identity::new(Kind::Stabilizes { after: 1103 }, census(&ash)));
    assert_eq!(built_in("diehard").kind, Kind::Dies { after: 130 });
    assert_eq!(of("3o$bo!"), Identity::new(Kind::Stabilizes { after: 9 }, census(&[("blinker", 4)])));
}

#[test]
fn a_gun_is_known_by_its_period_and_what_it_fires() {
    assert_eq!(
        built_in("gosper glider gun"),
        Identity::new(Kind::Gun { period: 30 }, census(&[("glider", 1)]))
    );
}

#[test]
fn a_stray_glider_does_not_hide_a_gun() {
    let mut gun = universe(library::find("gosper glider gun").unwrap().text());
    let stray = universe("bo$2bo$3o!").pattern().translated(&Point::new(90, 0)).unwrap();
    gun.set_pattern(gun.pattern().combined(&stray, engine::Blend::Or).unwrap()).unwrap();
    assert_eq!(identify(&gun, 20_000, &Control::default()), built_in("gosper glider gun"));
}

#[test]
fn a_distant_collision_is_waited_for() {
    let glider = universe("bo$2bo$3o!");
    let block = |x: i32| {
        let block = universe("2o$2o!").pattern().translated(&Point::new(x, 2000)).unwrap();
        glider.pattern().combined(&block, engine::Blend::Or).unwrap()
    };
    let kind = |pattern: &Pattern| {
        identify(&Universe::new(pattern.clone(), Rule::LIFE).unwrap(), 20_000, &Control::default()).kind
    };
    assert_eq!(kind(&block(2100)), Kind::Stabilizes { after: 0 });
    assert!(matches!(kind(&block(2000)), Kind::Stabilizes { after: 7980.. } | Kind::Dies { after: 7980.. }));
}

#[test]
fn bounded_grids_repeat_as_a_whole() {
    assert_eq!(of("x = 3, y = 3, rule = Life:T20,30\nbo$2bo$3o!").kind, Kind::Oscillator { period: 240 });
    let walled = of("x = 3, y = 3, rule = Life:P200,200\nbo$2bo$3o!");
    assert!(matches!(walled.kind, Kind::Stabilizes { after: 390..410 }), "{walled:?}");
    assert_eq!(walled.census, census(&[("block", 1)]));
}

#[test]
fn colors_are_ignored_and_doubts_have_reasons() {
    assert_eq!(of("x = 2, y = 2, rule = HackOfLife\nBC$DB!").kind, Kind::StillLife);
    assert_eq!(of("x = 2, y = 2, rule = B3/S23(99)\n2o$2o!").kind, Kind::Unknown(UnknownReason::Fuzzy));
    let (acorn, control) = (universe("bo$3bo$2o2b3o!"), Control::default());
    assert_eq!(identify(&acorn, 300, &control).kind, Kind::Unknown(UnknownReason::Unsettled { looked: 300 }));
    control.cancel();
    let stopped = UnknownReason::Stopped { looked: 0, cause: Error::Cancelled };
    assert_eq!(identify(&acorn, 300, &control).kind, Kind::Unknown(stopped));
}

fn under(rule: &str, cells: &str) -> Identity {
    of(&format!("x = 0, y = 0, rule = {rule}\n{cells}"))
}

/// The codes are lifelib's.
#[test]
fn an_object_has_one_apgcode_in_every_phase_and_orientation() {
    let (square, hexagonal) = (&Transform::ALL[..], &[Transform::Transpose, Transform::RotateHalf][..]);
    for (code, rule, transforms) in [
        ("xs6_696", "b3s23", square),
        ("xq4_6frc", "b3s23", square),
        ("xp15_4r4z4r4", "b3s23", square),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "b3s23", square),
        ("xq4_20a_144", "g3b2s", square),
        ("xp12_05e4_6_2", "g4b2s345", square),
        ("xp8_067_69_41_21", "g6b34s345", square),
        ("xp3_356", "b2s34h", hexagonal),
        ("xp4_14g", "b2s34h", hexagonal),
        ("xp4_12", "b017s1", square),
    ] {
        let mut universe = universe(&format!("{code}/{rule}"));
        for &transform in transforms {
            universe.advance(1.into()).unwrap();
            universe.set_pattern(universe.pattern().transformed(transform).unwrap()).unwrap();
            assert_eq!(identify(&universe, 100, &Control::default()).apgcode.as_deref(), Some(code));
        }
    }
}

#[test]
fn only_what_is_small_and_repeats_on_the_plane_has_an_apgcode() {
    assert_eq!(under("Life:T20,20", "2o$2o!").apgcode.as_deref(), Some("xs4_33"));
    assert_eq!(under("Life:T20,20", "bo$2bo$3o!").apgcode, None);
    assert_eq!(of("2o$2o300$300b2o$300b2o!").apgcode, None);
}

#[test]
fn trails_marks_and_teams_change_no_verdict() {
    assert_eq!(under("LifeHistory", "BCD$2BE$3A!"), of("bo$2bo$3o!"));
    assert_eq!(under("QuadLife", ".A$2.B$CDA!"), of("bo$2bo$3o!"));
    assert_eq!(under("LifeHistory", "b2o$2o$bo!"), built_in("r-pentomino"));
    let gun = library::find("gosper glider gun").unwrap();
    let mut marked = universe(gun.text());
    marked.set_rule("LifeHistory".parse().unwrap()).unwrap();
    assert_eq!(identify(&marked, 20_000, &Control::default()), of(gun.text()));
}

#[test]
fn boundary_cells_stay_and_kill() {
    let killed = Identity::new(Kind::Stabilizes { after: 1 }, census(&[("1-cell boundary", 1)]));
    assert_eq!(under("LifeHistory", "2AF!"), killed);
    let passing = under("LifeHistory", ".A40.F$2.A$3A!");
    assert_eq!(passing.kind, Kind::Stabilizes { after: 0 });
    assert_eq!(passing.census, census(&[("1-cell boundary", 1), ("glider", 1)]));
}

#[test]
fn dying_cells_are_neither_alive_nor_dead() {
    assert_eq!(under("/2/3", "2A$2B!").kind, Kind::Spaceship(Motion { period: 1, shift: (0, -1) }));
    assert_eq!(under("/2/9", "A!").kind, Kind::Dies { after: 8 });
    let parting = under("/2/3", "2A$2B9$2B$2A!");
    assert_eq!(
        parting,
        Identity::new(Kind::Stabilizes { after: 0 }, census(&[("4-cell c orthogonal spaceship", 2)]))
    );
}

#[test]
fn lifes_names_are_for_lifes_table() {
    assert_eq!(under("B36/S23", "2o$2o!").census, census(&[("4-cell still life", 1)]));
}

/// Holds each verdict to the list of boards, from an even generation and from an odd one.
#[test]
fn under_a_rule_that_alternates_the_period_and_the_start_are_those_of_the_boards_shown() {
    let mut periods = Vec::new();
    for (rule, seed) in ["B017/S1", "B01245/S0125", "B026/S1"].into_iter().cycle().zip(1..90u32) {
        let bits = seed.wrapping_mul(0x9e37_79b9) >> 7;
        let cells = (0..20).filter(|at| bits >> at & 1 == 1).map(|at| (Point::new(at % 5, at / 5), 1.into()));
        let mut start = universe(&format!("#CXRLE Gen={}\nx = 0, y = 0, rule = {rule}:P8,8\n!", seed % 2));
        start.set_pattern(start.pattern().with_cells(cells).unwrap()).unwrap();
        let mut running = start.clone();
        let step = |_| {
            let board = running.pattern().clone();
            running.advance(1.into()).unwrap();
            board
        };
        let boards: Vec<Pattern> = (0..200).map(step).collect();
        let repeats = |from: usize, period: usize| {
            boards[from..].iter().zip(&boards[from + period..]).all(|(a, b)| a == b)
        };
        let Some(period) = (1..40).find(|&period| repeats(100, period)) else { continue };
        let after = (0..=100).find(|&from| repeats(from, period)).unwrap() as u64;
        let cycle = if period == 1 { Kind::StillLife } else { Kind::Oscillator { period: period as u64 } };
        let kind = |universe| identify(universe, 1001, &Control::default()).kind;
        if running.pattern().is_empty() && period == 1 {
            assert_eq!(kind(&start), Kind::Dies { after }, "{start:?}");
            continue;
        }
        assert_eq!(kind(&running), cycle, "{running:?}");
        assert_eq!(kind(&start), if after == 0 { cycle } else { Kind::Stabilizes { after } }, "{start:?}");
        periods.push(period);
    }
    assert!(periods.len() > 20, "{periods:?}");
    // Every cell is inverted, and so is every odd generation's picture.
    let still = under("B012345678/S", "o!");
    assert_eq!((still.kind, still.apgcode.as_deref()), (Kind::StillLife, Some("xp2_1")));
}

#[test]
fn ships_escape_along_a_strip_and_not_across_it() {
    let (glider, ship) = ("4$bo$2bo$3o!", "4$bo2bo$o$o3bo$4o!");
    assert_eq!(under("Life:P0,20", ship), of(ship));
    assert_eq!(under("Life:T0,20", glider).kind, Kind::Spaceship(Motion { period: 80, shift: (20, 0) }));
    assert!(matches!(under("Life:P0,200", glider).kind, Kind::Stabilizes { after: 700.. }));
    assert_eq!(under("Life:T0,20", "4$2o20bo$2o21bo$21b3o!").kind, Kind::Stabilizes { after: 0 });
}

#[test]
fn a_board_past_the_cell_limit_is_told_so_however_the_search_ends() {
    let blocks = format!("{0}${0}4$", "2o3b".repeat(300)).repeat(260);
    let board = universe(&format!("x = 0, y = 0\n{blocks}9$bo$2bo$3o!"));
    let control = Control::default();
    assert_eq!(identify(&board, 64, &control).kind, Kind::Unknown(UnknownReason::TooLarge { looked: 64 }));
    control.cancel();
    assert_eq!(identify(&board, 64, &control).kind, Kind::Unknown(UnknownReason::TooLarge { looked: 0 }));
    assert!(UnknownReason::TooLarge { looked: 64 }.to_string().contains("300,000 cells"));
}

#[test]
fn a_pattern_far_from_the_origin_is_identified_as_it_is_at_the_origin() {
    assert_eq!(of("#CXRLE Pos=1000000000000000000000,5\nx = 3, y = 3\nb2o$2o$bo!"), built_in("r-pentomino"));
}

fn identify(universe: &Universe, reach: u64, control: &Control) -> Identity {
    platform::task::block_on(super::identify(universe, reach, control, drop))
}
