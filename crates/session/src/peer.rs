//! A host or a client, with its transport, as a driver of the game loop.

use std::net::SocketAddr;
use std::time::Duration;

use engine::Control;
use game::replay::Replay;
use game::{Action, Event, Game, PlayedTurn, Seat, Strength};
use net::{Client, Host, HostOptions, Member, Network, StateMachine, Time, Transport, Update};
use platform::task::{self, Receiver, Sender, before, first_of};
use platform::time::Instant;

use crate::{Driver, EngineSettings, Request, run_game};

/// How long a dedicated server stays after the game, for those who have not yet reached its end.
const MAX_LINGER: Duration = Duration::from_secs(600);
/// How many turns a host keeps for its own client. One that is further behind plays them itself.
const MAX_SHARED_TURNS: usize = 256;

type Call<M> = Box<dyn FnOnce(&mut M) + Send>;

/// A state machine and its transport.
struct Endpoint<M> {
    machine: M,
    transport: Box<dyn Transport>,
    calls: (Sender<Call<M>>, Receiver<Call<M>>),
    /// When the machine wants to be polled again.
    due: Time,
}

impl<M: StateMachine> Endpoint<M> {
    fn new(mut machine: M, mut transport: Box<dyn Transport>) -> Self {
        transport.send(machine.take_outgoing());
        Self { machine, transport, calls: task::unbounded(), due: Time::ZERO }
    }

    /// Handles one call or network event, or returns when the machine is due to be polled.
    async fn receive(&mut self) {
        let deadline = Instant::now() + self.due.saturating_sub(self.transport.now());
        let call = async { self.calls.1.recv_async().await.map(Err) };
        let message = async { self.transport.incoming().recv_async().await.map(Ok) };
        match before(deadline, first_of(call, message)).await {
            Some(Ok(Ok((connection, incoming)))) => {
                self.machine.handle(self.transport.now(), connection, incoming)
            }
            Some(Ok(Err(call))) => call(&mut self.machine),
            Some(Err(_)) | None => {}
        }
        task::checkpoint().await;
    }

    /// Polls the machine, and sends what it has queued.
    fn poll(&mut self) {
        self.due = self.machine.poll(self.transport.now());
        self.transport.send(self.machine.take_outgoing());
    }

    fn finish_turn(&mut self, played: PlayedTurn) {
        self.machine.finish_turn(self.transport.now(), played);
        self.due = Time::ZERO;
    }

    /// Waits, up to a limit, for the other ends to read what is left and hang up.
    async fn close(mut self, limit: Duration) -> M {
        self.transport.send(self.machine.take_outgoing());
        let began = Instant::now();
        while !self.transport.is_idle() && began.elapsed() < limit {
            before(Instant::now() + Duration::from_millis(5), std::future::pending::<()>()).await;
        }
        self.machine
    }
}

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

/// Reaches a running client, without waiting for it.
#[derive(Clone)]
pub struct ClientHandle(Sender<Call<Client>>);

impl ClientHandle {
    /// Does nothing if the client has stopped.
    pub fn call(&self, call: impl FnOnce(&mut Client) + Send + 'static) {
        _ = self.0.send(Box::new(call));
    }
}

/// A client that is about to connect.
pub struct Peer {
    endpoint: Endpoint<Client>,
    played_by_host: Option<Receiver<(Game, Vec<Event>)>>,
}

impl Peer {
    pub fn new(transport: Box<dyn Transport>, client: Client) -> Self {
        Self { endpoint: Endpoint::new(client, transport), played_by_host: None }
    }

    pub fn handle(&self) -> ClientHandle {
        ClientHandle(self.endpoint.calls.0.clone())
    }

    /// Plays until the client ends, by a bot if one is given. `watch` is handed each update, and is also called in
    /// between.
    pub async fn run(
        self,
        bot: Option<Strength>,
        settings: EngineSettings,
        watch: impl AsyncFnMut(&mut Client, Option<Update>),
    ) -> Client {
        let mut driver = ClientDriver { peer: self, bot, watch };
        run_game(&mut driver, settings).await;
        // That is long enough for a last message to leave.
        driver.peer.endpoint.close(Duration::from_millis(100)).await
    }
}

struct ClientDriver<F> {
    peer: Peer,
    bot: Option<Strength>,
    watch: F,
}

impl<F: AsyncFnMut(&mut Client, Option<Update>)> Driver for ClientDriver<F> {
    async fn next_request(&mut self) -> Option<Request> {
        let Peer { endpoint, played_by_host } = &mut self.peer;
        loop {
            let client = &mut endpoint.machine;
            while let Some(update) = client.next_update() {
                (self.watch)(client, Some(update)).await;
            }
            if client.ended().is_some() {
                return None;
            }
            (self.watch)(client, None).await;
            if let (Some(bot), Some(game), Some(seat)) = (self.bot, client.game(), client.seat_to_act())
                && client.in_flight() == 0
            {
                return Some(Request::Think(game.clone(), vec![(seat, bot)]));
            }
            endpoint.poll();
            if endpoint.machine.ended().is_none() {
                endpoint.receive().await;
            }
            if let Some(request) = endpoint.machine.take_turn_request() {
                let mut known = played_by_host.iter().flat_map(Receiver::try_iter);
                let Some((game, events)) = known.find(|(game, _)| game.turns() == request.game.turns() + 1)
                else {
                    return Some(Request::Play(request));
                };
                endpoint.finish_turn(PlayedTurn { game, turn: request.turn, events: Ok(events) });
            }
        }
    }

    fn set_action(&mut self, _: Seat, action: Action) {
        self.peer.endpoint.machine.act(action);
    }

    fn finish_turn(&mut self, played: PlayedTurn) {
        self.peer.endpoint.finish_turn(played);
    }

    fn standing_offers(&self) -> Vec<Seat> {
        let members = self.peer.endpoint.machine.roster().members.iter();
        members.filter(|member| member.leap.is_some()).filter_map(Member::seat).collect()
    }
}
