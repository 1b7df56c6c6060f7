//! Random games: they are fair to every seat, and their recordings give them again.

use std::num::NonZeroUsize;

use hashland::engine::{Engine, Store};
use hashland::game::{
    Action, Direction, Game, Map, Mode, OtherCells, Phase, Rules, SealedTurn, Seat, Setup, Square,
};
use hashland::life::{Grid, Size};
use hashland::replay::{Error, Message, Playback, Recorder, Replay};
use rand::RngExt;

use crate::naive::{self, Random, pattern_of};

fn random_setup(random: &mut Random, store: &Store) -> Setup {
    let mut setup = Setup::new(Mode::Hotseat, random.random_range(2..=6));
    let size = Size::new(random.random_range(5..70), random.random_range(5..70)).unwrap();
    let arena = [Grid::Plane, Grid::Torus(size), Grid::Walled(size)][random.random_range(0..3)];
    let settings = &mut setup.settings;
    settings.rule = ["Life", "HighLife", "B3(95)/S2(99)3"][random.random_range(0..3)].parse().unwrap();
    *settings = settings.clone().with_arena(arena);
    settings.rules = [Rules::Survival, Rules::Extermination, Rules::Proliferation, Rules::Sandbox]
        [random.random_range(0..4)];
    settings.other_cells =
        [OtherCells::Passive, OtherCells::Solid, OtherCells::Deadly][random.random_range(0..3)];
    settings.starting_seeds = [0, 6, 100][random.random_range(0..3)];
    (settings.noise, settings.generation_limit) = (random.random(), random.random_range(100..400));
    setup.seed = random.random();
    let cells =
        naive::soup(random, 30).into_iter().map(|((x, y), state)| ((x % 12, y % 12), state)).collect();
    setup.map = Some(Map::new(pattern_of(&cells, store)));
    // Close together, so that they get in each other's way.
    setup.starts =
        setup.seats().map(|_| Square::new(random.random_range(-2..2), random.random_range(-2..2))).collect();
    setup
}

fn random_turn(random: &mut Random) -> SealedTurn {
    if random.random_ratio(1, 20) {
        return SealedTurn::all(if random.random() {
            Action::Hatch
        } else {
            Action::Leap(random.random_range(1..40))
        });
    }
    SealedTurn::of(&Seat::ALL.map(|_| {
        let direction = Direction::ALL[random.random_range(0..9)];
        match random.random_range(0..400) {
            0 => Action::Surrender,
            1..8 => Action::Stasis,
            8..50 => Action::Harvest,
            50..100 => Action::Hatch,
            100..240 => Action::Move(direction),
            _ => Action::Plant(direction),
        }
    }))
}

fn random_replay(seed: u64, turns: usize, store: &Store) -> Replay {
    let random = &mut naive::random(seed);
    let mut replay = Replay::new(random_setup(random, store));
    let mut game = Game::new(replay.setup.clone(), store).unwrap();
    for played in 0..turns as u64 {
        let turn = random_turn(random);
        game.play(&turn).unwrap();
        replay.turns.push((turn, game.digest()));
        replay
            .messages
            .extend((played % 9 == 0).then(|| Message::new(played, Some(Seat::FIRST), "Zoë", "well played")));
    }
    replay
}

fn bytes_of(replay: &Replay) -> Vec<u8> {
    let mut bytes = Vec::new();
    replay.write(&mut bytes).unwrap();
    bytes
}

#[test]
fn exchanging_seats_and_colors_exchanges_the_result() {
    let (store, mut finished) = (Store::default(), 0);
    for seed in 0..80 {
        let random = &mut naive::random(seed);
        let setup = random_setup(random, &store);
        let (players, by) = (setup.players.len(), random.random_range(1..setup.players.len()));
        let moved =
            |seat: Seat| if seat.index() < players { Seat::ALL[(seat.index() + by) % players] } else { seat };
        let recolor = |state| Seat::of_color(state).map_or(state, |seat| moved(seat).color());
        let mut other = setup.clone();
        other.starts.rotate_right(by);
        other.map = Some(Map::new(setup.map.as_ref().unwrap().pattern.recolored(recolor).unwrap()));

        let (mut first, mut second) = (Game::new(setup, &store).unwrap(), Game::new(other, &store).unwrap());
        for _ in 0..150 {
            let (turn, mut exchanged) = (random_turn(random), SealedTurn::default());
            Seat::ALL.into_iter().for_each(|seat| exchanged.set(moved(seat), turn.action(seat)));
            first.play(&turn).unwrap();
            second.play(&exchanged).unwrap();
        }
        assert_eq!(first.board().recolored(recolor).unwrap(), *second.board(), "seed {seed}");
        assert!(first.seeds().map(|(square, seat)| (square, moved(seat))).eq(second.seeds()));
        for (seat, a) in first.setup().seats().zip(first.players()) {
            let b = second.players()[moved(seat).index()];
            assert_eq!((a.position, a.seeds, a.out.is_some()), (b.position, b.seeds, b.out.is_some()));
        }
        assert_eq!((first.turns(), first.winner().map(moved)), (second.turns(), second.winner()));
        finished += usize::from(matches!(first.phase(), Phase::Over(_)));
    }
    assert!((10..75).contains(&finished), "{finished} games ended");
}

#[test]
fn a_recording_gives_the_same_digests_with_any_cache_engine_and_threads() {
    let warm = Store::default();
    for seed in 0..24 {
        let replay = Replay::read(&bytes_of(&random_replay(seed, 120, &warm))[..], &warm).unwrap();
        for (store, engine, threads) in [
            (warm.clone(), Engine::HashLife, 1),
            (Store::new(Store::MIN_BUDGET), Engine::HashLife, 1),
            (Store::default(), Engine::Tiles, 1),
            (Store::default(), Engine::Tiles, 4),
        ] {
            let mut game = Game::new(replay.setup.clone(), &store).unwrap();
            game.set_engine(engine);
            game.force_threads(NonZeroUsize::new(threads).unwrap());
            for (turn, digest) in &replay.turns {
                game.play(turn).unwrap();
                assert_eq!(game.digest(), *digest, "seed {seed}, {engine}");
            }
        }
    }
}

#[test]
fn seeking_in_any_order_gives_the_game_of_that_turn() {
    let (store, random) = (Store::default(), &mut naive::random(1));
    let replay = random_replay(3, 200, &store);
    let mut playback = Playback::new(replay.clone(), &store).unwrap();
    for _ in 0..60 {
        let turn = random.random_range(1..=200);
        playback.seek(turn).unwrap();
        assert_eq!(
            (playback.position(), playback.game().digest()),
            (turn, replay.turns[turn as usize - 1].1)
        );
    }
    playback.seek(50).unwrap();
    let (so_far, game) = playback.take_over();
    assert_eq!((so_far.turns.len(), so_far.messages.len(), game.digest()), (50, 6, replay.turns[49].1));
}

#[test]
fn a_file_cut_anywhere_opens_to_its_last_whole_turn_and_can_be_resumed() {
    let (store, folder) = (Store::default(), tempfile::tempdir().unwrap());
    let replay = random_replay(5, 12, &store);
    let (bytes, header) = (bytes_of(&replay), bytes_of(&Replay::new(replay.setup.clone())).len());
    let mut lengths = Vec::new();
    for cut in 0..=bytes.len() {
        let Ok(read) = Replay::read(&bytes[..cut], &store) else {
            assert!(cut < header);
            continue;
        };
        assert!(replay.turns.starts_with(&read.turns) && read.setup == replay.setup);
        lengths.push(read.turns.len());
    }
    assert!(lengths.is_sorted());
    lengths.dedup();
    assert_eq!(lengths, (0..=12).collect::<Vec<_>>());

    let path = folder.path().join("cut.replay");
    std::fs::write(&path, [&bytes[..bytes.len() - 7], &[0; 40]].concat()).unwrap();
    let cut = Replay::open(&path, &store).unwrap();
    assert_eq!((cut.cut_off, cut.turns.len()), (true, 11));
    Recorder::resume(&path, &cut).unwrap().turn(&replay.turns[11].0, replay.turns[11].1).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}

#[test]
fn every_flipped_bit_is_refused_and_so_are_newer_files_and_wrong_digests() {
    let store = Store::default();
    let mut replay = random_replay(6, 6, &store);
    let bytes = bytes_of(&replay);
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        // The lowest bits of the version would only make it an earlier one.
        flipped[at] ^= 1 << ((at + 4) % 8);
        let error = Replay::read(&flipped[..], &store).unwrap_err();
        match at {
            ..16 => assert!(matches!(error, Error::NotAReplay)),
            16..18 => assert!(error.to_string().contains("newer")),
            _ => assert!(error.to_string().starts_with("damaged after turn"), "{error}"),
        }
    }
    replay.turns[3].1 = replay.turns[2].1;
    let outcome = Playback::new(replay, &store).unwrap().seek(6);
    assert!(matches!(outcome, Err(Error::Mismatch { turn: 4 })));
}

#[test]
fn a_message_loses_whatever_could_steer_a_terminal() {
    let message = Message::new(0, None, "a\u{1b}[2Jb", &format!("x\r\n\u{202e}y{}", "z".repeat(999)));
    assert_eq!(
        (&*message.name, &message.text[..3], message.text.chars().count()),
        ("a[2Jb", "xyz", Message::MAX_TEXT)
    );
}
