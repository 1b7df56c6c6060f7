//! While a part floats: the lanes of the board's gliders, the snap onto one, and the marks for the part's ports.

use egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2};
use platform::task::Task;

use super::floating::FloatingPaste;
use super::{ExplorerState, marks};
use crate::ui::board::Canvas;
use crate::ui::latest::Latest;
use crate::ui::theme;
use engine::Control;
use engine::life::{Point, Rect, Transform};
use explore::circuits::{Port, Snap, Snapper, Track};

/// A part snaps when the pointer is within this many pixels of a lane, or this many cells if that is more.
const REACH_PIXELS: f64 = 36.0;
const REACH_CELLS: i64 = 4;
const ARROW_LENGTH: f32 = 34.0;

#[derive(Default)]
pub(super) struct Lanes {
    /// For a revision of the board.
    tracks: Latest<u64, Vec<Track>>,
    snap: Option<Snap>,
}

fn small(point: &Point) -> Option<[i64; 2]> {
    let [x, y] = [&point.x, &point.y].map(|at| i32::try_from(at).ok().map(i64::from));
    Some([x?, y?])
}

impl Lanes {
    pub(super) fn is_snapped(&self) -> bool {
        self.snap.is_some()
    }

    /// Moves a part onto the lane at the pointer, if there is one. Returns false while a paused board's lanes are
    /// still being found.
    pub(super) fn snap(
        &mut self,
        floating: &mut FloatingPaste,
        pointer: &Point,
        canvas: &Canvas,
        state: &mut ExplorerState,
    ) -> bool {
        self.snap = None;
        let Some(part) = floating.part else { return true };
        let is_current = self.tracks.update(canvas.painter.ctx(), state.status.revision, || {
            let (board, view) = (state.universe(), canvas.camera.cells_in_view(200.0));
            Task::spawn(async move || Track::all_on(&board, &view, &Control::default()).await.ok())
        });
        if !floating.is_pinned
            && let (Some(tracks), Some(pointer), Some(handle)) =
                (&self.tracks.value, small(pointer), small(&floating.handle()))
        {
            let reach = ((REACH_PIXELS / canvas.camera.cell_size()) as i64).clamp(REACH_CELLS, 1000);
            let snapper = Snapper {
                ports: &floating.ports([0, 0]),
                period: part.period,
                handle,
                may_rotate: floating.may_rotate,
                reach,
            };
            self.snap = snapper.snap(tracks, pointer);
        }
        if let Some(Snap { rotation, phase, offset: [x, y], .. }) = self.snap {
            if rotation != Transform::Identity {
                floating.turn(rotation, state);
            }
            floating.offset = Point::new(x, y);
            floating.set_phase(phase as i64);
        }
        (is_current && state.status.caught_up) || state.status.running
    }

    /// What the snap does, for the user.
    pub(super) fn description(&self, floating: &FloatingPaste) -> Option<&'static str> {
        if floating.part.is_some() && self.tracks.value.as_ref().is_some_and(Vec::is_empty) {
            return Some("Put a glider on the board first, and parts snap onto its lane");
        }
        Some(if self.snap?.output.is_some() {
            "On the lane, and its output joins the other green lane"
        } else {
            "On the lane"
        })
    }

    pub(super) fn paint(&self, canvas: &Canvas, floating: &FloatingPaste) {
        let palette = theme::palette(canvas.painter.ctx());
        let (Some(_), Some(offset)) = (floating.part, small(&floating.offset)) else { return };
        for (index, track) in self.tracks.value.iter().flatten().enumerate() {
            let is_used = self.snap.is_some_and(|snap| snap.input == index || snap.output == Some(index));
            let stroke = if is_used {
                Stroke::new(1.5_f32, palette.accent)
            } else {
                Stroke::new(1.0_f32, palette.text_muted.gamma_multiply(0.6))
            };
            canvas.painter.add(Shape::line_segment(track.ends().map(|cell| canvas.middle_of(&cell)), stroke));
        }
        for port in floating.ports(offset) {
            paint_port(canvas, port, if port.is_input() { palette.accent } else { palette.marks[0] });
        }
    }
}

/// The signal's cells, and an arrow that ends at an input or starts at an output.
fn paint_port(canvas: &Canvas, port: Port, color: Color32) {
    for cell in port.points() {
        marks::paint_area(canvas, &Rect::spanning(&cell, &cell), color.gamma_multiply(0.3), Stroke::NONE);
    }
    let heading = Vec2::from(port.heading().map(|sign| sign as f32)).normalized();
    let outwards = if port.is_input() { -heading } else { heading };
    let near: Pos2 = canvas.middle_of(&port.middle()) + outwards * 2.5 * canvas.camera.cell_size() as f32;
    let far = near + outwards * ARROW_LENGTH;
    canvas.painter.arrow(
        if port.is_input() { far } else { near },
        heading * ARROW_LENGTH,
        Stroke::new(2.0_f32, color),
    );
    if canvas.response.rect.contains(far) {
        // Beside the lane, so that it covers no glider.
        let (side, anchor) =
            if heading.x * heading.y > 0.0 { (-1.0, Align2::RIGHT_TOP) } else { (1.0, Align2::LEFT_TOP) };
        canvas.tag(near.lerp(far, 0.5) + Vec2::new(12.0 * side, 10.0), anchor, port.name(), color);
    }
}
