//! Figures about the running pattern, counted off the caller's thread.

use std::time::{Duration, Instant};

use super::{Background, Status, Tally};
use crate::life::{Count, Generations, Rect};

/// Figures that all describe the same moment.
#[derive(Clone, Debug)]
pub(crate) struct Statistics {
    /// The [`Status::revision`] that was measured.
    pub(crate) revision: u64,
    /// The [`Status::edition`] at that time.
    pub(crate) edition: u64,
    pub(crate) generation: Generations,
    /// The cells that live, without trails or dying ones.
    pub(crate) population: Count,
    pub(crate) tally: Option<Tally>,
    pub(crate) bounds: Option<Rect>,
    /// In bytes.
    pub(crate) memory: usize,
}

impl Statistics {
    fn measure(Status { revision, edition, snapshot, .. }: Status) -> Self {
        let pattern = snapshot.pattern();
        let tally = Tally::of(pattern, snapshot.rule().family());
        Self {
            revision,
            edition,
            generation: snapshot.generation().clone(),
            population: tally.as_ref().map_or_else(|| pattern.population(), Tally::living),
            tally,
            bounds: pattern.bounds(),
            memory: pattern.store().memory_used(),
        }
    }
}

/// Keeps [`Statistics`] up with a runner, without taking much time from it.
pub(crate) struct Surveyor {
    counter: Background<Status, (Statistics, Instant)>,
    latest: Option<Statistics>,
    rested_at: Instant,
}

impl Surveyor {
    /// During a run, the counter rests this many times as long as the last count took.
    const REST: u32 = 4;

    pub(crate) fn new() -> Self {
        let counter = Background::new(|status| {
            let started = Instant::now();
            let statistics = Statistics::measure(status);
            (statistics, Instant::now() + started.elapsed() * Self::REST)
        });
        Self { counter, latest: None, rested_at: Instant::now() }
    }

    /// Collects a finished count and starts the next. Never blocks.
    pub(crate) fn update(&mut self, status: &Status) {
        if let Some((statistics, rested_at)) = self.counter.collect(Duration::ZERO) {
            (self.latest, self.rested_at) = (Some(statistics), rested_at);
        }
        if !self.is_current(status) && (!status.running || Instant::now() >= self.rested_at) {
            self.counter.ask(status.clone());
        }
    }

    /// The last figures counted, which may be a few steps old.
    pub(crate) fn latest(&self) -> Option<&Statistics> {
        self.latest.as_ref()
    }

    /// Whether the last figures are those of `status`.
    pub(crate) fn is_current(&self, status: &Status) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.revision == status.revision)
    }
}
