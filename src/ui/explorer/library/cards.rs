//! The rows of the library. A row's file is read, on another thread, only once the row is in view.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use egui::text::LayoutJob;
use egui::{
    Color32, ColorImage, Context, FontId, Rect, Sense, TextureHandle, TextureOptions, Ui, UiBuilder, pos2,
    vec2,
};
use egui_phosphor::regular as icon;
use platform::time::Instant;

use super::Placement;
use crate::ui::numbers;
use crate::ui::theme::{self, RADIUS};
use crate::ui::widgets::{self, Button};
use engine::life::Count;
use explore::CellColors;
use explore::export::Look;
use explore::library::collection::{self, IndexEntry};
use explore::library::{Preview, Source};
use platform::task::Task;

pub(super) const HEIGHT: f32 = 80.0;
const THUMBNAIL: f32 = 68.0;
/// Past this many, the cards that are out of view are forgotten.
const MAX_CARDS: usize = 256;
/// A frame waits this long for previews, since most take far less.
const PREVIEW_TIMEOUT: Duration = Duration::from_millis(4);

/// Each with its icon, its word, its width and what it does.
const BUTTONS: [(Placement, &str, &str, f32, &str); 3] = [
    (Placement::Paste, icon::CLIPBOARD, "Paste", 78.0, "Add it to the board, where you click (Shift+Enter)"),
    (Placement::Open, icon::ARROW_RIGHT, "Open", 78.0, "Replace the board with it"),
    (Placement::NewTab, icon::PLUS_SQUARE, "", 32.0, "Open it in a new tab (Ctrl+Enter)"),
];
/// The room that they take.
const BUTTONS_WIDTH: f32 = 206.0;
const NARROW_BUTTONS_WIDTH: f32 = 114.0;

/// What has been read for a row.
enum CardContent {
    /// `Ok(None)` is a pattern that is too large to preview, or a zip file of several.
    Previewed(Result<Option<Box<Preview>>, String>),
    /// A collection's own thumbnail, if it could be fetched.
    Fetched(Option<ColorImage>),
}

impl CardContent {
    async fn read(source: &Source, side: u32, rule_dirs: &[PathBuf]) -> Self {
        let Source::Collected(pattern) = source else {
            return Self::Previewed(
                Preview::new(source, side, rule_dirs).map(|preview| preview.map(Box::new)),
            );
        };
        let Some(url) = pattern.thumbnail_url() else { return Self::Fetched(None) };
        let bytes = platform::http::get(&url, collection::MAX_THUMBNAIL_BYTES).await.unwrap_or_default();
        Self::Fetched(
            collection::read_thumbnail(&bytes).map(|(size, pixels)| ColorImage::from_rgb(size, &pixels)),
        )
    }
}

struct Card {
    content: CardContent,
    /// The thumbnail in the colours that it was last shown in.
    texture: Option<(CellColors, TextureHandle)>,
}

#[derive(Default)]
pub(super) struct Cards {
    reader: Task<(Source, CardContent)>,
    cards: HashMap<Source, Card>,
}

impl Cards {
    pub(super) fn forget(&mut self) {
        self.cards.clear();
    }

    /// Reads some more of the rows that are in view.
    pub(super) fn prepare(&mut self, context: &Context, in_view: &[Source], rule_dirs: &'static [PathBuf]) {
        if self.cards.len() > MAX_CARDS {
            self.cards.retain(|source, _| in_view.contains(source));
        }
        let side = (THUMBNAIL * context.pixels_per_point()).round() as u32;
        let deadline = Instant::now() + PREVIEW_TIMEOUT;
        while let Some(missing) = in_view.iter().find(|source| !self.cards.contains_key(source)) {
            let source = missing.clone();
            self.reader.start_if_idle(async move || {
                (source.clone(), CardContent::read(&source, side, rule_dirs).await)
            });
            match self.reader.poll(deadline.saturating_duration_since(Instant::now())) {
                Some((source, content)) => self.cards.insert(source, Card { content, texture: None }),
                None => return context.request_repaint_after(Duration::from_millis(15)),
            };
        }
    }

    /// Shows one row. Returns what the user asked of it.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        source: &Source,
        current: bool,
        usual: Placement,
    ) -> Option<Placement> {
        let palette = theme::palette(ui.ctx());
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        let lit = current || response.contains_pointer() || widgets::is_narrow(ui.ctx());
        let painter = ui.painter().clone();
        if lit {
            painter.rect_filled(rect, RADIUS, palette.control.gamma_multiply(0.6));
        }
        let square = Rect::from_min_size(rect.min + vec2(6.0, 6.0), vec2(THUMBNAIL, THUMBNAIL));
        painter.rect_filled(square, RADIUS, palette.board);
        let mut card = self.cards.get_mut(source);
        if let Some(texture) = card.as_mut().and_then(|card| card.texture(ui.ctx())) {
            egui::Image::new((texture.id(), square.size())).corner_radius(RADIUS).paint_at(ui, square);
        }

        let (mut facts, words) = match card.map(|card| &card.content) {
            Some(CardContent::Previewed(Ok(Some(preview)))) => (facts(preview), &*preview.comments),
            Some(CardContent::Previewed(Ok(None))) => ("Too much to preview".into(), ""),
            Some(CardContent::Previewed(Err(problem))) => ("Cannot be opened".into(), &**problem),
            Some(CardContent::Fetched(_)) | None => (String::new(), ""),
        };
        let words = match source {
            Source::BuiltIn(entry) => {
                entry.description.to_owned()
                    + &entry.discoverer.map_or(String::new(), |name| format!(" Found by {name}."))
            }
            Source::File(_) => words.into(),
            Source::Collected(pattern) => {
                let IndexEntry { population, width, height, rule, comments, .. } = &pattern.entry;
                facts = facts_of(
                    [population, width, height].map(|number| number.parse().unwrap_or_default()).each_ref(),
                    rule,
                );
                comments.clone()
            }
        };
        // A narrow window has no room for words on the buttons.
        let is_narrow = widgets::is_narrow(ui.ctx());
        let buttons_width = if is_narrow { NARROW_BUTTONS_WIDTH } else { BUTTONS_WIDTH };
        let left = square.right() + 12.0;
        let write = |text: &str, size: f32, color: Color32, top: f32, lines: usize, margin: f32| {
            let width = rect.right() - margin - left;
            let mut job = LayoutJob::simple(text.into(), FontId::proportional(size), color, width);
            job.wrap.max_rows = lines;
            job.wrap.break_anywhere = lines == 1;
            painter.galley(pos2(left, rect.top() + top), painter.layout_job(job), color);
        };
        write(&source.name(), 14.0, palette.text, 6.0, 1, if lit { buttons_width + 8.0 } else { 10.0 });
        write(&facts, 11.5, palette.text_muted, 25.0, 1, if lit { buttons_width + 8.0 } else { 10.0 });
        write(&words, 12.0, palette.text.lerp_to_gamma(palette.text_muted, 0.5), 43.0, 2, 10.0);

        let mut asked = response.clicked().then_some(usual);
        if lit {
            let corner = Rect::from_min_size(
                pos2(rect.right() - buttons_width, rect.top() + 6.0),
                vec2(buttons_width, 32.0),
            );
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner).layout(layout));
            for (placement, icon, word, width, hint) in BUTTONS {
                let button = if is_narrow { Button::new(icon) } else { Button::new(icon).text(word, width) };
                if ui.add(button.switched_on(placement == usual)).on_hover_text(hint).clicked() {
                    asked = Some(placement);
                }
            }
        }
        asked
    }
}

impl Card {
    fn texture(&mut self, context: &Context) -> Option<&TextureHandle> {
        let palette = theme::palette(context);
        self.texture.take_if(|(colors, _)| *colors != palette.cells);
        if self.texture.is_none() {
            let (image, filter) = match &self.content {
                CardContent::Fetched(image) => (image.clone()?, TextureOptions::LINEAR),
                CardContent::Previewed(preview) => {
                    let Preview { thumbnail: image, rule, .. } = preview.as_ref().ok()?.as_deref()?;
                    let [board @ .., _] = palette.board.to_array();
                    let cells = palette.cells.clone();
                    let colors =
                        Look { board, outside: board, lines: None, cells, ages: false }.under(rule).palette();
                    let rgb: Vec<u8> =
                        image.pixels.iter().flat_map(|&ink| colors[usize::from(ink)]).collect();
                    (
                        ColorImage::from_rgb(image.size.map(|side| side as usize), &rgb),
                        TextureOptions::NEAREST,
                    )
                }
            };
            self.texture = Some((palette.cells.clone(), context.load_texture("thumbnail", image, filter)));
        }
        self.texture.as_ref().map(|(_, texture)| texture)
    }
}

fn facts(Preview { population, bounds, rule, .. }: &Preview) -> String {
    let Some(bounds) = bounds else { return facts_of([population; 3], &rule.to_string()) };
    facts_of([population, &bounds.width, &bounds.height], &rule.to_string())
}

/// Takes the population, the width and the height.
fn facts_of(figures: [&Count; 3], rule: &str) -> String {
    if *figures[0] == Count::ZERO {
        return format!("Empty  ·  {rule}");
    }
    let noun = if *figures[0] == Count::ONE { "cell" } else { "cells" };
    let [population, width, height] = figures.map(numbers::short);
    format!("{population} {noun}  ·  {width} × {height}  ·  {rule}")
}
