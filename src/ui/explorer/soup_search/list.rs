//! The objects that a search has found. A click on one opens its first soup.

use std::cmp::Reverse;
use std::collections::HashMap;

use egui::{ScrollArea, Ui};

use crate::ui::explorer::object_row::{self, MAX_CELLS, ObjectRow};
use crate::ui::explorer::{ExplorerState, Opening};
use crate::ui::{form, numbers, widgets};
use engine::Store;
use formats::ReadOptions;
use search::{Census, ObjectCount};

/// The most soups that are offered, of those that did not settle.
const UNSETTLED_SHOWN: usize = 6;

#[derive(Default)]
pub(super) struct ObjectList {
    /// Commonest first. Of those that are equally common, the latest found is last.
    rows: Vec<ObjectCount>,
    is_rarest_first: bool,
    /// The cells of each apgcode that has been in view.
    pictures: HashMap<String, Vec<[i64; 2]>>,
    /// The apgcode that was clicked last.
    chosen: Option<String>,
    /// The title of the soup that was opened last. The next one takes over its tab.
    opened_title: Option<String>,
}

impl ObjectList {
    pub(super) fn update(&mut self, census: &Census) {
        self.rows = census.objects().into_iter().cloned().collect();
        self.rows.sort_by_key(|row| (Reverse(row.count), row.sample));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, census: &Census, state: &mut ExplorerState) {
        self.unsettled_soups(ui, census, state);
        if self.rows.is_empty() {
            return;
        }
        form::checkbox(ui, &mut self.is_rarest_first, "Rarest first");
        form::note(ui, "Click an object to open a soup that leaves it.");
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut rows = |ui: &mut Ui, places: std::ops::Range<usize>| {
            for place in places {
                let row = &self.rows[if self.is_rarest_first { self.rows.len() - 1 - place } else { place }];
                let shown = ObjectRow {
                    name: &row.name,
                    apgcode: Some(&row.apgcode),
                    count: row.count,
                    lattice: census.settings().rule().lattice(),
                    is_highlighted: self.chosen.as_ref() == Some(&row.apgcode),
                };
                let store = state.store().clone();
                let picture = self.pictures.entry(row.apgcode.clone());
                let picture =
                    || picture.or_insert_with(|| cells_of(&row.apgcode, store).unwrap_or_default()).clone();
                if shown.show(ui, &mut state.notices, picture).clicked() {
                    clicked = Some(row.clone());
                }
            }
        };
        if widgets::is_narrow(ui.ctx()) {
            // The whole panel scrolls there.
            rows(ui, 0..self.rows.len());
        } else {
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                object_row::HEIGHT,
                self.rows.len(),
                rows,
            );
        }
        if let Some(row) = clicked {
            self.open(row.sample, &row.name, census, state);
            self.chosen = Some(row.apgcode);
        }
    }

    fn unsettled_soups(&mut self, ui: &mut Ui, census: &Census, state: &mut ExplorerState) {
        if census.unsettled() == 0 {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            form::note(ui, &format!("{} did not settle:", numbers::exact(&census.unsettled().into())));
            for &soup in census.unsettled_samples().iter().take(UNSETTLED_SHOWN) {
                if ui.link(soup.to_string()).on_hover_text("Open this soup").clicked() {
                    self.open(soup, "unsettled", census, state);
                    self.chosen = None;
                }
            }
        });
    }

    fn open(&mut self, soup: u64, result: &str, census: &Census, state: &mut ExplorerState) {
        let document = match census.settings().soup(soup, state.store()) {
            Ok(document) => document,
            Err(error) => return state.notices.error(error.to_string()),
        };
        let title = format!("Soup {soup} ({result})");
        let opening = Some(Opening { margin: 48, ..Opening::new(document, title.clone()) });
        if self.opened_title.replace(title).as_ref() == Some(&state.file.title) {
            state.requests.open = opening;
        } else {
            state.requests.new_tab = opening;
        }
    }
}

/// The cells that an apgcode spells. That of an oversized object spells none.
fn cells_of(apgcode: &str, store: Store) -> Option<Vec<[i64; 2]>> {
    let document = formats::read(apgcode.as_bytes(), apgcode, &ReadOptions::new(store)).ok()?;
    let runs = document.universe.pattern().runs().ok()?;
    let cells = runs.flat_map(|run| (run.x..run.x + run.length).map(move |x| [x as i64, run.y as i64]));
    Some(cells.take(MAX_CELLS).collect())
}
