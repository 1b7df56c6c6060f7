//! Fuzzing recordings: reading one, writing it again, and playing its turns.
//!
//! An input is a map as a pattern file, and then the records. Checksums and zipping are added here,
//! or no mutation would get past them.

use super::{Message, Replay, frames};
use crate::siege::{Order, Orders};
use crate::{Action, Digest, Direction, Game, Map, Mode, SealedTurn, Seat, Setup, Square};
use engine::fuzz::{STORE, Target, joined, records, with_timeout};
use formats::ReadOptions;

pub const TARGETS: &[Target] = &[Target { name: "replay", seeds, check }];

fn seeds() -> Vec<Vec<u8>> {
    let actions = [
        Action::Plant(Direction::East),
        Action::Move(Direction::East),
        Action::Harvest,
        Action::Hatch,
        Action::Stasis,
        Action::Leap(300),
        Action::Proceed,
        Action::Choose(1),
        Action::Orders(Orders::default().with(Order::try_from(0x9_0c02).unwrap()).unwrap()),
        Action::Surrender,
    ];
    let seed = |(mode, _): (Mode, &str)| {
        let mut setup = Setup::new(mode, if mode.is_solo() { 1 } else { 2 });
        if matches!(mode, Mode::Hotseat | Mode::Challenge) {
            let seeds = vec![(Square::new(3, 4), Seat::FIRST)];
            setup.map = Some(Map { seeds, turn_budget: Some(9), ..Map::new(STORE.empty()) });
        }
        let mut replay = Replay::new(setup);
        replay.turns = actions.map(|action| (SealedTurn::of(&[action; 2]), Digest(1))).into();
        replay.messages.push(Message::new(1, Some(Seat::FIRST), "Red", "Hello"));
        let mut file = Vec::new();
        replay.write(&mut file).unwrap();
        let mut frames = frames::FrameReader::new(&file[..]).unwrap();
        let mut records = vec![b"x=3,y=2,rule=HackOfLife\n2C$2C9.3D!".to_vec()];
        while let frames::NextFrame::Record(record) = frames.next().unwrap() {
            records.push(record);
        }
        joined(&records)
    };
    Mode::NAMED.map(seed).into()
}

fn check(input: &[u8]) -> bool {
    let _ = Replay::read(&[&frames::preamble(), input].concat()[..], &STORE);
    let mut records = records(input);
    let cells = records.next().unwrap_or_default();
    let file: Vec<u8> = frames::preamble().into_iter().chain(records.flat_map(frames::frame)).collect();
    let Ok(mut replay) = Replay::read(&file[..], &STORE) else { return false };
    let mut copy = Vec::new();
    replay.write(&mut copy).unwrap();
    let copy = Replay::read(&copy[..], &STORE).unwrap();
    assert_eq!((&copy.setup, &copy.turns, &copy.messages), (&replay.setup, &replay.turns, &replay.messages));

    if let Some(map) = &mut replay.setup.map {
        let Ok(cells) = formats::read(cells, "map", &ReadOptions::new(STORE.clone())) else { return false };
        map.pattern = cells.universe.pattern().clone();
    }
    let Ok(mut game) = Game::new(replay.setup, &STORE) else { return false };
    with_timeout(|control| {
        replay.turns.iter().all(|(turn, _)| game.play_with(turn, control).map(|_| game.digest()).is_ok())
    })
}

#[test]
fn every_target_accepts_its_seeds() {
    engine::fuzz::check_seeds(TARGETS);
}
