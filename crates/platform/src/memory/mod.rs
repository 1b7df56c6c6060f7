//! Large allocations, and how much memory there is for them.

mod arena;
mod heap;
#[cfg(not(target_family = "wasm"))]
mod limit;
#[cfg_attr(target_family = "wasm", path = "pages_wasm.rs")]
mod pages;

pub use arena::{Arena, HAS_PREFETCH, prefetch};
pub use heap::release_large_blocks;
#[cfg(not(target_family = "wasm"))]
pub use limit::limit;
pub use pages::populate;

/// The bytes that the page may have, which its scripts choose by the size of the device.
#[cfg(target_family = "wasm")]
pub fn limit() -> Option<u64> {
    crate::page::ask("memory", "")?.parse().ok()
}
