//! How long each cell in view has lived, worked out from one raster to the next.
//!
//! Only what is drawn is known: a cell that lives in two rasters is taken to have lived in between, and
//! one that comes into view is taken to be old.

use super::distance;
use engine::Raster;
use engine::life::Generations;

/// The last raster marked, and its generation.
#[derive(Default)]
pub struct Ages(Option<(Raster, Generations)>);

impl Ages {
    /// Replaces the density of each live cell in a raster at scale 0 with its age: 1 for a newborn.
    pub fn mark(&mut self, raster: &mut Raster, generation: &Generations) {
        if let Some((last, then)) = &self.0 {
            carry_over(last, raster, u8::try_from(distance(generation, then)).unwrap_or(u8::MAX));
        }
        self.0 = Some((raster.clone(), generation.clone()));
    }
}

/// Cells outside `last` keep their full density, which reads as the greatest age.
fn carry_over(last: &Raster, raster: &mut Raster, elapsed: u8) {
    let moved = &raster.viewport.corner - &last.viewport.corner;
    let (Ok(right), Ok(down)) = (i32::try_from(moved.x), i32::try_from(moved.y)) else { return };
    // The number of columns or rows to skip in the new raster and in the last.
    let skips = |moved: i32| [moved.min(0), moved.max(0)].map(|skip| skip.unsigned_abs() as usize);
    let (columns, rows) = (skips(right), skips(down));
    let new_rows = raster.pixels.chunks_mut(raster.viewport.width.max(1) as usize).skip(rows[0]);
    let last_rows = last.pixels.chunks(last.viewport.width.max(1) as usize).skip(rows[1]);
    for (row, last_row) in new_rows.zip(last_rows) {
        let (Some(row), Some(last_row)) = (row.get_mut(columns[0]..), last_row.get(columns[1]..)) else {
            return;
        };
        for (cell, earlier) in row.iter_mut().zip(last_row) {
            let age = if earlier.density == 0 { 1 } else { earlier.density.saturating_add(elapsed) };
            cell.density = cell.density.min(age);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library;
    use engine::life::Point;
    use engine::{Store, Viewport};

    #[test]
    fn ages_match_a_count_for_each_cell_while_the_view_moves() {
        let mut universe = library::find("r-pentomino").unwrap().universe(&Store::default()).unwrap();
        let (mut ages, mut counted) = (Ages::default(), std::collections::HashMap::new());
        for generation in 0..60i32 {
            let corner = [-40 - generation % 5, -30 - generation % 3];
            let viewport =
                Viewport { corner: Point::new(corner[0], corner[1]), scale: 0, width: 80, height: 60 };
            let mut raster = universe.pattern().raster(&viewport);
            let live = (0..).zip(&raster.pixels).filter(|(_, shade)| shade.density > 0);
            let places: Vec<_> = live.map(|(at, _)| (corner[0] + at % 80, corner[1] + at / 80)).collect();
            let newborn = if generation == 0 { u8::MAX } else { 1 };
            let age = |place| counted.get(place).map_or(newborn, |age: &u8| age.saturating_add(1));
            let expected: Vec<_> = places.iter().map(age).collect();
            ages.mark(&mut raster, universe.generation());
            let marked: Vec<_> =
                raster.pixels.iter().map(|shade| shade.density).filter(|&age| age > 0).collect();
            assert_eq!(marked, expected, "generation {generation}");
            counted = places.into_iter().zip(expected).collect();
            universe.advance(1.into()).unwrap();
        }
    }
}
