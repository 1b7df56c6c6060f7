//! A game at this window alone. The humans act one after another, and then the turn is sealed.

mod driver;
#[cfg(test)]
mod tests;

use platform::task::{self, Receiver, RecvTimeoutError, Sender, Task};
use std::path::PathBuf;
use std::time::Duration;

use platform::time::Instant;

use crate::{EngineSettings, Presence, Session, Status, Update};
use driver::{Command, LocalDriver, Origin};
use engine::Control;
use game::{Action, Game, Phase, SealedTurn, Seat, Strength};

/// How long a turn is shown when only bots are playing.
const WATCHING_PACE: Duration = Duration::from_millis(15);
/// With more time than this on the clock, the window need not look at it in every frame.
const LAST_SECONDS: Duration = Duration::from_secs(2);

pub struct Local {
    /// By seat. The others are humans'.
    bots: Vec<Option<Strength>>,
    record_to: PathBuf,
    engine_settings: EngineSettings,
    requests: Sender<Command>,
    updates: Receiver<Update>,
    /// Dropping it ends the game.
    _driver: Task<()>,
    game: Option<Game>,
    /// The humans who have yet to act, and what the others chose.
    waiting_for: Vec<Seat>,
    turn: SealedTurn,
    /// The turn that is being played.
    playing: Option<Control>,
    /// When the first of `waiting_for` was asked.
    asked: Instant,
    paused: Option<Instant>,
    /// Whether the last turn failed, so that only a human should try another.
    stuck: bool,
    /// Whether an earlier game is awaited, so that a turn that is still on its way does not count.
    is_rewinding: bool,
    ended: bool,
    unanswered_chat: usize,
}

impl Local {
    /// Begins a game. One that cannot begin says why in an [`Update::Ended`].
    pub fn start(
        setup: game::Setup,
        bots: Vec<Option<Strength>>,
        record_to: PathBuf,
        engine_settings: EngineSettings,
    ) -> Self {
        Self::new(Origin::New(Box::new(setup)), bots, record_to, engine_settings)
    }

    /// Goes on from a recording's end, or from one of its turns. `record_to` may be the same file.
    pub fn resume(
        path: PathBuf,
        turn: Option<u64>,
        bots: Vec<Option<Strength>>,
        record_to: PathBuf,
        engine_settings: EngineSettings,
    ) -> Self {
        Self::new(Origin::Recorded(path, turn), bots, record_to, engine_settings)
    }

    fn new(
        origin: Origin,
        bots: Vec<Option<Strength>>,
        record_to: PathBuf,
        engine_settings: EngineSettings,
    ) -> Self {
        let (requests, inbox) = task::unbounded();
        let (outbox, updates) = task::unbounded();
        let driver =
            LocalDriver::run(origin, bots.clone(), record_to.clone(), engine_settings, inbox, outbox);
        Self {
            bots,
            record_to,
            engine_settings,
            requests,
            updates,
            _driver: driver,
            game: None,
            waiting_for: Vec::new(),
            turn: SealedTurn::default(),
            playing: None,
            asked: Instant::now(),
            paused: None,
            stuck: false,
            is_rewinding: false,
            ended: false,
            unanswered_chat: 0,
        }
    }

    fn humans(&self) -> impl Iterator<Item = Seat> {
        let seats = self.game.iter().flat_map(|game| game.setup().seats());
        seats.filter(|seat| self.bots.get(seat.index()).is_none_or(Option::is_none))
    }

    fn open_turn(&mut self) {
        let acts = |seat: &Seat| self.game.iter().flat_map(Game::seats_to_act).any(|other| other == *seat);
        self.waiting_for = self.humans().filter(acts).collect();
        // Between levels, one person speaks for all who share the keyboard.
        if self.game.as_ref().is_some_and(|game| game.phase() != Phase::Playing) {
            self.waiting_for.truncate(1);
        }
        self.turn = SealedTurn::default();
        self.playing = None;
        self.restart_clock();
    }

    fn restart_clock(&mut self) {
        self.asked = Instant::now();
        self.paused = self.paused.map(|_| self.asked);
    }

    fn seal(&mut self) {
        let control = Control::default();
        self.playing = Some(control.clone());
        // A driver that has stopped is noticed in `update`.
        let _ = self.requests.send(Command::Play(self.turn, control));
    }

    fn waited(&self) -> Duration {
        self.paused.unwrap_or_else(Instant::now).saturating_duration_since(self.asked)
    }

    fn clock(&self) -> Option<Duration> {
        let game = self.game.as_ref().filter(|game| game.phase() == Phase::Playing && !self.stuck)?;
        let timeout = Some(game.settings().turn_timeout_ms).filter(|&timeout| timeout > 0)?;
        self.waiting_for.first().map(|_| Duration::from_millis(timeout.into()).saturating_sub(self.waited()))
    }

    /// Whether the next turn is the bots' alone. A bot that has lost a level would only lose it again.
    fn plays_itself(&self) -> bool {
        let goes_on = |game: &Game| match game.phase() {
            Phase::Playing => game.seats_in().next().is_some(),
            Phase::BetweenLevels(_) => game.is_level_won(),
            _ => false,
        };
        let held = self.playing.is_some() || self.paused.is_some() || self.stuck || self.ended;
        !held && self.waiting_for.is_empty() && self.game.as_ref().is_some_and(goes_on)
    }

    fn apply(&mut self, update: &Update) {
        match update {
            Update::Replaced(game) | Update::Turn { game, .. } => {
                self.game = Some(game.clone());
                self.stuck = false;
                self.is_rewinding = false;
                self.open_turn();
            }
            Update::Problem(_) => {
                self.stuck = self.playing.as_ref().is_some_and(|control| !control.is_cancelled());
                self.open_turn();
            }
            Update::Ended(_) => {
                self.ended = true;
                self.playing = None;
                self.waiting_for.clear();
            }
            Update::Message(message) if !message.name.is_empty() => {
                self.unanswered_chat = self.unanswered_chat.saturating_sub(1);
            }
            Update::Message(_) | Update::Passed(_) => {}
        }
    }
}

impl Session for Local {
    fn update(&mut self, timeout: Duration) -> Option<Update> {
        if self.clock() == Some(Duration::ZERO) {
            self.act(self.waiting_for[0], Action::WAIT);
        } else if self.plays_itself() && self.waited() >= WATCHING_PACE {
            self.seal();
        }
        let expected = self.playing.is_some() || self.game.is_none();
        let update = match task::receive(&self.updates, if expected { timeout } else { Duration::ZERO }) {
            Ok(Update::Turn { .. } | Update::Problem(_)) if self.is_rewinding => return None,
            Ok(update) => update,
            Err(RecvTimeoutError::Disconnected) if !self.ended => {
                Update::Ended("The game stopped on an internal error. It is recorded up to here.".into())
            }
            Err(_) => return None,
        };
        self.apply(&update);
        Some(update)
    }

    fn status(&self) -> Status {
        let is_leap = |seat| matches!(self.turn.action(seat), Action::Leap(_));
        let working = self.game.is_none() || self.playing.is_some() || self.unanswered_chat > 0;
        let ticking = self.clock().is_some_and(|left| left < LAST_SECONDS) && self.paused.is_none();
        let presence = |bot: &Option<Strength>| Presence { bot: bot.is_some(), ..Presence::default() };
        Status {
            local: self.humans().collect(),
            waiting_for: self.waiting_for.clone(),
            clock: self.clock(),
            leap: if self.humans().any(is_leap) {
                self.playing.as_ref().map(Control::progress)
            } else {
                None
            },
            busy: !self.ended && (working || ticking || self.plays_itself()),
            presence: self.bots.iter().map(presence).collect(),
            network: None,
        }
    }

    fn can_act(&self, seat: Seat) -> bool {
        self.waiting_for.first() == Some(&seat)
    }

    fn act(&mut self, seat: Seat, action: Action) {
        if self.can_act(seat) {
            self.turn.set(self.waiting_for.remove(0), action);
            self.restart_clock();
            if self.waiting_for.is_empty() {
                self.seal();
            }
        }
    }

    fn say(&mut self, seat: Option<Seat>, text: &str) {
        self.unanswered_chat += usize::from(self.requests.send(Command::Say(seat, text.into())).is_ok());
    }

    fn engine_settings(&self) -> EngineSettings {
        self.engine_settings
    }

    fn cancel_leap(&mut self) {
        if let Some(control) = &self.playing {
            control.cancel();
        }
    }

    fn pause(&mut self, paused: bool) {
        if paused {
            self.paused.get_or_insert_with(Instant::now);
        } else if let Some(since) = self.paused.take() {
            self.asked += since.elapsed();
        }
    }

    fn recording(&self) -> Option<PathBuf> {
        self.record_to.is_file().then(|| self.record_to.clone())
    }

    fn can_rewind(&self) -> bool {
        let has_no_rival = |game: &Game| game.setup().sides() == 1;
        !self.ended && !self.is_rewinding && self.game.as_ref().is_some_and(has_no_rival)
    }

    fn rewind(&mut self, earlier: Game) {
        if self.can_rewind() {
            self.cancel_leap();
            self.is_rewinding = true;
            self.waiting_for.clear();
            self.playing = Some(Control::default());
            _ = self.requests.send(Command::Rewind(Box::new(earlier)));
        }
    }

    fn offers_rematch(&self) -> bool {
        self.game.is_some()
    }

    fn rematch(&mut self) -> Option<Box<dyn Session>> {
        let game = self.game.as_ref()?;
        let mut setup = game.setup().clone();
        setup.seed = setup.next_seed();
        let path = game::replay::folder::new_recording();
        Some(Box::new(Self::start(setup, self.bots.clone(), path, self.engine_settings)))
    }
}
