//! How far a player's next leap goes: as they chose, as another player offers, or to where their shot lands.

use super::flight::{Flight, Impact};
use crate::Status;
use engine::life::Generations;
use game::{Game, Seat};

const FIRST_LEAP: u64 = 64;
pub const MAX_LEAP: u64 = 1 << 50;
/// A leap to an impact lands this many generations after the first touch, when there is something to see.
const AFTERMATH: u64 = 48;

/// The last ship or stream that was launched.
pub struct Shot {
    pub flight: Flight,
    pub impact: Impact,
    lands: Generations,
}

#[derive(Default)]
pub struct LeapChoice {
    chosen: Option<u64>,
    /// Another player's offer. It stands in for the choice while it is open, so that one key agrees to it.
    offered: Option<u64>,
    follows_shot: bool,
    pub shot: Option<Shot>,
    /// The last flight that reached a fortress's garden.
    pub arrived: Option<Flight>,
}

impl LeapChoice {
    /// The generations that a leap would ask for.
    pub fn length(&self, game: &Game) -> u64 {
        self.until_impact(game).or(self.offered).or(self.chosen).unwrap_or(FIRST_LEAP)
    }

    /// The generations until the shot lands, if the leap follows one.
    pub fn until_impact(&self, game: &Game) -> Option<u64> {
        let left = self.shot.as_ref()?.lands.checked_sub(game.generation())?;
        u64::try_from(left.count()).ok().filter(|&left| left > 0 && self.follows_shot)
    }

    pub fn choose(&mut self, generations: u64) {
        self.chosen = Some(generations.clamp(1, MAX_LEAP));
        self.offered = None;
        self.follows_shot = false;
    }

    /// Notes an offer that has come, changed or gone. One that stays does not undo the player's own choice.
    pub fn follow_offer(&mut self, before: &Status, now: &Status) {
        if now.open_offer() != before.open_offer() {
            self.offered = now.open_offer().map(|(_, generations)| generations.max(1));
        }
    }

    pub fn follow_shot(&mut self, flight: Flight, game: &Game, seat: Seat) {
        self.follows_shot = true;
        self.shot = flight.impact(game, seat).map(|impact| {
            let lands = game.generation() + &(impact.after + AFTERMATH).into();
            Shot { flight, impact, lands }
        });
    }

    /// Where the shot has struck, once it has.
    pub fn take_impact(&mut self, game: &Game) -> Option<Impact> {
        let shot = self.shot.take_if(|shot| shot.lands <= *game.generation())?;
        self.arrived = shot.impact.on_stronghold.then_some(shot.flight);
        self.chosen = shot.flight.is_stream.then_some(16 * FIRST_LEAP);
        Some(shot.impact)
    }
}
