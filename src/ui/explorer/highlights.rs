//! Places on the board that are outlined, and visited in turn: the matches of a search, or a census row's objects.

use egui::{Stroke, StrokeKind, Vec2};

use crate::ui::board::Canvas;
use crate::ui::{numbers, theme};
use engine::life::{Generations, Grid, Rect};
use explore::Status;
use explore::edit::PastedCells;
use explore::identify::CensusObject;

/// The most outlines that are worked out in a frame.
const MAX_OUTLINES: usize = 20_000;
/// An outline is at least this many points across, so that it shows from afar.
const LEAST_SIDE: f32 = 9.0;

pub(super) enum HighlightedPlaces {
    /// Where some cells were found, at one generation.
    Matches { areas: Vec<Rect>, wanted: Box<PastedCells> },
    /// Objects that hold from one generation on.
    Objects(Vec<CensusObject>),
}

pub(super) struct Highlights {
    pub(super) name: String,
    pub(super) places: HighlightedPlaces,
    pub(super) generation: Generations,
    /// They are dropped when the board is edited.
    pub(super) edition: u64,
    /// The one that was visited last.
    pub(super) current: Option<usize>,
}

impl Highlights {
    fn len(&self) -> usize {
        match &self.places {
            HighlightedPlaces::Matches { areas, .. } => areas.len(),
            HighlightedPlaces::Objects(objects) => objects.len(),
        }
    }

    /// Whether the places are known at the board's generation.
    pub(super) fn hold_for(&self, status: &Status) -> bool {
        let present = status.snapshot.generation();
        let can_follow = matches!(self.places, HighlightedPlaces::Objects(_))
            && status.snapshot.rule().grid() == Grid::Plane;
        *present == self.generation || (can_follow && *present > self.generation)
    }

    /// One of the places at the board's generation if they hold for that, and else at their own.
    fn area(&self, index: usize, status: &Status) -> Rect {
        match &self.places {
            HighlightedPlaces::Matches { areas, .. } => areas[index].clone(),
            HighlightedPlaces::Objects(objects) if self.hold_for(status) => {
                objects[index].bounds(&explore::distance(status.snapshot.generation(), &self.generation))
            }
            HighlightedPlaces::Objects(objects) => objects[index].bounds(Generations::ZERO.count()),
        }
    }

    /// Goes on by some places. Returns the new one, and what to call it.
    pub(super) fn advance(&mut self, by: i8, status: &Status) -> Option<(Rect, String)> {
        let index = match self.current {
            Some(current) => (current + self.len()).saturating_add_signed(by.into()),
            None if by < 0 => self.len().saturating_sub(1),
            None => 0,
        };
        let index = *self.current.insert(index.checked_rem(self.len())?);
        let area = self.area(index, status);
        let [x, y] = [&area.corner.x, &area.corner.y].map(numbers::coordinate);
        Some((area, format!("{}: {} of {}, at x {x}, y {y}", self.name, index + 1, self.len())))
    }

    pub(super) fn paint(&self, canvas: &Canvas, status: &Status) {
        if !self.hold_for(status) {
            return;
        }
        let color = theme::palette(canvas.painter.ctx()).marks[0];
        for index in (0..self.len().min(MAX_OUTLINES)).chain(self.current) {
            let rect = canvas.rect_of(&self.area(index, status)).expand(3.0);
            if rect.intersects(canvas.response.rect) {
                let rect =
                    egui::Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(LEAST_SIDE)));
                let width = if Some(index) == self.current { 2.5_f32 } else { 1.0 };
                canvas.painter.rect_stroke(rect, 3, Stroke::new(width, color), StrokeKind::Outside);
            }
        }
    }
}
