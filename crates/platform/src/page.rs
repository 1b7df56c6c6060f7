//! Messages to and from the scripts of the page, when hashland runs in a browser.
//!
//! A message has a topic and some bytes. A topic is a word, and then a number if it is about one socket or download.
//! `web/src/topics.js` answers them. On a desktop no message is sent, and none arrives.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crate::task;

/// Whether this is the build for a browser.
pub const IS_PAGE: bool = cfg!(target_family = "wasm");

/// The folder that holds the files that the user has picked. A file that is saved there is also downloaded.
pub const USER_FILES: &str = "/files";

/// How often a task looks for the message that it waits for.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "the scripts are reached through imports")]
mod scripts {
    #[link(wasm_import_module = "hashland")]
    unsafe extern "C" {
        fn receive(topic: *const u8, topic_length: usize, bytes: *const u8, length: usize);
        /// Negative if no message waits.
        fn next_length(topic: *const u8, topic_length: usize) -> isize;
        fn copy_next(topic: *const u8, topic_length: usize, to: *mut u8);
    }

    pub fn tell(topic: &str, bytes: &[u8]) {
        // SAFETY: the script only reads the two slices, and does so before it returns.
        unsafe { receive(topic.as_ptr(), topic.len(), bytes.as_ptr(), bytes.len()) }
    }

    pub fn take(topic: &str) -> Option<Vec<u8>> {
        // SAFETY: the script only reads the topic.
        let length = unsafe { next_length(topic.as_ptr(), topic.len()) };
        let mut bytes = vec![0; usize::try_from(length).ok()?];
        // SAFETY: the script writes the message whose length it has just given.
        unsafe { copy_next(topic.as_ptr(), topic.len(), bytes.as_mut_ptr()) };
        Some(bytes)
    }
}

#[cfg(not(target_family = "wasm"))]
mod scripts {
    pub fn tell(_: &str, _: &[u8]) {}

    pub fn take(_: &str) -> Option<Vec<u8>> {
        None
    }
}

/// Sends a message. The scripts handle it before this returns.
pub fn tell(topic: &str, bytes: impl AsRef<[u8]>) {
    scripts::tell(topic, bytes.as_ref());
}

/// The oldest message on a topic, if one waits.
pub fn take(topic: &str) -> Option<Vec<u8>> {
    scripts::take(topic)
}

/// As [`take`], for text.
pub fn take_text(topic: &str) -> Option<String> {
    take(topic).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// Sends a question that the scripts answer at once.
pub fn ask(topic: &str, question: impl AsRef<[u8]>) -> Option<String> {
    tell(topic, question);
    take_text(topic)
}

/// Waits for a message on a topic.
pub async fn next(topic: &str) -> Vec<u8> {
    loop {
        match take(topic) {
            Some(bytes) => return bytes,
            None => task::sleep(POLL_INTERVAL).await,
        }
    }
}

/// A number for a socket or a download, which no other has.
pub fn new_number() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// While one exists, the browser asks before it closes or reloads the page.
pub struct WorkAtRisk(());

impl WorkAtRisk {
    /// Tells the scripts of it.
    pub fn new() -> Self {
        tell("at-risk", "1");
        Self(())
    }
}

impl Drop for WorkAtRisk {
    fn drop(&mut self) {
        tell("at-risk", "-1");
    }
}
