//! The clocks.

pub use std::time::Instant;
use std::time::SystemTime;

/// The date and time.
pub fn now() -> SystemTime {
    SystemTime::now()
}
