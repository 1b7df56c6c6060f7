use super::*;
use crate::explore::library;
use crate::formats::{self, ReadOptions};
use crate::life::{Point, Rule, Transform};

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
    gun.set_pattern(gun.pattern().combined(&stray, crate::engine::Blend::Or).unwrap()).unwrap();
    assert_eq!(identify(&gun, 20_000, &Control::default()), built_in("gosper glider gun"));
}

#[test]
fn a_distant_collision_is_waited_for() {
    let glider = universe("bo$2bo$3o!");
    let block = |x: i32| {
        let block = universe("2o$2o!").pattern().translated(&Point::new(x, 2000)).unwrap();
        glider.pattern().combined(&block, crate::engine::Blend::Or).unwrap()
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
    assert_eq!(of("x = 2, y = 2, rule = B3/S23(99)\n2o$2o!").kind, Kind::Unknown(Doubt::Fuzzy));
    let (acorn, control) = (universe("bo$3bo$2o2b3o!"), Control::default());
    assert_eq!(identify(&acorn, 300, &control).kind, Kind::Unknown(Doubt::Unsettled { looked: 300 }));
    control.cancel();
    let stopped = Doubt::Stopped { looked: 0, cause: Error::Cancelled };
    assert_eq!(identify(&acorn, 300, &control).kind, Kind::Unknown(stopped));
}
