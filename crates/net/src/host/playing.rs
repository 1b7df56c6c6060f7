//! The turn that is being played. The host asks for it to be played elsewhere, and goes on serving meanwhile.
//!
//! Any player can cancel a leap. No turn is then played, and everyone acts again.

use engine::Control;
use game::{PlayedTurn, SealedTurn, TurnRequest};

use super::Host;
use crate::Time;
use crate::protocol::ToClient;

/// The turn that the host waits for. Dropping it stops the computation.
pub(super) struct PendingTurn {
    /// A bit for each seat whose own action is in the turn.
    taken: u8,
    is_leap: bool,
    control: Control,
}

impl Drop for PendingTurn {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

impl Host {
    pub(super) fn request_turn(&mut self, turn: SealedTurn, taken: u8, is_leap: bool) {
        if is_leap {
            log::info!("a leap begins after turn {}", self.log.turns.len());
            self.clock.leaping = Some(self.next_turn());
        }
        let control = Control::default();
        self.request = Some(TurnRequest::new(&mut self.game, turn, control.clone()));
        self.pending = Some(PendingTurn { taken, is_leap, control });
    }

    fn leap(&self) -> Option<&PendingTurn> {
        self.pending.as_ref().filter(|pending| pending.is_leap)
    }

    /// How much of a leap is done. It is 100 only if there is none.
    pub(super) fn leap_percent(&self) -> u8 {
        self.leap().map_or(100, |leap| (leap.control.progress() * 99.0) as u8)
    }

    /// Logs and sends a turn that has been played, and opens the next.
    pub(super) fn receive_played(&mut self, now: Time, PlayedTurn { game, turn, events }: PlayedTurn) {
        // If another turn has been asked for since, this one was cancelled.
        if self.request.is_some() {
            return;
        }
        let Some(PendingTurn { taken, is_leap, .. }) = self.pending.take() else { return };
        // A client hears nothing while it computes a leap, so it learns first that it is too late to cancel.
        self.publish_roster(now, true);
        match events {
            Err(game::Error::Engine(error @ engine::Error::OutOfMemory { .. })) if is_leap => {
                self.announce(&format!("The leap was a wait: {error}."));
                return self.request_turn(SealedTurn::default(), taken, false);
            }
            Err(error) => return self.end(&format!("the host cannot go on: {error}")),
            Ok(_) => {}
        }
        let digest = game.digest();
        if let Err(error) = self.log.add_turn(turn, digest, game.board().store()) {
            return self.end(&format!("the host cannot go on: {error}"));
        }
        log::trace!("turn {} has the digest {digest}", game.turns());
        self.game = game;
        self.snapshot = None;
        self.broadcast(&ToClient::Turn { turn: (&turn).into(), digest: digest.0.to_le_bytes(), taken });
        self.open_turn(now);
    }

    /// A guest asks to cancel the leap that follows `turns` turns. The players may, and so may the person who hosts.
    pub(super) fn cancel_leap_for(&mut self, now: Time, at: usize, turns: u64) {
        let guest = &self.guests[at];
        if turns == self.next_turn() && (self.is_in(guest) || guest.token == self.owner) {
            self.cancel_leap(now, &format!("{} cancelled the leap.", guest.name));
        }
    }

    /// A player who has left or is away can no longer cancel a leap, so the others must not be stuck in it.
    pub(super) fn cancel_leap_if_player_is_missing(&mut self, now: Time) {
        let missing = self.guests.iter().find(|guest| self.is_in(guest) && (guest.has_left || guest.away));
        if self.leap().is_some()
            && let Some(guest) = missing
        {
            self.cancel_leap(now, &format!("The leap was cancelled, because {} is not here.", guest.name));
        }
    }

    fn cancel_leap(&mut self, now: Time, notice: &str) {
        let Some(leap) = self.pending.take_if(|pending| pending.is_leap) else { return };
        self.request = None;
        self.clock.leaping = None;
        self.clock.opened = now;
        self.broadcast(&ToClient::LeapCancelled { taken: leap.taken });
        self.announce(notice);
    }
}
