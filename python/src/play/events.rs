//! The events of a turn as plain values.

use game::siege::Piece;
use game::{Event, Seat, Square};

/// The kind, the seat, the square, a number and the piece of a siege, as far as the event has them.
pub type EventFields = (&'static str, Option<u8>, Option<(i64, i64)>, Option<u64>, Option<String>);

pub fn fields_of(event: &Event) -> EventFields {
    let of_seat = |kind, seat: Seat| (kind, Some(seat.number()), None, None, None);
    let on_square =
        |kind, seat: Seat, at: Square| (kind, Some(seat.number()), Some((at.x, at.y)), None, None);
    let of_piece = |kind, seat: Seat, piece: Piece| {
        (kind, Some(seat.number()), None, None, Some(piece.name().to_lowercase()))
    };
    let of_all = |kind, number| (kind, None, None, number, None);
    match *event {
        Event::Planted(seat, at) => on_square("planted", seat, at),
        Event::Contested(seat, at) => on_square("contested", seat, at),
        Event::Blocked(seat, at) => on_square("blocked", seat, at),
        Event::Harvested(seat, at) => on_square("harvested", seat, at),
        Event::SeedDestroyed(seat, at) => on_square("seed-destroyed", seat, at),
        Event::Hatched(seat, seeds) => ("hatched", Some(seat.number()), None, Some(seeds as u64), None),
        Event::TooLateToHatch(seat) => of_seat("too-late-to-hatch", seat),
        Event::Stasis(true) => of_all("stasis-began", None),
        Event::Stasis(false) => of_all("stasis-ended", None),
        Event::Leapt(generations) => of_all("leapt", Some(generations)),
        Event::LeapRefused(seat) => of_seat("leap-refused", seat),
        Event::Built(seat, piece) => of_piece("built", seat, piece),
        Event::Wrecked(seat, piece) => of_piece("wrecked", seat, piece),
        Event::Eliminated(seat, _) => of_seat("eliminated", seat),
        Event::Ended(_) => of_all("ended", None),
        Event::LevelBegan(number) => of_all("level-began", Some(number.into())),
        _ => of_all("other", None),
    }
}
