//! Net play in the window: the forms that host and join a game, and the lobby in which it gathers.

mod forms;
mod invitation;
mod room;
mod seats;
mod terms;

pub(super) use forms::{JoinForm, Onward, show_hosting_options};
pub(super) use room::Room;
pub(super) use session::remote::{Connection, HostingOptions, News, Source, Way};

use std::path::PathBuf;

use crate::ui::{EngineSettings, Screen};

/// The lobby that the command line asked for. Without a name, the player goes by the remembered one.
pub(in crate::ui) fn open(
    way: Way,
    name: String,
    record: Option<PathBuf>,
    settings: EngineSettings,
) -> Box<dyn Screen> {
    Box::new(Room::new(way, settings).named(name).recorded(record))
}
