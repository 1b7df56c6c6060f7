//! The game as this window's players have it: what they have queued, and what they have been told.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::Context;

use super::draft::Draft;
use super::files::Files;
use super::flight::{Flight, Impact};
use super::queue::{Next, Queue};
use super::shelf::Shelf;
use crate::game::challenges::{self, Challenge, Hint};
use crate::game::{Action, Area, Event, Game, Phase, Rules, Seat, Square};
use crate::life::Generations;
use crate::ui::game::field::{self, Field, Line, Log, Looks, Scores, wording};
use crate::ui::game::lobby::Onward;
use crate::ui::game::session::{Session, Status, Update};

/// How long a frame may play turns before it is drawn.
const FRAME_WORK: Duration = Duration::from_millis(25);
const PATIENCE: Duration = Duration::from_millis(6);
const FIRST_LEAP: u64 = 64;
/// A leap to an impact lands this many generations after the first touch, when there is something to see.
const AFTERMATH: u64 = 48;

/// The last ship or stream that was launched.
pub(super) struct Shot {
    pub(super) flight: Flight,
    pub(super) impact: Impact,
    lands: Generations,
}

pub(super) struct Table {
    pub(super) game: Game,
    pub(super) status: Status,
    pub(super) looks: Looks,
    pub(super) field: Field,
    pub(super) scores: Scores,
    pub(super) log: Log,
    pub(super) files: Files,
    pub(super) shelf: Shelf,
    pub(super) draft: Option<Draft>,
    /// By seat.
    pub(super) queues: [Queue; 6],
    /// Keys that were pressed ahead of their turn. Each goes to whoever has the keyboard by then.
    pub(super) typed: VecDeque<Action>,
    pub(super) leap: u64,
    /// Whether the leap follows the shot rather than `leap`.
    pub(super) leap_to_impact: bool,
    pub(super) shot: Option<Shot>,
    /// The last flight that reached a fortress's garden.
    pub(super) arrived: Option<Flight>,
    pub(super) challenge: Option<&'static Challenge>,
    pub(super) hint: Option<Hint>,
    /// What was last said over the board, and when.
    pub(super) toast: Option<(String, Instant)>,
    /// Squares at which something went wrong a moment ago.
    pub(super) sparks: Vec<(Square, Instant)>,
    pub(super) chat: String,
    pub(super) wants_chat: bool,
    pub(super) briefing: bool,
    pub(super) looking: bool,
    pub(super) click_plants: bool,
    pub(super) help_open: bool,
    pub(super) surrendering: bool,
    pub(super) leaving: bool,
    pub(super) onward: Option<Onward>,
    /// Why the session is over, if it is.
    pub(super) ended: Option<String>,
}

impl Table {
    pub(super) fn new(game: Game, status: Status, scores: Scores) -> Self {
        let mut table = Self {
            looks: Looks { own: status.local.first().copied(), ..Looks::default() },
            status,
            field: Field::new(),
            scores,
            log: Log::default(),
            files: Files::new(),
            shelf: Shelf::new(game.settings().rule.clone()),
            draft: None,
            queues: Default::default(),
            typed: VecDeque::new(),
            leap: FIRST_LEAP,
            leap_to_impact: false,
            shot: None,
            arrived: None,
            challenge: challenges::of(game.setup()),
            hint: None,
            toast: None,
            sparks: Vec::new(),
            chat: String::new(),
            wants_chat: false,
            briefing: false,
            looking: false,
            click_plants: false,
            help_open: false,
            surrendering: false,
            leaving: false,
            onward: None,
            ended: None,
            game,
        };
        table.scores.record(&table.game);
        table.begin_level();
        table
    }

    pub(super) fn title(&self) -> String {
        let is_plain = self.game.setup().title.is_empty() && self.game.settings().rules != Rules::Sandbox;
        if is_plain && self.status.network.is_some() { "Net game".into() } else { wording::title(&self.game) }
    }

    /// The seat that has the keyboard, or last had it.
    pub(super) fn seat(&self) -> Option<Seat> {
        self.looks.own
    }

    /// That seat, if its generator is in play.
    pub(super) fn player(&self) -> Option<Seat> {
        let in_play = self.game.phase() == Phase::Playing && self.ended.is_none();
        self.seat().filter(|seat| in_play && self.game.players()[seat.index()].out.is_none())
    }

    pub(super) fn position(&self) -> Option<Square> {
        Some(self.game.players()[self.seat()?.index()].position)
    }

    /// The generations that a leap would ask for.
    pub(super) fn leap_length(&self) -> u64 {
        self.until_impact().filter(|_| self.leap_to_impact).unwrap_or(self.leap)
    }

    pub(super) fn until_impact(&self) -> Option<u64> {
        let (lands, now) = (&self.shot.as_ref()?.lands, self.game.generation());
        (lands > now).then(|| u64::try_from(lands.count() - now.count()).ok())?
    }

    /// Puts a line in the log.
    pub(super) fn note(&mut self, line: Line) {
        let problem = self.files.write_to_log(&line);
        self.log.push(line);
        problem.into_iter().for_each(|problem| self.tell(problem));
    }

    /// Says something over the board, and in the log.
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.note(Line::notice(self.game.turns(), &text));
        self.toast = Some((text, Instant::now()));
    }

    pub(super) fn stop_everything(&mut self) {
        self.queues.iter_mut().for_each(Queue::clear);
        self.typed.clear();
    }

    pub(super) fn settle_view(&mut self) {
        match (self.position(), self.open_guard().map(|guard| guard[0])) {
            (Some(square), Some(guard)) if field::distance(square, guard) < 64 => {
                self.field.show_both(Area::new(guard, 1, 1), square)
            }
            (Some(square), _) => self.field.settle_on(&self.game, square),
            (None, _) => self.field.fit(&self.game),
        }
    }

    fn begin_level(&mut self) {
        self.arrived = None;
        let is_fresh = self.game.phase() == Phase::Playing && self.game.level_turns() == 0;
        self.briefing = is_fresh && self.game.setup().mode.is_solo() && self.seat().is_some();
        (self.shot, self.draft, self.looking, self.leap, self.toast) = (None, None, false, FIRST_LEAP, None);
        self.hint = self.challenge.and_then(|challenge| challenge.hint(&self.game));
        if self.briefing { self.field.fit(&self.game) } else { self.settle_view() }
    }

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
            self.hint = self.challenge.and_then(|challenge| challenge.hint(&self.game));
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
                let player = self.player();
                self.after_turn(game, &events);
                if let Some(seat) = player {
                    self.explain_idle(seat, turn.action(seat), &events);
                }
            }
            Update::Replaced(game) => {
                self.game = game;
                self.field.forget();
                self.hint = self.challenge.and_then(|challenge| challenge.hint(&self.game));
                self.stop_everything();
            }
            Update::Passed(game) => self.scores.fill_in(&game),
            Update::Message(message) if message.name.is_empty() && message.turn >= self.game.turns() => {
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

    fn after_turn(&mut self, game: Game, events: &[Event]) {
        let before = self.position();
        self.game = game;
        if events.iter().any(|event| matches!(event, Event::LevelBegan(_))) {
            self.scores = Scores::default();
        }
        self.scores.record(&self.game);
        if self.position() != before {
            self.follow();
        }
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
                if let Some(home) =
                    self.game.level().home.filter(|_| outcome.ending == crate::game::Ending::HomeLost)
                {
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
