//! The hints tell the truth, and a game survives the trip through a bitmap.

use super::*;
use crate::Seat;
use crate::{Action, Direction, Event, SealedTurn};
use crate::{BitmapKind, bitmap_of};
use engine::life::State;
use formats::ReadOptions;

fn begin(challenge: &Challenge) -> Game {
    let store = Store::default();
    Game::new(challenge.setup(&store).unwrap(), &store).unwrap()
}

fn play(game: &mut Game, keys: &str) {
    for key in keys.chars() {
        game.play(&SealedTurn::all(Action::from_key(key).unwrap())).unwrap();
    }
}

#[test]
fn each_solution_plants_exactly_the_marks_and_wins_at_par_with_turns_to_spare() {
    assert_eq!(all().count(), 40);
    for challenge in all().copied().chain((20_800..20_860).map(daily)) {
        let title = challenge.title();
        let (mut game, mut planted) = (begin(&challenge), Vec::new());
        for action in solution::read(&challenge.solution()).unwrap() {
            for event in game.play(&SealedTurn::all(action)).unwrap() {
                planted.extend(if let Event::Planted(_, square) = event { Some(square) } else { None });
            }
        }
        assert_eq!((game.winner(), Score::of(&game)), (Some(Seat::FIRST), challenge.par), "{title}");
        assert!(game.turns_left().is_none_or(|left| 2 * left >= game.turns()), "{title}");
        let mut marks: Vec<Square> = challenge.marks().collect();
        marks.sort();
        planted.sort();
        assert!(challenge.help == Help::Steps || marks == planted, "{title}");
    }
}

#[test]
fn a_shared_solution_is_read_from_a_message_around_it() {
    for challenge in [find("Far hive").unwrap(), find("daily 2026-12-30").unwrap()] {
        let shared = challenge.share(&challenge.solution());
        let (head, tail) = shared.split_at(shared.len() - 4);
        for text in
            [shared.clone(), format!("\u{feff}Look: `{shared}` beats par"), format!("{head}\r\n{tail}\r\n")]
        {
            let replay = platform::task::block_on(read_shared(&text, &Store::default())).unwrap();
            assert_eq!(
                (replay.setup.title, replay.turns.len() as u64),
                (challenge.title(), challenge.par.turns)
            );
        }
    }
    for text in ["", "hashland:", "hashland:nothing:l", "hashland:daily-2026-13-01:l", "hashland:sparks:?"] {
        assert!(platform::task::block_on(read_shared(text, &Store::default())).is_err(), "{text}");
    }
}

#[test]
fn any_board_becomes_a_challenge_whose_zone_is_the_enemy() {
    let store = Store::default();
    let blocks = [0, 20].map(|x| Area::new(Square::new(x, 0), 2, 2));
    let cells = blocks.iter().flat_map(|block| block.squares()).map(|square| (square.point(), State::ALIVE));
    let board = engine::Universe::new(store.empty().with_cells(cells).unwrap(), Default::default()).unwrap();
    let make = |zone| from_board(&board, "Mine", zone, Square::new(-2, 0), 30, 2);
    let game = Game::new(make(blocks[0].grown(3)).unwrap(), &store).unwrap();
    assert_eq!(blocks.map(|block| game.cell(block.corner)), [State::YELLOW, State::ALIVE]);
    assert_eq!(solution::played(&game, "L_(9)").unwrap().winner(), Some(Seat::FIRST));
    assert!(make(Area::new(Square::new(50, 50), 9, 9)).is_err());
}

#[test]
fn doing_nothing_loses_every_challenge_by_waiting_or_by_leaping() {
    for (challenge, idle) in all().flat_map(|c| [(c, Action::WAIT), (c, Action::Leap(64))]) {
        let mut game = begin(challenge);
        while game.phase() == Phase::Playing {
            game.play(&SealedTurn::all(idle)).unwrap();
        }
        assert_eq!(game.levels_won(), 0, "{}", challenge.name);
    }
}

/// What someone does who only reads the hint and looks at its marks.
fn obey(hint: &Hint, game: &Game) -> Action {
    let (here, text) = (game.players()[0].position, &hint.text);
    match text.split_once("Press ").and_then(|(_, rest)| rest.split(' ').next()) {
        Some("Space") => Action::Hatch,
        Some("the") if text.contains("comma key") => Action::Harvest,
        Some(key) => Action::from_key(key.chars().next().unwrap()).unwrap(),
        None if text.contains("Click Wait") => Action::WAIT,
        None if text.contains("press Q") => Action::Surrender,
        None => Action::Move(Direction::toward(hint.squares[0].x - here.x, hint.squares[0].y - here.y)),
    }
}

#[test]
fn obeying_the_tutorial_wins_it_after_any_slip() {
    let built = "nnnlKUL_";
    let slips = ["", "JL", "kkK", "nnnlKJ", "nnnlKUL", "H>L_", "J_", "nnnl>_"].map(String::from);
    let later =
        ["..J", ".,,,", ".,J_", ".,,,lllllllK_", ".,lllllllkk>_"].map(|keys| format!("{built}{keys}"));
    for slip in slips.iter().chain(&later) {
        let mut game = begin(first());
        play(&mut game, slip);
        while game.winner().is_none() && game.turns() < 150 {
            let action = first().hint(&game, 0).map_or(Action::Proceed, |hint| obey(&hint, &game));
            game.play(&SealedTurn::all(action)).unwrap();
        }
        assert_eq!(game.winner(), Some(Seat::FIRST), "after {slip:?}: {:?}", first().hint(&game, 0));
    }
}

#[test]
fn hints_come_only_on_request_and_marks_go_once_they_are_used() {
    let sparks = find("SPARKS").unwrap();
    let mut game = begin(&sparks);
    assert_eq!(
        [0, 1, 2].map(|asked| sparks.hint(&game, asked).map(|hint| hint.squares.len())),
        [None, Some(0), Some(6)]
    );
    play(&mut game, "Q");
    assert_eq!(sparks.hint(&game, 2), None);

    let air_mail = find("air-mail").unwrap();
    let mut game = begin(&air_mail);
    play(&mut game, "nnllKLB");
    assert_eq!(air_mail.hint(&game, 1).unwrap().squares, [Square::new(1, 2), Square::new(2, 2)]);
    play(&mut game, "JN_");
    let hint = air_mail.hint(&game, 1).unwrap();
    assert!(hint.squares.is_empty() && hint.text.contains("leap"));
}

#[test]
fn a_game_is_a_built_in_challenge_only_as_it_was_made() {
    for challenge in all() {
        let mut setup = begin(challenge).setup().clone();
        assert_eq!(of(&setup), Some(*challenge));
        setup.settings.starting_seeds += 1;
        assert_eq!(of(&setup), None);
    }
}

fn through_a_bitmap(game: &Game, kind: BitmapKind, mode: Mode) -> Game {
    let (bytes, store) = (bitmap_of(game, kind).unwrap(), Store::default());
    let document = formats::read(&bytes[..], "test", &ReadOptions::new(store.clone())).unwrap();
    Game::new(from_document(&document, "test".as_ref(), mode).unwrap(), &store).unwrap()
}

/// Red has a block, and yellow has a block and a seed.
fn two_players(arena: Grid) -> Game {
    let mut setup = Setup::new(Mode::Hotseat, 2);
    setup.settings = setup.settings.with_arena(arena);
    setup.starts = vec![Square::new(-3, -2), Square::new(2, 1)];
    let mut game = Game::new(setup, &Store::default()).unwrap();
    for keys in ["KK", "UU", "LL", "__", "..", ".B"] {
        let actions: Vec<Action> = keys.chars().filter_map(Action::from_key).collect();
        game.play(&SealedTurn::of(&actions)).unwrap();
    }
    game
}

#[test]
fn a_plain_bitmap_keeps_cells_seeds_and_generators_in_any_arena() {
    let size = Size::new(13, 9).unwrap();
    for arena in [Grid::Torus(size), Grid::Walled(size), Grid::Plane] {
        let game = two_players(arena);
        let again =
            through_a_bitmap(&game, BitmapKind::Plain { colors: Seat::ALL.map(Seat::color) }, Mode::Hotseat);
        assert_eq!(again.settings().arena(), Grid::Torus(arena.size().unwrap_or(game.settings().field)));
        assert_eq!(again.board().digest(), game.board().digest());
        assert_eq!(again.seeds().collect::<Vec<_>>(), [(Square::new(1, 2), Seat::ALL[1])]);
        assert_eq!(again.setup().starts, game.setup().starts);
    }
}

#[test]
fn in_a_challenge_bitmap_the_player_is_red_and_alone() {
    let game = two_players(Grid::Torus(Size::new(13, 9).unwrap()));
    let again = through_a_bitmap(&game, BitmapKind::Challenge { player: Seat::ALL[1] }, Mode::Hotseat);
    assert_eq!(again.setup().starts, [Square::new(2, 1)]);
    assert_eq!([again.cell(Square::new(2, 1)), again.cell(Square::new(-3, -2))], [State::RED, State::YELLOW]);
    assert_eq!(again.seed_at(Square::new(1, 2)), Some(Seat::FIRST));
}

#[test]
fn a_field_too_large_for_a_bitmap_is_refused() {
    let game = two_players(Grid::Torus(Size::new(10_000, 10_000).unwrap()));
    let error = bitmap_of(&game, BitmapKind::Challenge { player: Seat::FIRST }).unwrap_err();
    assert!(error.contains("at most 4194304 squares"), "{error}");
}

#[test]
fn every_player_of_a_team_saves_the_same_enemy() {
    let mut setup = Setup::new(Mode::Conquest, 2);
    setup.settings =
        setup.settings.with_arena(engine::life::Grid::Torus(engine::life::Size::new(40, 40).unwrap()));
    let game = Game::new(setup, &Store::default()).unwrap();
    for player in game.setup().seats() {
        let again = through_a_bitmap(&game, BitmapKind::Challenge { player }, Mode::Challenge);
        assert_eq!(again.board().counts(), game.board().counts());
        assert_eq!(again.players()[0].position, game.players()[player.index()].position);
    }
}
