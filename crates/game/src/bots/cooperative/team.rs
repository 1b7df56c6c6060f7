//! What the bot does differently when it has teammates, who may be people.
//!
//! Its plans take them to wait. So it checks again before it hatches, leaves one job to each player, and agrees
//! to their leaps.

use super::rollout::Rollout;
use crate::HOME_HORIZON;
use crate::bots::leaps::refused_seats;
use crate::{Action, Event, Game, Seat, Square};

/// The turns of a level for which the eater is left to a teammate.
pub(super) const GUARD_TURNS: u64 = 110;
/// The most turns that it waits for a teammate to hatch first.
const HATCH_TURNS: u32 = 12;
/// How often it asks for one leap. A teammate may be building a gun.
const LEAP_REQUESTS: u32 = 100;

/// Who builds the eater.
pub(super) fn guard(game: &Game) -> Option<Seat> {
    game.seats_in().last()
}

/// Who shoots at a fortress. Two guns on one line of fire would wreck each other.
pub(super) fn gunner(game: &Game) -> Option<Seat> {
    game.seats_in().next()
}

/// What to do with a plan's next action.
pub(super) enum Review {
    Go,
    Wait,
    Instead(Vec<Action>),
}

#[derive(Default)]
pub(super) struct Teamwork {
    /// Whose leaps were refused in the last turn.
    refused: Vec<Seat>,
    /// The plan's leap that has been asked for, and how often.
    asking: Option<(Action, u32)>,
    /// Whether its last action only agreed to another's leap.
    has_agreed: bool,
    hatch_delay: u32,
}

impl Teamwork {
    pub fn observe(&mut self, events: &[Event]) {
        self.refused = refused_seats(events);
    }

    /// It agrees in every other turn at most if it is refused too, so that two bots do not keep each other agreeing.
    pub fn should_agree_to_leap(&mut self, game: &Game, seat: Seat) -> bool {
        let was_refused = self.refused.contains(&seat);
        let is_asked = self.refused.iter().any(|&other| other != seat) && !(self.has_agreed && was_refused);
        let has_own_leap = self.asking.is_some() && was_refused;
        self.has_agreed = is_asked && !has_own_leap && game.seeds().next().is_none();
        self.has_agreed
    }

    pub fn leap_to_repeat(&mut self, seat: Seat) -> Option<Action> {
        let (leap, times) = self.asking.take()?;
        self.asking = (self.refused.contains(&seat) && times < LEAP_REQUESTS).then_some((leap, times + 1));
        self.asking.map(|(leap, _)| leap)
    }

    pub async fn review(&mut self, game: &Game, seat: Seat, action: Action) -> Review {
        match action {
            _ if game.seats_in().count() == 1 => Review::Go,
            Action::Leap(_) => {
                self.asking = Some((action, 1));
                Review::Go
            }
            Action::Hatch
                if game.seeds().any(|(_, owner)| owner < seat) && self.hatch_delay < HATCH_TURNS =>
            {
                self.hatch_delay += 1;
                Review::Wait
            }
            Action::Hatch => {
                self.hatch_delay = 0;
                take_back_if_harmful(game, seat).await.map_or(Review::Go, Review::Instead)
            }
            _ => Review::Go,
        }
    }
}

/// The actions that harvest a seat's seeds again, if hatching them would now cost home.
async fn take_back_if_harmful(game: &Game, seat: Seat) -> Option<Vec<Action>> {
    let mut plan = Rollout::new(game, seat);
    let is_harmless = match plan.clone().then(Action::Hatch).await {
        Some(hatched) => hatched.is_won() || hatched.keeps_home(HOME_HORIZON).await,
        None => false,
    };
    if is_harmless || !plan.keeps_home(HOME_HORIZON).await {
        return None;
    }
    let own: Vec<Square> = plan.game.seeds().map(|(square, _)| square).collect();
    for square in own {
        plan = plan.walk(square, 64).await?.then(Action::Harvest).await?;
    }
    let is_taken_back = plan.game.seeds().next().is_none();
    is_taken_back.then_some(plan.actions)
}
