//! What each command and each click does to the table.

use egui::Context;

use super::draft::outline;
use super::keys::Command;
use super::table::Table;
use crate::ui::game::lobby::Onward;
use game::blueprint::{Journey, within};
use game::{Action, Direction, Kind, Phase, Rules, Seat, Square};
use session::Session;
use session::planning::queue::Job;

/// A key that is held down must not leave the generator running on after its release.
const MAX_TYPED: usize = 6;
pub(super) const MAX_LEAP: u64 = 1 << 50;
const LOOK_STEP: f64 = 0.12;

impl Table {
    pub(super) fn perform(&mut self, command: Command, session: &mut dyn Session, context: &Context) {
        let passive =
            [Command::Help, Command::Overview, Command::ZoomIn, Command::ZoomOut].contains(&command);
        if !passive && self.dismiss_briefing() && [Command::Confirm, Command::Cancel].contains(&command) {
            return;
        }
        match command {
            Command::Act(Action::Move(way))
                if self.draft.is_some() || self.looking || self.player().is_none() =>
            {
                self.steer(way)
            }
            Command::Act(action) => self.order(action),
            Command::Run if self.player().is_some_and(|seat| self.queues[seat.index()].is_running()) => {
                self.stop_everything()
            }
            Command::Run => self.enqueue(Job::Run(0)),
            Command::Leap => self.order(Action::Leap(self.leap_length())),
            Command::LeapFarther => self.set_leap((self.leap_length().min(MAX_LEAP) + 1).next_power_of_two()),
            Command::LeapNearer => self.set_leap(self.leap_length().min(MAX_LEAP).next_power_of_two() / 2),
            Command::Walking => (self.click_plants, self.draft) = (false, None),
            Command::Planting => (self.click_plants, self.draft) = (!self.click_plants, None),
            Command::Blueprints if self.player().is_some() => self.shelf.open(context),
            Command::Rotate | Command::Mirror | Command::Aim => self.adjust_draft(command),
            Command::Guard => self.guard(),
            Command::Look if !self.looking => self.looking = true,
            Command::Look | Command::Center => {
                self.looking = false;
                self.position().into_iter().for_each(|square| self.field.close_in_on(square));
            }
            Command::Overview => self.field.fit(&self.game),
            Command::ZoomIn | Command::ZoomOut => self.field.board.zoom_step(command == Command::ZoomIn),
            Command::Confirm if self.draft.is_some() => self.build(),
            Command::Confirm
                if matches!(self.game.phase(), Phase::BetweenLevels(_)) && self.seat().is_some() =>
            {
                self.typed = [Action::Proceed].into();
            }
            Command::Confirm => self.wants_chat = self.has_chat(),
            Command::Cancel => self.cancel(session),
            Command::Surrender => self.surrendering = self.player().is_some(),
            Command::SaveBitmap => {
                let colors = Seat::ALL.map(|seat| self.looks.shown_as(seat.color()));
                self.files.save(&self.game, Kind::Plain { colors });
            }
            Command::SaveChallenge => {
                self.files.save(&self.game, Kind::Challenge { player: self.seat().unwrap_or(Seat::FIRST) });
            }
            Command::LogToFile => self.files.toggle_log().into_iter().for_each(|said| self.tell(said)),
            Command::HostOnward => {
                self.onward =
                    self.status.network.as_ref().and_then(|network| network.onward.clone()).map(Onward::new);
            }
            Command::Help => self.help_open = true,
            Command::Blueprints | Command::Rematch | Command::Review | Command::Menu => {}
        }
    }

    /// Returns whether there was one.
    pub(super) fn dismiss_briefing(&mut self) -> bool {
        let shown = std::mem::take(&mut self.briefing);
        if shown {
            self.settle_view();
        }
        shown
    }

    pub(super) fn set_leap(&mut self, generations: u64) {
        (self.leap, self.offered_leap, self.leap_to_impact) = (generations.clamp(1, MAX_LEAP), None, false);
    }

    /// The keys that move the generator move the ghost or the view instead.
    fn steer(&mut self, way: Direction) {
        let (dx, dy) = way.offset();
        match self.draft.as_mut().filter(|_| !self.looking) {
            Some(draft) => {
                draft.cursor = draft.cursor.offset(dx, dy).on(self.game.settings().arena());
                self.field.keep_in_view(&self.game, draft.cursor);
            }
            None => self.field.board.pan([dx, dy].map(|by| by as f64 * LOOK_STEP)),
        }
    }

    /// What would be a wait under these rules is refused instead, so that it costs no turn.
    pub(super) fn order(&mut self, action: Action) {
        let Some(seat) = self.player() else { return };
        let (rules, queue) = (self.game.settings().rules, &mut self.queues[seat.index()]);
        let has_no_seeds =
            self.game.settings().starting_seeds > 0 && self.game.players()[seat.index()].seeds == 0;
        if queue.is_running() || matches!(action, Action::Move(_) | Action::Plant(_) | Action::Surrender) {
            queue.clear();
        }
        let is_next = queue.is_empty() && self.typed.is_empty() && self.status.waiting_for.contains(&seat);
        match action {
            Action::Stasis if rules != Rules::Sandbox => self.tell("Stasis is only for a sandbox."),
            Action::Harvest if rules == Rules::Extermination => self.tell("These rules have no harvesting."),
            Action::Plant(_) if is_next && has_no_seeds => self.tell("You have no seeds in store."),
            Action::Hatch if is_next && !self.has_planted(seat) => {
                self.tell("You have no seeds planted to hatch.")
            }
            // Another player's seed is no reason to keep quiet: a bot hatches only once it has been asked.
            Action::Leap(_) if is_next && self.has_planted(seat) => {
                self.tell("No leap while a seed is planted. Hatch or harvest it first.");
            }
            _ if self.typed.len() < MAX_TYPED => self.typed.push_back(action),
            _ => {}
        }
    }

    fn enqueue(&mut self, task: Job) {
        if let Some(seat) = self.player() {
            self.looking = false;
            self.queues[seat.index()].push(task);
        }
    }

    fn adjust_draft(&mut self, command: Command) {
        let Some((seat, draft)) = self.player().zip(self.draft.as_mut()) else { return };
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
        let aimed = self.draft.as_mut().filter(|draft| draft.is_aimed());
        if let Some((seat, draft)) = self.looks.own.zip(aimed) {
            let ghost = draft.survey(&self.game, seat).area();
            self.field.show_both(ghost, self.game.players()[seat.index()].position);
        }
    }

    fn build(&mut self) {
        let Some((seat, draft)) = self.player().zip(self.draft.as_mut()) else { return };
        let survey = draft.survey(&self.game, seat).clone();
        match survey.refusal {
            Some(reason) => self.tell(reason.to_string()),
            None => {
                self.draft = None;
                self.enqueue(Job::build(survey.blueprint, survey.corner, survey.flight));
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
            self.draft = None;
            self.stop_everything();
            self.enqueue(Job::build(blueprint, corner, None));
        }
    }

    fn cancel(&mut self, session: &mut dyn Session) {
        if self.status.leap.is_some() {
            session.cancel_leap();
        } else if self.draft.take().is_none() {
            self.stop_everything();
            if std::mem::take(&mut self.looking) {
                self.settle_view();
            }
            self.click_plants = false;
        }
    }

    pub(super) fn click(&mut self, square: Square, is_primary: bool) {
        if self.dismiss_briefing() {
            return;
        }
        let (arena, position) = (self.game.settings().arena(), self.position());
        match &mut self.draft {
            Some(draft) if is_primary => {
                draft.cursor = square;
                self.build();
            }
            Some(_) => self.draft = None,
            None if within(arena, square) != Some(square) => {}
            None if !is_primary || self.click_plants => self.enqueue(Job::Plant(Journey::new(square))),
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
