//! The player for whom a game is described and coloured.

use engine::life::State;
use game::Seat;

/// The seat that is "you", and the colour that it is shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewpoint {
    pub own: Option<Seat>,
    /// The index of the seat whose colour it exchanges its own for.
    pub own_color: Option<u8>,
}

impl Viewpoint {
    /// The state whose usual colour a state is drawn in.
    pub fn shown_as(&self, state: State) -> State {
        match self.own.zip(self.own_color.and_then(|index| Seat::ALL.get(usize::from(index)))) {
            Some((own, chosen)) if state == own.color() => chosen.color(),
            Some((own, chosen)) if state == chosen.color() => own.color(),
            _ => state,
        }
    }

    /// What a side is called. One that has only its colour's name goes by the colour that it is drawn in.
    pub fn name<'a>(&self, setup: &'a game::Setup, seat: Seat) -> &'a str {
        let given = setup.players.get(seat.index()).filter(|name| !name.is_empty());
        given.map_or(Seat::of_color(self.shown_as(seat.color())).unwrap_or(seat).color_name(), String::as_str)
    }
}
