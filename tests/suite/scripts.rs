//! Golly scripts, run by `hashland script`.
