//! A game in progress: local, hosted, joined, scripted or replayed.
//!
//! One loop, [`run_game`], asks the bots and plays the turns of them all. A [`Driver`] says where the actions come from
//! and where the results go. A window holds a [`Session`], which runs that loop in the background.

mod game_loop;
pub mod library;
mod local;
pub mod names;
mod peer;
pub mod planning;
mod recording;
pub mod remote;
mod session;
mod settings;

pub use game_loop::{Driver, Request, run_game};
pub use local::Local;
pub use peer::{ClientHandle, Peer, Server};
pub use recording::{NetRecorder, open_playback, resume};
pub use session::{Network, Presence, Sequel, Session, Status, Update};
pub use settings::EngineSettings;
