//! All that differs between a desktop and a browser. It knows nothing of Life.
//!
//! No other crate below the window starts a thread or a process, reads a clock or maps memory by itself. The
//! exceptions are the TCP transport's thread, and the engine's page for a rule's machine code.

#![warn(missing_docs)]

pub mod files;
pub mod http;
pub mod memory;
pub mod page;
pub mod process;
pub mod sound;
pub mod task;
pub mod threads;
pub mod time;
