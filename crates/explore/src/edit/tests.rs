//! Figures and clips, held to plain lists of cells.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use engine::life::{Coord, Count, Lattice, Point, Rect, Rule, State, Transform};
use engine::{Pattern, Store};
use formats::Format;

type Cell = (i64, i64);
type Cells = BTreeMap<Cell, State>;

/// Every case is played out far from the origin.
fn far((x, y): Cell) -> Point {
    &Point::new(Coord::ONE << 90, -(Coord::ONE << 70)) + &Point::new(x, y)
}

fn near(point: &Point) -> Cell {
    let Point { x, y } = point - &far((0, 0));
    (x.try_into().unwrap(), y.try_into().unwrap())
}

fn pattern(cells: &Cells) -> Pattern {
    Store::default().empty().with_cells(cells.iter().map(|(&cell, &state)| (far(cell), state))).unwrap()
}

fn listed(pattern: &Pattern) -> Cells {
    let (left, top) = pattern.bounds().map_or((0, 0), |bounds| near(&bounds.corner));
    let runs = pattern.runs().unwrap();
    runs.flat_map(|run| {
        (run.x..run.x + run.length).map(move |x| ((left + x as i64, top + run.y as i64), run.state))
    })
    .collect()
}

fn board(cells: &Cells, rule: &str) -> Universe {
    Universe::new(pattern(cells), rule.parse().unwrap()).unwrap()
}

fn cell(random: &mut ChaCha8Rng) -> Cell {
    (random.random_range(-40..40), random.random_range(-40..40))
}

fn soup(random: &mut ChaCha8Rng) -> Cells {
    (0..1500).map(|_| (cell(random), State::LIVE[random.random_range(0..7)])).collect()
}

fn figure(shape: Shape, from: Cell, to: Cell) -> Figure {
    Figure { shape, from: far(from), to: far(to), brush: Brush::default(), lattice: Lattice::Square }
}

fn drawn(figure: &Figure) -> BTreeSet<Cell> {
    let mut universe = board(&Cells::new(), "B3/S23");
    figure.draw(&mut universe, State::ALIVE).unwrap();
    listed(universe.pattern()).into_keys().collect()
}

fn block((left, top): Cell, width: i64, height: i64) -> impl Iterator<Item = Cell> {
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
}

fn cells_of(area: &Rect) -> impl Iterator<Item = Cell> + use<> {
    block(near(&area.corner), (&area.width).try_into().unwrap(), (&area.height).try_into().unwrap())
}

#[test]
fn a_line_has_no_gaps_and_strays_at_most_half_a_cell() {
    for to in block((-9, -9), 19, 19) {
        let cells = drawn(&figure(Shape::Line, (0, 0), to));
        let steps = to.0.abs().max(to.1.abs());
        assert!(cells.contains(&(0, 0)) && cells.contains(&to));
        assert_eq!(cells.len() as i64, steps + 1);
        for &(x, y) in &cells {
            assert!(2 * (x * to.1 - y * to.0).abs() <= steps, "{x},{y} on the way to {to:?}");
            let touching = block((x - 1, y - 1), 3, 3).filter(|cell| cells.contains(cell)).count() - 1;
            assert_eq!(touching, usize::from((x, y) != (0, 0)) + usize::from((x, y) != to));
        }
    }
}

#[test]
fn rectangles_and_ellipses_are_the_rims_of_what_they_enclose() {
    for (width, height) in block((1, 1), 14, 14).chain([(61, 3), (2, 40), (50, 37)]) {
        for shape in [Shape::Rectangle, Shape::Ellipse] {
            let inside = |(x, y): Cell| {
                let (across, down) = ((2 * x + 1 - width).abs(), (2 * y + 1 - height).abs());
                let round = (across * height).pow(2) + (down * width).pow(2) <= (width * height).pow(2);
                across < width
                    && down < height
                    && (shape == Shape::Rectangle || round || across.min(down) <= 1)
            };
            let rim = block((0, 0), width, height).filter(|&(x, y)| {
                inside((x, y)) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(inside)
            });
            let cells = drawn(&figure(shape, (width - 1, 0), (0, height - 1)));
            assert_eq!(cells, rim.collect(), "{shape:?} {width}×{height}");
        }
    }
}

#[test]
fn a_brush_is_stamped_on_every_cell_and_the_preview_shows_the_same() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for shape in [Shape::Line, Shape::Rectangle, Shape::Ellipse] {
        for brush in std::iter::successors(Some(Brush::default()), |brush| Some(brush.larger())).take(8) {
            let thin = figure(shape, cell(&mut random), cell(&mut random));
            let (side, reach) = (i64::from(brush.side()), i64::from(brush.side() - 1) / 2);
            let stamped: BTreeSet<_> = drawn(&thin)
                .into_iter()
                .flat_map(|(x, y)| block((x - reach, y - reach), side, side))
                .collect();
            let thick = Figure { brush, ..thin };
            assert_eq!(drawn(&thick), stamped);
            assert_eq!(thick.areas(100).unwrap().iter().flat_map(cells_of).collect::<BTreeSet<_>>(), stamped);

            let mut cells = soup(&mut random);
            let mut universe = board(&cells, "HackOfLife");
            thick.draw(&mut universe, State::DEAD).unwrap();
            cells.retain(|cell, _| !stamped.contains(cell));
            assert_eq!(listed(universe.pattern()), cells);
        }
    }
}

#[test]
fn upright_figures_have_any_size_and_the_others_a_limit() {
    const SIDE: i64 = 1 << 50;
    let mut universe = board(&Cells::new(), "B3/S23");
    figure(Shape::Rectangle, (0, 0), (SIDE, SIDE)).draw(&mut universe, State::ALIVE).unwrap();
    assert_eq!(universe.population(), Count::from(4 * SIDE as u64));
    assert!(figure(Shape::Line, (0, 0), (SIDE, 0)).is_drawable());
    let limit = i64::from(Figure::MAX_SIDE);
    for shape in [Shape::Line, Shape::Ellipse] {
        assert!(figure(shape, (1, 0), (limit, 9)).is_drawable());
        assert!(!figure(shape, (0, 0), (limit, 9)).is_drawable());
        assert!(figure(shape, (0, 0), (SIDE, 9)).draw(&mut universe, State::ALIVE).is_err());
    }
}

#[test]
fn squaring_keeps_the_longer_side_and_snaps_lines_to_eight_directions() {
    let end = |shape, to| near(&figure(shape, (0, 0), to).squared().to);
    assert_eq!(end(Shape::Ellipse, (-9, 2)), (-9, 9));
    assert_eq!([(-9, 2), (9, -6), (1, 9)].map(|to| end(Shape::Line, to)), [(-9, 0), (9, -9), (0, 9)]);
}

#[test]
fn a_color_turns_colors_on_and_plain_cells_do_not() {
    let mut universe = board(&Cells::new(), "B36/S23");
    figure(Shape::Line, (0, 0), (0, 0)).draw(&mut universe, State::ALIVE).unwrap();
    assert!(!universe.rule().has_colors());
    figure(Shape::Line, (1, 0), (1, 0)).draw(&mut universe, State::RED).unwrap();
    assert_eq!(*universe.rule(), "B36/S23".parse::<Rule>().unwrap().with_colors(true));
    assert_eq!(listed(universe.pattern()), [((0, 0), State::ALIVE), ((1, 0), State::RED)].into());
}

#[test]
fn drawing_in_a_state_leaves_a_rule_with_states_of_its_own_as_it_is() {
    for (rule, state, drawn) in
        [("LifeHistory", 6, 6), ("23/3/200", 150, 150), ("QuadLife", 4, 4), ("B03/S2", 2, 1)]
    {
        let mut universe = board(&Cells::new(), rule);
        figure(Shape::Line, (1, 0), (1, 0)).draw(&mut universe, State::from(state)).unwrap();
        assert_eq!(universe.rule().to_string(), rule);
        assert_eq!(listed(universe.pattern()), [((1, 0), State::from(drawn))].into());
    }
}

/// Each cell of an area, dead ones too, where some turns and a move to `corner` take it.
fn carried(cells: &Cells, area: &Rect, turns: &[Transform], corner: Cell) -> Cells {
    let turn = |(x, y): Cell| -> Cell {
        let Point { x, y } = turns.iter().fold(Point::new(x, y), |point, turn| turn.apply(&point));
        (x.try_into().unwrap(), y.try_into().unwrap())
    };
    let turned: Cells =
        cells_of(area).map(|at| (turn(at), cells.get(&at).copied().unwrap_or_default())).collect();
    let (left, top) = *turned.keys().next().unwrap();
    turned.into_iter().map(|((x, y), state)| ((x - left + corner.0, y - top + corner.1), state)).collect()
}

#[test]
fn a_turned_clip_is_pasted_cell_for_cell_in_every_mode() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for mode in [PasteMode::Or, PasteMode::Copy, PasteMode::Xor].repeat(12) {
        let (source, mut cells, corner) = (soup(&mut random), soup(&mut random), cell(&mut random));
        let area = Rect::spanning(&far(cell(&mut random)), &far(cell(&mut random)));
        let turns = [(); 2].map(|()| Transform::ALL[random.random_range(0..8)]);
        let mut universe = board(&cells, "HackOfLife");
        let clip = turns.into_iter().fold(Clip::new(pattern(&source), area.clone()), Clip::turned);
        clip.paste(&mut universe, &far(corner), mode).unwrap();

        for (at, top) in carried(&source, &area, &turns, corner) {
            let below = cells.entry(at).or_default();
            *below = match mode {
                PasteMode::Or | PasteMode::Xor if !top.is_alive() => *below,
                PasteMode::Xor if below.is_alive() => State::DEAD,
                _ => top,
            };
        }
        cells.retain(|_, state| state.is_alive());
        assert_eq!(listed(universe.pattern()), cells, "{mode:?} {turns:?}");
    }
}

#[test]
fn a_shifted_selection_leaves_its_place_empty() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for turn in Transform::ALL {
        let (mut cells, corner) = (soup(&mut random), cell(&mut random));
        let area = Rect::spanning(&far(cell(&mut random)), &far(cell(&mut random)));
        let mut universe = board(&cells, "HackOfLife");
        Clip::shift(&mut universe, &area.clone().into(), turn, &far(corner)).unwrap();

        let lifted = carried(&cells, &area, &[turn], corner);
        cells.retain(|&at, _| !area.contains(&far(at)));
        cells.extend(lifted.into_iter().filter(|(_, state)| state.is_alive()));
        assert_eq!(listed(universe.pattern()), cells, "{turn:?}");
    }
}

#[test]
fn four_quarter_turns_bring_a_vast_selection_back() {
    let mut universe = board(&[((3, 1), State::ALIVE)].into(), "B3/S23");
    let mut area = Rect::new(far((0, 0)), 1_000_003u32, 700_000u32);
    let solid = Rect::new(far((9, 9)), 900_000u32, 600_000u32);
    universe.set_pattern(universe.pattern().filled(&solid, State::ALIVE).unwrap()).unwrap();
    let start = (area.clone(), universe.pattern().clone());
    for turns in 1..=4 {
        let target = Clip::turned_in_place(&area, Transform::RotateRight);
        Clip::shift(&mut universe, &area.clone().into(), Transform::RotateRight, &target.corner).unwrap();
        area = target;
        assert_eq!((area == start.0, *universe.pattern() == start.1), (turns % 2 == 0, turns == 4));
    }
}

#[test]
fn a_copy_is_rle_then_macrocell_then_only_a_note_as_room_runs_out() {
    let cells: Cells =
        block((0, 0), 300, 300).filter(|(x, y)| (x + y) % 2 == 0).map(|at| (at, State::ALIVE)).collect();
    let area = Rect::new(far((-5, -5)), 261u32, 261u32);
    let inside = pattern(&cells).cropped(&area).unwrap();
    for (room, format) in [(1 << 20, Some(Format::Rle)), (20_000, Some(Format::Macrocell)), (100, None)] {
        let copied = platform::task::block_on(Copied::new(
            &pattern(&cells),
            Rule::LIFE,
            area.clone().into(),
            false,
            room,
        ))
        .unwrap();
        assert_eq!((copied.format, copied.pasted.clip.frame()), (format, area.clone()));
        assert_eq!(copied.pasted.clip.cells().unwrap(), inside);
        assert!(copied.matches(&copied.text.replace('\n', "\r\n")) && !copied.matches("o!"));
        let read = read_cells(&copied.text, &Store::default());
        assert_eq!(read.is_ok(), format.is_some());
        if let Ok(pasted) = read {
            let mut universe = board(&Cells::new(), "B3/S23");
            pasted.paste(&mut universe, &far((0, 0)), PasteMode::Or).unwrap();
            assert_eq!(*universe.pattern(), inside);
        }
    }
}

#[test]
fn copied_rle_is_bare_of_position() {
    let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|at| (at, State::ALIVE)).into();
    let copied = platform::task::block_on(Copied::new(
        &pattern(&cells),
        Rule::LIFE,
        Rect::new(far((-1, -1)), 9u8, 9u8).into(),
        false,
        999,
    ))
    .unwrap();
    assert_eq!(copied.text, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

#[test]
fn only_an_empty_board_adopts_a_rule_and_only_one_that_the_text_states() {
    let pasted = |text: &str, cells: &Cells, rule: &str| {
        let mut universe = board(cells, rule);
        let pasted = read_cells(text, &Store::default()).unwrap();
        let corner = if universe.rule().grid().size().is_some() { Point::default() } else { far((5, 5)) };
        pasted.paste(&mut universe, &corner, PasteMode::Or).unwrap();
        assert_eq!(universe.population(), Count::from(cells.len() + 3), "{text}");
        (universe.rule().to_string(), pasted.mismatch(universe.rule()).is_some())
    };
    let (empty, dot) = (Cells::new(), Cells::from([((0, 0), State::ALIVE)]));
    let high_life = "x = 3, y = 1, rule = B36/S23\r\n3o!";
    assert_eq!(pasted(high_life, &empty, "B3/S23"), ("B36/S23".into(), false));
    assert_eq!(pasted(high_life, &dot, "B3/S23"), ("B3/S23".into(), true));
    assert_eq!(pasted(high_life, &empty, "B3/S23:T20,20"), ("B36/S23:T20,20".into(), false));
    assert_eq!(
        pasted("x = 3, y = 1, rule = B3/S23:P9,9\n3o!", &empty, "B2/S"),
        ("B3/S23:P9,9".into(), false)
    );
    for unstated in ["OOO", "3o!", "#Life 1.06\n0 0\n1 0\n2 0"] {
        assert_eq!(pasted(unstated, &empty, "B36/S23"), ("B36/S23".into(), false));
    }
}

#[test]
fn text_that_is_no_pattern_says_why() {
    for (text, cause) in
        [(" \n", "no text"), ("Dear Bill,", "not a pattern"), ("x = 0, y = 0\n!", "no live cells")]
    {
        let message = read_cells(text, &Store::default()).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_paste_from_another_family_keeps_what_lives() {
    let pasted = |text: &str, cells: &Cells, rule: &str| {
        let mut universe = board(cells, rule);
        let pasted = read_cells(text, &Store::default()).unwrap();
        pasted.paste(&mut universe, &far((5, 5)), PasteMode::Or).unwrap();
        let added = listed(universe.pattern()).len() - cells.len();
        (universe.rule().to_string(), added, pasted.mismatch(universe.rule()).is_some())
    };
    let (empty, dot) = (Cells::new(), Cells::from([((0, 0), State::ALIVE)]));
    let marked = "x = 4, y = 1, rule = LifeHistory\nABCD!";
    assert_eq!(pasted(marked, &empty, "B3/S23"), ("LifeHistory".into(), 4, false));
    assert_eq!(pasted(marked, &dot, "B3/S23"), ("B3/S23".into(), 2, false));
    assert_eq!(pasted(marked, &dot, "23/3/5"), ("23/3/5".into(), 2, true));
    assert_eq!(pasted("xq4_153/b3s23", &empty, "LifeHistory"), ("LifeHistory".into(), 5, false));
    assert_eq!(pasted("xq4_153/b3s2-i34q", &dot, "B3/S3"), ("B3/S3".into(), 5, true));
    assert_eq!(pasted("xp4_12/b017s1", &empty, "HackOfLife"), ("B017/S1".into(), 2, false));
}

#[test]
fn a_copy_is_text_that_golly_can_use_unless_colours_are_asked_for() {
    let copy = |text: &str, with_colors| {
        let universe = formats::from_str(text).unwrap();
        let (cells, rule) = (universe.pattern(), universe.rule().clone());
        platform::task::block_on(Copied::new(
            cells,
            rule,
            cells.bounds().unwrap().into(),
            with_colors,
            Copied::MAX_BYTES,
        ))
        .unwrap()
    };
    const COLORED: &str = "x = 3, y = 1, rule = HackOfLife\nABA!\n";
    let plain = copy(COLORED, false);
    assert_eq!((&*plain.text, plain.lacks_colors), ("x = 3, y = 1, rule = B3/S23\n3o!\n", true));
    assert!(plain.obstacle.is_none() && plain.pasted.rule.unwrap().has_colors());
    assert_eq!(copy(COLORED, true).text, COLORED);
    let wide = copy("o5000000000bo!", false);
    assert_eq!((wide.format, wide.obstacle), (Some(formats::Format::Macrocell), None));
    assert!(copy("x = 0, y = 0, rule = B017/S1\no5000000000bo!", false).obstacle.is_some());
}

fn read_cells(text: &str, store: &Store) -> Result<PastedCells, String> {
    match platform::task::block_on(Pasted::read(text, &formats::ReadOptions::new(store.clone())))? {
        Pasted::Cells(cells) => Ok(cells),
        Pasted::Rule(rule) => Err(format!("only the rule {rule}")),
    }
}

#[test]
fn a_paste_keeps_what_each_state_means_in_life_history_and_super() {
    let pasted = read_cells("x = 9, y = 1, rule = LifeSuper\nABCDFGJNO!", &Store::default()).unwrap();
    for (rule, expected) in
        [("Life", "AbA2bA2bA"), ("LifeHistory", "ABCDFCB.A"), ("B36/S23Super", "ABCDFGJNO")]
    {
        let board =
            |cells: &str| formats::from_str(&format!("x = 0, y = 0, rule = {rule}\n{cells}3$A!")).unwrap();
        let mut universe = board("");
        pasted.paste(&mut universe, &Point::default(), PasteMode::Or).unwrap();
        assert_eq!(universe.pattern().digest(), board(expected).pattern().digest(), "{rule}");
    }
}

#[test]
fn lines_and_rims_of_hexagons_have_no_gaps() {
    for (shape, to) in [
        (Shape::Line, (9, -4)),
        (Shape::Line, (3, -8)),
        (Shape::Line, (7, 3)),
        (Shape::Ellipse, (14, 14)),
        (Shape::Ellipse, (9, 20)),
    ] {
        let (from, to) = (Point::default(), Point::new(to.0, to.1));
        let figure = Figure { shape, from, to, brush: Brush::default(), lattice: Lattice::Hexagonal };
        // Under this rule a cell survives between two or more others, so only the ends of a line die.
        let mut universe = Universe::new(Store::default().empty(), "B/S23456H".parse().unwrap()).unwrap();
        figure.draw(&mut universe, State::ALIVE).unwrap();
        let drawn = universe.population();
        universe.advance(1.into()).unwrap();
        assert_eq!(
            drawn - universe.population(),
            if shape == Shape::Line { 2u8 } else { 0 }.into(),
            "{figure:?}"
        );
    }
}
