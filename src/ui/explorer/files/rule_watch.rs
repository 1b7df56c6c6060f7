//! Reads the board's `.rule` file again whenever it is saved.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;
use platform::files::Stamp;
use platform::task::Task;
use platform::time::Instant;

use super::ExplorerState;
use engine::life::Rule;

/// The time between looks at the file.
const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct RuleWatch(Option<WatchedRule>);

struct WatchedRule {
    path: PathBuf,
    /// The version that was last read, and the one that the last look found.
    read: Option<Stamp>,
    seen: Option<Stamp>,
    looked: Instant,
    task: Task<Result<Rule, formats::Error>>,
}

impl RuleWatch {
    /// To be called in every frame.
    pub(super) fn update(&mut self, context: &Context, state: &mut ExplorerState) {
        let path = state.rule().rule_table().and_then(|table| table.source.as_ref()?.path.as_ref());
        self.0.take_if(|watched| Some(&watched.path) != path);
        let Some(path) = path else { return };
        let watched = self.0.get_or_insert_with(|| {
            let stamp = Stamp::at(path);
            WatchedRule {
                path: path.clone(),
                read: stamp,
                seen: stamp,
                looked: Instant::now(),
                task: Task::default(),
            }
        });
        context.request_repaint_after(INTERVAL);
        if watched.looked.elapsed() >= INTERVAL / 2 && !watched.task.is_running() {
            watched.look(state);
        }
        match watched.task.poll(Duration::from_millis(2)) {
            Some(Ok(rule)) if rule.rule_table() != state.rule().rule_table() => {
                let notice = format!("Read {rule}.rule again");
                state.adopt_rule(rule);
                state.notices.info(notice);
            }
            Some(Ok(_)) => state.notices.problem = None,
            Some(Err(error)) => state.notices.error(format!("The rule stays as it was. {error}")),
            None => {}
        }
    }
}

impl WatchedRule {
    /// A version is read once two looks have found it, so that an editor has finished writing it.
    fn look(&mut self, state: &ExplorerState) {
        self.looked = Instant::now();
        let before = std::mem::replace(&mut self.seen, Stamp::at(&self.path));
        if self.seen.is_some() && self.seen == before && self.seen != self.read {
            self.read = self.seen;
            let (path, options) = (self.path.clone(), state.engine_settings.read_options());
            self.task = Task::spawn(async move || options.read_rule(&path));
        }
    }
}
