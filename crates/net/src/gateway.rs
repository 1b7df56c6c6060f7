//! Lets desktops, browsers and requests for the page share a host's one port.
//!
//! A socket's first bytes tell which it is. A WebSocket carries the same encrypted stream as a plain connection.
//! message-io's own WebSocket transport needs a second port, and has no setting for the size of a message or the
//! time that a handshake may take. So the frames are decoded here, from its TCP transport.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Read, Write};
use std::net::IpAddr;

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::connections::{Connections, SocketCommand, crowded_out};
use super::page_files::{PageFiles, refusal};
use super::{ConnectionId, Hangup, Time};

const HTTP_START: &[u8] = b"GET ";
const MAX_REQUEST: usize = 16 << 10;
const MAX_HEADERS: usize = 64;
/// A peer may have less than this unacknowledged, so it never sends more at once.
const MAX_MESSAGE: usize = 64 << 10;
/// How many sockets may have yet to say what they want, and for how long.
const MAX_UNDECIDED: usize = 64;
const DECISION_TIMEOUT: Time = Time::from_secs(5);

/// The two directions of a socket, for tungstenite to read and write.
#[derive(Default)]
struct Pipe {
    received: VecDeque<u8>,
    to_send: Vec<u8>,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.received.is_empty() {
            Err(io::ErrorKind::WouldBlock.into())
        } else {
            self.received.read(buffer)
        }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to_send.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct UndecidedSocket {
    source: IpAddr,
    accepted: Time,
    received: Vec<u8>,
}

/// What to do with a whole HTTP request.
enum HttpAnswer {
    /// Sends this response and closes.
    Last(Vec<u8>),
    /// Sends this response and goes on as a WebSocket.
    Upgrade(Vec<u8>),
}

/// A socket that is in neither map is a plain connection.
#[derive(Default)]
pub(super) struct Gateway {
    undecided: BTreeMap<ConnectionId, UndecidedSocket>,
    websockets: BTreeMap<ConnectionId, WebSocket<Pipe>>,
    page: Option<&'static PageFiles>,
    /// What is to be done before the commands of the connections. These bytes are in no frame.
    commands: Vec<SocketCommand>,
}

impl Gateway {
    pub fn serving(page: Option<&'static PageFiles>) -> Self {
        Self { page, ..Self::default() }
    }

    pub fn accepted(&mut self, now: Time, id: ConnectionId, source: IpAddr) {
        let waiting: Vec<_> = self.undecided.iter().map(|(&id, socket)| (id, socket.source)).collect();
        if let Some(id) = crowded_out(&waiting, MAX_UNDECIDED) {
            self.close(id);
        }
        self.undecided.insert(id, UndecidedSocket { source, accepted: now, received: Vec::new() });
    }

    pub fn received(&mut self, now: Time, id: ConnectionId, bytes: &[u8], connections: &mut Connections) {
        if let Some(mut socket) = self.undecided.remove(&id) {
            socket.received.extend(bytes);
            self.decide(now, id, socket, connections);
        } else if let Some(websocket) = self.websockets.get_mut(&id) {
            match decode(websocket, bytes) {
                Ok(payload) if payload.is_empty() => {}
                Ok(payload) => connections.received(now, id, &payload),
                Err(why) => connections.hang_up(id, why),
            }
        } else {
            connections.received(now, id, bytes);
        }
    }

    fn decide(
        &mut self,
        now: Time,
        id: ConnectionId,
        socket: UndecidedSocket,
        connections: &mut Connections,
    ) {
        if socket.received.iter().zip(HTTP_START).any(|(byte, expected)| byte != expected) {
            connections.opened(now, id, socket.source);
            return connections.received(now, id, &socket.received);
        }
        match self.answer(&socket.received, connections.is_private()) {
            None => _ = self.undecided.insert(id, socket),
            Some(HttpAnswer::Last(response)) => {
                self.commands.push(SocketCommand::Write(id, response));
                self.close(id);
            }
            Some(HttpAnswer::Upgrade(response)) => {
                self.commands.push(SocketCommand::Write(id, response));
                let config = WebSocketConfig::default()
                    .read_buffer_size(4 << 10)
                    .max_message_size(Some(MAX_MESSAGE))
                    .max_frame_size(Some(MAX_MESSAGE));
                self.websockets
                    .insert(id, WebSocket::from_raw_socket(Pipe::default(), Role::Server, Some(config)));
                connections.opened(now, id, socket.source);
            }
        }
    }

    /// There is none while the request is incomplete.
    fn answer(&self, received: &[u8], is_private: bool) -> Option<HttpAnswer> {
        let refuse = |status: &str, reason: &str| Some(HttpAnswer::Last(refusal(status, reason)));
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(received) {
            Ok(httparse::Status::Complete(_)) => {}
            Ok(httparse::Status::Partial) if received.len() <= MAX_REQUEST => return None,
            _ => return refuse("400 Bad Request", "The request is malformed or too long."),
        }
        let header = |name: &str| {
            let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
            std::str::from_utf8(header.value).ok()
        };
        match (header("Sec-WebSocket-Key"), self.page) {
            (Some(_), _) if !is_private && !is_own_page(header("Origin"), header("Host")) => refuse(
                "403 Forbidden",
                "A game without a code can be joined only from its own page, by IP address.",
            ),
            (Some(key), _) => {
                let proof = tungstenite::handshake::derive_accept_key(key.as_bytes());
                let response = format!(
                    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
                     Sec-WebSocket-Accept: {proof}\r\n\r\n"
                );
                Some(HttpAnswer::Upgrade(response.into_bytes()))
            }
            (None, Some(page)) => match page.response_to(request.path?) {
                Some(response) => Some(HttpAnswer::Last(response)),
                None => refuse("404 Not Found", "There is no such file."),
            },
            (None, None) => refuse(
                "404 Not Found",
                "This is a game of hashland. Its host does not have the page for browsers.",
            ),
        }
    }

    fn close(&mut self, id: ConnectionId) {
        self.undecided.remove(&id);
        self.commands.push(SocketCommand::Close(id));
    }

    /// Takes note that the other end has closed a socket.
    pub fn disconnected(&mut self, id: ConnectionId, connections: &mut Connections) {
        if self.undecided.contains_key(&id) {
            self.close(id);
        }
        connections.hang_up(id, Hangup::Lost);
    }

    pub fn tick(&mut self, now: Time) {
        let late = self.undecided.extract_if(.., |_, socket| now > socket.accepted + DECISION_TIMEOUT);
        self.commands.extend(late.map(|(id, _)| SocketCommand::Close(id)));
    }

    /// All that the sockets are to do, with the bytes for a WebSocket in frames.
    pub fn take_commands(&mut self, connections: &mut Connections) -> Vec<SocketCommand> {
        let mut commands = std::mem::take(&mut self.commands);
        for mut command in connections.commands.drain(..) {
            match &mut command {
                SocketCommand::Write(id, bytes) => {
                    if let Some(websocket) = self.websockets.get_mut(id) {
                        // It fails only after a close, when nothing more is to be sent.
                        _ = websocket.send(Message::binary(std::mem::take(bytes)));
                        *bytes = std::mem::take(&mut websocket.get_mut().to_send);
                    }
                }
                SocketCommand::Close(id) => _ = self.websockets.remove(id),
            }
            commands.push(command);
        }
        commands
    }
}

/// The payloads of the messages that some bytes complete.
fn decode(websocket: &mut WebSocket<Pipe>, bytes: &[u8]) -> Result<Vec<u8>, Hangup> {
    websocket.get_mut().received.extend(bytes);
    let mut payload = Vec::new();
    loop {
        match websocket.read() {
            Ok(Message::Binary(bytes)) => payload.extend(bytes),
            Ok(Message::Ping(_) | Message::Pong(_)) => {}
            // The last messages are handed on first. The close of the socket follows, or else a timeout.
            Ok(Message::Close(_)) if !payload.is_empty() => return Ok(payload),
            Ok(Message::Close(_)) | Err(tungstenite::Error::ConnectionClosed) => return Err(Hangup::Lost),
            Err(tungstenite::Error::Io(_)) => break,
            Ok(_) | Err(_) => {
                return Err(Hangup::refused("it sent a WebSocket message that is too long, or not binary"));
            }
        }
    }
    // Answers to pings are dropped, since a peer that does not read could fill the socket's buffer with them.
    websocket.get_mut().to_send.clear();
    Ok(payload)
}

/// Whether a request comes from the page that this host served. Any site that a user visits can open a WebSocket to
/// their own machine, and can point its own name there, so only an IP address or `localhost` counts.
fn is_own_page(origin: Option<&str>, host: Option<&str>) -> bool {
    let (Some(origin), Some(host)) = (origin, host) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(host, |(name, _)| name);
    let is_fixed = name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    is_fixed && origin.split_once("://").is_some_and(|(_, origin)| origin == host)
}
