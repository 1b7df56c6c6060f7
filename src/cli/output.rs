//! Printing that survives a closed pipe, where `println!` would panic.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::Failure;
use game::replay::is_unprintable;

/// Prints a result. It is not an error if the reader has closed the pipe, as `head` does.
pub(super) fn print(result: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match writeln!(out, "{result}").and_then(|()| out.flush()) {
        Err(error) if !is_closed_pipe(&error) => Err(format!("standard output: {error}").into()),
        _ => Ok(()),
    }
}

/// Prints a report as JSON or as text.
pub(super) fn print_report(report: &(impl Display + Serialize), json: bool) -> Result<(), Failure> {
    print(if json { serde_json::to_string(report)? } else { report.to_string() })
}

/// A message that names a file and what is wrong with it.
pub(super) fn file_error(path: &Path, cause: impl Display) -> String {
    format!("{}: {cause}", path.display())
}

pub(super) fn is_closed_pipe(error: &io::Error) -> bool {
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
