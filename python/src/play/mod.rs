//! The strategy game, for bots that are written in Python.

mod action;
mod bot;
mod events;
mod recorder;
mod setup;
mod state;

pub use action::Action;
pub use bot::BuiltInBot;
pub use recorder::Recorder;
pub use state::Game;
