//! What passes between the window and the task that runs its client.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{ClientHandle, Update};
use engine::Control;
use game::{Game, Seat};
use net::{Client, Member, Roster};

pub enum ConnectionEvent {
    /// The lobby is open for this game: the first, a changed one, or a rematch.
    Welcomed(Box<game::Setup>),
    Game(Box<Update>),
}

impl From<Update> for ConnectionEvent {
    fn from(update: Update) -> Self {
        Self::Game(Box::new(update))
    }
}

/// The client's state when it sent its latest report.
#[derive(Clone, Default, PartialEq)]
pub struct View {
    pub roster: Roster,
    pub me: Option<Member>,
    pub waiting_for: Vec<Seat>,
    pub is_in_step: bool,
    pub is_host_silent: bool,
    pub recording: Option<PathBuf>,
    /// The game's code, if it has one and this window knows it.
    pub code: Option<String>,
    pub(super) is_leaping: bool,
    pub(super) seat_to_act: Option<Seat>,
    pub(super) in_flight: u32,
    /// How many of the window's actions the client had been handed.
    pub(super) actions_received: u64,
}

impl View {
    pub(super) fn of(client: &Client, recording: Option<PathBuf>, controls: &ClientControls) -> Self {
        Self {
            roster: client.roster().clone(),
            me: client.me().cloned(),
            waiting_for: client.waiting_for().collect(),
            is_in_step: client.is_in_step(),
            is_host_silent: client.is_host_silent(),
            recording,
            code: client.code(),
            is_leaping: client.is_leaping(),
            seat_to_act: client.seat_to_act(),
            in_flight: client.in_flight(),
            actions_received: controls.actions_received.load(Ordering::Relaxed),
        }
    }
}

pub(super) enum Report {
    /// The client has started. The addresses are those to share, if this window hosts.
    Started(ClientHandle, Vec<SocketAddr>),
    State(View, Option<ConnectionEvent>),
    /// A moment that this window missed.
    Passed(Box<Game>),
}

/// Where a window keeps things.
pub struct Files {
    /// The first game's recording, if it is not to be among the `games`.
    pub record: Option<PathBuf>,
    pub games: PathBuf,
    pub tokens: PathBuf,
}

/// The state that the window shares with the client's task.
#[derive(Clone, Default)]
pub(super) struct ClientControls {
    /// Cancelled when the window has no more use for the game. That stops one's own server.
    pub shutdown: Control,
    /// Cancels the client's leap, when the player leaves.
    pub leaping: Control,
    /// How many of the window's actions the client has been handed.
    pub actions_received: Arc<AtomicU64>,
}
