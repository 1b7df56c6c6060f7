//! Python's integers as coordinates and counts of any size.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

use crate::errors::{Failure, Result};
use engine::Store;
use engine::life::{Coord, Count, Point, Rect};

/// No coordinate and no generation has more bits.
const MAX_BITS: u64 = 2 * Store::MAX_LEVEL as u64;

/// An `int`, or as an argument anything with `__index__`.
pub struct Integer(pub Coord);

/// A rectangle's x, y, width and height.
pub type Area = (Integer, Integer, Integer, Integer);

impl Integer {
    /// Refuses a negative number. The message calls it `what`.
    pub fn count(self, what: &str) -> Result<Count> {
        self.0.try_into().map_err(|_| Failure::invalid(format!("{what} cannot be negative")))
    }

    /// Refuses a number outside a range. The message calls it `what`.
    pub fn within<T: TryFrom<Coord> + PartialOrd + Display>(
        &self,
        what: &str,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        match T::try_from(self.0.clone()) {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(Failure::invalid(format!("{what} must be from {} to {}", range.start(), range.end()))),
        }
    }
}

impl From<Count> for Integer {
    fn from(count: Count) -> Self {
        Self(count.into())
    }
}

pub fn rect_of((x, y, width, height): Area) -> Result<Rect> {
    Ok(Rect::new(Point::new(x.0, y.0), width.count("a width")?, height.count("a height")?))
}

pub fn area_of(Rect { corner, width, height }: Rect) -> Area {
    (Integer(corner.x), Integer(corner.y), width.into(), height.into())
}

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let py = object.py();
        match object.extract::<i64>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(py) => {}
            small => return small.map(|small| Self(small.into())),
        }
        let int = object.call_method0("__index__")?;
        let bits: u64 = int.call_method0("bit_length")?.extract()?;
        if bits > MAX_BITS {
            return Err(Failure::from(engine::Error::TooLarge).into());
        }
        let signed = [("signed", true)].into_py_dict(py)?;
        let bytes = int.call_method("to_bytes", (bits / 8 + 1, "little"), Some(&signed))?;
        Ok(Self(Coord::from_le_bytes(bytes.cast::<PyBytes>()?.as_bytes())))
    }
}

impl<'py> IntoPyObject<'py> for Integer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(PyInt::new(py, small).into_any());
        }
        let (sign, magnitude) = self.0.into_parts();
        let bytes = PyBytes::new(py, &magnitude.to_le_bytes());
        let int = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
        if sign == dashu_int::Sign::Negative { int.neg() } else { Ok(int) }
    }
}
