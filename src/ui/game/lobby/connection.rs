//! The window's end of a net game. The client runs on a thread of its own, and so does one's own server.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::opening::{Opened, Way};
use super::tokens::Locker;
use crate::engine::Control;
use crate::game::{self, Action, Seat};
use crate::net::{self, Client, Member, Peer, Remote, Roster};
use crate::ui::Setup;
use crate::ui::game::session::Update;
use crate::ui::game::setup::sentence;

/// A window that is this far behind holds its client back, rather than fill the memory with games.
const BACKLOG: usize = 1024;
/// How much earlier chat a game opens with.
const RECAP: usize = 100;
/// How long a window that is closing waits for its last words to leave.
const FAREWELL: Duration = Duration::from_millis(1500);

pub(in crate::ui) enum News {
    /// The host has let this client in, to this game.
    Welcomed(Box<game::Setup>),
    Game(Box<Update>),
}

/// How things stood for the client when it sent the latest news.
#[derive(Clone, Default, PartialEq)]
pub(in crate::ui) struct View {
    pub roster: Roster,
    pub me: Option<Member>,
    pub waiting_for: Vec<Seat>,
    pub is_in_step: bool,
    seat_to_act: Option<Seat>,
    in_flight: u32,
    /// How many of the window's actions the client had been handed.
    handed: u64,
}

enum Report {
    /// With the addresses to share, for one's own server.
    Dialling(Remote, Vec<SocketAddr>),
    Standing(View, Option<News>),
}

/// Where a window keeps things.
pub(super) struct Files {
    pub recording: PathBuf,
    pub tokens: PathBuf,
}

/// Dropping it hangs up, which keeps a seat, and stops one's own server.
pub(in crate::ui) struct Connection {
    pub view: View,
    /// Where others reach one's own server. Empty for a guest.
    pub shared: Vec<SocketAddr>,
    pub recording: PathBuf,
    pub computing: Setup,
    reports: Receiver<Report>,
    remote: Option<Remote>,
    /// Cancelled when the window has no more use for the game.
    wanted: Control,
    /// Cancels the client's leap, which gives its seat up.
    leaping: Control,
    sent: u64,
    handed: Arc<AtomicU64>,
    has_ended: bool,
}

impl Connection {
    pub(super) fn open(way: Way, name: String, files: Files, computing: Setup) -> Self {
        let (outbox, reports) = mpsc::sync_channel(BACKLOG);
        let (wanted, leaping, handed) = (way.control(), Control::default(), Arc::default());
        let locker = way.address().map(|address| Locker {
            file: files.tokens,
            address: address.into(),
            name: name.clone(),
        });
        let mut relay = Relay {
            outbox,
            wanted: wanted.clone(),
            handed: Arc::clone(&handed),
            locker,
            last: View::default(),
            is_welcomed: false,
            told: None,
        };
        let (control, recording) = (leaping.clone(), files.recording.clone());
        thread::spawn(move || {
            let opened = way.open(name, computing, &relay.wanted);
            if let Err(cause) = opened.and_then(|opened| relay.run(opened, computing, control, recording)) {
                let news = News::Game(Box::new(Update::Ended(sentence(&cause))));
                _ = relay.outbox.send(Report::Standing(View::default(), Some(news)));
            }
        });
        Self {
            view: View::default(),
            shared: Vec::new(),
            recording: files.recording,
            computing,
            reports,
            remote: None,
            wanted,
            leaping,
            sent: 0,
            handed,
            has_ended: false,
        }
    }

    /// The next news, if it comes within `patience`. The view then is as of that news.
    pub fn next(&mut self, patience: Duration) -> Option<News> {
        let deadline = Instant::now() + patience;
        while !self.has_ended {
            match self.reports.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Report::Dialling(remote, shared)) => (self.remote, self.shared) = (Some(remote), shared),
                Ok(Report::Standing(view, None)) => self.view = view,
                Ok(Report::Standing(view, Some(news))) => {
                    self.has_ended =
                        matches!(&news, News::Game(update) if matches!(**update, Update::Ended(_)));
                    self.view = view;
                    return Some(news);
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    self.has_ended = true;
                    let why = "The connection stopped on an internal error.";
                    return Some(News::Game(Box::new(Update::Ended(why.into()))));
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
        let handed = Arc::clone(&self.handed);
        self.sent += 1;
        self.call(move |client| {
            client.act(action);
            handed.fetch_add(1, Ordering::Relaxed);
        });
    }

    /// Gives the seat up for good.
    pub fn leave(&mut self) {
        self.call(Client::leave);
        self.leaping.cancel();
    }

    /// Hangs up, and waits a moment for the others to be told. It is for when the window closes.
    pub fn close(&mut self) {
        self.hang_up();
        let deadline = Instant::now() + FAREWELL;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && self.reports.recv_timeout(left).is_ok()
        {}
    }

    fn hang_up(&mut self) {
        self.call(Client::hang_up);
        self.wanted.cancel();
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}

/// The client thread's end.
struct Relay {
    outbox: SyncSender<Report>,
    wanted: Control,
    handed: Arc<AtomicU64>,
    /// Until the token is in it.
    locker: Option<Locker>,
    last: View,
    is_welcomed: bool,
    /// How many of the log's messages the game's screen has, once the game is on.
    told: Option<usize>,
}

impl Relay {
    fn run(&mut self, opened: Opened, setup: Setup, control: Control, record: PathBuf) -> Result<(), String> {
        let Opened { targets, mut identity, server } = opened;
        self.locker.take_if(|_| identity.spectator);
        identity.token = identity.token.or_else(|| self.locker.as_ref()?.recall());
        let client = Client::new(identity, setup.store(), control).tuned(setup.engine, setup.threads);
        let peer = Peer::new(client, targets).map_err(|error| error.to_string())?;
        let shared = server.as_ref().map_or_else(Vec::new, |server| net::shareable(server.listening()));
        if self.outbox.send(Report::Dialling(peer.remote(), shared)).is_err() {
            return Ok(());
        }
        let serving = server.map(|server| thread::spawn(move || drop(server.run(None, |_, _| None))));
        let remote = peer.remote();
        peer.run(Some(record), |client, news| {
            // It queues behind whatever else the window has asked for, which may be to leave.
            if self.wanted.is_cancelled() {
                remote.call(Client::hang_up);
            }
            self.pass_on(client, news);
        });
        self.wanted.cancel();
        serving.map(thread::JoinHandle::join);
        Ok(())
    }

    fn pass_on(&mut self, client: &Client, update: Option<Result<net::Update, String>>) {
        let mut news = Vec::new();
        if let (false, Some(setup)) = (self.is_welcomed, client.setup()) {
            self.is_welcomed = true;
            news.push(News::Welcomed(Box::new(setup.clone())));
        }
        let mut updates = update.map_or_else(Vec::new, |update| self.translate(client, update));
        if let Some(token) = client.token()
            && let Some(Err(cause)) = self.locker.take().map(|locker| locker.keep(token))
        {
            updates.push(Update::Problem(format!("If this window closes, your seat is lost: {cause}")));
        }
        news.extend(updates.into_iter().map(|update| News::Game(Box::new(update))));
        let view = View {
            roster: client.roster().clone(),
            me: client.me().cloned(),
            waiting_for: client.waiting_for().collect(),
            is_in_step: client.is_in_step(),
            seat_to_act: client.seat_to_act(),
            in_flight: client.in_flight(),
            handed: self.handed.load(Ordering::Relaxed),
        };
        // A window that has gone has cancelled `wanted`.
        if news.is_empty() && view != self.last {
            _ = self.outbox.send(Report::Standing(view.clone(), None));
        }
        news.into_iter().for_each(|news| _ = self.outbox.send(Report::Standing(view.clone(), Some(news))));
        self.last = view;
    }

    fn translate(&mut self, client: &Client, update: Result<net::Update, String>) -> Vec<Update> {
        let messages = client.log().map_or(&[][..], |log| &log.messages);
        vec![match (update, client.game()) {
            (Ok(net::Update::Synced), Some(game)) => {
                let told = self.told.replace(messages.len()).unwrap_or(0);
                let missed = messages.iter().skip(told.max(messages.len().saturating_sub(RECAP)));
                let missed = missed.cloned().map(Update::Message);
                return [Update::Replaced(game.clone())].into_iter().chain(missed).collect();
            }
            (Ok(net::Update::Turn(turn, events)), Some(game)) => {
                Update::Turn { game: game.clone(), turn, events }
            }
            (Ok(net::Update::Message(message)), _) => {
                self.told = self.told.map(|_| messages.len());
                Update::Message(message)
            }
            (Ok(net::Update::Diverged { turn }), _) => {
                Update::Problem(format!("Turn {turn} came out differently here. Fetching the host's game…"))
            }
            (Ok(net::Update::Reconnecting), _) => {
                Update::Problem("The connection dropped. Trying again…".into())
            }
            (Ok(net::Update::Ended(reason)), _) => Update::Ended(sentence(&reason)),
            (Err(fault), _) => Update::Problem(format!("The game goes on unrecorded: {fault}")),
            (Ok(net::Update::Lobby | net::Update::Synced | net::Update::Turn(..)), _) => return Vec::new(),
        }]
    }
}
