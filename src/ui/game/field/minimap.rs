//! The whole level in a corner, for as long as the view shows only a part of it.

use egui::emath::GuiRounding;
use egui::{Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::{FieldStyle, extent, ground, rect_of, segment};
use crate::ui::board::{Canvas, Overlay};
use crate::ui::theme;
use explore::Camera;
use game::{Game, Seat, Square};

const SIDE: f32 = 148.0;

pub(super) struct Minimap(Overlay);

impl Minimap {
    pub(super) fn new() -> Self {
        Self(Overlay::new())
    }

    /// Returns the square that the pointer is pressed on.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        main: &Canvas,
        game: &Game,
        style: &FieldStyle,
        revision: u64,
    ) -> Option<Square> {
        let (extent, view, context) = (extent(game), main.response.rect, ui.ctx());
        if view.expand(2.0).contains_rect(main.rect_of(&extent)) || view.size().min_elem() < 2.0 * SIDE {
            return None;
        }
        let (palette, scale) = (theme::palette(context), ui.pixels_per_point());
        let rect = Rect::from_min_size(corner(view, game), Vec2::splat(SIDE)).round_to_pixels(scale);
        let response = ui.interact(rect, ui.id().with("minimap"), Sense::CLICK | Sense::DRAG);
        let border = Stroke::new(1.0_f32, palette.control_hovered);
        main.painter.rect(rect, 6, palette.board, border, StrokeKind::Outside);
        let mut camera = Camera::default();
        camera.resize([((SIDE - 12.0) * scale) as u32; 2]);
        camera.fit(&extent);
        camera.resize([(SIDE * scale).round() as u32; 2]);
        let map = Canvas { painter: main.painter.with_clip_rect(rect), response, camera };
        self.0.paint_in(&map, game.board(), revision, style.cells(context));
        for stronghold in &game.level().strongholds {
            let color = if game.has_enemy_in(stronghold.zone) { palette.error } else { palette.accent };
            if let Some(ends) = stronghold.lane.and_then(|lane| segment(&map, lane)) {
                map.painter.line_segment(ends, Stroke::new(1.0_f32, palette.error.gamma_multiply(0.25)));
            }
            ground::frame(&map, stronghold.zone, color);
        }
        if let Some(home) = game.level().home {
            ground::frame(&map, home, style.color(context, Seat::FIRST.color()));
        }
        let [near, far] = [view.min, view.max].map(|corner| Square::at(&main.cell_at(corner)));
        if let Some((near, far)) = near.zip(far) {
            let seen = rect_of(&map, near).union(rect_of(&map, far)).expand(1.0);
            map.painter.rect_stroke(seen, 0, Stroke::new(1.0_f32, palette.text_muted), StrokeKind::Outside);
        }
        for (side, &heart) in Seat::ALL.into_iter().zip(&game.level().hearts) {
            ground::frame(&map, heart, style.color(context, side.color()));
        }
        for seat in game.generators() {
            let at = rect_of(&map, game.players()[seat.index()].position).center();
            let edge = if style.own == Some(seat) { palette.text } else { palette.board };
            map.painter.circle(at, 2.5, style.color(context, game.color(seat)), Stroke::new(1.0_f32, edge));
        }
        Square::at(&map.cell_at(rect.clamp(map.response.interact_pointer_pos()?)))
    }
}

/// The lower corner that is off the diagonal on which the stronghold lies, and so off the line of fire.
fn corner(view: Rect, game: &Game) -> egui::Pos2 {
    let level = game.level();
    let falls = level.strongholds.last().zip(level.home).is_some_and(|(stronghold, home)| {
        (stronghold.zone.corner.x > home.corner.x) == (stronghold.zone.corner.y > home.corner.y)
    });
    // The hearts of a siege stand on that diagonal too.
    if falls || !level.hearts.is_empty() {
        view.left_bottom() + vec2(12.0, -SIDE - 12.0)
    } else {
        view.max - Vec2::splat(SIDE + 12.0)
    }
}
