//! What the explorer has to tell its user.

#[derive(Default)]
pub(super) struct Notices {
    /// What went wrong with the last thing asked for. The next action clears it.
    pub(super) problem: Option<String>,
    /// Whether the problem is a file that Golly cannot use, and another form would do.
    pub(super) offers_copy_for_golly: bool,
    /// What the last thing asked for did. The status line takes it, and lets it fade.
    pub(super) notice: Option<String>,
}

impl Notices {
    /// Tells the user what was done.
    pub(super) fn info(&mut self, notice: impl ToString) {
        self.notice = Some(notice.to_string());
    }

    /// Removes the last notice from the status line.
    pub(super) fn clear_info(&mut self) {
        self.info("");
    }

    /// Tells the user what was done, or what went wrong.
    pub(super) fn report(&mut self, outcome: Result<String, String>) {
        match outcome {
            Ok(notice) => self.info(notice),
            Err(problem) => self.error(problem),
        }
    }

    /// Tells the user what went wrong.
    pub(super) fn error(&mut self, problem: impl ToString) {
        self.problem = Some(problem.to_string());
        self.offers_copy_for_golly = false;
    }
}
