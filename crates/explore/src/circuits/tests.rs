use platform::task::block_on;

use super::*;
use crate::cells::{Cells, draw, list, sorted};
use crate::identify::{self, Kind};
use crate::library::{self, Category, Entry};
use engine::life::{Point, Rect, Rule, Transform};
use engine::{Blend, Control, Pattern, Store, Universe};

fn life(cells: Pattern) -> Universe {
    Universe::new(cells, Rule::LIFE).unwrap()
}

fn after(cells: &Pattern, generations: u64) -> Pattern {
    let mut universe = life(cells.clone());
    universe.advance(generations.into()).unwrap();
    universe.pattern().clone()
}

fn body(entry: &Entry, store: &Store) -> Pattern {
    entry.universe(store).unwrap().pattern().clone()
}

fn kind(cells: &Pattern) -> Kind {
    block_on(identify::identify(&life(cells.clone()), 1 << 14, &Control::default(), drop)).kind
}

fn tracks(cells: &Pattern) -> Vec<Track> {
    let view = Rect::new(Point::default(), 1u8, 1u8);
    block_on(Track::all_on(&life(cells.clone()), &view, &Control::default())).unwrap()
}

#[test]
fn a_glider_is_recognised_and_predicted_in_every_phase_and_orientation() {
    for turn in Transform::ALL {
        let glider = Glider::STANDARD.turned(turn).moved([-7, 12]);
        let start = draw(&Store::default(), glider.cells()).unwrap();
        for time in 0..9 {
            let cells = list(&after(&start, time)).unwrap();
            assert_eq!(Glider::all_in(&cells), [glider.later(time as i64)], "{turn:?} {time}");
        }
    }
    let flies = ["HighLife", "LifeHistory", "B2/S", "B2/S34H"]
        .map(|rule| Glider::flies_under(&rule.parse().unwrap()));
    assert_eq!(flies, [true, true, false, false]);
}

#[test]
fn lanes_and_timing_are_those_of_a_second_glider_seen_from_the_first() {
    let first = Glider::STANDARD;
    assert_eq!(first.relation_to(first.later(30)), Relation::Parallel { lanes: 0, generations_ahead: 30 });
    // South-west is to the right of a glider that goes south-east.
    assert_eq!(
        first.relation_to(first.moved([-3, 3]).later(-1)),
        Relation::Parallel { lanes: 6, generations_ahead: -1 }
    );
    let oncoming = first.turned(Transform::RotateHalf).moved([21, 22]);
    assert_eq!(first.relation_to(oncoming), Relation::Opposite { lanes: 0, meeting: 39.0 });
    assert_eq!(first.later(39).place, oncoming.later(39).place);
    let mirrored = first.turned(Transform::FlipX).moved([20, 0]);
    assert_eq!(first.relation_to(mirrored), Relation::Crossing { arrivals: [37, 37] });
    assert_eq!(first.later(37).place, mirrored.later(37).place);
}

#[test]
fn every_part_gives_its_outputs_on_time_and_nothing_else_and_is_whole_again() {
    let store = Store::default();
    for entry in library::entries().filter(|entry| !entry.ports.is_empty()) {
        let (name, body) = (entry.name, body(entry, &store));
        assert_eq!(kind(&body).cycle().map(|motion| motion.period), Some(entry.period), "{name}");
        let mut outputs: Vec<Port> = entry.ports.iter().copied().filter(|port| !port.is_input()).collect();
        outputs.sort_by_key(|port| port.delay);
        let mut universe = entry.demonstration(&store).unwrap().universe;
        for port in &outputs {
            universe
                .advance(crate::distance(&port.delay.unwrap().into(), universe.generation()).into())
                .unwrap();
            let signal = draw(&store, port.cells()).unwrap();
            assert_eq!(universe.pattern().combined(&signal, Blend::Mask).unwrap(), signal, "{name}");
            universe.set_pattern(universe.pattern().combined(&signal, Blend::Erase).unwrap()).unwrap();
        }
        universe.advance(crate::distance(&1200.into(), universe.generation()).into()).unwrap();
        assert_eq!(*universe.pattern(), body, "{name}");

        let input = entry.ports[0];
        let gliders = outputs.iter().filter(|port| port.signal == Signal::Glider).count();
        match entry.category {
            Category::Eater => assert!(outputs.is_empty(), "{name}"),
            Category::Splitter => assert_eq!((gliders, outputs.len()), (2, 2), "{name}"),
            Category::Reflector => {
                let is_reversed = outputs[0].heading() == input.heading().map(|sign| -sign);
                assert!(outputs.len() == 1 && outputs[0].heading() != input.heading(), "{name}");
                assert!(entry.description.contains(if is_reversed { "180°" } else { "90°" }), "{name}");
            }
            _ => {
                let herschel = outputs.iter().find(|port| port.signal == Signal::Herschel).unwrap();
                assert!(input.signal == Signal::Glider || name == conduit_name(*herschel), "{name}");
            }
        }
        assert!(entry.discoverer.is_some(), "{name}");
    }
}

/// A conduit is named after the turn, any reflection, and the time that it takes a standard Herschel.
fn conduit_name(output: Port) -> String {
    let (swaps, flips_x, flips_y) = output.turn.parts();
    let turn = match output.heading() {
        [1, 0] => "F",
        [0, 1] => "R",
        [0, -1] => "L",
        _ => "B",
    };
    format!("{turn}{}{}", if swaps ^ flips_x ^ flips_y { "x" } else { "" }, output.delay.unwrap())
}

#[test]
fn every_synthesis_is_gliders_from_afar_that_leave_only_its_object() {
    for entry in library::entries().filter(|entry| entry.category == Category::Synthesis) {
        let start = body(entry, &Store::default());
        let gliders = Glider::all_in(&list(&start).unwrap());
        let earlier: Cells = sorted(gliders.iter().flat_map(|glider| glider.later(-400).cells()));
        assert_eq!(after(&draw(start.store(), earlier).unwrap(), 400), start, "{}", entry.name);
        assert!(entry.description.starts_with(["", "", "Two", "Three"][gliders.len()]), "{}", entry.name);
        let left = block_on(identify::identify(&life(after(&start, 200)), 1000, &Control::default(), drop));
        assert_eq!(format!("{} synthesis", left.name.unwrap()), entry.name.to_lowercase());
    }
}

/// Puts a part where it snaps to with the pointer on a cell.
fn snapped(board: &Pattern, name: &str, pointer: [i64; 2]) -> (Pattern, Snap) {
    let entry = library::find(name).unwrap();
    let snapper =
        Snapper { ports: entry.ports, period: entry.period, handle: [8, 8], may_rotate: true, reach: 8 };
    let snap = snapper.snap(&tracks(board), pointer).unwrap();
    let part = after(&body(entry, board.store()), snap.phase).transformed(snap.rotation).unwrap();
    let part = part.translated(&Point::new(snap.offset[0], snap.offset[1])).unwrap();
    (board.combined(&part, Blend::Or).unwrap(), snap)
}

#[test]
fn four_snarks_that_snap_close_a_loop() {
    for distance in [50, 51, 63] {
        let mut board = draw(&Store::default(), Glider::STANDARD.cells()).unwrap();
        let mut closes = Vec::new();
        for corner in 0..4 {
            let latest = tracks(&board).into_iter().max_by_key(|track| *track.times.start()).unwrap();
            let start = latest.glider.later(*latest.times.start());
            let mut pointer = start.later(4 * if corner == 0 { distance / 3 } else { distance });
            if corner == 3 {
                // The last one goes where its lane crosses the first.
                pointer = start.later(start.time_to(Glider::STANDARD.place));
            }
            let (next, snap) = snapped(&board, "snark", pointer.place.map(|quarters| quarters / 4));
            closes.push(snap.output.is_some());
            board = next;
        }
        assert_eq!(closes, [false, false, false, true], "{distance}");
        assert!(matches!(kind(&board), Kind::Oscillator { period: 500.. }), "{distance}");
    }
}

#[test]
fn an_oscillating_reflector_snaps_in_step_with_the_glider() {
    for (phase, turn) in Transform::ALL.into_iter().enumerate() {
        let glider = Glider::STANDARD.turned(turn).later(phase as i64);
        let board = draw(&Store::default(), glider.cells()).unwrap();
        let pointer = glider.later(160 + 4 * phase as i64).place.map(|quarters| quarters / 4 + 1);
        let (board, snap) = snapped(&board, "p15 bouncer", pointer);
        let reflector = board.combined(&draw(board.store(), glider.cells()).unwrap(), Blend::Erase).unwrap();
        let left = list(&after(&board, 600).combined(&reflector, Blend::Xor).unwrap()).unwrap();
        assert!(left.len() == 5 && Glider::all_in(&left)[0].heading != glider.heading, "{snap:?}");
    }
}
