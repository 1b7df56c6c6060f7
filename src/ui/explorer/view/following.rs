//! Turning following on and off, and finding the course of the ship to follow.

use std::time::Duration;

use egui::Context;

use crate::ui::explorer::ExplorerState;

use engine::{Control, Universe};
use explore::edit::Selection;
use explore::follow::{Follow, ShipPath};
use platform::task::Task;

#[derive(Default)]
pub(super) struct Following {
    finder: Task<Option<ShipPath>>,
    /// Whether a search waits for the runner, or for the one before it to stop.
    due: bool,
    /// The search under way, if its answer is still wanted.
    search: Option<Control>,
    /// The ship is what was selected, and not the whole board.
    selection: Option<Selection>,
    /// The edition of the work when last seen.
    edition: u64,
}

impl Following {
    pub(super) fn is_tracking(&self, state: &ExplorerState) -> bool {
        self.due
            || self.search.is_some()
            || state.board.following().is_some_and(|follow| *follow != Follow::Fit)
    }

    /// Follows what is selected once its course is known, or the whole pattern at once.
    pub(super) fn track(&mut self, state: &mut ExplorerState, selection: Option<Selection>) {
        self.set(state, selection.is_none().then_some(Follow::Middle));
        self.due = true;
        self.selection = selection;
    }

    pub(super) fn set(&mut self, state: &mut ExplorerState, follow: Option<Follow>) {
        if let Some(search) = self.search.take() {
            search.cancel();
        }
        self.due = false;
        self.selection = None;
        state.board.follow(follow);
    }

    /// Stops following a selected ship, which would pull the view away from the fitted pattern.
    pub(super) fn before_fit(&mut self, state: &mut ExplorerState) {
        if self.selection.is_some() {
            self.set(state, None);
        }
    }

    pub(super) fn update(&mut self, context: &Context, state: &mut ExplorerState) {
        let edited = std::mem::replace(&mut self.edition, state.status.edition) != state.status.edition;
        // Following the whole pattern would move the board under the user's pen.
        if edited && self.selection.is_none() {
            self.set(state, None);
        }
        if let Some(course) = self.finder.poll(Duration::ZERO)
            && self.search.take().is_some()
        {
            match course {
                Some(course) => state.board.follow(Some(Follow::Ship(course))),
                None if self.selection.take().is_some() => {
                    state
                        .notices
                        .error("Found no spaceship to follow. Select the whole ship and nothing else.");
                }
                None => {}
            }
            context.request_repaint();
        }
        if self.due && state.status.caught_up && !self.finder.is_running() {
            let control = self.search.insert(Control::default()).clone();
            let (board, selection) = (state.universe(), self.selection.clone());
            self.finder = Task::spawn(async move || find(board, selection, control).await);
            self.due = false;
        }
        if self.due || self.finder.is_running() {
            context.request_repaint_after(Duration::from_millis(30));
        }
    }
}

async fn find(mut ship: Universe, selection: Option<Selection>, control: Control) -> Option<ShipPath> {
    if let Some(selection) = selection {
        ship.set_pattern(selection.inside(ship.pattern()).ok()?).ok()?;
    }
    ShipPath::find(ship, &control).await
}
