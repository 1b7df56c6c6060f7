//! The ring of cells around a twisted grid. Before each generation they take the states of the cells they stand for.

use super::tile_map::TileMap;
use crate::kernel::{Kernel, Plane, SIDE};
use crate::life::{Area, Cell, Grid, Point};
use crate::{Error, HashMap};

pub struct Ghosts {
    grid: Grid,
    /// The grid's cells, counted from its own corner as everything here is.
    inside: Area,
    /// Where that corner is in tree coordinates.
    corner: Cell,
}

/// A tile's cells as the tree has them.
type TreePlanes = Vec<Plane>;

impl Ghosts {
    /// `None` unless the grid is twisted.
    pub fn of(grid: Grid) -> Option<Self> {
        grid.twist()?;
        let size = grid.size()?;
        let end = [size.width(), size.height()].map(i64::from);
        Some(Self { grid, inside: Area { start: [0, 0], end }, corner: [-(end[0] / 2), -(end[1] / 2) - 1] })
    }

    fn area_of(&self, place: Cell) -> Area {
        Area::square([0, 1].map(|axis| place[axis] * SIDE as i64 - self.corner[axis]), SIDE as i64)
    }

    /// The tile that holds a cell, and the cell's column and row in it.
    fn locate(&self, cell: Cell) -> (Cell, [usize; 2]) {
        let at = [0, 1].map(|axis| cell[axis] + self.corner[axis]);
        (at.map(|at| at.div_euclid(SIDE as i64)), at.map(|at| at.rem_euclid(SIDE as i64) as usize))
    }

    /// The ghosts that stand for a cell. They lie beside the cells that its own ghost neighbours stand for.
    fn ghosts_of(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let beside =
            |cell: Cell| Area::square(cell, 1).grown(1).cells().filter(|&near| !self.inside.contains(near));
        let across = beside(cell).filter_map(|ghost| self.grid.fold(ghost));
        across.flat_map(beside).filter(move |&ghost| self.grid.fold(ghost) == Some(cell))
    }

    pub fn fill(&self, map: &mut TileMap, kernel: &Kernel) -> Result<(), Error> {
        let mut old: HashMap<Cell, TreePlanes> = HashMap::default();
        for tile in map.tiles() {
            let place =
                [&map.places[tile].x, &map.places[tile].y].map(|at| i64::try_from(at).unwrap_or_default());
            if self.area_of(place).intersection(self.inside.grown(-1)) != self.area_of(place) {
                let mut planes: TreePlanes =
                    (0..map.planes_per_tile).map(|at| *map.now.cells().plane(tile, at)).collect();
                if let [occupied, codes @ ..] = &mut planes[..] {
                    codes.iter().for_each(|code| occupied.add(code));
                }
                old.insert(place, planes);
            }
        }
        let mut new = old.clone();
        for (&place, planes) in &mut new {
            self.clear_ghosts(place, planes);
        }
        for (&place, planes) in &old {
            self.copy_edge(place, planes, &mut new);
        }
        for (place, mut planes) in new {
            if old.get(&place) != Some(&planes) {
                let palette = kernel.to_kernel_planes(&mut planes);
                let tile = map.keep_awake_at(&Point::new(place[0], place[1]))?;
                let disturbed = map.replace(tile, &planes, palette);
                map.wake(tile, disturbed)?;
            }
        }
        Ok(())
    }

    /// The columns of a tile that lie in an area, a bit each, and its rows.
    fn mask(&self, place: Cell, area: Area) -> [u64; 2] {
        let tile = self.area_of(place);
        let below = |at: i64| ((1u128 << at.clamp(0, SIDE as i64)) - 1) as u64;
        [0, 1].map(|axis| {
            below(area.end[axis] - tile.start[axis]) & !below(area.start[axis] - tile.start[axis])
        })
    }

    fn clear_ghosts(&self, place: Cell, planes: &mut [Plane]) {
        let [columns, rows] = self.mask(place, self.inside);
        for plane in planes {
            (0..SIDE).for_each(|y| *plane.row_mut(y) &= if rows >> y & 1 == 1 { columns } else { 0 });
        }
    }

    /// Copies the cells of a tile that are on the grid's edge to their ghosts.
    fn copy_edge(&self, place: Cell, planes: &[Plane], new: &mut HashMap<Cell, TreePlanes>) {
        let [all, inner] = [self.inside, self.inside.grown(-1)].map(|area| self.mask(place, area));
        let row_of = |[columns, rows]: [u64; 2], y: usize| if rows >> y & 1 == 1 { columns } else { 0 };
        let start = self.area_of(place).start;
        for y in 0..SIDE {
            for x in crate::bits::bits(planes[0].row(y) & row_of(all, y) & !row_of(inner, y)) {
                for ghost in self.ghosts_of([start[0] + x as i64, start[1] + y as i64]) {
                    let (place, [column, row]) = self.locate(ghost);
                    let targets = new.entry(place).or_insert_with(|| vec![Plane::EMPTY; planes.len()]);
                    for (target, source) in targets.iter_mut().zip(planes) {
                        *target.row_mut(row) |= (source.row(y) >> x & 1) << column;
                    }
                }
            }
        }
    }
}
