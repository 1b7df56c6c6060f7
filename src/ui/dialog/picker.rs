//! The dialog that picks a file or a folder. It is made of the window's own widgets, so that it looks like the rest.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, Key, Label, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;
use platform::files::{self, folders};
use platform::task::Task;
use script::{FileKind, FileQuestion};

use super::listing::{self, ListedFile};
use super::split_name;
use crate::ui::bindings::Chord;
use crate::ui::widgets::{self, Button, Emphasis, LIST_ROW};
use crate::ui::{form, settings, theme};

const PLACES_WIDTH: f32 = 140.0;
/// Besides patterns, these open in the window.
const OTHER_EXTENSIONS: [&str; 3] = ["rule", "replay", "bmp"];

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Open,
    Save,
    Folder,
}

/// While it is open, the screen's keys do nothing and any [`widgets::modal`] is hidden.
#[derive(Default)]
pub(in crate::ui) struct FilePicker {
    purpose: Option<Purpose>,
    /// The folder that is shown, or was last.
    folder: Option<PathBuf>,
    /// A name or a path. A part of a name narrows the list, except when saving.
    typed: String,
    /// The extension of the name that was offered for saving. A name without one gets it.
    extension: String,
    /// Its own title and kinds of file, if the dialog is not for a pattern.
    question: Option<FileQuestion>,
    shows_all_files: bool,
    reader: Task<Result<Vec<ListedFile>, String>>,
    files: Vec<ListedFile>,
    /// The index, among the rows that show, of the one that Enter takes.
    current: Option<usize>,
    /// The file that the user is being asked about replacing.
    replacing: Option<PathBuf>,
    problem: Option<String>,
}

impl FilePicker {
    pub(in crate::ui) fn new() -> Self {
        Self::default()
    }

    pub(in crate::ui) fn start_in(&mut self, folder: &Path) {
        self.folder = std::path::absolute(folder).ok();
    }

    /// Starts in the folder of this file, if there is one.
    pub(in crate::ui) fn start_beside(&mut self, file: Option<&Path>) {
        if let Some(folder) = file.and_then(Path::parent) {
            self.start_in(folder);
        }
    }

    pub(in crate::ui) fn open_file(&mut self) {
        self.open(Purpose::Open, "");
    }

    pub(in crate::ui) fn pick_folder(&mut self) {
        self.open(Purpose::Folder, "");
    }

    /// Asks where to save, and whether to replace a file that is there.
    pub(in crate::ui) fn save_file(&mut self, default_name: &str) {
        self.open(Purpose::Save, default_name);
    }

    /// Asks for a file that is no pattern, such as a script.
    pub(in crate::ui) fn ask(&mut self, question: &FileQuestion) {
        let purpose = match question.kind {
            FileKind::Existing => Purpose::Open,
            FileKind::New | FileKind::Any => Purpose::Save,
            FileKind::Folder => Purpose::Folder,
        };
        self.start_in(&question.folder);
        self.open_for(Some(question.clone()), purpose, &question.name);
        if let ("", Some(first)) = (&*self.extension, question.extensions.first()) {
            self.extension.clone_from(first);
        }
    }

    fn open(&mut self, purpose: Purpose, name: &str) {
        self.open_for(None, purpose, name);
    }

    /// Whether a file that exists is taken without a question about replacing it.
    fn takes_any_file(&self) -> bool {
        self.question.as_ref().is_some_and(|question| question.kind == FileKind::Any)
    }

    fn open_for(&mut self, question: Option<FileQuestion>, purpose: Purpose, name: &str) {
        self.question = question;
        self.purpose = Some(purpose);
        self.typed = name.into();
        self.extension = split_name(Path::new(name)).1;
        self.replacing = None;
        self.enter(self.folder());
    }

    pub(in crate::ui) fn is_open(&self) -> bool {
        self.purpose.is_some()
    }

    fn folder(&self) -> PathBuf {
        self.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    fn enter(&mut self, folder: PathBuf) {
        if self.purpose != Some(Purpose::Save) {
            self.typed.clear();
        }
        self.files.clear();
        self.current = None;
        self.problem = None;
        self.folder = Some(folder.clone());
        let (shows_all, extension) = (self.shows_all_files, self.extension.clone());
        let lists_files = self.purpose != Some(Purpose::Folder);
        let asked_for = self.question.as_ref().map(|question| question.extensions.clone());
        let is_wanted = move |path: &Path| {
            let has = |wanted: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
            let is_of_kind = match &asked_for {
                Some(extensions) => extensions.is_empty() || extensions.iter().any(|wanted| has(wanted)),
                None => formats::names_patterns(path) || OTHER_EXTENSIONS.into_iter().any(has),
            };
            lists_files && (shows_all || is_of_kind || (!extension.is_empty() && has(&extension)))
        };
        self.reader = Task::spawn(async move || listing::read(&folder, is_wanted));
    }

    /// Shows the dialog if it is open. Returns the choice, once.
    pub(in crate::ui) fn show(&mut self, context: &Context) -> Option<PathBuf> {
        let purpose = self.purpose?;
        match self.reader.poll(Duration::from_millis(5)) {
            Some(Ok(files)) => self.files = files,
            Some(Err(problem)) => self.problem = Some(problem),
            None if self.reader.is_running() => context.request_repaint_after(Duration::from_millis(30)),
            None => {}
        }
        let mut picked = None;
        if self.replacing.is_some() {
            picked = self.ask_about_replacing(context);
        } else {
            let title = match purpose {
                Purpose::Open => "Open a file",
                Purpose::Save => "Save as",
                Purpose::Folder => "Choose a folder",
            };
            let title = self.question.as_ref().map_or(title.into(), |question| question.title.clone());
            if !widgets::topmost_modal(context, &title, |ui| picked = self.contents(ui, purpose)) {
                self.purpose = None;
            }
        }
        if picked.is_some() {
            self.purpose = None;
        }
        picked
    }

    fn ask_about_replacing(&mut self, context: &Context) -> Option<PathBuf> {
        let name = widgets::title_of(self.replacing.as_ref()?);
        let mut answer = None;
        let is_open = widgets::topmost_modal(context, "Replace that file?", |ui| {
            widgets::set_width(ui, 380.0);
            ui.label(format!("“{name}” is already in this folder. Saving replaces what it holds."));
            answer = widgets::choices(
                ui,
                &[("Replace", Emphasis::Primary, true), ("Cancel", Emphasis::Normal, false)],
            );
        });
        let replaces = answer.or((!is_open).then_some(false))?;
        let path = self.replacing.take();
        if replaces { path } else { None }
    }

    fn contents(&mut self, ui: &mut Ui, purpose: Purpose) -> Option<PathBuf> {
        let size =
            (ui.ctx().screen_rect().size() - vec2(120.0, 290.0)).clamp(vec2(480.0, 96.0), vec2(680.0, 340.0));
        widgets::set_width(ui, size.x);
        self.path_row(ui, purpose);
        let mut chosen = None;
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.allocate_ui_with_layout(
                vec2(PLACES_WIDTH, size.y),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ScrollArea::vertical()
                        .id_salt("places")
                        .auto_shrink(false)
                        .show(ui, |ui| self.places(ui));
                },
            );
            chosen = ui.vertical(|ui| self.rows(ui, purpose, size.y)).inner;
        });
        let field = form::row(ui, "Name", |ui| form::first_field(ui, &mut self.typed, ui.available_width()));
        if field.changed() {
            self.current = None;
            self.problem = None;
        }
        if Chord::Command(Key::L).is_pressed(ui.ctx()) {
            let state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            widgets::select_text(ui.ctx(), field.id, state, self.typed.chars().count());
        }
        if let Some(problem) = &self.problem {
            ui.add(Label::new(RichText::new(problem).color(theme::palette(ui.ctx()).error)).truncate());
        }
        let verb = match purpose {
            _ if self.question.is_some() => "Choose",
            Purpose::Open => "Open",
            Purpose::Save => "Save",
            Purpose::Folder => "Choose",
        };
        match widgets::choices(ui, &[(verb, Emphasis::Primary, true), ("Cancel", Emphasis::Normal, false)]) {
            Some(true)
                if purpose == Purpose::Folder && self.current.is_none() && self.typed_path().is_dir() =>
            {
                return Some(self.typed_path());
            }
            Some(true) => chosen = Some(self.entered_path(purpose)),
            Some(false) => self.purpose = None,
            None => {}
        }
        self.choose(chosen?, purpose)
    }

    fn path_row(&mut self, ui: &mut Ui, purpose: Purpose) {
        let folder = self.folder();
        ui.horizontal(|ui| {
            let up = ui.add(Button::new(icon::ARROW_UP).enabled(folder.parent().is_some()));
            if let (true, Some(parent)) = (up.on_hover_text("The folder above").clicked(), folder.parent()) {
                self.enter(parent.into());
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if purpose != Purpose::Open
                    && ui
                        .add(Button::new(icon::FOLDER_PLUS))
                        .on_hover_text("Make a folder with the name below")
                        .clicked()
                {
                    match files::create_dir_all(self.typed_path()) {
                        Ok(()) => self.enter(self.typed_path()),
                        Err(error) => self.problem = Some(error.to_string()),
                    }
                }
                if purpose != Purpose::Folder
                    && form::checkbox(ui, &mut self.shows_all_files, "All files").changed()
                {
                    self.enter(folder.clone());
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(Label::new(folder.display().to_string()).truncate());
                });
            });
        });
    }

    fn places(&mut self, ui: &mut Ui) {
        let settings = settings::get(ui.ctx());
        let recent = settings.recent_files.iter().filter_map(|file| file.parent()).map(PathBuf::from);
        let mut seen = Vec::new();
        for place in
            folders::places().into_iter().chain(settings.library_folders.iter().cloned()).chain(recent)
        {
            if !seen.contains(&place) {
                let row = widgets::icon_row(
                    ui,
                    icon::FOLDER_SIMPLE,
                    &widgets::title_of(&place),
                    place == self.folder(),
                );
                if row.on_hover_text(place.display().to_string()).clicked() {
                    self.enter(place.clone());
                }
                seen.push(place);
            }
        }
    }

    fn shown(&self, purpose: Purpose) -> Vec<&ListedFile> {
        let part = if purpose == Purpose::Save { String::new() } else { self.typed.to_lowercase() };
        self.files.iter().filter(|file| part.is_empty() || file.name.to_lowercase().contains(&part)).collect()
    }

    /// Returns the folder or the file that was clicked.
    fn rows(&mut self, ui: &mut Ui, purpose: Purpose, height: f32) -> Option<PathBuf> {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [up, down] = [Key::ArrowUp, Key::ArrowDown].map(pressed);
        let shown = self.shown(purpose);
        let mut current = self.current;
        let mut list = ScrollArea::vertical()
            .id_salt(self.folder())
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        if up + down > 0 && !shown.is_empty() {
            let row = current.map_or(0, |row| (row + down).saturating_sub(up)).min(shown.len() - 1);
            list = list.vertical_scroll_offset((row as f32 * LIST_ROW - height / 2.0).max(0.0));
            current = Some(row);
        }
        let mut clicked = None;
        let frame = egui::Frame::new().fill(theme::palette(ui.ctx()).board).corner_radius(theme::RADIUS);
        frame.show(ui, |ui| {
            list.show_rows(ui, LIST_ROW, shown.len(), |ui, rows| {
                for (row, file) in shown.iter().enumerate().take(rows.end).skip(rows.start) {
                    let symbol = if file.is_folder { icon::FOLDER_SIMPLE } else { icon::FILE };
                    if widgets::icon_row(ui, symbol, &file.name, Some(row) == current).clicked() {
                        clicked = Some((file.path.clone(), file.is_folder));
                    }
                }
            });
        });
        self.current = current;
        let (path, is_folder) = clicked?;
        if purpose == Purpose::Save && !is_folder {
            self.typed = widgets::title_of(&path);
            return None;
        }
        Some(path)
    }

    fn typed_path(&self) -> PathBuf {
        match (self.typed.strip_prefix("~/"), folders::places().first()) {
            (Some(below), Some(home)) => home.join(below),
            _ if self.typed.is_empty() => self.folder(),
            _ => self.folder().join(&self.typed),
        }
    }

    /// The row that the arrow keys chose, or what was typed, or the only row that it leaves.
    fn entered_path(&self, purpose: Purpose) -> PathBuf {
        let shown = self.shown(purpose);
        match (self.current.and_then(|row| shown.get(row)), &shown[..]) {
            (Some(file), _) => file.path.clone(),
            (None, [only]) if purpose != Purpose::Save && !self.typed_path().exists() => only.path.clone(),
            (None, _) => self.typed_path(),
        }
    }

    fn choose(&mut self, mut path: PathBuf, purpose: Purpose) -> Option<PathBuf> {
        if purpose == Purpose::Save && !path.is_dir() && path.extension().is_none() {
            path.set_extension(&self.extension);
        }
        if path.is_dir() {
            self.enter(path.canonicalize().unwrap_or(path));
        } else if purpose == Purpose::Save && path.exists() && !self.takes_any_file() {
            self.replacing = Some(path);
        } else if purpose == Purpose::Save || (purpose == Purpose::Open && path.exists()) {
            return Some(path);
        } else {
            self.problem = Some(format!("There is nothing named “{}” here.", self.typed));
        }
        None
    }
}
