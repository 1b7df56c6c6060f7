//! The bot for the modes that are played alone.
//!
//! It plays a few turns on a copy of the game, and then repeats the best that it found for real. Enemies
//! within walking distance are attacked at [`close_range`], and the others at [`long_range`].

mod close_range;
mod long_range;
mod prepare;
mod rollout;
mod scan;

use std::collections::VecDeque;

use rollout::Rollout;

use super::Strength;
use crate::blueprint::distance;
use crate::{Action, Game, Phase, Seat};

/// The most long-range attacks planned in one try at a level, since each costs many long leaps.
const MAX_LONG_ATTACKS: u32 = 3;
/// The longest walk, even when nothing limits the turns.
const MAX_WALK: u64 = 5000;

/// Plays frontier and classic conquest, and challenges.
pub(super) struct SoloBot {
    strength: Strength,
    plan: VecDeque<Action>,
    /// The turn, and the turn of the level, for which the plan's next action is meant.
    due: (u64, u64),
    guarded: bool,
    long_attacks: u32,
}

impl SoloBot {
    pub fn new(strength: Strength) -> Self {
        Self { strength, plan: VecDeque::new(), due: (0, 0), guarded: false, long_attacks: 0 }
    }

    async fn think(&mut self, game: &Game, seat: Seat) -> Option<Rollout> {
        let now = Rollout::new(game, seat);
        // A leap needs every seed out of the ground, and a forecast needs to know every cell.
        if game.may_hatch() && game.seeds().any(|(_, owner)| owner == seat) {
            return now.then(Action::Hatch).await;
        }
        if let Some(harvest) = prepare::restock(&now).await {
            return Some(harvest);
        }
        if !self.guarded {
            self.guarded = true;
            if let Some(guard) = prepare::guard(&now).await {
                return Some(guard);
            }
        }
        let reach = game.turns_left().into_iter().chain(game.generations_left()).fold(MAX_WALK, u64::min);
        match scan::nearest_enemy(game, now.position()) {
            Some(enemy) if distance(game.settings().arena(), now.position(), enemy) >= reach => {
                self.long_attacks += 1;
                if self.long_attacks <= MAX_LONG_ATTACKS {
                    long_range::plan(&now, enemy, self.strength).await
                } else {
                    None
                }
            }
            enemy => close_range::plan(&now, enemy, self.strength).await,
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
            let found = self.think(game, seat).await;
            // If no plan was found, the board needs time to change.
            self.plan = found.map_or_else(|| vec![Action::WAIT; 8], |plan| plan.actions).into();
        }
        self.plan.pop_front().unwrap_or(Action::WAIT)
    }
}
