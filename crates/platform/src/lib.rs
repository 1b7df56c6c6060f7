//! What differs between a desktop and a browser: files and large allocations. It knows nothing of Life.

pub mod files;
pub mod memory;
