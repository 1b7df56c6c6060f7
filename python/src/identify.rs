//! What a board is, and what it was.

use std::pin::pin;
use std::time::Duration;

use platform::task::before;
use platform::time::Instant;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{Failure, Result};
use crate::integers::Integer;
use crate::work;
use engine::life::Generations;
use explore::identify::{self as search, DEFAULT_REACH, MAX_REACH, Repetition, Report};

/// The period, the shift and the apgcode.
type RepetitionFields = (u64, (i64, i64), Option<String>);

/// The JSON of `hashland identify --json`. After `timeout` seconds, it holds what is known by then.
#[pyfunction]
pub fn identify(
    py: Python<'_>,
    board: &Board,
    generations: Integer,
    timeout: Option<f64>,
    always_measures: bool,
) -> Result<String> {
    let reach = generations.within("generations", 1..=MAX_REACH)?;
    if timeout.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
        return Err(Failure::invalid("the timeout must be a number of seconds from 0, or None"));
    }
    // A time that the clock cannot hold never comes.
    let deadline =
        timeout.and_then(|seconds| Instant::now().checked_add(Duration::try_from_secs_f64(seconds).ok()?));
    work::run(py, async |control| {
        let universe = board.universe()?;
        let mut search = pin!(Report::of_async(&universe, reach, always_measures, control));
        let report = match deadline {
            None => search.await,
            Some(deadline) => match before(deadline, search.as_mut()).await {
                Some(report) => report,
                None => {
                    control.cancel();
                    search.await
                }
            },
        };
        serde_json::to_string(&report).map_err(Failure::invalid)
    })
}

#[pyfunction]
pub fn repetition(py: Python<'_>, board: &Board) -> Result<Option<RepetitionFields>> {
    work::run(py, async |control| {
        let found = Repetition::of_async(&board.universe()?, DEFAULT_REACH, control).await?;
        Ok(found.map(|found| (found.motion.period, found.motion.shift, found.apgcode)))
    })
}

#[pyfunction]
pub fn predecessor(py: Python<'_>, board: &Board, generations: Integer) -> Result<Option<Board>> {
    let generations = Generations::from(generations.count("the number of generations")?);
    work::run(py, async |control| {
        Ok(search::predecessor(&board.universe()?, &generations, control).await?.map(Board::from))
    })
}
