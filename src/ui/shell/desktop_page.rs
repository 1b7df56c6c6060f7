//! What the page's scripts do for the window, and the call with which they run its tasks.

use std::time::Duration;

use macroquad::miniquad::MouseButton;
use platform::{page, task};

pub(super) fn first_title() -> String {
    "Hashland".into()
}

pub(super) struct Desktop;

impl Desktop {
    pub(super) fn connect() -> Option<Self> {
        Some(Self)
    }

    pub(super) fn begin_frame(&self) {}

    pub(super) fn wake_after(&self, delay: Duration) {
        if delay != Duration::MAX {
            page::tell("wake", delay.as_millis().to_string());
        }
    }

    /// The scripts follow a drag outside the window themselves.
    pub(super) fn pointer(&self) -> Option<([f32; 2], Vec<MouseButton>)> {
        None
    }

    pub(super) fn set_title(&self, title: &str) {
        page::tell("title", title);
    }
}

/// Runs the tasks for some milliseconds. Returns the milliseconds until it is to be called again, or -1 if no task is due.
#[expect(unsafe_code, reason = "the scripts call it by its name")]
#[unsafe(no_mangle)]
extern "C" fn hashland_work(milliseconds: u32) -> f64 {
    task::run_pending(Duration::from_millis(milliseconds.into()));
    task::until_due().map_or(-1.0, |wait| 1000.0 * wait.as_secs_f64())
}
