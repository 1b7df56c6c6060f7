//! The player for whom a game is described and coloured.

use engine::life::State;
use game::{Seat, Setup};

/// The seat that is "you", and the colour that it is shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewpoint {
    pub own: Option<Seat>,
    /// The seat whose colour it plays, which differs in a team.
    pub own_side: Option<Seat>,
    /// The index of the seat whose colour it exchanges its own for.
    pub own_color: Option<u8>,
}

impl Viewpoint {
    #[must_use]
    pub fn seated(self, setup: &Setup, own: Option<Seat>) -> Self {
        Self { own, own_side: own.map(|seat| setup.side(seat)), ..self }
    }

    /// The state whose usual colour a state is drawn in.
    pub fn shown_as(&self, state: State) -> State {
        match self.own_side.zip(self.own_color.and_then(|index| Seat::ALL.get(usize::from(index)))) {
            Some((own, chosen)) if state == own.color() => chosen.color(),
            Some((own, chosen)) if state == chosen.color() => own.color(),
            _ => state,
        }
    }

    /// What a player is called.
    pub fn name<'a>(&self, setup: &'a Setup, seat: Seat) -> &'a str {
        self.recolored(setup.name(seat), seat)
    }

    /// What the owner of a colour is called, which may be a team or nobody.
    pub fn side_name<'a>(&self, setup: &'a Setup, side: Seat) -> &'a str {
        self.recolored(setup.side_name(side), side)
    }

    /// One who has only a colour's name goes by the colour that is drawn.
    fn recolored<'a>(&self, name: &'a str, seat: Seat) -> &'a str {
        let shown = Seat::of_color(self.shown_as(seat.color())).unwrap_or(seat);
        if name == seat.color_name() { shown.color_name() } else { name }
    }
}
