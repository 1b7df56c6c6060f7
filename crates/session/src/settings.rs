//! How boards are computed. None of it changes a result.

use std::num::NonZeroUsize;

use engine::{Engine, Store, Universe};
use game::Game;

/// The settings for every pattern and game in the process.
#[derive(Clone, Copy, Debug)]
pub struct EngineSettings {
    store: &'static Store,
    pub threads: Option<NonZeroUsize>,
    pub engine: Engine,
}

impl Default for EngineSettings {
    fn default() -> Self {
        Self::new(Store::default(), None, Engine::Auto)
    }
}

impl EngineSettings {
    /// The store lasts as long as the process.
    pub fn new(store: Store, threads: Option<NonZeroUsize>, engine: Engine) -> Self {
        Self { store: Box::leak(Box::new(store)), threads, engine }
    }

    /// The one store, so that everything shares one memory budget.
    pub fn store(&self) -> Store {
        self.store.clone()
    }

    pub fn apply(&self, universe: &mut Universe) {
        universe.set_engine(self.engine);
        if let Some(threads) = self.threads {
            universe.set_threads(threads);
        }
    }

    pub fn apply_to_game(&self, game: &mut Game) {
        game.set_engine(self.engine);
        if let Some(threads) = self.threads {
            game.set_threads(threads);
        }
    }
}
