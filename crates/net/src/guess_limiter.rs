//! How fast a host lets its code or password be guessed.
//!
//! Only wrong guesses count. Each address has a limit of its own, so one guesser cannot lock the others out.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};

use super::Time;
use super::rate_limiter::RateLimiter;

pub(super) struct GuessLimiter {
    all: RateLimiter,
    by_network: BTreeMap<IpAddr, RateLimiter>,
}

/// An IPv4 address, or the first half of an IPv6 address, since one machine can have all that follow it.
pub(super) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl GuessLimiter {
    pub fn new() -> Self {
        Self { all: RateLimiter::new(30, Time::from_millis(500)), by_network: BTreeMap::new() }
    }

    /// Whether a guess from this address may be checked now.
    pub fn allows(&self, now: Time, source: IpAddr) -> bool {
        let own = self.by_network.get(&network_of(source));
        self.all.has_room(now) && own.is_none_or(|limiter| limiter.has_room(now))
    }

    pub fn count_wrong(&mut self, now: Time, source: IpAddr) {
        self.by_network.retain(|_, limiter| !limiter.is_unused(now));
        let own = self.by_network.entry(network_of(source));
        own.or_insert_with(|| RateLimiter::new(5, Time::from_secs(2))).take(now);
        self.all.take(now);
    }
}
