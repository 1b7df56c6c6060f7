//! Figures about the running pattern, counted off the caller's thread.

use std::time::Duration;

use platform::task::Task;
use platform::time::Instant;

use super::{Status, Tally};
use engine::Snapshot;
use engine::life::{Count, Generations, Point, Rect};

/// Figures that all describe the same moment.
#[derive(Clone, Debug)]
pub struct Statistics {
    /// The [`Status::revision`] that was measured.
    pub revision: u64,
    /// The [`Status::edition`] at that time.
    pub edition: u64,
    /// The [`Status::jumps`] at that time.
    pub jumps: u64,
    pub generation: Generations,
    /// The cells that live, without trails or dying ones.
    pub population: Count,
    pub tally: Option<Tally>,
    pub bounds: Option<Rect>,
    /// If the run is paused on the cells that it began with: the generation of those, and how far they have moved.
    pub repeat: Option<(Generations, Point)>,
    /// In bytes.
    pub memory: usize,
}

impl Statistics {
    fn measure(Status { revision, edition, jumps, snapshot, origin, running, .. }: Status) -> Self {
        let pattern = snapshot.pattern();
        let tally = Tally::of(pattern, snapshot.rule());
        let moved = if running { None } else { shift(&origin, &snapshot) };
        Self {
            revision,
            edition,
            jumps,
            generation: snapshot.generation().clone(),
            population: tally.as_ref().map_or_else(|| pattern.population(), Tally::living),
            tally,
            bounds: pattern.bounds(),
            repeat: moved.map(|shift| (origin.generation().clone(), shift)),
            memory: pattern.store().memory_used(),
        }
    }
}

/// How far a later board's cells are from an earlier one's, if that is all the difference.
fn shift(earlier: &Snapshot, later: &Snapshot) -> Option<Point> {
    if earlier.generation() >= later.generation() || earlier.pattern().is_empty() {
        return None;
    }
    let shift = earlier.pattern().shift_to(later.pattern()).ok()??;
    later.rule().lattice().allows_shift(&shift).then_some(shift)
}

/// Keeps [`Statistics`] up with a runner, without taking much time from it.
#[derive(Default)]
pub struct StatisticsTask {
    count_task: Task<(Statistics, Instant)>,
    latest: Option<Statistics>,
    next_count_at: Option<Instant>,
    /// The memory in use changes during a step, when nothing else does.
    memory_task: Task<usize>,
}

impl StatisticsTask {
    /// During a run, the wait between counts is this many times as long as the last count took.
    const WAIT_FACTOR: u32 = 4;

    /// Collects a finished count and starts the next. Never blocks.
    pub fn update(&mut self, status: &Status) {
        if let Some((statistics, next_count_at)) = self.count_task.poll(Duration::ZERO) {
            self.latest = Some(statistics);
            self.next_count_at = Some(next_count_at);
        }
        let may_count = !status.running || Some(Instant::now()) >= self.next_count_at;
        if may_count && !self.is_current(status) && !self.count_task.is_running() {
            let status = status.clone();
            self.count_task = Task::spawn(async || {
                let started = Instant::now();
                (Statistics::measure(status), Instant::now() + started.elapsed() * Self::WAIT_FACTOR)
            });
        }
        let memory = self.memory_task.poll(Duration::ZERO);
        if status.slow_step().is_some() && !self.memory_task.is_running() {
            if let (Some(latest), Some(memory)) = (&mut self.latest, memory) {
                latest.memory = memory;
            }
            let store = status.snapshot.pattern().store().clone();
            self.memory_task = Task::spawn(async move || store.memory_used());
        }
    }

    /// The last figures counted, which may be a few steps old.
    pub fn latest(&self) -> Option<&Statistics> {
        self.latest.as_ref()
    }

    /// Whether the last figures are those of `status`.
    pub fn is_current(&self, status: &Status) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.revision == status.revision)
    }
}

#[test]
fn a_board_repeats_only_when_it_is_the_first_one_moved() {
    let mut glider = formats::from_str("bo$2bo$3o!").unwrap();
    let start = glider.snapshot();
    let shifts = [0u64, 2, 2, 1 << 40].map(|by| {
        glider.advance(by.into()).unwrap();
        shift(&start, &glider.snapshot())
    });
    let far = (1i64 << 38) + 1;
    assert_eq!(shifts, [None, None, Some(Point::new(1, 1)), Some(Point::new(far, far))]);
}
