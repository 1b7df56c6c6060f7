//! A leap, which can take any time. The host asks for it to be computed elsewhere, and goes on serving meanwhile.
//!
//! Any player can cancel it. No turn is then played, and everyone acts again.

use super::Host;
use crate::Time;
use crate::protocol::ToClient;
use engine::Control;
use game::{Event, Game, SealedTurn};

/// The leap that the host waits for. Dropping it stops the computation.
pub(super) struct Pending {
    number: u64,
    turn: SealedTurn,
    /// A bit for each seat whose own action is in the turn.
    taken: u8,
    control: Control,
    is_requested: bool,
}

impl Pending {
    /// How much is done. It is below 100.
    pub fn percent(&self) -> u8 {
        (self.control.progress() * 99.0) as u8
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// A leap to be computed, on any thread.
pub(crate) struct Request {
    number: u64,
    game: Game,
    turn: SealedTurn,
    control: Control,
}

/// What [`Host::finish_leap`] takes.
pub(crate) struct Computed {
    number: u64,
    game: Game,
    played: Result<Vec<Event>, game::Error>,
}

impl Request {
    /// Computes it under another control than the host's.
    #[cfg(any(test, fuzzing))]
    pub fn compute_under(self, control: &Control) -> Computed {
        Self { control: control.clone(), ..self }.compute()
    }

    pub fn compute(mut self) -> Computed {
        let played = self.game.play_with(&self.turn, &self.control);
        Computed { number: self.number, game: self.game, played }
    }
}

impl Host {
    pub(super) fn begin_leap(&mut self, turn: SealedTurn, taken: u8) {
        let open = self.log.turns.len() as u64;
        log::info!("a leap begins after turn {open}");
        self.leaps_begun += 1;
        self.clock.leaping = Some(open);
        let control = Control::default();
        self.leap = Some(Pending { number: self.leaps_begun, turn, taken, control, is_requested: false });
    }

    /// The leap that is to be computed now. Each is given once.
    pub(crate) fn take_leap_request(&mut self) -> Option<Request> {
        let leap = self.leap.as_mut().filter(|leap| !leap.is_requested)?;
        leap.is_requested = true;
        Some(Request {
            number: leap.number,
            game: self.game.clone(),
            turn: leap.turn,
            control: leap.control.clone(),
        })
    }

    /// Goes on from a leap's result, unless that leap was cancelled.
    pub(crate) fn finish_leap(&mut self, now: Time, Computed { number, game, played }: Computed) {
        let Some(leap) = self.leap.take_if(|leap| leap.number == number) else { return };
        // A client hears nothing while it computes the leap, so it learns first that it is too late to cancel.
        self.publish(now, true);
        if let Err(game::Error::Engine(error @ engine::Error::OutOfMemory { .. })) = played {
            self.announce(&format!("The leap was a wait: {error}."));
            let wait = SealedTurn::default();
            let played = self.game.play(&wait);
            self.conclude(now, wait, leap.taken, played);
        } else {
            self.game = game;
            self.conclude(now, leap.turn, leap.taken, played);
        }
    }

    /// A guest asks to cancel the leap that follows `turns` turns. The players may, and so may the person who hosts.
    pub(super) fn cancel_leap_for(&mut self, now: Time, at: usize, turns: u64) {
        let guest = &self.guests[at];
        if turns == self.log.turns.len() as u64 && (self.is_in(guest) || guest.token == self.owner) {
            self.cancel_leap(now, &format!("{} cancelled the leap.", guest.name));
        }
    }

    /// One who has left or is away can no longer cancel it, and must not leave the others with it.
    pub(super) fn cancel_leap_if_player_is_missing(&mut self, now: Time) {
        let missing = self.guests.iter().find(|guest| self.is_in(guest) && (guest.gone || guest.away));
        if let (Some(_), Some(guest)) = (&self.leap, missing) {
            self.cancel_leap(now, &format!("The leap was cancelled, because {} is not here.", guest.name));
        }
    }

    fn cancel_leap(&mut self, now: Time, notice: &str) {
        let Some(leap) = self.leap.take() else { return };
        self.clock.leaping = None;
        self.clock.opened = now;
        self.broadcast(&ToClient::LeapCancelled { taken: leap.taken });
        self.announce(notice);
    }
}
