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
    pub(super) fn say(&mut self, notice: impl ToString) {
        self.notice = Some(notice.to_string());
    }

    /// Takes back what was last said.
    pub(super) fn hush(&mut self) {
        self.say("");
    }

    /// Tells the user what went wrong.
    pub(super) fn complain(&mut self, problem: impl ToString) {
        self.problem = Some(problem.to_string());
        self.offers_copy_for_golly = false;
    }
}
