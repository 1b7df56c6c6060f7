//! The open pattern's file: its name, its comments, and which version of the user's work it holds.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::files::OwnFile;
use crate::ui::recovery::RecoverySlot;
use crate::ui::{Opening, widgets};
use engine::life::{Point, Rgb, Rule, State};
use formats::ViewSettings;
use formats::annotations::{self, Bookmark, Label, Mention};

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
    /// The labels and bookmarks in the comments, and the cell that their coordinates count from there.
    pub(super) labels: Vec<(Label, Mention)>,
    pub(super) bookmarks: Vec<(Bookmark, Mention)>,
    pub(super) annotation_origin: Point,
    pub(super) view_settings: Option<ViewSettings>,
    /// The colours that a script has given to the states of a rule. No file keeps them.
    pub(super) colors: Option<(Rule, Arc<BTreeMap<State, Rgb>>)>,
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
        self.annotation_origin = opening.document.annotation_origin.take().unwrap_or_default();
        self.set_comments(std::mem::take(&mut opening.document.comments));
        self.view_settings = opening.document.settings;
        self.colors = None;
        self.recovered = opening.recovered.take();
        self.saved = (!opening.is_unsaved).then(|| self.work(edition));
        self.path = opening.path.take().map(|path| std::path::absolute(&path).unwrap_or(path));
        self.to_remember = self.path.clone();
    }

    /// The same details, without what is waiting to be handed on.
    pub(super) fn copy(&self) -> Self {
        Self {
            title: self.title.clone(),
            path: self.path.clone(),
            own_file: self.own_file.clone(),
            comments: self.comments.clone(),
            labels: self.labels.clone(),
            bookmarks: self.bookmarks.clone(),
            annotation_origin: self.annotation_origin.clone(),
            colors: self.colors.clone(),
            recovered: None,
            to_remember: None,
            ..*self
        }
    }

    /// A script's colours, if they are for this rule.
    pub(super) fn colors_under(&self, rule: &Rule) -> Arc<BTreeMap<State, Rgb>> {
        match &self.colors {
            Some((own_rule, colors)) if own_rule == rule => Arc::clone(colors),
            _ => Arc::default(),
        }
    }

    /// The version made up of the present comments and the given edition of the board.
    pub(super) fn work(&self, edition: u64) -> WorkVersion {
        WorkVersion { edition, comment_edits: self.comment_edits }
    }

    pub(super) fn set_comments(&mut self, comments: Vec<String>) {
        self.labels = annotations::labels(&comments, &self.annotation_origin);
        self.bookmarks = annotations::bookmarks(&comments, &self.annotation_origin);
        self.comments = comments;
        self.comment_edits += 1;
    }

    /// Takes a label or a bookmark out of the comments, and adds a line to them.
    pub(super) fn annotate(&mut self, removed: Option<&Mention>, added: Option<String>) {
        let mut comments = std::mem::take(&mut self.comments);
        if let Some(removed) = removed {
            removed.remove_from(&mut comments);
        }
        comments.extend(added);
        self.set_comments(comments);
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
