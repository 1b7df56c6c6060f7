//! Giving up on a leap that shows no sign of ending.
//!
//! A recording of a few bytes can ask for 2^63 generations of a chaotic pattern. The file does not show
//! whether HashLife can do that quickly, so the leap is started and its progress is watched.

use std::time::Duration;

use engine::Control;
use platform::threads::with_periodic_check;

/// A leap that has not done this share in this time would take over an hour at its pace.
const TIME: Duration = Duration::from_secs(4);
const SHARE: f32 = 0.001;

/// Runs work that reports to `control`. If it makes too little progress, cancels it and returns `None`.
pub(super) fn unless_stalled<T>(control: &Control, work: impl FnOnce() -> T) -> Option<T> {
    let mut is_stalled = false;
    let judge = || {
        if control.elapsed() > TIME && control.progress() < SHARE && !control.is_cancelled() {
            control.cancel();
            is_stalled = true;
        }
    };
    let result = with_periodic_check(TIME / 16, judge, work);
    (!is_stalled).then_some(result)
}
