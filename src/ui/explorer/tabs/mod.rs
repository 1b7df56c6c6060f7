//! The open boards. Each has its own history and autosave, and all share one memory budget.

mod boards;
mod comparison;
mod difference;
mod script_changes;
mod strip;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use super::action::TabAction;
use super::files::{Exit, PatternFiles};
use super::{ExplorerState, Opening, insight, run, view};
use crate::ui::EngineSettings;
use comparison::Comparison;
pub(super) use script_changes::LayerTabs;
use script_changes::Rearrangement;

const MAX_TABS: usize = script::MAX_LAYERS;

/// A board, and the parts of the explorer that belong to it.
pub(super) struct Tab {
    /// No other tab ever has the same.
    pub(super) id: u64,
    pub(super) state: ExplorerState,
    pub(super) run: run::RunControls,
    pub(super) view: view::View,
    pub(super) insight: insight::Insight,
    pub(super) files: PatternFiles,
}

/// There is always at least one.
pub(super) struct Tabs {
    tabs: Vec<Tab>,
    current: usize,
    /// The id of the tab that was in view before, which is the one to compare with.
    previous: Option<u64>,
    comparison: Option<Comparison>,
    /// The tabs that a script has closed, or that undoing one has.
    hidden: Vec<Tab>,
    rearrangements: Vec<Rearrangement>,
    /// Whether a script is running. Until it ends, only it adds tabs.
    is_locked: bool,
    next_id: u64,
    engine_settings: EngineSettings,
    recovery: Option<PathBuf>,
}

impl Tabs {
    /// Unsaved work is kept in `recovery`.
    pub(super) fn new(opening: Opening, engine_settings: EngineSettings, recovery: Option<PathBuf>) -> Self {
        let mut tabs = Self {
            tabs: Vec::new(),
            current: 0,
            previous: None,
            comparison: None,
            hidden: Vec::new(),
            rearrangements: Vec::new(),
            is_locked: false,
            next_id: 0,
            engine_settings,
            recovery,
        };
        tabs.add(opening);
        tabs
    }

    pub(super) fn current(&self) -> &Tab {
        &self.tabs[self.current]
    }

    pub(super) fn current_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.current]
    }

    /// Takes in the last action, so that the next one starts from its result.
    pub(super) fn before_action(&mut self) {
        self.current_mut().state.before_action();
        self.follow_script_undo();
    }

    fn index_of(&self, id: u64) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == id)
    }

    /// Opens a pattern in a new tab after the current one, and shows it.
    pub(super) fn add(&mut self, opening: Opening) {
        if self.tabs.len() >= MAX_TABS {
            return self
                .current_mut()
                .state
                .notices
                .error(format!("There can be at most {MAX_TABS} tabs. Close one first."));
        }
        let index = self.tabs.len().min(self.current + 1);
        let tab = self.new_tab(opening);
        self.tabs.insert(index, tab);
        self.show(index);
    }

    fn new_tab(&mut self, opening: Opening) -> Tab {
        Tab {
            id: self.take_id(),
            state: ExplorerState::new(opening, self.engine_settings),
            run: run::RunControls::default(),
            view: view::View::default(),
            insight: insight::Insight::default(),
            files: PatternFiles::new(self.recovery.clone()),
        }
    }

    fn take_id(&mut self) -> u64 {
        self.next_id += 1;
        self.next_id - 1
    }

    fn show(&mut self, index: usize) {
        if index != self.current && index < self.tabs.len() {
            // The tab that is shown leads, and a linked one follows it.
            if self.comparison.as_ref().is_some_and(|comparison| comparison.is_linked_to(self.current().id)) {
                self.current().state.runner.pause();
            }
            self.previous = Some(self.current().id);
            self.current = index;
        }
    }

    pub(super) fn perform(&mut self, action: TabAction) {
        let count = self.tabs.len();
        match action {
            TabAction::New => match Opening::empty(self.engine_settings) {
                Ok(opening) => self.add(opening),
                Err(problem) => self.current_mut().state.notices.error(problem),
            },
            TabAction::Duplicate => self.duplicate(),
            TabAction::Next => self.show((self.current + 1) % count),
            TabAction::Previous => self.show((self.current + count - 1) % count),
            TabAction::Show(index) => self.show(index),
            TabAction::SideBySide => {
                self.compare(|comparison| comparison.is_split ^= true);
                self.current_mut().state.keep_pattern_in_view();
            }
            TabAction::Difference => self.compare(|comparison| comparison.shows_difference ^= true),
            TabAction::LinkSteps if self.compared().is_some() => self.compare(Comparison::toggle_link),
            TabAction::LinkSteps => {
                self.current_mut().state.notices.info("Steps are linked only while two tabs are compared")
            }
        }
    }

    /// The copy starts its run at the present generation.
    fn duplicate(&mut self) {
        let state = &self.current().state;
        state.runner.pause();
        let speed = state.status.speed;
        let title = format!("{} (copy)", state.file.title.trim_end_matches(" (copy)"));
        let camera = Some(state.board.camera().clone());
        self.add(Opening { is_unsaved: state.is_unsaved(), camera, ..Opening::new(state.document(), title) });
        self.current().state.runner.set_speed(speed);
    }

    /// The indices of the two tabs that are compared, if the current one is among them.
    fn compared(&self) -> Option<[usize; 2]> {
        let [left, right] = self.comparison.as_ref()?.ids.map(|id| self.index_of(id));
        Some([left?, right?]).filter(|pair| pair.contains(&self.current))
    }

    /// Changes the comparison. A new one is with the tab that was in view before, or else with a copy of the only one.
    fn compare(&mut self, change: impl FnOnce(&mut Comparison)) {
        if self.compared().is_none() {
            let is_copy = self.tabs.len() == 1;
            if is_copy {
                self.duplicate();
            }
            let previous =
                self.previous.and_then(|id| self.index_of(id)).filter(|&index| index != self.current);
            let other = previous.unwrap_or((self.current + 1) % self.tabs.len());
            self.tabs[other].state.runner.pause();
            let mut comparison = Comparison::new(
                [self.current.min(other), self.current.max(other)].map(|index| self.tabs[index].id),
            );
            // A copy with linked steps would never differ.
            if !is_copy {
                comparison.toggle_link();
            }
            self.comparison = Some(comparison);
        }
        if let Some(comparison) = &mut self.comparison {
            change(comparison);
        }
        self.comparison.take_if(|comparison| !comparison.is_split && !comparison.shows_difference);
    }

    /// Closes what an exit closes, now that the current tab has nothing to lose. Returns the exit once the explorer
    /// is to be left. Until then, each other tab that has something to lose asks in its turn.
    pub(super) fn leave(&mut self, exit: Exit) -> Option<Exit> {
        if !matches!(exit, Exit::Tab) || self.tabs.len() == 1 {
            self.reveal_unsaved();
        }
        let current = self.current().id;
        let waiting = self
            .tabs
            .iter()
            .find(|tab| tab.id != current && tab.files.needs_attention(&tab.state))
            .map(|tab| tab.id);
        match (exit, waiting) {
            (Exit::Tab, _) if self.tabs.len() > 1 => self.remove_current(),
            (exit, None) => return Some(exit),
            (exit, Some(id)) => {
                // Its changes were discarded, so it must not ask again.
                if self.current().state.is_unsaved() {
                    self.remove_current();
                }
                self.show(self.index_of(id)?);
                self.current_mut().files.leave(exit);
            }
        }
        None
    }

    fn remove_current(&mut self) {
        self.tabs.remove(self.current);
        self.current =
            self.previous.take().and_then(|id| self.index_of(id)).unwrap_or(self.current.saturating_sub(1));
    }

    /// Keeps every tab's status and autosave current, and a linked tab in step.
    pub(super) fn begin_frame(&mut self, context: &egui::Context) {
        if !self.is_locked
            && let Some(opening) = self.current_mut().state.requests.new_tab.take()
        {
            self.add(opening);
        }
        self.current_mut().state.refresh();
        self.follow_script_undo();
        for tab in &mut self.hidden {
            tab.state.refresh();
            tab.files.update_autosave(&mut tab.state);
        }
        let compared = self.compared();
        for (index, tab) in self.tabs.iter_mut().enumerate() {
            if index == self.current {
                tab.state.begin_frame(context);
                continue;
            }
            tab.state.refresh();
            tab.files.update_autosave(&mut tab.state);
            if compared.is_some_and(|pair| pair.contains(&index)) {
                tab.state.statistics.update(&tab.state.status);
            }
        }
        match (compared, &mut self.comparison) {
            (Some(pair), Some(comparison)) if let Ok([left, right]) = self.tabs.get_disjoint_mut(pair) => {
                comparison
                    .keep_in_step([&mut left.state, &mut right.state], usize::from(pair[1] == self.current));
            }
            _ => self.tabs.iter_mut().for_each(|tab| tab.state.held_back = None),
        }
    }

    /// Keeps frames coming while a tab that is in view has something to wait for.
    pub(super) fn end_frame(&mut self, context: &egui::Context) {
        for index in self.compared().unwrap_or([self.current; 2]) {
            self.tabs[index].state.end_frame(context);
        }
    }
}
