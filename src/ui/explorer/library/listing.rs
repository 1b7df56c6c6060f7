//! What the library lists: the sections in its sidebar, and the chosen section's patterns that match a search.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, Ui};
use egui_phosphor::regular as icon;

use super::collections::Collections;
use crate::ui::settings;
use crate::ui::widgets::{self, Button};
use explore::library::{self, Category, Folder, Query, Source};
use platform::files::folders;
use platform::task::Task;

#[derive(Clone, Default, PartialEq)]
enum Section {
    #[default]
    All,
    Category(Category),
    Folder(PathBuf),
    /// By its address.
    Collection(String),
}

#[derive(Default)]
pub(in crate::ui) struct PatternListing {
    chosen: Section,
    pub(in crate::ui) search: String,
    /// The patterns to show.
    pub(in crate::ui) listed: Vec<Source>,
    /// What `listed` was made for.
    listed_for: Option<(Section, String)>,
    roots: Vec<PathBuf>,
    folders: Vec<(PathBuf, Folder)>,
    /// The folders whose subfolders show.
    unfolded: HashSet<PathBuf>,
    /// The folders that are to be read again.
    stale: Vec<PathBuf>,
    scanner: Task<(PathBuf, Folder)>,
    pub(super) collections: Collections,
}

/// The folders of stamps and of downloads once they are there, and the user's own.
fn roots(context: &Context) -> Vec<PathBuf> {
    let own = settings::get(context).library_folders.clone();
    let usual = folders::stamps().into_iter().chain(folders::downloads());
    usual.filter(|folder| folder.is_dir() && !own.contains(folder)).chain(own.clone()).collect()
}

impl PatternListing {
    pub(in crate::ui) fn new() -> Self {
        Self::default()
    }

    /// Reads the user's folders again. Their old lists show meanwhile.
    pub(in crate::ui) fn rescan(&mut self, context: &Context) {
        self.roots = roots(context);
        self.stale.clone_from(&self.roots);
    }

    pub(super) fn add(&mut self, context: &Context, path: PathBuf) {
        settings::update(context, |settings| {
            if !settings.library_folders.contains(&path) {
                settings.library_folders.push(path.clone());
            }
        });
        self.roots = roots(context);
        self.stale.push(path.clone());
        self.unfolded.insert(path.clone());
        self.chosen = Section::Folder(path);
        self.search.clear();
    }

    pub(super) fn add_collection(&mut self, context: &Context, address: String) {
        settings::update(context, |settings| {
            if !settings.collections.contains(&address) {
                settings.collections.push(address.clone());
            }
        });
        self.collections.follow_settings(context);
        self.chosen = Section::Collection(address);
        self.search.clear();
    }

    pub(super) fn is_scanning(&self) -> bool {
        self.collections.is_fetching() || self.scanner.is_running() || !self.stale.is_empty()
    }

    /// What is wrong with the chosen folder or collection.
    pub(super) fn problem(&self) -> Option<&str> {
        match &self.chosen {
            Section::Folder(path) => self.folder(path)?.problem.as_deref(),
            Section::Collection(address) => {
                self.collections.0.iter().find(|known| known.address == *address)?.problem()
            }
            Section::All | Section::Category(_) => None,
        }
    }

    /// The name of the section that is listed.
    pub(super) fn chosen_title(&self) -> String {
        match &self.chosen {
            Section::All => "Everything".into(),
            Section::Category(category) => category.title().into(),
            Section::Folder(path) => widgets::title_of(path),
            Section::Collection(address) => address.clone(),
        }
    }

    /// Collects finished scans and keeps `listed` current. Returns whether the section or search changed.
    pub(in crate::ui) fn update(&mut self, context: &Context) -> bool {
        let mut has_scanned = self.collections.poll();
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
            self.listed = self.list();
            self.listed_for = wanted;
        }
        changed
    }

    fn folder(&self, path: &Path) -> Option<&Folder> {
        self.folders.iter().find(|(known, _)| known == path).map(|(_, folder)| folder)
    }

    fn list(&self) -> Vec<Source> {
        let query = Query::new(&self.search);
        let is_shown = |category| self.chosen == Section::All || self.chosen == Section::Category(category);
        let entries = query.entries().into_iter().filter(|entry| is_shown(entry.category));
        let is_in_section = |path: &Path| match &self.chosen {
            Section::Folder(folder) => path.starts_with(folder),
            section => *section == Section::All,
        };
        let files = self.roots.iter().filter_map(|path| self.folder(path)).flat_map(|folder| &folder.files);
        let files = files.filter(|file| is_in_section(&file.path) && query.matches(&file.key));
        let is_chosen = |address: &String| {
            self.chosen == Section::All || self.chosen == Section::Collection(address.clone())
        };
        let collections = self.collections.0.iter().filter(|collection| is_chosen(&collection.address));
        let collected = collections
            .flat_map(|collection| collection.patterns())
            .filter(|pattern| query.matches(&pattern.key));
        let own = entries.map(Source::BuiltIn).chain(files.map(|file| Source::File(file.path.clone())));
        own.chain(collected.cloned().map(Source::Collected)).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.row(ui, "Everything", Section::All);
        let mut categories: Vec<Category> = library::entries().map(|entry| entry.category).collect();
        categories.dedup();
        if !self.roots.is_empty() {
            widgets::list_heading(ui, "Your folders");
        }
        for root in self.roots.clone() {
            self.tree(ui, &root);
        }
        if !self.collections.0.is_empty() {
            widgets::list_heading(ui, "Collections");
        }
        let collections: Vec<_> = self
            .collections
            .0
            .iter()
            .map(|known| (known.title().to_owned(), known.address.clone()))
            .collect();
        for (title, address) in collections {
            ui.horizontal(|ui| self.collection_row(ui, &title, address));
        }
        for (heading, is_for_building) in [("For building", true), ("To watch", false)] {
            widgets::list_heading(ui, heading);
            for &category in
                categories.iter().filter(|category| category.is_for_building() == is_for_building)
            {
                self.row(ui, category.title(), Section::Category(category));
            }
        }
    }

    /// A folder of the list, and the folders below it that are unfolded to.
    fn tree(&mut self, ui: &mut Ui, root: &Path) {
        let subfolders = self.folder(root).map_or(&[][..], |folder| &folder.subfolders);
        let mut rows = vec![(root.to_owned(), 0, !subfolders.is_empty())];
        for (index, path) in subfolders.iter().enumerate() {
            let mut above = path.ancestors().skip(1).take_while(|above| above.starts_with(root));
            let depth = above.clone().count();
            if above.all(|above| self.unfolded.contains(above)) {
                rows.push((
                    path.clone(),
                    depth,
                    subfolders.get(index + 1).is_some_and(|next| next.starts_with(path)),
                ));
            }
        }
        for (path, depth, has_subfolders) in rows {
            ui.horizontal(|ui| self.folder_row(ui, path, depth, has_subfolders));
        }
    }

    /// A click chooses the folder and unfolds it. Another one folds it.
    fn folder_row(&mut self, ui: &mut Ui, path: PathBuf, depth: usize, has_subfolders: bool) {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(10.0 * depth.min(6) as f32);
        let section = Section::Folder(path.clone());
        let is_removable = depth == 0 && settings::get(ui.ctx()).library_folders.contains(&path);
        let symbol = match (has_subfolders, self.unfolded.contains(&path)) {
            (false, _) => icon::FOLDER_SIMPLE,
            (true, false) => icon::CARET_RIGHT,
            (true, true) => icon::CARET_DOWN,
        };
        let size =
            egui::vec2(ui.available_width() - if is_removable { 34.0 } else { 0.0 }, widgets::LIST_ROW);
        let row = ui.allocate_ui(size, |ui| {
            widgets::icon_row(ui, symbol, &widgets::title_of(&path), self.chosen == section)
        });
        if row.inner.on_hover_text(path.display().to_string()).clicked() {
            if !self.unfolded.insert(path.clone()) && self.chosen == section {
                self.unfolded.remove(&path);
            }
            self.chosen = section;
        }
        if is_removable
            && ui
                .add(Button::new(icon::X).compact())
                .on_hover_text("Take off the list. The files stay where they are.")
                .clicked()
        {
            settings::update(ui.ctx(), |settings| settings.library_folders.retain(|known| *known != path));
            self.roots = roots(ui.ctx());
            self.folders.retain(|(known, _)| *known != path);
            platform::page::tell("forget-folder", &*path.to_string_lossy());
            self.chosen = Section::All;
            self.listed_for = None;
        }
    }

    fn collection_row(&mut self, ui: &mut Ui, title: &str, address: String) {
        ui.spacing_mut().item_spacing.x = 0.0;
        let section = Section::Collection(address.clone());
        let size = egui::vec2(ui.available_width() - 34.0, widgets::LIST_ROW);
        let row = ui
            .allocate_ui(size, |ui| widgets::icon_row(ui, icon::GLOBE_SIMPLE, title, self.chosen == section));
        if row.inner.on_hover_text(&address).clicked() {
            self.chosen = section;
        }
        if ui.add(Button::new(icon::X).compact()).on_hover_text("Take off the list").clicked() {
            settings::update(ui.ctx(), |settings| settings.collections.retain(|known| *known != address));
            self.collections.follow_settings(ui.ctx());
            self.chosen = Section::All;
            self.listed_for = None;
        }
    }

    fn row(&mut self, ui: &mut Ui, title: &str, section: Section) {
        if widgets::list_row(ui, title, self.chosen == section).clicked() {
            self.chosen = section;
        }
    }
}
