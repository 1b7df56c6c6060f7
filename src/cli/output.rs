//! Printing that survives a closed pipe, where `println!` would panic.

use std::fmt::Display;
use std::io::{self, Write};

use super::Failure;
use game::replay::is_unprintable;

/// Prints a result. A reader that has left, as `head` does, is no failure.
pub(super) fn print(result: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match writeln!(out, "{result}").and_then(|()| out.flush()) {
        Err(error) if !reader_left(&error) => Err(format!("standard output: {error}").into()),
        _ => Ok(()),
    }
}

pub(super) fn reader_left(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Prints `label: message` to standard error. If that fails, there is nowhere left to say so.
pub(super) fn tell(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {}", escaped(&message.to_string()));
}

/// Text in which the characters that would control a terminal are spelt out, such as `\u{1b}`.
pub(super) fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
