//! Files.

pub mod atomic;
pub mod folders;
