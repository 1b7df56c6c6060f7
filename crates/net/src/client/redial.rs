//! When a client that has no line dials, and when it gives up.

use crate::{Hangup, Time};

const INTERVAL: Time = Time::from_millis(300);
/// How long a host that does not answer is tried for, at first and at the least.
const FIRST_TRIES: Time = Time::from_secs(5);

/// The tries since the start, or since a line was lost. They last until the host's welcome.
pub(super) struct Redial {
    next: Option<Time>,
    began: Option<Time>,
    /// Whether the host's machine has said that nothing listens there.
    is_vacant: bool,
    /// Whether the host has said that it checks no more guesses for now.
    is_busy: bool,
}

impl Redial {
    pub fn new(next: Time) -> Self {
        Self { next: Some(next), began: None, is_vacant: false, is_busy: false }
    }

    pub fn failed(&mut self, now: Time, why: &Hangup) {
        self.next = Some(now + INTERVAL);
        self.is_vacant |= *why == Hangup::Vacant;
        self.is_busy |= *why == Hangup::Busy;
    }

    /// Whether to dial now. It is not due again until that has [`Redial::failed`].
    pub fn is_due(&mut self, now: Time) -> bool {
        self.began.get_or_insert(now);
        self.next.take_if(|at| now >= *at).is_some()
    }

    fn has_lasted(&self, now: Time, limit: Time) -> bool {
        self.began.is_some_and(|began| now > began + limit.max(FIRST_TRIES))
    }

    /// Why to give up on a host that has never answered, if it is time.
    pub fn never_found(&self, now: Time) -> Option<&'static str> {
        self.has_lasted(now, FIRST_TRIES).then_some(if self.is_busy {
            "the host has been sent too many wrong codes or passwords; try again in a minute"
        } else if self.is_vacant {
            "that machine is there, but has no game open on that port"
        } else {
            "nobody answers there; check the address, and that the host's firewall lets hashland in"
        })
    }

    /// Why to give up on a host that was there, if it is time. One that may be only out of reach gets
    /// `persistence`, if that is the longer.
    pub fn lost(&self, now: Time, patience: Time, persistence: Time) -> Option<&'static str> {
        match self.is_vacant {
            true => self.has_lasted(now, patience).then_some("the host is gone"),
            false => self.has_lasted(now, patience.max(persistence)).then_some("the host cannot be reached"),
        }
    }
}
