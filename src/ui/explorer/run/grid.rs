//! The dialog that chooses the board's shape and size.

use std::ops::RangeInclusive;

use egui::{Context, DragValue, Ui};
use egui_phosphor::regular as icon;

use super::form::{self, SizeField};
use super::{ExplorerState, rule};
use crate::ui::numbers;
use engine::life::{Grid, Size, Twist};

const WIDTH: f32 = 420.0;

#[derive(Clone, Copy, PartialEq)]
enum GridShape {
    Plane,
    Walled,
    Torus,
    Klein,
    Cross,
    Sphere,
}

impl GridShape {
    const ROWS: [[Self; 3]; 2] =
        [[Self::Plane, Self::Walled, Self::Torus], [Self::Klein, Self::Cross, Self::Sphere]];

    fn of(grid: Grid) -> Self {
        match grid.twist() {
            Some(Twist::Klein { .. }) => Self::Klein,
            Some(Twist::Cross) => Self::Cross,
            Some(Twist::Sphere) => Self::Sphere,
            _ if grid.has_glued_edges() => Self::Torus,
            _ if grid == Grid::Plane => Self::Plane,
            _ => Self::Walled,
        }
    }

    /// Its icon, its name and what it means.
    fn texts(self) -> [&'static str; 3] {
        match self {
            Self::Plane => [icon::INFINITY, "Plane", "The board has no edge."],
            Self::Walled => [icon::SQUARE, "Walled", "Every cell beyond the edge stays dead."],
            Self::Torus => {
                [icon::ARROWS_CLOCKWISE, "Torus", "What leaves by one edge comes in by the opposite one."]
            }
            Self::Klein => {
                [icon::SHUFFLE, "Klein bottle", "Opposite edges meet, and one pair meets mirrored."]
            }
            Self::Cross => {
                [icon::ARROWS_OUT, "Cross-surface", "Opposite edges meet, and both pairs meet mirrored."]
            }
            Self::Sphere => {
                [icon::GLOBE, "Sphere", "The top meets the left, and the bottom meets the right."]
            }
        }
    }
}

/// An icon and a few words for a grid.
pub(super) fn describe(grid: Grid) -> (&'static str, String) {
    let [symbol, name, _] = GridShape::of(grid).texts();
    let [width, height] = grid.sides().map(|side| side.map_or("∞".into(), |side| side.to_string()));
    (symbol, if grid == Grid::Plane { "Endless plane".into() } else { format!("{name} {width} × {height}") })
}

pub(super) struct GridChooser {
    shape: GridShape,
    size: SizeField,
    /// The edges that are shifted or mirrored, as in [`Twist`], and by how many cells they are shifted.
    axis: usize,
    shift: i64,
}

impl GridChooser {
    pub(super) fn new(grid: Grid) -> Self {
        let sides = if grid == Grid::Plane { [256; 2] } else { grid.sides().map(Option::unwrap_or_default) };
        let (axis, shift) = match grid.twist() {
            Some(Twist::Shift { axis, cells }) => (axis, cells),
            Some(Twist::Klein { axis, is_shifted }) => (axis, is_shifted.into()),
            _ => (0, 0),
        };
        Self { shape: GridShape::of(grid), size: SizeField::new(sides), axis, shift }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) -> bool {
        let outcome = form::dialog(context, ["Board", "Apply"], WIDTH, |ui| {
            self.shapes(ui);
            let grid = self.grid(ui)?;
            let new = rule::runnable(state.rule().clone().with_grid(grid))?;
            if new.grid() != grid {
                form::note(ui, "Under this rule, a side grows to at least twice the range.");
            }
            rule::warn_of_losses(ui, &new, state);
            Ok(new)
        });
        outcome.then(|new| {
            state.runner.edit("board change", move |universe| universe.set_rule(new));
            state.requests.fit = Some(0);
        })
    }

    fn shapes(&mut self, ui: &mut Ui) {
        let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
        for row in GridShape::ROWS {
            ui.horizontal(|ui| {
                for shape in row {
                    let [symbol, name, _] = shape.texts();
                    if form::choice(ui, symbol, name, width, shape == self.shape) {
                        self.shape = shape;
                    }
                }
            });
        }
        form::note(ui, self.shape.texts()[2]);
    }

    /// Shows the fields of the chosen shape.
    fn grid(&mut self, ui: &mut Ui) -> Result<Grid, String> {
        let twisted = match self.shape {
            GridShape::Plane => return Ok(Grid::Plane),
            GridShape::Walled | GridShape::Torus => return self.walled_or_torus(ui),
            GridShape::Klein => {
                let size = self.size.show(ui);
                self.edges(ui, "Mirrored", 0..=1);
                form::note(ui, "Mirrored edges of even length can be shifted by one cell.");
                Grid::twisted(size?, Twist::Klein { axis: self.axis, is_shifted: self.shift != 0 })
            }
            GridShape::Cross => Grid::twisted(self.size.show(ui)?, Twist::Cross),
            GridShape::Sphere => {
                let size = self.size.show(ui);
                form::note(ui, "A sphere is a square of the longer side.");
                Grid::twisted(size?, Twist::Sphere)
            }
        };
        Ok(twisted)
    }

    fn walled_or_torus(&mut self, ui: &mut Ui) -> Result<Grid, String> {
        let (sides, wraps) = (self.size.sides(ui), self.shape == GridShape::Torus);
        if wraps {
            self.edges(ui, "Shifted", -i64::from(Size::MAX_SIDE)..=Size::MAX_SIDE.into());
        }
        form::note(ui, "A side of 0 has no end, which makes a strip or a tube.");
        let limit = numbers::exact(&Size::MAX_SIDE.into());
        let grid = sides.and_then(|(width, height)| Grid::of_sides(width, height, wraps));
        let grid = grid.ok_or_else(|| format!("A side is a whole number up to {limit}."))?;
        if !wraps || self.shift == 0 {
            return Ok(grid);
        }
        let size = grid.size().ok_or("A tube cannot be shifted.")?;
        Ok(Grid::twisted(size, Twist::Shift { axis: self.axis, cells: self.shift }))
    }

    fn edges(&mut self, ui: &mut Ui, label: &str, shifts: RangeInclusive<i64>) {
        form::row(ui, label, |ui| {
            for (axis, name) in ["Top and bottom", "Left and right"].into_iter().enumerate() {
                if form::choice(ui, "", name, 118.0, axis == self.axis) {
                    self.axis = axis;
                }
            }
            ui.spacing_mut().interact_size.x = ui.available_width();
            let shift = ui.add(DragValue::new(&mut self.shift).range(shifts).speed(0.1).prefix("shift "));
            shift.on_hover_text("By how many cells. Drag, or click and type.");
        });
    }
}
