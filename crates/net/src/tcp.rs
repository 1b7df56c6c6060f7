//! The transport over TCP.
//!
//! It uses plain TCP, since message-io's framed transport trusts any length. A thread reads the
//! sockets and keeps the heartbeats going; whoever owns the [`Sockets`] writes on their own thread.

use platform::task::{self, Receiver, Sender};
use platform::time::Instant;
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use message_io::network::{self, Endpoint, NetEvent, NetworkController};
use parking_lot::Mutex;

use super::connections::{Connections, FROM_CLIENTS, FROM_HOST, SocketCommand};
use super::gateway::Gateway;
use super::lan::Announcer;
use super::link::Limits;
use super::page_files::PageFiles;
use super::{Announcement, ConnectionId, Hangup, Incoming, Network, Outgoing, Time, Transport};

const TICK: Time = Time::from_millis(20);
/// How long one dial may take. The system would go on for minutes, with ever longer pauses.
const DIAL_TIMEOUT: Time = Time::from_secs(3);

/// The machine's TCP network.
pub struct Tcp;

impl Network for Tcp {
    fn listen(
        &self,
        address: Option<SocketAddr>,
        port: u16,
    ) -> Result<(Box<dyn Transport>, Vec<SocketAddr>), String> {
        let mut sockets = Sockets::new(FROM_CLIENTS, Vec::new())?;
        sockets.state.lock().gateway = Gateway::serving(PageFiles::installed());
        let listen_ipv4 = |port| sockets.listen((Ipv4Addr::UNSPECIFIED, port).into());
        let listening: Vec<SocketAddr> = match address {
            Some(address) => vec![sockets.listen(address)?],
            // Where the IPv6 socket takes IPv4 too, the second is refused and not needed.
            None => match sockets.listen((Ipv6Addr::UNSPECIFIED, port).into()) {
                Ok(bound) => [bound].into_iter().chain(listen_ipv4(bound.port())).collect(),
                Err(_) => vec![listen_ipv4(port)?],
            },
        };
        let [a, b, c, d, ..] = self.secret()?;
        sockets.announcer = Announcer::new(listening[0], u32::from_le_bytes([a, b, c, d]));
        Ok((Box::new(sockets), listening))
    }

    fn connect(&self, addresses: Vec<SocketAddr>) -> Result<Box<dyn Transport>, String> {
        Ok(Box::new(Sockets::new(FROM_HOST, addresses)?))
    }

    fn shareable(&self, listening: &[SocketAddr]) -> Vec<SocketAddr> {
        let Some(any) = listening.iter().find(|address| address.ip().is_unspecified()) else {
            return listening.to_vec();
        };
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let ips =
            interfaces.iter().filter(|interface| !interface.is_link_local()).map(if_addrs::Interface::ip);
        let mut ips: Vec<IpAddr> = ips.filter(|ip| ip.is_ipv4() || any.is_ipv6()).collect();
        // Other private ranges are as often a container's or a VPN's as the home network's.
        let is_home = |ip: &IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets()[..2] == [192, 168]);
        ips.sort_by_key(|ip| (ip.is_loopback(), ip.is_ipv6(), !is_home(ip)));
        ips.into_iter().map(|ip| SocketAddr::new(ip, any.port())).collect()
    }

    fn serves_page(&self) -> bool {
        PageFiles::installed().is_some()
    }
}

/// The state that the network thread shares with the owner of the [`Sockets`].
struct SocketState {
    connections: Connections,
    gateway: Gateway,

    network: NetworkController,
    ids: HashMap<Endpoint, ConnectionId>,
    endpoints: HashMap<ConnectionId, Endpoint>,
    next_id: ConnectionId,
    /// Where a client dials, in turn.
    targets: Vec<SocketAddr>,
    /// The dial that is under way, and when it began.
    dialling: Option<(Endpoint, Time)>,
    emit: Sender<(ConnectionId, Incoming)>,
}

impl SocketState {
    fn register(&mut self, endpoint: Endpoint) -> ConnectionId {
        self.next_id += 1;
        self.ids.insert(endpoint, self.next_id);
        self.endpoints.insert(self.next_id, endpoint);
        self.next_id
    }

    fn handle_event(&mut self, now: Time, event: NetEvent<'_>) {
        match event {
            NetEvent::Accepted(endpoint, _) => {
                let id = self.register(endpoint);
                self.gateway.accepted(now, id, endpoint.addr().ip());
            }
            NetEvent::Connected(endpoint, true) => {
                self.dialling = None;
                let id = self.register(endpoint);
                self.connections.opened(now, id, endpoint.addr().ip());
            }
            NetEvent::Connected(_, false) => self.dial_failed(),
            NetEvent::Message(endpoint, bytes) => {
                if let Some(&id) = self.ids.get(&endpoint) {
                    self.gateway.received(now, id, bytes, &mut self.connections);
                }
            }
            NetEvent::Disconnected(endpoint) => {
                if let Some(&id) = self.ids.get(&endpoint) {
                    self.gateway.disconnected(id, &mut self.connections);
                }
            }
        }
        self.flush();
    }

    fn tick(&mut self, now: Time) {
        if let Some((endpoint, _)) = self.dialling.take_if(|(_, began)| now > *began + DIAL_TIMEOUT) {
            self.network.remove(endpoint.resource_id());
            self.next_target();
            _ = self.emit.send((0, Incoming::Closed(Hangup::Lost)));
        }
        self.gateway.tick(now);
        self.connections.tick(now);
        self.flush();
    }

    fn dial(&mut self, now: Time) {
        // A resolved address, since message-io panics on a name.
        match self.targets.first().map(|&target| self.network.connect(network::Transport::Tcp, target)) {
            Some(Ok((endpoint, _))) => self.dialling = Some((endpoint, now)),
            _ => self.dial_failed(),
        }
    }

    /// Moves on to the next address, and returns the one that was tried last.
    fn next_target(&mut self) -> Option<SocketAddr> {
        let last = *self.targets.first()?;
        self.targets.rotate_left(1);
        Some(last)
    }

    /// message-io drops the cause, so a plain connection is tried to learn it.
    fn dial_failed(&mut self) {
        self.dialling = None;
        let target = self.next_target();
        let emit = self.emit.clone();
        thread::spawn(move || {
            let error = target.and_then(|target| TcpStream::connect_timeout(&target, DIAL_TIMEOUT).err());
            let is_port_closed = error.is_some_and(|error| error.kind() == io::ErrorKind::ConnectionRefused);
            let why = if is_port_closed { Hangup::NotListening } else { Hangup::Lost };
            _ = emit.send((0, Incoming::Closed(why)));
        });
    }

    fn flush(&mut self) {
        for command in self.gateway.take_commands(&mut self.connections) {
            match command {
                // A failed write shows up as a disconnection.
                SocketCommand::Write(id, bytes) => {
                    if let Some(&endpoint) = self.endpoints.get(&id) {
                        self.network.send(endpoint, &bytes);
                    }
                }
                SocketCommand::Close(id) => {
                    if let Some(endpoint) = self.endpoints.remove(&id) {
                        self.ids.remove(&endpoint);
                        self.network.remove(endpoint.resource_id());
                    }
                }
            }
        }
        self.connections.incoming.drain(..).for_each(|incoming| _ = self.emit.send(incoming));
    }
}

/// Open sockets. Dropping this closes them.
struct Sockets {
    incoming: Receiver<(ConnectionId, Incoming)>,
    state: Arc<Mutex<SocketState>>,
    started: Instant,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
    announcer: Option<Announcer>,
}

impl Sockets {
    fn new(limits: Limits, targets: Vec<SocketAddr>) -> Result<Self, String> {
        let (network, mut processor) = network::split();
        let started = Instant::now();
        let (emit, incoming) = task::unbounded();
        let state = Arc::new(Mutex::new(SocketState {
            connections: Connections::new(limits, Tcp.secret()?),
            gateway: Gateway::default(),
            network,
            ids: HashMap::new(),
            endpoints: HashMap::new(),
            next_id: 0,
            targets,
            dialling: None,
            emit,
        }));
        let stop = Arc::new(AtomicBool::new(false));
        let (shared, stopped) = (Arc::clone(&state), Arc::clone(&stop));
        let thread = thread::Builder::new().name("network".into()).spawn(move || {
            let mut ticked = Time::ZERO;
            while !stopped.load(Ordering::Relaxed) {
                processor.process_poll_event(Some(TICK), |event| {
                    shared.lock().handle_event(started.elapsed(), event)
                });
                if started.elapsed() >= ticked + TICK {
                    let state = &mut *shared.lock();
                    ticked = started.elapsed();
                    state.tick(ticked);
                }
            }
        });
        let thread = Some(thread.map_err(|error| error.to_string())?);
        Ok(Self { incoming, state, started, stop, thread, announcer: None })
    }

    /// Gives the address as it was bound, with the port if that was left to the system.
    fn listen(&self, address: SocketAddr) -> Result<SocketAddr, String> {
        // message-io asks to reuse the address, which on Windows takes a port that is in use. A plain listener does not.
        let is_free = TcpListener::bind(address).map(drop);
        match is_free.and_then(|()| self.state.lock().network.listen(network::Transport::Tcp, address)) {
            Ok((_, bound)) => Ok(bound),
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                Err(format!("port {} is in use, perhaps by another game; choose another", address.port()))
            }
            Err(error) => Err(format!("cannot listen on {address}: {error}")),
        }
    }
}

impl Transport for Sockets {
    fn now(&self) -> Time {
        self.started.elapsed()
    }

    fn send(&mut self, outgoing: Vec<Outgoing>) {
        if !outgoing.is_empty() {
            let state = &mut *self.state.lock();
            if state.connections.apply(self.now(), outgoing) {
                state.dial(self.now());
            }
            state.flush();
        }
    }

    fn incoming(&self) -> &Receiver<(ConnectionId, Incoming)> {
        &self.incoming
    }

    fn is_idle(&self) -> bool {
        self.state.lock().connections.is_idle()
    }

    fn announce(&mut self, announcement: Announcement) {
        if let Some(announcer) = &mut self.announcer {
            announcer.send(announcement);
        }
    }
}

impl Drop for Sockets {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A thread that panicked has already said so.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
