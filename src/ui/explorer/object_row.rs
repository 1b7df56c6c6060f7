//! A row of a census: an object's picture, name, apgcode and count.

use egui::{Align2, FontId, Rect, Response, Sense, Ui, Vec2, text::LayoutJob, vec2};

use super::notices::Notices;
use crate::ui::{numbers, theme, widgets};
use engine::life::Lattice;
use explore::cell_shapes::to_screen;

pub(super) const HEIGHT: f32 = 38.0;
const PICTURE: f32 = 34.0;
/// A picture shows this many of an object's cells at most.
pub(super) const MAX_CELLS: usize = 5000;

pub(super) struct ObjectRow<'a> {
    pub(super) name: &'a str,
    pub(super) apgcode: Option<&'a str>,
    pub(super) count: u64,
    pub(super) lattice: Lattice,
    pub(super) is_highlighted: bool,
}

impl ObjectRow<'_> {
    /// `cells` gives the picture, and is called only if the row is in view.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        notices: &mut Notices,
        cells: impl FnOnce() -> Vec<[i64; 2]>,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (palette, painter) = (theme::palette(ui.ctx()), ui.painter());
        if self.is_highlighted || response.hovered() {
            painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), theme::RADIUS, palette.control);
        }
        let picture = Rect::from_min_size(rect.min + vec2(0.0, 2.0), Vec2::splat(PICTURE));
        painter.rect_filled(picture, 4, palette.board);
        paint_object(ui, &cells(), picture.shrink(3.0), self.lattice);
        let count = numbers::exact(&self.count.into());
        let count = painter.text(
            rect.right_center(),
            Align2::RIGHT_CENTER,
            count,
            FontId::proportional(13.0),
            palette.text,
        );
        let name_color = if self.is_highlighted { palette.marks[0] } else { palette.text };
        for (text, size, color, top) in
            [(self.name, 13.0, name_color, 3.0), (self.apgcode.unwrap_or(""), 11.0, palette.text_muted, 21.0)]
        {
            let mut line = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), color);
            line.wrap = egui::text::TextWrapping::truncate_at_width(count.left() - picture.right() - 14.0);
            painter.galley(rect.min + vec2(PICTURE + 8.0, top), painter.layout_job(line), color);
        }
        let Some(code) = self.apgcode else { return response };
        if response.secondary_clicked() {
            ui.ctx().copy_text(code.to_owned());
            notices.info("Copied the apgcode");
        }
        response.on_hover_text(format!("{}\n{code}\nA right click copies the apgcode.", self.name))
    }
}

fn paint_object(ui: &Ui, cells: &[[i64; 2]], room: Rect, lattice: Lattice) {
    let place =
        |cell: [i64; 2]| egui::Pos2::from(to_screen(lattice, cell.map(|at| at as f64)).map(|at| at as f32));
    let cells: Vec<egui::Pos2> = cells.iter().copied().map(place).collect();
    widgets::paint_cells(ui.painter(), room, &cells, theme::palette(ui.ctx()).text, 6.0);
}
