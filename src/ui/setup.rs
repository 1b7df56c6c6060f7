//! How every pattern in the window is to be computed.

use std::num::NonZeroUsize;

use crate::engine::{Engine, Store, Universe};

/// What the command line asked of the engine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub(crate) memory: usize,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) engine: Engine,
}

impl Default for Setup {
    fn default() -> Self {
        Self { memory: Store::default_budget(), threads: None, engine: Engine::Auto }
    }
}

impl Setup {
    /// A store for one more pattern, so that none inherits a full one.
    pub(super) fn store(&self) -> Store {
        Store::new(self.memory)
    }

    pub(super) fn apply(&self, universe: &mut Universe) {
        universe.set_engine(self.engine);
        if let Some(threads) = self.threads {
            universe.set_threads(threads);
        }
    }
}
