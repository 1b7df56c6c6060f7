//! What the players at one window have asked for and the game has yet to do.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::queue::Queue;
use crate::Status;
use game::{Action, Event, Game, Rules, SealedTurn, Seat};

/// A key that is held down must not leave the generator running on after its release.
const MAX_TYPED: usize = 6;
/// About twice the turns that five bots take at worst to finish their builds.
const MAX_LEAP_RETRIES: u32 = 20;

/// Indexed by seat, it gives that seat's queue.
#[derive(Default)]
pub struct OrderQueues {
    queues: [Queue; 6],
    /// Keys that were pressed ahead of their turn. Each goes to whoever has the keyboard by then.
    pub typed: VecDeque<Action>,
    leap_retries: u32,
}

impl Index<Seat> for OrderQueues {
    type Output = Queue;

    fn index(&self, seat: Seat) -> &Queue {
        &self.queues[seat.index()]
    }
}

impl IndexMut<Seat> for OrderQueues {
    fn index_mut(&mut self, seat: Seat) -> &mut Queue {
        &mut self.queues[seat.index()]
    }
}

pub fn has_planted(game: &Game, seat: Seat) -> bool {
    game.seeds().any(|(_, owner)| owner == seat)
}

/// A person who has a seed planted. Unlike a bot, they do not hatch just because a leap is asked for.
pub fn person_with_seeds(game: &Game, status: &Status) -> Option<Seat> {
    let is_bot = |seat: &Seat| status.presence.get(seat.index()).is_some_and(|presence| presence.bot);
    game.seeds().map(|(_, owner)| owner).find(|owner| !is_bot(owner))
}

impl OrderQueues {
    pub fn clear(&mut self) {
        self.queues.iter_mut().for_each(Queue::clear);
        self.typed.clear();
    }

    /// Takes a key's action. One that the rules would turn into a wait is refused, so that it costs no turn.
    pub fn press(
        &mut self,
        action: Action,
        seat: Seat,
        game: &Game,
        status: &Status,
    ) -> Result<(), &'static str> {
        let rules = game.settings().rules;
        let has_no_seeds = game.settings().starting_seeds > 0 && game.players()[seat.index()].seeds == 0;
        if self[seat].is_running() || matches!(action, Action::Move(_) | Action::Plant(_) | Action::Surrender)
        {
            self[seat].clear();
        }
        let is_next = self[seat].is_empty() && self.typed.is_empty() && status.waiting_for.contains(&seat);
        match action {
            Action::Stasis if rules != Rules::Sandbox => Err("Stasis is only for a sandbox."),
            Action::Harvest if rules == Rules::Extermination => Err("These rules have no harvesting."),
            Action::Plant(_) if is_next && has_no_seeds => Err("You have no seeds in store."),
            Action::Hatch if is_next && !has_planted(game, seat) => {
                Err("You have no seeds planted to hatch.")
            }
            // Another player's seed is no reason to refuse: a bot hatches only once it has been asked to leap.
            Action::Leap(_) if is_next && has_planted(game, seat) => {
                Err("No leap while a seed is planted. Hatch or harvest it first.")
            }
            Action::Leap(_)
                if is_next && game.setup().sides() == 1 && person_with_seeds(game, status).is_some() =>
            {
                Err("No leap while a teammate has a seed planted. They must hatch first.")
            }
            _ => {
                self.typed.push_back(action);
                self.typed.truncate(MAX_TYPED);
                Ok(())
            }
        }
    }

    /// Asks for a leap again while only bots have not agreed, since a bot hatches its seeds before it agrees.
    ///
    /// It removes the refusals that the player need not hear of. The error is why the bots will not leap.
    pub fn retry_leap(
        &mut self,
        game: &Game,
        status: &Status,
        turn: &SealedTurn,
        events: &mut Vec<Event>,
    ) -> Result<(), &'static str> {
        let is_bot = |seat: &Seat| status.presence.get(seat.index()).is_some_and(|presence| presence.bot);
        let (bots, people): (Vec<Seat>, Vec<Seat>) = game.seats_in().partition(is_bot);
        // In a timed net game the host keeps an offer standing.
        let stands = status.network.is_some() && game.settings().turn_timeout_ms > 0;
        let has_asked = |&seat: &Seat| events.contains(&Event::LeapRefused(seat)) && !has_planted(game, seat);
        let is_up_to_bots = !stands && !bots.is_empty() && !people.is_empty() && people.iter().all(has_asked);
        // An offer that stands has not been refused, and the banner tells of it.
        let is_open = stands && !game.seats_in().all(|seat| events.contains(&Event::LeapRefused(seat)));
        let was_refused = people.iter().any(|&seat| events.contains(&Event::LeapRefused(seat)));
        let is_quiet =
            |seat| is_up_to_bots || bots.contains(&seat) || is_open && status.local.contains(&seat);
        events.retain(|event| !matches!(*event, Event::LeapRefused(seat) if is_quiet(seat)));

        let retries = std::mem::take(&mut self.leap_retries);
        if !is_up_to_bots {
            if game.setup().sides() == 1 && was_refused && !stands && retries == 0 {
                self.ask_teammates_again(game, status, turn);
                events.retain(|event| self.leap_retries == 0 || !matches!(event, Event::LeapRefused(_)));
            }
            return Ok(());
        }
        let objection = bots.iter().find_map(|&bot| game::longest_leap(game, bot).err());
        let gave_up = (retries == MAX_LEAP_RETRIES).then_some("they are busy, or in danger");
        if let Some(reason) = objection.or(gave_up) {
            self.typed.clear();
            return Err(reason);
        }
        self.leap_retries = retries + 1;
        for seat in people.into_iter().filter(|seat| status.local.contains(seat)) {
            self[seat].repeat(turn.action(seat));
        }
        Ok(())
    }

    /// A teammate who lets the turns pass could not know of a leap before its turn. So it is asked for once more,
    /// and then they agree.
    fn ask_teammates_again(&mut self, game: &Game, status: &Status, turn: &SealedTurn) {
        let is_leap = |action: &Action| matches!(action, Action::Leap(_));
        let asked = game.seats_in().map(|seat| turn.action(seat)).find(is_leap);
        if let (Some(leap), None) = (asked, game.seeds().next()) {
            self.leap_retries = 1;
            for &seat in &status.local {
                if is_leap(&turn.action(seat)) || self[seat].is_running() {
                    self[seat].repeat(leap);
                }
            }
        }
    }
}
