//! How every pattern in the window is to be computed.

use std::num::NonZeroUsize;

use engine::{Engine, Store, Universe};

/// What the command line asked of the engine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    store: &'static Store,
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) engine: Engine,
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Store::default(), None, Engine::Auto)
    }
}

impl Setup {
    /// The store lasts as long as the process.
    pub(crate) fn new(store: Store, threads: Option<NonZeroUsize>, engine: Engine) -> Self {
        Self { store: Box::leak(Box::new(store)), threads, engine }
    }

    /// The one store of every pattern and game in the window, so that they share one memory budget.
    pub(super) fn store(&self) -> Store {
        self.store.clone()
    }

    pub(super) fn apply(&self, universe: &mut Universe) {
        universe.set_engine(self.engine);
        if let Some(threads) = self.threads {
            universe.set_threads(threads);
        }
    }
}
