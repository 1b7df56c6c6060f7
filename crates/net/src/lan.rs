//! Finding games on the local network. A host with a free seat broadcasts a few bytes each second, and answers nothing.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use if_addrs::IfAddr;
use message_io::adapters::udp::UdpListenConfig;
use message_io::network::{self, NetEvent, NetworkController, NetworkProcessor, TransportListen};
use platform::time::Instant;
use serde::{Deserialize, Serialize};

use super::{Announcement, DEFAULT_PORT, Time};
use game::Mode;
use game::replay::codec;

const SIGNATURE: [u8; 8] = *b"hashland";
const INTERVAL: Time = Time::from_secs(1);
/// How long a game stays in the list after its last announcement.
const LIFETIME: Time = Time::from_millis(3500);
const MAX_GAMES: usize = 32;

#[derive(Serialize, Deserialize)]
struct Datagram {
    signature: [u8; 8],
    /// A random number, by which a game that is heard on two interfaces is listed once.
    id: u32,
    port: u16,
    /// A place in [`Mode::NAMED`].
    mode: u8,
    free_seats: u8,
    is_private: bool,
}

pub(super) struct Announcer {
    socket: UdpSocket,
    listening: SocketAddr,
    id: u32,
    last_sent: Option<Instant>,
}

impl Announcer {
    /// A game that only this machine can reach has none.
    pub fn new(listening: SocketAddr, id: u32) -> Option<Self> {
        let source = match listening.ip().to_canonical() {
            ip if ip.is_unspecified() => Ipv4Addr::UNSPECIFIED,
            IpAddr::V4(ip) if !ip.is_loopback() => ip,
            _ => return None,
        };
        let socket = UdpSocket::bind((source, 0)).ok()?;
        socket.set_broadcast(true).and(socket.set_nonblocking(true)).ok()?;
        Some(Self { socket, listening, id, last_sent: None })
    }

    pub fn send(&mut self, Announcement { mode, free_seats, is_private }: Announcement) {
        if self.last_sent.is_some_and(|sent| sent.elapsed() < INTERVAL) {
            return;
        }
        self.last_sent = Some(Instant::now());
        let port = self.listening.port();
        let datagram =
            Datagram { signature: SIGNATURE, id: self.id, port, mode: mode as u8, free_seats, is_private };
        let own = self.listening.ip().to_canonical();
        for interface in if_addrs::get_if_addrs().unwrap_or_default() {
            if let IfAddr::V4(address) = interface.addr
                && (own.is_unspecified() || own == address.ip)
            {
                // A game that cannot be announced can still be joined by its address.
                _ = self
                    .socket
                    .send_to(&codec::encode(&datagram), (address.ip | !address.netmask, DEFAULT_PORT));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearbyGame {
    pub address: SocketAddr,
    pub announcement: Announcement,
}

/// Listens for announcements. It sends nothing.
pub struct NearbyGames {
    _controller: NetworkController,
    processor: NetworkProcessor,
    heard: Heard,
}

/// Each game by its id, with when it was last announced.
#[derive(Default)]
struct Heard(BTreeMap<u32, (NearbyGame, Instant)>);

impl NearbyGames {
    pub fn listen() -> Result<Self, String> {
        let (controller, processor) = network::split();
        // Several windows on one machine listen at once.
        let shared = TransportListen::Udp(UdpListenConfig::default().with_reuse_address().with_reuse_port());
        let listening = controller.listen_with(shared, (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT));
        listening.map_err(|error| format!("cannot look for games on UDP port {DEFAULT_PORT}: {error}"))?;
        Ok(Self { _controller: controller, processor, heard: Heard::default() })
    }

    /// The games that have been announced lately. It waits at most `timeout` for more.
    pub fn poll(&mut self, timeout: Time) -> Vec<NearbyGame> {
        self.processor.process_poll_event(Some(timeout), |event| {
            if let NetEvent::Message(endpoint, bytes) = event {
                self.heard.note(endpoint.addr().ip(), bytes, Instant::now());
            }
        });
        self.heard.games(Instant::now())
    }
}

impl Heard {
    fn note(&mut self, from: IpAddr, bytes: &[u8], now: Instant) {
        let Ok(Datagram { signature: SIGNATURE, id, port, mode, free_seats, is_private }) =
            codec::decode(bytes)
        else {
            return;
        };
        let Some(&(mode, _)) = Mode::NAMED.get(usize::from(mode)) else { return };
        let known = self.0.get(&id).map(|(game, _)| game.address);
        if known.is_some() || self.0.len() < MAX_GAMES {
            // The first address stays, so that nobody can move a listed game to another machine.
            let address = known.unwrap_or(SocketAddr::new(from, port));
            let announcement = Announcement { mode, free_seats, is_private };
            self.0.insert(id, (NearbyGame { address, announcement }, now));
        }
    }

    fn games(&mut self, now: Instant) -> Vec<NearbyGame> {
        self.0.retain(|_, (_, heard)| now.saturating_duration_since(*heard) < LIFETIME);
        self.0.values().map(|(game, _)| *game).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_short_forgets_silent_hosts_and_ignores_what_is_no_announcement() {
        let datagram = |id, mode| {
            codec::encode(&Datagram {
                signature: SIGNATURE,
                id,
                port: 9,
                mode,
                free_seats: 1,
                is_private: true,
            })
        };
        let [first, second] = [1, 2].map(|last| IpAddr::from([10, 0, 0, last]));
        let (mut heard, now) = (Heard::default(), Instant::now());
        for bytes in [Vec::new(), vec![255; 40], datagram(0, 200), datagram(0, 0)[1..].to_vec()] {
            heard.note(first, &bytes, now);
        }
        assert_eq!(heard.games(now), []);
        (0..100).for_each(|id| heard.note(first, &datagram(id, 4), now));
        assert_eq!(heard.games(now).len(), MAX_GAMES);
        heard.note(second, &datagram(3, 4), now + INTERVAL);
        let announcement = Announcement { mode: Mode::Siege, free_seats: 1, is_private: true };
        assert_eq!(heard.games(now + LIFETIME), [NearbyGame { address: (first, 9).into(), announcement }]);
    }

    #[test]
    fn a_game_on_loopback_is_not_announced() {
        for address in ["127.0.0.1:7777", "[::1]:7777", "[::ffff:127.0.0.1]:7777"] {
            assert!(Announcer::new(address.parse().unwrap(), 0).is_none());
        }
    }
}
