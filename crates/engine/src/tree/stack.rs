//! Room to recurse. Work on a tree recurses once a level, and a tree may have thousands.

use platform::threads::{LARGE_STACK, with_large_stack};

use super::{Level, MAX_LEVEL};

/// Any thread has the stack for a tree of this level.
pub const SHALLOW: Level = 200;
const _: () = assert!(LARGE_STACK >= MAX_LEVEL as usize * (8 << 10));

/// Runs work that recurses over trees of up to the level, on a stack that is large enough.
pub fn with_stack_for<T: Send>(level: Level, work: impl FnOnce() -> T + Send) -> T {
    if level <= SHALLOW { work() } else { with_large_stack(work) }
}
