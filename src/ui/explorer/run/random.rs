//! Random fills: where they go, and the dialog that sets them up.

use egui::{ComboBox, Context, Slider};

use super::ExplorerState;
use super::form::{self, SizeField};
use crate::ui::numbers;
use engine::Blend;
use engine::life::{Chance, Generations, Grid, Point, Rect, Size};
use explore::{Soup, Symmetry, edit};

const WIDTH: f32 = 380.0;

/// A soup, and its size for when neither a selection nor a bounded grid gives one.
#[derive(Clone, Copy)]
pub(super) struct RandomFill {
    soup: Soup,
    sides: [u32; 2],
}

/// What a fill covers.
enum FillArea {
    Selection(Rect),
    Board(Rect),
    /// An area of the chosen size, centred on the origin.
    Middle,
}

impl FillArea {
    fn on(state: &ExplorerState) -> Self {
        let board = state.status.snapshot.rule().grid().bounds().filter(|board| fillable(board).is_ok());
        state
            .selection
            .as_ref()
            .map(|selection| Self::Selection(selection.area.clone()))
            .or(board.map(Self::Board))
            .unwrap_or(Self::Middle)
    }
}

fn fillable(area: &Rect) -> Result<Size, String> {
    let sides = u32::try_from(&area.width).ok().zip(u32::try_from(&area.height).ok());
    let size = sides.and_then(|(width, height)| Size::new(width, height));
    match size {
        Some(size) if &area.width * &area.height <= Soup::MAX_CELLS.into() => Ok(size),
        _ => Err(format!("A random fill covers at most {} cells.", numbers::exact(&Soup::MAX_CELLS.into()))),
    }
}

impl Default for RandomFill {
    fn default() -> Self {
        let density = Chance::new(35).unwrap_or_default();
        let soup = Soup { density, seed: form::fresh_seed(), symmetry: Symmetry::None, colors: 0 };
        Self { soup, sides: [128; 2] }
    }
}

impl RandomFill {
    pub(super) fn reseed(&mut self) {
        self.soup.seed = form::fresh_seed();
    }

    fn area(&self, place: &FillArea) -> Rect {
        let [width, height] = self.sides;
        match place {
            FillArea::Selection(area) | FillArea::Board(area) => area.clone(),
            FillArea::Middle => Size::new(width, height)
                .and_then(|size| Grid::Walled(size).bounds())
                .unwrap_or_else(|| Rect::new(Point::default(), width, height)),
        }
    }

    /// Fills the selection, or else starts a new run from a soup alone.
    pub(super) fn apply(&self, state: &mut ExplorerState) {
        let place = FillArea::on(state);
        let (soup, area) = (self.soup, self.area(&place));
        let restarts = !matches!(place, FillArea::Selection(_));
        let size = match fillable(&area) {
            Ok(size) => size,
            Err(problem) => return state.notices.error(problem),
        };
        let shape = state.selection.clone().filter(|selection| !selection.is_rectangle());
        state.runner.edit("random fill", move |universe| {
            if restarts {
                universe.set_generation(Generations::ZERO);
                universe.set_pattern(universe.pattern().store().empty())?;
            }
            if soup.colors > 0 {
                edit::allow_colors(universe)?;
            }
            let mut filled = soup.fill(universe.pattern(), &area.corner, size, universe.rule().family())?;
            if let Some(shape) = &shape {
                filled = shape.outside(universe.pattern())?.combined(&shape.inside(&filled)?, Blend::Or)?;
            }
            universe.set_pattern(filled)
        });
        if restarts {
            state.requests.fit = Some(if matches!(place, FillArea::Middle) { size.height() / 8 } else { 0 });
        }
        state.notices.info(format!("Random fill with seed {}", soup.seed));
    }
}

pub(super) struct FillDialog {
    fill: RandomFill,
    seed: String,
    size: SizeField,
}

impl FillDialog {
    pub(super) fn new(fill: RandomFill) -> Self {
        Self { fill, seed: fill.soup.seed.to_string(), size: SizeField::new(fill.sides) }
    }

    /// Returns whether it stays open. An accepted fill is stored in `last`.
    pub(super) fn show(
        &mut self,
        context: &Context,
        state: &mut ExplorerState,
        last: &mut RandomFill,
    ) -> bool {
        let place = FillArea::on(state);
        let outcome = form::dialog(context, ["Random fill", "Fill"], WIDTH, |ui| {
            let soup = &mut self.fill.soup;
            let mut percent = soup.density.percent();
            ui.spacing_mut().slider_width = 240.0;
            ui.visuals_mut().slider_trailing_fill = true;
            let size = matches!(place, FillArea::Middle).then(|| self.size.show(ui)).transpose();
            form::row(ui, "Density", |ui| ui.add(Slider::new(&mut percent, 0..=100).suffix("%")));
            soup.density = Chance::new(percent).unwrap_or(Chance::ALWAYS);
            form::row(ui, "Symmetry", |ui| {
                let current =
                    Symmetry::NAMED.iter().find(|named| named.0 == soup.symmetry).map_or("", |named| named.1);
                let list = ComboBox::from_id_salt("symmetry").width(180.0).height(260.0);
                list.selected_text(current).show_ui(ui, |ui| {
                    for (symmetry, name) in Symmetry::NAMED {
                        ui.selectable_value(&mut soup.symmetry, symmetry, name);
                    }
                });
            });
            if edit::inks(state.rule()).has_colors() {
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
            let effect = match place {
                FillArea::Selection(_) => "Fills the selection, and leaves the rest of the board.",
                _ => "Replaces the board. Select an area first to fill only that.",
            };
            form::note(ui, effect);
            soup.seed = seed?;
            self.fill.sides = size?.map_or(self.fill.sides, |size| [size.width(), size.height()]);
            let size = fillable(&self.fill.area(&place))?;
            if self.fill.soup.symmetry.needs_square() && size.width() != size.height() {
                form::note(ui, "This symmetry fills the square in the middle.");
            }
            Ok(self.fill)
        });
        outcome.then(|fill| {
            *last = fill;
            fill.apply(state);
        })
    }
}
