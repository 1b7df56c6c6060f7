//! Net play in the window: the forms that host and join a game, and the lobby in which it gathers.

mod connection;
mod forms;
mod invitation;
mod opening;
mod relay;
mod room;
mod seats;
mod sitting;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;

pub(super) use connection::{Connection, News};
pub(super) use forms::{Door, JoinForm, Onward};
pub(super) use opening::{Source, Way};
pub(super) use room::Room;

use std::path::PathBuf;

use crate::ui::{Screen, Setup};
use net::{Lobby, Tuning};

fn tuning(computing: Setup) -> Tuning {
    Tuning { engine: computing.engine, threads: computing.threads }
}

/// The lobby that the command line asked for. Without a name, the player goes by the remembered one.
pub(in crate::ui) fn open(
    lobby: Lobby,
    name: String,
    record: Option<PathBuf>,
    setup: Setup,
) -> Box<dyn Screen> {
    Box::new(Room::new(Way::Ready(lobby), setup).named(name).recorded(record))
}
