//! Opens the window and runs its frames: input in, a screen's drawing out, and sleep in between.

pub(super) mod clipboard;
mod input;
mod pacing;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui_miniquad::EguiMq;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, PassAction, window};

use super::{Screen, theme};
use clipboard::Clipboard;
use input::Input;
use pacing::Pacer;

/// Shows screens until the window is closed.
pub(super) fn run(title: &str, screen: Box<dyn Screen>) -> Result<(), String> {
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
    let frames = frames(screen, Arc::clone(&opened));
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf(title), frames)));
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

fn conf(title: &str) -> Conf {
    let miniquad_conf = miniquad::conf::Conf {
        window_title: title.replace(char::is_control, " "),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        // egui smooths its own edges, and multisampling halves the frame rate of software GL.
        sample_count: 0,
        icon: None,
        platform: miniquad::conf::Platform { blocking_event_loop: true, ..Default::default() },
        ..Default::default()
    };
    let update_on = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        touch: true,
        specific_key: None,
    };
    Conf { miniquad_conf, update_on: Some(update_on), ..Default::default() }
}

async fn frames(mut screen: Box<dyn Screen>, opened: Arc<AtomicBool>) {
    // macroquad lends its own backend only to unsafe code. A second one on the same GL context is
    // sound as long as nothing is drawn through the first, which would not know what is bound.
    let mut backend = window::new_rendering_backend();
    let mut egui = EguiMq::new(&mut *backend);
    opened.store(true, Ordering::Relaxed);
    let context = egui.egui_ctx().clone();
    theme::install(&context);
    let subscriber = register_input_subscriber();
    let mut pacer = Pacer::new(&context);
    let mut clipboard = Clipboard::default();
    loop {
        let mut input = Input::new(&mut egui);
        repeat_all_miniquad_input(&mut input, subscriber);
        let Input { arrived, mut paste, .. } = input;
        pacer.begin_frame(arrived);

        egui.run(&mut *backend, |_, context| {
            context.set_pixels_per_point(window::dpi_scale());
            if std::mem::take(&mut paste) {
                let (key, modifiers) = (egui::Key::V, egui::Modifiers::COMMAND);
                let press =
                    egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
                context.input_mut(|input| input.events.push(press));
                clipboard.paste_into(context);
            }
            if let Some(next) = screen.show(context) {
                screen = next;
                context.request_repaint();
            }
            clipboard.copy_from(context);
        });

        // The board's colour comes from clearing, which is far cheaper than painting it.
        let [red, green, blue, _] = theme::palette(&context).board.to_normalized_gamma_f32();
        backend.begin_default_pass(PassAction::clear_color(red, green, blue, 1.0));
        backend.end_render_pass();
        egui.draw(&mut *backend);
        backend.commit_frame();

        if context.has_requested_repaint() {
            window::schedule_update();
        }
        macroquad::window::next_frame().await;
    }
}
