//! A limit on how often something may happen.

use crate::net::Time;

/// Allows a burst, and then one event for each interval.
pub(super) struct Bucket {
    burst: u32,
    interval: Time,
    /// When every event so far will have been paid for.
    paid_until: Time,
}

impl Bucket {
    pub fn new(burst: u32, interval: Time) -> Self {
        Self { burst, interval, paid_until: Time::ZERO }
    }

    /// Whether one more may happen now. If so it is counted.
    pub fn take(&mut self, now: Time) -> bool {
        let until = self.paid_until.max(now) + self.interval;
        let allowed = until <= now + self.interval * self.burst;
        if allowed {
            self.paid_until = until;
        }
        allowed
    }
}
