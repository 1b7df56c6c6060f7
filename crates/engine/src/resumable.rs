//! Advances and edits that run a little at a time.

use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use platform::task::{self, Work};

use crate::life::Generations;
use crate::tree::{EditProgress, Fault, Nodes, Tree};
use crate::{Control, Error, Pattern, Universe};

/// An advance that has been begun. Dropping it leaves the universe at a whole generation on the way.
///
/// ```
/// use std::time::Duration;
///
/// let mut universe = hashland::formats::from_str("bo$3bo$2o2b3o!")?;
/// let mut advance = universe.begin_advance(5206.into());
/// while !advance.run_for(Duration::from_millis(1))? {
///     println!("{:.0}%", 100.0 * advance.control().progress());
/// }
/// drop(advance);
/// assert_eq!(universe.population(), 633u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Advance<'a> {
    work: Work<'a, Result<(), Error>>,
    control: Control,
    outcome: Option<Result<(), Error>>,
}

impl Universe {
    /// Begins an advance, to be run a little at a time.
    pub fn begin_advance(&mut self, by: Generations) -> Advance<'_> {
        let control = Control::default();
        let work_control = control.clone();
        let work = Work::new(async move { self.advance_async(by, &work_control).await });
        Advance { work, control, outcome: None }
    }
}

impl Advance<'_> {
    /// Works for about `budget`, on all of the universe's threads. Returns whether the advance is done.
    pub fn run_for(&mut self, budget: Duration) -> Result<bool, Error> {
        self.outcome = self.outcome.take().or_else(|| self.work.run_for(budget));
        self.outcome.clone().transpose().map(|done| done.is_some())
    }

    /// Tells how far it is, and cancels it.
    pub fn control(&self) -> &Control {
        &self.control
    }
}

impl fmt::Debug for Advance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advance").field("control", &self.control).finish_non_exhaustive()
    }
}

/// What earlier attempts at a paused edit have done, so that the next attempt need not repeat it.
#[derive(Default)]
struct Journal {
    /// The results of the whole-tree operations that are finished, in order.
    finished: Vec<Pattern>,
    /// How many operations the current attempt has called.
    called: usize,
    /// The operation that is under way.
    current: EditProgress,
    is_paused: bool,
}

thread_local! {
    static JOURNAL: RefCell<Option<Journal>> = const { RefCell::new(None) };
}

/// Runs `edit` so that it can pause, and be watched and cancelled through `control`.
///
/// When the time is up, the operation on a pattern that is under way fails, and `edit` is later called again. Its
/// operations then go on from where they were. So `edit` must call the same ones each time, and leave no other trace.
#[doc(hidden)]
pub async fn edit_resumably<T>(
    control: &Control,
    mut edit: impl FnMut() -> Result<T, Error>,
) -> Result<T, Error> {
    let mut journal = Journal::default();
    loop {
        control.check()?;
        JOURNAL.set(Some(Journal { called: 0, is_paused: false, ..journal }));
        let outcome = edit();
        journal = JOURNAL.take().unwrap_or_default();
        if !journal.is_paused {
            return outcome;
        }
        control.report_share(journal.current.share());
        task::pause().await;
    }
}

impl Pattern {
    /// As [`Pattern::edit`], for an operation that may visit the whole tree, and so may have to pause.
    pub(crate) fn rebuild(
        &self,
        mut operation: impl FnMut(&mut Nodes, Tree, &mut EditProgress) -> Result<Tree, Fault> + Send,
    ) -> Result<Self, Error> {
        let Some(mut journal) = JOURNAL.take() else {
            return self.edit(|nodes, tree| operation(nodes, tree, &mut EditProgress::default()));
        };
        let outcome = match journal.finished.get(journal.called) {
            _ if journal.is_paused => Err(Error::Cancelled),
            Some(pattern) => Ok(pattern.clone()),
            None => {
                let progress = &mut journal.current;
                let pause_at = task::slice_end();
                // A collection between two attempts would move the nodes that the first one recorded.
                let outcome = self.store().build_or_resume(self, progress.has_begun(), |nodes| {
                    progress.resume(nodes, pause_at);
                    let tree = operation(nodes, self.tree(nodes), progress)?;
                    self.store().keep_shrunk(nodes, tree)
                });
                journal.is_paused = matches!(outcome, Err(Error::Cancelled));
                if let Ok(pattern) = &outcome {
                    journal.finished.push(pattern.clone());
                }
                if !journal.is_paused {
                    journal.current = EditProgress::default();
                }
                outcome
            }
        };
        journal.called += usize::from(outcome.is_ok());
        JOURNAL.set(Some(journal));
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Point, Rect, State, Transform};
    use crate::{Blend, Engine, Store, samples};

    /// The result, and how often the work paused when it had no time at all.
    fn in_pieces<T>(work: impl Future<Output = T>, mut between: impl FnMut()) -> (T, u32) {
        let mut work = Work::new(work);
        let mut pauses = 0;
        loop {
            if let Some(result) = work.run_for(Duration::ZERO) {
                return (result, pauses);
            }
            between();
            pauses += 1;
        }
    }

    #[test]
    fn an_advance_in_pieces_gives_the_same_cells_while_other_rules_run_in_between() {
        for (rule, engine) in
            [("B2/S", Engine::HashLife), ("B2/S", Engine::Tiles), ("B2/S:T300,300", Engine::Auto)]
        {
            let store = Store::new(32 << 20);
            let mut universe = samples::universe(samples::ACORN, rule, &store);
            let copy = universe.pattern().copied_to(&Store::default()).unwrap();
            let mut whole = Universe::new(copy, universe.rule().clone()).unwrap();
            whole.advance(700.into()).unwrap();
            universe.set_engine(engine);
            universe.force_threads(2.try_into().unwrap());
            let others = || {
                for rule in ["Life", "HighLife"] {
                    samples::work(&mut samples::universe(samples::ACORN, rule, &store), "2");
                }
            };
            let (outcome, pauses) =
                in_pieces(universe.advance_async(700.into(), &Control::default()), others);
            assert!(outcome.is_ok() && pauses > 3, "{rule}: {pauses} pauses");
            assert_eq!(universe.pattern(), whole.pattern(), "{rule}");
        }
    }

    #[test]
    fn an_edit_in_pieces_gives_the_same_cells_even_if_the_nodes_move_and_can_be_cancelled() {
        let store = Store::default();
        let mut universe = samples::universe(samples::ACORN, "B2/S", &store);
        universe.advance(1500.into()).unwrap();
        let board = universe.pattern();
        let edit = || {
            let turned = board.transformed(Transform::RotateLeft)?.translated(&Point::new(3, 5))?;
            turned.combined(board, Blend::Xor)?.filled(&Rect::new(Point::default(), 99u8, 99u8), State::ALIVE)
        };
        let control = Control::default();
        let (in_parts, pauses) = in_pieces(edit_resumably(&control, edit), || ());
        assert!(pauses > 3 && control.progress() > 0.0, "{pauses} pauses");
        assert_eq!(in_parts, edit());
        assert_eq!(in_pieces(edit_resumably(&control, edit), || store.collect()).0, edit());
        let cancelled = in_pieces(edit_resumably(&control, edit), || control.cancel());
        assert_eq!(cancelled, (Err(Error::Cancelled), 1));
    }
}
