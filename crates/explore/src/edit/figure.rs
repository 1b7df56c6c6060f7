//! Lines, rectangles and ellipses as cells.
//!
//! A figure is an outline one cell thick, with the brush stamped on each of its cells. Outlines made of
//! horizontal and vertical bars are filled on the tree, at any size. The others are listed row by row,
//! so their size has a limit.

use dashu_int::Sign;
use dashu_int::ops::{Abs, UnsignedAbs};

use engine::life::{Coord, Lattice, Point, Rect, State};
use engine::{Canvas, Error, Pattern, Universe};

/// A square of cells that is drawn for each one pointed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Brush(usize);

impl Brush {
    const SIDES: [u8; 7] = [1, 2, 3, 5, 9, 15, 25];

    pub fn side(self) -> u8 {
        Self::SIDES[self.0]
    }

    pub fn larger(self) -> Self {
        Self((self.0 + 1).min(Self::SIDES.len() - 1))
    }

    pub fn smaller(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// How far the brush reaches to the left of its cell, and above.
    fn reach(self) -> i64 {
        i64::from((self.side() - 1) / 2)
    }

    /// What the brush covers when it goes over every cell of an area.
    pub fn over(self, area: &Rect) -> Rect {
        let (reach, extra) = (self.reach(), self.side() - 1);
        Rect::new(&area.corner - &Point::new(reach, reach), &area.width + extra, &area.height + extra)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Line,
    Rectangle,
    Ellipse,
}

/// A line between two cells, or a shape in the box that has them as corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub shape: Shape,
    pub from: Point,
    pub to: Point,
    pub brush: Brush,
    pub lattice: Lattice,
}

/// Cells side by side, measured from the corner of a figure's box.
struct Run {
    x: i64,
    y: i64,
    length: u64,
}

enum Outline {
    Bars(Vec<Rect>),
    Runs(Vec<Run>),
}

impl Figure {
    /// The longest side of an ellipse's box or a slanted line's.
    pub const MAX_SIDE: u32 = 250_000;

    /// The box, before the brush widens it.
    pub fn frame(&self) -> Rect {
        Rect::spanning(&self.from, &self.to)
    }

    /// As a square, a circle, or a line at the nearest multiple of 45°.
    pub fn squared(self) -> Self {
        let Point { x, y } = &self.to - &self.from;
        let side = Coord::from((&x).unsigned_abs().max((&y).unsigned_abs()));
        let snap = |along: Coord| match along.sign() {
            // 5/12 is near enough the tangent of 22.5°.
            _ if self.shape == Shape::Line && (&along).abs() * 12 < &side * 5 => Coord::ZERO,
            Sign::Positive => side.clone(),
            Sign::Negative => -&side,
        };
        Self { to: &self.from + &Point::new(snap(x), snap(y)), ..self }
    }

    /// Whether it is within the limit.
    pub fn is_drawable(&self) -> bool {
        self.bars().is_some() || self.sides(Self::MAX_SIDE).is_some()
    }

    /// Areas that together are the figure, unless that means listing one over `max_side` cells across.
    pub fn areas(&self, max_side: u32) -> Option<Vec<Rect>> {
        let corner = self.frame().corner;
        let area = |Run { x, y, length }| Rect::new(&corner + &Point::new(x, y), length, 1u8);
        let thin = match self.outline(max_side)? {
            Outline::Bars(bars) => bars,
            Outline::Runs(runs) => runs.into_iter().map(area).collect(),
        };
        Some(thin.iter().map(|area| self.brush.over(area)).collect())
    }

    /// Sets the figure's cells. Drawing in a colour turns colours on.
    pub fn draw(&self, universe: &mut Universe, state: State) -> Result<(), Error> {
        let drawn = self.drawn_on(universe.pattern().clone(), state)?;
        if state > State::ALIVE {
            super::allow_colors(universe)?;
        }
        universe.set_pattern(drawn)
    }

    fn drawn_on(&self, pattern: Pattern, state: State) -> Result<Pattern, Error> {
        match self.outline(Self::MAX_SIDE).ok_or(Error::TooLarge)? {
            Outline::Bars(bars) => {
                bars.iter().try_fold(pattern, |pattern, bar| pattern.filled(&self.brush.over(bar), state))
            }
            Outline::Runs(runs) => {
                let mut canvas = Canvas::new(pattern, self.brush.over(&self.frame()).corner);
                let side = self.brush.side();
                for Run { x, y, length } in runs {
                    for row in y..y + i64::from(side) {
                        canvas.run(x, row, length + u64::from(side - 1), state)?;
                    }
                }
                canvas.finish()
            }
        }
    }

    fn outline(&self, max_side: u32) -> Option<Outline> {
        if let Some(bars) = self.bars() {
            return Some(Outline::Bars(bars));
        }
        let (width, height) = self.sides(max_side)?;
        let rising = (self.from.x < self.to.x) != (self.from.y < self.to.y);
        let runs = match (self.shape, self.lattice) {
            (Shape::Line, Lattice::Hexagonal) if rising => rising_line_of_hexagons(width, height),
            (Shape::Line, _) => line(width, height, rising),
            (_, Lattice::Hexagonal) => ellipse_of_hexagons(width, height),
            _ => ellipse(width, height),
        };
        Some(Outline::Runs(runs))
    }

    fn bars(&self) -> Option<Vec<Rect>> {
        let Self { from, to, .. } = self;
        if from.x == to.x || from.y == to.y {
            return Some(vec![self.frame()]);
        }
        let others = [Point::new(from.x.clone(), to.y.clone()), Point::new(to.x.clone(), from.y.clone())];
        let sides = others.iter().flat_map(|corner| [from, to].map(|end| Rect::spanning(corner, end)));
        (self.shape == Shape::Rectangle).then(|| sides.collect())
    }

    fn sides(&self, max_side: u32) -> Option<(i64, i64)> {
        let Rect { width, height, .. } = self.frame();
        let small = |side| u32::try_from(side).ok().filter(|&side| side <= max_side).map(i64::from);
        small(width).zip(small(height))
    }
}

/// The cells nearest to a diagonal of the box: one for each column or for each row, whichever are more.
fn line(width: i64, height: i64, rising: bool) -> Vec<Run> {
    let steps = width.max(height) - 1;
    let mut runs: Vec<Run> = Vec::new();
    for step in 0..=steps {
        let [x, y] = [width, height].map(|side| (2 * step * (side - 1) + steps) / (2 * steps));
        let y = if rising { height - 1 - y } else { y };
        match runs.last_mut() {
            Some(run) if run.y == y => run.length += 1,
            _ => runs.push(Run { x, y, length: 1 }),
        }
    }
    runs
}

/// The rim of the cells whose centres are inside the ellipse. Its axes count as inside, so that even a
/// very thin one touches all four sides.
fn ellipse(width: i64, height: i64) -> Vec<Run> {
    let inset = |y: i64| {
        // Distances from the centre are doubled, which makes them whole.
        let [width_squared, height_squared, down_squared] =
            [width, height, 2 * y + 1 - height].map(|length| i128::from(length).pow(2));
        let across = (width_squared * (height_squared - down_squared) / height_squared).isqrt() as i64;
        if down_squared <= 1 { 0 } else { ((width - across) / 2).min((width - 1) / 2) }
    };
    let mut runs = Vec::new();
    for y in 0..height {
        // Going away from the middle, a row must reach in as far as the next one starts.
        let nearer_end = y.min(height - 1 - y);
        let x = inset(y);
        let end = if nearer_end == 0 { (width + 1) / 2 } else { inset(nearer_end - 1).max(x + 1) };
        runs.extend([x, width - end].map(|start| Run { x: start, y, length: (end - x) as u64 }));
    }
    runs
}

/// A hexagon does not touch the one above it and to the right, so the line steps along one axis at a time.
fn rising_line_of_hexagons(width: i64, height: i64) -> Vec<Run> {
    let column_at = |half_rows: i64| (half_rows * (width - 1) + height - 1) / (2 * (height - 1));
    let run = |row: i64| {
        let [x, last] = [2 * row - 1, 2 * row + 1].map(|half_rows| column_at(half_rows).clamp(0, width - 1));
        Run { x, y: height - 1 - row, length: (last - x + 1) as u64 }
    };
    (0..height).map(run).collect()
}

/// The rim of an ellipse that leans as the box does, so that equal sides give a circle on the screen.
fn ellipse_of_hexagons(width: i64, height: i64) -> Vec<Run> {
    let span = |y: i64| {
        if !(0..height).contains(&y) {
            return width..0;
        }
        let down = (2 * y + 1 - height) as f64 / height as f64;
        let half = (0.75 * (1.0 - down * down)).sqrt();
        let [start, end] =
            [-half, half].map(|side| ((down / 2.0 + side + 1.0) / 2.0 * width as f64).round() as i64);
        start.min(width - 1)..end.max(start + 1).min(width)
    };
    let mut runs = Vec::new();
    for y in 0..height {
        let [above, row, below] = [y - 1, y, y + 1].map(span);
        let inner_start = (row.start + 1).max(above.start + 1).max(below.start).min(row.end);
        let inner_end = (row.end - 1).min(above.end).min(below.end - 1).max(row.start);
        runs.extend([row.start..inner_start, inner_end..row.end].map(|cells| Run {
            x: cells.start,
            y,
            length: (cells.end - cells.start) as u64,
        }));
    }
    runs
}
