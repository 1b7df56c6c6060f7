//! Where the cells around a tile are.
//!
//! The square that a tile's next generation depends on is cut into areas that each lie in one tile. Every grid's
//! gluing keeps distances, so the cells that a tile sees are also those that see it.

use crate::life::{Area, Cell, Grid, Isometry, Point};

/// An area in or around a tile that is all in one tile, perhaps the same.
pub struct Link {
    /// Counted from the tile's own corner.
    pub area: Area,
    /// Takes those cells to the other tile's, counted from its corner.
    pub map: Isometry,
    pub place: Point,
    /// The number of the tile at that place, if there is one.
    pub tile: Option<usize>,
}

/// How tiles of one size lie on a grid. A tile's place counts tiles from the origin of tree coordinates.
pub struct Tiling {
    pub grid: Grid,
    pub side: i64,
    pub reach: i64,
}

impl Tiling {
    /// The tree coordinate at which the grid starts, along an axis on which it has an end.
    fn grid_start(&self, axis: usize) -> Option<i64> {
        Some(-i64::from(self.grid.sides()[axis]? / 2) - axis as i64)
    }

    /// A tile's corner, counted from the grid's. Along an axis without end it is 0.
    fn corner(&self, place: &Point) -> Cell {
        let along = |axis: usize| {
            let tile = i64::try_from([&place.x, &place.y][axis]).ok()?;
            Some(tile.checked_mul(self.side)? - self.grid_start(axis)?)
        };
        [0, 1].map(|axis| along(axis).unwrap_or(0))
    }

    /// The cells of a tile that are on the grid.
    pub fn on_grid(&self, place: &Point) -> Area {
        let (corner, mut area) = (self.corner(place), Area::square([0, 0], self.side));
        for (axis, length) in self.grid.sides().into_iter().enumerate() {
            if let Some(length) = length {
                area.start[axis] = area.start[axis].max(-corner[axis]);
                area.end[axis] = area.end[axis].min(i64::from(length) - corner[axis]);
            }
        }
        area
    }

    /// The places of all tiles of a bounded grid.
    pub fn all_places(&self) -> Option<Area> {
        let size = self.grid.size()?;
        let start = [self.grid_start(0)?, self.grid_start(1)?];
        let last = [start[0] + i64::from(size.width()) - 1, start[1] + i64::from(size.height()) - 1];
        Some(Area {
            start: start.map(|at| at.div_euclid(self.side)),
            end: last.map(|at| at.div_euclid(self.side) + 1),
        })
    }

    pub fn links(&self, place: &Point) -> Vec<Link> {
        let to_grid = Isometry::translation(self.corner(place));
        let mut pending = vec![(to_grid.apply_to_area(self.on_grid(place).grown(self.reach)), to_grid)];
        let mut links = Vec::new();
        while let Some((area, map)) = pending.pop() {
            if let Some(parts) = self.cut(area) {
                pending.extend(parts.map(|part| (part, map)));
            } else if let Some(axis) = self.axis_beyond_edge(area) {
                let gluing = self.grid.gluing(axis, area.start[axis] > 0);
                pending.extend(gluing.map(|gluing| (gluing.apply_to_area(area), map.then(gluing))));
            } else {
                links.push(self.link(place, area, map));
            }
        }
        links
    }

    fn axis_beyond_edge(&self, area: Area) -> Option<usize> {
        let is_beyond =
            |axis: usize, length: u32| area.end[axis] <= 0 || area.start[axis] >= i64::from(length);
        (0..2).find(|&axis| self.grid.sides()[axis].is_some_and(|length| is_beyond(axis, length)))
    }

    /// The tile in which an area starts along an axis, and where that tile starts.
    fn tile_along(&self, area: Area, axis: usize) -> (i64, i64) {
        let start = self.grid_start(axis).unwrap_or(0);
        let tile = (area.start[axis] + start).div_euclid(self.side);
        (tile, tile * self.side - start)
    }

    /// Cuts an area in two if an edge of the grid runs through it, or on the grid an edge of a tile.
    fn cut(&self, area: Area) -> Option<[Area; 2]> {
        let at_edge = |axis: usize| {
            let length = self.grid.sides()[axis]?;
            area.split(axis, 0).or(area.split(axis, length.into()))
        };
        let at_tile = |axis: usize| area.split(axis, self.tile_along(area, axis).1 + self.side);
        match (0..2).find_map(at_edge) {
            None if self.axis_beyond_edge(area).is_none() => (0..2).find_map(at_tile),
            parts => parts,
        }
    }

    fn link(&self, own: &Point, area: Area, map: Isometry) -> Link {
        let [(column, left), (row, top)] = [0, 1].map(|axis| self.tile_along(area, axis));
        let [width, height] = self.grid.sides();
        let x = if width.is_some() { column.into() } else { &own.x + column };
        let y = if height.is_some() { row.into() } else { &own.y + row };
        let area = map.inverse().apply_to_area(area);
        Link { area, map: map.then(Isometry::translation([-left, -top])), place: Point { x, y }, tile: None }
    }
}
