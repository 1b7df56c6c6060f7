//! Draws a game for both the play screen and the viewer: the board, the scores and the message log.

mod ground;
mod labels;
mod log;
mod minimap;
mod pieces;
mod pointers;
mod scores;
mod style;

use egui::{Align2, Color32, Pos2, Ui};

use crate::ui::board::{BoardView, Canvas, Scene};
use crate::ui::settings;
use engine::life::{Count, Point, Rect};
use explore::Camera;
use game::{Area, Game, Square};
pub(in crate::ui) use ground::labelled;
pub(in crate::ui) use labels::tag;
pub(in crate::ui) use log::Log;
use minimap::Minimap;
pub(in crate::ui) use pieces::seed;
pub(in crate::ui) use scores::{chart, players, result_chart};
pub(in crate::ui) use style::FieldStyle;

/// The size in points of a square that is comfortable to click.
const CLOSE_UP: f32 = 16.0;
/// Fitting an area to the view makes a square no larger than this, in points.
const MAX_SQUARE_SIZE: f32 = 36.0;

/// The board of a game, with its generators, seeds, field and strongholds, a minimap and pointers.
pub(in crate::ui) struct Field {
    pub(in crate::ui) board: BoardView,
    minimap: Minimap,
    /// Tells apart games that have had the same number of turns.
    epoch: u64,
    /// What to show in the next frame, when the view's size is known.
    target: Option<ViewTarget>,
    /// Where this frame's pointers are.
    pointers: Vec<egui::Rect>,
}

enum ViewTarget {
    /// All of an area.
    Whole(Rect),
    /// A square close up, with as much of an area as can be seen that close.
    Near(Square, Option<Rect>),
    /// An area at just the zoom that it needs, so that a changing one is followed smoothly.
    Exact(Area),
}

impl Field {
    pub(in crate::ui) fn new() -> Self {
        let (board, minimap) = (BoardView::new(), Minimap::new());
        Self { board, minimap, epoch: 0, target: None, pointers: Vec::new() }
    }

    /// Makes the next frame redraw the cells, even if its game has had as many turns as the last one shown.
    pub(in crate::ui) fn invalidate(&mut self) {
        self.epoch += 1;
    }

    /// Shows the whole level.
    pub(in crate::ui) fn fit(&mut self, game: &Game) {
        // Labels take the same room at any zoom.
        let Rect { corner, width, height } = extent(game);
        let margin = if game.level().strongholds.is_empty() { 0u8.into() } else { &height / 12u8 };
        let corner = &corner - &Point::new(0, margin.clone());
        self.target = Some(ViewTarget::Whole(Rect::new(corner, width, height + margin * 2u8)));
    }

    /// Shows an area and a little around it.
    pub(in crate::ui) fn show_area(&mut self, area: Area) {
        self.target = Some(ViewTarget::Whole(area.grown(12).rect()));
    }

    /// Fills the view with a territory of a siege.
    pub(in crate::ui) fn show_territory(&mut self, territory: Area) {
        self.track(territory.grown(10));
    }

    /// Shows an area for one frame of a moving view.
    pub(in crate::ui) fn track(&mut self, area: Area) {
        self.target = Some(ViewTarget::Exact(area));
    }

    /// Shows the whole level if its squares can still be clicked, and otherwise one square close up.
    pub(in crate::ui) fn fit_or_close_in(&mut self, game: &Game, square: Square) {
        self.target = Some(ViewTarget::Near(square, Some(extent(game))));
    }

    /// Shows a square close up.
    pub(in crate::ui) fn close_in_on(&mut self, square: Square) {
        self.target = Some(ViewTarget::Near(square, None));
    }

    /// Fills the view with an area, unless the squares can be clicked already.
    pub(in crate::ui) fn close_in_on_area(&mut self, area: Area) {
        if self.board.camera().cell_size() < f64::from(CLOSE_UP / 2.0) {
            self.target = Some(ViewTarget::Whole(area.grown(4).rect()));
        }
    }

    /// Shows an area together with a square.
    pub(in crate::ui) fn show_both(&mut self, area: Area, square: Square) {
        let areas = [area, Area::new(square, 1, 1)].map(|area| area.grown(14));
        self.target = Some(ViewTarget::Whole(bounding_rect(areas)));
    }

    /// Shows the garden that a square is in, or else the square's surroundings.
    pub(in crate::ui) fn show_surroundings(&mut self, game: &Game, square: Square) {
        let mut gardens = game.level().strongholds.iter().map(|stronghold| stronghold.garden);
        match gardens.find(|garden| garden.contains(square)) {
            Some(garden) => self.show_area(garden),
            None => self.keep_in_view(game, square),
        }
    }

    /// Moves the view just enough to keep a square away from its edges.
    pub(in crate::ui) fn keep_in_view(&mut self, game: &Game, square: Square) {
        let camera = self.board.camera();
        let size = camera.size().map(f64::from);
        let shown =
            |cell: &Point| (0..2).all(|axis| (0.0..=size[axis]).contains(&camera.pixel_of(cell)[axis]));
        if game.settings().arena().bounds().is_some_and(|grid| shown(&grid.corner) && shown(&grid.end())) {
            return;
        }
        let pixel = camera.pixel_of(&square.point());
        if (0..2).any(|axis| (pixel[axis] / size[axis] - 0.5).abs() > 1.0) {
            return self.close_in_on(square);
        }
        let by = [0, 1].map(|axis| pixel[axis].clamp(0.15 * size[axis], 0.85 * size[axis]) - pixel[axis]);
        self.board.camera_mut().drag(by.map(f64::round));
    }

    /// Fills the rest of the `ui`. A click on the minimap or a pointer moves the view.
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, game: &Game, style: &FieldStyle) -> Canvas {
        self.show_with(ui, game, style, |_| {})
    }

    /// Writes a message at an edge of the canvas that [`Field::show`] returned.
    pub(in crate::ui) fn banner(&self, canvas: &Canvas, edge: Align2, text: &str, color: Color32) {
        labels::banner(canvas, edge, text, color, &self.pointers);
    }

    /// As [`Field::show`], with more to paint over the cells and under the generators.
    pub(in crate::ui) fn show_with(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        style: &FieldStyle,
        paint: impl FnOnce(&Canvas),
    ) -> Canvas {
        self.move_to_target(ui);
        let revision = (self.epoch << 40) + game.turns();
        self.board.colors = Some(style.cells(ui.ctx()));
        self.board.grid_lines = settings::get(ui.ctx()).grid_lines && !style.spaced;
        let grid = game.settings().arena();
        let scene = Scene { pattern: game.board(), revision, generation: game.generation(), grid };
        let canvas = self.board.show(ui, &scene);
        pieces::cells(&canvas, game, style);
        ground::paint(&canvas, game, style);
        paint(&canvas);
        pieces::generators(&canvas, game, style);
        pieces::seeds(&canvas, game, style);
        if let Some(area) = pointers::show(ui, &canvas, game, style, &mut self.pointers) {
            self.show_area(area);
        }
        if let Some(square) = self.minimap.show(ui, &canvas, game, style, revision) {
            center(&mut self.board, square);
            ui.ctx().request_repaint();
        }
        if self.target.is_some() {
            ui.ctx().request_repaint();
        }
        canvas
    }

    fn move_to_target(&mut self, ui: &Ui) {
        let Some(target) = self.target.take() else { return };
        let (scale, camera) = (ui.pixels_per_point(), self.board.camera_mut());
        let size = ui.available_size_before_wrap() * scale;
        camera.resize([size.x, size.y].map(|side| side.round() as u32));
        match target {
            ViewTarget::Whole(area) => fit(camera, &area, scale),
            ViewTarget::Exact(area) => {
                let pixels = f64::from(size.min_elem().max(1.0));
                camera.look_at(&area.center().point(), (f64::from(area.height) / pixels).log2());
            }
            ViewTarget::Near(square, area) => {
                if let Some(area) = &area {
                    fit(camera, area, scale);
                }
                if area.is_none() || camera.cell_size() < f64::from(0.4 * CLOSE_UP * scale) {
                    camera.zoom_about(camera.middle(), -f64::from((CLOSE_UP * scale).round()).log2());
                    center(&mut self.board, square);
                }
            }
        }
    }
}

/// As [`Camera::fit`], but a small arena fills the view too.
fn fit(camera: &mut Camera, area: &Rect, scale: f32) {
    camera.fit(area);
    let room =
        |axis: usize, squares: &Count| 0.92 * f64::from(camera.size()[axis]) / squares.to_f64().value();
    let size =
        room(0, &area.width).min(room(1, &area.height)).min(f64::from(MAX_SQUARE_SIZE * scale)).floor();
    if size > camera.cell_size() {
        camera.zoom_about(camera.middle(), -size.log2());
    }
}

fn center(board: &mut BoardView, square: Square) {
    let camera = board.camera_mut();
    camera.shift(&(&square.point() - &camera.cell_at(camera.middle())));
}

/// The grid, or on the plane the field, the gardens, home and the generators.
fn extent(game: &Game) -> Rect {
    if let Some(grid) = game.settings().arena().bounds() {
        return grid;
    }
    let level = game.level();
    let generators = game.generators().map(|seat| Area::around(game.players()[seat.index()].position, 5, 5));
    let gardens = level.strongholds.iter().map(|stronghold| stronghold.garden);
    let areas = level.field.iter().copied().chain(gardens).chain(level.home).chain(generators);
    bounding_rect(areas.map(|area| area.grown(3)))
}

fn bounding_rect(areas: impl IntoIterator<Item = Area>) -> Rect {
    let ends = |area: Area| [area.corner, area.corner.offset(area.width.into(), area.height.into())];
    let corners: Vec<Square> = areas.into_iter().flat_map(ends).collect();
    let [(left, width), (top, height)] = [|at: &Square| at.x, |at: &Square| at.y].map(|along| {
        let least = corners.iter().map(along).min().unwrap_or(0);
        (least, corners.iter().map(along).max().unwrap_or(1).abs_diff(least))
    });
    Rect::new(Square::new(left, top).point(), width, height)
}

/// Where a square is on the screen.
pub(in crate::ui) fn rect_of(canvas: &Canvas, square: Square) -> egui::Rect {
    canvas.rect_of(&Area::new(square, 1, 1).rect())
}

/// The width of a square in points.
pub(in crate::ui) fn square_size(canvas: &Canvas) -> f32 {
    canvas.camera.cell_size() as f32 / canvas.painter.pixels_per_point()
}

/// The middle of a square in points, however far off the screen.
fn far_position(canvas: &Canvas, square: Square) -> [f64; 2] {
    let (pixel, origin) = (canvas.camera.pixel_of(&square.point()), canvas.response.rect.min);
    let scale = f64::from(canvas.painter.pixels_per_point());
    [0, 1].map(|axis| f64::from(origin[axis]) + (pixel[axis] + canvas.camera.cell_size() / 2.0) / scale)
}

/// The part of the line between two squares that is in view.
pub(in crate::ui) fn segment(canvas: &Canvas, ends: [Square; 2]) -> Option<[Pos2; 2]> {
    let [from, to] = ends.map(|end| far_position(canvas, end));
    let view = canvas.response.rect.expand(32.0);
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        // A line along an edge divides by zero, and the infinities keep or drop all of it.
        let [a, b] =
            [view.min, view.max].map(|edge| (f64::from(edge[axis]) - from[axis]) / (to[axis] - from[axis]));
        (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
    }
    let at = |share: f64| [0, 1].map(|axis| (from[axis] + share * (to[axis] - from[axis])) as f32).into();
    (first < last).then(|| [at(first), at(last)])
}
