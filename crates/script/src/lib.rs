//! Runs Golly's Python scripts on hashland's boards.
