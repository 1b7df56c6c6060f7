//! Arrows at the edge of the view, towards the places that are out of it.

use egui::{Align2, Color32, CursorIcon, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::{FieldStyle, far_position, ground, tag};
use crate::ui::board::Canvas;
use crate::ui::{numbers, theme};
use engine::life::Grid;
use game::blueprint::distance;
use game::{Area, Game, Seat, Square, siege};

/// Returns the place whose pointer was clicked, and fills `taken` with the rectangles that the pointers cover.
pub(super) fn show(
    ui: &Ui,
    canvas: &Canvas,
    game: &Game,
    style: &FieldStyle,
    taken: &mut Vec<egui::Rect>,
) -> Option<Area> {
    taken.clear();
    let (context, level) = (ui.ctx(), game.level());
    let own = game.generators().find(|&seat| style.own == Some(seat));
    let own = own.map(|seat| (seat, game.players()[seat.index()].position));
    let held = level.strongholds.iter().filter(|stronghold| game.has_enemy_in(stronghold.zone));
    let mut places: Vec<(&str, Area, Color32)> = held
        .map(|stronghold| {
            (ground::name_of(game, stronghold), stronghold.garden, theme::palette(context).error)
        })
        .collect();
    if !level.hearts.is_empty() {
        // A pointer to an enemy would lie on the lanes that come from there.
        let place = |side| ("You", siege::territory(game, side), style.color(context, game.color(side)));
        places.extend(style.own_side.map(place));
    } else if level.strongholds.is_empty() {
        places.extend(level.field.iter().map(|&area| ("Field", area, theme::palette(context).accent)));
    }
    // Home and the generator are often side by side, and one pointer does for both.
    let home = level.home.filter(|home| {
        own.is_none_or(|(_, at)| {
            distance(Grid::Plane, at, home.corner) > 64 || is_in_view(canvas, Area::new(at, 1, 1))
        })
    });
    places.extend(home.map(|home| ("Home", home, style.color(context, Seat::FIRST.color()))));
    places.extend(own.map(|(seat, at)| ("You", Area::new(at, 1, 1), style.color(context, game.color(seat)))));
    let middle = Square::at(&canvas.camera.cell_at(canvas.camera.middle()))?;
    let (mut clicked, mut plates) = (None, Vec::new());
    let own_square = own.map(|(_, at)| at);
    let from = own_square.filter(|&at| is_in_view(canvas, Area::new(at, 1, 1))).unwrap_or(middle);
    for (index, (name, area, color)) in places.into_iter().enumerate() {
        if is_in_view(canvas, area) {
            continue;
        }
        let text =
            format!("{name}  {} away", numbers::short(&distance(Grid::Plane, from, area.center()).into()));
        let [arrow, plate] = pointer(canvas, area.center(), &text, color, &plates);
        plates.push(plate);
        let room = *taken.push_mut(plate.union(arrow).expand(4.0));
        let response = ui.interact(room, ui.id().with(("pointer", index)), Sense::CLICK);
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text("Look there").clicked() {
            clicked = Some(area);
        }
    }
    clicked
}

fn is_in_view(canvas: &Canvas, area: Area) -> bool {
    canvas.rect_of(&area.rect()).intersects(canvas.response.rect)
}

/// Returns where the arrow is, and where its words are.
fn pointer(canvas: &Canvas, to: Square, text: &str, color: Color32, taken: &[egui::Rect]) -> [egui::Rect; 2] {
    let view = canvas.response.rect.shrink(12.0);
    let [x, y] = far_position(canvas, to);
    let direction = (vec2(x as f32, y as f32) - view.center().to_vec2()).normalized();
    let tip =
        view.center() + direction * (view.size() / 2.0 / direction.abs().max(Vec2::splat(1e-6))).min_elem();
    let (base, side) = (tip - direction * 14.0, direction.rot90() * 7.0);
    let arrow = [tip, base - side, base + side];
    canvas.painter.add(Shape::convex_polygon(arrow.into(), color, Stroke::NONE));
    let room = vec2(3.3 * text.len() as f32 + 8.0, 12.0);
    // Not `clamp`, which panics in a view that is smaller than the plate.
    let mut at = (tip - direction * 20.0 - direction * room).min(view.max - room).max(view.min + room);
    for _ in 0..taken.len() {
        if taken.iter().any(|plate| plate.intersects(egui::Rect::from_center_size(at, room * 1.6))) {
            at.y -= 22.0_f32.copysign(direction.y);
        }
    }
    [egui::Rect::from_points(&arrow), tag(canvas, at, Align2::CENTER_CENTER, text, color)]
}
