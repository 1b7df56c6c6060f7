//! The window's end of a net game. The client runs in the background, and so does one's own server.

use super::reports::{ClientControls, Files, News, Report, View};
use crate::ClientHandle;
use platform::task::{self, Receiver, RecvTimeoutError};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use platform::time::Instant;

use super::opening::LobbyRequest;
use super::relay::Relay;
use crate::EngineSettings;
use crate::Update;
use game::{Action, Seat};
use net::{Client, Network};

/// A window that is this far behind holds its client back, rather than fill the memory with games.
const BACKLOG: usize = 1024;
/// How long a window that is closing waits for its last words to leave.
const FAREWELL: Duration = Duration::from_millis(1500);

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
    controls: ClientControls,
    sent: u64,
    has_ended: bool,
}

impl Connection {
    pub fn open(
        network: &'static dyn Network,
        way: LobbyRequest,
        name: String,
        files: Files,
        engine_settings: EngineSettings,
    ) -> Self {
        let (outbox, reports) = task::bounded(BACKLOG);
        let mut controls = ClientControls::default();
        if let LobbyRequest::Server(server) = &way {
            controls.wanted = server.control.clone();
        }
        let (relay, address) =
            (Relay::new(outbox, controls.clone(), files, engine_settings), way.address().map(String::from));
        task::detach(async move || relay.run(network, way, name).await);
        Self::new(reports, controls, address, engine_settings)
    }

    fn new(
        reports: Receiver<Report>,
        controls: ClientControls,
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
            controls,
            sent: 0,
            has_ended: false,
        }
    }

    /// Hands the connection on to the next screen, and leaves one that leads nowhere.
    pub fn take(&mut self) -> Self {
        std::mem::replace(
            self,
            Self::new(task::unbounded().1, ClientControls::default(), None, self.engine_settings),
        )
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
        let own = self.controls.leaping.progress().fract();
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
        let handed = Arc::clone(&self.controls.handed);
        self.sent += 1;
        self.call(move |client| {
            client.act(action);
            handed.fetch_add(1, Ordering::Relaxed);
        });
    }

    /// Gives the seat up for good.
    pub fn leave(&mut self) {
        self.call(Client::leave);
        self.controls.leaping.cancel();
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
        self.controls.wanted.cancel();
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}
