//! Giving freed memory back to the system.
//!
//! An [`Arena`](super::Arena) does so by itself. But once glibc has seen a large block freed, it keeps tens of
//! MiB for each thread. In a process that lives long and starts many, that adds up beside the budget.
#![allow(unsafe_code)]

/// Fixes glibc's mmap threshold at its initial value, so that a freed large block goes back to the system.
pub fn release_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets, under the allocator's lock, which later allocations get a mapping of their own.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
