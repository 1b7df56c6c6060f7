//! The clocks.

use std::time::SystemTime;

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use browser::Instant;

/// The date and time.
pub fn now() -> SystemTime {
    #[cfg(target_family = "wasm")]
    return SystemTime::UNIX_EPOCH + browser::since_1970();
    #[cfg(not(target_family = "wasm"))]
    SystemTime::now()
}

/// The page supplies the clocks, since the standard library's panic in a browser.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "declaring an import is unsafe")]
mod browser {
    use std::ops::{Add, AddAssign, Sub};
    use std::time::Duration;

    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        /// `Date.now()`.
        safe fn hashland_date_now() -> f64;
        /// `performance.timeOrigin + performance.now()`.
        safe fn hashland_performance_now() -> f64;
    }

    pub fn since_1970() -> Duration {
        Duration::from_secs_f64(hashland_date_now() / 1000.0)
    }

    /// As [`std::time::Instant`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    #[expect(missing_docs, reason = "these are the standard library's methods")]
    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_secs_f64(hashland_performance_now() / 1000.0))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now() - *self
        }

        pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
            *self - earlier
        }

        pub fn checked_add(&self, duration: Duration) -> Option<Self> {
            self.0.checked_add(duration).map(Self)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, duration: Duration) -> Self {
            Self(self.0 + duration)
        }
    }

    impl AddAssign<Duration> for Instant {
        fn add_assign(&mut self, duration: Duration) {
            self.0 += duration;
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}
