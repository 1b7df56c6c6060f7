//! A host with its transport, as a driver of the game loop.

use std::net::SocketAddr;
use std::time::Duration;

use engine::Control;
use game::replay::Replay;
use game::{Action, Event, Game, PlayedTurn, Seat, Strength};
use net::{Client, Host, HostOptions, Network, StateMachine, Time};
use platform::task::{self, Sender};
use platform::time::Instant;

use crate::endpoint::Endpoint;
use crate::{Driver, EngineSettings, Peer, Request, run_game};

/// How long a dedicated server stays after the game, for those who have not yet reached its end.
const MAX_LINGER: Duration = Duration::from_secs(600);
/// How many turns a host keeps for its own client. One that is further behind plays them itself.
const MAX_SHARED_TURNS: usize = 256;

/// A host that is listening.
pub struct Server {
    endpoint: Endpoint<Host>,
    /// Where others can reach it, likeliest first.
    pub addresses: Vec<SocketAddr>,
    listening: Vec<SocketAddr>,
    /// Cancelling it stops the server.
    pub control: Control,
    settings: EngineSettings,
    /// Where played turns go, if a client in this process takes part.
    own_client: Option<Sender<(Game, Vec<Event>)>>,
}

impl Server {
    /// Listens on `listen`: an address, or a port of every interface.
    ///
    /// Unless it `is_open`, a game without a password is given a code if other machines can reach it, or if it goes on
    /// from a private game.
    pub fn open(
        network: &dyn Network,
        listen: &str,
        is_open: bool,
        (log, game): (Replay, Game),
        mut options: HostOptions,
        settings: EngineSettings,
        control: Control,
    ) -> Result<Self, String> {
        let (address, port) = net::listening_on(listen)?;
        let is_loopback = address.is_some_and(|address| address.ip().to_canonical().is_loopback());
        if is_open {
            options.password.clear();
        } else if options.password.is_empty() && (!is_loopback || log.access.is_private) {
            let [a, b, c, d, ..] = network.secret()?;
            options.password = net::new_code([a, b, c, d]);
        }
        let host = Host::new(log, game, options, network.secret()?)?;
        let (transport, listening) = network.listen(address, port)?;
        let addresses = network.shareable(&listening);
        let endpoint = Endpoint::new(host, transport);
        Ok(Self { endpoint, addresses, listening, control, settings, own_client: None })
    }

    pub fn host(&self) -> &Host {
        &self.endpoint.machine
    }

    /// Connects a client in this process. It is handed the turns that the host has played, so none is computed twice.
    pub fn connect(&mut self, network: &dyn Network, client: Client) -> Result<Peer, String> {
        let (sender, receiver) = task::bounded(MAX_SHARED_TURNS);
        self.own_client = Some(sender);
        let peer = Peer::new(network.connect(net::local_addresses(&self.listening))?, client);
        Ok(Peer { played_by_host: Some(receiver), ..peer })
    }

    /// Serves until the host ends, its control is cancelled, or `is_done` says so.
    pub async fn serve(&mut self, is_done: impl FnMut(&Host) -> bool) {
        let settings = self.settings;
        run_game(&mut HostDriver { server: self, is_done }, settings).await;
    }

    /// Stops the server. After a game that is over, it first serves those who have not yet reached its end.
    pub async fn close(mut self) {
        let began = Instant::now();
        self.serve(|host| host.has_everyone_finished() || began.elapsed() > MAX_LINGER).await;
        self.endpoint.machine.end("the game is over");
        let limit =
            if self.control.is_cancelled() { 1000 } else { self.host().game().settings().net_hang_ms };
        self.endpoint.close(Duration::from_millis(limit.into())).await;
    }
}

struct HostDriver<'a, F> {
    server: &'a mut Server,
    is_done: F,
}

impl<F: FnMut(&Host) -> bool> HostDriver<'_, F> {
    /// Takes one input and answers it. Returns whether to go on.
    async fn step(&mut self) -> bool {
        let Server { endpoint, control, .. } = self.server;
        endpoint.receive().await;
        endpoint.poll();
        if let Some(announcement) = endpoint.machine.announcement() {
            endpoint.transport.announce(announcement);
        }
        if (self.is_done)(&endpoint.machine) {
            return false;
        } else if control.is_cancelled() && endpoint.machine.ended().is_none() {
            endpoint.machine.end(net::CLOSED);
        }
        endpoint.machine.ended().is_none()
    }
}

impl<F: FnMut(&Host) -> bool> Driver for HostDriver<'_, F> {
    async fn next_request(&mut self) -> Option<Request> {
        while self.step().await {
            let host = &mut self.server.endpoint.machine;
            if let Some(request) = host.take_turn_request() {
                return Some(Request::Play(request));
            }
            let bots: Vec<(Seat, Strength)> = host.bots_to_act().collect();
            if !bots.is_empty() {
                return Some(Request::Think(host.game().clone(), bots));
            }
        }
        None
    }

    fn set_action(&mut self, seat: Seat, action: Action) {
        self.server.endpoint.machine.act_for_bot(seat, action);
        self.server.endpoint.due = Time::ZERO;
    }

    fn finish_turn(&mut self, played: PlayedTurn) {
        if let (Some(client), Ok(events)) = (&self.server.own_client, &played.events) {
            _ = client.try_send((played.game.clone(), events.clone()));
        }
        self.server.endpoint.finish_turn(played);
    }

    fn standing_offers(&self) -> Vec<Seat> {
        self.server.host().standing_offers(self.server.endpoint.transport.now()).collect()
    }

    async fn during_leap(&mut self) -> Option<PlayedTurn> {
        loop {
            self.step().await;
        }
    }
}
