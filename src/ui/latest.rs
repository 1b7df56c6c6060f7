//! A value that is computed in the background, again whenever what it depends on changes.

use std::time::Duration;

use egui::Context;
use platform::task::Task;
use platform::time::Instant;

/// A frame waits this long for the value, so that a quick one is never a frame late.
const FRAME_WAIT: Duration = Duration::from_millis(3);
/// Work that is out of date goes on for this long. Stopping it at once would show nothing while the input moves.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Latest<Input, Value> {
    task: Task<Option<Value>>,
    asked: Option<(Input, Instant)>,
    /// The last value, which may be for an earlier input.
    pub(super) value: Option<Value>,
    /// Grows with each new value.
    pub(super) revision: u64,
}

impl<Input, Value> Default for Latest<Input, Value> {
    fn default() -> Self {
        Self { task: Task::default(), asked: None, value: None, revision: 0 }
    }
}

impl<Input: PartialEq, Value: Send + 'static> Latest<Input, Value> {
    /// To be called in every frame. Returns whether the value is that of this input.
    pub(super) fn update(
        &mut self,
        context: &Context,
        input: Input,
        start: impl FnOnce() -> Task<Option<Value>>,
    ) -> bool {
        self.receive(Duration::ZERO);
        let mut is_asked = self.asked.as_ref().is_some_and(|(asked, _)| *asked == input);
        let is_in_grace =
            self.task.is_running() && self.asked.as_ref().is_some_and(|(_, since)| since.elapsed() < GRACE);
        if !is_asked && !is_in_grace {
            self.task = start();
            self.asked = Some((input, Instant::now()));
            is_asked = true;
            self.receive(FRAME_WAIT);
        }
        if self.task.is_running() {
            context.request_repaint_after(Duration::from_millis(15));
        }
        is_asked && !self.task.is_running()
    }

    fn receive(&mut self, timeout: Duration) {
        if let Some(value) = self.task.poll(timeout) {
            self.value = value;
            self.revision += 1;
        }
    }
}
