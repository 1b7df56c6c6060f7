//! Going to a cell by its coordinates, and bookmarks of views to come back to.

use egui::{Align, Context, Layout, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::ui::widgets::{self, Button};
use crate::ui::{form, numbers};
use engine::life::{self, Point};
use explore::Camera;

const WIDTH: f32 = 400.0;
/// More than anyone can tell apart in a list.
const MOST_BOOKMARKS: usize = 50;

/// The cell at the middle of a view, and the zoom.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Place {
    pub(super) cell: Point,
    pub(super) zoom: f64,
}

impl Place {
    fn of(camera: &Camera) -> Self {
        Self { cell: camera.cell_at(camera.middle()), zoom: camera.zoom() }
    }
}

#[derive(Default)]
pub(super) struct Places {
    bookmarks: Vec<Place>,
    /// The index of the bookmark last made or visited.
    current: usize,
    /// The x and y in the dialog, while it is open.
    typed: Option<[String; 2]>,
}

impl Places {
    pub(super) fn has_bookmarks(&self) -> bool {
        !self.bookmarks.is_empty()
    }

    /// Bookmarks the view, and says so.
    pub(super) fn mark(&mut self, camera: &Camera) -> Result<String, String> {
        let place = Place::of(camera);
        if !self.bookmarks.contains(&place) && self.bookmarks.len() < MOST_BOOKMARKS {
            self.bookmarks.push(place.clone());
        }
        let index = self.bookmarks.iter().position(|bookmark| *bookmark == place);
        self.current =
            index.ok_or(format!("There are {MOST_BOOKMARKS} bookmarks. Shift+G lets you remove some."))?;
        Ok(format!("Bookmark {}. Press ; to come back", self.current + 1))
    }

    /// The bookmark to go to, and its name: the current one if the view has left it, or else the one after.
    pub(super) fn next(&mut self, camera: &Camera) -> Option<(Place, String)> {
        let is_there = self.bookmarks.get(self.current) == Some(&Place::of(camera));
        self.current = (self.current + usize::from(is_there)).checked_rem(self.bookmarks.len())?;
        let name = format!("Bookmark {} of {}", self.current + 1, self.bookmarks.len());
        Some((self.bookmarks[self.current].clone(), name))
    }

    pub(super) fn ask(&mut self, camera: &Camera) {
        let Point { x, y } = Place::of(camera).cell;
        self.typed = Some([x, y].map(|at| at.to_string()));
    }

    /// Shows the dialog if it is open. Returns where to go, once.
    pub(super) fn dialog(&mut self, context: &Context, camera: &Camera) -> Option<Place> {
        let mut typed = self.typed.take()?;
        let mut chosen = None;
        let outcome = form::dialog(context, ["Go to a place", "Go"], WIDTH, |ui| {
            let [x, y] = &mut typed;
            form::row(ui, "x", |ui| form::first_field(ui, x, ui.available_width()));
            form::row(ui, "y", |ui| form::field(ui, y, ui.available_width()));
            chosen = self.list(ui);
            let cell = life::coordinate(x).zip(life::coordinate(y)).map(|(x, y)| Point { x, y });
            cell.ok_or_else(|| "A coordinate is a whole number, such as -5000, 1e9 or 2^40.".into())
        });
        let stays = outcome.then(|cell| chosen = Some(Place { cell, zoom: camera.zoom() }));
        self.typed = (stays && chosen.is_none()).then_some(typed);
        chosen
    }

    /// Returns the bookmark that was clicked.
    fn list(&mut self, ui: &mut Ui) -> Option<Place> {
        widgets::section(ui, "Bookmarks");
        if self.bookmarks.is_empty() {
            form::note(ui, "Shift+M bookmarks the view, until another pattern is opened.");
        }
        let (mut clicked, mut removed) = (None, None);
        ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
            for (index, Place { cell, zoom }) in self.bookmarks.iter().enumerate() {
                let [x, y] = [&cell.x, &cell.y].map(numbers::coordinate);
                let text = format!("{}     x {x}    y {y}    at {}", index + 1, numbers::zoom(*zoom));
                ui.allocate_ui_with_layout(vec2(WIDTH, 26.0), Layout::right_to_left(Align::Center), |ui| {
                    if ui.add(Button::new(icon::TRASH).compact()).on_hover_text("Remove").clicked() {
                        removed = Some(index);
                    }
                    if widgets::list_row(ui, &text, index == self.current).clicked() {
                        clicked = Some(index);
                    }
                });
            }
        });
        if let Some(index) = removed {
            self.bookmarks.remove(index);
        }
        self.current = clicked?;
        self.bookmarks.get(self.current).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_returns_to_the_last_bookmark_and_then_goes_round() {
        let (mut places, mut camera) = (Places::default(), Camera::default());
        camera.resize([801, 600]);
        assert_eq!(places.next(&camera), None);
        let marks = [(Point::new(-7, 3), -4.0), (Point::new(1u128 << 100, -5), 8.7)];
        for (cell, zoom) in [&marks[0], &marks[0], &marks[1]] {
            camera.look_at(cell, *zoom);
            places.mark(&camera).unwrap();
        }
        camera.drag([30.0, 0.0]);
        for (cell, zoom) in [1, 0, 1].map(|index| marks[index].clone()) {
            let (place, _) = places.next(&camera).unwrap();
            assert_eq!(place, Place { cell, zoom });
            camera.look_at(&place.cell, place.zoom);
        }
    }
}
