//! Net play in the window: the forms that host and join a game, and the lobby in which it gathers.

mod forms;
mod invitation;
mod room;
mod seats;
mod terms;

pub(super) use forms::{JoinForm, Onward, show_hosting_options};
pub(in crate::ui) use room::Room;
pub(super) use session::remote::{Connection, HostingOptions, LobbyRequest, News, Source};
