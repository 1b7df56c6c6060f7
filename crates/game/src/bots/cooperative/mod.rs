//! The bot for the modes that are played against the map.
//!
//! It plays a few turns on a copy of the game, and then repeats the best that it found for real. Enemies
//! within walking distance are attacked at [`close_range`], and the others at [`long_range`].

mod close_range;
mod long_range;
mod prepare;
mod rollout;
mod scan;
mod team;

use std::collections::VecDeque;

use rollout::Rollout;

use super::Strength;
use crate::blueprint::distance;
use crate::{Action, Event, Game, Phase, Seat};

/// The most long-range attacks planned in one try at a level, since each costs many long leaps.
const MAX_LONG_ATTACKS: u32 = 3;
/// The longest walk, even when nothing limits the turns.
const MAX_WALK: u64 = 5000;

/// Plays frontier and classic conquest, and challenges.
pub(super) struct CooperativeBot {
    strength: Strength,
    plan: VecDeque<Action>,
    /// The turn, and the turn of the level, for which the plan's next action is meant.
    due: (u64, u64),
    guarded: bool,
    long_attacks: u32,
    team: team::Teamwork,
}

impl CooperativeBot {
    pub fn new(strength: Strength) -> Self {
        Self {
            strength,
            plan: VecDeque::new(),
            due: (0, 0),
            guarded: false,
            long_attacks: 0,
            team: team::Teamwork::default(),
        }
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
        let is_left_to_teammate = team::guard(game) != Some(seat) && game.level_turns() < team::GUARD_TURNS;
        if is_left_to_teammate && game.bare_guards().next().is_some() {
            return None;
        }
        if !self.guarded && !is_left_to_teammate {
            self.guarded = true;
            if let Some(guard) = prepare::guard(&now).await {
                return Some(guard);
            }
        }
        let reach = game.turns_left().into_iter().chain(game.generations_left()).fold(MAX_WALK, u64::min);
        match scan::nearest_enemy(game, now.position()) {
            Some(enemy) if distance(game.settings().arena(), now.position(), enemy) >= reach => {
                self.long_attacks += 1;
                if self.long_attacks <= MAX_LONG_ATTACKS && team::gunner(game) == Some(seat) {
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
        if self.team.should_agree_to_leap(game, seat) {
            // The shortest leap that anyone asks for is the one that is made.
            return Action::Leap(u64::MAX);
        } else if let Some(leap) = self.team.leap_to_repeat(seat) {
            return leap;
        }
        if self.plan.is_empty() {
            let found = self.think(game, seat).await;
            // If no plan was found, the board needs time to change.
            self.plan = found.map_or_else(|| vec![Action::WAIT; 8], |plan| plan.actions).into();
        }
        let action = self.plan.pop_front().unwrap_or(Action::WAIT);
        match self.team.review(game, seat, action).await {
            team::Review::Go => action,
            team::Review::Wait => {
                self.plan.push_front(action);
                Action::WAIT
            }
            team::Review::Instead(actions) => {
                self.plan = actions.into();
                self.plan.pop_front().unwrap_or(Action::WAIT)
            }
        }
    }

    pub fn observe(&mut self, events: &[Event]) {
        self.team.observe(events);
    }
}
