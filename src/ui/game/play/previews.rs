//! Works out in the background what a move would lead to (its outlook), for the play screen to show.

use std::cmp::Ordering;
use std::time::Duration;

use egui::{Color32, Context};

use crate::ui::theme;
use game::{Game, Square};
use platform::task::Task;
use session::planning::outlook::{self, Outlook, Plan};

const MAX_LEAP: u64 = 1024;

pub(super) struct Previews {
    /// The outlook of hatching the seeds that are planted.
    pub(super) on_hatch: OutlookTask,
    /// The outlook of the seed or the blueprint that is under the pointer.
    pub(super) on_click: OutlookTask,
    pub(super) best_squares: OutlookTask<Vec<Square>>,
}

impl Previews {
    pub(super) fn new() -> Self {
        Self {
            on_hatch: OutlookTask::new(Outlook::of),
            on_click: OutlookTask::new(Outlook::of),
            best_squares: OutlookTask::new(outlook::best_squares),
        }
    }
}

/// A turn, a plan and the length of a leap.
type OutlookQuery = (u64, Plan, u64);

/// Works out one answer at a time, off the window's thread.
pub(super) struct OutlookTask<T = Outlook> {
    task: Task<(OutlookQuery, Option<T>)>,
    compute: fn(&Game, &Plan, u64) -> Option<T>,
    known: Option<(OutlookQuery, Option<T>)>,
}

impl<T: Clone + Send + 'static> OutlookTask<T> {
    fn new(compute: fn(&Game, &Plan, u64) -> Option<T>) -> Self {
        Self { task: Task::default(), compute, known: None }
    }

    /// To be called in every frame that wants it. None while it is being worked out, or if there is none.
    pub(super) fn get(&mut self, context: &Context, game: &Game, plan: Plan, leap: u64) -> Option<T> {
        if !outlook::is_offered(game) {
            return None;
        }
        let query = (game.turns(), plan, leap.min(MAX_LEAP));
        if self.known.as_ref().is_none_or(|known| known.0 != query) {
            let (game, asked, compute) = (game.clone(), query.clone(), self.compute);
            self.task.start_if_idle(async move || (asked.clone(), compute(&game, &asked.1, asked.2)));
            self.known = self.task.poll(Duration::from_millis(3));
            context.request_repaint_after(Duration::from_millis(10));
        }
        self.known.as_ref().filter(|known| known.0 == query)?.1.clone()
    }
}

/// The colour that says whether an outlook is better than another, worse or neither.
pub(super) fn color(outlook: &Outlook, other: &Outlook, context: &Context) -> Color32 {
    let palette = theme::palette(context);
    match outlook.merit().cmp(&other.merit()) {
        Ordering::Greater => palette.accent,
        Ordering::Equal => palette.text_muted,
        Ordering::Less => palette.error,
    }
}
