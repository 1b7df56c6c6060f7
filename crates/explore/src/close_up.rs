//! A picture with a pixel for each of the view's, for cells that are not plain squares.

use super::icons::IconSheet;
use super::picture::{Inks, premultiplied};
use super::sampling::sample;
use super::{Camera, CellColors};
use engine::Raster;
use engine::life::{Grid, Lattice};

/// What is drawn on a board besides its cells, in premultiplied RGBA.
#[derive(Clone, Copy, PartialEq)]
pub struct Guides {
    pub grid: Grid,
    pub outside: [u8; 4],
    pub lines: Option<[u8; 4]>,
}

/// Whether a picture of the raster's own pixels would lack the shapes or the icons of cells.
pub fn is_needed(colors: &CellColors, camera: &Camera) -> bool {
    camera.lattice() != Lattice::Square || IconSheet::new(colors.rule(), camera).is_some()
}

/// The whole view as premultiplied RGBA, by row.
pub fn draw(
    raster: &Raster,
    camera: &Camera,
    colors: &CellColors,
    inks: &Inks<[u8; 4]>,
    guides: Option<Guides>,
) -> Vec<[u8; 4]> {
    let mut icons = IconSheet::new(colors.rule(), camera);
    let Guides { grid, outside, lines } =
        guides.unwrap_or(Guides { grid: Grid::Plane, outside: [0; 4], lines: None });
    sample(raster, camera, grid, |at| {
        let ink = inks.of(at.shade);
        match (lines, &mut icons) {
            _ if at.is_outside => outside,
            (Some(line), _) if at.is_on_edge => over(line, ink),
            (_, Some(icons)) if at.shade.density > 0 => {
                let (icon, [own @ .., _]) = (icons.pixel(at.shade.state, at.within), ink);
                premultiplied(icon.color.unwrap_or(own), icon.opacity)
            }
            _ => ink,
        }
    })
}

fn over(top: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    let clearness = u16::from(u8::MAX - top[3]);
    [0, 1, 2, 3].map(|at| top[at].saturating_add((u16::from(below[at]) * clearness / 255) as u8))
}
