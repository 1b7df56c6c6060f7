//! Opens the window and runs its frames: input in, a screen's drawing out, and sleep in between.

#[cfg_attr(target_os = "linux", path = "desktop_x11.rs")]
#[cfg_attr(target_family = "wasm", path = "desktop_page.rs")]
#[cfg_attr(not(any(target_os = "linux", target_family = "wasm")), path = "desktop_other.rs")]
mod desktop;
mod events;
mod frames;
mod input;
mod layout;
mod pacing;
mod page_state;
mod queue;
mod renderer;
#[cfg(windows)]
mod windows_drops;
#[cfg(target_os = "linux")]
mod xlib_errors;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad;

use super::Screen;
use super::settings::{Settings, SettingsWriter};
use frames::Frames;

/// Shows screens until the window is closed. It must be called on the main thread.
pub(super) fn run(
    engine: session::EngineSettings,
    first: impl FnOnce() -> Box<dyn Screen> + 'static,
) -> Result<(), String> {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(no_window("there is no display (DISPLAY is not set)"));
    }
    // miniquad reports a display that it cannot use by panicking. Until the first frame, a panic is
    // therefore an error to explain; after it, a panic is a bug like any other.
    let opened = Arc::new(AtomicBool::new(false));
    let (report, audible) = (panic::take_hook(), Arc::clone(&opened));
    panic::set_hook(Box::new(move |panic| {
        if audible.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    platform::memory::release_large_blocks();
    let settings_writer = SettingsWriter::open(platform::files::folders::config());
    let (conf, opening) = (conf(&settings_writer.settings()), Arc::clone(&opened));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            let graphics = Frames::graphics();
            opening.store(true, Ordering::Relaxed);
            let mut frames = Frames::new(graphics, first(), engine, settings_writer);
            while frames.frame() {
                macroquad::window::next_frame().await;
            }
        });
    }));
    match (outcome, opened.swap(true, Ordering::Relaxed)) {
        (Ok(()), _) => Ok(()),
        (Err(panic), true) => panic::resume_unwind(panic),
        (Err(panic), false) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
            Err(no_window(&format!("there is no display with OpenGL to be reached ({cause})")))
        }
    }
}

fn no_window(cause: &str) -> String {
    format!("cannot open the window: {cause}. `hashland run FILE --gens N` needs no display")
}

fn conf(settings: &Settings) -> Conf {
    let [window_width, window_height] = frames::size_in(settings).map(|side| side as i32);
    let platform = miniquad::conf::Platform {
        blocking_event_loop: true,
        linux_wm_class: "hashland",
        ..Default::default()
    };
    let miniquad_conf = miniquad::conf::Conf {
        window_title: desktop::first_title(),
        window_width,
        window_height,
        high_dpi: true,
        // egui smooths its own edges, and multisampling halves the frame rate of software GL.
        sample_count: 0,
        icon: None,
        platform,
        ..Default::default()
    };
    let any_input = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        specific_key: None,
        touch: true,
    };
    Conf { miniquad_conf, update_on: Some(any_input), ..Default::default() }
}

/// Whether macroquad empties the clipboard in this frame. Its own widgets, which cannot be turned off, copy
/// their empty selection in each frame in which Ctrl is down with C or X.
#[cfg(not(target_family = "wasm"))]
pub(super) fn macroquad_empties_clipboard() -> bool {
    use macroquad::input::{KeyCode, is_key_down, is_key_pressed};

    [KeyCode::LeftControl, KeyCode::RightControl].into_iter().any(is_key_down)
        && [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key))
}
