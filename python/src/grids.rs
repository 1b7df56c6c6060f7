//! Keeping cells on a bounded grid, where the engine would drop those outside it.

use dashu_int::ops::RemEuclid;

use crate::errors::{Failure, Result};
use engine::life::{Coord, Grid, Point, Rule};
use engine::{Blend, Error, Pattern};

pub fn check_within_grid(cells: &Pattern, rule: &Rule) -> Result<()> {
    if rule.grid() != Grid::Plane
        && let Some(bounds) = cells.bounds()
        && cells.cropped(&rule.grid().bounds_along(bounds))? != *cells
    {
        let message = format!("a cell is outside the grid of {rule}, whose middle is (0, 0); try centered()");
        return Err(Failure::invalid(message));
    }
    Ok(())
}

/// Cells taken round a torus into its grid. They stay as they are on any other grid, or if they span more than it.
pub fn wrapped(cells: Pattern, grid: Grid) -> std::result::Result<Pattern, Error> {
    let Grid::Torus(_) = grid else { return Ok(cells) };
    let (Some(torus), Some(bounds)) = (grid.bounds(), cells.bounds()) else { return Ok(cells) };
    if bounds.width > torus.width || bounds.height > torus.height {
        return Ok(cells);
    }
    let [width, height] = [&torus.width, &torus.height].map(|side| Coord::from(side.clone()));
    // After this shift the cells' corner is on the grid, so they can pass only its right and bottom edges.
    let from_corner = &bounds.corner - &torus.corner;
    let x = Coord::from((&from_corner.x).rem_euclid(&width)) - &from_corner.x;
    let y = Coord::from((&from_corner.y).rem_euclid(&height)) - &from_corner.y;
    let mut whole = cells.store().empty();
    for x in [&x - width, x] {
        for y in [&y - &height, y.clone()] {
            whole =
                whole.combined(&cells.translated(&Point::new(x.clone(), y))?.cropped(&torus)?, Blend::Or)?;
        }
    }
    Ok(whole)
}
