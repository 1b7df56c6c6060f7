use platform::task::block_on;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::MoveKind::{Jump, Run, Scrub, Step};
use super::*;
use crate::{Soup, Symmetry};
use engine::life::{Chance, Family, Point, Rule, Size, State};
use engine::{Control, Store};

fn pour(universe: &mut Universe, seed: u64, side: u32) -> Result<(), Error> {
    let soup = Soup { density: Chance::new(40).unwrap(), seed, symmetry: Symmetry::None, colors: 2 };
    let corner = Point::new(-i64::from(side / 2), -i64::from(side / 2));
    universe.set_pattern(soup.fill(
        universe.pattern(),
        &corner,
        Size::new(side, side).unwrap(),
        Family::Colors,
    )?)
}

fn soup(store: &Store, rule: &str, side: u32) -> Universe {
    let mut universe = Universe::new(store.empty(), rule.parse().unwrap()).unwrap();
    pour(&mut universe, 0, side).unwrap();
    universe
}

fn go(history: &mut History, generation: impl Into<Generations>, kind: MoveKind) -> Result<(), Error> {
    history.end_move();
    block_on(history.travel(&generation.into(), kind, &Control::default(), |_, _| ()))
}

fn number(generation: &Generations) -> usize {
    generation.count().try_into().unwrap()
}

/// Every generation of a run from 0, and where the board is in it.
#[derive(Clone)]
struct Film {
    frames: Vec<Snapshot>,
    at: usize,
}

impl Film {
    fn go(&mut self, to: usize) {
        while self.frames.len() <= to {
            let mut next = Universe::from(self.frames.last().unwrap().clone());
            next.advance(1.into()).unwrap();
            self.frames.push(next.snapshot());
        }
        self.at = to;
    }

    fn edit(&mut self, change: impl Fn(&mut Universe) -> Result<(), Error>) {
        let mut universe = Universe::from(self.frames[self.at].clone());
        change(&mut universe).unwrap();
        self.at = number(universe.generation());
        self.frames.truncate(self.at);
        self.frames.push(universe.snapshot());
    }
}

const RULES: [&str; 4] = ["Life", "HackOfLife:T24,24", "B3(90)6(5)/S2(99)3Colors", "B36/S23:P30,20"];

/// With `starved`, the past is given up at random, and what is left of it must still be exact.
fn compare_with_a_film_of_every_state(seed: u64, starved: bool) {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let universe = soup(&Store::default(), RULES[seed as usize % 4], 16);
    let mut film = Film { frames: vec![universe.snapshot()], at: 0 };
    let (mut undos, mut redos, mut stroke) = (Vec::new(), Vec::new(), None::<(usize, usize)>);
    let mut history = History::new(universe);
    for turn in 1..150u64 {
        let before = film.clone();
        match random.random_range(0..12) {
            0..5 => {
                let to = (film.at + random.random_range(0..60)).saturating_sub(25);
                let kind = [Run, Step, Jump, Scrub][random.random_range(0..4)];
                go(&mut history, to as u64, kind).unwrap();
                film.go(to.max(number(history.start())));
                if film.at != before.at {
                    undos.push(before);
                    redos.clear();
                }
            }
            kind @ 5..8 => {
                let (joins, restarts) = (kind == 5, random.random_ratio(1, 8));
                let rule = RULES[random.random_range(0..4)];
                let change = |universe: &mut Universe| {
                    universe.set_seed(turn);
                    universe.set_rule(rule.parse().unwrap())?;
                    if restarts {
                        universe.set_generation(Generations::ZERO);
                    }
                    pour(universe, turn, 8)
                };
                edit(&mut history, "edit", joins, change).unwrap();
                film.edit(change);
                match stroke.filter(|&(_, at)| joins && at <= film.at) {
                    Some((depth, _)) => undos.truncate(depth),
                    None => {
                        undos.push(before);
                        stroke = Some((undos.len(), film.at));
                    }
                }
                redos.clear();
            }
            kind @ 8..11 => {
                let (from, to) = if kind == 8 { (&mut redos, &mut undos) } else { (&mut undos, &mut redos) };
                if kind == 8 {
                    history.redo();
                } else {
                    history.undo();
                }
                if let Some(other) = from.pop() {
                    (film, stroke) = (other, None);
                    to.push(before);
                }
            }
            _ if starved => {
                for _ in 0..random.random_range(1..7) {
                    let _ = history.recover_from(Error::OutOfMemory { budget: 0 }, &mut 0);
                }
                let lost = undos.drain(..undos.len() - history.undos.len()).count();
                redos.drain(..redos.len() - history.redos.len());
                stroke = stroke.filter(|stroke| stroke.0 > lost).map(|(depth, at)| (depth - lost, at));
                film.frames.truncate(number(&history.span().end) + 1);
            }
            _ if film.at > 0 => {
                history.reset();
                (film, stroke) = (Film { frames: film.frames[..1].to_vec(), at: 0 }, None);
                undos.push(before);
                redos.clear();
            }
            _ => {}
        }
        assert_eq!(history.universe.snapshot(), film.frames[film.at], "seed {seed}, turn {turn}");
        assert_eq!((history.undos.len(), history.redos.len()), (undos.len(), redos.len()));
    }
}

#[test]
fn rewinding_and_undoing_agree_with_a_list_of_every_state() {
    (0..24).for_each(|seed| compare_with_a_film_of_every_state(seed, false));
}

#[test]
fn what_is_left_of_a_past_that_was_partly_given_up_is_exact() {
    (0..24).for_each(|seed| compare_with_a_film_of_every_state(seed, true));
}

#[test]
fn a_long_fuzzy_run_plays_back_exactly_from_few_waypoints_and_little_stepping() {
    let universe = soup(&Store::default(), "B3(95)6(20)/S23Colors:T40,40", 40);
    let mut film = Film { frames: vec![universe.snapshot()], at: 0 };
    let mut history = History::new(universe);
    film.go(3000);
    (1..=3000).for_each(|to| go(&mut history, to, Run).unwrap());
    assert!(history.timeline.waypoints() <= 256);
    let mut stepped = 0;
    for to in (0..3000).rev() {
        stepped += to - number(history.timeline.nearest(&(to as u64).into()).unwrap().generation());
        go(&mut history, to as u64, Run).unwrap();
        assert_eq!(history.universe.snapshot(), film.frames[to]);
    }
    assert!(stepped < 4 * 3000, "{stepped}");
}

#[test]
fn a_run_of_two_to_the_hundred_generations_can_be_revisited_anywhere() {
    let start = soup(&Store::default(), "Life", 16);
    let mut history = History::new(start.clone());
    go(&mut history, Generations::pow2(100), Jump).unwrap();
    let last = Generations::pow2(100).checked_sub(&1.into()).unwrap();
    for (target, kind) in [(last, Step), (Generations::pow2(50), Scrub), (77.into(), Jump)] {
        go(&mut history, target.clone(), kind).unwrap();
        let mut expected = start.clone();
        expected.advance(target).unwrap();
        assert_eq!(history.universe.snapshot(), expected.snapshot());
    }
    assert_eq!(history.span().end, Generations::pow2(100));
}

#[test]
fn steps_and_edits_that_overflow_the_budget_push_out_the_oldest_past() {
    let rule = "B3(95)6(30)/S23Colors:T256,256";
    let mut history = History::new(soup(&Store::new(Store::MIN_BUDGET), rule, 256));
    let mut roomy = History::new(soup(&Store::default(), rule, 256));
    for history in [&mut history, &mut roomy] {
        for turn in 1..=300 {
            go(history, turn, Run).unwrap();
            if turn > 200 {
                edit(history, "fill", false, |universe| pour(universe, turn, 250)).unwrap();
            }
        }
    }
    assert!((2..400).contains(&history.undos.len()));
    while !history.undos.is_empty() {
        assert_eq!(history.universe.snapshot(), roomy.universe.snapshot());
        history.undo();
        roomy.undo();
    }
    [&mut history, &mut roomy].into_iter().for_each(History::reset);
    assert_eq!(history.universe.snapshot(), roomy.universe.snapshot());
}

#[test]
fn a_step_that_could_never_fit_costs_no_small_undo_steps() {
    let mut history = History::new(soup(&Store::new(Store::MIN_BUDGET), "Seeds", 8));
    let start = history.universe.snapshot();
    edit(&mut history, "fill", false, |universe| pour(universe, 1, 8)).unwrap();
    assert!(matches!(go(&mut history, 1 << 20, Step), Err(Error::OutOfMemory { .. })));
    history.undo();
    history.undo();
    assert_eq!(history.universe.snapshot(), start);
}

#[test]
fn an_edit_that_fails_or_changes_nothing_leaves_no_trace() {
    let mut history = History::new(soup(&Store::default(), "Life", 8));
    let start = history.universe.snapshot();
    let far = [(Point::new(1000, 0), State::DEAD)];
    let idle = |universe: &mut Universe| universe.set_pattern(universe.pattern().with_cells(far.clone())?);
    edit(&mut history, "erase", false, idle).unwrap();
    edit(&mut history, "fill", false, |universe| pour(universe, 1, 8).and(Err(Error::TooLarge))).unwrap_err();
    assert_eq!((history.universe.snapshot(), history.labels(), history.edition()), (start, [None; 2], 0));
}

#[test]
fn undo_and_redo_bring_back_the_edition_and_the_selection() {
    let mut history = History::new(Universe::new(Store::default().empty(), Rule::default()).unwrap());
    let [here, there] = [0, 9].map(|x| Selection::from(engine::life::Rect::new(Point::new(x, 0), 8u8, 8u8)));
    let recalled =
        |label, area: Option<&Selection>| Some(RestoredStep { label, selection: area.cloned(), group: None });
    edit(&mut history, "fill", false, |universe| pour(universe, 1, 8)).unwrap();
    history.selection = Some(here.clone());
    edit(&mut history, "move", false, |universe| pour(universe, 2, 8)).unwrap();
    history.selection = Some(there.clone());
    assert_eq!((history.undo(), history.edition()), (recalled("move", Some(&here)), 1));
    assert_eq!((history.redo(), history.edition()), (recalled("move", Some(&there)), 2));
    history.undo();
    assert_eq!((history.undo(), history.edition()), (recalled("fill", None), 0));
    edit(&mut history, "fill", false, |universe| pour(universe, 3, 8)).unwrap();
    assert_eq!(history.edition(), 3);
}

#[test]
fn a_reset_brings_back_the_edition_that_the_run_began_with() {
    let mut history = History::new(soup(&Store::default(), "Life", 8));
    for (edits_first, began) in [(false, 0), (true, 2)] {
        if edits_first {
            edit(&mut history, "fill", false, |universe| pour(universe, 1, 8)).unwrap();
        }
        go(&mut history, 5, Step).unwrap();
        edit(&mut history, "fill", false, |universe| pour(universe, 2, 8)).unwrap();
        history.reset();
        assert_eq!(history.edition(), began);
        history.undo();
        assert_eq!(history.edition(), began + 1);
        history.redo();
    }
    while history.undo().is_some_and(|_| history.edition() != 0) {}
    go(&mut history, 5, Step).unwrap();
    history.reset();
    assert_eq!(history.edition(), 0);
}

#[test]
fn a_reset_can_carry_edits_to_the_start_so_that_the_run_comes_to_the_same_board() {
    let mut history = History::new(formats::from_str("bo$2bo$3o40$40b2o$40b2o!").unwrap());
    // A blinker at an odd generation, a second glider, and the removal of the block.
    for (generation, added) in
        [(7, "30$3o!"), (120, "#CXRLE Pos=90,0\nx = 3, y = 3\nbo$o$3o!"), (121, "42$40b2o$40b2o!")]
    {
        go(&mut history, generation, Step).unwrap();
        let added = formats::from_str(added).unwrap().pattern().clone();
        let toggle = |universe: &mut Universe| {
            universe.set_pattern(universe.pattern().combined(&added, engine::Blend::Xor)?)
        };
        edit(&mut history, "paste", false, toggle).unwrap();
    }
    let edited = history.universe.snapshot();
    assert_eq!(block_on(history.reset_with_edits(&Control::default())), Ok(true));
    assert_eq!((history.universe.population(), history.span().end), (13u8.into(), Generations::ZERO));
    go(&mut history, 121, Step).unwrap();
    assert_eq!(history.universe.snapshot(), edited);
    history.undo();
    history.undo();
    assert_eq!(history.universe.snapshot(), edited);
}

#[test]
fn a_nudged_glider_is_carried_whole_and_one_that_was_made_on_the_way_is_not_carried() {
    // The R-pentomino is far from settled by then, so what it has become has no past of its own.
    for (rle, is_carried) in [("bo$2bo$3o!", true), ("bo$2bo$3o4$9bo!", true), ("b2o$2o$bo!", false)] {
        let mut history = History::new(formats::from_str(rle).unwrap());
        go(&mut history, 120, Step).unwrap();
        let nudge = |universe: &mut Universe| {
            universe.set_pattern(universe.pattern().translated(&engine::life::Point::new(1, 0))?)
        };
        edit(&mut history, "move", false, nudge).unwrap();
        let edited = history.universe.snapshot();
        assert_eq!(block_on(history.reset_with_edits(&Control::default())), Ok(is_carried), "{rle}");
        go(&mut history, 120, Step).unwrap();
        assert_eq!(history.universe.snapshot(), edited, "{rle}");
    }
}

fn edit(
    history: &mut History,
    label: &'static str,
    joins: bool,
    change: impl Fn(&mut Universe) -> Result<(), Error>,
) -> Result<(), Error> {
    block_on(history.edit(label, joins, &Control::default(), change))
}

#[test]
fn an_adopted_course_is_one_undo_step_and_can_be_rewound() {
    let mut history = History::new(soup(&Store::default(), "HackOfLife", 16));
    let start = history.universe().snapshot();
    go(&mut history, 10, Jump).unwrap();
    let before = history.universe().snapshot();

    let mut copy = history.universe().clone();
    copy.advance(10.into()).unwrap();
    let unedited = copy.snapshot();
    history.adopt("script", 7, AdoptedRun { start: start.clone(), last_edit: None, board: copy.snapshot() });
    assert_eq!((history.edition(), history.span().edits.len()), (0, 0));

    copy.advance(5.into()).unwrap();
    pour(&mut copy, 1, 8).unwrap();
    let last_edit = Some(copy.snapshot());
    copy.advance(5.into()).unwrap();
    history.adopt("script", 7, AdoptedRun { start: start.clone(), last_edit, board: copy.snapshot() });
    assert_ne!(history.edition(), 0);

    assert_eq!(history.undo().unwrap().group, Some(7));
    assert_eq!((history.universe().snapshot(), history.edition()), (before, 0));
    assert_eq!(history.labels(), [Some("jump"), Some("script")]);
    history.redo();
    for (generation, board) in [(20, unedited), (0, start), (30, copy.snapshot())] {
        go(&mut history, generation, Jump).unwrap();
        assert_eq!(history.universe().snapshot(), board);
    }
}
