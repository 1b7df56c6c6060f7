//! Tabs, driven frame by frame without a window.

use std::path::Path;
use std::time::Duration;

use egui::{Context, RawInput};

use super::*;
use crate::ui::recovery::RecoveryOffer;
use engine::Snapshot;
use engine::life::{Generations, Point, State};
use explore::library;
use script::{LayerState, Scene};

fn gun(recovery: Option<&Path>) -> Tabs {
    let settings = EngineSettings::default();
    let opening = Opening::built_in(library::find("gosper glider gun").unwrap(), settings).unwrap();
    Tabs::new(Opening { run_at: None, ..opening }, settings, recovery.map(PathBuf::from))
}

fn until(tabs: &mut Tabs, mut holds: impl FnMut(&Tabs) -> bool) {
    let context = Context::default();
    for _ in 0..20_000 {
        let _ = context.run(RawInput::default(), |context| tabs.begin_frame(context));
        if holds(tabs) && tabs.tabs.iter().all(|tab| tab.state.status.caught_up && !tab.state.arriving) {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never came to hold");
}

fn generations(tabs: &Tabs) -> Vec<Generations> {
    tabs.tabs.iter().map(|tab| tab.state.shown().0.generation().clone()).collect()
}

fn draw(tabs: &mut Tabs) {
    let dot = [(Point::new(-9, -9), State::ALIVE)];
    tabs.current()
        .state
        .runner
        .edit("draw", |universe| universe.set_pattern(universe.pattern().with_cells(dot)?));
    until(tabs, |tabs| tabs.current().state.is_unsaved());
}

#[test]
fn linked_tabs_keep_their_distance_whichever_leads() {
    let mut tabs = gun(None);
    until(&mut tabs, |_| true);
    tabs.perform(TabAction::Duplicate);
    tabs.current().state.runner.advance(15.into());
    until(&mut tabs, |tabs| generations(tabs) == [0.into(), 15.into()]);
    tabs.perform(TabAction::SideBySide);
    until(&mut tabs, |_| true);
    tabs.current().state.runner.advance(1000.into());
    until(&mut tabs, |tabs| generations(tabs) == [1000.into(), 1015.into()]);
    tabs.perform(TabAction::Previous);
    tabs.current().state.runner.rewind(1.into());
    until(&mut tabs, |tabs| generations(tabs) == [999.into(), 1014.into()]);
    tabs.perform(TabAction::LinkSteps);
    tabs.current().state.runner.rewind(999.into());
    until(&mut tabs, |tabs| generations(tabs) == [0.into(), 1014.into()]);
}

#[test]
fn quitting_goes_to_each_tab_with_unsaved_work_and_keeps_the_others() {
    let mut tabs = gun(None);
    draw(&mut tabs);
    tabs.perform(TabAction::Duplicate);
    tabs.perform(TabAction::New);
    until(&mut tabs, |_| true);
    for (count, current) in [(3, 0), (2, 1)] {
        assert!(tabs.leave(Exit::Quit).is_none());
        assert_eq!((tabs.tabs.len(), tabs.current().id), (count, current));
    }
    assert!(matches!(tabs.leave(Exit::Quit), Some(Exit::Quit)));
}

#[test]
fn each_tab_is_recovered_after_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let mut tabs = gun(Some(folder.path()));
    for _ in 0..2 {
        draw(&mut tabs);
        tabs.perform(TabAction::New);
        until(&mut tabs, |_| true);
    }
    drop(tabs);
    let offers = [(); 3].map(|()| RecoveryOffer::find(Some(folder.path().into())));
    assert_eq!(offers.each_ref().map(RecoveryOffer::has_work), [true, true, false]);
}

/// Does what a script would that changes the layers in this way.
fn script(tabs: &mut Tabs, change: impl FnOnce(&mut Scene)) {
    tabs.lock_for_script();
    until(tabs, |_| true);
    let (mut scene, mut layers) = tabs.as_layers().unwrap();
    change(&mut scene);
    tabs.show_layers(scene, &mut layers);
    tabs.end_script(layers);
    until(tabs, |_| true);
}

/// The title, the board and whether it is unsaved, for each tab.
fn contents(tabs: &Tabs) -> Vec<(String, Snapshot, bool)> {
    let states = tabs.tabs.iter().map(|tab| &tab.state);
    states
        .map(|state| (state.file.title.clone(), state.status.snapshot.clone(), state.is_unsaved()))
        .collect()
}

#[test]
fn one_undo_takes_back_a_script_that_replaced_closed_and_added_tabs() {
    let mut tabs = gun(None);
    tabs.current_mut().state.file.path = Some("gun.rle".into());
    tabs.perform(TabAction::New);
    draw(&mut tabs);
    let before = contents(&tabs);
    script(&mut tabs, |scene| {
        let dot = scene.layers.remove(1).course.board;
        let gun = scene.layers[0].course.board.clone();
        scene.layers[0] = LayerState::new(scene.layers[0].id, "replaced".into(), dot);
        scene.layers.insert(0, LayerState::new(99, "added".into(), gun));
        scene.current = 0;
    });
    let after = contents(&tabs);
    assert_eq!(
        after,
        [("added".into(), before[0].1.clone(), true), ("replaced".into(), before[1].1.clone(), true)]
    );
    assert_eq!(tabs.tabs[1].state.file.path, None);

    for _ in 0..2 {
        tabs.current().state.runner.undo();
        until(&mut tabs, |tabs| contents(tabs) == before && tabs.current == 1);
        assert_eq!(tabs.tabs[0].state.file.path, Some("gun.rle".into()));
        tabs.current().state.runner.redo();
        until(&mut tabs, |tabs| contents(tabs) == after && tabs.current == 0);
    }
}

#[test]
fn undoing_a_script_leaves_a_tab_that_was_edited_since() {
    let mut tabs = gun(None);
    script(&mut tabs, |scene| {
        scene.layers.push(LayerState::new(99, "added".into(), scene.layers[0].course.board.clone()));
        scene.current = 1;
    });
    draw(&mut tabs);
    let before = contents(&tabs);
    tabs.perform(TabAction::Previous);
    tabs.current().state.runner.undo();
    until(&mut tabs, |tabs| tabs.current().state.status.undo_label.is_none());
    until(&mut tabs, |_| true);
    assert_eq!(contents(&tabs), before);
}

#[test]
fn quitting_asks_about_unsaved_work_in_a_tab_that_a_script_closed() {
    let mut tabs = gun(None);
    tabs.perform(TabAction::New);
    draw(&mut tabs);
    let unsaved = tabs.current().id;
    script(&mut tabs, |scene| {
        scene.layers.pop();
        scene.current = 0;
    });
    assert_eq!(tabs.tabs.len(), 1);
    assert!(tabs.leave(Exit::Quit).is_none());
    assert_eq!(tabs.current().id, unsaved);
}
