//! The client: it plays the turns that the host seals, checks each digest, and finds its way back.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

use super::protocol::{
    Identity, MAX_DELAY, MAX_MEMBERS, MAX_NAME, MAX_PASSWORD, Mark, Order, Roster, Said, ToClient, ToHost,
};
use super::snapshot::Snapshot;
use super::{Hangup, Incoming, Line, Machine, Member, Outgoing, Time, Token};
use crate::engine::{Control, Engine, Store};
use crate::game::{Action, Digest, Event, Game, Phase, SealedTurn, Seat, Setup};
use crate::replay::wire::{self, Turn};
use crate::replay::{Message, Replay, codec, printable};

const REDIAL: Time = Time::from_millis(300);
/// How long a host that does not answer is tried for, at first and at the least.
const FIRST_TRIES: Time = Time::from_secs(5);

/// What a client has to tell its user.
#[derive(Clone, Debug)]
pub(crate) enum Update {
    /// The setup or the roster has changed.
    Lobby,
    /// The game has been replaced, as at its start, and the log with it.
    Synced,
    Turn(SealedTurn, Vec<Event>),
    Message(Message),
    /// This client's game differed from the host's after a turn, and is being repaired.
    Diverged {
        turn: u64,
    },
    /// The connection has dropped, and is being made again.
    Reconnecting,
    /// There will be nothing more, for this reason.
    Ended(String),
}

pub(crate) struct Client {
    identity: Identity,
    store: Store,
    tuning: (Engine, Option<std::num::NonZeroUsize>),
    control: Control,
    line: Option<Line>,
    /// When to dial next, and when to give up.
    redial: Option<Time>,
    give_up: Option<Time>,
    id: Option<u32>,
    roster: Roster,
    ready: bool,
    /// From the first welcome on.
    log: Option<Replay>,
    /// From the start of the game on.
    game: Option<Game>,
    /// Whether `game` is the log's end, and the host is sending the turns that follow.
    in_step: bool,
    in_flight: u32,
    ended: Option<String>,
    updates: VecDeque<Update>,
    outgoing: Vec<Outgoing>,
}

impl Client {
    /// `control` cancels a long leap, and is for when the client is being shut down.
    pub(crate) fn new(identity: Identity, store: Store, control: Control) -> Self {
        let (name, password) =
            (printable(&identity.name, MAX_NAME), identity.password.chars().take(MAX_PASSWORD + 1).collect());
        Self {
            identity: Identity { name, password, ..identity },
            store,
            tuning: (Engine::Auto, None),
            control,
            line: None,
            redial: Some(Time::ZERO),
            give_up: None,
            id: None,
            roster: Roster::default(),
            ready: false,
            log: None,
            game: None,
            in_step: false,
            in_flight: 0,
            ended: None,
            updates: VecDeque::new(),
            outgoing: Vec::new(),
        }
    }

    /// Chooses how the board is computed.
    pub(crate) fn tuned(self, engine: Engine, threads: Option<std::num::NonZeroUsize>) -> Self {
        Self { tuning: (engine, threads), ..self }
    }

    pub(crate) fn setup(&self) -> Option<&Setup> {
        self.log.as_ref().map(|log| &log.setup)
    }

    pub(crate) fn log(&self) -> Option<&Replay> {
        self.log.as_ref()
    }

    pub(crate) fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.roster
    }

    pub(crate) fn me(&self) -> Option<&Member> {
        self.roster.members.iter().find(|member| Some(member.id) == self.id)
    }

    /// What gets this place back, from another process too.
    pub(crate) fn token(&self) -> Option<Token> {
        self.identity.token.filter(|_| self.id.is_some())
    }

    pub(crate) fn ended(&self) -> Option<&str> {
        self.ended.as_deref()
    }

    /// Whether the game is the host's, and its turns are coming in.
    pub(crate) fn is_in_step(&self) -> bool {
        self.in_step
    }

    /// The seats that the open turn has been waiting for.
    pub(crate) fn waiting_for(&self) -> impl Iterator<Item = Seat> + use<> {
        let (turn, seats) = self.roster.waiting;
        let seats = if self.game.as_ref().is_some_and(|game| game.turns() == turn) { seats } else { 0 };
        Seat::ALL.into_iter().filter(move |seat| seats >> seat.index() & 1 == 1)
    }

    /// The actions sent that no turn has taken yet.
    pub(crate) fn in_flight(&self) -> u32 {
        self.in_flight
    }

    /// The seat to act for, if an action would be taken now.
    pub(crate) fn seat_to_act(&self) -> Option<Seat> {
        let (game, seat) = (self.game.as_ref()?, self.me()?.seat()?);
        let is_in = game.phase() == Phase::Playing && game.seats_in().any(|other| other == seat);
        (self.in_step && is_in && self.in_flight <= self.roster.delay).then_some(seat)
    }

    /// Sends an action for this client's seat, unless [`Client::seat_to_act`] says that none is wanted.
    pub(crate) fn act(&mut self, action: Action) {
        if let (Some(_), Some(game)) = (self.seat_to_act(), &self.game) {
            self.send(&ToHost::Act {
                turn: game.turns() + u64::from(self.roster.delay),
                action: action.into(),
            });
            self.in_flight += 1;
        }
    }

    pub(crate) fn set_ready(&mut self, ready: bool) {
        self.ready = ready;
        self.send(&ToHost::Ready(ready));
    }

    pub(crate) fn chat(&mut self, text: &str) {
        self.send(&ToHost::Chat(printable(text, Message::MAX_TEXT)));
    }

    /// The host takes no notice unless this client has its owner's token.
    pub(crate) fn order(&mut self, order: Order) {
        self.send(&ToHost::Order(order));
    }

    /// Leaves for good, which surrenders a seat.
    pub(crate) fn leave(&mut self) {
        self.send(&ToHost::Leave);
        self.end("you left".into());
    }

    /// Closes the connection and keeps the seat, which the token gets back.
    pub(crate) fn hang_up(&mut self) {
        self.end("you hung up".into());
    }

    pub(crate) fn next_update(&mut self) -> Option<Update> {
        self.updates.pop_front()
    }

    fn send(&mut self, message: &ToHost) {
        self.outgoing.extend(self.line.map(|line| Outgoing::Message(line, codec::encode(message))));
    }

    fn end(&mut self, reason: String) {
        if self.ended.is_none() {
            self.outgoing.extend(self.line.take().map(Outgoing::Close));
            (self.in_step, self.redial, self.ended) = (false, None, Some(reason.clone()));
            self.updates.push_back(Update::Ended(reason));
        }
    }

    fn patience(&self) -> Time {
        self.setup()
            .map_or(Time::ZERO, |setup| Time::from_millis(setup.settings.net_hang_ms.into()))
            .max(FIRST_TRIES)
    }

    /// Until the game starts, the log is only the lobby's chat, and the host will send all of it.
    fn mark(&self) -> Option<Mark> {
        let log = self.log.as_ref()?;
        Some(self.game.as_ref().map_or(Mark::default(), |_| Mark {
            turns: log.turns.len() as u64,
            messages: log.messages.len() as u64,
        }))
    }

    fn hear(&mut self, message: ToClient) -> Result<(), String> {
        match message {
            ToClient::Welcome { id, token, setup } => {
                if let Some(setup) = setup.filter(|_| self.log.is_none()) {
                    self.log = Some(Replay::new(setup.setup(&self.store)?));
                }
                let hang = self.setup().ok_or("it has no setup")?.settings.net_hang_ms;
                self.outgoing.push(Outgoing::Patience(Time::from_millis(hang.into())));
                (self.id, self.identity.token, self.give_up) = (Some(id), Some(token), None);
                self.send(&ToHost::Ready(self.ready));
            }
            ToClient::Farewell(reason) => self.end(printable(&reason, Message::MAX_TEXT)),
            ToClient::Roster(mut roster) => {
                roster.members.truncate(MAX_MEMBERS);
                roster
                    .members
                    .iter_mut()
                    .for_each(|member| member.name = printable(&member.name, Setup::MAX_NAME));
                self.roster = Roster { delay: roster.delay.min(MAX_DELAY), ..roster };
                self.updates.push_back(Update::Lobby);
            }
            ToClient::Sync { names, unix_time, from, turns, messages, snapshot } => {
                let mut log = self.log.clone().ok_or("it came before the welcome")?;
                if self.game.is_none() {
                    log.setup.players = names.iter().map(|name| printable(name, Setup::MAX_NAME)).collect();
                    log.began =
                        SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.min(Replay::LAST_UNIX_TIME));
                }
                self.sync(log, from, &turns, messages, &snapshot)?;
            }
            ToClient::Turn { turn, digest, taken } if self.in_step => {
                self.play(turn.sealed()?, Digest(u64::from_le_bytes(digest)), taken)?
            }
            ToClient::Said(said) if self.in_step || self.game.is_none() => {
                let (log, message) =
                    (self.log.as_mut().ok_or("it came before the welcome")?, message_of(said)?);
                let message = Message { turn: log.turns.len() as u64, ..message };
                if log.messages.len() < Replay::MAX_MESSAGES {
                    log.messages.push(message.clone());
                    self.updates.push_back(Update::Message(message));
                }
            }
            // The snapshot that is on its way brings these too.
            ToClient::Turn { .. } | ToClient::Said(_) => {}
        }
        Ok(())
    }

    fn sync(
        &mut self,
        mut log: Replay,
        from: Mark,
        turns: &[(Turn, [u8; 8])],
        messages: Vec<Said>,
        snapshot: &Snapshot,
    ) -> Result<(), String> {
        log.turns.truncate(usize::try_from(from.turns).unwrap_or(usize::MAX));
        log.messages.truncate(usize::try_from(from.messages).unwrap_or(usize::MAX));
        if log.turns.len() + turns.len() > Replay::MAX_TURNS
            || log.messages.len() + messages.len() > Replay::MAX_MESSAGES
        {
            return Err("its log is too long".into());
        }
        for (turn, digest) in turns {
            log.turns.push((turn.sealed()?, Digest(u64::from_le_bytes(*digest))));
        }
        log.messages.extend(messages.into_iter().map(message_of).collect::<Result<Vec<_>, _>>()?);

        let mut first = Game::new(log.setup.clone(), &self.store).map_err(|error| error.to_string())?;
        first.set_engine(self.tuning.0);
        self.tuning.1.into_iter().for_each(|threads| first.set_threads(threads));
        let game = snapshot.game(&first)?;
        if game.turns() != log.turns.len() as u64
            || game.digest() != log.turns.last().map_or_else(|| first.digest(), |last| last.1)
        {
            return Err("its snapshot is not the game that its log gives".into());
        }
        (self.log, self.game, self.in_step, self.in_flight) = (Some(log), Some(game), true, 0);
        self.updates.push_back(Update::Synced);
        Ok(())
    }

    fn play(&mut self, turn: SealedTurn, digest: Digest, taken: u8) -> Result<(), String> {
        let mine = self.me().and_then(Member::seat).is_some_and(|seat| taken >> seat.index() & 1 == 1);
        let (Some(log), Some(game)) = (&mut self.log, &mut self.game) else { return Ok(()) };
        if log.turns.len() >= Replay::MAX_TURNS {
            return Err("its log is too long".into());
        }
        log.turns.push((turn, digest));
        let (played, is_timed) = (log.turns.len() as u64, game.settings().turn_timeout_ms > 0);
        self.in_flight = self.in_flight.saturating_sub(mine.into());
        match game.play_with(&turn, &self.control) {
            Ok(events) if game.digest() == digest => {
                self.updates.push_back(Update::Turn(turn, events));
                if is_timed {
                    self.send(&ToHost::Played(played));
                }
            }
            _ if self.control.is_cancelled() => self.leave(),
            // A leap that is too much for this machine's memory is mended in the same way.
            _ => {
                self.in_step = false;
                self.updates.push_back(Update::Diverged { turn: played });
                self.send(&ToHost::Repair(self.mark().unwrap_or_default()));
            }
        }
        Ok(())
    }

    fn lose_line(&mut self, now: Time, why: Hangup) {
        (self.line, self.in_step) = (None, false);
        let is_over = self.game.as_ref().is_some_and(|game| game.phase() != Phase::Playing);
        match why {
            Hangup::Refused(reason) => return self.end(reason),
            _ if is_over => return self.end("the game is over".into()),
            _ => self.redial = Some(now + REDIAL),
        }
        if self.give_up.is_none() {
            self.give_up = Some(now + self.patience());
            self.updates.push_back(Update::Reconnecting);
        }
    }

    /// Changes the game behind the protocol's back, as a fault would.
    #[cfg(test)]
    pub(super) fn corrupt(&mut self, change: impl FnOnce(&Game) -> Game) {
        self.game = self.game.as_ref().map(change);
    }
}

fn message_of((turn, seat, name, text): Said) -> Result<Message, String> {
    Ok(Message::new(turn, seat.map(|seat| wire::pick(&Seat::ALL, seat, "seat")).transpose()?, &name, &text))
}

impl Machine for Client {
    fn handle(&mut self, now: Time, line: Line, incoming: Incoming) {
        match incoming {
            Incoming::Opened if self.ended.is_some() || self.line.is_some() => {
                self.outgoing.push(Outgoing::Close(line))
            }
            Incoming::Opened => {
                (self.line, self.redial) = (Some(line), None);
                self.send(&ToHost::Hello(self.identity.clone(), self.mark()));
            }
            Incoming::Message(bytes) if self.line == Some(line) => {
                if let Err(cause) = codec::decode(&bytes).and_then(|message| self.hear(message)) {
                    self.end(format!(
                        "the host sent something that cannot be used: {}",
                        printable(&cause, Message::MAX_TEXT)
                    ));
                }
            }
            Incoming::Closed(why) if self.ended.is_none() && self.line.is_none_or(|own| own == line) => {
                self.lose_line(now, why)
            }
            _ => {}
        }
    }

    fn poll(&mut self, now: Time) -> Time {
        if self.redial.take_if(|at| now >= *at).is_some() {
            self.give_up.get_or_insert(now + FIRST_TRIES);
            self.outgoing.push(Outgoing::Dial);
        }
        if self.line.is_none() && self.give_up.is_some_and(|at| now > at) {
            self.end(if self.id.is_some() { "the host is gone" } else { "nobody answers there" }.into());
        }
        now + Time::from_millis(50)
    }

    fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.outgoing)
    }
}
