//! The open pattern's file: its name, its comments, and which version of the user's work it holds.

use std::path::PathBuf;

use super::files::OwnFile;
use crate::ui::recovery::RecoverySlot;
use crate::ui::{Opening, widgets};
use formats::ViewSettings;

/// Identifies the user's edits so far. Running a pattern does not change it, since a run can be repeated.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct WorkVersion {
    edition: u64,
    comment_edits: u64,
}

#[derive(Default)]
pub(super) struct PatternFile {
    pub(super) title: String,
    /// The file that Save writes to.
    pub(super) path: Option<PathBuf>,
    pub(super) own_file: OwnFile,
    /// Changed only through [`PatternFile::set_comments`].
    pub(super) comments: Vec<String>,
    comment_edits: u64,
    pub(super) view_settings: Option<ViewSettings>,
    /// The work as it was opened or last saved, or none if it has never been safe.
    pub(super) saved: Option<WorkVersion>,
    /// The slot of recovered work, for the autosave to go on with.
    pub(super) recovered: Option<RecoverySlot>,
    /// A file for the list of recent ones.
    pub(super) to_remember: Option<PathBuf>,
}

impl PatternFile {
    /// Moves the file's details out of a pattern that is being opened. `edition` is the board's present one.
    pub(super) fn open(&mut self, opening: &mut Opening, edition: u64) {
        self.own_file = OwnFile::new(&opening.document, opening.stamp);
        self.title = std::mem::take(&mut opening.title);
        self.comments = std::mem::take(&mut opening.document.comments);
        self.view_settings = opening.document.settings;
        self.recovered = opening.recovered.take();
        self.saved = self.recovered.is_none().then(|| self.work(edition));
        self.path = opening.path.take().map(|path| std::path::absolute(&path).unwrap_or(path));
        self.to_remember = self.path.clone();
    }

    /// The version made up of the present comments and the given edition of the board.
    pub(super) fn work(&self, edition: u64) -> WorkVersion {
        WorkVersion { edition, comment_edits: self.comment_edits }
    }

    pub(super) fn set_comments(&mut self, comments: Vec<String>) {
        self.comments = comments;
        self.comment_edits += 1;
    }

    /// Records that this version was saved to a file, which is the pattern's own from now on.
    pub(super) fn saved_as(&mut self, path: PathBuf, file: OwnFile, work: WorkVersion) {
        self.own_file = file;
        self.title = widgets::title_of(&path);
        self.saved = Some(work);
        self.to_remember = Some(path.clone());
        self.path = Some(path);
    }
}
