//! The ruler: the distance between two cells, and how two gliders stand to each other.

use egui::{Align2, Stroke, vec2};

use super::{ExplorerState, marks};
use crate::ui::board::Canvas;
use crate::ui::{numbers, theme};
use engine::life::{Coord, Point, Rect};
use explore::circuits::Glider;

/// An end takes a glider that is within this many pixels, or one cell.
const SLACK_PIXELS: f64 = 10.0;
const MAX_SLACK_CELLS: i64 = 24;

pub(super) struct Ruler {
    pub(super) ends: [Point; 2],
    /// Whether Life's glider flies on this board.
    takes_gliders: bool,
    /// The glider at each end, and the ends and the revision of the board that they were found for.
    gliders: [Option<Glider>; 2],
    measured: Option<([Point; 2], u64)>,
}

impl Ruler {
    pub(super) fn new(cell: Point, state: &ExplorerState) -> Self {
        Self {
            ends: [cell.clone(), cell],
            takes_gliders: Glider::flies_under(state.rule()),
            gliders: [None; 2],
            measured: None,
        }
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, state: &ExplorerState) {
        let wanted = Some((self.ends.clone(), state.status.revision));
        // Looking at cells would wait for a step in progress.
        if self.measured != wanted && !state.status.is_busy() && self.takes_gliders {
            let slack = ((SLACK_PIXELS / canvas.camera.cell_size()) as i64).clamp(1, MAX_SLACK_CELLS);
            self.gliders = self
                .ends
                .each_ref()
                .map(|end| Glider::near(state.status.snapshot.pattern(), state.family(), end, slack));
            self.measured.clone_from(&wanted);
        }
        let gliders = if self.measured == wanted { self.gliders } else { [None; 2] };
        let color = theme::palette(canvas.painter.ctx()).marks[0];
        let stroke = Stroke::new(1.5_f32, color);
        let [from, to] = self.ends.each_ref().map(|end| canvas.rect_of(&Rect::spanning(end, end)).center());
        canvas.painter.line_segment(self.ends.each_ref().map(|end| canvas.middle_of(end)), stroke);
        for (end, glider) in self.ends.iter().zip(gliders) {
            let around = glider.map(|glider| Rect::new(&glider.cell() - &Point::new(2, 2), 5u8, 5u8));
            marks::paint_area(
                canvas,
                &around.unwrap_or_else(|| Rect::spanning(end, end)),
                color.gamma_multiply(0.15),
                stroke,
            );
        }
        let mut text = distance(&(&self.ends[1] - &self.ends[0]));
        if let [Some(first), Some(second)] = gliders
            && first != second
        {
            text += &format!("\n{}", first.relation_to(second));
        }
        let below = to.y >= from.y;
        // Far enough to clear a glider at that end.
        let gap = (4.0 * canvas.camera.cell_size() as f32).clamp(24.0, 100.0);
        let (offset, anchor) =
            if below { (vec2(24.0, gap), Align2::LEFT_TOP) } else { (vec2(24.0, -gap), Align2::LEFT_BOTTOM) };
        canvas.tag(to + offset, anchor, &text, theme::palette(canvas.painter.ctx()).text);
    }
}

fn distance(offset: &Point) -> String {
    let squared: Coord = &offset.x * &offset.x + &offset.y * &offset.y;
    let length = match squared.to_f64().value().sqrt() {
        length @ ..1e9 => format!("{length:.1}"),
        length if length.is_finite() => format!("{length:.3e}"),
        _ => "over 1e150".into(),
    };
    format!(
        "dx {}    dy {}    distance {length}",
        numbers::coordinate(&offset.x),
        numbers::coordinate(&offset.y)
    )
}
