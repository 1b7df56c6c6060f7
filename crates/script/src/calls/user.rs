//! Questions, events and options.

use super::Calls;
use crate::call::HostOption;
use crate::error::CallResult;
use crate::{MessageKind, Question, cell_list};
use platform::time::Instant;

impl Calls<'_> {
    pub(super) fn show(&mut self, text: String) {
        self.host.message(MessageKind::Status, &text);
        self.last_shown = text;
    }

    /// The user sees the layers as they are, since the question may be about them.
    pub(super) fn ask(&mut self, question: Question) -> CallResult<Option<String>> {
        self.update();
        let answer = self.host.ask(question)?;
        self.stop.check()?;
        Ok(answer)
    }

    /// Empty if there is none.
    pub(super) fn next_event(&mut self, collects: bool) -> CallResult<String> {
        self.host.collect_events(collects);
        if !collects {
            return Ok(String::new());
        }
        let idle = self.polling_since.get_or_insert_with(Instant::now).elapsed();
        Ok(self.host.next_event(idle)?.unwrap_or_default())
    }

    /// Empty unless the pointer is on the grid.
    pub(super) fn pointer_position(&self) -> String {
        let cell = self.host.pointed_cell();
        match cell.map(|cell| (i64::try_from(cell.x), i64::try_from(cell.y))) {
            Some((Ok(x), Ok(y))) if cell_list::check_position(x, y, self.board().rule()).is_ok() => {
                format!("{x} {y}")
            }
            _ => String::new(),
        }
    }

    pub(super) fn option(&self, option: HostOption) -> u8 {
        match option {
            HostOption::AutoFit => self.fits_always.into(),
            HostOption::DrawingState => self.host.controls().drawing_state.min(self.last_state().number()),
            HostOption::ShowGrid => self.host.controls().grid_lines.into(),
        }
    }

    pub(super) fn set_option(&mut self, option: HostOption, value: i64) {
        let mut controls = self.host.controls();
        match option {
            HostOption::AutoFit => self.fits_always = value != 0,
            HostOption::DrawingState => {
                controls.drawing_state = value.clamp(0, self.last_state().number().into()) as u8
            }
            HostOption::ShowGrid => controls.grid_lines = value != 0,
        }
        self.host.set_controls(controls);
    }
}
