//! The progress bar for long work.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Does some work, with a bar of the share that is done if standard error is a terminal. Work that ends before
/// the first tick shows nothing.
pub(super) fn with_bar<T>(share: impl Fn() -> f32 + Sync, work: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(200);
    const STEPS: u16 = 1000;
    if !io::stderr().is_terminal() {
        return work();
    }
    let template = "{spinner} {wide_bar} {percent:>3}% {elapsed}, about {eta} left  Ctrl+C stops";
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(STEPS.into()).with_style(style);
    let draw = || {
        bar.set_position((share() * f32::from(STEPS)) as u64);
        bar.tick();
    };
    let result = platform::threads::with_periodic_check(TICK, draw, work);
    bar.finish_and_clear();
    result
}
