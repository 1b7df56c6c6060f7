//! The dialog that chooses the board's shape and size.

use egui::Context;
use egui_phosphor::regular as icon;

use super::form::{self, SizeField};
use super::{Desk, rule};
use crate::life::{Grid, Size};

const WIDTH: f32 = 360.0;

struct Shape {
    symbol: &'static str,
    name: &'static str,
    meaning: &'static str,
    bounded: Option<fn(Size) -> Grid>,
}

const SHAPES: [Shape; 3] = [
    Shape { symbol: icon::INFINITY, name: "Plane", meaning: "The board has no edge.", bounded: None },
    Shape {
        symbol: icon::SQUARE,
        name: "Walled",
        meaning: "Every cell beyond the edge stays dead.",
        bounded: Some(Grid::Walled),
    },
    Shape {
        symbol: icon::ARROWS_CLOCKWISE,
        name: "Torus",
        meaning: "What leaves by one edge comes in by the opposite one.",
        bounded: Some(Grid::Torus),
    },
];

fn shape_of(grid: Grid) -> &'static Shape {
    &SHAPES[match grid {
        Grid::Plane | Grid::Strip(_) => 0,
        Grid::Walled(_) => 1,
        Grid::Torus(_) => 2,
    }]
}

/// An icon and a few words for a grid.
pub(super) fn describe(grid: Grid) -> (&'static str, String) {
    let Shape { symbol, name, .. } = shape_of(grid);
    let bounded = |size: Size| format!("{name} {} × {}", size.width(), size.height());
    (symbol, grid.size().map_or("Endless plane".into(), bounded))
}

pub(super) struct GridChooser {
    shape: &'static Shape,
    size: SizeField,
}

impl GridChooser {
    pub(super) fn new(grid: Grid) -> Self {
        let sides = grid.size().map_or([256; 2], |size| [size.width(), size.height()]);
        Self { shape: shape_of(grid), size: SizeField::new(sides) }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, desk: &mut Desk) -> bool {
        let outcome = form::dialog(context, ["Board", "Apply"], WIDTH, |ui| {
            ui.horizontal(|ui| {
                let width = (WIDTH - 2.0 * ui.spacing().item_spacing.x) / 3.0;
                for shape in &SHAPES {
                    if form::choice(ui, shape.symbol, shape.name, width, shape.name == self.shape.name) {
                        self.shape = shape;
                    }
                }
            });
            form::note(ui, self.shape.meaning);
            let grid = match self.shape.bounded {
                Some(bounded) => bounded(self.size.show(ui)?),
                None => Grid::Plane,
            };
            let new = rule::runnable(desk.status.snapshot.rule().clone().with_grid(grid))?;
            rule::warn_of_losses(ui, &new, desk);
            Ok(new)
        });
        outcome.then(|new| {
            desk.runner.edit("board change", move |universe| universe.set_rule(new));
            desk.to_fit = Some(0);
        })
    }
}
