//! Room to recurse. Work on a tree recurses once a level, and a tree may have thousands.

use std::{panic, thread};

use super::{Level, MAX_LEVEL};

/// Any thread has the stack for a tree of this level.
pub const SHALLOW: Level = 200;
/// The bytes of stack for a tree of any level.
pub const DEEP_STACK: usize = MAX_LEVEL as usize * (8 << 10);

/// Runs work that recurses over trees of up to the level, on a stack that is large enough.
pub fn with_stack_for<T: Send>(level: Level, work: impl FnOnce() -> T + Send) -> T {
    if level <= SHALLOW {
        return work();
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, work);
        thread
            .expect("the system can start a thread")
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
