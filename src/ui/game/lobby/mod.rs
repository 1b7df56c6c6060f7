//! Net play in the window: the forms that host and join a game, and the lobby where players wait.

mod forms;
mod invitation;
mod lobby_settings;
#[cfg_attr(target_family = "wasm", path = "nearby_page.rs")]
mod nearby;
mod room;
mod seats;

pub(in crate::ui) use forms::JoinForm;
pub(super) use forms::{RehostDialog, show_hosting_options};
pub(in crate::ui) use room::LobbyScreen;

#[cfg(not(target_family = "wasm"))]
const NETWORK: &dyn net::Network = &net::Tcp;
#[cfg(target_family = "wasm")]
const NETWORK: &dyn net::Network = &net::Browser;
