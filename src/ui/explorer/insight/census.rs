//! The rows of a census. Each has a picture, and a click on it goes to its objects.

use egui::{Align2, FontId, Mesh, Rect, Response, Sense, Ui, Vec2, text::LayoutJob, vec2};

use crate::ui::explorer::ExplorerState;
use crate::ui::explorer::action::{Action, ViewAction};
use crate::ui::explorer::commands::Actions;
use crate::ui::explorer::highlights::{HighlightedPlaces, Highlights};
use crate::ui::{form, numbers, theme};
use engine::life::{Generations, Lattice};
use explore::cell_shapes::to_screen;
use explore::identify::{Census, CensusObject, CensusRow};

const HEIGHT: f32 = 38.0;
const PICTURE: f32 = 34.0;
/// A picture shows this many of an object's cells at most.
const MAX_CELLS: usize = 5000;

/// `start` is the generation that the census counts from.
pub(super) fn show(
    ui: &mut Ui,
    census: &Census,
    start: &Generations,
    state: &mut ExplorerState,
    actions: &mut Actions,
) {
    if census.rows.len() > 1 {
        form::note(ui, "The rarest is last. Click a row to go to its objects in turn.");
    }
    let highlighted = state.highlights.as_ref().and_then(|highlights| match &highlights.places {
        HighlightedPlaces::Objects(objects) => objects.first().cloned(),
        HighlightedPlaces::Areas(_) => None,
    });
    for row in &census.rows {
        let is_highlighted = highlighted.as_ref() == row.objects.first();
        let response = show_row(ui, row, is_highlighted, state.rule().lattice());
        if response.clicked() && !is_highlighted {
            state.highlights = Some(Highlights {
                name: row.name.clone(),
                places: HighlightedPlaces::Objects(row.objects.clone()),
                generation: start + &census.after.into(),
                edition: state.status.edition,
                current: None,
            });
        }
        actions.on_click(&response, Action::View(ViewAction::NextHighlight(1)));
        if let Some(code) = &row.apgcode {
            if response.secondary_clicked() {
                ui.ctx().copy_text(code.clone());
                state.notices.info("Copied the apgcode");
            }
            response.on_hover_text(format!("{}\n{code}\nA right click copies the apgcode.", row.name));
        }
    }
}

fn show_row(ui: &mut Ui, row: &CensusRow, is_highlighted: bool, lattice: Lattice) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (palette, painter) = (theme::palette(ui.ctx()), ui.painter());
    if is_highlighted || response.hovered() {
        painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), theme::RADIUS, palette.control);
    }
    let picture = Rect::from_min_size(rect.min + vec2(0.0, 2.0), Vec2::splat(PICTURE));
    painter.rect_filled(picture, 4, palette.board);
    row.objects.iter().take(1).for_each(|object| paint_object(ui, object, picture.shrink(3.0), lattice));
    let count = numbers::exact(&row.objects.len().into());
    let count = painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        count,
        FontId::proportional(13.0),
        palette.text,
    );
    let name_color = if is_highlighted { palette.marks[0] } else { palette.text };
    for (text, size, color, top) in [
        (&*row.name, 13.0, name_color, 3.0),
        (row.apgcode.as_deref().unwrap_or(""), 11.0, palette.text_muted, 21.0),
    ] {
        let mut line = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), color);
        line.wrap = egui::text::TextWrapping::truncate_at_width(count.left() - picture.right() - 14.0);
        painter.galley(rect.min + vec2(PICTURE + 8.0, top), painter.layout_job(line), color);
    }
    response
}

fn paint_object(ui: &Ui, object: &CensusObject, room: Rect, lattice: Lattice) {
    let place =
        |cell: [i64; 2]| egui::Pos2::from(to_screen(lattice, cell.map(|at| at as f64)).map(|at| at as f32));
    let cells: Vec<egui::Pos2> = object.shape().take(MAX_CELLS).map(place).collect();
    let bounds = Rect::from_points(&cells);
    let fitting = (room.width() / (bounds.size().max_elem() + 1.0)).min(6.0);
    // Whole pixels keep the cells of a small object even.
    let side = if fitting >= 2.0 { fitting.floor() } else { fitting };
    let corner = (room.center() - (bounds.size() + Vec2::splat(1.0)) * side / 2.0).round();
    let size = Vec2::splat(if side >= 4.0 { side - 1.0 } else { side.max(1.0) });
    let mut mesh = Mesh::default();
    for cell in cells {
        mesh.add_colored_rect(
            Rect::from_min_size(corner + (cell - bounds.min) * side, size),
            theme::palette(ui.ctx()).text,
        );
    }
    ui.painter().add(mesh);
}
