//! The transport of a browser: one WebSocket to a host, which the page's scripts hold. A browser cannot host.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use parking_lot::Mutex;
use platform::page;
use platform::task::{self, Receiver, Sender, Task};
use platform::time::Instant;

use super::address::websocket_url;
use super::connections::{Connections, FROM_HOST, SocketCommand};
use super::{ConnectionId, Hangup, Incoming, Network, Outgoing, Time, Transport};

const TICK: Time = Time::from_millis(5);

/// The first byte of a message from the scripts about a socket. Any other means that it has closed.
const OPENED: u8 = 0;
const RECEIVED: u8 = 1;

/// The network as a page reaches it.
pub struct Browser;

impl Network for Browser {
    fn listen(&self, _: Option<SocketAddr>, _: u16) -> Result<(Box<dyn Transport>, Vec<SocketAddr>), String> {
        Err("a browser cannot host a game. Host it from the desktop program, and join it from here".into())
    }

    fn connect(&self, addresses: Vec<SocketAddr>) -> Result<Box<dyn Transport>, String> {
        self.dial(&addresses.first().ok_or("there is no address")?.to_string())
    }

    fn dial(&self, address: &str) -> Result<Box<dyn Transport>, String> {
        let url = websocket_url(address);
        if url.starts_with("ws:") && page::ask("address", "").is_some_and(|own| own.starts_with("https:")) {
            return Err(format!(
                "{address} from this page, since it is not https. Open the host's link instead"
            ));
        }
        let (emit, incoming) = task::unbounded();
        let connections = Connections::new(FROM_HOST, self.secret()?);
        let state =
            Arc::new(Mutex::new(WebSocketState { connections, url, socket: None, is_open: false, emit }));
        let (started, shared) = (Instant::now(), Arc::clone(&state));
        let ticker = Task::spawn(async move || {
            loop {
                shared.lock().tick(started.elapsed());
                task::sleep(TICK).await;
            }
        });
        Ok(Box::new(WebSocketTransport { incoming, state, started, _ticker: ticker }))
    }

    fn shareable(&self, _: &[SocketAddr]) -> Vec<SocketAddr> {
        Vec::new()
    }
}

struct WebSocketState {
    connections: Connections,
    url: String,
    /// The number of the socket that is open or being opened.
    socket: Option<ConnectionId>,
    is_open: bool,
    emit: Sender<(ConnectionId, Incoming)>,
}

impl WebSocketState {
    fn dial(&mut self) {
        self.close();
        let id = *self.socket.insert(page::new_number().into());
        page::tell(&format!("socket {id}"), &self.url);
    }

    fn close(&mut self) {
        self.is_open = false;
        if let Some(id) = self.socket.take() {
            page::tell(&format!("socket-close {id}"), "");
        }
    }

    fn tick(&mut self, now: Time) {
        while let Some(id) = self.socket
            && let Some(message) = page::take(&format!("socket {id}"))
        {
            match message.split_first() {
                Some((&OPENED, _)) => {
                    self.is_open = true;
                    self.connections.opened(now, id, Ipv4Addr::UNSPECIFIED.into());
                }
                Some((&RECEIVED, bytes)) => self.connections.received(now, id, bytes),
                _ if self.is_open => self.connections.hang_up(id, Hangup::Lost),
                _ => {
                    self.close();
                    _ = self.emit.send((0, Incoming::Closed(Hangup::Lost)));
                }
            }
        }
        self.connections.tick(now);
        self.flush();
    }

    fn flush(&mut self) {
        for command in std::mem::take(&mut self.connections.commands) {
            match command {
                SocketCommand::Write(id, bytes) => page::tell(&format!("socket-send {id}"), bytes),
                SocketCommand::Close(id) if self.socket == Some(id) => self.close(),
                SocketCommand::Close(_) => {}
            }
        }
        self.connections.incoming.drain(..).for_each(|incoming| _ = self.emit.send(incoming));
    }
}

struct WebSocketTransport {
    incoming: Receiver<(ConnectionId, Incoming)>,
    state: Arc<Mutex<WebSocketState>>,
    started: Instant,
    _ticker: Task<()>,
}

impl Transport for WebSocketTransport {
    fn now(&self) -> Time {
        self.started.elapsed()
    }

    fn send(&mut self, outgoing: Vec<Outgoing>) {
        let state = &mut *self.state.lock();
        if state.connections.apply(self.now(), outgoing) {
            state.dial();
        }
        state.flush();
    }

    fn incoming(&self) -> &Receiver<(ConnectionId, Incoming)> {
        &self.incoming
    }

    fn is_idle(&self) -> bool {
        self.state.lock().connections.is_idle()
    }
}

impl Drop for WebSocketTransport {
    fn drop(&mut self) {
        self.state.lock().close();
    }
}
