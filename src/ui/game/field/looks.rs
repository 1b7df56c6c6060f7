//! The choices that change how a game looks at one window, and nothing else.

use egui::{Color32, Context};

use crate::ui::{settings, theme};
use engine::life::State;
use explore::CellColors;
use game::Seat;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::ui) struct Looks {
    /// The seat whose pieces stand out.
    pub(in crate::ui) own: Option<Seat>,
    /// The index of the seat whose colour it exchanges its own for.
    pub(in crate::ui) own_color: Option<u8>,
    /// Whether cells and seeds carry their owner's number.
    pub(in crate::ui) glyphs: bool,
    /// Whether there are gaps between cells.
    pub(in crate::ui) spaced: bool,
}

impl Looks {
    /// What the settings ask for.
    pub(in crate::ui) fn chosen(context: &Context, own: Option<Seat>) -> Self {
        let settings = settings::get(context);
        Self {
            own,
            own_color: settings.own_color,
            glyphs: settings.serial_glyphs,
            spaced: settings.spaced_grid,
        }
    }

    /// The state whose usual colour a state is drawn in.
    pub(in crate::ui) fn shown_as(&self, state: State) -> State {
        match self.own.zip(self.own_color.and_then(|index| Seat::ALL.get(usize::from(index)))) {
            Some((own, chosen)) if state == own.color() => chosen.color(),
            Some((own, chosen)) if state == chosen.color() => own.color(),
            _ => state,
        }
    }

    pub(in crate::ui) fn color(&self, context: &Context, state: State) -> Color32 {
        let [red, green, blue] = theme::palette(context).cells.rgb(self.shown_as(state)).unwrap_or_default();
        Color32::from_rgb(red, green, blue)
    }

    /// What a side is called. One that has only its colour's name goes by the colour that it is drawn in.
    pub(in crate::ui) fn name<'a>(&self, setup: &'a game::Setup, seat: Seat) -> &'a str {
        let given = setup.players.get(seat.index()).filter(|name| !name.is_empty());
        given.map_or(Seat::of_color(self.shown_as(seat.color())).unwrap_or(seat).color_name(), String::as_str)
    }

    pub(super) fn cells(&self, context: &Context) -> CellColors {
        theme::palette(context).cells.rearranged(|state| self.shown_as(state))
    }
}
