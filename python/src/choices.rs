//! Arguments that name one of several choices.

use crate::errors::{Failure, Result};

/// The choice that has a name. An error calls it a `what`, and lists the names.
pub fn named<'a, T>(
    what: &str,
    name: &str,
    choices: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T> {
    if let Some((_, choice)) = choices.clone().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
    {
        return Ok(choice);
    }
    let names: Vec<&str> = choices.into_iter().map(|(known, _)| known).collect();
    Err(Failure::invalid(format!("unknown {what} {name:?}; expected one of {}", names.join(", "))))
}
