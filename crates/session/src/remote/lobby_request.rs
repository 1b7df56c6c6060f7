//! The ways into a net game.

use std::path::PathBuf;

use engine::Control;
use game::Game;
use game::replay::Replay;
use net::Identity;

use crate::{EngineSettings, Server};

/// The game that is to be hosted.
pub enum Source {
    New(Box<game::Setup>),
    /// To go on from its end.
    Recording(PathBuf),
}

/// Where this window's server listens, and whom it lets in.
#[derive(Clone, Default)]
pub struct HostingOptions {
    pub listen: String,
    pub password: String,
    pub is_open: bool,
}

/// The way into a net game.
pub enum LobbyRequest {
    /// Host on a server that is already listening.
    Server(Box<Server>),
    /// Open a server and host on it.
    Hosting(Source, HostingOptions),
    /// Join another's server, at an address as it was typed.
    Join(String, Identity),
}

impl LobbyRequest {
    /// What was typed to join another's game.
    pub fn address(&self) -> Option<&str> {
        if let Self::Join(address, _) = self { Some(address.trim()) } else { None }
    }
}

impl Source {
    /// The log so far, and the game at its end.
    pub async fn open(self, settings: EngineSettings, control: &Control) -> Result<(Replay, Game), String> {
        match self {
            Self::New(setup) => {
                net::check_size(&setup)?;
                let game = Game::new(*setup, &settings.store()).map_err(|error| error.to_string())?;
                Ok((Replay::new(game.setup().clone()), game))
            }
            Self::Recording(path) => crate::resume(&path, settings, control).await,
        }
    }
}
