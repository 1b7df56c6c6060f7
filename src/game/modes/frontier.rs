//! Frontier conquest: one unbounded plane, on which each level raises strongholds.

use super::Stage;
use crate::engine::Universe;
use crate::game::state::Table;
use crate::game::{Error, Settings, Setup};
use crate::life::Grid;

pub(in crate::game) fn settings() -> Settings {
    Settings { generation_limit: 0, ..Settings::default() }.with_arena(Grid::Plane)
}

pub(super) fn stage(_: &Setup, _: u32, _: &Universe, _: Option<&Table>) -> Result<Stage, Error> {
    Err(Error::Setup("the frontier has no levels yet".into()))
}
