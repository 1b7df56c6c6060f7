//! Net play in the window: the forms that host and join a game, and the lobby where players wait.

mod forms;
mod invitation;
mod room;
mod seats;
mod terms;

pub(super) use forms::{JoinForm, RehostDialog, show_hosting_options};
pub(in crate::ui) use room::LobbyScreen;
