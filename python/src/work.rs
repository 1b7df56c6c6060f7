//! Running work for Python: without the GIL, in slices between which signals are handled.
//!
//! Everything that touches a store goes through here, because another thread may be holding that store's lock.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use platform::task::Work;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::fork;
use engine::{Control, edit_resumably};

/// How long work runs before it looks for a signal.
const SLICE: Duration = Duration::from_millis(50);

/// Runs work to its end. If a signal handler raises an exception, as that of Ctrl+C does, the work is dropped.
pub fn run<T: Send>(py: Python<'_>, work: impl AsyncFnOnce(&Control) -> Result<T> + Send) -> Result<T> {
    without_gil(py, || {
        let control = Control::default();
        let mut work = Work::new(work(&control));
        loop {
            if let Some(result) = fork::held_off(|| work.run_for(SLICE)) {
                return result;
            }
            // An interpreter that is shutting down has no signals to handle.
            if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                fork::held_off(|| drop(work));
                return Err(exception.into());
            }
        }
    })
}

/// Runs edits of patterns. `edit` is called again after each pause, as [`edit_resumably`] describes.
pub fn edit<T: Send>(
    py: Python<'_>,
    edit: impl FnMut() -> std::result::Result<T, engine::Error> + Send,
) -> Result<T> {
    run(py, async |control| Ok(edit_resumably(control, edit).await?))
}

/// Runs work that cannot pause, and that is short or takes one pass over a pattern's nodes.
pub fn query<T: Send>(py: Python<'_>, query: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    without_gil(py, || fork::held_off(query))
}

/// A panic becomes a `RuntimeError`. PyO3's own exception for it would pass every `except Exception`.
fn without_gil<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    py.detach(|| panic::catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
        Err(PyRuntimeError::new_err(format!("an internal error in hashland: {cause}")).into())
    })
}
