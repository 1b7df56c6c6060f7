//! Shaped selections, phases, forecasts and searches.

use platform::task::block_on;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::cells::list;
use crate::library;
use engine::life::{Count, Family, State, Transform};
use engine::{Blend, Control, Pattern, Store};

const GLIDER: &str = "bo$2bo$3o!";

fn board(rle: &str) -> Universe {
    formats::from_str(rle).unwrap()
}

fn at(rle: &str, x: i64, y: i64) -> Pattern {
    board(rle).pattern().translated(&Point::new(x, y)).unwrap()
}

fn life(parts: &[Pattern]) -> Universe {
    let cells =
        parts.iter().fold(Store::default().empty(), |all, part| all.combined(part, Blend::Or).unwrap());
    Universe::new(cells, Rule::LIFE).unwrap()
}

fn after(universe: &Universe, generations: u64) -> Universe {
    let mut later = universe.clone();
    later.advance(generations.into()).unwrap();
    later
}

fn area(x: i64, y: i64, side: u32) -> Selection {
    Rect::new(Point::new(x, y), side, side).into()
}

fn rewound(universe: &Universe, by: i64) -> Option<Pattern> {
    block_on(at_phase(universe, -by, &Control::default())).unwrap()
}

#[test]
fn a_lasso_takes_what_is_on_and_inside_it_and_turns_with_its_cells() {
    let solid = Store::default().empty().filled(&area(-20, -20, 60).area, State::ALIVE).unwrap();
    let lasso = Selection::of_lasso(&[(0, 0), (9, 0), (0, 9)].map(|(x, y)| Point::new(x, y))).unwrap();
    let inside = lasso.inside(&solid).unwrap();
    let cells = list(&inside).unwrap();
    assert!(cells.len() == 55 && cells.iter().all(|&(x, y, _)| x >= 0 && y >= 0 && x + y <= 9));
    assert_eq!(lasso.outside(&solid).unwrap(), solid.combined(&inside, Blend::Erase).unwrap());
    for turn in Transform::ALL {
        let turned = inside.transformed(turn).unwrap();
        assert_eq!(lasso.placed(turn, turned.bounds().unwrap().corner).inside(&solid).unwrap(), turned);
    }
    let vast =
        Selection::of_lasso(&[(0, 0), (1i128 << 90, 0), (0, 1i128 << 90)].map(|(x, y)| Point::new(x, y)));
    assert_eq!(vast.unwrap().inside(&solid).unwrap().population(), Count::from(1600u32));
}

#[test]
fn an_object_is_followed_to_its_end_and_leaves_out_what_is_inside_its_box() {
    let bend = at(&format!("{}300o!", "o$".repeat(300)), 0, 0);
    let cells = life(&[bend.clone(), at("2o$2o!", 50, 50)]);
    let object =
        Selection::of_object(cells.pattern(), Family::Plain, &Point::new(-1, 2), 2).unwrap().unwrap();
    assert_eq!(object.inside(cells.pattern()).unwrap(), bend);
    assert_eq!(Selection::of_object(cells.pattern(), Family::Plain, &Point::new(20, 20), 2), Ok(None));
}

#[test]
fn rewinding_undoes_advancing_for_all_that_repeats() {
    for name in ["glider", "pentadecathlon", "copperhead", "queen bee shuttle", "pond synthesis"] {
        let start = library::find(name).unwrap().universe(&Store::default()).unwrap();
        for by in [1, 3, 1000] {
            let mut earlier = start.clone();
            earlier.set_pattern(rewound(&start, by).unwrap()).unwrap();
            assert_eq!(after(&earlier, by as u64).pattern(), start.pattern(), "{name} by {by}");
        }
    }
    assert_eq!(rewound(&board("b2o$2o$bo!"), 1), None);
    let red = board("x = 3, y = 3, rule = HackOfLife\n.B$2.B$3B!");
    assert_eq!(rewound(&after(&red, 5), 5).as_ref(), Some(red.pattern()));
    let gun = library::find("gosper glider gun").unwrap().universe(&Store::default()).unwrap();
    assert_eq!(rewound(&gun, 28).as_ref(), Some(after(&gun, 2).pattern()));
    assert_eq!(rewound(&gun, 60).as_ref(), Some(gun.pattern()));
}

#[test]
fn only_the_chosen_part_changes_its_phase_and_the_selection_goes_with_it() {
    let (glider, blinker) = (at(GLIDER, 0, 0), at("3o!", 20, 0));
    let cells = life(&[glider.clone(), blinker.clone()]);
    let rephased = |is_inside, by| {
        let rephasing = Rephasing { board: cells.clone(), selection: area(0, 0, 3), is_inside, past: None };
        block_on(rephasing.by(by, &Control::default())).unwrap().unwrap()
    };
    let moved = rephased(true, 40);
    assert_eq!(moved.cells, *life(&[at(GLIDER, 10, 10), blinker]).pattern());
    assert_eq!(moved.selection.inside(&moved.cells).unwrap(), at(GLIDER, 10, 10));
    assert_eq!(rephased(false, -1).cells, *life(&[glider, at("o$o$o!", 21, -1)]).pattern());
}

#[test]
fn what_does_not_repeat_is_rewound_from_the_past_of_the_board() {
    let start = board("b2o$2o$bo!");
    let rephasing = Rephasing {
        board: after(&start, 30),
        selection: area(-50, -50, 100),
        is_inside: true,
        past: Some(start.snapshot()),
    };
    let cells = |by| block_on(rephasing.by(by, &Control::default())).unwrap().map(|rephased| rephased.cells);
    assert_eq!((cells(-7), cells(-31)), (Some(after(&start, 23).pattern().clone()), None));
}

#[test]
fn a_forecast_is_the_difference_that_the_paste_makes_to_the_whole_board() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let cells = (0..9000)
        .map(|_| (Point::new(random.random_range(-90..90), random.random_range(-90..90)), State::ALIVE));
    let soup = life(&[Store::default().empty().with_cells(cells).unwrap()]);
    let pasted = PastedCells { clip: Clip::whole(at(GLIDER, 0, 0)).unwrap(), rule: None };
    let forecast =
        block_on(Forecast::of(&soup, &pasted, &Point::new(5, 5), PasteMode::Copy, 20, &Control::default()))
            .unwrap();
    let mut with = soup.clone();
    pasted.paste(&mut with, &Point::new(5, 5), PasteMode::Copy).unwrap();
    let difference =
        |time| after(&with, time).pattern().combined(after(&soup, time).pattern(), Blend::Xor).unwrap();
    assert_eq!(forecast.envelope, *life(&(0..=20).map(difference).collect::<Vec<_>>()).pattern());
    assert_eq!(forecast.gained, difference(20).combined(after(&with, 20).pattern(), Blend::Mask).unwrap());
    assert!(
        !forecast.lost.is_empty() && *life(&[forecast.gained, forecast.lost]).pattern() == difference(20)
    );
}

#[test]
fn a_pattern_is_found_and_replaced_in_every_orientation_and_phase() {
    const SHIP: &str = "bo2bo$o$o3bo$4o!";
    let placed = |rle: &str| -> Vec<Pattern> {
        let middle = board(rle).pattern().bounds().unwrap().center();
        let centered = life(&[board(rle).pattern().translated(&-&middle).unwrap()]);
        let copy = |index: u64| {
            let turned = after(&centered, index / 4 % 2)
                .pattern()
                .transformed(Transform::ALL[index as usize % 4])
                .unwrap();
            turned.translated(&Point::new(30 * index, 0)).unwrap()
        };
        (0..8).map(copy).collect()
    };
    // A glider with a cell beside it is no match.
    let crowded = at("bo$2bo$4o!", 0, 50);
    let cells = life(&[placed(GLIDER), vec![crowded.clone()]].concat());
    let finding = block_on(Finding::of(
        &cells,
        &Clip::new(cells.pattern().clone(), area(-1, -1, 3)),
        &Control::default(),
    ))
    .unwrap();
    assert_eq!(finding.matches.len(), 8);
    let replaced =
        block_on(finding.replaced(&Clip::whole(at(SHIP, 7, 7)).unwrap(), &Control::default())).unwrap();
    assert_eq!(replaced, *life(&[placed(SHIP), vec![crowded]].concat()).pattern());
}

#[test]
fn a_copy_for_a_forum_is_in_code_tags_and_pastes_again() {
    let cells = at(GLIDER, 0, 0);
    let mut copied =
        platform::task::block_on(Copied::new(&cells, Rule::LIFE, area(0, 0, 3), false, 999)).unwrap();
    assert!(copied.wrap_for_forum());
    assert_eq!(copied.text, "[code]\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n[/code]\n");
    assert_eq!(*board(&copied.text).pattern(), cells);
}
