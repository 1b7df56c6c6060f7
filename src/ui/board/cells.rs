//! Draws the live cells as one texture.
//!
//! Pictures are made on another thread. Until the next is ready, the last one is drawn where its cells
//! now are, so panning and zooming never wait.

use std::time::Duration;

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions, pos2};

use super::{Canvas, Scene};
use crate::engine::{Pattern, Viewport};
use crate::explore::{Background, Camera, CellColors, Picture};
use crate::life::Rect;

/// A frame waits this long for the picture it asked for, so that quick ones are never a frame late.
const PATIENCE: Duration = Duration::from_millis(3);

/// All that a picture depends on.
#[derive(Clone, PartialEq)]
struct Request {
    revision: u64,
    viewport: Viewport,
    colors: CellColors,
    filter: TextureOptions,
}

struct Drawing {
    area: Rect,
    image: ColorImage,
    filter: TextureOptions,
}

pub(super) struct Cells {
    artist: Background<(Pattern, Request), Option<Drawing>>,
    requested: Option<Request>,
    shown: Option<(Rect, TextureHandle)>,
}

impl Cells {
    pub(super) fn new() -> Self {
        Self { artist: Background::new(draw), requested: None, shown: None }
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, scene: &Scene<'_>, colors: CellColors, veil: Color32) {
        let (context, camera) = (canvas.painter.ctx(), &canvas.camera);
        let wanted =
            Request { revision: scene.revision, viewport: camera.viewport(), colors, filter: filter(camera) };
        let mut drawn = self.artist.collect(Duration::ZERO);
        if self.requested.as_ref() != Some(&wanted)
            && self.artist.ask((scene.pattern.clone(), wanted.clone()))
        {
            self.requested = Some(wanted);
            drawn = self.artist.collect(PATIENCE).or(drawn);
        }
        if let Some(drawing) = drawn {
            self.upload(context, drawing);
        }
        if self.artist.is_busy() {
            context.request_repaint();
        }
        if let Some((area, texture)) = &self.shown {
            place(canvas, area, texture, veil);
        }
    }

    fn upload(&mut self, context: &Context, drawing: Option<Drawing>) {
        self.shown = drawing.map(|Drawing { area, image, filter }| match self.shown.take() {
            Some((_, mut texture)) => {
                texture.set(image, filter);
                (area, texture)
            }
            None => (area, context.load_texture("cells", image, filter)),
        });
    }
}

fn draw((pattern, request): (Pattern, Request)) -> Option<Drawing> {
    let Picture { area, size, pixels } = Picture::new(&pattern, &request.viewport, &request.colors)?;
    let pixels =
        pixels.into_iter().map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a)).collect();
    Some(Drawing { area, image: ColorImage { size, pixels }, filter: request.filter })
}

/// Sharp, unless the picture's pixels would come out visibly uneven: some one wide and some two.
fn filter(camera: &Camera) -> TextureOptions {
    let magnification = (camera.zoom().ceil().max(0.0) - camera.zoom()).exp2();
    let even = (magnification - magnification.round()).abs() < 1e-6;
    if even || magnification > 2.5 { TextureOptions::NEAREST } else { TextureOptions::LINEAR }
}

/// Paints the part of the texture that is in view. The rest could be too far off for `f32`.
fn place(canvas: &Canvas, area: &Rect, texture: &TextureHandle, veil: Color32) {
    // Cell edges often fall exactly on pixel centres, where rounding would pick a side at random.
    // The nudge picks the side that the camera does.
    const NUDGE: f64 = 1.0 / 256.0;
    let camera = &canvas.camera;
    let [start, end] = [&area.corner, &area.end()].map(|cell| camera.pixel_of(cell).map(|edge| edge - NUDGE));
    let size = camera.size().map(f64::from);
    let [min, max] = [start, end].map(|edge| [0, 1].map(|axis| edge[axis].round().clamp(0.0, size[axis])));
    if min[0] < max[0] && min[1] < max[1] {
        let [uv_min, uv_max] = [min, max].map(|pixel| {
            let [u, v] = [0, 1].map(|axis| ((pixel[axis] - start[axis]) / (end[axis] - start[axis])) as f32);
            pos2(u, v)
        });
        let rect = egui::Rect::from_min_max(canvas.position(min), canvas.position(max));
        canvas.painter.image(texture.id(), rect, egui::Rect::from_min_max(uv_min, uv_max), veil);
    }
}
