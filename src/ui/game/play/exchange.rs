//! The table's traffic with its session: queued actions go out, and turns come back and are reacted to.

use std::time::{Duration, Instant};

use egui::Context;

use super::pleading;
use super::table::{FIRST_LEAP, Shot, Table};
use crate::ui::game::field::{Line, Looks, wording};
use game::{Action, Area, Ending, Event, Phase, Seat};
use session::planning::flight::Flight;
use session::planning::queue::Next;
use session::{Session, Status, Update};

/// How long a frame may play turns before it is drawn.
const FRAME_WORK: Duration = Duration::from_millis(25);
const PATIENCE: Duration = Duration::from_millis(6);
/// A leap to an impact lands this many generations after the first touch, when there is something to see.
const AFTERMATH: u64 = 48;

impl Table {
    /// Hands the session what is queued and takes in what comes back, for as long as a frame can spare.
    pub(super) fn exchange(&mut self, session: &mut dyn Session, context: &Context) {
        let (began, turns) = (Instant::now(), self.game.turns());
        loop {
            self.read_status(session, context);
            let acted = self.feed(session);
            match session.update(if acted { PATIENCE } else { Duration::ZERO }) {
                Some(update) => self.take(update),
                None if !acted => break,
                None => {}
            }
            if began.elapsed() > FRAME_WORK {
                self.read_status(session, context);
                context.request_repaint();
                break;
            }
        }
        if self.game.turns() != turns {
            self.read_hint();
        }
        self.close_in_on_arrival();
    }

    /// The view that shows both home and a stronghold is too far out to plant by.
    fn close_in_on_arrival(&mut self) {
        let Some(seat) = self.player().filter(|seat| self.queues[seat.index()].is_empty()) else { return };
        let here = self.game.players()[seat.index()].position;
        let mut gardens = self.game.level().strongholds.iter().map(|stronghold| stronghold.garden);
        if let Some(garden) = gardens.find(|garden| garden.contains(here))
            && std::mem::take(&mut self.approaching)
        {
            self.field.close_in_on_area(garden);
        }
    }

    fn read_status(&mut self, session: &dyn Session, context: &Context) {
        let before = std::mem::replace(&mut self.status, session.status());
        super::company::follow_offer(self, &before);
        let Status { local, waiting_for, .. } = &self.status;
        let awaited = waiting_for.iter().find(|seat| local.contains(seat)).copied();
        let own = awaited.or(self.seat().filter(|seat| local.contains(seat))).or(local.first().copied());
        let passed = own != self.seat();
        self.looks = Looks::chosen(context, own);
        // The colours must not change places each time that the keyboard is passed on.
        self.looks.own_color.take_if(|_| local.len() > 1);
        if passed && own.is_some_and(|seat| self.queues[seat.index()].is_empty()) {
            self.follow();
        }
    }

    fn follow(&mut self) {
        if let Some(square) = self.position().filter(|_| !self.looking && !self.briefing) {
            self.field.keep_in_view(&self.game, square);
        }
    }

    /// Returns whether it gave the session an action.
    fn feed(&mut self, session: &mut dyn Session) -> bool {
        let Some(seat) = self.seat().filter(|&seat| session.can_act(seat)) else { return false };
        // A plan needs the game that its action will meet, so it never runs ahead as keys may.
        while !self.queues[seat.index()].is_empty() && self.status.waiting_for.contains(&seat) {
            match self.queues[seat.index()].next(&self.game, seat, Instant::now()) {
                Next::Act(action) => {
                    session.act(seat, action);
                    return true;
                }
                Next::Fired(flight) => self.fire(flight, seat),
                Next::Stopped(reason) => {
                    self.typed.clear();
                    self.tell(format!("Stopped. {reason}"));
                }
                Next::Nothing => break,
            }
        }
        let typed = self.typed.pop_front_if(|_| self.queues[seat.index()].is_empty());
        // A leap that was asked for during a build is meant for the shot that the build has since fired.
        let fitted =
            |action| if let Action::Leap(_) = action { Action::Leap(self.leap_length()) } else { action };
        typed.map(|action| session.act(seat, fitted(action))).is_some()
    }

    fn fire(&mut self, flight: Flight, seat: Seat) {
        self.shot = flight.impact(&self.game, seat).map(|impact| {
            let lands = self.game.generation() + &(impact.after + AFTERMATH).into();
            Shot { flight, impact, lands }
        });
        self.leap_to_impact = true;
    }

    fn take(&mut self, update: Update) {
        match update {
            Update::Turn { game, turn, events } => {
                let (player, before) = (self.player(), self.position());
                self.game = game;
                let events = pleading::follow(self, &turn, events);
                if self.position() != before {
                    self.follow();
                }
                self.after_turn(&events);
                if let Some(seat) = player {
                    self.explain_idle(seat, turn.action(seat), &events);
                }
            }
            Update::Replaced(game) => {
                self.game = game;
                self.field.forget();
                self.read_hint();
                self.stop_everything();
            }
            Update::Passed(game) => self.scores.fill_in(&game),
            Update::Message(message)
                if message.name.is_empty() && message.turn >= self.game.turns().max(1) =>
            {
                self.tell(message.text)
            }
            Update::Message(message) => self.note(Line::of_message(&message)),
            Update::Problem(problem) => {
                self.stop_everything();
                self.tell(problem);
            }
            Update::Ended(why) => {
                self.stop_everything();
                self.ended = Some(why);
            }
        }
    }

    fn after_turn(&mut self, events: &[Event]) {
        self.scores.record(&self.game);
        for line in Line::of_events(&self.game, events, &self.looks) {
            self.note(line);
        }
        events.iter().for_each(|event| self.react(event));
        if let Some(shot) = self.shot.take_if(|shot| shot.lands <= *self.game.generation()) {
            self.arrived = shot.impact.on_stronghold.then_some(shot.flight);
            self.leap = if shot.flight.is_stream { 16 * FIRST_LEAP } else { FIRST_LEAP };
            if events.iter().any(|event| matches!(event, Event::Leapt(_))) && !self.has_lost() {
                self.field.watch(&self.game, shot.impact.square);
            }
        }
    }

    /// An action that had no effect gives no event, and would look like a key that did not work.
    fn explain_idle(&mut self, seat: Seat, action: Action, events: &[Event]) {
        let tells_of_it = |event: &Event| match *event {
            Event::Planted(who, _) | Event::Contested(who, _) | Event::Harvested(who, _) => who == seat,
            Event::Hatched(who, _) | Event::TooLateToHatch(who) | Event::Eliminated(who, _) => who == seat,
            _ => matches!(event, Event::Ended(_)),
        };
        let text = match action {
            _ if events.iter().any(tells_of_it) => return,
            Action::Plant(_) => "Nothing was planted: that takes an empty square and a seed in store.",
            Action::Harvest => "There was nothing of yours underfoot to harvest.",
            Action::Hatch => "You had no seeds planted to hatch.",
            _ => return,
        };
        self.toast = Some((text.into(), Instant::now()));
    }

    fn has_lost(&self) -> bool {
        matches!(self.game.phase(), Phase::BetweenLevels(outcome) if outcome.winner != Some(Seat::FIRST.color()))
    }

    fn react(&mut self, event: &Event) {
        let is_local = |seat| self.status.local.contains(&seat);
        match *event {
            Event::SeedDestroyed(seat, square) | Event::Contested(seat, square) if is_local(seat) => {
                self.sparks.push((square, Instant::now()));
                if !self.queues[seat.index()].is_empty() {
                    self.queues[seat.index()].clear();
                    self.typed.clear();
                    self.tell("Stopped. A seed was lost.");
                }
            }
            Event::Blocked(seat, square) if is_local(seat) => self.sparks.push((square, Instant::now())),
            Event::LeapRefused(seat) | Event::TooLateToHatch(seat) if is_local(seat) => {
                self.toast =
                    wording::event(&self.game, event, &self.looks).map(|text| (text, Instant::now()));
            }
            Event::Eliminated(seat, _) => {
                self.queues[seat.index()].clear();
                self.draft.take_if(|_| self.looks.own == Some(seat));
                self.toast =
                    wording::event(&self.game, event, &self.looks).map(|text| (text, Instant::now()));
            }
            Event::Ended(outcome) => {
                self.stop_everything();
                (self.draft, self.briefing, self.toast) = (None, false, None);
                if let Some(home) = self.game.level().home.filter(|_| outcome.ending == Ending::HomeLost) {
                    self.field.visit(Area::around(home.center(), 32, 32));
                } else if self.game.level().strongholds.is_empty() {
                    // The card takes room from the board.
                    self.field.fit(&self.game);
                }
            }
            Event::LevelBegan(_) => self.begin_level(),
            _ => {}
        }
    }
}
