//! Changing the board by hand: figures to draw, clips to move and paste, and clips as text.

mod clip;
mod figure;
mod text;

#[cfg(test)]
mod tests;

pub(crate) use clip::{Clip, PasteMode};
pub(crate) use figure::{Brush, Figure, Shape};
pub(crate) use text::{Copied, Parcel};

use crate::engine::{Error, Universe};

/// Turns colours on, which changes no birth or death, so that coloured cells keep theirs.
fn allow_colors(universe: &mut Universe) -> Result<(), Error> {
    if universe.rule().has_colors() {
        return Ok(());
    }
    universe.set_rule(universe.rule().clone().with_colors(true))
}
