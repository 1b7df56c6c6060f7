//! Small pictures of how games begin, made off the window's thread.

use std::time::Duration;

use egui::{ColorImage, Context, Rect, TextureHandle, TextureOptions, Ui, Vec2};

use crate::ui::{EngineSettings, settings, theme};
use engine::Store;
use explore::export::{Framing, Look};
use game::{Game, Setup};
use platform::task::Task;
use session::animation::picture::{self, Painter};
use session::wording::sentence;

/// Filling a larger field with noise or enemies would take long, and the picture would be a blur.
const MAX_FILLED_SQUARES: u64 = 1 << 20;

/// What a picture depends on besides its game.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) struct ThumbnailStyle {
    pixels: [u32; 2],
    dark: bool,
}

impl ThumbnailStyle {
    pub fn new(context: &Context, size: Vec2) -> Self {
        let pixels =
            <[f32; 2]>::from(size * context.pixels_per_point()).map(|side| side.round().max(1.0) as u32);
        Self { pixels, dark: settings::get(context).dark_theme }
    }

    pub fn draw(self, game: &Game) -> ColorImage {
        let painter = Painter::new(if self.dark { Look::DARK } else { Look::LIGHT });
        let image =
            painter.draw(game, game.board(), &Framing::Whole(self.pixels).camera(Some(picture::stage(game))));
        let colors: Vec<_> = painter.palette().iter().copied().map(theme::rgb).collect();
        let pixels = image.pixels.iter().map(|&ink| colors[usize::from(ink)]).collect();
        ColorImage { size: image.size.map(|side| side as usize), pixels }
    }
}

pub(in crate::ui) fn texture(context: &Context, image: ColorImage) -> TextureHandle {
    context.load_texture("thumbnail", image, TextureOptions::NEAREST)
}

/// A picture with round corners, or the place for one.
pub(in crate::ui) fn paint(ui: &Ui, rect: Rect, texture: Option<&TextureHandle>) {
    let palette = theme::palette(ui.ctx());
    match texture {
        Some(texture) => egui::Image::new(texture).corner_radius(theme::RADIUS).paint_at(ui, rect),
        None => _ = ui.painter().rect_filled(rect, theme::RADIUS, palette.control),
    }
    ui.painter().rect_stroke(rect, theme::RADIUS, (1.0_f32, palette.border), egui::StrokeKind::Inside);
}

/// A picture of how a game with the current options begins. It also reports why the game cannot begin.
pub(in crate::ui) struct StartPicture {
    engine_settings: EngineSettings,
    render_task: Task<Result<Option<ColorImage>, String>>,
    requested: Option<(Setup, ThumbnailStyle)>,
    picture: Result<Option<TextureHandle>, String>,
}

impl StartPicture {
    pub fn new(engine_settings: EngineSettings) -> Self {
        Self { engine_settings, render_task: Task::default(), requested: None, picture: Ok(None) }
    }

    /// Why the game cannot begin, as far as is known yet.
    pub fn problem(&self) -> Option<&String> {
        if self.render_task.is_running() { None } else { self.picture.as_ref().err() }
    }

    pub fn show(&mut self, ui: &mut Ui, setup: Setup) {
        let rect = allocate(ui);
        if let Some(picture) = self.render_task.poll(Duration::ZERO) {
            self.picture = picture.map(|image| image.map(|image| texture(ui.ctx(), image)));
            ui.ctx().request_repaint();
        }
        let request = (setup, ThumbnailStyle::new(ui.ctx(), rect.size()));
        if self.requested.as_ref() != Some(&request) && !self.render_task.is_running() {
            let ((setup, style), store) = (request.clone(), self.engine_settings.store());
            self.render_task = Task::spawn(async move || draw_start(setup, style, &store));
            self.requested = Some(request);
        }
        if self.render_task.is_running() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        match &self.picture {
            Ok(Some(picture)) => paint(ui, rect, Some(picture)),
            _ => paint_none(ui, rect, if self.render_task.is_running() { "" } else { "No preview" }),
        }
    }

    /// The placeholder to show while the options are invalid.
    pub fn show_none(ui: &mut Ui) {
        let rect = allocate(ui);
        paint_none(ui, rect, "No preview");
    }
}

fn allocate(ui: &mut Ui) -> Rect {
    ui.allocate_exact_size(Vec2::new(ui.available_width().floor(), 200.0), egui::Sense::hover()).0
}

fn paint_none(ui: &Ui, rect: Rect, text: &str) {
    paint(ui, rect, None);
    let (font, ink) = (egui::FontId::proportional(13.0), theme::palette(ui.ctx()).text_muted);
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, text, font, ink);
}

/// The picture of a new game, unless making it would take long.
fn draw_start(setup: Setup, style: ThumbnailStyle, store: &Store) -> Result<Option<ColorImage>, String> {
    let size = setup.settings.arena().size().unwrap_or(setup.settings.field);
    let is_filled = setup.settings.noise || setup.mode == game::Mode::Conquest;
    if is_filled && game::Area::centered(size).count() > MAX_FILLED_SQUARES {
        return Ok(None);
    }
    let game = Game::new(setup, store).map_err(|error| sentence(&error))?;
    Ok(Some(style.draw(&game)))
}
