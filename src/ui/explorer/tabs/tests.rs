//! Tabs, driven frame by frame without a window.

use std::path::Path;
use std::time::Duration;

use egui::{Context, RawInput};

use super::*;
use crate::ui::recovery::RecoveryOffer;
use engine::life::{Generations, Point, State};
use explore::library;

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
