//! Picking a file in a page: the browser's own dialog to open one, and a question for the name to save under.

use std::path::{Path, PathBuf};

use egui::Context;
use platform::files::folders;
use platform::page::{self, USER_FILES};

use super::split_name;
use crate::ui::form::{self, DialogOutcome};
use crate::ui::widgets;

/// It has the same methods as the desktop's.
#[derive(Default)]
pub(in crate::ui) struct FilePicker {
    /// The topic on which the browser's dialog answers.
    awaited: Option<String>,
    /// The name that is being typed, and the extension that it gets if it has none.
    naming: Option<(String, String)>,
    /// A folder that the browser stores. Without one, a saved file is downloaded.
    folder: Option<PathBuf>,
}

impl FilePicker {
    pub(in crate::ui) fn new() -> Self {
        Self::default()
    }

    pub(in crate::ui) fn start_in(&mut self, folder: &Path) {
        self.folder = folders::stamps().filter(|stamps| stamps == folder);
    }

    pub(in crate::ui) fn start_beside(&mut self, _: Option<&Path>) {}

    pub(in crate::ui) fn open_file(&mut self) {
        self.ask_browser("file");
    }

    /// The browser copies the folder's files into the page.
    pub(in crate::ui) fn pick_folder(&mut self) {
        self.ask_browser("folder");
    }

    /// Only scripts ask for files that are no patterns, and a page runs none.
    pub(in crate::ui) fn ask(&mut self, _: &script::FileQuestion) {}

    fn ask_browser(&mut self, kind: &str) {
        page::tell(self.awaited.insert(format!("pick {}", page::new_number())), kind);
    }

    pub(in crate::ui) fn save_file(&mut self, default_name: &str) {
        self.naming = Some((default_name.into(), split_name(Path::new(default_name)).1));
    }

    pub(in crate::ui) fn is_open(&self) -> bool {
        self.awaited.is_some() || self.naming.is_some()
    }

    /// Returns the choice, once.
    pub(in crate::ui) fn show(&mut self, context: &Context) -> Option<PathBuf> {
        if let Some(path) = self.awaited.as_deref().and_then(page::take_text) {
            self.awaited = None;
            return (!path.is_empty()).then(|| path.into());
        }
        let (name, extension) = self.naming.as_mut()?;
        let folder = self.folder.clone().unwrap_or(USER_FILES.into());
        let (verb, hint) = match self.folder {
            Some(_) => ("Save", "This browser keeps it."),
            None => ("Download", "The name's ending chooses the format."),
        };
        widgets::note_file_picker(context, false);
        let outcome = form::prompt(context, ["Save as", verb], name, hint, |name| {
            if name.starts_with('.') || name.contains(['/', '\\']) {
                return Err("A name cannot start with a dot, or hold a slash.".into());
            }
            let mut path = folder.join(name);
            if path.extension().is_none() {
                path.set_extension(&*extension);
            }
            let is_taken = self.folder.is_some() && path.exists();
            if is_taken { Err("That name is taken.".into()) } else { Ok(path) }
        });
        widgets::note_file_picker(context, true);
        match outcome {
            DialogOutcome::Open => return None,
            DialogOutcome::Cancelled | DialogOutcome::Accepted(_) => self.naming = None,
        }
        if let DialogOutcome::Accepted(path) = outcome { Some(path) } else { None }
    }
}
