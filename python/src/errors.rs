//! The Python exception for each error.

use std::fmt::Display;
use std::io;

use pyo3::create_exception;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

use explore::export;
use game::replay;

create_exception!(
    hashland,
    TooLargeError,
    PyValueError,
    "A pattern, a distance or a number of generations is past the limit of what was asked."
);

/// An exception that is yet to be raised. It can be made without the GIL, and from the other crates' errors.
pub struct Failure(PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn invalid(message: impl Display) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    pub fn too_large(message: impl Display) -> Self {
        Self(TooLargeError::new_err(message.to_string()))
    }

    /// The subclass of `OSError` that fits, such as `FileNotFoundError`.
    pub fn of_io(error: &io::Error, message: impl Display) -> Self {
        let message = message.to_string();
        match error.raw_os_error() {
            Some(code) if cfg!(unix) => {
                Self(PyOSError::new_err((code, message.replace(&format!(" (os error {code})"), ""))))
            }
            _ => Self(io::Error::new(error.kind(), message).into()),
        }
    }

    fn of_engine(error: &engine::Error, message: impl Display) -> Self {
        match error {
            engine::Error::OutOfMemory { .. } => {
                Self(PyMemoryError::new_err(format!("{message}; see hashland.set_memory_limit")))
            }
            engine::Error::TooLarge => Self::too_large(message),
            _ => Self::invalid(message),
        }
    }

    /// As the plain conversion, but with a message that names the limit of one operation.
    pub fn with_limit(error: engine::Error, limit: impl Display) -> Self {
        if error == engine::Error::TooLarge { Self::too_large(limit) } else { error.into() }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<engine::Error> for Failure {
    fn from(error: engine::Error) -> Self {
        Self::of_engine(&error, &error)
    }
}

impl From<formats::Error> for Failure {
    fn from(error: formats::Error) -> Self {
        match error.kind() {
            formats::ErrorKind::Io(cause) => Self::of_io(cause, &error),
            formats::ErrorKind::Engine(cause) => Self::of_engine(cause, &error),
            formats::ErrorKind::Choice(names) => {
                Self::invalid(format!("{error} with entry=: {}", names.join(", ")))
            }
            _ => Self::invalid(error),
        }
    }
}

impl From<export::Error> for Failure {
    fn from(error: export::Error) -> Self {
        match error {
            export::Error::Engine(cause) => cause.into(),
            export::Error::Io(cause) => Self::of_io(&cause, &cause),
            _ => Self::invalid(error),
        }
    }
}

impl From<search::Error> for Failure {
    fn from(error: search::Error) -> Self {
        match error {
            search::Error::Engine(cause) => cause.into(),
            _ => Self::invalid(error),
        }
    }
}

impl From<game::Error> for Failure {
    fn from(error: game::Error) -> Self {
        match error {
            game::Error::Engine(cause) => cause.into(),
            _ => Self::invalid(error),
        }
    }
}

impl From<replay::Error> for Failure {
    fn from(error: replay::Error) -> Self {
        match error {
            replay::Error::Io(cause) => Self::of_io(&cause, &cause),
            replay::Error::Game(cause) => cause.into(),
            _ => Self::invalid(error),
        }
    }
}
