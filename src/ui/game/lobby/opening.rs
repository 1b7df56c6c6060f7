//! What comes before a connection, and can take long: looking a name up, or opening a server.

use std::net::SocketAddr;
use std::path::PathBuf;

use super::Door;
use crate::ui::Setup;
use engine::Control;
use game::Game;
use game::replay::Replay;
use net::{HostOptions, Identity, Lobby, Server};

/// The game that is to be hosted.
pub(in crate::ui) enum Source {
    New(Box<game::Setup>),
    /// To go on from its end.
    Recording(PathBuf),
}

/// The way into a net game.
pub(in crate::ui) enum Way {
    Ready(Lobby),
    /// By a server that has yet to be opened.
    Hosting(Source, Door),
}

/// Where to connect, and as whom.
pub(super) struct Opened {
    pub targets: Vec<SocketAddr>,
    pub identity: Identity,
    /// One's own, which is not running yet.
    pub server: Option<Server>,
}

impl Way {
    /// What was typed to join another's game.
    pub(super) fn address(&self) -> Option<&str> {
        match self {
            Self::Ready(Lobby::Join(address, _)) => Some(address.trim()),
            _ => None,
        }
    }

    /// What stops one's own server, and the work of opening it.
    pub(super) fn control(&self) -> Control {
        match self {
            Self::Ready(Lobby::Host(server)) => server.control().clone(),
            _ => Control::default(),
        }
    }

    pub(super) fn open(self, name: String, setup: Setup, control: &Control) -> Result<Opened, String> {
        let server = match self {
            Self::Ready(Lobby::Join(address, identity)) => {
                let targets = net::resolve(&address).map_err(|cause| format!("cannot join {cause}"))?;
                return Ok(Opened { targets, identity: Identity { name, ..identity }, server: None });
            }
            Self::Ready(Lobby::Host(server)) => *server,
            Self::Hosting(source, Door { listen, password, is_open }) => {
                let (address, port) = net::listening_on(&listen)?;
                let (log, game) = source.game(setup, control)?;
                let (control, tuning) = (control.clone(), super::tuning(setup));
                let password = if is_open { String::new() } else { password };
                let options = HostOptions { password, is_open, control, tuning, ..HostOptions::default() };
                Server::open(log, game, options, address, port)?
            }
        };
        let (password, tokens) = (server.host().password().to_owned(), vec![server.host().owner()]);
        let identity = Identity { name, password, tokens, spectator: false };
        Ok(Opened { targets: server.local_addresses(), identity, server: Some(server) })
    }
}

impl Source {
    fn game(self, setup: Setup, control: &Control) -> Result<(Replay, Game), String> {
        let store = setup.store();
        match self {
            Self::New(game) => {
                net::check_size(&game)?;
                let game = Game::new(*game, &store).map_err(|error| error.to_string())?;
                Ok((Replay::new(game.setup().clone()), game))
            }
            Self::Recording(path) => {
                net::resume(&path, &store, control).map_err(|cause| format!("cannot open {cause}"))
            }
        }
    }
}
