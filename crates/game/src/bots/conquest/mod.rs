//! The bot for the modes that are played alone.
//!
//! It plays a few turns on a copy of the game, and then repeats the best that it found for real. Enemies
//! within walking reach get a [`skirmish`], and those beyond it a [`siege`].

mod chores;
mod rehearsal;
mod siege;
mod skirmish;
mod survey;

use std::collections::VecDeque;

use rehearsal::Rehearsal;

use super::Strength;
use crate::blueprint::distance;
use crate::{Action, Game, Phase, Seat};

/// The most sieges planned in one try at a level, since each costs many long leaps.
const MAX_SIEGES: u32 = 3;
/// The longest walk, even when nothing limits the turns.
const MAX_WALK: u64 = 5000;

/// Plays frontier and classic conquest, and challenges.
pub(super) struct Conqueror {
    strength: Strength,
    plan: VecDeque<Action>,
    /// The turn, and the turn of the level, for which the plan's next action is meant.
    due: (u64, u64),
    guarded: bool,
    sieges: u32,
}

impl Conqueror {
    pub fn new(strength: Strength) -> Self {
        Self { strength, plan: VecDeque::new(), due: (0, 0), guarded: false, sieges: 0 }
    }

    async fn think(&mut self, game: &Game, seat: Seat) -> Option<Rehearsal> {
        let now = Rehearsal::new(game, seat);
        // A leap needs every seed out of the ground, and a forecast needs to know every cell.
        if game.may_hatch() && game.seeds().any(|(_, owner)| owner == seat) {
            return now.then(Action::Hatch).await;
        }
        if let Some(harvest) = chores::restock(&now).await {
            return Some(harvest);
        }
        if !std::mem::replace(&mut self.guarded, true)
            && let Some(guard) = chores::guard(&now).await
        {
            return Some(guard);
        }
        let reach = game.turns_left().into_iter().chain(game.generations_left()).fold(MAX_WALK, u64::min);
        match survey::nearest_enemy(game, now.position()) {
            Some(enemy) if distance(game.settings().arena(), now.position(), enemy) >= reach => {
                self.sieges += 1;
                if self.sieges <= MAX_SIEGES { siege::plan(&now, enemy, self.strength).await } else { None }
            }
            enemy => skirmish::plan(&now, enemy, self.strength).await,
        }
    }

    pub async fn act(&mut self, game: &Game, seat: Seat) -> Action {
        if game.phase() != Phase::Playing {
            return Action::Proceed;
        }
        if self.due != (game.turns(), game.level_turns()) {
            *self = Self::new(self.strength);
        }
        self.due = (game.turns() + 1, game.level_turns() + 1);
        if self.plan.is_empty() {
            // After a plan that found nothing, the board needs time to change.
            self.plan = self
                .think(game, seat)
                .await
                .map_or_else(|| vec![Action::WAIT; 8], |plan| plan.actions)
                .into();
        }
        self.plan.pop_front().unwrap_or(Action::WAIT)
    }
}
