//! The page that lists the recorded games.

use std::path::PathBuf;

use egui::{Align, Context, Label, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use crate::ui::game::controls::confirm;
use crate::ui::game::launch::Launch;
use crate::ui::game::pages::icon_of;
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{form, theme};
use platform::page::IS_PAGE;
use session::library::{Catalog, Entry, Summary};
use session::wording::count;

const ROW_HEIGHT: f32 = 56.0;

#[derive(Default)]
pub(in crate::ui) struct RecordingList {
    /// The game that the user is asked about deleting, and what it is called.
    to_delete: Option<(PathBuf, String)>,
    /// The game whose path was last put on the clipboard.
    copied: Option<PathBuf>,
    problem: Option<String>,
}

impl RecordingList {
    /// Enter watches the latest game.
    pub fn show(&mut self, ui: &mut Ui, catalog: &mut Catalog, entered: bool) -> Option<Launch> {
        let entries = &catalog.contents.entries;
        let latest = if entered { entries.first() } else { None };
        let mut launch = latest.map(|entry| Launch::Watch(entry.path.clone()));
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::palette(ui.ctx()).error, problem);
        }
        if entries.is_empty() && !catalog.is_scanning() {
            form::note(ui, "None yet. Play any game and it will be here.");
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, entries.len(), |ui, shown| {
            for entry in &entries[shown] {
                launch = ui.push_id(&entry.path, |ui| self.row(ui, entry)).inner.or(launch.take());
            }
        });
        self.ask_to_delete(ui.ctx(), catalog);
        launch
    }

    fn row(&mut self, ui: &mut Ui, entry: &Entry) -> Option<Launch> {
        let (palette, summary) = (theme::palette(ui.ctx()), entry.summary());
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width() - 14.0, ROW_HEIGHT), Sense::CLICK);
        ui.painter().rect_filled(rect, 8, palette.panel);
        ui.painter().rect_stroke(rect, 8, (1.0_f32, palette.border), egui::StrokeKind::Inside);
        let (symbol, ink) = match &entry.summary {
            Some(Ok(summary)) => (icon_of(&summary.mode), palette.text_muted),
            Some(Err(_)) => (icon::WARNING, palette.error),
            None => (icon::HOURGLASS, palette.text_muted),
        };
        let middle = rect.left_center() + vec2(26.0, 0.0);
        ui.painter().text(middle, egui::Align2::CENTER_CENTER, symbol, theme::icons(20.0), ink);
        let title = summary.map_or_else(|| widgets::title_of(&entry.path), |summary| summary.title.clone());

        let inner =
            UiBuilder::new().max_rect(rect.with_min_x(rect.left() + 52.0).with_max_x(rect.right() - 12.0));
        let ui = &mut ui.new_child(inner.layout(Layout::right_to_left(Align::Center)));
        let mut launch = None;
        if ui.add(Button::new(icon::TRASH).emphasis(Emphasis::Quiet)).on_hover_text("Delete").clicked() {
            self.to_delete = Some((entry.path.clone(), title.clone()));
        }
        if ui
            .add(Button::new(icon::LINK).emphasis(Emphasis::Quiet))
            .on_hover_text("Copy a link, or save the file")
            .clicked()
        {
            launch = Some(Launch::Share(entry.path.clone()));
        }
        let is_copied = self.copied.as_ref() == Some(&entry.path);
        let copy = Button::new(if is_copied { icon::CHECK } else { icon::COPY }).emphasis(Emphasis::Quiet);
        if !IS_PAGE
            && ui.add(copy).on_hover_text(format!("Copy the file's path: {}", entry.path.display())).clicked()
        {
            ui.ctx().copy_text(entry.path.display().to_string());
            self.copied = Some(entry.path.clone());
        }
        if let Some(summary) = summary
            && widgets::is_narrow(ui.ctx())
        {
            if ui.add(Button::new(icon::EYE)).clicked() {
                launch = Some(Launch::Watch(entry.path.clone()));
            }
            if summary.is_unfinished() && ui.add(Button::new(icon::PLAY)).clicked() {
                launch = Some(Launch::Resume(entry.path.clone(), summary.players.clone()));
            }
        } else if let Some(summary) = summary {
            if ui.add(Button::new(icon::EYE).text("Watch", 88.0)).clicked() || response.double_clicked() {
                launch = Some(Launch::Watch(entry.path.clone()));
            }
            let resume = Button::new(icon::PLAY).text("Resume", 96.0);
            if ui.add_visible(summary.is_unfinished(), resume).clicked() {
                launch = Some(Launch::Resume(entry.path.clone(), summary.players.clone()));
            }
            let host = Button::new(icon::BROADCAST).text("Host", 76.0);
            let host = ui.add_visible(summary.is_unfinished() && summary.players.len() > 1 && !IS_PAGE, host);
            if host.on_hover_text("Go on with it over a network").clicked() {
                launch = Some(Launch::HostOnward(entry.path.clone()));
            }
            ui.add_space(12.0);
            let standing = summary.standing.as_ref().map_or("…", |standing| &standing.text);
            let room = vec2((ui.available_width() * 0.3).min(180.0), ROW_HEIGHT);
            ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(standing).truncate())
            });
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add_space(10.0);
            ui.add(Label::new(RichText::new(title).size(14.0)).truncate());
            let line = match &entry.summary {
                Some(Ok(summary)) => form::muted(ui, &details(entry, summary)),
                Some(Err(cause)) => RichText::new(format!("Cannot be played: {cause}")).color(palette.error),
                None => form::muted(ui, "Reading…"),
            };
            ui.add(Label::new(line.size(12.0)).truncate());
        });
        launch
    }

    fn ask_to_delete(&mut self, context: &Context, catalog: &mut Catalog) {
        let Some((path, title)) = &self.to_delete else { return };
        let answer = confirm(context, ["Delete this game?", "Delete", "Cancel"], 380.0, |ui| {
            ui.label(format!("“{title}” can then be neither watched nor resumed. Your progress stays."));
        });
        let Some(confirmed) = answer else { return };
        if confirmed {
            let error = catalog.delete(path).err();
            self.problem = error.map(|error| format!("Cannot delete {}: {error}", path.display()));
        }
        self.to_delete = None;
    }
}

/// When a game was played, for how long and by whom.
pub(in crate::ui) fn details(entry: &Entry, summary: &Summary) -> String {
    let mut parts = vec![
        session::wording::ago(entry.modified.elapsed().unwrap_or_default()),
        count(summary.turns, if summary.mode == "siege" { "round" } else { "turn" }),
    ];
    parts.extend(summary.cut_off.then(|| "cut off".into()));
    parts.extend((summary.players.len() > 1).then(|| summary.players.join(", ")));
    parts.join("  ·  ")
}
