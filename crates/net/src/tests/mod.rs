//! The protocol on virtual time.

mod faults;
#[cfg(feature = "tcp")]
mod gateway;
mod guards;
mod leaps;
mod lobby;
mod privacy;
mod rematch;
mod world;

use super::*;
use engine::Store;
use game::replay::{Playback, Replay};
use game::{Action, Game, Mode, Seat, Setup};
use world::World;

const SECOND: Time = Time::from_secs(1);

fn setup(players: usize, turn_timeout_ms: u32) -> Setup {
    let mut setup = Setup::new(Mode::Hotseat, players);
    setup.settings.turn_timeout_ms = turn_timeout_ms;
    setup.settings.net_hang_ms = 1000;
    setup
}

fn named(name: &str, password: &str) -> Identity {
    Identity { name: name.into(), password: password.into(), ..Identity::default() }
}

fn with_token(token: Option<Token>) -> Identity {
    Identity { tokens: Vec::from_iter(token), ..Identity::default() }
}

fn bytes_of(log: &Replay) -> Vec<u8> {
    let mut bytes = Vec::new();
    log.write(&mut bytes).unwrap();
    bytes
}

/// Writes a log, reads it back, and plays it to its end.
fn replayed(log: &Replay) -> (Replay, Game) {
    let store = Store::default();
    let mut playback = Playback::new(Replay::read(&bytes_of(log)[..], &store).unwrap(), &store).unwrap();
    playback.seek(u64::MAX).unwrap();
    playback.take_over()
}

/// A game that Ann, Bob and so on have started.
fn started(setup: Setup) -> World {
    let players = setup.players.len();
    let mut world = World::new(setup, HostOptions::default(), 1);
    ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"][..players].iter().for_each(|name| _ = world.join_as(name));
    assert!(world.host.has_started());
    world
}

impl World {
    fn client(&mut self, at: usize) -> &mut Client {
        &mut self.players[at].client
    }

    /// Runs with these clients waiting whenever they may act.
    fn play(&mut self, clients: &[usize], time: Time) {
        for _ in 0..time.as_millis() / world::TICK.as_millis() {
            clients.iter().for_each(|&at| self.client(at).act(Action::WAIT));
            self.tick();
        }
    }

    fn turns(&self) -> usize {
        self.host.log().turns.len()
    }

    fn has_said(&self, words: &str) -> bool {
        self.host.log().messages.iter().any(|message| message.text.contains(words))
    }
}
