//! Draws the live cells as one texture.
//!
//! Pictures are made on another thread. Until the next is ready, the last one is drawn where its cells
//! now are, so panning and zooming never wait. A camera that follows the pattern is moved on that thread
//! too, and the move arrives with its picture, so the two are never a frame apart.

use std::sync::Arc;
use std::time::Duration;

use egui::{Color32, Context, Mesh, PaintCallback, pos2};

use super::{Canvas, Scene};
use engine::Pattern;
use engine::life::{Generations, Rect};
use explore::close_up::{self, Guides};
use explore::follow::{Follow, Follower};
use explore::{Ages, Camera, CellColors, Inks, Picture};
use platform::task::Task;

/// A frame waits this long for the picture it asked for, so that quick ones are never a frame late.
const PICTURE_TIMEOUT: Duration = Duration::from_millis(3);

/// How to draw, whatever the pattern.
#[derive(Clone, PartialEq)]
pub(super) struct CellStyle {
    pub(super) colors: CellColors,
    pub(super) ages: bool,
    /// Only for cells that are not square. The view paints the guides of square ones over the picture.
    pub(super) guides: Option<Guides>,
    /// How the camera follows, and a number that changes whenever it should start afresh.
    pub(super) follow: Option<(u64, Follow)>,
}

/// A picture of cells, for the renderer to keep as a texture.
pub(in crate::ui) struct CellImage {
    pub(in crate::ui) size: [usize; 2],
    pub(in crate::ui) pixels: Vec<Color32>,
    pub(in crate::ui) is_smoothed: bool,
    extent: ImageExtent,
}

/// The part of the board that a picture covers.
enum ImageExtent {
    Cells(Rect),
    View(Camera),
}

/// A shape in the board's layer: a picture of cells, and the two triangles that show it.
pub(in crate::ui) struct PlacedCells {
    pub(in crate::ui) image: Arc<CellImage>,
    pub(in crate::ui) quad: Mesh,
}

struct PictureRequest {
    pattern: Pattern,
    generation: Generations,
    camera: Camera,
    style: CellStyle,
}

struct PictureResult {
    image: Option<CellImage>,
    is_blank: bool,
    /// The camera that it was drawn for.
    camera: Camera,
    /// Whether the camera has further to go.
    gliding: bool,
}

#[derive(Default)]
pub(super) struct CellPainter {
    task: Task<(PictureResult, PictureMaker)>,
    /// The task holds this while it draws, and hands it back with the picture.
    maker: PictureMaker,
    /// The revision, camera and style of the picture last asked for.
    requested: Option<(u64, Camera, CellStyle)>,
    shown: Option<Arc<CellImage>>,
    /// Whether the last picture had no cells in it.
    pub(super) is_blank: bool,
}

impl CellPainter {
    /// Brings the picture up to date if that is quick, and moves a camera that follows.
    pub(super) fn update(
        &mut self,
        context: &Context,
        camera: &mut Camera,
        scene: &Scene<'_>,
        style: &CellStyle,
    ) {
        self.receive(context, camera, style, Duration::ZERO);
        let is_current = self.requested.as_ref().is_some_and(|(revision, drawn_for, drawn_in)| {
            *revision == scene.revision
                && drawn_in == style
                && drawn_for.viewport() == camera.viewport()
                && needs_smoothing(drawn_for) == needs_smoothing(camera)
                && (drawn_for == camera || !close_up::is_needed(&style.colors, camera))
        });
        if !is_current && !self.task.is_running() {
            let (pattern, generation) = (scene.pattern.clone(), scene.generation.clone());
            let request =
                PictureRequest { pattern, generation, camera: camera.clone(), style: style.clone() };
            let mut maker = std::mem::take(&mut self.maker);
            self.task = Task::spawn(async move || (maker.draw(request), maker));
            self.requested = Some((scene.revision, camera.clone(), style.clone()));
            self.receive(context, camera, style, PICTURE_TIMEOUT);
        }
        if self.task.is_running() {
            context.request_repaint();
        }
    }

    /// Paints the latest picture, multiplied by a colour.
    pub(super) fn paint(&self, canvas: &Canvas, tint: Color32) {
        if let Some(image) = &self.shown {
            place(canvas, image, tint);
        }
    }

    fn receive(&mut self, context: &Context, camera: &mut Camera, style: &CellStyle, timeout: Duration) {
        let Some((drawing, maker)) = self.task.poll(timeout) else { return };
        self.maker = maker;
        self.is_blank = drawing.is_blank;
        self.shown = drawing.image.map(Arc::new);
        let Some((_, asked_with, asked_in)) = &mut self.requested else { return };
        if *asked_with != drawing.camera {
            let [asked, wanted] =
                [&*asked_in, style].map(|style| style.follow.as_ref().map(|follow| follow.0));
            if asked == wanted {
                camera.repeat(asked_with, &drawing.camera);
            }
            *asked_with = drawing.camera;
            context.request_repaint();
        }
        if drawing.gliding {
            self.requested = None;
            context.request_repaint();
        }
    }
}

/// What the drawing thread carries from one picture to the next.
#[derive(Default)]
struct PictureMaker {
    ages: Ages,
    follower: Option<(u64, Follower)>,
}

impl PictureMaker {
    fn draw(&mut self, request: PictureRequest) -> PictureResult {
        let PictureRequest { pattern, generation, mut camera, style } = request;
        let gliding = style.follow.is_some_and(|(start, follow)| {
            self.follower.take_if(|(started, _)| *started != start);
            let (_, follower) = self.follower.get_or_insert_with(|| (start, Follower::default()));
            follower.aim(&mut camera, &follow, &pattern, &generation)
        });
        let mut raster = style.colors.raster(&pattern, &camera.viewport());
        let inks = if style.ages && style.colors.shows_ages() && raster.viewport.scale == 0 {
            self.ages.mark(&mut raster, &generation);
            style.colors.by_age()
        } else {
            self.ages = Ages::default();
            Inks::by_density(&style.colors.all(), raster.viewport.scale)
        };
        let color =
            |[red, green, blue, alpha]: [u8; 4]| Color32::from_rgba_premultiplied(red, green, blue, alpha);
        if close_up::is_needed(&style.colors, &camera) {
            let pixels = close_up::draw(&raster, &camera, &style.colors, &inks, style.guides);
            let image = CellImage {
                size: camera.size().map(|side| side as usize),
                pixels: pixels.into_iter().map(color).collect(),
                is_smoothed: false,
                extent: ImageExtent::View(camera.clone()),
            };
            let is_blank = raster.pixels.iter().all(|shade| shade.density == 0);
            return PictureResult { image: Some(image), is_blank, camera, gliding };
        }
        let image = Picture::new(&raster, &inks.map(color)).map(|Picture { area, size, pixels }| CellImage {
            size,
            pixels,
            is_smoothed: needs_smoothing(&camera),
            extent: ImageExtent::Cells(area),
        });
        PictureResult { is_blank: image.is_none(), image, camera, gliding }
    }
}

/// Whether the picture's pixels would come out visibly uneven: some one wide and some two.
fn needs_smoothing(camera: &Camera) -> bool {
    let magnification = (camera.zoom().ceil().max(0.0) - camera.zoom()).exp2();
    let even = (magnification - magnification.round()).abs() < 1e-6;
    !even && magnification <= 2.5
}

/// Paints the part of the texture that is in view. The rest could be too far off for `f32`.
fn place(canvas: &Canvas, image: &Arc<CellImage>, tint: Color32) {
    // Cell edges often fall exactly on pixel centres, where rounding would pick a side at random.
    // The nudge picks the side that the camera does.
    const NUDGE: f64 = 1.0 / 256.0;
    let camera = &canvas.camera;
    let [start, end] = match &image.extent {
        ImageExtent::Cells(area) => camera.box_of(area),
        ImageExtent::View(view) => camera.box_of_view(view),
    }
    .map(|corner| corner.map(|edge| edge - NUDGE));
    let size = camera.size().map(f64::from);
    let [min, max] = [start, end].map(|edge| [0, 1].map(|axis| edge[axis].round().clamp(0.0, size[axis])));
    if min[0] < max[0] && min[1] < max[1] {
        let [uv_min, uv_max] = [min, max].map(|pixel| {
            let [u, v] = [0, 1].map(|axis| ((pixel[axis] - start[axis]) / (end[axis] - start[axis])) as f32);
            pos2(u, v)
        });
        let rect = egui::Rect::from_min_max(canvas.position(min), canvas.position(max));
        let mut quad = Mesh::default();
        quad.add_rect_with_uv(rect, egui::Rect::from_min_max(uv_min, uv_max), tint);
        let callback = Arc::new(PlacedCells { image: Arc::clone(image), quad });
        canvas.painter.add(PaintCallback { rect, callback });
    }
}
