//! What goes wrong with a file, and where.

use std::{fmt, io};

use engine::life::ParseRuleError;

/// A file that could not be read or written. It prints as `ship.rle:3: unknown rule "B3/S2x"…`.
///
/// ```
/// use hashland::formats::{self, ErrorKind};
///
/// let error = formats::from_str("#N Ship\nx = 3, y = 1, rule = B3/S2x\n3o!").unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::Rule(_)));
/// assert_eq!(error.line(), Some(2));
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    file: Option<String>,
    /// The file that the line is in, if `file` only refers to it or contains it.
    inner_file: Option<String>,
    line: Option<u64>,
    kind: ErrorKind,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes could not be read, unzipped or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file's rule is not one that we run.
    #[error(transparent)]
    Rule(#[from] ParseRuleError),
    /// The engine cannot hold or run the pattern.
    #[error(transparent)]
    Engine(#[from] engine::Error),
    /// The text breaks the rules of its format.
    #[error("{0}")]
    Malformed(String),
    /// The file is in no format that we know, or the format cannot hold the pattern.
    #[error("{0}")]
    Unsupported(String),
    /// A zip file holds these patterns, and [`crate::ReadOptions::with_entry`] did not name one of them.
    #[error("name one of the {} patterns in the zip file", .0.len())]
    Choice(Vec<String>),
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    #[cold]
    pub(super) fn malformed(message: impl Into<String>) -> Self {
        ErrorKind::Malformed(message.into()).into()
    }

    /// An error that quotes the start of the offending text.
    #[cold]
    pub(super) fn expected(what: &str, found: &[u8]) -> Self {
        let found = String::from_utf8_lossy(&found[..found.len().min(60)]);
        Self::malformed(format!("expected {what}, found {found:?}"))
    }

    pub(super) fn unsupported(message: impl Into<String>) -> Self {
        ErrorKind::Unsupported(message.into()).into()
    }

    #[doc(hidden)]
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(name.to_owned());
        self
    }

    /// Names the rule file, or the file inside a zip file, that is at fault. The first name that is given stays.
    pub(super) fn in_inner_file(mut self, name: &str) -> Self {
        self.0.inner_file.get_or_insert_with(|| name.replace(char::is_control, " "));
        self
    }

    /// Whether the fault is in another file than the pattern's.
    pub(super) fn has_inner_file(&self) -> bool {
        self.0.inner_file.is_some()
    }

    pub(super) fn at(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Adds the line that was being read, if the text is malformed and the error has no line yet.
    pub(super) fn near(self, line: u64) -> Self {
        let textual = matches!(self.kind(), ErrorKind::Malformed(_));
        if textual && self.line().is_none() { self.at(line) } else { self }
    }
}

impl<T: Into<ErrorKind>> From<T> for Error {
    fn from(kind: T) -> Self {
        Self(Box::new(Details { file: None, inner_file: None, line: None, kind: kind.into() }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(file), Some(_)) = (&self.0.file, &self.0.inner_file) {
            write!(f, "{file}: ")?;
        }
        match (self.0.inner_file.as_ref().or(self.0.file.as_ref()), self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        self.0.kind.fmt(f)
    }
}

impl std::error::Error for Error {}
