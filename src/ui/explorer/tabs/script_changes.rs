//! Bringing a script's layers into the tabs, and taking them back with one undo.
//!
//! Each tab that a script changes gets one undo step, and those steps form a group. Undoing one of them undoes the others,
//! and puts the tabs back in their old order. A tab that a script closes is only hidden, so that it can come back.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Tab, Tabs};
use crate::ui::Opening;
use crate::ui::explorer::ExplorerState;
use crate::ui::explorer::pattern_file::PatternFile;
use crate::ui::explorer::state::ReplacedDetails;
use explore::{AdoptedRun, Camera};
use formats::Document;
use script::{LayerFile, LayerId, LayerState, Scene, View};

/// Undo restores the tabs for this many scripts. For earlier ones, it restores only the board of the tab in view.
const MAX_REMEMBERED: usize = 32;

/// Which tabs are open, by their ids.
#[derive(Clone, PartialEq)]
struct Arrangement {
    order: Vec<u64>,
    current: u64,
}

/// How a script has changed the row of tabs.
pub(super) struct Rearrangement {
    group: u64,
    before: Arrangement,
    after: Arrangement,
}

/// Ties the layers of a running script to their tabs.
pub(in crate::ui::explorer) struct LayerTabs {
    group: u64,
    before: Arrangement,
    links: HashMap<LayerId, LayerTab>,
}

struct LayerTab {
    tab: u64,
    /// The layer before the script began, and as the tab shows it now.
    first: LayerState,
    shown: LayerState,
    has_undo_step: bool,
}

impl LayerTab {
    fn new(tab: u64, state: &ExplorerState) -> Self {
        let file = LayerFile {
            path: state.file.path.clone(),
            stamp: None,
            comments: state.file.comments.clone(),
            annotation_origin: Some(state.file.annotation_origin.clone()),
        };
        let mut layer = LayerState::new(tab, state.file.title.clone(), state.status.snapshot.clone());
        layer.file = Arc::new(file);
        layer.course.start = state.status.origin.clone();
        layer.selection.clone_from(&state.selection);
        layer.speed = state.status.speed;
        layer.colors = state.file.colors_under(state.rule());
        layer.view.camera = state.camera().clone();
        Self { tab, first: layer.clone(), shown: layer, has_undo_step: false }
    }

    /// Makes the tab show the layer.
    fn show(&mut self, mut layer: LayerState, state: &mut ExplorerState, group: u64) {
        let AdoptedRun { start, board, .. } = &self.first.course;
        if layer.course.start == *start && layer.course.board == *board {
            layer.course.last_edit = None;
        }
        let has_new_file = !Arc::ptr_eq(&layer.file, &self.shown.file);
        let has_new_details =
            has_new_file || layer.name != self.shown.name || layer.colors != self.shown.colors;
        let has_new_board = layer.course != self.shown.course;
        if has_new_board || has_new_details || layer.selection != self.shown.selection {
            self.adopt(&layer.course, state, group);
        }
        if has_new_details {
            let file = if has_new_file { file_of(&layer, state) } else { state.file.copy() };
            let old = std::mem::replace(&mut state.file, file);
            state.file.title.clone_from(&layer.name);
            state.file.colors = Some((layer.course.board.rule().clone(), Arc::clone(&layer.colors)));
            if let Some(replaced) = state.replaced.last_mut() {
                replaced.file.get_or_insert(old);
            }
        }
        if layer.view.moves != self.shown.view.moves {
            state.board.follow(None);
            state.requests.camera = Some(layer.view.camera.clone());
        }
        state.selection.clone_from(&layer.selection);
        self.shown = layer;
    }

    fn adopt(&mut self, course: &AdoptedRun, state: &mut ExplorerState, group: u64) {
        if !std::mem::replace(&mut self.has_undo_step, true) {
            state.runner.note_selection(self.first.selection.clone());
            state.replaced.push(ReplacedDetails {
                group,
                file: None,
                camera: self.first.view.camera.clone(),
            });
        }
        state.runner.adopt("script", group, course.clone());
    }
}

/// The details of a pattern that a script has opened or begun. Save writes to its file only if all of that was read.
fn file_of(layer: &LayerState, state: &ExplorerState) -> PatternFile {
    let mut opening = Opening::new(layer.file.document(layer.course.start.clone().into()), String::new());
    if layer.file.stamp.is_some() {
        opening.path.clone_from(&layer.file.path);
        opening.stamp = layer.file.stamp;
    }
    opening.is_unsaved = true;
    let mut file = PatternFile::default();
    file.open(&mut opening, state.status.edition);
    file.to_remember = None;
    file
}

impl Tabs {
    /// Pauses every tab, and keeps anything but a script from changing its board.
    pub(in crate::ui::explorer) fn lock_for_script(&mut self) {
        self.is_locked = true;
        self.comparison = None;
        for tab in &self.tabs {
            tab.state.runner.pause();
            tab.state.runner.set_locked(true);
        }
    }

    pub(in crate::ui::explorer) fn unlock(&mut self) {
        self.is_locked = false;
        self.tabs.iter().chain(&self.hidden).for_each(|tab| tab.state.runner.set_locked(false));
    }

    /// The tabs as layers, once they have all come to rest.
    pub(in crate::ui::explorer) fn as_layers(&mut self) -> Option<(Scene, LayerTabs)> {
        self.tabs.iter_mut().for_each(|tab| tab.state.refresh());
        if self.tabs.iter().any(|tab| tab.state.status.is_busy()) {
            return None;
        }
        let links: Vec<LayerTab> = self.tabs.iter().map(|tab| LayerTab::new(tab.id, &tab.state)).collect();
        let scene =
            Scene { layers: links.iter().map(|link| link.first.clone()).collect(), current: self.current };
        let links = links.into_iter().map(|link| (link.tab, link)).collect();
        Some((scene, LayerTabs { group: self.take_id(), before: self.arrangement(), links }))
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement { order: self.tabs.iter().map(|tab| tab.id).collect(), current: self.current().id }
    }

    /// Makes the tabs show a script's layers.
    pub(in crate::ui::explorer) fn show_layers(&mut self, scene: Scene, layers: &mut LayerTabs) {
        let mut others = std::mem::take(&mut self.tabs);
        for layer in scene.layers {
            let known =
                layers.links.get(&layer.id).and_then(|link| others.iter().position(|tab| tab.id == link.tab));
            let mut tab = match known {
                Some(index) => others.remove(index),
                None => self.tab_for(&layer),
            };
            let link = layers.links.entry(layer.id).or_insert_with(|| LayerTab::new(tab.id, &tab.state));
            link.show(layer, &mut tab.state, layers.group);
            self.tabs.push(tab);
        }
        self.current = scene.current;
        for tab in others {
            if layers.before.order.contains(&tab.id) {
                self.hidden.push(tab);
            } else {
                layers.links.retain(|_, link| link.tab != tab.id);
                tab.discard();
            }
        }
    }

    /// An empty tab, which is what undo returns a new layer to.
    fn tab_for(&mut self, layer: &LayerState) -> Tab {
        let board = &layer.course.board;
        let mut empty = engine::Universe::from(board.clone());
        // An empty pattern suits every rule.
        _ = empty.set_pattern(board.pattern().store().empty());
        let camera = Some(layer.view.camera.clone());
        let mut tab =
            self.new_tab(Opening { camera, ..Opening::new(Document::new(empty), layer.name.clone()) });
        tab.state.requests.first_tool = false;
        tab.state.runner.set_locked(true);
        tab
    }

    /// The view of each layer as the user has it.
    pub(in crate::ui::explorer) fn views(&self, layers: &LayerTabs) -> HashMap<LayerId, View> {
        let size = self.current().state.board.camera().size();
        let view = |(&layer, link): (&LayerId, &LayerTab)| {
            let mut camera: Camera = self.tabs[self.index_of(link.tab)?].state.camera().clone();
            camera.resize(size);
            Some((layer, View { camera, moves: link.shown.view.moves }))
        };
        layers.links.iter().filter_map(view).collect()
    }

    /// Completes the group of undo steps. Returns whether the script changed anything that undo takes back.
    pub(in crate::ui::explorer) fn end_script(&mut self, layers: LayerTabs) -> bool {
        self.unlock();
        let LayerTabs { group, before, mut links } = layers;
        let after = self.arrangement();
        let has_changed = before.order != after.order || links.values().any(|link| link.has_undo_step);
        for tab in self.tabs.iter_mut().chain(&mut self.hidden) {
            let Some(link) = links.values_mut().find(|link| link.tab == tab.id) else { continue };
            if link.shown.speed != link.first.speed {
                tab.state.runner.set_speed(link.shown.speed);
            }
            // Undo and redo must be at hand in the tab that is in view, and must know whether a tab was edited since.
            let is_in_view = [before.current, after.current].contains(&tab.id);
            let comes_or_goes = before.order.contains(&tab.id) != after.order.contains(&tab.id);
            if has_changed && !link.has_undo_step && (is_in_view || comes_or_goes) {
                link.adopt(&link.shown.course.clone(), &mut tab.state, group);
            }
        }
        if has_changed {
            self.rearrangements.push(Rearrangement { group, before, after });
            self.forget_old_scripts();
        }
        has_changed
    }

    fn forget_old_scripts(&mut self) {
        self.rearrangements.drain(..self.rearrangements.len().saturating_sub(MAX_REMEMBERED));
        for tab in std::mem::take(&mut self.hidden) {
            let mentions = |change: &Rearrangement| {
                change.before.order.contains(&tab.id) || change.after.order.contains(&tab.id)
            };
            if tab.state.is_unsaved() || self.rearrangements.iter().any(mentions) {
                self.hidden.push(tab);
            }
        }
    }

    /// Opens the hidden tabs that have unsaved work, so that they can ask about it.
    pub(super) fn reveal_unsaved(&mut self) {
        self.tabs.extend(self.hidden.extract_if(.., |tab| tab.state.is_unsaved()));
    }

    /// If the user has undone or redone one step of a script's group, does the rest.
    pub(super) fn follow_script_undo(&mut self) {
        let leader = self.current().id;
        let Some(recall) = self.current_mut().state.requests.recall.take() else { return };
        let Some(change) = self.rearrangements.iter().find(|change| change.group == recall.group) else {
            return;
        };
        let is_undo = recall.is_undo;
        let (from, to) =
            if is_undo { (&change.after, &change.before) } else { (&change.before, &change.after) };

        // A tab that the user has changed since stays as it is.
        let mut followers = vec![leader];
        for tab in self.tabs.iter_mut().chain(&mut self.hidden).filter(|tab| tab.id != leader) {
            if tab.state.follow_group(recall) {
                followers.push(tab.id);
            }
        }
        let goes = |tab: &Tab| {
            followers.contains(&tab.id) && from.order.contains(&tab.id) && !to.order.contains(&tab.id)
        };
        let comes = |tab: &Tab| to.order.contains(&tab.id) && !from.order.contains(&tab.id);
        self.tabs.extend(self.hidden.extract_if(.., |tab| comes(tab)));
        if !self.tabs.iter().all(goes) {
            self.hidden.extend(self.tabs.extract_if(.., |tab| goes(tab)));
        }
        self.tabs.sort_by_key(|tab| to.order.iter().position(|&id| id == tab.id).unwrap_or(usize::MAX));
        self.current = self.index_of(to.current).or(self.index_of(leader)).unwrap_or(0);
        self.current_mut().state.notices.info(if is_undo { "Undone: script" } else { "Redone: script" });
    }
}

impl Tab {
    /// Closes the tab, and deletes its autosave.
    fn discard(mut self) {
        self.files.discard_autosave();
    }
}
