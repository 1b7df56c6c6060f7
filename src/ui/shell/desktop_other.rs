//! Windows and macOS, where there is no [`Desktop`] to connect to.

use std::time::Duration;

use macroquad::miniquad::MouseButton;

pub(super) fn first_title() -> String {
    "Hashland".into()
}

pub(super) enum Desktop {}

impl Desktop {
    pub(super) fn connect() -> Option<Self> {
        #[cfg(windows)]
        {
            watch_for_close();
            super::windows_drops::watch();
        }
        None
    }

    pub(super) fn begin_frame(&self) {}

    pub(super) fn wake_after(&self, _: Duration) {}

    pub(super) fn pointer(&self) -> Option<([f32; 2], Vec<MouseButton>)> {
        None
    }

    pub(super) fn set_title(&self, _: &str) {}
}

/// macroquad draws no frame for a request to close or a dropped file, so a timer on the main thread looks for one.
#[cfg(windows)]
#[expect(unsafe_code, reason = "declaring a system call is unsafe")]
fn watch_for_close() {
    type Callback = extern "system" fn(usize, u32, usize, u32);
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn SetTimer(window: usize, id: usize, milliseconds: u32, callback: Callback) -> usize;
    }
    extern "system" fn look(_: usize, _: u32, _: usize, _: u32) {
        if macroquad::input::is_quit_requested() || super::windows_drops::is_any_waiting() {
            macroquad::miniquad::window::schedule_update();
        }
    }
    SetTimer(0, 0, 200, look);
}
