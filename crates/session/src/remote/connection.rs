//! The window's end of a net game. The client runs in the background, and so does one's own server.

use crate::ClientHandle;
use platform::task::{self, Receiver, RecvTimeoutError};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use platform::time::Instant;

use super::opening::Way;
use super::relay::Relay;
use crate::EngineSettings;
use crate::Update;
use engine::Control;
use game::{Action, Game, Seat};
use net::{Client, Member, Network, Roster};

/// A window that is this far behind holds its client back, rather than fill the memory with games.
const BACKLOG: usize = 1024;
/// How long a window that is closing waits for its last words to leave.
const FAREWELL: Duration = Duration::from_millis(1500);

pub enum News {
    /// The lobby is open for this game: the first, a changed one, or a rematch.
    Welcomed(Box<game::Setup>),
    Game(Box<Update>),
}

impl From<Update> for News {
    fn from(update: Update) -> Self {
        Self::Game(Box::new(update))
    }
}

/// How things stood for the client when it sent the latest news.
#[derive(Clone, Default, PartialEq)]
pub struct View {
    pub roster: Roster,
    pub me: Option<Member>,
    pub waiting_for: Vec<Seat>,
    pub is_in_step: bool,
    pub is_host_silent: bool,
    pub recording: Option<PathBuf>,
    /// The game's code, if it has one and this window knows it.
    pub code: Option<String>,
    is_leaping: bool,
    seat_to_act: Option<Seat>,
    in_flight: u32,
    /// How many of the window's actions the client had been handed.
    handed: u64,
}

impl View {
    pub(super) fn of(client: &Client, recording: Option<PathBuf>, levers: &Levers) -> Self {
        Self {
            roster: client.roster().clone(),
            me: client.me().cloned(),
            waiting_for: client.waiting_for().collect(),
            is_in_step: client.is_in_step(),
            is_host_silent: client.is_host_silent(),
            recording,
            code: client.code(),
            is_leaping: client.is_leaping(),
            seat_to_act: client.seat_to_act(),
            in_flight: client.in_flight(),
            handed: levers.handed.load(Ordering::Relaxed),
        }
    }
}

pub(super) enum Report {
    /// With the addresses to share, for one's own server.
    Dialling(ClientHandle, Vec<SocketAddr>),
    Standing(View, Option<News>),
    /// A moment that this window missed.
    Passed(Box<Game>),
}

/// Where a window keeps things.
pub struct Files {
    /// The first game's recording, if it is not to be among the `games`.
    pub record: Option<PathBuf>,
    pub games: PathBuf,
    pub tokens: PathBuf,
}

/// What the window and the client's thread both hold.
#[derive(Clone, Default)]
pub(super) struct Levers {
    /// Cancelled when the window has no more use for the game. That stops one's own server.
    pub wanted: Control,
    /// Cancels the client's leap, when the player leaves.
    pub leaping: Control,
    handed: Arc<AtomicU64>,
}

/// Dropping it hangs up, which keeps a seat, and stops one's own server.
pub struct Connection {
    pub view: View,
    /// Where others reach one's own server. Empty for a guest.
    pub shared: Vec<SocketAddr>,
    /// What a guest typed to get here.
    pub address: Option<String>,
    pub engine_settings: EngineSettings,
    reports: Receiver<Report>,
    remote: Option<ClientHandle>,
    levers: Levers,
    sent: u64,
    has_ended: bool,
}

impl Connection {
    pub fn open(
        network: &'static dyn Network,
        way: Way,
        name: String,
        files: Files,
        engine_settings: EngineSettings,
    ) -> Self {
        let (outbox, reports) = task::bounded(BACKLOG);
        let mut levers = Levers::default();
        if let Way::Server(server) = &way {
            levers.wanted = server.control.clone();
        }
        let (relay, address) =
            (Relay::new(outbox, levers.clone(), files, engine_settings), way.address().map(String::from));
        task::detach(async move || relay.run(network, way, name).await);
        Self::new(reports, levers, address, engine_settings)
    }

    fn new(
        reports: Receiver<Report>,
        levers: Levers,
        address: Option<String>,
        engine_settings: EngineSettings,
    ) -> Self {
        let (view, shared) = (View::default(), Vec::new());
        Self {
            view,
            shared,
            address,
            engine_settings,
            reports,
            remote: None,
            levers,
            sent: 0,
            has_ended: false,
        }
    }

    /// Hands the connection on to the next screen, and leaves one that leads nowhere.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(task::unbounded().1, Levers::default(), None, self.engine_settings))
    }

    /// The next news, if it comes within `patience`. The view then is as of that news.
    pub fn next(&mut self, patience: Duration) -> Option<News> {
        let deadline = Instant::now() + patience;
        while !self.has_ended {
            match task::receive(&self.reports, deadline.saturating_duration_since(Instant::now())) {
                Ok(Report::Dialling(remote, shared)) => (self.remote, self.shared) = (Some(remote), shared),
                Ok(Report::Standing(view, None)) => self.view = view,
                Ok(Report::Standing(view, Some(news))) => {
                    self.has_ended =
                        matches!(&news, News::Game(update) if matches!(**update, Update::Ended(_)));
                    self.view = view;
                    return Some(news);
                }
                Ok(Report::Passed(game)) => return Some(Update::Passed(*game).into()),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    self.has_ended = true;
                    let why = "The connection stopped on an internal error.";
                    return Some(Update::Ended(why.into()).into());
                }
            }
        }
        None
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn is_host(&self) -> bool {
        self.view.me.as_ref().is_some_and(|me| me.is_host)
    }

    pub fn seat(&self) -> Option<Seat> {
        self.view.me.as_ref()?.seat()
    }

    /// How far a leap has come. The host computes it first, and then each client does.
    pub fn leap(&self) -> Option<f32> {
        let host = f32::from(self.view.roster.leap_percent) / 100.0;
        let own = self.levers.leaping.progress().fract();
        self.view.is_leaping.then_some(if host < 1.0 { host / 2.0 } else { (1.0 + own) / 2.0 })
    }

    /// Whether the host is still computing a leap.
    pub fn can_cancel_leap(&self) -> bool {
        self.view.is_leaping && self.view.roster.leap_percent < 100
    }

    pub fn call(&self, call: impl FnOnce(&mut Client) + Send + 'static) {
        if let Some(remote) = &self.remote {
            remote.call(call);
        }
    }

    pub fn say(&self, text: &str) {
        let text = text.to_owned();
        self.call(move |client| client.chat(&text));
    }

    /// The actions that no turn has taken, those on their way to the client's thread included.
    pub fn in_flight(&self) -> u64 {
        u64::from(self.view.in_flight) + self.sent.saturating_sub(self.view.handed)
    }

    pub fn seat_to_act(&self) -> Option<Seat> {
        self.view.seat_to_act.filter(|_| self.in_flight() <= self.view.roster.delay.into())
    }

    pub fn act(&mut self, action: Action) {
        let handed = Arc::clone(&self.levers.handed);
        self.sent += 1;
        self.call(move |client| {
            client.act(action);
            handed.fetch_add(1, Ordering::Relaxed);
        });
    }

    /// Gives the seat up for good.
    pub fn leave(&mut self) {
        self.call(Client::leave);
        self.levers.leaping.cancel();
    }

    /// Hangs up, and waits a moment for the others to be told. It is for when the window closes.
    pub fn close(&mut self) {
        self.hang_up();
        let began = Instant::now();
        while let Some(left) = FAREWELL.checked_sub(began.elapsed())
            && task::receive(&self.reports, left).is_ok()
        {}
    }

    fn hang_up(&mut self) {
        self.call(Client::hang_up);
        self.levers.wanted.cancel();
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}
