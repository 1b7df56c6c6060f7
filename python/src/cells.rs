//! Single cells into and out of a board: as Python's integers, or as the bytes of NumPy arrays.

use parking_lot::Mutex;
use platform::task::checkpoint;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{Failure, Result};
use crate::integers::Integer;
use crate::rule::state_of;
use crate::work;
use engine::life::{Chance, Grid, Point, Size, State};
use engine::{Canvas, Error};
use explore::edit::cells_in_order;
use explore::{Soup, Symmetry};

/// How many cells are set between two checkpoints.
const CELLS_PER_CHECKPOINT: usize = 1 << 16;

type CellIterator = Box<dyn Iterator<Item = std::result::Result<(Point, State), Error>> + Send>;

/// Hands out a board's cells in reading order, some at a time.
#[pyclass(frozen, module = "hashland._native")]
pub struct CellReader(Mutex<CellIterator>);

#[pymethods]
impl CellReader {
    #[new]
    fn new(board: &Board) -> Self {
        Self(Mutex::new(Box::new(cells_in_order(board.cells()))))
    }

    /// The x, y and state of up to `count` more cells.
    fn read(&self, py: Python<'_>, count: usize) -> Result<Vec<(Integer, Integer, u8)>> {
        work::run(py, async |_| {
            let mut cells = Vec::new();
            while cells.len() < count {
                // A cell that is far from the others takes long to reach.
                checkpoint().await;
                let Some(cell) = self.0.lock().next() else { break };
                let (Point { x, y }, state) = cell?;
                cells.push((Integer(x), Integer(y), state.number()));
            }
            Ok(cells)
        })
    }

    /// As `read`, as three native 64-bit integers for each cell.
    fn read_bytes(&self, py: Python<'_>, count: usize) -> Result<Vec<u8>> {
        work::query(py, || {
            let mut bytes = Vec::new();
            for cell in self.0.lock().by_ref().take(count) {
                let (Point { x, y }, state) = cell?;
                for number in [x, y, state.number().into()] {
                    let number =
                        i64::try_from(number).map_err(|_| Failure::too_large("a cell is past 64 bits"))?;
                    bytes.extend(number.to_ne_bytes());
                }
            }
            Ok(bytes)
        })
    }
}

/// Where a rectangle goes if no place is given: at the origin of the plane, or in the middle of a bounded grid.
fn usual_corner(board: &Board, width: u64, height: u64) -> Point {
    if board.0.rule().grid() == Grid::Plane {
        return Point::default();
    }
    -&Point::new(width / 2, height / 2)
}

async fn painted(board: &Board, mut cells: impl Iterator<Item = (Point, i64)>) -> Result<Board> {
    let mut pattern = board.cells().clone();
    loop {
        let checked = |(point, state)| Ok((point, state_of(state, board.0.rule())?));
        let batch: Vec<_> = cells.by_ref().take(CELLS_PER_CHECKPOINT).map(checked).collect::<Result<_>>()?;
        if batch.is_empty() {
            return board.with_all_cells(pattern);
        }
        pattern = pattern.with_cells(batch)?;
        checkpoint().await;
    }
}

/// The board with some cells set, each given by its x, y and state.
#[pyfunction]
pub fn paint(py: Python<'_>, board: &Board, cells: Vec<(Integer, Integer, i64)>) -> Result<Board> {
    let cells = cells.into_iter().map(|(x, y, state)| (Point::new(x.0, y.0), state));
    work::run(py, async |_| painted(board, cells).await)
}

/// As [`paint`], from three native 64-bit integers for each cell.
#[pyfunction]
pub fn paint_bytes(py: Python<'_>, board: &Board, cells: &[u8]) -> Result<Board> {
    let triples = cells.as_chunks::<8>().0.as_chunks::<3>().0;
    let cells = triples.iter().map(|triple| triple.map(i64::from_ne_bytes));
    work::run(py, async |_| painted(board, cells.map(|[x, y, state]| (Point::new(x, y), state))).await)
}

/// The board with rows of states laid on it, a byte for each cell. The first is at (x, y).
#[pyfunction]
pub fn paint_rows(
    py: Python<'_>,
    board: &Board,
    states: &[u8],
    width: usize,
    x: Option<Integer>,
    y: Option<Integer>,
) -> Result<Board> {
    let width = width.max(1);
    let usual = usual_corner(board, width as u64, (states.len() / width) as u64);
    let corner = Point::new(x.map_or(usual.x, |x| x.0), y.map_or(usual.y, |y| y.0));
    work::run(py, async |_| {
        let mut canvas = Canvas::new(board.cells().clone(), corner);
        for (row, states) in (0..).zip(states.chunks(width)) {
            state_of(states.iter().copied().max().unwrap_or(0).into(), board.0.rule())?;
            canvas.row(0, row, states)?;
            checkpoint().await;
        }
        board.with_all_cells(canvas.finish()?)
    })
}

/// The board with a rectangle of random cells, which follow the board's seed.
#[pyfunction]
pub fn soup(py: Python<'_>, board: &Board, width: Integer, height: Integer, percent: u8) -> Result<Board> {
    let sides = 1..=Soup::MAX_CELLS as u32;
    let (width, height) = (width.within("the width", sides.clone())?, height.within("the height", sides)?);
    let (Some(size), Some(density)) = (Size::new(width, height), Chance::new(percent)) else {
        return Err(Failure::invalid("the density must be from 0 to 1"));
    };
    let rule = board.0.rule();
    let corner = usual_corner(board, width.into(), height.into());
    let soup = Soup { density, seed: board.0.seed(), symmetry: Symmetry::None, colors: 0 };
    work::query(py, || {
        let limit = format_args!("a random pattern covers at most {} cells", Soup::MAX_CELLS);
        let cells = soup.fill(board.cells(), &corner, size, rule.family());
        Ok(board.with_cells(cells.map_err(|error| Failure::with_limit(error, limit))?)?)
    })
}
