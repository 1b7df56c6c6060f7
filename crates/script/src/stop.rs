//! Stopping a script.
//!
//! The script's next call raises `KeyboardInterrupt`, as in Golly. Later calls work again, so that its `finally` clauses
//! can tidy up. A script that makes no call gets the exception by a signal, if the system has signals. One that cannot be
//! told, or that goes on regardless, is killed.

use std::sync::OnceLock;
use std::time::Duration;

use crate::error::{CallError, CallResult};
use engine::Control;
use platform::process::Child;
use platform::time::Instant;

/// How long a script may take to make the call that tells it to stop.
const TIME_TO_HEAR: Duration = Duration::from_millis(300);
/// How long it may then take to tidy up.
const TIME_TO_TIDY: Duration = Duration::from_secs(2);

pub(crate) struct Stop {
    /// The user cancels this.
    request: Control,
    requested_at: OnceLock<Instant>,
    told_at: OnceLock<Instant>,
    /// For the work that a script does while it tidies up.
    tidying: Control,
}

impl Stop {
    pub fn new(request: Control) -> Self {
        Self { request, requested_at: OnceLock::new(), told_at: OnceLock::new(), tidying: Control::default() }
    }

    pub fn is_requested(&self) -> bool {
        self.request.is_cancelled()
    }

    /// The control for long work.
    pub fn control(&self) -> &Control {
        if self.told_at.get().is_some() { &self.tidying } else { &self.request }
    }

    /// Fails if work is to stop now.
    pub fn check(&self) -> CallResult {
        if self.control().is_cancelled() { Err(CallError::Stopped) } else { Ok(()) }
    }

    /// Notes that the script has been told to stop.
    pub fn note_told(&self) {
        self.told_at.get_or_init(Instant::now);
    }

    /// Interrupts or kills a script that is late to stop. To be called often, from another thread.
    pub fn enforce(&self, child: &Child) {
        if !self.is_requested() {
            return;
        }
        let must_be_killed = match self.told_at.get() {
            Some(told_at) => told_at.elapsed() > TIME_TO_TIDY,
            None if self.requested_at.get_or_init(Instant::now).elapsed() < TIME_TO_HEAR => false,
            None => {
                // This comes first, so that no call of a `finally` clause is taken for the one to be told.
                self.note_told();
                !child.interrupt()
            }
        };
        if must_be_killed {
            self.tidying.cancel();
            child.kill();
        }
    }
}
