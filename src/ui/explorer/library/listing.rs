//! What the library lists: the sections in its sidebar, and the chosen section's patterns that match a search.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, Ui};

use crate::ui::widgets::{self, Button};
use crate::ui::{numbers, settings};
use explore::library::{Category, ENTRIES, Folder, Query, Source};
use platform::task::Task;

#[derive(Clone, Default, PartialEq)]
enum Section {
    #[default]
    All,
    Category(Category),
    Folder(PathBuf),
}

#[derive(Default)]
pub(in crate::ui) struct PatternListing {
    chosen: Section,
    pub(in crate::ui) search: String,
    /// The patterns to show.
    pub(in crate::ui) listed: Vec<Source>,
    /// What `listed` was made for.
    listed_for: Option<(Section, String)>,
    folders: Vec<(PathBuf, Folder)>,
    /// The folders that are to be read again.
    stale: Vec<PathBuf>,
    scanner: Task<(PathBuf, Folder)>,
}

impl PatternListing {
    pub(in crate::ui) fn new() -> Self {
        Self::default()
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
        self.chosen = Section::Folder(path);
        self.search.clear();
    }

    pub(super) fn is_scanning(&self) -> bool {
        self.scanner.is_running() || !self.stale.is_empty()
    }

    /// What is wrong with the chosen folder.
    pub(super) fn problem(&self) -> Option<&str> {
        let Section::Folder(path) = &self.chosen else { return None };
        self.folder(path)?.problem.as_deref()
    }

    /// Collects finished scans and keeps `listed` current. Returns whether the section or search changed.
    pub(in crate::ui) fn update(&mut self, context: &Context) -> bool {
        let mut has_scanned = false;
        if let Some((path, folder)) = self.scanner.poll(Duration::ZERO) {
            self.folders.retain(|(known, _)| *known != path);
            self.folders.push((path, folder));
            has_scanned = true;
        }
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
        if changed || has_scanned {
            self.listed = self.list(&settings::get(context).library_folders);
            self.listed_for = wanted;
        }
        changed
    }

    fn folder(&self, path: &Path) -> Option<&Folder> {
        self.folders.iter().find(|(known, _)| known == path).map(|(_, folder)| folder)
    }

    fn list(&self, folders: &[PathBuf]) -> Vec<Source> {
        let query = Query::new(&self.search);
        let is_shown = |section: Section| self.chosen == Section::All || self.chosen == section;
        let entries = query.entries().into_iter().filter(|entry| is_shown(Section::Category(entry.category)));
        let folders = folders.iter().filter(|&path| is_shown(Section::Folder(path.clone())));
        let files = folders.filter_map(|path| self.folder(path)).flat_map(|folder| &folder.files);
        let files = files.filter(|file| query.matches(&file.key)).map(|file| Source::File(file.path.clone()));
        entries.map(Source::BuiltIn).chain(files).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        self.row(ui, "Everything", Section::All);
        for group in ENTRIES.chunk_by(|a, b| a.category == b.category) {
            self.row(ui, group[0].category.title(), Section::Category(group[0].category));
        }
        widgets::section(ui, "Your folders");
        for path in &settings::get(ui.ctx()).library_folders {
            ui.horizontal(|ui| self.folder_row(ui, path));
        }
    }

    fn folder_row(&mut self, ui: &mut Ui, path: &Path) {
        let count = self.folder(path).map_or(0, |folder| folder.files.len());
        ui.allocate_ui(egui::vec2(ui.available_width() - 32.0, 24.0), |ui| {
            ui.set_clip_rect(ui.clip_rect().with_max_x(ui.max_rect().right()));
            let hint = format!("{}\nPatterns: {}", path.display(), numbers::exact(&count.into()));
            self.row(ui, &widgets::title_of(path), Section::Folder(path.into())).on_hover_text(hint);
        });
        let remove = ui.add(Button::new(egui_phosphor::regular::X).compact());
        if remove.on_hover_text("Take off the list. The files stay where they are.").clicked() {
            settings::update(ui.ctx(), |settings| settings.library_folders.retain(|known| known != path));
            self.folders.retain(|(known, _)| known != path);
            self.chosen = Section::All;
            self.listed_for = None;
        }
    }

    fn row(&mut self, ui: &mut Ui, title: &str, section: Section) -> egui::Response {
        let response = widgets::list_row(ui, title, self.chosen == section);
        if response.clicked() {
            self.chosen = section;
        }
        response
    }
}
