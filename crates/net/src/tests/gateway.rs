//! The one port that desktops, browsers and requests for the page share.

use std::io::Read;
use std::net::IpAddr;

use crate::connections::{Connections, FROM_CLIENTS, FROM_HOST, SocketCommand};
use crate::gateway::Gateway;
use crate::handshake::Secrets;
use crate::noise::Role;
use crate::page_files::PageFiles;
use crate::{ConnectionId, Hangup, Incoming, Outgoing, Time};

const NOW: Time = Time::ZERO;
const SOURCE: [u8; 4] = [10, 0, 0, 1];

struct Port {
    gateway: Gateway,
    connections: Connections,
    closed: Vec<ConnectionId>,
}

fn connections(role: Role, password: &str) -> Connections {
    let mut connections =
        Connections::new(if role == Role::Host { FROM_CLIENTS } else { FROM_HOST }, [role as u8; 32]);
    let secrets = Secrets { role, password: Some(password.into()), fingerprints: Vec::new() };
    connections.apply(NOW, vec![Outgoing::Secrets(secrets)]);
    connections
}

impl Port {
    fn new(password: &str, page: Option<&'static PageFiles>) -> Self {
        Self {
            gateway: Gateway::serving(page),
            connections: connections(Role::Host, password),
            closed: Vec::new(),
        }
    }

    /// Sends bytes one at a time, and gives all that comes back.
    fn send(&mut self, id: ConnectionId, bytes: &[u8]) -> Vec<u8> {
        let mut answer = Vec::new();
        for byte in bytes.chunks(1).chain([&[][..]]) {
            if !byte.is_empty() && !self.closed.contains(&id) {
                self.gateway.received(NOW, id, byte, &mut self.connections);
            }
            for command in self.gateway.take_commands(&mut self.connections) {
                match command {
                    SocketCommand::Write(_, bytes) => answer.extend(bytes),
                    SocketCommand::Close(id) => self.closed.push(id),
                }
            }
        }
        answer
    }

    /// The head of the response to a request on a new socket, and what follows it.
    fn request(&mut self, id: ConnectionId, target: &str, headers: &str) -> (String, Vec<u8>) {
        self.gateway.accepted(NOW, id, SOURCE.into());
        let mut head = self.send(id, format!("GET {target} HTTP/1.1\r\n{headers}\r\n").as_bytes());
        let body = head.split_off(head.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(head).unwrap(), body)
    }

    fn upgrade(&mut self, id: ConnectionId, origin: &str, host: &str) -> (String, Vec<u8>) {
        // The key is the example in RFC 6455.
        self.request(
            id,
            "/",
            &format!("host: {host}\r\nOrigin: {origin}\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"),
        )
    }
}

/// A binary frame from a browser, with a mask of zeros.
fn frame(payload: &[u8]) -> Vec<u8> {
    [&[0x82, 0x80 | 126], &(payload.len() as u16).to_be_bytes()[..], &[0; 4], payload].concat()
}

fn payloads(mut frames: &[u8]) -> Vec<u8> {
    let mut payloads = Vec::new();
    while let [0x82, length, rest @ ..] = frames {
        let (length, rest) = match (length, rest) {
            (126, [high, low, rest @ ..]) => (u16::from_be_bytes([*high, *low]).into(), rest),
            _ => (usize::from(*length), rest),
        };
        payloads.extend(&rest[..length]);
        frames = &rest[length..];
    }
    assert_eq!(frames, b"");
    payloads
}

#[test]
fn a_websocket_carries_the_same_handshake_and_messages_and_needs_the_same_code() {
    for (password, is_let_in) in [("tiger-piano-salad", true), ("tiger-piano-solo", false)] {
        let (mut port, mut client) =
            (Port::new("tiger-piano-salad", None), connections(Role::Client, password));
        let (head, mut frames) = port.upgrade(1, "https://example.org", "game.example.org");
        assert!(head.contains("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"), "{head}");
        client.opened(NOW, 1, SOURCE.into());
        let mut has_spoken = false;
        for _ in 0..10 {
            client.received(NOW, 1, &payloads(&std::mem::take(&mut frames)));
            if client.incoming.contains(&(1, Incoming::Opened(None)))
                && !std::mem::replace(&mut has_spoken, true)
            {
                client.apply(NOW, vec![Outgoing::Message(1, b"a secret move".into())]);
            }
            for command in client.commands.drain(..) {
                if let SocketCommand::Write(_, bytes) = command {
                    assert!(!bytes.windows(6).any(|word| word == b"secret"));
                    frames.extend(port.send(1, &frame(&bytes)));
                }
            }
        }
        assert_eq!(
            port.connections.incoming.contains(&(1, Incoming::Message(b"a secret move".into()))),
            is_let_in
        );
    }
}

#[test]
fn another_site_cannot_reach_a_game_without_a_code() {
    let mut port = Port::new("", None);
    for (id, (origin, host, status)) in (1..).zip([
        ("http://127.0.0.1:7777", "127.0.0.1:7777", "101"),
        ("http://[::1]", "[::1]", "101"),
        ("http://localhost:7777", "localhost:7777", "101"),
        ("https://example.org", "127.0.0.1:7777", "403"),
        ("http://example.org:7777", "example.org:7777", "403"),
        ("null", "localhost:7777", "403"),
    ]) {
        assert_eq!(&port.upgrade(id, origin, host).0[9..12], status, "{origin}");
    }
    assert_eq!(port.closed, [4, 5, 6]);
}

#[test]
fn a_long_message_is_refused_by_its_header_and_pings_get_no_answer() {
    let mut port = Port::new("code", None);
    port.upgrade(1, "", "");
    assert_eq!(port.send(1, &[0x89, 0x80, 0, 0, 0, 0].repeat(100)), b"");
    port.send(1, &[&[0x82, 0x80 | 127], &(1u64 << 20).to_be_bytes()[..], &[0; 4]].concat());
    assert!(matches!(&port.connections.incoming[..], [(1, Incoming::Closed(Hangup::Refused(_)))]));
    assert_eq!(port.closed, [1]);
}

#[test]
fn silent_sockets_and_endless_requests_are_closed_and_a_crowd_closes_only_its_own() {
    let mut port = Port::new("", None);
    port.gateway.accepted(NOW, 1, IpAddr::from([10, 9, 9, 9]));
    (2..=100).for_each(|id| port.gateway.accepted(NOW, id, SOURCE.into()));
    let answer = port.send(100, format!("GET /{}", "a".repeat(17_000)).as_bytes());
    assert!(answer.starts_with(b"HTTP/1.1 400"));
    assert_eq!(port.closed, (2..=37).chain([100]).collect::<Vec<_>>());
    port.gateway.tick(Time::from_secs(6));
    port.send(1, &[]);
    assert_eq!(port.closed.len(), 100);
}

#[test]
fn the_page_is_served_in_small_responses_and_no_other_file_is() {
    let folder = tempfile::tempdir().unwrap();
    let program: Vec<u8> = (0..100_000u32).map(|at| at as u8).collect();
    for (name, bytes) in [("program.bin", &program[..]), ("index.html", b"<p>"), ("seats.json", b"{}")] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut port = Port::new("", Some(Box::leak(Box::new(PageFiles::read(folder.path()).unwrap()))));
    let mut page = String::new();
    flate2::read::GzDecoder::new(&port.request(1, "/?from=chat", "").1[..])
        .read_to_string(&mut page)
        .unwrap();
    assert_eq!(page, "<p>");
    let parts: Vec<_> =
        (0..4).map(|part| port.request(10 + part, &format!("/program.bin?part={part}"), "")).collect();
    assert!(
        parts
            .iter()
            .all(|(head, body)| head.contains("Hashland-Parts: 4\r\n") && head.len() + body.len() < 32 << 10)
    );
    assert!(parts.into_iter().flat_map(|(_, body)| body).eq(program));
    for (id, target) in (20..).zip(["/seats.json", "/../index.html", "//etc/passwd", "/program.bin?part=4"]) {
        assert!(port.request(id, target, "").0.starts_with("HTTP/1.1 404"), "{target}");
    }
}
