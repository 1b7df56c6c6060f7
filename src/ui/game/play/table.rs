//! The game as this window's players have it: what they have queued, and what they have been told.

use std::collections::VecDeque;
use std::time::Instant;

use egui::Context;

use super::draft::Draft;
use super::files::Files;
use super::outlook::{self, Outlook, Plan, Seer};
use super::shelf::Shelf;
use crate::ui::game::field::{self, Field, Line, Log, Looks, Scores, wording};
use crate::ui::game::lobby::Onward;
use engine::life::Generations;
use game::challenges::{self, Challenge, Hint};
use game::{Action, Area, Game, Phase, Rules, Seat, Square};
use session::Status;
use session::planning::flight::{Flight, Impact};
use session::planning::queue::Queue;

pub(super) const FIRST_LEAP: u64 = 64;

/// The last ship or stream that was launched.
pub(super) struct Shot {
    pub(super) flight: Flight,
    pub(super) impact: Impact,
    pub(super) lands: Generations,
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
    /// Foresees a hatch of the seeds that are planted.
    pub(super) on_hatch: Seer,
    /// Foresees the seed or the blueprint that is under the pointer.
    pub(super) on_click: Seer,
    best_squares: Seer<Vec<Square>>,
    /// Whether the view has yet to close in on a stronghold that is reached on foot.
    pub(super) approaching: bool,
    /// By seat.
    pub(super) queues: [Queue; 6],
    /// Keys that were pressed ahead of their turn. Each goes to whoever has the keyboard by then.
    pub(super) typed: VecDeque<Action>,
    pub(super) leap: u64,
    /// Another player's offer, which stands in for `leap` while it is open, so that one key agrees to it.
    pub(super) offered_leap: Option<u64>,
    /// How often a leap has been asked for again, for the bots' sake.
    pub(super) pleas: u32,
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
            on_hatch: Seer::new(Outlook::of),
            on_click: Seer::new(Outlook::of),
            best_squares: Seer::new(outlook::best_squares),
            approaching: false,
            queues: Default::default(),
            typed: VecDeque::new(),
            leap: FIRST_LEAP,
            offered_leap: None,
            pleas: 0,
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
        self.until_impact().filter(|_| self.leap_to_impact).or(self.offered_leap).unwrap_or(self.leap)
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

    pub(super) fn begin_level(&mut self) {
        (self.arrived, self.approaching) = (None, !wording::is_siege(&self.game));
        self.scores.forget_before(self.game.turns() - self.game.level_turns());
        let is_fresh = self.game.phase() == Phase::Playing && self.game.level_turns() == 0;
        self.briefing = is_fresh && self.game.setup().mode.is_solo() && self.seat().is_some();
        (self.shot, self.draft, self.looking, self.leap, self.toast) = (None, None, false, FIRST_LEAP, None);
        self.read_hint();
        if self.briefing { self.field.fit(&self.game) } else { self.settle_view() }
    }

    pub(super) fn read_hint(&mut self) {
        self.hint = self.challenge.and_then(|challenge| challenge.hint(&self.game));
    }

    /// A solo game has nobody to talk to, and there a stray Enter would only take the keys away.
    pub(super) fn has_chat(&self) -> bool {
        !self.game.setup().mode.is_solo() || self.status.network.is_some()
    }

    /// Whether the player could act now, with nothing in hand or on its way.
    pub(super) fn is_idle(&self) -> bool {
        self.player().is_some_and(|seat| self.queues[seat.index()].is_empty())
            && self.draft.is_none()
            && !self.briefing
    }

    /// The first level of a course shows where a seed would do most good.
    pub(super) fn best_squares(&mut self, context: &Context) -> Option<Vec<Square>> {
        (self.is_idle() && self.game.level().number == 1).then_some(())?;
        let leap = self.leap_length();
        self.best_squares.foresee(context, &self.game, Plan::Hatch, leap)
    }

    pub(super) fn has_planted(&self, seat: Seat) -> bool {
        self.game.seeds().any(|(_, owner)| owner == seat)
    }
}
