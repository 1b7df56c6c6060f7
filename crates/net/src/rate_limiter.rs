//! A limit on how often something may happen.

use crate::Time;

/// Allows a burst, and then one event for each interval.
pub(super) struct RateLimiter {
    burst: u32,
    interval: Time,
    /// When the whole burst is available again. Each event moves this one interval later.
    paid_until: Time,
}

impl RateLimiter {
    pub fn new(burst: u32, interval: Time) -> Self {
        Self { burst, interval, paid_until: Time::ZERO }
    }

    /// Whether one more may happen now.
    pub fn has_room(&self, now: Time) -> bool {
        self.paid_until.max(now) + self.interval <= now + self.interval * self.burst
    }

    /// Whether one more may happen now. If so it is counted.
    pub fn take(&mut self, now: Time) -> bool {
        let allowed = self.has_room(now);
        if allowed {
            self.paid_until = self.paid_until.max(now) + self.interval;
        }
        allowed
    }

    /// Whether the whole burst is available.
    pub fn is_unused(&self, now: Time) -> bool {
        self.paid_until <= now
    }
}
