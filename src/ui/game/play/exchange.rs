//! Sends the queued actions to the session, and applies the turns and messages that come back.

use std::time::Duration;

use egui::Context;

use super::leap_animation::LeapAnimation;
use super::previews::Previews;
use super::state::PlayState;
use crate::ui::game::field::FieldStyle;
use crate::ui::sound::Sound;
use game::{Action, Area, Ending, Event, Phase, Seat};
use platform::time::Instant;
use session::animation::picture;
use session::film::Film;
use session::planning::impact::Obstacle;
use session::planning::queue::Next;
use session::wording::{self, Line};
use session::{Session, Status, Update};

/// How long a frame may play turns before it is drawn.
const FRAME_BUDGET: Duration = Duration::from_millis(25);
/// How long to wait for the session's answer to an action.
const UPDATE_TIMEOUT: Duration = Duration::from_millis(6);

impl PlayState {
    /// Hands the session what is queued and takes in what comes back, for as long as a frame can spare.
    ///
    /// It stops at a leap that has a film, and returns that. [`PlayState::end_film`] then applies the turn.
    #[must_use]
    pub(super) fn exchange(&mut self, session: &mut dyn Session, context: &Context) -> Option<LeapAnimation> {
        let began = Instant::now();
        loop {
            self.read_status(session, context);
            let acted = self.send_next_action(session);
            match session.update(if acted { UPDATE_TIMEOUT } else { Duration::ZERO }) {
                Some(update) => match self.film_of(&update) {
                    Some(film) => {
                        self.messages.sound = Some(Sound::Leap);
                        self.messages.toast = None;
                        let camera = self.view.field.board.camera().clone();
                        return Some(LeapAnimation::new(film, self.game.clone(), camera, update));
                    }
                    None => self.apply(update),
                },
                None if !acted => break,
                None => {}
            }
            if began.elapsed() > FRAME_BUDGET {
                self.read_status(session, context);
                context.request_repaint();
                break;
            }
        }
        self.close_in_on_arrival();
        None
    }

    fn film_of(&self, update: &Update) -> Option<Film> {
        let Update::Turn { game, turn, events } = update else { return None };
        let has_clock = game.settings().turn_timeout_ms > 0 && game.phase() == Phase::Playing;
        // A game of short turns does not wait for a film, and a spectator must keep up with the others.
        let runs_on = has_clock && !self.is_siege() || self.player().is_none() && !game.is_over();
        if self.status.network.is_some() && runs_on {
            return None;
        }
        Film::of(&self.game, turn, game, events, self.seat().unwrap_or(Seat::FIRST), self.leap.shot.as_ref())
    }

    pub(super) fn end_film(&mut self, leap_animation: LeapAnimation) {
        if matches!(&leap_animation.turn, Update::Turn { game, .. } if game.phase() == Phase::Playing) {
            *self.view.field.board.camera_mut() = leap_animation.camera;
        }
        self.messages.sound = None;
        self.apply(leap_animation.turn);
        self.messages.sound.take_if(|sound| *sound == Sound::Leap);
    }

    /// The view that shows both home and a stronghold is too far out to plant by.
    fn close_in_on_arrival(&mut self) {
        let Some(seat) = self.player().filter(|&seat| self.orders[seat].is_empty()) else { return };
        let here = self.game.players()[seat.index()].position;
        let mut gardens = self.game.level().strongholds.iter().map(|stronghold| stronghold.garden);
        if let Some(garden) = gardens.find(|garden| garden.contains(here))
            && std::mem::take(&mut self.view.approaching)
        {
            self.view.field.close_in_on_area(garden);
        }
    }

    fn read_status(&mut self, session: &dyn Session, context: &Context) {
        let before = std::mem::replace(&mut self.status, session.status());
        self.leap.follow_offer(&before, &self.status);
        let Status { local, waiting_for, .. } = &self.status;
        let awaited = waiting_for.iter().find(|seat| local.contains(seat)).copied();
        let own = awaited.or(self.seat().filter(|seat| local.contains(seat))).or(local.first().copied());
        let passed = own != self.seat();
        self.view.style = FieldStyle::chosen(context).seated(&self.game, own);
        // The colours must not change places each time that the keyboard is passed on.
        if local.len() > 1 {
            self.view.style.viewpoint.own_color = None;
        }
        if self.is_siege() {
            self.update_plan();
        } else if passed && own.is_some_and(|seat| self.orders[seat].is_empty()) {
            self.follow();
        }
    }

    fn follow(&mut self) {
        if !self.view.looking
            && !self.guide.briefing
            && let Some(square) = self.position()
        {
            self.view.field.keep_in_view(&self.game, square);
        }
    }

    /// Returns whether it gave the session an action.
    fn send_next_action(&mut self, session: &mut dyn Session) -> bool {
        let Some(seat) = self.seat().filter(|&seat| session.can_act(seat)) else { return false };
        // A job chooses each action from the current game, so unlike typed keys it waits for its turn.
        while !self.orders[seat].is_empty() && self.status.waiting_for.contains(&seat) {
            match self.orders[seat].next(&self.game, seat, Instant::now()) {
                Next::Act(action) => {
                    session.act(seat, action);
                    return true;
                }
                Next::Fired(launched) => self.leap.follow_shot(launched, &self.game, seat),
                Next::Stopped(reason) => {
                    self.orders.typed.clear();
                    self.tell(format!("Stopped. {reason}"));
                }
                Next::Nothing => break,
            }
        }
        if !self.orders[seat].is_empty() {
            return false;
        }
        let Some(action) = self.orders.typed.pop_front() else { return false };
        // A leap that was asked for during a build is meant for the shot that the build has since fired.
        let action = if let Action::Leap(_) = action { Action::Leap(self.leap_length()) } else { action };
        session.act(seat, action);
        true
    }

    fn apply(&mut self, update: Update) {
        match update {
            Update::Turn { game, turn, mut events } => {
                let (player, before) = (self.player(), self.position());
                self.game = game;
                if let Err(reason) = self.orders.retry_leap(&self.game, &self.status, &turn, &mut events) {
                    self.tell(format!("The bots will not leap now: {reason}."));
                }
                if self.position() != before {
                    self.follow();
                }
                self.after_turn(&events);
                if let Some(seat) = player {
                    self.explain_no_effect(seat, turn.action(seat), &events);
                }
            }
            Update::Replaced(game) => {
                self.game = game;
                self.view.field.invalidate();
                self.scores.forget_after(self.game.turns());
                self.previews = Previews::default();
                self.guide.earlier_best = None;
                self.read_hint();
                self.orders.clear();
                self.follow();
            }
            Update::Passed(game) => self.scores.fill_in(&game),
            Update::Message(message)
                if message.name.is_empty() && message.turn >= self.game.turns().max(1) =>
            {
                self.tell(message.text)
            }
            Update::Message(message) => self.messages.note(Line::of_message(&message)),
            Update::Problem(problem) => {
                self.orders.clear();
                self.tell(problem);
            }
            Update::Ended(why) => {
                self.orders.clear();
                self.ended = Some(why);
            }
        }
    }

    fn after_turn(&mut self, events: &[Event]) {
        self.scores.record(&self.game);
        self.scores.mark(&self.game, events);
        self.read_hint();
        if events.iter().any(|event| matches!(event, Event::Hatched(..) | Event::Harvested(..))) {
            self.leap.look_again(&self.game);
        }
        for line in Line::of_events(&self.game, events, &self.view.style) {
            self.messages.note(line);
        }
        events.iter().for_each(|event| self.react(event));
        if let Some(impact) = self.leap.take_impact(&self.game)
            && events.iter().any(|event| matches!(event, Event::Leapt(_)))
            && self.game.phase() == Phase::Playing
        {
            if impact.obstacle == Obstacle::OwnCells {
                self.tell("Your shot hit your own cells.");
            }
            self.view.field.show_surroundings(&self.game, impact.square);
        }
    }

    /// An action that had no effect gives no event, and would look like a key that did not work.
    fn explain_no_effect(&mut self, seat: Seat, action: Action, events: &[Event]) {
        let reports_action = |event: &Event| match *event {
            Event::Planted(who, _) | Event::Contested(who, _) | Event::Harvested(who, _) => who == seat,
            Event::Hatched(who, _) | Event::TooLateToHatch(who) | Event::Eliminated(who, _) => who == seat,
            _ => matches!(event, Event::Ended(_)),
        };
        let text = match action {
            _ if events.iter().any(reports_action) => return,
            Action::Plant(_) => "Nothing was planted: that takes an empty square and a seed in store.",
            Action::Harvest => "There was nothing of yours underfoot to harvest.",
            Action::Hatch => "You had no seeds planted to hatch.",
            _ => return,
        };
        self.messages.flash(Some(text.into()));
    }

    fn react(&mut self, event: &Event) {
        let is_local = |seat| self.status.local.contains(&seat);
        match *event {
            Event::SeedDestroyed(seat, square) | Event::Contested(seat, square) if is_local(seat) => {
                self.messages.error_marks.push((square, Instant::now()));
                if !self.orders[seat].is_empty() {
                    self.orders[seat].clear();
                    self.orders.typed.clear();
                    self.tell("Stopped. A seed was lost.");
                }
            }
            Event::Hatched(seat, _) if is_local(seat) => self.messages.sound = Some(Sound::Hatch),
            Event::Leapt(_) => self.messages.sound = Some(Sound::Leap),
            Event::Wrecked(..) => self.messages.flash(wording::event(&self.game, event, &self.view.style)),
            Event::Blocked(seat, square) if is_local(seat) => {
                self.messages.error_marks.push((square, Instant::now()))
            }
            Event::LeapRefused(seat) | Event::TooLateToHatch(seat) if is_local(seat) => {
                self.messages.flash(wording::event(&self.game, event, &self.view.style));
            }
            Event::Eliminated(seat, _) => {
                self.orders[seat].clear();
                if self.seat() == Some(seat) {
                    self.tool.draft = None;
                }
                self.messages.flash(wording::event(&self.game, event, &self.view.style));
            }
            Event::Ended(outcome) => {
                let has_won = |&seat: &Seat| outcome.winner == Some(self.game.color(seat));
                self.messages.sound =
                    Some(if self.status.local.iter().any(has_won) { Sound::Win } else { Sound::Loss });
                self.orders.clear();
                self.tool.draft = None;
                self.guide.briefing = false;
                self.messages.toast = None;
                if outcome.ending == Ending::HomeLost
                    && let Some(home) = self.game.level().home
                {
                    self.view.field.show_area(Area::around(home.center(), 32, 32));
                } else if let Some(front) = picture::front(&self.game, self.game.board(), false) {
                    self.view.field.show_area(front);
                } else if self.game.level().strongholds.is_empty() {
                    // The card takes room from the board.
                    self.view.field.fit(&self.game);
                }
            }
            Event::LevelBegan(_) => self.begin_level(),
            _ => {}
        }
    }
}
