//! Recordings of every file and simulation version. They must open and play the same in every later one, so a
//! file in `tests/golden` is never made again: if this fails, the code is at fault.

use std::fs;
use std::path::Path;

use hashland::engine::Store;
use hashland::game::{Mode, Seat};
use hashland::replay::{Playback, Replay};

/// Each file's name, mode, turns, levels won and last digest.
const KEPT: &[(&str, Mode, u64, u32, &str)] = &[
    ("campaign", Mode::Campaign, 1049, 12, "f9e3910804bbc852"),
    ("challenge", Mode::Challenge, 78, 1, "7e015a946c77deac"),
    ("chat", Mode::Hotseat, 8, 0, "0acf55f7da83d870"),
    ("clearing", Mode::Conquest, 106, 1, "3af1ceb92e213f55"),
    ("conquest", Mode::Conquest, 192, 2, "6610da2defdb6e21"),
    ("frontier", Mode::Frontier, 658, 5, "d3d962390c0e0d0a"),
    ("fuzzy", Mode::Hotseat, 100, 0, "a80faaccc68b908a"),
    ("hotseat", Mode::Hotseat, 120, 0, "97c28a541b038bb8"),
    ("mapped", Mode::Hotseat, 80, 0, "6bbd2a5708cb9ddd"),
    ("plane", Mode::Hotseat, 8, 0, "1b63264eb88800e4"),
    ("private", Mode::Hotseat, 40, 0, "89fc94f02c67eb2f"),
    ("retry", Mode::Conquest, 8, 0, "cf16b09ffffc6485"),
    ("sandbox", Mode::Hotseat, 14, 0, "b4c0178b7dd82892"),
    ("siege", Mode::Siege, 5, 0, "102a5e798dacd716"),
    ("strongholds", Mode::Frontier, 561, 4, "74e2d46b2c25ec3f"),
    ("territory", Mode::Hotseat, 120, 0, "f98700d13ea19bd1"),
    ("together", Mode::Frontier, 640, 4, "e7fc906966c7cf1c"),
];

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden");

fn open(name: &str, store: &Store) -> Replay {
    Replay::open(Path::new(FOLDER).join(format!("{name}.replay")), store).unwrap()
}

#[test]
fn every_kept_recording_plays_to_the_same_end() {
    assert_eq!(fs::read_dir(FOLDER).unwrap().count(), KEPT.len());
    for &(name, mode, turns, levels_won, digest) in KEPT {
        let store = Store::default();
        let mut playback = Playback::new(open(name, &store), &store).unwrap();
        playback.seek(u64::MAX).unwrap_or_else(|error| panic!("{name}: {error}"));
        let game = playback.game();
        assert_eq!(
            (game.setup().mode, game.turns(), game.levels_won(), &*game.digest().to_string()),
            (mode, turns, levels_won, digest),
            "{name}"
        );
    }
}

#[test]
fn a_kept_recording_keeps_its_names_and_chat() {
    let replay = open("chat", &Store::default());
    assert_eq!((&*replay.setup.title, replay.setup.name(Seat::ALL[1])), ("Friday game", "Zoë"));
    let said: Vec<_> = replay
        .messages
        .iter()
        .map(|message| (message.turn, message.seat, &*message.name, &*message.text))
        .collect();
    assert_eq!(
        said,
        [
            (0, Some(Seat::FIRST), "Ada", "good luck"),
            (3, None, "Sam", "just watching ☕"),
            (8, None, "", "Zoë left."),
        ]
    );
}
