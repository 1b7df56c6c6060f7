//! Every integration test, in one binary so that there is one link.

mod bots;
mod byte_rules;
mod challenges;
mod commands;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod editing;
mod families;
mod files;
mod frontier;
mod fuzzy;
mod game_rules;
mod golden;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod lost_work;
mod matches;
mod memory;
mod naive;
#[cfg(unix)]
mod network;
mod one_thread;
mod raster;
mod render;
mod replay_gif;
mod replays;
mod scripts;
mod search;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod soak;
mod stepping;
mod tiles;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
