//! When a client that has no connection dials, and when it gives up.

use crate::{Hangup, Time};

const INTERVAL: Time = Time::from_millis(300);
/// How long a host that does not answer is tried for, at first and at the least.
const MIN_RETRY_TIME: Time = Time::from_secs(5);

/// The attempts since the start, or since a connection was lost. They last until the host's welcome.
#[derive(Default)]
pub(super) struct Redial {
    next: Option<Time>,
    began: Option<Time>,
    /// Whether the host's machine has said that nothing listens there.
    is_port_closed: bool,
    /// Whether the host has said that it checks no more guesses for now.
    is_busy: bool,
}

impl Redial {
    pub fn new(next: Time) -> Self {
        Self { next: Some(next), ..Self::default() }
    }

    pub fn failed(&mut self, now: Time, why: &Hangup) {
        self.next = Some(now + INTERVAL);
        self.is_port_closed |= *why == Hangup::NotListening;
        self.is_busy |= *why == Hangup::Busy;
    }

    /// Whether to dial now. It is not due again until that has [`Redial::failed`].
    pub fn is_due(&mut self, now: Time) -> bool {
        self.began.get_or_insert(now);
        self.next.take_if(|at| now >= *at).is_some()
    }

    fn has_lasted(&self, now: Time, limit: Time) -> bool {
        self.began.is_some_and(|began| now > began + limit.max(MIN_RETRY_TIME))
    }

    /// Why to give up on a host that has never answered, if it is time.
    pub fn never_found(&self, now: Time) -> Option<&'static str> {
        self.has_lasted(now, MIN_RETRY_TIME).then_some(if self.is_busy {
            "the host has been sent too many wrong codes or passwords; try again in a minute"
        } else if self.is_port_closed {
            "that machine is there, but has no game open on that port"
        } else {
            "nobody answers there; check the address, and that the host's firewall lets hashland in"
        })
    }

    /// Why to give up on a host that was there, if it is time. A host that may only be unreachable is
    /// tried for `persistence`, if that is longer than the timeout.
    pub fn lost(&self, now: Time, timeout: Time, persistence: Time) -> Option<&'static str> {
        match self.is_port_closed {
            true => self.has_lasted(now, timeout).then_some("the host is gone"),
            false => self.has_lasted(now, timeout.max(persistence)).then_some("the host cannot be reached"),
        }
    }
}
