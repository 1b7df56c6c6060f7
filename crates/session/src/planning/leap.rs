//! How far a player's next leap goes: as they chose, as another player offers, or to where their shot lands.

use super::flight::Flight;
use super::impact::{Impact, Launched, Obstacle};
use crate::Status;
use engine::life::Generations;
use game::{Game, Seat};

const FIRST_LEAP: u64 = 64;
pub const MAX_LEAP: u64 = 1 << 50;

/// The last ship or stream that was launched.
#[derive(Clone)]
pub struct Shot {
    pub launched: Launched,
    pub hatched: Generations,
    seat: Seat,
    pub impact: Option<Impact>,
    /// The generation from which the impact is counted.
    pub foreseen: Generations,
}

impl Shot {
    /// The generations since it was hatched.
    pub fn age(&self, game: &Game) -> Option<u64> {
        generations_between(&self.hatched, game.generation())
    }

    /// The generations until the effect of its impact shows.
    fn until_settled(&self, game: &Game) -> Option<u64> {
        Some(self.impact?.settled.saturating_sub(generations_between(&self.foreseen, game.generation())?))
    }
}

pub fn generations_between(earlier: &Generations, later: &Generations) -> Option<u64> {
    later.checked_sub(earlier)?.count().try_into().ok()
}

#[derive(Clone, Default)]
pub struct LeapChoice {
    chosen: Option<u64>,
    /// Another player's offer. It stands in for the choice while it is open, so that one key agrees to it.
    offered: Option<u64>,
    follows_shot: bool,
    pub shot: Option<Shot>,
    /// The last flight, if it met something that was not the player's and cleared nothing.
    pub arrived: Option<Flight>,
}

impl LeapChoice {
    /// The generations that a leap would ask for.
    pub fn length(&self, game: &Game) -> u64 {
        self.until_impact(game).or(self.offered).or(self.chosen).unwrap_or(FIRST_LEAP)
    }

    /// The generations until the shot lands, if the leap follows one.
    pub fn until_impact(&self, game: &Game) -> Option<u64> {
        self.shot.as_ref()?.until_settled(game).filter(|&left| left > 0 && self.follows_shot)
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

    /// To be called in the turn after the hatch.
    pub fn follow_shot(&mut self, launched: Launched, game: &Game, seat: Seat) {
        self.follows_shot = game.settings().assists;
        self.arrived = None;
        let now = game.generation();
        self.shot = Some(Shot { launched, hatched: now.clone(), seat, impact: None, foreseen: now.clone() });
        self.look_again(game);
    }

    /// Makes the forecast anew, after a player has changed the board.
    pub fn look_again(&mut self, game: &Game) {
        if let Some(shot) = &mut self.shot {
            shot.impact = shot.age(game).and_then(|age| shot.launched.impact(game, shot.seat, age));
            shot.foreseen = game.generation().clone();
        }
    }

    /// Where the shot has struck, once it has.
    pub fn take_impact(&mut self, game: &Game) -> Option<Impact> {
        let Shot { launched: Launched { flight, .. }, impact, .. } =
            self.shot.take_if(|shot| shot.until_settled(game) == Some(0))?;
        let is_stopped = impact.is_some_and(|impact| impact.obstacle != Obstacle::OwnCells && !impact.clears);
        self.arrived = is_stopped.then_some(flight);
        if self.follows_shot {
            self.chosen = flight.is_stream.then_some(16 * FIRST_LEAP);
        }
        impact
    }
}
