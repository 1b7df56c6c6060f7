//! Recordings, moved through as the viewer does.

use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::EngineSettings;
use crate::viewing::ReplayCursor;
use engine::Store;
use game::replay::{Message, Recorder};
use game::{Action, Digest, Direction, Game, Mode, SealedTurn, Seat};

/// A walk of 200 turns through noise beside a player who would rather leap, with a word after turn 50.
/// Returns the digest after each turn.
fn record(path: &Path, bad_digest_at: u64) -> Vec<Digest> {
    let mut setup = game::Setup::new(Mode::Hotseat, 2);
    setup.settings.noise = true;
    let mut game = Game::new(setup, &Store::default()).unwrap();
    let (mut recorder, mut digests) = (Recorder::create(path, game.setup()).unwrap(), vec![game.digest()]);
    for number in 1..=200 {
        let turn = SealedTurn::of(&[Action::Move(Direction::East), Action::Leap(9)]);
        game.play(&turn).unwrap();
        recorder.turn(&turn, if number == bad_digest_at { Digest(0) } else { game.digest() }).unwrap();
        digests.push(game.digest());
        if number == 50 {
            recorder.message(&Message::new(number, Some(Seat::FIRST), "Ada", "hello")).unwrap();
        }
    }
    digests
}

fn settled(cursor: &mut ReplayCursor, turn: u64) -> Option<Digest> {
    cursor.seek(turn);
    at_rest(cursor)
}

fn at_rest(cursor: &mut ReplayCursor) -> Option<Digest> {
    while cursor.is_busy() {
        cursor.update(Duration::from_millis(5));
        thread::yield_now();
    }
    cursor.game.as_ref().map(Game::digest)
}

#[test]
fn any_turn_is_shown_as_it_was_played_with_the_chat_so_far() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let digests = record(file.path(), 0);
    let mut cursor = ReplayCursor::open(file.path().into(), EngineSettings::default(), Default::default());
    for turn in [0, 137, 136, 3, 999, 49] {
        assert_eq!(settled(&mut cursor, turn), Some(digests[turn.min(200) as usize]), "{turn}");
    }
    let has_chat = |turn| cursor.log(turn).iter().any(|line| line.text == "hello");
    assert_eq!([49, 50, 200].map(has_chat), [false, true, true]);
    assert_eq!(cursor.log(200).len(), 1, "a refused leap is no news");
}

#[test]
fn a_recording_that_goes_wrong_says_where_and_plays_up_to_there() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let digests = record(file.path(), 90);
    let mut cursor = ReplayCursor::open(file.path().into(), EngineSettings::default(), Default::default());
    settled(&mut cursor, 0);
    assert_eq!(settled(&mut cursor, 200), Some(digests[89]));
    assert!(cursor.problem.as_ref().unwrap().contains("turn 90"));
}

#[test]
fn a_loss_is_a_milestone_and_the_leap_that_led_to_it_can_be_stopped_at_any_generation() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = Game::new(game::Setup::new(Mode::Conquest, 1), &Store::default()).unwrap();
    let (mut recorder, mut stepped) = (Recorder::create(file.path(), game.setup()).unwrap(), game.clone());
    for turn in [Action::WAIT, Action::Leap(5000), Action::Proceed, Action::WAIT].map(SealedTurn::all) {
        game.play(&turn).unwrap();
        recorder.turn(&turn, game.digest()).unwrap();
    }
    let mut cursor = ReplayCursor::open(file.path().into(), EngineSettings::default(), Default::default());
    at_rest(&mut cursor);
    assert_eq!([false, true].map(|later| cursor.milestone(later)), [None, Some(2)]);
    assert!(cursor.overview.lock().milestones[0].is_loss);
    let whole = settled(&mut cursor, 2);
    cursor.seek_in_leap(9);
    at_rest(&mut cursor);
    (0..10).for_each(|_| _ = stepped.play(&SealedTurn::all(Action::WAIT)).unwrap());
    assert_eq!(cursor.leap(), Some([9, 999]));
    assert_eq!(cursor.game.as_ref().unwrap().board().digest(), stepped.board().digest());
    cursor.seek_in_leap(999);
    assert_eq!(at_rest(&mut cursor), whole);

    cursor.seek(1);
    let beats = [(); 25].map(|()| {
        cursor.step_slowly();
        (cursor.wanted(), cursor.leap().map(|[part, _]| part))
    });
    assert_eq!(
        [0, 1, 23, 24].map(|beat| beats[beat]),
        [(2, Some(42)), (2, Some(84)), (2, Some(999)), (3, None)]
    );
}
