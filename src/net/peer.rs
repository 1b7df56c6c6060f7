//! Running a host or a client on real sockets, on the calling thread, with its recording.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use super::link::Limits;
use super::sockets::{Sockets, secret};
use super::switchboard::{FROM_CLIENTS, FROM_HOST};
use super::{Client, Host, HostOptions, Incoming, Line, Machine, Time, Update, address};
use crate::engine::Control;
use crate::game::Game;
use crate::replay::{self, Message, Recorder, Replay};

enum Input<M> {
    Network(Line, Incoming),
    Call(Box<dyn FnOnce(&mut M) + Send>),
}

/// Reaches a running client from another thread, without waiting for it.
#[derive(Clone)]
pub(crate) struct Remote(Sender<Input<Client>>);

impl Remote {
    /// Does nothing if the client has stopped.
    pub(crate) fn call(&self, call: impl FnOnce(&mut Client) + Send + 'static) {
        _ = self.0.send(Input::Call(Box::new(call)));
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
            Ok(Input::Call(call)) => call(&mut self.machine),
            Err(_) => {}
        }
    }

    fn finish(mut self, limit: Time) -> M {
        self.sockets.obey(self.machine.take_outgoing());
        self.sockets.drain(limit);
        self.machine
    }
}

/// Keeps a file up with a log as it grows.
struct Scribe {
    path: Option<PathBuf>,
    /// With the turns and the messages that it has.
    recorder: Option<(Recorder, usize, usize)>,
}

impl Scribe {
    /// After an error, which is given once, the game goes on unrecorded.
    fn follow(&mut self, log: &Replay) -> Result<(), String> {
        let Some(path) = self.path.take() else { return Ok(()) };
        self.write(&path, log).map_err(|error| format!("{}: {error}", path.display()))?;
        self.path = Some(path);
        Ok(())
    }

    fn write(&mut self, path: &Path, log: &Replay) -> Result<(), replay::Error> {
        let Some((recorder, turns, messages)) = &mut self.recorder else {
            self.recorder = Some((Recorder::resume(path, log)?, log.turns.len(), log.messages.len()));
            return Ok(());
        };
        loop {
            if let Some(message) = log.messages.get(*messages).filter(|message| message.turn <= *turns as u64)
            {
                recorder.message(message)?;
                *messages += 1;
            } else if let Some((turn, digest)) = log.turns.get(*turns) {
                recorder.turn(turn, *digest)?;
                *turns += 1;
            } else {
                return Ok(());
            }
        }
    }
}

/// A host that is listening.
pub(crate) struct Server {
    driver: Driver<Host>,
    listening: Vec<SocketAddr>,
    control: Control,
}

impl Server {
    /// Listens on an address, or without one on a port of every interface.
    pub(crate) fn open(
        log: Replay,
        game: Game,
        options: HostOptions,
        address: Option<SocketAddr>,
        port: u16,
    ) -> Result<Self, String> {
        let control = options.control.clone();
        let host = Host::new(log, game, options, secret().map_err(|error| error.to_string())?)?;
        let driver = Driver::new(host, FROM_CLIENTS, Vec::new()).map_err(|error| error.to_string())?;
        let listen = |address| {
            driver.sockets.listen(address).map_err(|error| format!("cannot listen on {address}: {error}"))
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

    pub(crate) fn host(&self) -> &Host {
        &self.driver.machine
    }

    /// Cancelling it stops the server.
    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    pub(crate) fn listening(&self) -> &[SocketAddr] {
        &self.listening
    }

    /// Where this machine reaches the server.
    pub(crate) fn local_addresses(&self) -> Vec<SocketAddr> {
        let first = self.listening.iter().map(|&bound| address::local(bound));
        let fallback = self.listening.iter().filter(|bound| bound.ip().is_unspecified());
        first.chain(fallback.map(|bound| (Ipv4Addr::LOCALHOST, bound.port()).into())).collect()
    }

    /// Serves until the host ends, its control is cancelled, or `watch` gives a reason to stop.
    /// `watch` is handed each new message, or a fault of the recording, and is also called in between.
    pub(crate) fn run(
        mut self,
        record: Option<PathBuf>,
        mut watch: impl FnMut(&Host, Option<Result<&Message, String>>) -> Option<&'static str>,
    ) -> Host {
        let (mut scribe, mut told) =
            (Scribe { path: record, recorder: None }, self.host().log().messages.len());
        while self.host().ended().is_none() {
            self.driver.turn();
            let host = &mut self.driver.machine;
            let fault = host.has_started().then(|| scribe.follow(host.log()).err()).flatten();
            let news =
                host.log().messages[told..].iter().map(Ok).chain(fault.map(Err)).map(Some).chain([None]);
            let reason = news.fold(None, |reason, news| watch(host, news).or(reason));
            told = host.log().messages.len();
            if let Some(reason) = reason.or(self.control.is_cancelled().then_some("the host closed the game"))
            {
                host.end(reason);
            }
        }
        let patience = Time::from_millis(self.host().game().settings().net_hang_ms.into());
        self.driver.finish(if self.control.is_cancelled() { Time::from_secs(1) } else { patience })
    }
}

/// A client that is about to connect.
pub(crate) struct Peer {
    driver: Driver<Client>,
}

impl Peer {
    pub(crate) fn new(client: Client, host: Vec<SocketAddr>) -> io::Result<Self> {
        Ok(Self { driver: Driver::new(client, FROM_HOST, host)? })
    }

    pub(crate) fn remote(&self) -> Remote {
        Remote(self.driver.sender.clone())
    }

    /// Plays until the client ends. `watch` is handed each update, or a fault of the recording, and is
    /// also called in between.
    pub(crate) fn run(
        mut self,
        record: Option<PathBuf>,
        mut watch: impl FnMut(&mut Client, Option<Result<Update, String>>),
    ) -> Client {
        let mut scribe = Scribe { path: record, recorder: None };
        while self.driver.machine.ended().is_none() {
            self.driver.turn();
            let client = &mut self.driver.machine;
            if let Some(log) = client.log().filter(|_| client.game().is_some())
                && let Err(fault) = scribe.follow(log)
            {
                watch(client, Some(Err(fault)));
            }
            while let Some(update) = client.next_update() {
                watch(client, Some(Ok(update)));
            }
            watch(client, None);
        }
        // Long enough for a last word to leave. The host does not wait for more.
        self.driver.finish(Time::from_millis(100))
    }
}
