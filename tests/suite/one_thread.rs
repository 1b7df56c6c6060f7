//! The explorer and a game work with no second thread, as they must in a browser.

use std::time::Duration;

use engine::Store;
use explore::{Runner, library};
use game::{Mode, Phase, Setup, Strength};
use platform::task::{run_pending, without_threads};
use session::{EngineSettings, Local, Session, Update};

/// Gives the tasks a millisecond at a time until `is_done`.
fn frames_until(mut is_done: impl FnMut() -> bool) {
    let has_ended = (0..1_000_000).any(|_| {
        run_pending(Duration::from_millis(1));
        is_done()
    });
    assert!(has_ended);
}

#[test]
fn the_explorer_runs_cancels_and_rewinds_between_frames() {
    without_threads(|| {
        let start = library::find("r-pentomino").unwrap().universe(&Store::default()).unwrap();
        let runner = Runner::new(start);
        let population = || runner.status().snapshot.pattern().population();
        runner.advance(1103.into());
        // Another thread would have finished by now.
        std::thread::sleep(Duration::from_millis(100));
        assert_eq!(population(), 5u8.into());
        frames_until(|| !runner.status().is_busy());
        assert_eq!(population(), 116u8.into());

        // Under this rule the pattern explodes, so the step would never end.
        runner.edit("rule", |universe| universe.set_rule("B2/S".parse().unwrap()));
        runner.advance(u64::MAX.into());
        let mut frames = 0..50;
        frames_until(|| frames.next().is_none());
        assert!(runner.status().is_busy());
        runner.pause();
        frames_until(|| !runner.status().is_busy());

        runner.go_to(explore::Target::At(0.into()));
        frames_until(|| !runner.status().is_busy());
        assert_eq!(population(), 5u8.into());
    });
}

#[test]
fn two_bots_play_the_game_that_they_play_with_threads() {
    let play = || {
        let folder = tempfile::tempdir().unwrap();
        let mut setup = Setup::new(Mode::Hotseat, 2);
        setup.settings.generation_limit = 200;
        let bots = vec![Some(Strength::Medium), Some(Strength::Weak)];
        let mut session = Local::start(setup, bots, folder.path().join("game"), EngineSettings::default());
        let mut last = None;
        while last.is_none() {
            if let Some(Update::Turn { game, .. }) = session.update(Duration::from_millis(5))
                && matches!(game.phase(), Phase::Over(_))
            {
                last = Some((game.turns(), game.digest()));
            }
        }
        last
    };
    assert_eq!(without_threads(play), play());
}
