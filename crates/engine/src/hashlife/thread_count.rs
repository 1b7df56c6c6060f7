//! How many threads work on a step. Where little is new at once, more threads only repeat each other's work.

use std::num::NonZeroUsize;
use std::time::Duration;

/// How long a step runs before the other threads join it. Waking them costs more than a shorter step does.
const FIRST_SOLO_TIME: Duration = Duration::from_millis(1);
/// How long one thread works alone after a second has not helped.
const LATER_SOLO_TIME: Duration = Duration::from_millis(200);
/// Fewer results than this say too little to stop the second thread.
const LEAST_SAMPLE: usize = 10_000;

/// All times are those of the work's clock.
#[derive(Default)]
pub struct ThreadCount {
    most: usize,
    active: usize,
    solo_until: Duration,
    /// How many threads work when that time is over.
    after_solo: usize,
}

impl ThreadCount {
    pub fn new(most: NonZeroUsize, now: Duration) -> Self {
        Self { most: most.get(), active: 1, solo_until: now + FIRST_SOLO_TIME, after_solo: most.get() }
    }

    pub fn active(&self) -> usize {
        self.active
    }

    /// When other threads will join, if one works alone and there are others.
    pub fn joining_time(&self) -> Option<Duration> {
        (self.active == 1 && self.most > 1).then_some(self.solo_until)
    }

    /// Takes note of a slice that computed `all` results, of which `own` were of nodes that their thread had claimed.
    pub fn record(&mut self, own: usize, all: usize, now: Duration) {
        let wanted = match self.active {
            1 if now < self.solo_until => 1,
            1 => self.after_solo,
            2 if all >= LEAST_SAMPLE && 5 * own < 2 * all => {
                self.solo_until = now + LATER_SOLO_TIME;
                // After such a pause, the threads come back one doubling at a time.
                self.after_solo = 2;
                1
            }
            active if 3 * own < all => (active / 2).max(2),
            active if 3 * own > 2 * all => 2 * active,
            active => active,
        };
        self.active = wanted.min(self.most);
    }
}

#[test]
fn threads_leave_narrow_work_and_return_to_wide_work() {
    let mut count = ThreadCount::new(16.try_into().unwrap(), Duration::ZERO);
    let mut now = Duration::ZERO;
    let mut counts = |own: usize, slices: usize| -> Vec<usize> {
        let slice = || {
            now += Duration::from_millis(100);
            count.record(own, 100_000, now);
            count.active()
        };
        std::iter::repeat_with(slice).take(slices).collect()
    };
    assert_eq!(counts(20_000, 9), [16, 8, 4, 2, 1, 1, 2, 1, 1]);
    assert_eq!(counts(100_000, 5), [2, 4, 8, 16, 16]);
    assert_eq!(counts(50_000, 2), [16, 16]);
}
