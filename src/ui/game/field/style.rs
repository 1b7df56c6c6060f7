//! The settings that change how a game looks in this window. They never affect the game itself.

use egui::{Color32, Context};

use crate::ui::{settings, theme};
use engine::life::State;
use explore::CellColors;
use game::{Game, Seat};
use session::wording::Viewpoint;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::ui) struct FieldStyle {
    pub(in crate::ui) viewpoint: Viewpoint,
    /// Whether cells and seeds carry their owner's number.
    pub(in crate::ui) glyphs: bool,
    /// Whether there are gaps between cells.
    pub(in crate::ui) spaced: bool,
}

impl FieldStyle {
    /// What the settings ask for.
    pub(in crate::ui) fn chosen(context: &Context) -> Self {
        let settings = settings::get(context);
        Self {
            viewpoint: Viewpoint { own_color: settings.own_color, ..Viewpoint::default() },
            glyphs: settings.serial_glyphs,
            spaced: settings.spaced_grid,
        }
    }

    pub(in crate::ui) fn seated(self, game: &Game, own: Option<Seat>) -> Self {
        Self { viewpoint: self.viewpoint.seated(game.setup(), own), ..self }
    }

    pub(in crate::ui) fn color(&self, context: &Context, state: State) -> Color32 {
        theme::rgb(theme::palette(context).cells.rgb(self.shown_as(state)).unwrap_or_default())
    }

    pub(super) fn cells(&self, context: &Context) -> CellColors {
        theme::palette(context).cells.rearranged(|state| self.shown_as(state))
    }
}

impl std::ops::Deref for FieldStyle {
    type Target = Viewpoint;

    fn deref(&self) -> &Viewpoint {
        &self.viewpoint
    }
}
