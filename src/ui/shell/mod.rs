//! Opens the window and runs its frames: input in, a screen's drawing out, and sleep in between.

pub(super) mod clipboard;
mod frames;
mod input;
mod pacing;
mod queue;
#[cfg_attr(not(target_os = "linux"), path = "no_x11.rs")]
mod x11;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Context, Id};
use macroquad::miniquad::{self, conf::Conf};

use super::Screen;
use super::settings::{Keeper, Settings};
use frames::Frames;

/// The least room that screens are laid out for, in points.
const SMALLEST: [u32; 2] = [640, 400];

/// Closes the window at the end of this frame, without asking.
pub(super) fn quit(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::new("quit"), ()));
}

/// Asks for a window of this size, in points.
pub(super) fn resize(context: &Context, size: [u32; 2]) {
    context.data_mut(|data| data.insert_temp(Id::new("resize"), size));
}

fn is_quitting(context: &Context) -> bool {
    context.data(|data| data.get_temp::<()>(Id::new("quit")).is_some())
}

/// Shows screens until the window is closed.
///
/// This drives miniquad directly: macroquad's own loop sleeps through a request to close and a dropped file.
pub(super) fn run(first: impl FnOnce() -> Box<dyn Screen> + 'static) -> Result<(), String> {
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
    let keeper = Keeper::open(platform::files::folders::config());
    let (conf, opening) = (conf(&keeper.settings()), Arc::clone(&opened));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        miniquad::start(conf, move || {
            let egui = Frames::graphics();
            opening.store(true, Ordering::Relaxed);
            Box::new(Frames::new(egui, first(), keeper))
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

/// The window's size in points, whatever the file says.
fn size_in(settings: &Settings) -> [u32; 2] {
    let [width, height] = settings.window_size;
    [width.clamp(SMALLEST[0], 7680), height.clamp(SMALLEST[1], 4320)]
}

fn conf(settings: &Settings) -> Conf {
    let [window_width, window_height] = size_in(settings).map(|side| side as i32);
    let platform = miniquad::conf::Platform {
        blocking_event_loop: true,
        linux_wm_class: "hashland",
        ..Default::default()
    };
    Conf {
        window_title: x11::first_title(),
        window_width,
        window_height,
        high_dpi: true,
        // egui smooths its own edges, and multisampling halves the frame rate of software GL.
        sample_count: 0,
        icon: None,
        platform,
        ..Default::default()
    }
}
