//! Running a host or a client on real sockets, on the calling thread.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::link::Limits;
use super::sockets::{Sockets, secret};
use super::switchboard::{FROM_CLIENTS, FROM_HOST};
use super::{Client, Host, HostOptions, Incoming, Line, Machine, Time, Update, address, host, invitation};
use engine::Control;
use game::Game;
use game::replay::Replay;

/// How long a dedicated server stays after the game, for those who have not yet reached its end.
const LONGEST_SEND_OFF: Time = Time::from_secs(600);

/// Something to do to a machine, which is handed the time too.
type Call<M> = Box<dyn FnOnce(&mut M, Time) + Send>;

enum Input<M> {
    Network(Line, Incoming),
    Call(Call<M>),
}

/// Reaches a running client from another thread, without waiting for it.
#[derive(Clone)]
pub struct Remote(Sender<Input<Client>>);

impl Remote {
    /// Does nothing if the client has stopped.
    pub fn call(&self, call: impl FnOnce(&mut Client) + Send + 'static) {
        _ = self.0.send(Input::Call(Box::new(|client, _| call(client))));
    }
}

/// A machine and its sockets.
struct Driver<M> {
    machine: M,
    sockets: Sockets,
    inbox: Receiver<Input<M>>,
    sender: Sender<Input<M>>,
}

impl<M: Machine + 'static> Driver<M> {
    fn new(machine: M, limits: Limits, targets: Vec<SocketAddr>) -> io::Result<Self> {
        let (sender, inbox) = mpsc::channel();
        let outbox = sender.clone();
        let sockets = Sockets::new(limits, targets, move |line, incoming| {
            _ = outbox.send(Input::Network(line, incoming))
        })?;
        Ok(Self { machine, sockets, inbox, sender })
    }

    /// Does what is due, sends, and takes one input or waits until something is due again.
    fn turn(&mut self) {
        let due = self.machine.poll(self.sockets.now());
        self.sockets.obey(self.machine.take_outgoing());
        match self.inbox.recv_timeout(due.saturating_sub(self.sockets.now())) {
            Ok(Input::Network(line, incoming)) => self.machine.handle(self.sockets.now(), line, incoming),
            Ok(Input::Call(call)) => call(&mut self.machine, self.sockets.now()),
            Err(_) => {}
        }
    }

    fn finish(mut self, limit: Time) -> M {
        self.sockets.obey(self.machine.take_outgoing());
        self.sockets.drain(limit);
        self.machine
    }
}

/// A host that is listening.
pub struct Server {
    driver: Driver<Host>,
    listening: Vec<SocketAddr>,
    control: Control,
}

impl Server {
    /// Listens on an address, or without one on a port of every interface.
    ///
    /// Unless the options make it open, a game without a password is given a code if other machines can reach it,
    /// or if it goes on from a private game.
    pub fn open(
        log: Replay,
        game: Game,
        mut options: HostOptions,
        address: Option<SocketAddr>,
        port: u16,
    ) -> Result<Self, String> {
        let control = options.control.clone();
        let seed = || secret().map_err(|error| error.to_string());
        let is_loopback = address.is_some_and(|address| address.ip().to_canonical().is_loopback());
        if options.password.is_empty() && !options.is_open && (!is_loopback || log.access.is_private) {
            let [a, b, c, d, ..] = seed()?;
            options.password = invitation::new_code([a, b, c, d]);
        }
        let host = Host::new(log, game, options, seed()?)?;
        let mut driver = Driver::new(host, FROM_CLIENTS, Vec::new()).map_err(|error| error.to_string())?;
        // The switchboard has the secrets before anyone can connect.
        driver.sockets.obey(driver.machine.take_outgoing());
        let listen = |address: SocketAddr| {
            driver.sockets.listen(address).map_err(|error| match error.kind() {
                io::ErrorKind::AddrInUse => {
                    format!("port {} is in use, perhaps by another game; choose another", address.port())
                }
                _ => format!("cannot listen on {address}: {error}"),
            })
        };
        let listening = match address.map(listen).transpose()? {
            Some(bound) => vec![bound],
            // Where the IPv6 socket takes IPv4 too, the second is refused and not needed.
            None => match listen((Ipv6Addr::UNSPECIFIED, port).into()) {
                Ok(bound) => {
                    [bound].into_iter().chain(listen((Ipv4Addr::UNSPECIFIED, bound.port()).into())).collect()
                }
                Err(_) => vec![listen((Ipv4Addr::UNSPECIFIED, port).into())?],
            },
        };
        Ok(Self { driver, listening, control })
    }

    pub fn host(&self) -> &Host {
        &self.driver.machine
    }

    /// Cancelling it stops the server.
    pub fn control(&self) -> &Control {
        &self.control
    }

    pub fn listening(&self) -> &[SocketAddr] {
        &self.listening
    }

    /// Where this machine reaches the server.
    pub fn local_addresses(&self) -> Vec<SocketAddr> {
        let first = self.listening.iter().map(|&bound| address::local(bound));
        let fallback = self.listening.iter().filter(|bound| bound.ip().is_unspecified());
        first.chain(fallback.map(|bound| (Ipv4Addr::LOCALHOST, bound.port()).into())).collect()
    }

    /// Serves until the host ends, its control is cancelled, or `is_done` says so.
    pub fn serve(&mut self, mut is_done: impl FnMut(&Host) -> bool) {
        while self.host().ended().is_none() {
            self.driver.turn();
            self.start_leap();
            if is_done(self.host()) {
                return;
            } else if self.control.is_cancelled() {
                self.driver.machine.end(host::CLOSED);
            }
        }
    }

    /// Computes the leap that the host asks for, if any, on a thread of its own.
    fn start_leap(&mut self) {
        let Some(request) = self.driver.machine.take_leap_request() else { return };
        let sender = self.driver.sender.clone();
        let compute = move || {
            let computed = request.compute();
            _ = sender
                .send(Input::Call(Box::new(move |host: &mut Host, now| host.finish_leap(now, computed))));
        };
        if let Err(error) = thread::Builder::new().name("leap".into()).spawn(compute) {
            self.driver.machine.end(&format!("the host cannot go on: {error}"));
        }
    }

    /// Stops the server. After a game that is over, it first serves those who have not yet reached its end.
    pub fn close(mut self) {
        let began = Instant::now();
        self.serve(|host| host.has_everyone_finished() || began.elapsed() > LONGEST_SEND_OFF);
        self.driver.machine.end("the game is over");
        let patience = Time::from_millis(self.host().game().settings().net_hang_ms.into());
        self.driver.finish(if self.control.is_cancelled() { Time::from_secs(1) } else { patience });
    }
}

/// A client that is about to connect.
pub struct Peer {
    driver: Driver<Client>,
}

impl Peer {
    pub fn new(client: Client, host: Vec<SocketAddr>) -> io::Result<Self> {
        Ok(Self { driver: Driver::new(client, FROM_HOST, host)? })
    }

    pub fn remote(&self) -> Remote {
        Remote(self.driver.sender.clone())
    }

    /// Plays until the client ends. `watch` is handed each update, and is also called in between.
    pub fn run(mut self, mut watch: impl FnMut(&mut Client, Option<Update>)) -> Client {
        while self.driver.machine.ended().is_none() {
            self.driver.turn();
            let client = &mut self.driver.machine;
            while let Some(update) = client.next_update() {
                watch(client, Some(update));
            }
            watch(client, None);
        }
        // Long enough for a last word to leave. The host does not wait for more.
        self.driver.finish(Time::from_millis(100))
    }
}
