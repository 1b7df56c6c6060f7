//! Watching and stopping an advance from another thread.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use platform::time::Instant;

use parking_lot::Mutex;

use super::Error;
use crate::life::Generations;

/// Cancels an advance and tells how far it is. Clones control the same one. Once cancelled it
/// stays so: use a new one for the next advance.
///
/// ```
/// use hashland::engine::{Control, Error};
/// use hashland::life::Generations;
///
/// // Under this rule one cell spreads at random, so the advance would never end.
/// let mut universe = hashland::formats::from_str("x = 1, y = 1, rule = B1(50)/S012345678\no!")?;
/// let control = Control::default();
/// let outcome = std::thread::scope(|scope| {
///     scope.spawn(|| control.cancel());
///     universe.advance_with(Generations::pow2(40), &control)
/// });
/// assert_eq!(outcome, Err(Error::Cancelled));
/// assert!(control.progress() < 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: OnceLock<Instant>,
    progress: Mutex<Progress>,
}

#[derive(Debug, Default)]
struct Progress {
    began: Option<Instant>,
    start: Generations,
    reached: Generations,
    end: Generations,
}

impl Control {
    /// Asks the advance to stop, which it does within 50 ms.
    pub fn cancel(&self) {
        self.0.cancelled.get_or_init(Instant::now);
    }

    /// Whether [`Control::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.get().is_some()
    }

    /// Roughly how much of the advance is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        const STEPS: u16 = 1 << 12;
        let Progress { start, reached, end, .. } = &*self.0.progress.lock();
        match (reached.checked_sub(start), end.checked_sub(start)) {
            (Some(done), Some(all)) if all != Generations::ZERO => {
                f32::from(u16::try_from(done.count() * STEPS / all.count()).unwrap_or(STEPS))
                    / f32::from(STEPS)
            }
            _ => 0.0,
        }
    }

    /// The time since the latest advance began.
    #[doc(hidden)]
    pub fn elapsed(&self) -> Duration {
        self.0.progress.lock().began.map_or(Duration::ZERO, |began| began.elapsed())
    }

    /// Fails if the work has been cancelled.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(super) fn cancelled_for(&self, duration: Duration) -> bool {
        self.0.cancelled.get().is_some_and(|moment| moment.elapsed() > duration)
    }

    pub(super) fn begin(&self, start: &Generations, end: &Generations) {
        let began = Some(Instant::now());
        let progress = Progress { began, start: start.clone(), reached: start.clone(), end: end.clone() };
        *self.0.progress.lock() = progress;
    }

    /// Reports on work that is not counted in generations.
    #[doc(hidden)]
    pub fn report_share(&self, share: f32) {
        const ALL: u64 = 1 << 16;
        self.begin(&Generations::ZERO, &ALL.into());
        self.report(((share * ALL as f32) as u64).into());
    }

    pub(super) fn report(&self, reached: Generations) {
        self.0.progress.lock().reached = reached;
    }
}
