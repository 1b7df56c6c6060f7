//! Reads a recording, plays it through, and tells what happened.
//!
//! `cargo run --release --example replay -- [FILE]`
//!
//! Without a file, it first records a short game between two bots.

use std::error::Error;
use std::process::ExitCode;

use hashland::engine::Store;
use hashland::game::{Event, Game, Mode, Phase, SealedTurn, Setup, Strength};
use hashland::replay::{Playback, Replay};

/// The bytes of a recording. A `Recorder` would write them to a file as the game goes.
fn record(store: &Store) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut setup = Setup::new(Mode::Hotseat, 2);
    setup.settings.generation_limit = 80;
    let mut replay = Replay::new(setup.clone());
    let mut game = Game::new(setup, store)?;
    let mut bots = [Strength::Weak.bot(), Strength::Strong.bot()];
    while game.phase() == Phase::Playing {
        let mut turn = SealedTurn::default();
        for seat in game.seats_in() {
            turn.set(seat, bots[seat.index()].act(&game, seat));
        }
        game.play(&turn)?;
        replay.turns.push((turn, game.digest()));
    }
    let mut bytes = Vec::new();
    replay.write(&mut bytes)?;
    Ok(bytes)
}

fn run() -> Result<(), Box<dyn Error>> {
    let store = Store::default();
    let replay = match std::env::args_os().nth(1) {
        Some(path) => Replay::open(&path, &store).map_err(|error| format!("{}: {error}", path.display()))?,
        None => Replay::read(&record(&store)?[..], &store)?,
    };
    let setup = replay.setup.clone();
    println!("{:?} under {}, {} turns", setup.mode, setup.settings.rule, replay.turns.len());
    for message in &replay.messages {
        println!("turn {}: [{}] {}", message.turn, message.name, message.text);
    }

    // Each step is checked against the digest that was recorded with it.
    let mut playback = Playback::new(replay, &store)?;
    while let Some(events) = playback.step()? {
        for event in events {
            let news = match event {
                Event::Hatched(seat, seeds) => format!("{} hatched {seeds} seeds.", setup.name(seat)),
                Event::Leapt(generations) => format!("The board leapt {generations} generations."),
                Event::Eliminated(seat, _) => format!("{} is out.", setup.name(seat)),
                Event::Ended(outcome) => outcome.describe(&setup),
                _ => continue,
            };
            println!("turn {}: {news}", playback.position());
        }
    }

    // A playback goes backwards too.
    let last = playback.position();
    for turn in [last / 2, last] {
        playback.seek(turn)?;
        for seat in setup.seats() {
            println!("after turn {turn}, {} had {} cells", setup.name(seat), playback.game().score(seat));
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
