//! Planning a round of a siege on the play screen. Its board and its tools take the place of the generator's.

mod board;
mod tools;

use std::time::Duration;

pub(super) use board::show as board;
pub(super) use tools::{advice, show as tools};

use super::keys::{PlayCommand, SiegeCommand};
use super::state::PlayState;
use game::{Action, Square, siege};
use session::planning::siege::RoundPlan;

/// With this much time left, the orders so far are handed in, so that they reach the host before its clock runs out.
const HAND_IN: Duration = Duration::from_millis(1200);

impl PlayState {
    /// Whether the player's orders are still open.
    fn is_planning(&self) -> bool {
        let is_awaited = self.player().is_some_and(|seat| self.status.waiting_for.contains(&seat));
        is_awaited && self.orders.typed.is_empty()
    }

    /// Begins a plan for each new round or player, and hands it in when its time is up.
    pub(super) fn update_plan(&mut self) {
        let wanted = self.player().map(|seat| (seat, self.game.turns()));
        let current = self.plan.as_ref().map(|plan| (plan.seat, plan.round));
        if current != wanted {
            self.plan = self.player().map(|seat| RoundPlan::new(&self.game, seat));
            if self.plan.is_some() {
                self.settle_view();
            }
        }
        let margin = HAND_IN.min(Duration::from_millis(self.game.settings().turn_timeout_ms.into()) / 4);
        if self.status.clock.is_some_and(|left| left < margin) {
            self.hand_in();
        }
    }

    fn hand_in(&mut self) {
        if self.is_planning()
            && let Some(plan) = &mut self.plan
        {
            plan.piece = None;
            self.orders.typed.push_back(Action::Orders(plan.orders));
        }
    }

    /// Returns whether the command has a meaning of its own in a siege, and this is one.
    pub(super) fn perform_in_siege(&mut self, command: PlayCommand) -> bool {
        let is_planning = self.is_planning();
        match (command, &mut self.plan) {
            _ if self.game.setup().mode != game::Mode::Siege => return false,
            (PlayCommand::Center, _) => self.settle_view(),
            (PlayCommand::Siege(SiegeCommand::LookAtEnemy), _) => self.look_at_next_side(),
            (PlayCommand::Siege(SiegeCommand::Ready), _) => self.hand_in(),
            (PlayCommand::Siege(SiegeCommand::TakeUp(piece)), Some(plan)) if is_planning => {
                plan.take_up(piece);
                let territory = siege::territory(&self.game, plan.seat);
                if !self.middle_of_view().is_some_and(|middle| territory.grown(64).contains(middle)) {
                    self.settle_view();
                }
            }
            (PlayCommand::Siege(SiegeCommand::Aside(lanes)), Some(plan)) => plan.aside += lanes,
            (PlayCommand::Rotate, Some(plan)) => plan.rotate(&self.game),
            (PlayCommand::Mirror, Some(plan)) => plan.mirror(),
            (PlayCommand::Cancel, Some(plan)) => plan.piece = None,
            (PlayCommand::Undo, Some(plan)) if is_planning => plan.undo(&self.game),
            (PlayCommand::Undo | PlayCommand::Cancel, _) => {}
            _ => return false,
        }
        true
    }

    fn middle_of_view(&self) -> Option<Square> {
        let camera = self.view.field.board.camera();
        Square::at(&camera.cell_at(camera.middle()))
    }

    fn look_at_next_side(&mut self) {
        let middle = self.middle_of_view().unwrap_or_default();
        let territories = self.game.sides_in().map(|side| siege::territory(&self.game, side));
        let mut after_this = territories.clone().skip_while(|territory| !territory.contains(middle)).skip(1);
        if let Some(next) = after_this.next().or(territories.clone().next()) {
            self.view.field.show_territory(next);
        }
    }
}
