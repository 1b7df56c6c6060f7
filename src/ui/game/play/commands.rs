//! Carries out the player's commands and clicks.

use egui::Context;

use super::keys::PlayCommand;
use super::state::{PlayState, PointerTool};
use crate::ui::game::lobby::RehostDialog;
use game::blueprint::Blueprint;
use game::blueprint::{Walk, distance, within};
use game::{Action, BitmapKind, Direction, Phase, Seat, Square, campaign};
use session::Session;
use session::planning::leap::MAX_LEAP;
use session::planning::queue::QueuedOrder;
use session::wording::Line;

const LOOK_STEP: f64 = 0.12;

impl PlayState {
    pub(super) fn perform(&mut self, command: PlayCommand, session: &mut dyn Session, context: &Context) {
        let passive = [PlayCommand::Help, PlayCommand::Overview, PlayCommand::ZoomIn, PlayCommand::ZoomOut]
            .contains(&command);
        if !passive
            && self.dismiss_briefing()
            && [PlayCommand::Confirm, PlayCommand::Cancel].contains(&command)
        {
            return;
        }
        if self.perform_in_siege(command) {
            return;
        }
        match command {
            PlayCommand::Act(Action::Move(direction))
                if self.tool.draft.is_some() || self.view.looking || self.player().is_none() =>
            {
                self.steer(direction)
            }
            PlayCommand::Act(action) => self.order(action),
            PlayCommand::Run if self.player().is_some_and(|seat| self.orders[seat].is_running()) => {
                self.orders.clear()
            }
            PlayCommand::Run => self.enqueue(QueuedOrder::Run(0)),
            PlayCommand::Leap => self.order(Action::Leap(self.leap_length())),
            PlayCommand::LeapFarther => {
                self.leap.choose((self.leap_length().min(MAX_LEAP) + 1).next_power_of_two())
            }
            PlayCommand::LeapNearer => {
                self.leap.choose(self.leap_length().min(MAX_LEAP).next_power_of_two() / 2)
            }
            PlayCommand::Walking => self.tool = PointerTool::default(),
            PlayCommand::Planting => {
                self.tool = PointerTool { draft: None, click_plants: !self.tool.click_plants }
            }
            PlayCommand::Blueprints if self.player().is_some() => {
                self.dialogs.blueprints.open(context, campaign::owned(&self.game), None)
            }
            PlayCommand::Rotate | PlayCommand::Mirror | PlayCommand::Aim => self.adjust_draft(command),
            PlayCommand::Guard => self.guard(),
            PlayCommand::Undo => self.take_back(session),
            PlayCommand::Hint => {
                let hints = self.guide.challenge.map_or(0, |challenge| challenge.hints());
                self.guide.hints_asked = hints.min(self.guide.hints_asked + 1);
                self.read_hint();
            }
            PlayCommand::Look if !self.view.looking => self.view.looking = true,
            PlayCommand::Look | PlayCommand::Center => {
                self.view.looking = false;
                if let Some(square) = self.position() {
                    self.view.field.close_in_on(square);
                }
            }
            PlayCommand::Overview => self.view.field.fit(&self.game),
            PlayCommand::ZoomIn | PlayCommand::ZoomOut => {
                self.view.field.board.zoom_step(command == PlayCommand::ZoomIn)
            }
            PlayCommand::Confirm if self.tool.draft.is_some() => self.build(),
            PlayCommand::Confirm
                if matches!(self.game.phase(), Phase::BetweenLevels(_)) && self.seat().is_some() =>
            {
                self.proceed(context)
            }
            PlayCommand::Confirm => self.messages.wants_chat = self.has_chat(),
            PlayCommand::Cancel => self.cancel(session),
            PlayCommand::Surrender => self.dialogs.surrendering = self.player().is_some(),
            PlayCommand::SaveBitmap => {
                let colors = Seat::ALL.map(|seat| self.view.style.shown_as(seat.color()));
                self.messages.files.save(&self.game, BitmapKind::Plain { colors });
            }
            PlayCommand::SaveChallenge => {
                let player = self.seat().unwrap_or(Seat::FIRST);
                self.messages.files.save(&self.game, BitmapKind::Challenge { player });
            }
            PlayCommand::LogToFile => {
                if let Some(notice) = self.messages.files.toggle_log() {
                    self.tell(notice);
                }
            }
            PlayCommand::HostOnward => {
                let recording =
                    self.status.network.as_ref().and_then(|network| network.resumable_recording.clone());
                self.dialogs.onward = recording.map(RehostDialog::new);
            }
            PlayCommand::Help => self.dialogs.help_open = true,
            PlayCommand::ExportGif => self.export_gif(session),
            PlayCommand::CopyLink => self.copy_link(session, context),
            PlayCommand::Players => self.dialogs.players_open ^= true,
            PlayCommand::CopySolution => self.copy_solution(session, context),
            PlayCommand::Siege(_)
            | PlayCommand::Blueprints
            | PlayCommand::NextChallenge
            | PlayCommand::Rematch
            | PlayCommand::Review
            | PlayCommand::Menu => {}
        }
    }

    /// Goes on to the next level, by way of the choice of a blueprint if there is one.
    fn proceed(&mut self, context: &Context) {
        let offer = campaign::offer(&self.game);
        if !self.seat().is_some_and(|seat| self.status.waiting_for.contains(&seat)) {
            return;
        } else if offer.is_empty() {
            self.orders.typed = [Action::Proceed].into();
            return;
        }
        let next = campaign::stage(self.game.level().number + 1);
        let owned = campaign::owned(&self.game).unwrap_or_default().join(", ");
        let purpose = format!(
            "The next level is “{}”. {}\nYou have: {owned}. You keep one more.",
            next.name, next.problem
        );
        self.dialogs.blueprints.open(context, Some(offer), Some(purpose));
    }

    fn take_back(&mut self, session: &mut dyn Session) {
        if !session.can_rewind() {
            return self.messages.flash(Some("Undo is for games at one window that have no rival.".into()));
        }
        let Some((game, leap)) = self.undo.take(&self.game) else {
            return self.messages.flash(Some("There is nothing to undo.".into()));
        };
        self.orders.clear();
        self.leap = leap;
        self.messages.note(Line::notice(game.turns(), "Undone."));
        session.rewind(game);
    }

    /// What is asked for while something else is being carried out is undone along with it.
    fn mark_for_undo(&mut self) {
        if self.orders.typed.is_empty() && self.player().is_some_and(|seat| self.orders[seat].is_empty()) {
            self.undo.mark(&self.game, &self.leap);
        }
    }

    /// Returns whether the briefing was showing.
    pub(super) fn dismiss_briefing(&mut self) -> bool {
        let shown = std::mem::take(&mut self.guide.briefing);
        if shown {
            self.settle_view();
        }
        shown
    }

    /// Moves the blueprint's ghost, or else the view, with the keys that usually move the generator.
    fn steer(&mut self, direction: Direction) {
        let (dx, dy) = direction.offset();
        match &mut self.tool.draft {
            Some(draft) if !self.view.looking => {
                draft.cursor = draft.cursor.offset(dx, dy).on(self.game.settings().arena());
                self.view.field.keep_in_view(&self.game, draft.cursor);
            }
            _ => self.view.field.board.pan([dx, dy].map(|by| by as f64 * LOOK_STEP)),
        }
    }

    pub(super) fn order(&mut self, action: Action) {
        self.mark_for_undo();
        if let Some(seat) = self.player()
            && let Err(refusal) = self.orders.press(action, seat, &self.game, &self.status)
        {
            self.tell(refusal);
        }
    }

    fn enqueue(&mut self, job: QueuedOrder) {
        self.mark_for_undo();
        if let Some(seat) = self.player() {
            self.view.looking = false;
            self.orders[seat].push(job);
        }
    }

    fn adjust_draft(&mut self, command: PlayCommand) {
        let Some(draft) = &mut self.tool.draft else { return };
        match command {
            PlayCommand::Rotate => draft.rotate(),
            PlayCommand::Mirror => draft.mirror(&self.game),
            _ => {
                draft.aim(&self.game);
                self.show_aimed_draft();
            }
        }
    }

    /// Aiming moves the ghost onto a line, which may be out of view.
    pub(super) fn show_aimed_draft(&mut self) {
        let aimed = self.tool.draft.as_mut().filter(|draft| draft.is_aimed());
        if let Some((seat, draft)) = self.view.style.own.zip(aimed) {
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
                self.enqueue(QueuedOrder::build(estimate.blueprint, estimate.corner, estimate.flight));
            }
        }
    }

    /// The squares on which an eater would shield home from a gun, if none stands there yet.
    pub(super) fn missing_eater(&self) -> Option<&[Square]> {
        self.player()?;
        if self.game.settings().assists { self.game.bare_guards().next() } else { None }
    }

    fn guard(&mut self) {
        if let Some((blueprint, corner)) = self.missing_eater().map(Blueprint::of_squares) {
            self.tool.draft = None;
            self.orders.clear();
            self.enqueue(QueuedOrder::build(blueprint, corner, None));
        }
    }

    fn cancel(&mut self, session: &mut dyn Session) {
        if self.status.leap.is_some() {
            session.cancel_leap();
        } else if self.tool.draft.take().is_none() {
            // It stops what is queued before it gives the tool up.
            self.tool.click_plants &= self.player().is_some_and(|seat| !self.orders[seat].is_empty());
            self.orders.clear();
            if std::mem::take(&mut self.view.looking) {
                self.settle_view();
            }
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
            None if !is_primary || self.tool.click_plants => {
                self.enqueue(QueuedOrder::Plant(Walk::new(square)))
            }
            None if Some(square) == position => self.order(Action::WAIT),
            None => match self.game.turns_left().filter(|&left| self.turns_to_walk(square) > left) {
                Some(left) => {
                    self.tell(format!("That is too far to walk in the {left} turns that are left."))
                }
                None => self.enqueue(QueuedOrder::Walk(Walk::new(square))),
            },
        }
    }

    /// The turns that it takes to walk there over open ground.
    pub(super) fn turns_to_walk(&self, square: Square) -> u64 {
        let arena = self.game.settings().arena();
        self.position().map_or(0, |from| distance(arena, from, square))
    }
}
