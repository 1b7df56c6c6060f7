//! Random fills: where they go, and the dialog that sets them up.

use egui::{ComboBox, Context, Slider};

use super::ExplorerState;
use super::form::{self, SizeField};
use crate::ui::numbers;
use engine::life::{Chance, Family, Generations, Grid, Point, Rect, Size};
use explore::{Soup, Symmetry, edit};

const WIDTH: f32 = 380.0;

/// A soup, and its size where the board leaves that open.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    soup: Soup,
    sides: [u32; 2],
}

/// What a fill covers.
enum Place {
    Selection(Rect),
    Board(Rect),
    /// The recipe's size, about the origin.
    Middle,
}

impl Place {
    fn on(state: &ExplorerState) -> Self {
        let board = state.status.snapshot.rule().grid().bounds().filter(|board| fillable(board).is_ok());
        state.selection.clone().map(Self::Selection).or(board.map(Self::Board)).unwrap_or(Self::Middle)
    }
}

fn fillable(area: &Rect) -> Result<Size, String> {
    let sides = u32::try_from(&area.width).ok().zip(u32::try_from(&area.height).ok());
    let size = sides.and_then(|(width, height)| Size::new(width, height));
    size.filter(|_| &area.width * &area.height <= Soup::MAX_CELLS.into()).ok_or_else(|| {
        format!("A random fill covers at most {} cells.", numbers::exact(&Soup::MAX_CELLS.into()))
    })
}

impl Recipe {
    pub(super) fn new() -> Self {
        let density = Chance::new(35).unwrap_or_default();
        Self {
            soup: Soup { density, seed: form::fresh_seed(), symmetry: Symmetry::None, colors: 0 },
            sides: [128; 2],
        }
    }

    pub(super) fn reseed(&mut self) {
        self.soup.seed = form::fresh_seed();
    }

    fn area(&self, place: &Place) -> Rect {
        let [width, height] = self.sides;
        match place {
            Place::Selection(area) | Place::Board(area) => area.clone(),
            Place::Middle => Size::new(width, height)
                .and_then(|size| Grid::Walled(size).bounds())
                .unwrap_or_else(|| Rect::new(Point::default(), width, height)),
        }
    }

    /// Fills the selection, or else starts a new run from a soup alone.
    pub(super) fn pour(&self, state: &mut ExplorerState) {
        let place = Place::on(state);
        let (soup, area, restarts) = (self.soup, self.area(&place), !matches!(place, Place::Selection(_)));
        let size = match fillable(&area) {
            Ok(size) => size,
            Err(problem) => return state.notices.complain(problem),
        };
        state.runner.edit("random fill", move |universe| {
            if restarts {
                universe.set_generation(Generations::ZERO);
                universe.set_pattern(universe.pattern().store().empty())?;
            }
            if soup.colors > 0 {
                edit::allow_colors(universe)?;
            }
            universe.set_pattern(soup.fill(
                universe.pattern(),
                &area.corner,
                size,
                universe.rule().family(),
            )?)
        });
        if restarts {
            state.requests.fit = Some(if matches!(place, Place::Middle) { size.height() / 8 } else { 0 });
        }
        state.notices.say(format!("Random fill with seed {}", soup.seed));
    }
}

pub(super) struct Options {
    recipe: Recipe,
    seed: String,
    size: SizeField,
}

impl Options {
    pub(super) fn new(recipe: Recipe) -> Self {
        Self { recipe, seed: recipe.soup.seed.to_string(), size: SizeField::new(recipe.sides) }
    }

    /// Returns whether it stays open. A fill becomes the `last`.
    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState, last: &mut Recipe) -> bool {
        let place = Place::on(state);
        let outcome = form::dialog(context, ["Random fill", "Fill"], WIDTH, |ui| {
            let (mut percent, soup) = (self.recipe.soup.density.percent(), &mut self.recipe.soup);
            (ui.spacing_mut().slider_width, ui.visuals_mut().slider_trailing_fill) = (240.0, true);
            let size = matches!(place, Place::Middle).then(|| self.size.show(ui)).transpose();
            form::row(ui, "Density", |ui| ui.add(Slider::new(&mut percent, 0..=100).suffix("%")));
            soup.density = Chance::new(percent).unwrap_or(Chance::ALWAYS);
            form::row(ui, "Symmetry", |ui| {
                let current =
                    Symmetry::NAMED.iter().find(|named| named.0 == soup.symmetry).map_or("", |named| named.1);
                ComboBox::from_id_salt("symmetry").width(180.0).height(260.0).selected_text(current).show_ui(
                    ui,
                    |ui| {
                        for (symmetry, name) in Symmetry::NAMED {
                            ui.selectable_value(&mut soup.symmetry, symmetry, name);
                        }
                    },
                );
            });
            if edit::inks(state.status.snapshot.rule()) == Family::Colors {
                form::row(ui, "Colours", |ui| {
                    for count in 0..=6 {
                        let (text, width) =
                            if count == 0 { ("None".into(), 56.0) } else { (count.to_string(), 32.0) };
                        if form::choice(ui, "", &text, width, soup.colors == count) {
                            soup.colors = count;
                        }
                    }
                });
            }
            let seed = form::seed(ui, &mut self.seed);
            form::note(
                ui,
                match place {
                    Place::Selection(_) => "Fills the selection, and leaves the rest of the board.",
                    _ => "Replaces the board. Select an area first to fill only that.",
                },
            );
            soup.seed = seed?;
            self.recipe.sides = size?.map_or(self.recipe.sides, |size| [size.width(), size.height()]);
            let size = fillable(&self.recipe.area(&place))?;
            if self.recipe.soup.symmetry.needs_square() && size.width() != size.height() {
                form::note(ui, "This symmetry fills the square in the middle.");
            }
            Ok(self.recipe)
        });
        outcome.then(|recipe| {
            *last = recipe;
            recipe.pour(state);
        })
    }
}
