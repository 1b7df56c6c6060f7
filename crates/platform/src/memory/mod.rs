//! Large allocations, and how much memory there is for them.

mod arena;
mod heap;
mod limit;

pub use arena::{Arena, prefetch};
pub use heap::release_large_blocks;
pub use limit::limit;
