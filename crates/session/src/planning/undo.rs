//! The moments that a player can go back to: one before each thing that they asked for.

use std::collections::VecDeque;

use super::leap::LeapChoice;
use game::Game;

const MAX_STEPS: usize = 500;

#[derive(Default)]
pub struct UndoSteps(VecDeque<(Game, LeapChoice)>);

impl UndoSteps {
    /// Notes the game as it is before an order.
    pub fn mark(&mut self, game: &Game, leap: &LeapChoice) {
        self.0.pop_back_if(|(last, _)| last.turns() == game.turns());
        if self.0.len() == MAX_STEPS {
            self.0.pop_front();
        }
        self.0.push_back((game.clone(), leap.clone()));
    }

    /// A win is kept for good.
    pub fn has_any(&self, game: &Game) -> bool {
        !game.is_level_won() && self.0.front().is_some_and(|(first, _)| first.turns() < game.turns())
    }

    /// The game before the last order that has had an effect.
    pub fn take(&mut self, game: &Game) -> Option<(Game, LeapChoice)> {
        if !self.has_any(game) {
            return None;
        }
        self.0.retain(|(step, _)| step.turns() < game.turns());
        self.0.pop_back()
    }
}
