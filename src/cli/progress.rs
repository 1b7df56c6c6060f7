//! A long step as a terminal sees it: a progress bar.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use engine::life::Generations;
use engine::{Control, Universe};

/// Advances, with a bar if standard error is a terminal.
pub(super) fn advance(
    universe: &mut Universe,
    by: Generations,
    control: &Control,
) -> Result<(), engine::Error> {
    with_bar(|| control.progress(), || universe.advance_with(by, control))
}

/// Does some work, with a bar of the share that is done if standard error is a terminal. Work that ends before
/// the first tick shows nothing.
pub(super) fn with_bar<T>(share: impl Fn() -> f32 + Sync, work: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(200);
    const STEPS: u16 = 1000;
    if !io::stderr().is_terminal() {
        return work();
    }
    let style = ProgressStyle::with_template(
        "{spinner} {wide_bar} {percent:>3}% {elapsed}, about {eta} left  Ctrl+C stops",
    );
    let bar =
        ProgressBar::new(STEPS.into()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let draw = || {
        bar.set_position((share() * f32::from(STEPS)) as u64);
        bar.tick();
    };
    let result = platform::threads::watched(TICK, draw, work);
    bar.finish_and_clear();
    result
}
