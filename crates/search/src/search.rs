//! Sharing soups among threads, and adding up what they find.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use engine::Control;
use explore::identify::Names;
use parking_lot::Mutex;
use platform::task::{Task, checkpoint};
use platform::time::Instant;

use crate::settle::SoupRunner;
use crate::{Census, Error, Settings, board};

/// A thread takes about as many soups at a time as it can run in this time.
const BATCH_TIME: Duration = Duration::from_millis(20);

/// A search that runs in the background. Dropping it stops it.
pub struct Search {
    job: Arc<Job>,
    workers: Vec<Task<Result<(), Error>>>,
}

/// What the threads share.
struct Job {
    settings: Settings,
    names: OnceLock<Arc<Names>>,
    /// The first soup that no thread has taken.
    next: AtomicU64,
    end: u64,
    threads: u64,
    results: Mutex<Results>,
}

struct Results {
    census: Census,
    /// Batches that were finished before an earlier one, by their first soup.
    early: BTreeMap<u64, Census>,
}

impl Search {
    /// Begins to add a number of soups to a census, on some threads or else on one for each core.
    pub fn start(census: Census, soups: u64, threads: Option<NonZeroUsize>) -> Self {
        Self::start_threads(census, soups, threads, 0)
    }

    /// Does a whole search, with the calling thread as one of its threads.
    #[doc(hidden)]
    pub async fn run(census: Census, soups: u64, threads: NonZeroUsize) -> Result<Census, Error> {
        let mut search = Self::start_threads(census, soups, Some(threads), 1);
        search.job.work().await?;
        for worker in std::mem::take(&mut search.workers) {
            worker.join().await.unwrap_or(Err(Error::Thread))?;
        }
        Ok(search.census())
    }

    /// Starts all of a search's threads but so many, which the caller supplies.
    fn start_threads(census: Census, soups: u64, threads: Option<NonZeroUsize>, supplied: u64) -> Self {
        let first = census.soups().end;
        let job = Arc::new(Job {
            settings: census.settings().clone(),
            names: OnceLock::new(),
            next: first.into(),
            end: first.saturating_add(soups),
            threads: soups.min(threads.unwrap_or_else(platform::threads::cores).get() as u64),
            results: Mutex::new(Results { census, early: BTreeMap::new() }),
        });
        let spawn = |_| {
            let job = Arc::clone(&job);
            Task::spawn(async move || job.work().await)
        };
        Self { workers: (supplied..job.threads).map(spawn).collect(), job }
    }

    /// Waits for the search to end, or for about `timeout`, and says whether it has ended.
    pub fn wait(&mut self, mut timeout: Duration) -> Result<bool, Error> {
        for worker in self.workers.iter_mut().filter(|worker| worker.is_running()) {
            worker.poll_or(std::mem::take(&mut timeout), || Some(Err(Error::Thread))).transpose()?;
        }
        Ok(!self.workers.iter().any(Task::is_running))
    }

    /// How many soups the census has so far.
    pub fn soup_count(&self) -> u64 {
        self.job.results.lock().census.soup_count()
    }

    /// A copy of the census so far. It has no gaps, so it is the census of a search that ends at the same soup.
    pub fn census(&self) -> Census {
        self.job.results.lock().census.clone()
    }

    /// Waits until the search ends or the control is cancelled, and gives the census.
    pub fn finish(mut self, control: &Control) -> Result<Census, Error> {
        while !self.wait(BATCH_TIME)? && !control.is_cancelled() {}
        Ok(self.census())
    }
}

impl Job {
    async fn work(&self) -> Result<(), Error> {
        let rule = self.settings.rule();
        let names = Arc::clone(self.names.get_or_init(|| Arc::new(Names::new(rule))));
        let mut runner =
            SoupRunner::new(&self.settings, [board::for_rule(rule)?, board::for_rule(rule)?], names);
        let mut size = 1;
        while let Some(soups) = self.take(size) {
            let began = Instant::now();
            let mut batch = Census::new(self.settings.clone(), soups.start);
            for number in soups {
                batch.push(runner.run(&self.settings.soup_cells(number)).await?.as_deref());
                checkpoint().await;
            }
            size = if began.elapsed() < BATCH_TIME { 2 * batch.soup_count() } else { size.div_ceil(2) };
            self.results.lock().add(batch)?;
        }
        Ok(())
    }

    /// The next soups, if any are left. Near the end it gives fewer, so that all threads end together.
    fn take(&self, most: u64) -> Option<Range<u64>> {
        let end_from = |start: u64| start + most.min((self.end - start).div_ceil(self.threads));
        let advance = |start: u64| (start < self.end).then(|| end_from(start));
        let start = self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
        Some(start..end_from(start))
    }
}

impl Results {
    fn add(&mut self, batch: Census) -> Result<(), Error> {
        self.early.insert(batch.soups().start, batch);
        while let Some(batch) = self.early.remove(&self.census.soups().end) {
            self.census.append(batch)?;
        }
        Ok(())
    }
}
