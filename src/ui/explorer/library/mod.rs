//! Browsing the built-in patterns, the user's folders and their collections.

mod cards;
mod collections;
mod listing;

use egui::{Context, Key, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use super::action::{Action, ViewAction};
use super::commands::Actions;
use super::{ExplorerState, Opening};
use crate::ui::dialog::FilePicker;
use crate::ui::loading::Loader;
use crate::ui::widgets::{self, Button};
use crate::ui::{form, numbers, theme};
use cards::Cards;
use explore::edit::PastedCells;
use explore::library::Source;
use explore::library::collection::Collection;
pub(in crate::ui) use listing::PatternListing;

const SIDEBAR_WIDTH: f32 = 190.0;

/// What to do with a pattern.
#[derive(Clone, Copy, Default, PartialEq)]
enum Placement {
    #[default]
    Open,
    NewTab,
    Paste,
}

impl Placement {
    /// What a click on a row does. Parts and stamps are pasted, unless the board is empty.
    fn usual(source: &Source, state: &ExplorerState) -> Self {
        let is_for_pasting = match source {
            Source::BuiltIn(entry) => !entry.ports.is_empty(),
            Source::Collected(_) => false,
            Source::File(path) => {
                platform::files::folders::stamps().is_some_and(|stamps| path.starts_with(stamps))
            }
        };
        if is_for_pasting && !state.status.snapshot.pattern().is_empty() { Self::Paste } else { Self::Open }
    }
}

type ChosenPattern = (Source, Placement);

#[derive(Default)]
pub(super) struct Library {
    open: bool,
    listing: PatternListing,
    cards: Cards,
    /// The row that Enter takes.
    current: usize,
    /// How far the list is scrolled, in points.
    scrolled: f32,
    picker: FilePicker,
    loader: Loader,
    /// What to do with the file that is being read.
    placement: Placement,
    /// The address of a collection, while it is being typed.
    typed_address: Option<String>,
    /// Whether a narrow window shows the sections, in place of the patterns.
    shows_sections: bool,
}

/// The buttons for the library and for exporting, which share a row.
pub(super) fn controls(ui: &mut Ui, actions: &mut Actions) {
    let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    ui.horizontal(|ui| {
        actions.button(ui, Action::Library, Button::new(icon::BOOKS).text("Library", half));
        actions.button(ui, Action::View(ViewAction::Export), Button::new(icon::IMAGE).text("Export", half));
    });
}

impl Library {
    pub(super) fn browse(&mut self, context: &Context) {
        self.open = true;
        self.listing.search.clear();
        self.listing.rescan(context);
        self.listing.collections.follow_settings(context);
        self.cards.forget();
    }

    pub(super) fn windows(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some(folder) = self.picker.show(context) {
            self.listing.add(context, folder);
        }
        if let Some(typed) = &mut self.typed_address {
            let hint = "The address of a folder that `hashland collection` made. The library fetches its index from now on.";
            let parse = |typed: &str| {
                session::link::page_address(typed)
                    .ok_or("An address looks like example.org/patterns/.".into())
            };
            let outcome = form::prompt(context, ["Add a collection", "Add"], typed, hint, parse);
            if !outcome.then(|address| self.listing.add_collection(context, Collection::base_of(&address))) {
                self.typed_address = None;
            }
            return;
        }
        let mut choice = None;
        self.open = self.open && widgets::modal(context, "Library", |ui| choice = self.browser(ui, state));
        if let Some((source, placement)) = choice {
            self.open = false;
            self.placement = placement;
            self.loader.cancel();
            match source {
                Source::BuiltIn(entry) if placement == Placement::Paste => {
                    match source.read(&state.engine_settings.read_options()) {
                        Ok(document) => {
                            state.requests.paste =
                                PastedCells::of(&document).map(|cells| (cells, Some(entry)))
                        }
                        Err(error) => state.notices.error(error),
                    }
                }
                Source::BuiltIn(entry) => {
                    self.deliver(Opening::built_in(entry, state.engine_settings), state)
                }
                Source::File(path) => self.loader.load(path, state.engine_settings),
                Source::Collected(pattern) => {
                    self.loader.download(pattern.url(), pattern.name(), state.engine_settings)
                }
            }
            context.request_repaint();
        }
        if let Some(loaded) = self.loader.show(context) {
            // A file opens as a copy, so that saving never overwrites the user's collection unasked.
            self.deliver(loaded.map(|opening| Opening { path: None, ..opening }), state);
        }
    }

    fn deliver(&self, opening: Result<Opening, String>, state: &mut ExplorerState) {
        match (opening, self.placement) {
            (Err(problem), _) => state.notices.error(problem),
            (Ok(opening), Placement::Open) => state.requests.open = Some(opening),
            (Ok(opening), Placement::NewTab) => state.requests.new_tab = Some(opening),
            (Ok(opening), Placement::Paste) => match PastedCells::of(&opening.document) {
                Some(pasted) => state.requests.paste = Some((pasted, None)),
                None => state.notices.error(format!("{} has no live cells to paste", opening.title)),
            },
        }
    }

    fn browser(&mut self, ui: &mut Ui, state: &ExplorerState) -> Option<ChosenPattern> {
        let size = (ui.ctx().screen_rect().size() - vec2(120.0, 170.0))
            .clamp(vec2(520.0, 200.0), vec2(800.0, 720.0));
        widgets::set_width(ui, size.x);
        if widgets::is_narrow(ui.ctx()) {
            let title = self.listing.chosen_title();
            let symbol = if self.shows_sections { icon::CARET_UP } else { icon::CARET_DOWN };
            self.shows_sections ^= ui.add(Button::new(symbol).text(&title, ui.available_width())).clicked();
            if !self.shows_sections {
                return self.results(ui, size.y - 40.0, state);
            }
            self.sections(ui, size.y - 40.0);
            self.shows_sections = self.listing.chosen_title() == title;
            return None;
        }
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(SIDEBAR_WIDTH);
                self.sections(ui, size.y);
            });
            ui.add_space(10.0);
            ui.vertical(|ui| self.results(ui, size.y, state)).inner
        });
        row.inner
    }

    fn sections(&mut self, ui: &mut Ui, height: f32) {
        let list = ScrollArea::vertical()
            .id_salt("shelves")
            .max_height(height - 80.0)
            .min_scrolled_height(height - 80.0);
        list.auto_shrink(false).show(ui, |ui| self.listing.show(ui));
        let width = ui.available_width();
        if ui.add(Button::new(icon::FOLDER_PLUS).text("Add a folder…", width)).clicked() {
            self.picker.pick_folder();
        }
        if ui.add(Button::new(icon::GLOBE_SIMPLE).text("Add a collection…", width)).clicked() {
            self.typed_address = Some(String::new());
        }
    }

    fn results(&mut self, ui: &mut Ui, height: f32, state: &ExplorerState) -> Option<ChosenPattern> {
        let palette = theme::palette(ui.ctx());
        let bottom = ui.cursor().top() + height;
        // These keys work the list, though the search field has the keyboard.
        let pressed = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        let [paste, new_tab, usual] = [Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::NONE]
            .map(|modifiers| pressed(modifiers, Key::Enter) > 0);
        let [up, down] = [Key::ArrowUp, Key::ArrowDown].map(|key| pressed(Modifiers::NONE, key));
        let field = TextEdit::singleline(&mut self.listing.search)
            .hint_text("Search names, comments and rules")
            .char_limit(200);
        let field = ui.add(field.desired_width(f32::INFINITY).margin(8.0));
        if !field.has_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            field.request_focus();
        }
        if self.listing.update(ui.ctx()) {
            self.current = 0;
            self.scrolled = 0.0;
        }
        let listed = &self.listing.listed;
        ui.label(RichText::new(self.summary()).small().color(palette.text_muted));
        if let Some(problem) = self.listing.problem() {
            ui.label(RichText::new(problem).small().color(palette.error));
        }

        let height = bottom - ui.cursor().top();
        self.current = (self.current + down).saturating_sub(up).min(listed.len().saturating_sub(1));
        if up + down > 0 {
            let top = self.current as f32 * (cards::HEIGHT + ui.spacing().item_spacing.y);
            self.scrolled = self.scrolled.max(top + cards::HEIGHT - height).min(top);
        }
        let mut choice = listed.get(self.current).and_then(|source| {
            let keys = [
                (paste, Placement::Paste),
                (new_tab, Placement::NewTab),
                (usual, Placement::usual(source, state)),
            ];
            keys.into_iter()
                .find(|&(is_pressed, _)| is_pressed)
                .map(|(_, placement)| (source.clone(), placement))
        });
        let list = ScrollArea::vertical()
            .id_salt("patterns")
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        let list = list.vertical_scroll_offset(self.scrolled);
        let list = list.show_rows(ui, cards::HEIGHT, listed.len(), |ui, rows| {
            self.cards.prepare(
                ui.ctx(),
                listed.get(rows.clone()).unwrap_or_default(),
                state.engine_settings.rule_dirs,
            );
            for (index, source) in listed.iter().enumerate().take(rows.end).skip(rows.start) {
                if let Some(placement) =
                    self.cards.show(ui, source, index == self.current, Placement::usual(source, state))
                {
                    choice = Some((source.clone(), placement));
                }
            }
        });
        self.scrolled = list.state.offset.y;
        choice
    }

    fn summary(&self) -> String {
        match self.listing.listed.len() {
            0 if self.listing.is_scanning() => "Looking for patterns…".into(),
            0 => "No patterns found".into(),
            1 => "1 pattern".into(),
            count => format!("{} patterns", numbers::exact(&count.into())),
        }
    }
}
