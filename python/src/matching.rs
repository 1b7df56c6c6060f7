//! Finding, replacing and separating the parts of a board.

use platform::task::checkpoint;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{Failure, Result};
use crate::integers::Integer;
use crate::work;
use engine::Pattern;
use explore::edit::{self, Leeway, MAX_SEPARATED_CELLS, MAX_WANTED_CELLS};

/// The most occurrences that are made into a list.
const MAX_LISTED: u32 = 1_000_000;

async fn boards_like(board: &Board, pieces: Vec<Pattern>) -> Result<Vec<Board>> {
    let mut boards = Vec::with_capacity(pieces.len());
    for piece in pieces {
        boards.push(board.with_cells(piece)?);
        checkpoint().await;
    }
    Ok(boards)
}

#[pyclass(frozen, module = "hashland._native")]
pub struct Occurrences {
    board: Board,
    found: edit::Occurrences,
}

#[pymethods]
impl Occurrences {
    #[new]
    fn new(
        py: Python<'_>,
        board: &Board,
        wanted: &Board,
        any_orientation: bool,
        any_phase: bool,
        may_touch: bool,
    ) -> Result<Self> {
        board.check_compatible(wanted)?;
        if wanted.cells().is_empty() {
            return Err(Failure::invalid("the pattern to find is empty"));
        }
        let leeway = Leeway { any_orientation, any_phase, may_touch };
        work::run(py, async |control| {
            let found = edit::Occurrences::of(&board.universe()?, wanted.cells(), leeway, control).await;
            let limit =
                format_args!("the pattern to find is too large; it may have {MAX_WANTED_CELLS} cells");
            let found = found.map_err(|error| Failure::with_limit(error, limit))?;
            Ok(Self { board: Board(board.0.clone()), found })
        })
    }

    fn count(&self, py: Python<'_>) -> Result<Integer> {
        work::query(py, || Ok(self.found.count().into()))
    }

    fn each(&self, py: Python<'_>) -> Result<Vec<Board>> {
        work::run(py, async |_| {
            let count = self.found.count();
            if count > MAX_LISTED.into() {
                let message =
                    format!("find lists at most {MAX_LISTED} occurrences, and there are {count}; try count");
                return Err(Failure::too_large(message));
            }
            boards_like(&self.board, self.found.each().await?).await
        })
    }

    fn replaced(&self, py: Python<'_>, replacement: &Board) -> Result<Board> {
        self.board.check_compatible(replacement)?;
        work::run(py, async |control| {
            self.board.with_all_cells(self.found.replaced(replacement.cells(), control).await?)
        })
    }
}

#[pyfunction]
pub fn matching_offsets(py: Python<'_>, board: &Board, live: &Board, dead: &Board) -> Result<Board> {
    board.check_compatible(live)?;
    board.check_compatible(dead)?;
    if live.cells().is_empty() {
        return Err(Failure::invalid("the pattern to match is empty"));
    }
    work::run(py, async |control| {
        Ok(board
            .with_cells(edit::matching_offsets(board.cells(), live.cells(), dead.cells(), control).await?)?)
    })
}

#[pyfunction]
pub fn convolved(py: Python<'_>, offsets: &Board, stamp: &Board) -> Result<Board> {
    offsets.check_compatible(stamp)?;
    work::run(py, async |control| {
        offsets.with_all_cells(edit::convolved(offsets.cells(), stamp.cells(), control).await?)
    })
}

#[pyfunction]
pub fn components(py: Python<'_>, board: &Board, distance: Integer) -> Result<Vec<Board>> {
    let distance = distance.within("the distance", 1..=u16::MAX)?;
    work::run(py, async |_| {
        let pieces = edit::components(board.cells(), distance).await;
        let limit =
            format_args!("components takes at most {MAX_SEPARATED_CELLS} cells; slice the pattern first");
        boards_like(board, pieces.map_err(|error| Failure::with_limit(error, limit))?).await
    })
}
