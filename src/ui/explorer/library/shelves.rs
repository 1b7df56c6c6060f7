//! What the library lists: the shelves down its side, and the patterns that a search leaves on one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, Ui};

use crate::ui::widgets::{self, Button};
use crate::ui::{numbers, settings};
use explore::library::{Category, ENTRIES, Folder, Query, Source};
use platform::task::Task;

#[derive(Clone, PartialEq, Hash)]
pub(super) enum Shelf {
    All,
    Category(Category),
    Folder(PathBuf),
}

pub(in crate::ui) struct Shelves {
    pub(super) chosen: Shelf,
    pub(in crate::ui) search: String,
    /// The patterns to show.
    pub(in crate::ui) listed: Vec<Source>,
    /// What `listed` was made for.
    listed_for: Option<(Shelf, String)>,
    folders: Vec<(PathBuf, Folder)>,
    /// The folders that are to be read again.
    stale: Vec<PathBuf>,
    scanner: Task<(PathBuf, Folder)>,
}

impl Shelves {
    pub(in crate::ui) fn new() -> Self {
        let (listed, folders, stale, scanner) = Default::default();
        Self { chosen: Shelf::All, search: String::new(), listed, listed_for: None, folders, stale, scanner }
    }

    /// Reads the user's folders again. Their old lists show meanwhile.
    pub(in crate::ui) fn rescan(&mut self, context: &Context) {
        self.stale.clone_from(&settings::get(context).library_folders);
    }

    pub(super) fn add(&mut self, context: &Context, path: PathBuf) {
        settings::update(context, |settings| {
            if !settings.library_folders.contains(&path) {
                settings.library_folders.push(path.clone());
            }
        });
        self.stale.push(path.clone());
        (self.chosen, self.search) = (Shelf::Folder(path), String::new());
    }

    pub(super) fn is_scanning(&self) -> bool {
        self.scanner.is_running() || !self.stale.is_empty()
    }

    /// What is wrong with the chosen folder.
    pub(super) fn problem(&self) -> Option<&str> {
        let Shelf::Folder(path) = &self.chosen else { return None };
        self.folder(path)?.problem.as_deref()
    }

    /// Takes in scans and lists anew if need be. Returns whether the user asked for another list.
    pub(in crate::ui) fn update(&mut self, context: &Context) -> bool {
        let scanned = self.scanner.poll(Duration::ZERO).map(|(path, folder)| {
            self.folders.retain(|(known, _)| *known != path);
            self.folders.push((path, folder));
        });
        if !self.scanner.is_running()
            && let Some(path) = self.stale.pop()
        {
            self.scanner = Task::spawn(async move || (path.clone(), Folder::scan(&path)));
        }
        if self.is_scanning() {
            context.request_repaint_after(Duration::from_millis(30));
        }
        let wanted = Some((self.chosen.clone(), self.search.clone()));
        let changed = self.listed_for != wanted;
        if changed || scanned.is_some() {
            (self.listed, self.listed_for) = (self.list(&settings::get(context).library_folders), wanted);
        }
        changed
    }

    fn folder(&self, path: &Path) -> Option<&Folder> {
        self.folders.iter().find(|(known, _)| known == path).map(|(_, folder)| folder)
    }

    fn list(&self, folders: &[PathBuf]) -> Vec<Source> {
        let query = Query::new(&self.search);
        let is_shown = |shelf: Shelf| self.chosen == Shelf::All || self.chosen == shelf;
        let entries = query.entries().into_iter().filter(|entry| is_shown(Shelf::Category(entry.category)));
        let folders = folders.iter().filter(|&path| is_shown(Shelf::Folder(path.clone())));
        let files = folders.filter_map(|path| self.folder(path)).flat_map(|folder| &folder.files);
        let files = files.filter(|file| query.matches(&file.key)).map(|file| Source::File(file.path.clone()));
        entries.map(Source::BuiltIn).chain(files).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        self.row(ui, "Everything", Shelf::All);
        for group in ENTRIES.chunk_by(|a, b| a.category == b.category) {
            self.row(ui, group[0].category.title(), Shelf::Category(group[0].category));
        }
        widgets::section(ui, "Your folders");
        for path in &settings::get(ui.ctx()).library_folders {
            ui.horizontal(|ui| self.folder_row(ui, path));
        }
    }

    fn folder_row(&mut self, ui: &mut Ui, path: &Path) {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let count = self.folder(path).map_or(0, |folder| folder.files.len());
        ui.allocate_ui(egui::vec2(ui.available_width() - 32.0, 24.0), |ui| {
            ui.set_clip_rect(ui.clip_rect().with_max_x(ui.max_rect().right()));
            let hint = format!("{}\nPatterns: {}", path.display(), numbers::exact(&count.into()));
            self.row(ui, &name, Shelf::Folder(path.into())).on_hover_text(hint);
        });
        let remove = ui.add(Button::new(egui_phosphor::regular::X).compact());
        if remove.on_hover_text("Take off the list. The files stay where they are.").clicked() {
            settings::update(ui.ctx(), |settings| settings.library_folders.retain(|known| known != path));
            self.folders.retain(|(known, _)| known != path);
            (self.chosen, self.listed_for) = (Shelf::All, None);
        }
    }

    fn row(&mut self, ui: &mut Ui, title: &str, shelf: Shelf) -> egui::Response {
        let response = widgets::list_row(ui, title, self.chosen == shelf);
        if response.clicked() {
            self.chosen = shelf;
        }
        response
    }
}
