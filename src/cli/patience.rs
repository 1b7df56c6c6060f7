//! Giving up on a leap that shows no sign of ending.
//!
//! A recording of a few bytes can claim 2^63 generations of chaos. Nothing in the file tells that from
//! a leap that HashLife takes in a moment, so it is tried.

use std::time::Duration;

use engine::Control;
use platform::threads::watched;

/// A leap that has not done this share in this time would take over an hour at its pace.
const TIME: Duration = Duration::from_secs(4);
const SHARE: f32 = 0.001;

/// Does work that advances under `control`, and gives `None` if it was cancelled for being hopeless.
pub(super) fn unless_hopeless<T>(control: &Control, work: impl FnOnce() -> T) -> Option<T> {
    let mut is_hopeless = false;
    let judge = || {
        if control.elapsed() > TIME && control.progress() < SHARE && !control.is_cancelled() {
            control.cancel();
            is_hopeless = true;
        }
    };
    let result = watched(TIME / 16, judge, work);
    (!is_hopeless).then_some(result)
}
