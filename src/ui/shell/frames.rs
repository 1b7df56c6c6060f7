//! The open window: its screen, and what happens in a frame.

use std::time::{Duration, Instant};

use egui::{Context, DroppedFile, Event, Key, Modifiers};
use egui_miniquad::EguiMq;
use macroquad::miniquad::{PassAction, RenderingBackend, window};

use super::clipboard::Clipboard;
use super::pacing::Pacer;
use super::queue::Queue;
use super::x11::Remote;
use crate::ui::settings::{self, Keeper};
use crate::ui::{Screen, theme};

/// A wait shorter than this is not worth an alarm.
const SHORT_WAIT: Duration = Duration::from_millis(20);

/// A frame works through waiting input for about this long before it shows how far it has got.
const CATCHING_UP: Duration = Duration::from_millis(100);

/// What has happened since the last pass, beyond what egui was told.
#[derive(Default)]
pub(super) struct News {
    pub(super) paste: bool,
    pub(super) shifted_copy: bool,
    pub(super) close: bool,
    pub(super) dropped: Vec<DroppedFile>,
}

type Graphics = (EguiMq, Box<dyn RenderingBackend>);

pub(super) struct Frames {
    pub(super) egui: EguiMq,
    pub(super) queue: Queue,
    pub(super) news: News,
    backend: Box<dyn RenderingBackend>,
    /// Dropped before the window closes, since on some platforms the process ends with it.
    contents: Option<(Box<dyn Screen>, Keeper)>,
    pacer: Pacer,
    clipboard: Clipboard,
    remote: Option<Remote>,
    asleep: bool,
    title: String,
}

impl Frames {
    /// Panics if the display's OpenGL will not do.
    pub(super) fn graphics() -> Graphics {
        let mut backend = window::new_rendering_backend();
        (EguiMq::new(&mut *backend), backend)
    }

    pub(super) fn new((egui, backend): Graphics, screen: Box<dyn Screen>, keeper: Keeper) -> Self {
        let context = egui.egui_ctx();
        keeper.install(context);
        theme::install(context);
        // The display's scale is known only once there is a window.
        let [width, height] =
            super::size_in(&keeper.settings()).map(|side| side as f32 * window::dpi_scale());
        if window::dpi_scale() != 1.0 && (window::screen_size().0 - width).abs() > 2.0 {
            window::set_window_size(width as u32, height as u32);
        }
        window::schedule_update();
        Self {
            pacer: Pacer::new(context),
            egui,
            queue: Queue::default(),
            news: News::default(),
            backend,
            contents: Some((screen, keeper)),
            clipboard: Clipboard::default(),
            remote: Remote::connect(),
            asleep: false,
            title: String::new(),
        }
    }

    /// Makes sure that a frame follows.
    pub(super) fn wake(&mut self) {
        window::schedule_update();
        if let (true, Some(remote)) = (std::mem::take(&mut self.asleep), &self.remote) {
            remote.nudge();
        }
    }

    /// Whether the screen has agreed to close.
    pub(super) fn is_closed(&self) -> bool {
        self.contents.is_none()
    }

    pub(super) fn remember_size(&self, pixels: [f32; 2]) {
        let points = pixels.map(|side| (side / window::dpi_scale()).round() as u32);
        // Windows gives a minimised window no size.
        if !points.contains(&0) {
            settings::update(self.egui.egui_ctx(), |settings| settings.window_size = points);
        }
    }

    pub(super) fn frame(&mut self) {
        if self.is_closed() {
            return;
        }
        self.pacer.begin_frame(!self.queue.is_empty());
        let (context, started) = (self.egui.egui_ctx().clone(), Instant::now());
        set_scale(&context);
        loop {
            self.queue.next_pass().into_iter().for_each(|input| self.hand_over(input));
            let is_last = self.queue.is_empty() || started.elapsed() > CATCHING_UP;
            self.pass(is_last);
            if is_last || super::is_quitting(&context) {
                break;
            }
            // There is nothing to paint, but textures may have changed.
            self.egui.draw(&mut *self.backend);
        }
        self.dress_window(&context);

        // The board's colour comes from clearing, which is far cheaper than painting it.
        let [red, green, blue, _] = theme::palette(&context).board.to_normalized_gamma_f32();
        self.backend.begin_default_pass(PassAction::clear_color(red, green, blue, 1.0));
        self.backend.end_render_pass();
        self.egui.draw(&mut *self.backend);
        self.backend.commit_frame();

        if super::is_quitting(&context) {
            self.contents = None;
            window::order_quit();
        } else {
            self.plan_next(&context);
        }
    }

    /// Runs the screen once. Most of a frame's cost is in painting, which only its last pass needs.
    fn pass(&mut self, paints: bool) {
        let Some((screen, _)) = &mut self.contents else { return };
        self.egui.run(&mut *self.backend, |_, context| {
            theme::animate(context);
            // egui may run this twice.
            let News { paste, shifted_copy, close, dropped } = std::mem::take(&mut self.news);
            context.input_mut(|input| input.raw.dropped_files = dropped);
            if paste {
                press(context, Key::V, Modifiers::COMMAND);
                self.clipboard.paste_into(context);
            }
            if shifted_copy {
                press(context, Key::C, Modifiers::COMMAND | Modifiers::SHIFT);
            }
            if close {
                screen.close(context);
            }
            if let Some(next) = screen.show(context) {
                *screen = next;
                context.request_repaint();
            }
            self.clipboard.copy_from(context);
            if !paints {
                context.graphics_mut(|layers| *layers = Default::default());
            }
        });
    }

    /// Gives the window the size and the title that its screen wants.
    fn dress_window(&mut self, context: &Context) {
        if let Some(size) = context.data_mut(|data| data.remove_temp::<[u32; 2]>(egui::Id::new("resize"))) {
            let [width, height] = size.map(|side| (side as f32 * window::dpi_scale()) as u32);
            window::set_window_size(width, height);
        }
        let title = self.contents.as_ref().and_then(|(screen, _)| screen.title());
        let title = title.map_or("Hashland".into(), |title| format!("{title} - Hashland"));
        if let Some(remote) = self.remote.as_ref().filter(|_| title != self.title) {
            remote.set_title(&title.replace(char::is_control, " "));
            self.title = title;
        }
    }

    fn plan_next(&mut self, context: &Context) {
        let wanted = match self.queue.is_empty() {
            true => context.has_requested_repaint().then(|| self.pacer.wanted()),
            false => Some(Duration::ZERO),
        };
        let alarm = self.remote.as_ref().filter(|_| wanted.is_none_or(|delay| delay > SHORT_WAIT));
        self.asleep = alarm.is_some() || wanted.is_none();
        if let Some(remote) = alarm {
            remote.wake_after(wanted.unwrap_or(Duration::MAX));
        }
        if !self.asleep {
            window::schedule_update();
        }
    }
}

/// The interface follows the display's scale, and shrinks in a window that is too small for it.
fn set_scale(context: &Context) {
    let (width, height) = window::screen_size();
    let fitting = (width / super::SMALLEST[0] as f32).min(height / super::SMALLEST[1] as f32);
    // In eighths, since each scale needs its own rendering of the fonts.
    let scale = ((fitting * 8.0).floor().max(1.0) / 8.0).min(window::dpi_scale());
    // `set_pixels_per_point` would come a pass late, and lay that pass out in the window's old size.
    let native = context.native_pixels_per_point().unwrap_or(1.0);
    context.options_mut(|options| options.zoom_factor = scale / native);
    context.input_mut(|input| input.pixels_per_point = scale);
}

fn press(context: &Context, key: Key, modifiers: Modifiers) {
    let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    context.input_mut(|input| input.events.push(press));
}
