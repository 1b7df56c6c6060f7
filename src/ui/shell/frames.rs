//! The open window: its screen, and what happens in a frame.

use std::time::Duration;

use egui::{Context, DroppedFile, Event, Key, Modifiers};
use egui_miniquad::EguiMq;
use macroquad::miniquad::window;
use platform::page::{self, IS_PAGE};
use platform::time::Instant;

use super::desktop::Desktop;
use super::events::Events;
use super::input::{ExtraInput, give_to_egui};
use super::pacing::Pacer;
use super::queue::{CHARACTER_FIRST, Queue};
use super::renderer::{Renderer, with_backend};
use super::{layout, page_state};
use crate::ui::clipboard::Clipboard;
use crate::ui::link::LinkDialog;
use crate::ui::settings::{self, SettingsWriter};
use crate::ui::{EngineSettings, Route, Screen, router, sound, theme, widgets, window_requests};

/// A wait shorter than this is not worth an alarm.
const SHORT_WAIT: Duration = Duration::from_millis(20);

/// A frame works through waiting input for about this long before it shows how far it has got.
const CATCHING_UP: Duration = Duration::from_millis(100);

/// The least room that screens are laid out for, in points: with panels side by side, and in one column.
const SMALLEST: [u32; 2] = [widgets::NARROW_BELOW as u32, 400];
const SMALLEST_NARROW: [u32; 2] = [390, 300];

pub(super) struct Frames {
    egui: EguiMq,
    renderer: Renderer,
    events: Events,
    queue: Queue,
    extra_input: ExtraInput,
    screen: Box<dyn Screen>,
    engine: EngineSettings,
    _settings: SettingsWriter,
    pacer: Pacer,
    clipboard: Clipboard,
    link_dialog: LinkDialog,

    desktop: Option<Desktop>,
    title: String,
    /// In pixels.
    size: (f32, f32),
}

impl Frames {
    /// Panics if the display's OpenGL will not do.
    pub(super) fn graphics() -> (EguiMq, Renderer) {
        (with_backend(EguiMq::new), Renderer::new())
    }

    pub(super) fn new(
        (egui, renderer): (EguiMq, Renderer),
        screen: Box<dyn Screen>,
        engine: EngineSettings,
        settings_writer: SettingsWriter,
    ) -> Self {
        let context = egui.egui_ctx();
        settings_writer.install(context);
        theme::install(context);
        macroquad::input::prevent_quit();
        // The display's scale is known only once there is a window.
        if size_unit() != 1.0 {
            let size = size_in(&settings_writer.settings());
            if (window::screen_size().0 - size[0] as f32 * window::dpi_scale()).abs() > 2.0 {
                resize(size);
            }
        }
        Self {
            pacer: Pacer::new(context),
            egui,
            renderer,
            events: Events::subscribe(),
            queue: Queue::default(),
            extra_input: ExtraInput::default(),
            screen,
            engine,
            _settings: settings_writer,
            clipboard: Clipboard::default(),
            link_dialog: LinkDialog::default(),
            desktop: Desktop::connect(),
            title: String::new(),
            size: window::screen_size(),
        }
    }

    /// Handles the input and draws. Returns whether the window stays open.
    pub(super) fn frame(&mut self) -> bool {
        let context = self.egui.egui_ctx().clone();
        self.collect_input(&context);
        self.pacer.begin_frame(!self.queue.is_empty());

        let started = Instant::now();
        set_scale(&context);
        loop {
            for input in self.queue.next_pass() {
                give_to_egui(input, &mut self.egui, &mut self.extra_input);
            }
            let is_last = self.queue.is_empty() || started.elapsed() > CATCHING_UP;
            self.pass(is_last);
            if window_requests::take_quit(&context) {
                if !IS_PAGE {
                    return false;
                }
                // A page cannot close itself.
                self.screen = router::open(Route::Start(None), self.engine);
                context.request_repaint();
            }
            if is_last {
                break;
            }
            // There is nothing to paint, but textures may have changed.
            with_backend(|backend| self.egui.draw(backend));
        }
        sound::play_request(&context);
        self.update_size_and_title(&context);
        self.renderer.draw(&context, theme::palette(&context).board);
        with_backend(|backend| self.egui.draw(backend));
        self.plan_next(&context);
        true
    }

    fn collect_input(&mut self, context: &Context) {
        if let Some(desktop) = &self.desktop {
            desktop.begin_frame();
        }
        for input in layout::apply(self.events.take(self.desktop.as_ref()), CHARACTER_FIRST) {
            self.queue.push(input);
        }
        self.extra_input.close |= macroquad::input::is_quit_requested();
        let dropped = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        let dropped = dropped.chain(page::take_text("dropped").map(Into::into));
        #[cfg(windows)]
        let dropped = dropped.chain(super::windows_drops::take());
        self.extra_input
            .dropped
            .extend(dropped.map(|path| DroppedFile { path: Some(path), ..Default::default() }));
        let size = window::screen_size();
        let points = [size.0, size.1].map(|side| (side / window::dpi_scale()).round() as u32);
        // Windows gives a minimised window no size.
        if std::mem::replace(&mut self.size, size) != size && !points.contains(&0) {
            settings::update(context, |settings| settings.window_size = points);
        }
    }

    /// Runs the screen once. Most of a frame's cost is in painting, which only its last pass needs.
    fn pass(&mut self, paints: bool) {
        let run_screen = |_: &mut dyn macroquad::miniquad::RenderingBackend, context: &Context| {
            theme::animate(context);
            // egui may run this twice.
            let ExtraInput { paste, presses, close, dropped } = std::mem::take(&mut self.extra_input);
            context.input_mut(|input| input.raw.dropped_files = dropped);
            if paste {
                press(context, Key::V, Modifiers::COMMAND);
                self.clipboard.paste_into(context);
            }
            for (key, modifiers) in presses {
                press(context, key, modifiers);
            }
            if close {
                self.screen.close(context);
            }
            if let Some(next) = self.screen.show(context) {
                if matches!(next, Route::Start(None) | Route::Menu(None, _)) {
                    // The user has left what the link opened, so a reload must not open it again.
                    page::tell("forget-link", "");
                }
                self.screen = router::open(next, self.engine);
                context.request_repaint();
            }
            self.link_dialog.show(context);
            if IS_PAGE {
                page_state::report(context, &*self.screen);
            }
            self.clipboard.copy_from(context);
            self.renderer.take_board(context);
            if !paints {
                context.graphics_mut(|layers| *layers = Default::default());
            }
        };
        with_backend(|backend| self.egui.run(backend, run_screen));
    }

    fn update_size_and_title(&mut self, context: &Context) {
        if let Some(size) = window_requests::take_size(context) {
            resize(size);
        }
        let title = self.screen.title().map_or("Hashland".into(), |title| format!("{title} - Hashland"));
        if title != self.title
            && let Some(desktop) = &self.desktop
        {
            desktop.set_title(&title.replace(char::is_control, " "));
            self.title = title;
        }
    }

    /// Asks for the next frame, or lets the window sleep until an event.
    fn plan_next(&self, context: &Context) {
        let delay = if !self.queue.is_empty() || self.events.is_dragging_outside() {
            Duration::ZERO
        } else if context.has_requested_repaint() {
            self.pacer.wanted()
        } else {
            Duration::MAX
        };
        match &self.desktop {
            Some(desktop) if delay > SHORT_WAIT => desktop.wake_after(delay),
            None if delay == Duration::MAX && !self.pacer.may_be_closed() => {}
            _ => window::schedule_update(),
        }
    }
}

/// The window's size in points, whatever the file says.
pub(super) fn size_in(settings: &settings::Settings) -> [u32; 2] {
    let [width, height] = settings.window_size;
    [width.clamp(SMALLEST[0], 7680), height.clamp(SMALLEST[1], 4320)]
}

/// How many of the units of a window's size make a point. macOS counts in points, and other systems in pixels.
fn size_unit() -> f32 {
    if cfg!(target_os = "macos") { 1.0 } else { window::dpi_scale() }
}

/// Gives the window a size in points. A page has the browser's size.
fn resize(size: [u32; 2]) {
    if !IS_PAGE {
        let [width, height] = size.map(|side| (side as f32 * size_unit()) as u32);
        window::set_window_size(width, height);
    }
}

/// The interface follows the display's scale, and shrinks in a window that is too small for it.
fn set_scale(context: &Context) {
    let (width, height) = window::screen_size();
    let smallest =
        if width / window::dpi_scale() < widgets::NARROW_BELOW { SMALLEST_NARROW } else { SMALLEST };
    let fitting = (width / smallest[0] as f32).min(height / smallest[1] as f32);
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
