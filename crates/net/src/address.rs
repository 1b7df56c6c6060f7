//! Addresses as people type and share them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

pub const DEFAULT_PORT: u16 = 7777;

/// The sockets that a name or an IPv4 or IPv6 address stands for, with or without a port.
/// Looking up a name can take seconds.
///
/// A link stands for its machine. The port of an `https` link is a proxy's, so the default port is taken instead.
pub fn resolve(text: &str) -> Result<Vec<SocketAddr>, String> {
    let text = match split_link(text.trim()) {
        Some((is_secure, rest)) => {
            let machine = rest.split(['/', '?']).next().unwrap_or_default();
            let port = machine.rsplit_once(':').filter(|(_, port)| is_secure && !port.ends_with(']'));
            port.map_or(machine, |(name, _)| name)
        }
        None => text.trim(),
    };
    let bare = text.trim_matches(['[', ']']).parse().map(|ip| SocketAddr::new(ip, DEFAULT_PORT));
    if let Ok(address) = text.parse().or(bare) {
        return Ok(vec![address]);
    }
    let (name, port) = match text.rsplit_once(':') {
        Some((name, port)) => (name, port.parse().map_err(|_| bad_port(text))?),
        None => (text, DEFAULT_PORT),
    };
    // The system would read 192.168.1 as another machine's address.
    let is_mistyped = name.chars().all(|letter| letter.is_ascii_digit() || letter == '.');
    if is_mistyped || !name.chars().all(|letter| letter.is_alphanumeric() || "-._".contains(letter)) {
        return Err(format!("{text}: an address looks like 192.168.1.20, or 192.168.1.20:7777 with a port"));
    }
    let found: Vec<SocketAddr> = (name, port).to_socket_addrs().into_iter().flatten().collect();
    if found.is_empty() { Err(format!("{text}: no machine of that name was found")) } else { Ok(found) }
}

/// If the text is a link: whether it is `https`, and what follows the two slashes.
pub(super) fn split_link(text: &str) -> Option<(bool, &str)> {
    let (scheme, rest) = text.split_once("://")?;
    let is_secure = scheme.eq_ignore_ascii_case("https");
    (is_secure || scheme.eq_ignore_ascii_case("http")).then_some((is_secure, rest))
}

/// The address of the WebSocket of the host that a link or an address stands for.
#[cfg(any(test, target_family = "wasm"))]
pub(super) fn websocket_url(text: &str) -> String {
    let text = text.trim();
    match split_link(text) {
        Some((is_secure, rest)) => format!("{}://{rest}", if is_secure { "wss" } else { "ws" }),
        None => match text.trim_matches(['[', ']']).parse() {
            Ok(ip) => format!("ws://{}/", SocketAddr::new(ip, DEFAULT_PORT)),
            Err(_) if text.contains(':') => format!("ws://{text}/"),
            Err(_) => format!("ws://{text}:{DEFAULT_PORT}/"),
        },
    }
}

fn bad_port(text: &str) -> String {
    format!("{text}: a port is a number up to 65535")
}

/// The shortest text that [`resolve`] reads as this address.
pub fn shortest(address: SocketAddr) -> String {
    if address.port() == DEFAULT_PORT { address.ip().to_string() } else { address.to_string() }
}

/// The address to listen on, or else the port of every interface. Empty text means the default port.
pub fn listening_on(text: &str) -> Result<(Option<SocketAddr>, u16), String> {
    let text = text.trim();
    let port = text.strip_prefix(':').unwrap_or(text);
    if text.is_empty() {
        Ok((None, DEFAULT_PORT))
    } else if port.bytes().all(|byte| byte.is_ascii_digit()) {
        Ok((None, port.parse().map_err(|_| bad_port(text))?))
    } else {
        Ok((resolve(text)?.first().copied(), 0))
    }
}

/// Where this machine reaches its own listeners.
pub fn local_addresses(listening: &[SocketAddr]) -> Vec<SocketAddr> {
    let fallback = listening.iter().filter(|bound| bound.ip().is_unspecified());
    let fallback = fallback.map(|bound| (Ipv4Addr::LOCALHOST, bound.port()).into());
    listening.iter().copied().map(local).chain(fallback).collect()
}

fn local(listening: SocketAddr) -> SocketAddr {
    let port = listening.port();
    match listening.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => (Ipv4Addr::LOCALHOST, port).into(),
        IpAddr::V6(ip) if ip.is_unspecified() => (Ipv6Addr::LOCALHOST, port).into(),
        _ => listening,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_listens_on_a_port_or_on_one_address() {
        assert_eq!(["", " 9 ", ":9"].map(listening_on), [7777, 9, 9].map(|port| Ok((None, port))));
        assert_eq!(listening_on("::1"), Ok(("[::1]:7777".parse().ok(), 0)));
        assert!(listening_on("77777").unwrap_err().contains("65535"));
    }

    #[test]
    fn the_port_and_the_brackets_may_be_left_out() {
        for (text, address) in [
            (" 127.0.0.1 ", "127.0.0.1:7777"),
            ("127.0.0.1:9", "127.0.0.1:9"),
            ("::1", "[::1]:7777"),
            ("[::1]", "[::1]:7777"),
            ("[::1]:9", "[::1]:9"),
        ] {
            let address = address.parse().unwrap();
            assert_eq!([text, &shortest(address)].map(resolve), [Ok(vec![address]), Ok(vec![address])]);
        }
        assert!(resolve("localhost:9").unwrap().iter().all(|address| address.ip().is_loopback()));
    }

    #[test]
    fn a_link_or_an_address_leads_to_the_same_host_from_a_desktop_and_from_a_browser() {
        for (text, socket, url) in [
            ("http://127.0.0.1:9/", "127.0.0.1:9", "ws://127.0.0.1:9/"),
            ("HTTPS://[::1]/life/", "[::1]:7777", "wss://[::1]/life/"),
            ("https://127.0.0.1:8443/", "127.0.0.1:7777", "wss://127.0.0.1:8443/"),
            ("::1", "[::1]:7777", "ws://[::1]:7777/"),
            ("127.0.0.1:9", "127.0.0.1:9", "ws://127.0.0.1:9/"),
        ] {
            assert_eq!((resolve(text), websocket_url(text)), (Ok(vec![socket.parse().unwrap()]), url.into()));
        }
    }

    #[test]
    fn a_mistyped_address_is_explained_and_not_looked_up() {
        for text in ["127.0.0.1:port", "127.0.0.1:77777"] {
            assert_eq!(resolve(text), Err(format!("{text}: a port is a number up to 65535")));
        }
        for text in ["127.0.1", "127.0.0.256", "127.0.0,1", "127.0.0.1 7777", "127.0.0.1.7777", ":7777", ""] {
            assert!(resolve(text).unwrap_err().contains("an address looks like"), "{text}");
        }
    }
}
