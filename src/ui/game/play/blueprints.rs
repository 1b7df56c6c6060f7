//! Choosing a blueprint from the library.

use std::collections::HashMap;
use std::time::Duration;

use egui::{
    Align2, Color32, Context, FontId, Key, Modifiers, Rect, ScrollArea, Sense, Stroke, StrokeKind, TextEdit,
    Ui, Vec2, vec2,
};

use crate::ui::explorer::PatternListing;
use crate::ui::{theme, widgets};
use engine::life::Rule;
use explore::library::{self, Source};
use game::blueprint::Blueprint;
use platform::task::Task;
use session::planning::draft::NamedBlueprint;
use session::wording::count;

/// The patterns that a game needs most, which are listed first.
const FAVORITES: [&str; 8] = [
    "Glider",
    "Gosper glider gun",
    "Eater",
    "Block",
    "Lightweight spaceship",
    "R-pentomino",
    "Acorn",
    "Blinker",
];
const COLUMNS: usize = 4;
const TILE: Vec2 = vec2(150.0, 118.0);

pub(super) struct BlueprintPicker {
    pub(super) is_open: bool,
    library: PatternListing,
    /// What can be chosen, if it is not the whole library.
    only: Option<Vec<Source>>,
    /// What the choice is for, if it is not to be built now.
    purpose: Option<String>,
    rule: Rule,
    reader: Task<(Source, Result<NamedBlueprint, String>)>,
    designs: HashMap<Source, Result<NamedBlueprint, String>>,
    current: usize,
    /// A choice that may still be being read.
    chosen: Option<Source>,
}

impl BlueprintPicker {
    pub(super) fn new(rule: Rule) -> Self {
        Self {
            is_open: false,
            library: PatternListing::new(),
            only: None,
            purpose: None,
            rule,
            reader: Task::default(),
            designs: HashMap::new(),
            current: 0,
            chosen: None,
        }
    }

    pub(super) fn open(&mut self, context: &Context, only: Option<Vec<&str>>, purpose: Option<String>) {
        self.only =
            only.map(|names| names.into_iter().filter_map(library::find).map(Source::BuiltIn).collect());
        self.purpose = purpose;
        self.is_open = true;
        self.chosen = None;
        self.library.search.clear();
        self.library.rescan(context);
        self.designs.retain(|source, _| matches!(source, Source::BuiltIn(_)));
    }

    /// Returns the choice, once. `seeds` is how many the player has, if they are limited.
    pub(super) fn show(
        &mut self,
        context: &Context,
        color: Color32,
        seeds: Option<u32>,
    ) -> Option<NamedBlueprint> {
        let title = if self.purpose.is_some() { "Choose a new blueprint" } else { "Blueprints" };
        self.is_open = self.is_open && widgets::modal(context, title, |ui| self.browser(ui, color, seeds));
        if !self.is_open {
            return None;
        }
        let source = self.chosen.clone()?;
        let design = self.design(context, &source)?.clone().ok();
        self.is_open = design.is_none();
        self.chosen = None;
        context.request_repaint();
        design
    }

    fn design(&mut self, context: &Context, source: &Source) -> Option<&Result<NamedBlueprint, String>> {
        if !self.designs.contains_key(source) {
            let (source, rule) = (source.clone(), self.rule.clone());
            let is_new = self
                .reader
                .start_if_idle(async move || (source.clone(), NamedBlueprint::read(&source, &rule)));
            let timeout = Duration::from_millis(if is_new { 3 } else { 0 });
            self.designs.extend(self.reader.poll(timeout));
            context.request_repaint();
        }
        self.designs.get(source)
    }

    fn listed(&self) -> &[Source] {
        self.only.as_deref().unwrap_or(&self.library.listed)
    }

    /// Returns whether the list has changed.
    fn search(&mut self, ui: &mut Ui) -> bool {
        let search =
            TextEdit::singleline(&mut self.library.search).hint_text("Search the library").char_limit(200);
        let search = ui.add(search.desired_width(f32::INFINITY).margin(8.0));
        if !search.has_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            search.request_focus();
        }
        let changed = self.library.update(ui.ctx());
        let rank = |source: &Source| {
            FAVORITES.iter().position(|&name| name == source.name()).unwrap_or(FAVORITES.len())
        };
        if self.library.search.is_empty() && !self.library.listed.is_sorted_by_key(rank) {
            self.library.listed.sort_by_key(rank);
        }
        changed
    }

    fn browser(&mut self, ui: &mut Ui, color: Color32, seeds: Option<u32>) {
        let columns = COLUMNS.min(((ui.ctx().screen_rect().width() - 40.0) / (TILE.x + 6.0)) as usize).max(1);
        widgets::set_width(ui, columns as f32 * (TILE.x + 6.0));
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [enter, left, right, up, down] =
            [Key::Enter, Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown].map(pressed);
        if let Some(purpose) = &self.purpose {
            ui.label(purpose);
            ui.add_space(6.0);
        }
        let changed = self.only.is_none() && self.search(ui);
        let count = self.listed().len();
        let moved = (self.current + right + columns * down).saturating_sub(left + columns * up);
        self.current = if changed { 0 } else { moved.min(count.saturating_sub(1)) };
        if enter > 0 {
            self.chosen = self.listed().get(self.current).cloned();
        }
        let height = (ui.ctx().screen_rect().height() - 220.0).clamp(TILE.y, 3.4 * TILE.y);
        let rows = self.only.as_ref().map_or(f32::INFINITY, |_| count.div_ceil(columns) as f32);
        let height = height.min(rows * (TILE.y + 8.0));
        let mut list =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        if changed || left + right + up + down > 0 {
            let top_row = (self.current / columns).saturating_sub(1);
            list = list.vertical_scroll_offset(top_row as f32 * (TILE.y + 6.0));
        }
        list.show_rows(ui, TILE.y, count.div_ceil(columns), |ui, rows| {
            for row in rows {
                let tiles = row * columns..count.min((row + 1) * columns);
                ui.horizontal(|ui| tiles.for_each(|index| self.tile(ui, index, color, seeds)));
            }
            if count == 0 {
                ui.label("No patterns found");
            }
        });
        if let (Some(_), Some(Source::BuiltIn(entry))) = (&self.purpose, self.listed().get(self.current)) {
            ui.label(entry.description);
        }
    }

    fn tile(&mut self, ui: &mut Ui, index: usize, color: Color32, seeds: Option<u32>) {
        let (palette, source) = (theme::palette(ui.ctx()), self.listed()[index].clone());
        let (rect, response) = ui.allocate_exact_size(TILE, Sense::CLICK);
        let painter = ui.painter_at(rect);
        let edge = if index == self.current { palette.accent } else { palette.border };
        let fill = if response.hovered() { palette.control } else { palette.board };
        painter.rect(rect, theme::RADIUS, fill, Stroke::new(1.0_f32, edge), StrokeKind::Inside);
        let write = |text: &str, up: f32, size: f32, ink| {
            let at = rect.left_bottom() + vec2(9.0, -up);
            painter.text(at, Align2::LEFT_BOTTOM, text, FontId::proportional(size), ink)
        };
        write(&source.name(), 22.0, 12.5, palette.text);
        if response.clicked() {
            self.chosen = Some(source.clone());
        }
        match self.design(ui.ctx(), &source) {
            Some(Ok(design)) => {
                let cells = design.blueprint.cells().len() as u64;
                let kind =
                    design.flight.map_or("", |flight| if flight.is_stream { " · fires" } else { " · flies" });
                let is_too_costly = seeds.is_some_and(|seeds| cells > seeds.into());
                let ink = if is_too_costly { palette.error } else { palette.text_muted };
                write(&(count(cells, "seed") + kind), 7.0, 11.0, ink);
                let room = rect.shrink(12.0).with_max_y(rect.bottom() - 44.0);
                thumbnail(&painter, room, &design.blueprint, color);
                if let Source::BuiltIn(entry) = source {
                    response.on_hover_text(entry.description);
                }
            }
            Some(Err(problem)) => {
                write("Cannot be built", 7.0, 11.0, palette.error);
                response.on_hover_text(problem);
            }
            None => {}
        }
    }
}

fn thumbnail(painter: &egui::Painter, room: Rect, blueprint: &Blueprint, color: Color32) {
    let cells: Vec<_> = blueprint.cells().iter().map(|&(x, y)| egui::pos2(x as f32, y as f32)).collect();
    widgets::paint_cells(painter, room, &cells, color, 12.0);
}
