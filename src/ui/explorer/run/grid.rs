//! The dialog that chooses the board's shape and size.

use egui::Context;
use egui_phosphor::regular as icon;

use super::form::{self, SizeField};
use super::{ExplorerState, rule};
use crate::ui::numbers;
use engine::life::{Grid, Size};

const WIDTH: f32 = 360.0;

struct GridShape {
    symbol: &'static str,
    name: &'static str,
    meaning: &'static str,
    /// Whether its edges meet, if it has any.
    wraps: Option<bool>,
}

const SHAPES: [GridShape; 3] = [
    GridShape { symbol: icon::INFINITY, name: "Plane", meaning: "The board has no edge.", wraps: None },
    GridShape {
        symbol: icon::SQUARE,
        name: "Walled",
        meaning: "Every cell beyond the edge stays dead.",
        wraps: Some(false),
    },
    GridShape {
        symbol: icon::ARROWS_CLOCKWISE,
        name: "Torus",
        meaning: "What leaves by one edge comes in by the opposite one.",
        wraps: Some(true),
    },
];

fn shape_of(grid: Grid) -> &'static GridShape {
    &SHAPES[usize::from(grid != Grid::Plane) + usize::from(grid.wraps())]
}

/// An icon and a few words for a grid.
pub(super) fn describe(grid: Grid) -> (&'static str, String) {
    let GridShape { symbol, name, .. } = shape_of(grid);
    let [width, height] = grid.sides().map(|side| side.map_or("∞".into(), |side| side.to_string()));
    (symbol, if grid == Grid::Plane { "Endless plane".into() } else { format!("{name} {width} × {height}") })
}

pub(super) struct GridChooser {
    shape: &'static GridShape,
    size: SizeField,
}

impl GridChooser {
    pub(super) fn new(grid: Grid) -> Self {
        let sides = if grid == Grid::Plane { [256; 2] } else { grid.sides().map(Option::unwrap_or_default) };
        Self { shape: shape_of(grid), size: SizeField::new(sides) }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) -> bool {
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
            let grid = match self.shape.wraps {
                Some(wraps) => {
                    let sides = self.size.sides(ui);
                    form::note(ui, "A side of 0 has no end, which makes a strip or a tube.");
                    let limit = numbers::exact(&Size::MAX_SIDE.into());
                    let grid = sides.and_then(|(width, height)| Grid::of_sides(width, height, wraps));
                    grid.ok_or_else(|| format!("A side is a whole number up to {limit}."))?
                }
                None => Grid::Plane,
            };
            let new = rule::runnable(state.status.snapshot.rule().clone().with_grid(grid))?;
            rule::warn_of_losses(ui, &new, state);
            Ok(new)
        });
        outcome.then(|new| {
            state.runner.edit("board change", move |universe| universe.set_rule(new));
            state.requests.fit = Some(0);
        })
    }
}
