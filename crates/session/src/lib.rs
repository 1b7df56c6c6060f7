//! A game in progress: local, hosted, joined, scripted or replayed.
//!
//! One loop, [`run_game`], asks the bots and plays the turns of them all. A [`Driver`] says where the actions come from
//! and where the results go. A window holds a [`Session`], which runs that loop in the background.

pub mod animation;
mod endpoint;
pub mod film;
mod game_loop;
pub mod game_plan;
pub mod library;
pub mod link;
mod local;
pub mod names;
mod peer;
pub mod planning;
mod recording;
pub mod remote;
pub mod scores;
mod server;
mod session;
mod settings;
mod update;
pub mod viewing;
pub mod wording;

pub use game_loop::{Driver, Request, run_game};
pub use local::Local;
pub use peer::{ClientHandle, Peer};
pub use recording::{NetRecorder, open_playback, resume};
pub use server::Server;
pub use session::{NetStatus, NextSession, Presence, Rematch, Session, Status};
pub use settings::EngineSettings;
pub use update::Update;
