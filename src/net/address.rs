//! Addresses as people type and share them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

pub(crate) const DEFAULT_PORT: u16 = 7777;

/// The sockets that a name or an IPv4 or IPv6 address stands for, with or without a port.
/// Looking up a name can take seconds.
pub(crate) fn resolve(text: &str) -> Result<Vec<SocketAddr>, String> {
    let text = text.trim();
    let found = match text.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => Ok(vec![SocketAddr::new(ip, DEFAULT_PORT)].into_iter()),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        Err(_) => (text, DEFAULT_PORT).to_socket_addrs(),
    };
    let addresses: Vec<SocketAddr> = found.map_err(|error| format!("{text}: {error}"))?.collect();
    if addresses.is_empty() { Err(format!("{text}: no such address")) } else { Ok(addresses) }
}

/// The address to listen on, or else the port of every interface. Nothing stands for the usual port.
pub(crate) fn listening_on(text: &str) -> Result<(Option<SocketAddr>, u16), String> {
    let text = text.trim();
    let port = text.strip_prefix(':').unwrap_or(text);
    if text.is_empty() {
        Ok((None, DEFAULT_PORT))
    } else if port.bytes().all(|byte| byte.is_ascii_digit()) {
        Ok((None, port.parse().map_err(|_| format!("{text}: a port is a number up to 65535"))?))
    } else {
        Ok((resolve(text)?.first().copied(), 0))
    }
}

/// Where others can reach a host that listens on these, likeliest first.
pub(crate) fn shareable(listening: &[SocketAddr]) -> Vec<SocketAddr> {
    let Some(any) = listening.iter().find(|address| address.ip().is_unspecified()) else {
        return listening.to_vec();
    };
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let ips = interfaces.iter().filter(|interface| !interface.is_link_local()).map(if_addrs::Interface::ip);
    let mut ips: Vec<IpAddr> = ips.filter(|ip| ip.is_ipv4() || any.is_ipv6()).collect();
    ips.sort_by_key(|ip| (ip.is_loopback(), ip.is_ipv6()));
    ips.into_iter().map(|ip| SocketAddr::new(ip, any.port())).collect()
}

/// Where this machine reaches its own listener.
pub(super) fn local(listening: SocketAddr) -> SocketAddr {
    match listening.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => {
            SocketAddr::new(Ipv4Addr::LOCALHOST.into(), listening.port())
        }
        IpAddr::V6(ip) if ip.is_unspecified() => {
            SocketAddr::new(Ipv6Addr::LOCALHOST.into(), listening.port())
        }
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
            assert_eq!(resolve(text), Ok(vec![address.parse().unwrap()]));
        }
        assert!(resolve("localhost:9").unwrap().iter().all(|address| address.ip().is_loopback()));
        assert!(resolve("127.0.0.1:port").unwrap_err().starts_with("127.0.0.1:port: "));
    }
}
