//! What each command and each click does to the state.

use egui::Context;
use session::planning::leap::MAX_LEAP;

use super::keys::Command;
use super::state::{PlayState, PointerTool};
use crate::ui::game::lobby::Onward;
use game::blueprint::{Journey, within};
use game::{Action, Direction, Kind, Phase, Seat, Square};
use session::Session;
use session::planning::draft::outline;
use session::planning::queue::Job;

const LOOK_STEP: f64 = 0.12;

impl PlayState {
    pub(super) fn perform(&mut self, command: Command, session: &mut dyn Session, context: &Context) {
        let passive =
            [Command::Help, Command::Overview, Command::ZoomIn, Command::ZoomOut].contains(&command);
        if !passive && self.dismiss_briefing() && [Command::Confirm, Command::Cancel].contains(&command) {
            return;
        }
        match command {
            Command::Act(Action::Move(way))
                if self.tool.draft.is_some() || self.view.looking || self.player().is_none() =>
            {
                self.steer(way)
            }
            Command::Act(action) => self.order(action),
            Command::Run if self.player().is_some_and(|seat| self.orders[seat].is_running()) => {
                self.orders.clear()
            }
            Command::Run => self.enqueue(Job::Run(0)),
            Command::Leap => self.order(Action::Leap(self.leap_length())),
            Command::LeapFarther => {
                self.leap.choose((self.leap_length().min(MAX_LEAP) + 1).next_power_of_two())
            }
            Command::LeapNearer => self.leap.choose(self.leap_length().min(MAX_LEAP).next_power_of_two() / 2),
            Command::Walking => self.tool = PointerTool::default(),
            Command::Planting => {
                self.tool = PointerTool { draft: None, click_plants: !self.tool.click_plants }
            }
            Command::Blueprints if self.player().is_some() => self.dialogs.blueprints.open(context),
            Command::Rotate | Command::Mirror | Command::Aim => self.adjust_draft(command),
            Command::Guard => self.guard(),
            Command::Look if !self.view.looking => self.view.looking = true,
            Command::Look | Command::Center => {
                self.view.looking = false;
                self.position().into_iter().for_each(|square| self.view.field.close_in_on(square));
            }
            Command::Overview => self.view.field.fit(&self.game),
            Command::ZoomIn | Command::ZoomOut => self.view.field.board.zoom_step(command == Command::ZoomIn),
            Command::Confirm if self.tool.draft.is_some() => self.build(),
            Command::Confirm
                if matches!(self.game.phase(), Phase::BetweenLevels(_)) && self.seat().is_some() =>
            {
                self.orders.typed = [Action::Proceed].into();
            }
            Command::Confirm => self.messages.wants_chat = self.has_chat(),
            Command::Cancel => self.cancel(session),
            Command::Surrender => self.dialogs.surrendering = self.player().is_some(),
            Command::SaveBitmap => {
                let colors = Seat::ALL.map(|seat| self.view.looks.shown_as(seat.color()));
                self.messages.files.save(&self.game, Kind::Plain { colors });
            }
            Command::SaveChallenge => {
                self.messages
                    .files
                    .save(&self.game, Kind::Challenge { player: self.seat().unwrap_or(Seat::FIRST) });
            }
            Command::LogToFile => {
                self.messages.files.toggle_log().into_iter().for_each(|said| self.tell(said))
            }
            Command::HostOnward => {
                self.dialogs.onward =
                    self.status.network.as_ref().and_then(|network| network.onward.clone()).map(Onward::new);
            }
            Command::Help => self.dialogs.help_open = true,
            Command::Blueprints | Command::Rematch | Command::Review | Command::Menu => {}
        }
    }

    /// Returns whether there was one.
    pub(super) fn dismiss_briefing(&mut self) -> bool {
        let shown = std::mem::take(&mut self.guide.briefing);
        if shown {
            self.settle_view();
        }
        shown
    }

    /// The keys that move the generator move the ghost or the view instead.
    fn steer(&mut self, way: Direction) {
        let (dx, dy) = way.offset();
        match self.tool.draft.as_mut().filter(|_| !self.view.looking) {
            Some(draft) => {
                draft.cursor = draft.cursor.offset(dx, dy).on(self.game.settings().arena());
                self.view.field.keep_in_view(&self.game, draft.cursor);
            }
            None => self.view.field.board.pan([dx, dy].map(|by| by as f64 * LOOK_STEP)),
        }
    }

    pub(super) fn order(&mut self, action: Action) {
        if let Some(seat) = self.player()
            && let Err(refusal) = self.orders.press(action, seat, &self.game, &self.status)
        {
            self.tell(refusal);
        }
    }

    fn enqueue(&mut self, task: Job) {
        if let Some(seat) = self.player() {
            self.view.looking = false;
            self.orders[seat].push(task);
        }
    }

    fn adjust_draft(&mut self, command: Command) {
        let Some((seat, draft)) = self.player().zip(self.tool.draft.as_mut()) else { return };
        match command {
            Command::Rotate => draft.rotate(),
            Command::Mirror => draft.mirror(&self.game, seat),
            _ => {
                draft.aim(&self.game, seat);
                self.show_aimed_draft();
            }
        }
    }

    /// Aiming moves the ghost onto a line, which may be out of view.
    pub(super) fn show_aimed_draft(&mut self) {
        let aimed = self.tool.draft.as_mut().filter(|draft| draft.is_aimed());
        if let Some((seat, draft)) = self.view.looks.own.zip(aimed) {
            let ghost = draft.estimate(&self.game, seat).area();
            self.view.field.show_both(ghost, self.game.players()[seat.index()].position);
        }
    }

    fn build(&mut self) {
        let Some((seat, draft)) = self.player().zip(self.tool.draft.as_mut()) else { return };
        let estimate = draft.estimate(&self.game, seat).clone();
        match estimate.refusal {
            Some(reason) => self.tell(reason.to_string()),
            None => {
                self.tool.draft = None;
                self.enqueue(Job::build(estimate.blueprint, estimate.corner, estimate.flight));
            }
        }
    }

    /// The marks for an eater, while a gun fires at home and they are bare.
    pub(super) fn open_guard(&self) -> Option<&[Square]> {
        let guards = self.game.level().strongholds.iter().map(|stronghold| &stronghold.guard[..]);
        // An eater that is at work lacks a cell or two.
        let is_bare = |guard: &&[Square]| {
            guard.iter().filter(|&&square| !self.game.cell(square).is_alive()).count() > 3
        };
        guards.filter(|_| self.player().is_some()).find(is_bare)
    }

    fn guard(&mut self) {
        if let Some((blueprint, corner)) = self.open_guard().map(outline) {
            self.tool.draft = None;
            self.orders.clear();
            self.enqueue(Job::build(blueprint, corner, None));
        }
    }

    fn cancel(&mut self, session: &mut dyn Session) {
        if self.status.leap.is_some() {
            session.cancel_leap();
        } else if self.tool.draft.take().is_none() {
            self.orders.clear();
            if std::mem::take(&mut self.view.looking) {
                self.settle_view();
            }
            self.tool.click_plants = false;
        }
    }

    pub(super) fn click(&mut self, square: Square, is_primary: bool) {
        if self.dismiss_briefing() {
            return;
        }
        let (arena, position) = (self.game.settings().arena(), self.position());
        match &mut self.tool.draft {
            Some(draft) if is_primary => {
                draft.cursor = square;
                self.build();
            }
            Some(_) => self.tool.draft = None,
            None if within(arena, square) != Some(square) => {}
            None if !is_primary || self.tool.click_plants => self.enqueue(Job::Plant(Journey::new(square))),
            None if Some(square) == position => self.order(Action::WAIT),
            None => match self.game.turns_left().filter(|&left| self.walk_to(square) > left) {
                Some(left) => {
                    self.tell(format!("That is too far to walk in the {left} turns that are left."))
                }
                None => self.enqueue(Job::Walk(Journey::new(square))),
            },
        }
    }

    /// The turns that it takes to walk there over open ground.
    pub(super) fn walk_to(&self, square: Square) -> u64 {
        let arena = self.game.settings().arena();
        self.position().map_or(0, |from| game::blueprint::distance(arena, from, square))
    }
}
