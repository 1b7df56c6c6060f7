//! The window's end of a net game. The client runs in the background, and so does one's own server.

use super::reports::{ClientControls, ConnectionEvent, Files, Report, View};
use platform::task::{self, Receiver, RecvTimeoutError};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use platform::time::Instant;

use super::client_task::ClientTask;
use super::lobby_request::LobbyRequest;
use crate::{ClientHandle, EngineSettings, Update};
use game::{Action, Seat};
use net::{Client, Network};

/// A window that is this far behind holds its client back, rather than fill the memory with games.
const BACKLOG: usize = 1024;
/// How long a window that is closing waits for its last messages to be sent.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(1500);

/// Dropping it hangs up, which keeps a seat, and stops one's own server.
pub struct Connection {
    pub view: View,
    /// Where others reach one's own server. Empty for a guest.
    pub shared: Vec<SocketAddr>,
    /// What a guest typed to get here.
    pub address: Option<String>,
    pub engine_settings: EngineSettings,
    reports: Receiver<Report>,
    client: Option<ClientHandle>,
    controls: ClientControls,
    sent: u64,
    has_ended: bool,
}

impl Connection {
    pub fn open(
        network: &'static dyn Network,
        request: LobbyRequest,
        name: String,
        files: Files,
        engine_settings: EngineSettings,
    ) -> Self {
        let (outbox, reports) = task::bounded(BACKLOG);
        let mut controls = ClientControls::default();
        if let LobbyRequest::Server(server) = &request {
            controls.shutdown = server.control.clone();
        }
        let address = request.address().map(String::from);
        let client_task = ClientTask {
            outbox,
            controls: controls.clone(),
            files,
            engine_settings,
            seat_tokens: None,
            last_view: View::default(),
            record: None,
        };
        task::detach(async move || client_task.run(network, request, name).await);
        Self::new(reports, controls, address, engine_settings)
    }

    fn new(
        reports: Receiver<Report>,
        controls: ClientControls,
        address: Option<String>,
        engine_settings: EngineSettings,
    ) -> Self {
        Self {
            view: View::default(),
            shared: Vec::new(),
            address,
            engine_settings,
            reports,
            client: None,
            controls,
            sent: 0,
            has_ended: false,
        }
    }

    /// Hands the connection on to the next screen, and leaves a disconnected one in its place.
    pub fn take(&mut self) -> Self {
        let disconnected =
            Self::new(task::unbounded().1, ClientControls::default(), None, self.engine_settings);
        std::mem::replace(self, disconnected)
    }

    /// The next news, if it comes within `timeout`. The view then is as of that news.
    pub fn next(&mut self, timeout: Duration) -> Option<ConnectionEvent> {
        let deadline = Instant::now() + timeout;
        while !self.has_ended {
            match task::receive(&self.reports, deadline.saturating_duration_since(Instant::now())) {
                Ok(Report::Started(client, shared)) => {
                    self.client = Some(client);
                    self.shared = shared;
                }
                Ok(Report::State(view, None)) => self.view = view,
                Ok(Report::State(view, Some(news))) => {
                    self.has_ended = matches!(&news, ConnectionEvent::Game(update) if matches!(**update, Update::Ended(_)));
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
        if let Some(client) = &self.client {
            client.call(call);
        }
    }

    pub fn say(&self, text: &str) {
        let text = text.to_owned();
        self.call(move |client| client.chat(&text));
    }

    /// The actions that no turn has taken, those on their way to the client's thread included.
    pub fn in_flight(&self) -> u64 {
        u64::from(self.view.in_flight) + self.sent.saturating_sub(self.view.actions_received)
    }

    pub fn seat_to_act(&self) -> Option<Seat> {
        if self.in_flight() <= self.view.roster.delay.into() { self.view.seat_to_act } else { None }
    }

    pub fn act(&mut self, action: Action) {
        let actions_received = Arc::clone(&self.controls.actions_received);
        self.sent += 1;
        self.call(move |client| {
            client.act(action);
            actions_received.fetch_add(1, Ordering::Relaxed);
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
        while let Some(left) = CLOSE_TIMEOUT.checked_sub(began.elapsed())
            && task::receive(&self.reports, left).is_ok()
        {}
    }

    fn hang_up(&mut self) {
        self.call(Client::hang_up);
        self.controls.shutdown.cancel();
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}
