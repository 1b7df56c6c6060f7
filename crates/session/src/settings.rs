//! How boards are computed, and where their rules are found.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use engine::{Engine, Store, Universe};
use formats::ReadOptions;
use game::Game;

/// The settings for every pattern and game in the process.
#[derive(Clone, Copy, Debug)]
pub struct EngineSettings {
    store: &'static Store,
    pub threads: Option<NonZeroUsize>,
    pub engine: Engine,
    /// The folders with `.rule` files that the user has named.
    pub rule_dirs: &'static [PathBuf],
}

impl Default for EngineSettings {
    fn default() -> Self {
        Self::new(Store::default(), None, Engine::Auto)
    }
}

impl EngineSettings {
    /// The store lasts as long as the process.
    pub fn new(store: Store, threads: Option<NonZeroUsize>, engine: Engine) -> Self {
        Self { store: Box::leak(Box::new(store)), threads, engine, rule_dirs: &[] }
    }

    /// The one store, so that everything shares one memory budget.
    pub fn store(&self) -> Store {
        self.store.clone()
    }

    /// For reading a pattern into the store.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions::new(self.store()).with_rule_dirs(self.rule_dirs)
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
