use super::*;
use crate::library;
use engine::life::{Count, Point, Rule, Transform};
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

/// The kind, and each row's name and count.
fn summary(identity: &Identity) -> (Kind, Vec<(&str, usize)>) {
    (identity.kind.clone(), counts(identity))
}

fn counts(identity: &Identity) -> Vec<(&str, usize)> {
    identity.census.rows.iter().map(|row| (row.name.as_str(), row.objects.len())).collect()
}

#[test]
fn every_common_object_is_known_in_every_orientation_and_phase() {
    for (index, (name, period, rle)) in names::COMMON.into_iter().enumerate() {
        for transform in Transform::ALL {
            let mut universe = universe(rle);
            universe.advance((index as u64).into()).unwrap();
            universe.set_pattern(universe.pattern().transformed(transform).unwrap()).unwrap();
            let identity = identify(&universe, 100, &Control::default());
            assert_eq!(counts(&identity), [(name, 1)]);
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
        [("block", 8), ("glider", 6), ("blinker", 4), ("beehive", 4), ("boat", 1), ("ship", 1), ("loaf", 1)];
    assert_eq!(summary(&built_in("r-pentomino")), (Kind::Stabilizes { after: 1103 }, ash.to_vec()));
    assert_eq!(built_in("diehard").kind, Kind::Dies { after: 130 });
    assert_eq!(summary(&of("3o$bo!")), (Kind::Stabilizes { after: 9 }, [("blinker", 4)].to_vec()));
}

#[test]
fn a_gun_is_known_by_its_period_and_what_it_fires() {
    assert_eq!(summary(&built_in("gosper glider gun")), (Kind::Gun { period: 30 }, [("glider", 1)].to_vec()));
}

#[test]
fn a_stray_glider_does_not_hide_a_gun() {
    let mut gun = universe(library::find("gosper glider gun").unwrap().text());
    let stray = universe("bo$2bo$3o!").pattern().translated(&Point::new(90, 0)).unwrap();
    gun.set_pattern(gun.pattern().combined(&stray, engine::Blend::Or).unwrap()).unwrap();
    assert_eq!(
        summary(&identify(&gun, 20_000, &Control::default())),
        summary(&built_in("gosper glider gun"))
    );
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
    assert_eq!(counts(&walled), [("block", 1)]);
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
    let killed = (Kind::Stabilizes { after: 1 }, vec![("1-cell boundary", 1)]);
    assert_eq!(summary(&under("LifeHistory", "2AF!")), killed);
    let passing = under("LifeHistory", ".A40.F$2.A$3A!");
    assert_eq!(passing.kind, Kind::Stabilizes { after: 0 });
    assert_eq!(counts(&passing), [("1-cell boundary", 1), ("glider", 1)]);
}

#[test]
fn dying_cells_are_neither_alive_nor_dead() {
    assert_eq!(under("/2/3", "2A$2B!").kind, Kind::Spaceship(Motion { period: 1, shift: (0, -1) }));
    assert_eq!(under("/2/9", "A!").kind, Kind::Dies { after: 8 });
    let parting = under("/2/3", "2A$2B9$2B$2A!");
    assert_eq!(
        summary(&parting),
        (Kind::Stabilizes { after: 0 }, [("4-cell c orthogonal spaceship", 2)].to_vec())
    );
}

#[test]
fn a_census_tells_objects_apart_under_any_rule() {
    let ash = under("B36/S23", "2o4bo5b2obo4b2o$2o3bobo4bob2o4bo2bo$6bo15b2o!");
    let rows: Vec<_> =
        ash.census.rows.iter().map(|row| (&*row.name, row.apgcode.as_deref().unwrap())).collect();
    assert_eq!(
        rows,
        [("block", "xs4_33"), ("tub", "xs4_252"), ("aircraft carrier", "xs6_39c"), ("snake", "xs6_bd")]
    );
    let unnamed = under("B/S01", "o9b2o9bo$22bo!");
    assert_eq!(
        counts(&unnamed),
        [("1-cell still life", 1), ("2-cell still life", 1), ("2-cell still life", 1)]
    );
}

#[test]
fn a_census_says_where_each_object_is_at_any_later_generation() {
    let start = universe("b2o$2o$bo!");
    let census = identify(&start, 20_000, &Control::default()).census;
    for later in [0u64, 3, 1 << 50] {
        let mut running = start.clone();
        running.advance((census.after + later).into()).unwrap();
        let boxes: Vec<_> = census.objects().map(|object| object.bounds(&later.into())).collect();
        let cleared =
            boxes.iter().fold(running.pattern().clone(), |board, area| board.filled(area, 0.into()).unwrap());
        assert!(cleared.is_empty());
        assert!(
            boxes.iter().all(|area| running.pattern().cropped(area).unwrap().bounds().as_ref() == Some(area))
        );
    }
    for object in census.objects() {
        let moved = &object.bounds(&60u8.into()).corner - &object.bounds(&Count::ZERO).corner;
        let ways = [("NW", -15, -15), ("NE", 15, -15), ("SW", -15, 15), ("SE", 15, 15)];
        assert_eq!(
            object.direction(),
            ways.into_iter().find(|&(_, x, y)| moved == Point::new(x, y)).map(|way| way.0)
        );
    }
}

#[test]
fn whatever_the_library_names_is_named_in_another_orientation_and_phase() {
    use library::Category::*;
    let is_quick = |entry: &&library::Entry| {
        !matches!(entry.category, Methuselah | Growth | Colors | OtherRules | RuleTables | Grids)
    };
    for entry in library::entries().filter(is_quick) {
        let mut turned = universe(entry.text());
        if turned.rule().grid() == Grid::Plane && turned.rule().lattice() == engine::life::Lattice::Square {
            turned.set_pattern(turned.pattern().transformed(Transform::RotateLeft).unwrap()).unwrap();
            turned.advance(u64::from(entry.category != Synthesis).into()).unwrap();
        }
        let name = identify(&turned, 20_000, &Control::default()).name;
        assert_eq!(name.map(str::to_lowercase), Some(entry.name.to_lowercase()));
    }
    assert_eq!(
        [built_in("acorn").name, built_in("t ship").name, of("3o$bo!").name],
        [Some("Acorn"), Some("T ship"), None]
    );
    assert_eq!(
        counts(&of("b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o20$2o$2o!")),
        [("block", 1), ("Loafer", 1)]
    );
}

#[test]
fn puffers_and_rakes_have_the_period_of_their_trails() {
    let motion = |period, shift| Motion { period, shift };
    assert_eq!(summary(&built_in("space rake")), (Kind::Rake(motion(20, (10, 0))), vec![("glider", 1)]));
    let engine = built_in("switch engine seed");
    assert_eq!(summary(&engine), (Kind::Puffer(motion(288, (-24, -24))), vec![("block", 8)]));
    assert_eq!(built_in("puffer train").kind, Kind::Puffer(motion(140, (0, -70))));
}

#[test]
fn growth_is_named_where_no_more_can_be_said() {
    assert_eq!(built_in("max").kind, Kind::Grows { growth: Growth::Quadratic, seen_until: None });
    let mut both = universe(library::find("space rake").unwrap().text());
    let gun = universe(library::find("gosper glider gun").unwrap().text())
        .pattern()
        .transformed(Transform::FlipX)
        .unwrap();
    let gun = gun.translated(&Point::new(-100, 100)).unwrap();
    both.set_pattern(both.pattern().combined(&gun, engine::Blend::Or).unwrap()).unwrap();
    assert_eq!(
        identify(&both, 20_000, &Control::default()).kind,
        Kind::Grows { growth: Growth::Linear, seen_until: None }
    );
}

fn measured(name: &str) -> (Universe, Motion, Dynamics) {
    let start = universe(library::find(name).unwrap().text());
    let motion = built_in(name).kind.cycle().unwrap();
    let dynamics = platform::task::block_on(measure(&start, motion, &Control::default(), drop)).unwrap();
    (start, motion, dynamics)
}

/// The figures are LifeWiki's.
#[test]
fn heat_mod_and_volatility_are_as_published() {
    for (name, heat, turned_period, volatility) in [
        ("blinker", 4.0, 1, Some(0.8)),
        ("pulsar", 42.7, 3, Some(0.73)),
        ("pentadecathlon", 22.4, 15, Some(1.0)),
        ("glider", 4.0, 2, None),
    ] {
        let (.., dynamics) = measured(name);
        let rounded = dynamics.cell_periods.map(|cells| (cells.volatility() * 100.0).round() / 100.0);
        assert_eq!(
            ((dynamics.heat * 10.0).round() / 10.0, dynamics.turned_period, rounded),
            (heat, Some(turned_period), volatility)
        );
    }
}

#[test]
fn each_cell_has_the_period_of_its_own_list_of_states() {
    let mut start = universe("3o20$2bo4bo$2ob4ob2o$2bo4bo20$2o$2o!");
    let galaxy = universe(library::find("kok's galaxy").unwrap().text())
        .pattern()
        .translated(&Point::new(40, 0))
        .unwrap();
    start.set_pattern(start.pattern().combined(&galaxy, engine::Blend::Or).unwrap()).unwrap();
    let motion = Motion { period: 120, shift: (0, 0) };
    let cells = platform::task::block_on(measure(&start, motion, &Control::default(), drop))
        .unwrap()
        .cell_periods
        .unwrap();
    let mut histories = std::collections::HashMap::new();
    for time in 0..120 {
        for (x, y, _) in crate::cells::list(start.pattern()).unwrap() {
            histories.entry((x, y)).or_insert([false; 120])[time] = true;
        }
        start.advance(1.into()).unwrap();
    }
    assert_eq!(cells.rotor() + cells.stator(), histories.len().into());
    for (period, cells, _) in cells.classes {
        for (x, y, _) in crate::cells::list(&cells).unwrap() {
            let states = histories[&(x, y)];
            assert_eq!(
                (1..=120).find(|lag| (0..120).all(|at| states[at] == states[(at + lag) % 120])),
                Some(period as usize)
            );
        }
    }
}

#[test]
fn a_pattern_runs_the_same_under_its_least_and_greatest_rules() {
    let range = measured("glider").2.rules.unwrap();
    assert_eq!(range.totalistic.unwrap().map(|rule| rule.to_string()), ["B3/S23", "B3678/S0235678"]);
    assert_eq!(range.isotropic.unwrap()[0].to_string(), "B3aijn/S2ae3jnr");
    for name in ["loafer", "pentadecathlon", "t ship", "hexagonal ship"] {
        let (start, motion, dynamics) = measured(name);
        let range = dynamics.rules.unwrap();
        for rule in range.totalistic.into_iter().chain(range.isotropic).flatten() {
            let (mut own, mut other) = (start.clone(), start.clone());
            other.set_rule(rule).unwrap();
            for universe in [&mut own, &mut other] {
                universe.advance((motion.period + 1).into()).unwrap();
            }
            assert_eq!(own.pattern(), other.pattern(), "{name}");
        }
    }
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
    assert_eq!(summary(&under("Life:P0,20", ship)), summary(&of(ship)));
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
    let (far, near) =
        (of("#CXRLE Pos=1000000000000000000000,5\nx = 3, y = 3\nb2o$2o$bo!"), built_in("r-pentomino"));
    assert_eq!(summary(&far), summary(&near));
    let [far, near] =
        [far, near].map(|identity| identity.census.rows[0].objects[0].bounds(&Count::ZERO).corner);
    assert_eq!(&far - &near, Point::new(10i128.pow(21), 5));
}

fn identify(universe: &Universe, reach: u64, control: &Control) -> Identity {
    platform::task::block_on(super::identify(universe, reach, control, drop))
}
