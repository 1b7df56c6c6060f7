//! Going to a cell by its coordinates, and bookmarks of views to come back to.

use egui::{Align, Context, Layout, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::ui::explorer::pattern_file::PatternFile;
use crate::ui::widgets::{self, Button};
use crate::ui::{form, numbers};
use engine::life::{self, Point};
use explore::Camera;
use formats::annotations::Bookmark;

const WIDTH: f32 = 400.0;
/// More than anyone can tell apart in a list.
const MOST_BOOKMARKS: usize = 50;

fn place_of(camera: &Camera) -> Bookmark {
    Bookmark { cell: camera.cell_at(camera.middle()), scale: camera.zoom() }
}

#[derive(Default)]
pub(super) struct Places {
    /// The index of the bookmark last made or visited.
    current: usize,
    /// The x and y in the dialog, while it is open.
    typed: Option<[String; 2]>,
}

impl Places {
    /// Bookmarks the view. Returns the bookmark's number.
    pub(super) fn mark(&mut self, file: &mut PatternFile, camera: &Camera) -> Result<usize, String> {
        let place = place_of(camera);
        let index = |file: &PatternFile| file.bookmarks.iter().position(|(bookmark, _)| *bookmark == place);
        if index(file).is_none() && file.bookmarks.len() < MOST_BOOKMARKS {
            file.annotate(None, Some(place.comment(&file.annotation_origin)));
        }
        self.current = index(file)
            .ok_or(format!("There are {MOST_BOOKMARKS} bookmarks. You can remove some under Places."))?;
        Ok(self.current + 1)
    }

    /// The bookmark to go to, and its name: the current one if the view has left it, or else the one after.
    pub(super) fn next(&mut self, file: &PatternFile, camera: &Camera) -> Option<(Bookmark, String)> {
        let is_there =
            file.bookmarks.get(self.current).is_some_and(|(bookmark, _)| *bookmark == place_of(camera));
        self.current = (self.current + usize::from(is_there)).checked_rem(file.bookmarks.len())?;
        let name = format!("Bookmark {} of {}", self.current + 1, file.bookmarks.len());
        Some((file.bookmarks[self.current].0.clone(), name))
    }

    pub(super) fn ask(&mut self, camera: &Camera) {
        let Point { x, y } = place_of(camera).cell;
        self.typed = Some([x, y].map(|at| at.to_string()));
    }

    /// Shows the dialog if it is open. Returns where to go, once.
    pub(super) fn dialog(
        &mut self,
        context: &Context,
        file: &mut PatternFile,
        camera: &Camera,
    ) -> Option<Bookmark> {
        let mut typed = self.typed.take()?;
        let mut chosen = None;
        let outcome = form::dialog(context, ["Go to a place", "Go"], WIDTH, |ui| {
            let [x, y] = &mut typed;
            form::row(ui, "x", |ui| form::first_field(ui, x, ui.available_width()));
            form::row(ui, "y", |ui| form::field(ui, y, ui.available_width()));
            chosen = self.list(ui, file);
            let cell = life::coordinate(x).zip(life::coordinate(y)).map(|(x, y)| Point { x, y });
            cell.ok_or_else(|| "A coordinate is a whole number, such as -5000, 1e9 or 2^40.".into())
        });
        let stays = outcome.then(|cell| chosen = Some(Bookmark { cell, scale: camera.zoom() }));
        self.typed = (stays && chosen.is_none()).then_some(typed);
        chosen
    }

    /// Returns the bookmark that was clicked.
    fn list(&mut self, ui: &mut Ui, file: &mut PatternFile) -> Option<Bookmark> {
        widgets::section(ui, "Bookmarks");
        if file.bookmarks.is_empty() {
            form::note(ui, "There are none yet. Bookmarks are saved with the pattern.");
        }
        let (mut clicked, mut removed) = (None, None);
        ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
            for (index, (Bookmark { cell, scale: zoom }, mention)) in
                file.bookmarks.iter().enumerate().take(MOST_BOOKMARKS)
            {
                let [x, y] = [&cell.x, &cell.y].map(numbers::coordinate);
                let text = format!("{}     x {x}    y {y}    at {}", index + 1, numbers::zoom(*zoom));
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 26.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        if ui.add(Button::new(icon::TRASH).compact()).on_hover_text("Remove").clicked() {
                            removed = Some(mention.clone());
                        }
                        if widgets::list_row(ui, &text, index == self.current).clicked() {
                            clicked = Some(index);
                        }
                    },
                );
            }
        });
        if removed.is_some() {
            file.annotate(removed.as_ref(), None);
        }
        self.current = clicked?;
        file.bookmarks.get(self.current).map(|(bookmark, _)| bookmark.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_returns_to_the_last_bookmark_and_then_goes_round() {
        let (mut places, mut camera) = (Places::default(), Camera::default());
        let mut file = PatternFile::default();
        camera.resize([801, 600]);
        assert_eq!(places.next(&file, &camera), None);
        let marks = [(Point::new(-7, 3), -4.0), (Point::new(1u128 << 100, -5), 8.7)];
        for (cell, zoom) in [&marks[0], &marks[0], &marks[1]] {
            camera.look_at(cell, *zoom);
            places.mark(&mut file, &camera).unwrap();
        }
        camera.drag([30.0, 0.0]);
        for (cell, zoom) in [1, 0, 1].map(|index| marks[index].clone()) {
            let (place, _) = places.next(&file, &camera).unwrap();
            assert_eq!(place, Bookmark { cell, scale: zoom });
            camera.look_at(&place.cell, place.scale);
        }
    }
}
