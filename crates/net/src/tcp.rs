//! The transport over TCP. This is the only file that knows message-io.
//!
//! It uses plain TCP, since message-io's framed transport trusts any length. A thread reads the
//! sockets and keeps the heartbeats going; whoever owns the [`Sockets`] writes on their own thread.

use platform::task::{self, Receiver, Sender};
use platform::time::Instant;
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use message_io::network::{self, Endpoint, NetEvent, NetworkController};
use parking_lot::Mutex;

use super::link::Limits;
use super::switchboard::{Connections, FROM_CLIENTS, FROM_HOST, Wire};
use super::{Hangup, Incoming, Line, Network, Outgoing, Time, Transport};

const TICK: Time = Time::from_millis(20);
/// How long one dial may take. The system would go on for minutes, with ever longer pauses.
const DIAL: Time = Time::from_secs(3);

/// The machine's TCP network.
pub struct Tcp;

impl Network for Tcp {
    fn listen(
        &self,
        address: Option<SocketAddr>,
        port: u16,
    ) -> Result<(Box<dyn Transport>, Vec<SocketAddr>), String> {
        let sockets = Sockets::new(FROM_CLIENTS, Vec::new())?;
        let listening = match address {
            Some(address) => vec![sockets.listen(address)?],
            // Where the IPv6 socket takes IPv4 too, the second is refused and not needed.
            None => match sockets.listen((Ipv6Addr::UNSPECIFIED, port).into()) {
                Ok(bound) => [bound]
                    .into_iter()
                    .chain(sockets.listen((Ipv4Addr::UNSPECIFIED, bound.port()).into()))
                    .collect(),
                Err(_) => vec![sockets.listen((Ipv4Addr::UNSPECIFIED, port).into())?],
            },
        };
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

    fn secret(&self) -> Result<[u8; 32], String> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| error.to_string())?;
        Ok(seed)
    }
}

struct Exchange {
    board: Connections,
    network: NetworkController,
    lines: HashMap<Endpoint, Line>,
    endpoints: HashMap<Line, Endpoint>,
    next_line: Line,
    /// Where a client dials, in turn.
    targets: Vec<SocketAddr>,
    /// The dial that is under way, and when it began.
    dialling: Option<(Endpoint, Time)>,
    tell: Sender<(Line, Incoming)>,
}

impl Exchange {
    fn number(&mut self, endpoint: Endpoint) -> Line {
        self.next_line += 1;
        self.lines.insert(endpoint, self.next_line);
        self.endpoints.insert(self.next_line, endpoint);
        self.next_line
    }

    fn on(&mut self, now: Time, event: NetEvent<'_>) {
        match event {
            NetEvent::Accepted(endpoint, _) | NetEvent::Connected(endpoint, true) => {
                self.dialling = None;
                let line = self.number(endpoint);
                self.board.opened(now, line, endpoint.addr().ip());
            }
            NetEvent::Connected(_, false) => self.dial_failed(),
            NetEvent::Message(endpoint, bytes) => {
                self.lines.get(&endpoint).into_iter().for_each(|&line| self.board.received(now, line, bytes))
            }
            NetEvent::Disconnected(endpoint) => {
                self.lines.get(&endpoint).into_iter().for_each(|&line| self.board.hang_up(line, Hangup::Lost))
            }
        }
        self.flush();
    }

    fn tick(&mut self, now: Time) {
        if let Some((endpoint, _)) = self.dialling.take_if(|(_, began)| now > *began + DIAL) {
            self.network.remove(endpoint.resource_id());
            self.next_target();
            _ = self.tell.send((0, Incoming::Closed(Hangup::Lost)));
        }
        self.board.tick(now);
        self.flush();
    }

    fn dial(&mut self, now: Time) {
        // A resolved address, since message-io panics on a name.
        match self.targets.first().map(|&target| self.network.connect(network::Transport::Tcp, target)) {
            Some(Ok((endpoint, _))) => self.dialling = Some((endpoint, now)),
            _ => self.dial_failed(),
        }
    }

    /// Gives the one that was tried last.
    fn next_target(&mut self) -> Option<SocketAddr> {
        let last = *self.targets.first()?;
        self.targets.rotate_left(1);
        Some(last)
    }

    /// message-io drops the cause, so a plain connection is tried to learn it.
    fn dial_failed(&mut self) {
        self.dialling = None;
        let (target, tell) = (self.next_target(), self.tell.clone());
        thread::spawn(move || {
            let error = target.and_then(|target| TcpStream::connect_timeout(&target, DIAL).err());
            let is_vacant = error.is_some_and(|error| error.kind() == io::ErrorKind::ConnectionRefused);
            _ = tell.send((0, Incoming::Closed(if is_vacant { Hangup::Vacant } else { Hangup::Lost })));
        });
    }

    fn flush(&mut self) {
        for wire in self.board.wire.drain(..) {
            match wire {
                // A failed write shows up as a disconnection.
                Wire::Write(line, bytes) => {
                    _ = self.endpoints.get(&line).map(|&endpoint| self.network.send(endpoint, &bytes))
                }
                Wire::Close(line) => {
                    if let Some(endpoint) = self.endpoints.remove(&line) {
                        self.lines.remove(&endpoint);
                        self.network.remove(endpoint.resource_id());
                    }
                }
            }
        }
        self.board.incoming.drain(..).for_each(|incoming| _ = self.tell.send(incoming));
    }
}

/// Open sockets. Dropping this closes them.
struct Sockets {
    incoming: Receiver<(Line, Incoming)>,
    exchange: Arc<Mutex<Exchange>>,
    started: Instant,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Sockets {
    fn new(limits: Limits, targets: Vec<SocketAddr>) -> Result<Self, String> {
        let ((network, mut processor), started) = (network::split(), Instant::now());
        let (board, lines, endpoints) =
            (Connections::new(limits, Tcp.secret()?), HashMap::new(), HashMap::new());
        let (tell, incoming) = task::unbounded();
        let exchange =
            Exchange { board, network, lines, endpoints, next_line: 0, targets, dialling: None, tell };
        let (exchange, stop) = (Arc::new(Mutex::new(exchange)), Arc::new(AtomicBool::new(false)));
        let (shared, stopped) = (Arc::clone(&exchange), Arc::clone(&stop));
        let thread = thread::Builder::new().name("network".into()).spawn(move || {
            let mut ticked = Time::ZERO;
            while !stopped.load(Ordering::Relaxed) {
                processor.process_poll_event(Some(TICK), |event| shared.lock().on(started.elapsed(), event));
                if started.elapsed() >= ticked + TICK {
                    let exchange = &mut *shared.lock();
                    ticked = started.elapsed();
                    exchange.tick(ticked);
                }
            }
        });
        Ok(Self {
            incoming,
            exchange,
            started,
            stop,
            thread: Some(thread.map_err(|error| error.to_string())?),
        })
    }

    /// Gives the address as it was bound, with the port if that was left to the system.
    fn listen(&self, address: SocketAddr) -> Result<SocketAddr, String> {
        match self.exchange.lock().network.listen(network::Transport::Tcp, address) {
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
            let exchange = &mut *self.exchange.lock();
            if exchange.board.obey(self.now(), outgoing) {
                exchange.dial(self.now());
            }
            exchange.flush();
        }
    }

    fn incoming(&self) -> &Receiver<(Line, Incoming)> {
        &self.incoming
    }

    fn is_idle(&self) -> bool {
        self.exchange.lock().board.is_idle()
    }
}

impl Drop for Sockets {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A thread that panicked has already said so.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
