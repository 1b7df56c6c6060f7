//! The Python package of hashland.
