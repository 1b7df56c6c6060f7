//! A second pattern painted over the board, such as a paste that has yet to be placed.

use egui::Color32;

use super::cells::{CellPainter, CellStyle};
use super::{Canvas, Scene};
use engine::Pattern;
use engine::life::{Generations, Grid, Point};
use explore::CellColors;

pub(in crate::ui) struct Overlay(CellPainter);

impl Default for Overlay {
    fn default() -> Self {
        Self::new()
    }
}

impl Overlay {
    /// Paints the cells of a two-state pattern in one colour.
    pub(in crate::ui) fn paint_plain(
        &mut self,
        canvas: &Canvas,
        pattern: &Pattern,
        revision: u64,
        color: Color32,
    ) {
        self.paint(canvas, pattern, revision, &Point::default(), CellColors::ON_DARK, color);
    }

    pub(in crate::ui) fn new() -> Self {
        Self(CellPainter::default())
    }

    /// Paints a pattern where it is, in the given colours.
    pub(in crate::ui) fn paint_in(
        &mut self,
        canvas: &Canvas,
        pattern: &Pattern,
        revision: u64,
        colors: CellColors,
    ) {
        self.update(canvas, pattern, revision, colors);
        self.0.paint(canvas, Color32::WHITE);
    }

    fn update(&mut self, canvas: &Canvas, pattern: &Pattern, revision: u64, colors: CellColors) {
        let scene = Scene { pattern, revision, generation: &Generations::ZERO, grid: Grid::Plane };
        let style = CellStyle { colors, ages: false, guides: None, follow: None };
        self.0.update(canvas.painter.ctx(), &mut canvas.camera.clone(), &scene, &style);
    }

    /// Paints a pattern moved by `offset`. Plain cells take the tint's colour, and all cells its opacity.
    /// The revision must change whenever the pattern does, but need not when the offset does.
    pub(in crate::ui) fn paint(
        &mut self,
        canvas: &Canvas,
        pattern: &Pattern,
        revision: u64,
        offset: &Point,
        colors: CellColors,
        tint: Color32,
    ) {
        let mut camera = canvas.camera.clone();
        camera.shift(&(&Point::default() - offset));
        let moved = Canvas { painter: canvas.painter.clone(), response: canvas.response.clone(), camera };
        let [red, green, blue, opacity] = tint.to_srgba_unmultiplied();
        self.update(&moved, pattern, revision, colors.with_plain([red, green, blue]));
        self.0.paint(&moved, Color32::from_rgba_premultiplied(opacity, opacity, opacity, opacity));
    }
}
