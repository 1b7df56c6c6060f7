//! A local session, driven as the play screen drives it.

use std::path::Path;

use super::*;
use engine::Store;
use game::replay::Replay;
use game::{Direction, Mode};

const SECOND: Seat = Seat::ALL[1];

fn next(session: &mut Local) -> Update {
    let mut tries = std::iter::repeat_with(|| {
        std::thread::sleep(Duration::from_millis(1));
        session.update(Duration::ZERO)
    });
    tries.by_ref().take(60_000).flatten().next().expect("an update comes")
}

fn begun(setup: game::Setup, bots: &[Option<Strength>], path: &Path) -> Local {
    let mut session = Local::start(setup, bots.into(), path.into(), EngineSettings::default());
    assert!(matches!(next(&mut session), Update::Replaced(_)));
    session
}

fn played(session: &mut Local) -> (Game, SealedTurn) {
    let Update::Turn { game, turn, .. } = next(session) else { panic!("a turn comes next") };
    (game, turn)
}

#[test]
fn humans_act_in_seat_order_and_the_recording_resumes_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games/one.replay");
    let mut session = begun(game::Setup::new(Mode::Hotseat, 3), &[None, None, Some(Strength::Weak)], &path);
    assert!(!session.can_act(SECOND) && !path.exists());
    session.act(Seat::FIRST, Action::Plant(Direction::East));
    assert_eq!(session.status().waiting_for, [SECOND]);
    session.act(SECOND, Action::Move(Direction::North));
    let (game, turn) = played(&mut session);
    assert_eq!(turn.action(SECOND), Action::Move(Direction::North));
    session.say(Some(SECOND), "hello");
    assert!(matches!(next(&mut session), Update::Message(message) if message.name == "Yellow"));
    assert_eq!(Replay::open(&path, &Store::default()).unwrap().turns, [(turn, game.digest())]);

    let mut resumed = Local::resume(path.clone(), None, Vec::new(), path, EngineSettings::default());
    assert!(matches!(next(&mut resumed), Update::Passed(_)));
    assert!(matches!(next(&mut resumed), Update::Replaced(same) if same.digest() == game.digest()));
    assert!(matches!(next(&mut resumed), Update::Message(message) if message.text == "hello"));
}

#[test]
fn a_player_who_runs_out_of_time_waits() {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = game::Setup::new(Mode::Hotseat, 2);
    setup.settings.turn_timeout_ms = 1;
    let mut session = begun(setup, &[], &folder.path().join("game"));
    assert_eq!(played(&mut session).1, SealedTurn::default());
}

#[test]
fn a_cancelled_leap_costs_no_turn() {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = game::Setup::new(Mode::Hotseat, 1);
    // A fuzzy rule that fills the grid has no short cut.
    setup.settings.rule = "B0(50)3/S23:T64,64".parse().unwrap();
    setup.settings.generation_limit = 0;
    let mut session = begun(setup, &[], &folder.path().join("game"));
    session.act(Seat::FIRST, Action::Leap(u64::MAX));
    assert!(session.status().leap.is_some());
    session.cancel_leap();
    assert!(matches!(next(&mut session), Update::Problem(_)));
    session.act(Seat::FIRST, Action::WAIT);
    assert_eq!(played(&mut session).0.turns(), 1);
}

#[test]
fn a_game_that_cannot_be_recorded_says_so_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = begun(game::Setup::new(Mode::Hotseat, 1), &[], folder.path());
    session.act(Seat::FIRST, Action::WAIT);
    let update = next(&mut session);
    assert!(matches!(update, Update::Message(notice) if notice.text.contains("no longer recorded")));
    assert_eq!(played(&mut session).0.turns(), 1);
}

#[test]
fn turns_that_are_taken_back_leave_the_recording_even_if_one_was_still_on_its_way() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let mut session = begun(game::Setup::new(Mode::Frontier, 2), &[None, Some(Strength::Weak)], &path);
    session.act(Seat::FIRST, Action::WAIT);
    let (kept, first_turn) = played(&mut session);
    session.act(Seat::FIRST, Action::Plant(Direction::East));
    session.rewind(kept.clone());
    assert!(matches!(next(&mut session), Update::Replaced(game) if game.digest() == kept.digest()));
    session.act(Seat::FIRST, Action::Move(Direction::South));
    let (game, turn) = played(&mut session);
    let recorded = Replay::open(&path, &Store::default()).unwrap().turns;
    assert_eq!(recorded, [(first_turn, kept.digest()), (turn, game.digest())]);
    assert!(!begun(game::Setup::new(Mode::Hotseat, 2), &[], &path).can_rewind());
}
