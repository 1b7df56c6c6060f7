//! The tokens that get seats back, kept for a window that is started again.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::net::Token;
use crate::ui::game::library::stored;

const MAX_PLACES: usize = 32;

#[derive(Default, Serialize, Deserialize)]
struct Places {
    version: u32,
    /// The latest first.
    places: Vec<Place>,
}

#[derive(Serialize, Deserialize)]
struct Place {
    address: String,
    name: String,
    token: String,
}

/// One player's entry. It goes by name too, so that two windows on a machine can join one game.
pub(super) struct Locker {
    pub file: PathBuf,
    /// All that the typed address stands for, so that its spelling does not matter.
    pub addresses: Vec<String>,
    pub name: String,
    /// The last token that it was handed.
    pub kept: Option<Token>,
}

impl Locker {
    fn is_for(&self, place: &Place) -> bool {
        self.addresses.contains(&place.address) && place.name == self.name
    }

    pub fn recall(&self) -> Option<Token> {
        let Places { places, .. } = stored::read(&self.file).ok()?;
        places.iter().find(|place| self.is_for(place))?.token.parse().ok()
    }

    /// Says why, if a new token could not be kept.
    pub fn keep(&mut self, token: Token) -> Result<(), String> {
        if self.kept.replace(token) == Some(token) {
            return Ok(());
        }
        let Places { mut places, .. } = stored::read(&self.file).unwrap_or_default();
        places.retain(|place| !self.is_for(place));
        places.truncate(MAX_PLACES - 1);
        let (address, name) = (self.addresses.first().cloned().unwrap_or_default(), self.name.clone());
        places.insert(0, Place { address, name, token: token.to_string() });
        stored::write(&self.file, &Places { version: 1, places })
            .map_err(|error| format!("{}: {error}", self.file.display()))
    }
}
