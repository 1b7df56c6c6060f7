//! Turns that are played on a copy of the game, and noted down to be repeated.

use crate::blueprint::{Blueprint, Builder, Step, Walk};
use crate::{Action, Game, Phase, SealedTurn, Seat, Square};
use engine::Control;

/// A copy of the game, with the actions played on it so far. A step that fails or loses the level gives
/// `None`, and steps after a win do nothing.
#[derive(Clone)]
pub(super) struct Rollout {
    pub game: Game,
    pub seat: Seat,
    pub actions: Vec<Action>,
}

impl Rollout {
    pub fn new(game: &Game, seat: Seat) -> Self {
        let mut game = game.clone();
        // A teammate's seeds would stop every leap of the plan, and they will be hatched by then.
        if game.players().len() > 1 {
            game.state.seeds.retain(|_, owner| *owner == seat);
        }
        Self { game, seat, actions: Vec::new() }
    }

    pub fn position(&self) -> Square {
        self.game.players()[self.seat.index()].position
    }

    pub fn seeds(&self) -> u32 {
        self.game.available_seeds(self.seat)
    }

    pub fn is_won(&self) -> bool {
        self.game.is_level_won()
    }

    pub async fn then(mut self, action: Action) -> Option<Self> {
        if !self.is_won() {
            // Teammates are taken to wait, and to agree to every leap.
            let mut turn = SealedTurn::all(if let Action::Leap(_) = action { action } else { Action::WAIT });
            turn.set(self.seat, action);
            self.game.play_async(&turn, &Control::default()).await.ok()?;
            self.actions.push(action);
        }
        (self.game.phase() == Phase::Playing || self.is_won()).then_some(self)
    }

    pub async fn then_all(mut self, actions: impl IntoIterator<Item = Action>) -> Option<Self> {
        for action in actions {
            self = self.then(action).await?;
        }
        Some(self)
    }

    /// Walks towards a square until it is there, can go no farther, or has taken `most` turns.
    pub async fn walk(mut self, goal: Square, most: u64) -> Option<Self> {
        let mut walk = Walk::new(goal);
        for _ in 0..most {
            let Step::Act(action) = walk.next(&self.game, self.seat) else { break };
            self = self.then(action).await?;
        }
        Some(self)
    }

    /// Plants some squares and hatches them.
    pub async fn build(mut self, squares: &[Square]) -> Option<Self> {
        if squares.is_empty() {
            return None;
        }
        let (blueprint, corner) = Blueprint::of_squares(squares);
        let mut builder = Builder::new(&self.game, self.seat, &blueprint, corner);
        while !self.is_won() {
            match builder.next(&self.game) {
                Step::Act(action) => self = self.then(action).await?,
                Step::Done => break,
                Step::Stopped(_) => return None,
            }
        }
        Some(self)
    }

    /// Whether home would still stand after some generations more.
    pub async fn keeps_home(&self, generations: u64) -> bool {
        let Some(home) = self.game.level().home else { return true };
        let mut future = self.game.universe().clone();
        future.advance_async(generations.into(), &Control::default()).await.is_ok()
            && home
                .squares()
                .all(|square| future.pattern().cell(&square.point()) == self.game.color(self.seat))
    }
}
