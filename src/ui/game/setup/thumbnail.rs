//! Small pictures of how games begin, made off the window's thread.

use std::time::Duration;

use egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, Ui, Vec2};

use crate::ui::{self, settings, theme};
use explore::export::{Framing, Look};
use game::{Game, Setup};
use platform::task::Task;
use session::animation::picture::{self, Painter};

/// Filling a larger field with noise or enemies would keep a core busy for a picture of fog.
const MOST_FILLED_SQUARES: u64 = 1 << 20;

/// What a picture depends on besides its game.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pixels: [u32; 2],
    dark: bool,
}

impl Style {
    pub fn new(context: &Context, size: Vec2) -> Self {
        let pixels =
            <[f32; 2]>::from(size * context.pixels_per_point()).map(|side| side.round().max(1.0) as u32);
        Self { pixels, dark: settings::get(context).dark_theme }
    }

    pub fn draw(self, game: &Game) -> ColorImage {
        let painter = Painter::new(if self.dark { Look::DARK } else { Look::LIGHT });
        let image =
            painter.draw(game, game.board(), &Framing::Whole(self.pixels).camera(Some(picture::stage(game))));
        let colors: Vec<_> =
            painter.palette().iter().map(|&[red, green, blue]| Color32::from_rgb(red, green, blue)).collect();
        let pixels = image.pixels.iter().map(|&ink| colors[usize::from(ink)]).collect();
        ColorImage { size: image.size.map(|side| side as usize), pixels }
    }
}

pub(super) fn texture(context: &Context, image: ColorImage) -> TextureHandle {
    context.load_texture("thumbnail", image, TextureOptions::NEAREST)
}

/// A picture with round corners, or the place for one.
pub(super) fn paint(ui: &Ui, rect: Rect, texture: Option<&TextureHandle>) {
    let palette = theme::palette(ui.ctx());
    match texture {
        Some(texture) => egui::Image::new(texture).corner_radius(theme::RADIUS).paint_at(ui, rect),
        None => _ = ui.painter().rect_filled(rect, theme::RADIUS, palette.control),
    }
    ui.painter().rect_stroke(rect, theme::RADIUS, (1.0_f32, palette.border), egui::StrokeKind::Inside);
}

/// The start of a game whose options are changing. It also finds what only beginning the game can.
pub(in crate::ui) struct Preview {
    settings: ui::EngineSettings,
    artist: Task<Result<Option<ColorImage>, String>>,
    asked: Option<(Setup, Style)>,
    picture: Result<Option<TextureHandle>, String>,
}

impl Preview {
    pub fn new(settings: ui::EngineSettings) -> Self {
        Self { settings, artist: Task::default(), asked: None, picture: Ok(None) }
    }

    /// Why the game cannot begin, as far as is known yet.
    pub fn problem(&self) -> Option<&String> {
        self.picture.as_ref().err().filter(|_| !self.artist.is_running())
    }

    pub fn show(&mut self, ui: &mut Ui, setup: Setup) {
        let rect = allocate(ui);
        if let Some(picture) = self.artist.poll(Duration::ZERO) {
            self.picture = picture.map(|image| image.map(|image| texture(ui.ctx(), image)));
            ui.ctx().request_repaint();
        }
        let question = (setup, Style::new(ui.ctx(), rect.size()));
        if self.asked.as_ref() != Some(&question) && !self.artist.is_running() {
            let ((setup, style), store) = (question.clone(), self.settings.store());
            self.artist = Task::spawn(async move || draw_start(setup, style, &store));
            self.asked = Some(question);
        }
        if self.artist.is_running() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        match &self.picture {
            Ok(Some(picture)) => paint(ui, rect, Some(picture)),
            _ => paint_none(ui, rect, if self.artist.is_running() { "" } else { "No preview" }),
        }
    }

    /// For while the options make no game.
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
fn draw_start(setup: Setup, style: Style, store: &engine::Store) -> Result<Option<ColorImage>, String> {
    let size = setup.settings.arena().size().unwrap_or(setup.settings.field);
    let is_filled = setup.settings.noise || setup.mode == game::Mode::Conquest;
    if is_filled && game::Area::centered(size).count() > MOST_FILLED_SQUARES {
        return Ok(None);
    }
    let game = Game::new(setup, store).map_err(|error| super::sentence(&error))?;
    Ok(Some(style.draw(&game)))
}
