//! The switchboard on real sockets. This is the only file that knows message-io.
//!
//! It uses plain TCP, since message-io's framed transport trusts any length. A thread reads the
//! sockets and keeps the heartbeats going; whoever owns the [`Sockets`] writes on their own thread.

use std::collections::HashMap;
use std::io;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use message_io::network::{self, Endpoint, NetEvent, NetworkController, Transport};
use parking_lot::Mutex;

use super::link::Limits;
use super::switchboard::{Switchboard, Wire};
use super::{Hangup, Incoming, Line, Outgoing, Time};

const TICK: Time = Time::from_millis(20);
/// How long one dial may take. The system would go on for minutes, with ever longer pauses.
const DIAL: Time = Time::from_secs(3);

/// A seed that nobody can guess.
pub(super) fn secret() -> io::Result<[u8; 32]> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(seed)
}

struct Exchange {
    board: Switchboard,
    network: NetworkController,
    lines: HashMap<Endpoint, Line>,
    endpoints: HashMap<Line, Endpoint>,
    next_line: Line,
    /// Where a client dials, in turn.
    targets: Vec<SocketAddr>,
    /// The dial that is under way, and when it began.
    dialling: Option<(Endpoint, Time)>,
    tell: Arc<dyn Fn(Line, Incoming) + Send + Sync>,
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
            (self.tell)(0, Incoming::Closed(Hangup::Lost));
        }
        self.board.tick(now);
        self.flush();
    }

    fn dial(&mut self, now: Time) {
        // A resolved address, since message-io panics on a name.
        match self.targets.first().map(|&target| self.network.connect(Transport::Tcp, target)) {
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
        let (target, tell) = (self.next_target(), Arc::clone(&self.tell));
        thread::spawn(move || {
            let error = target.and_then(|target| TcpStream::connect_timeout(&target, DIAL).err());
            let is_vacant = error.is_some_and(|error| error.kind() == io::ErrorKind::ConnectionRefused);
            tell(0, Incoming::Closed(if is_vacant { Hangup::Vacant } else { Hangup::Lost }));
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
        self.board.incoming.drain(..).for_each(|(line, incoming)| (self.tell)(line, incoming));
    }
}

/// Open sockets. Dropping this closes them.
pub(super) struct Sockets {
    exchange: Arc<Mutex<Exchange>>,
    started: Instant,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Sockets {
    /// `tell` is called, from any thread, with all that comes in.
    pub fn new(
        limits: Limits,
        targets: Vec<SocketAddr>,
        tell: impl Fn(Line, Incoming) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let ((network, mut processor), started) = (network::split(), Instant::now());
        let (board, lines, endpoints) = (Switchboard::new(limits, secret()?), HashMap::new(), HashMap::new());
        let (dialling, tell) = (None, Arc::new(tell));
        let exchange = Exchange { board, network, lines, endpoints, next_line: 0, targets, dialling, tell };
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
        })?;
        Ok(Self { exchange, started, stop, thread: Some(thread) })
    }

    pub fn now(&self) -> Time {
        self.started.elapsed()
    }

    /// Gives the address as it was bound, with the port if that was left to the system.
    pub fn listen(&self, address: SocketAddr) -> io::Result<SocketAddr> {
        self.exchange.lock().network.listen(Transport::Tcp, address).map(|(_, bound)| bound)
    }

    pub fn obey(&self, wishes: Vec<Outgoing>) {
        if !wishes.is_empty() {
            let exchange = &mut *self.exchange.lock();
            if exchange.board.obey(self.now(), wishes) {
                exchange.dial(self.now());
            }
            exchange.flush();
        }
    }

    /// Waits, up to a limit, for the other ends to read what is left and hang up.
    pub fn drain(&self, limit: Time) {
        let deadline = self.now() + limit;
        while !self.exchange.lock().board.is_idle() && self.now() < deadline {
            thread::sleep(TICK / 4);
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
