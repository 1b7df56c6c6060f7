//! The tokens that get seats back, kept for a window that is started again. Only the user can read
//! the file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::library::stored;
use net::{MAX_TOKENS, Token};

#[derive(Default, Serialize, Deserialize)]
struct TokenFile {
    version: u32,
    /// The latest first.
    places: Vec<TokenEntry>,
}

#[derive(Serialize, Deserialize)]
struct TokenEntry {
    name: String,
    token: String,
}

/// One player's entries. They go by name, so that two windows on a machine can join one game. They do not go by
/// address, since a game can be resumed at another.
pub(super) struct SeatTokens {
    pub file: PathBuf,
    pub name: String,
    /// The last token that was stored, so that it is written only once.
    pub kept: Option<Token>,
}

impl SeatTokens {
    /// The player's tokens, the latest first.
    pub fn recall(&self) -> Vec<Token> {
        let TokenFile { places, .. } = stored::read(&self.file).unwrap_or_default();
        let own = places.iter().filter(|entry| entry.name == self.name);
        own.filter_map(|entry| entry.token.parse().ok()).collect()
    }

    /// Says why, if a new token could not be kept.
    pub fn keep(&mut self, token: Token) -> Result<(), String> {
        if self.kept.replace(token) == Some(token) {
            return Ok(());
        }
        let TokenFile { mut places, .. } = stored::read(&self.file).unwrap_or_default();
        let token = token.to_string();
        places.retain(|entry| entry.token != token);
        places.truncate(MAX_TOKENS - 1);
        places.insert(0, TokenEntry { name: self.name.clone(), token });
        stored::write_private(&self.file, &TokenFile { version: 1, places })
            .map_err(|error| format!("{}: {error}", self.file.display()))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn tokens_are_kept_where_only_their_owner_can_read_them() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("seats.json");
        let old = r#"{"version": 1, "places": [{"address": "10.0.0.1:7777", "name": "Ann", "token": "1"}]}"#;
        fs::write(&file, old).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
        let mut seat_tokens = SeatTokens { file: file.clone(), name: "Ann".into(), kept: None };
        let [old, new] = ["1", "2"].map(|text| text.parse::<Token>().unwrap());
        seat_tokens.keep(new).unwrap();
        assert_eq!(seat_tokens.recall(), [new, old]);
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
