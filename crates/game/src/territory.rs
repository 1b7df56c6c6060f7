//! Territory rules: the field is cut into nine zones, and each pays the colour that has the most cells in it.
//!
//! Zones pay at fixed generations, so a leap earns what single steps would.

use engine::Control;

use crate::{Area, Error, Game, Rules, Seat};

pub const USUAL_GENERATIONS: u64 = 1000;
/// A leap stops for every payment, so a game must not have too many.
pub const MAX_GENERATIONS: u64 = 1_000_000;
/// The generations between payments.
pub const INTERVAL: u64 = 10;
/// The zones along each side of the field.
const ZONES: u32 = 3;

/// A game's zones in reading order. Under other rules there are none.
pub fn zones(game: &Game) -> Vec<Area> {
    if game.settings().rules != Rules::Territory {
        return Vec::new();
    }
    let field = game.level().field[0];
    // Where a zone starts along a side, and how long it is.
    let span = |side: u32, index: u32| {
        let [start, end] =
            [index, index + 1].map(|edge| i64::from(side) * i64::from(edge) / i64::from(ZONES));
        (start, (end - start) as u32)
    };
    let zone = |index: u32| {
        let (x, width) = span(field.width, index % ZONES);
        let (y, height) = span(field.height, index / ZONES);
        Area::new(field.corner.offset(x, y), width, height)
    };
    (0..ZONES * ZONES).map(zone).collect()
}

/// The player who has strictly the most cells in a zone, of those who are not out.
pub fn holder(game: &Game, zone: Area) -> Option<Seat> {
    let counts = game.board().counts_in(&zone.rect());
    let cells = |seat: Seat| &counts[seat.color()];
    let leads = |seat: Seat| game.seats_in().all(|other| other == seat || cells(seat) > cells(other));
    game.seats_in().find(|&seat| !cells(seat).is_zero() && leads(seat))
}

/// What a zone pays in the last quarter of the game. Before that, it pays one point.
const LATE_PAY: u64 = 2;

/// What a zone pays at a generation.
pub fn pay(game: &Game, generation: u64) -> u64 {
    if 4 * generation > 3 * game.settings().generation_limit { LATE_PAY } else { 1 }
}

/// Whether a seat would lose even if it held every zone from now on.
pub fn is_beaten(game: &Game, seat: Seat) -> bool {
    let payments = game.generations_left().unwrap_or(0).div_ceil(INTERVAL);
    let most = game.points(seat) + payments * u64::from(ZONES * ZONES) * LATE_PAY;
    game.seats_in().any(|rival| game.points(rival) > most)
}

impl Game {
    pub(super) async fn advance_and_pay_zones(
        &mut self,
        generations: u64,
        control: &Control,
    ) -> Result<(), Error> {
        let end = self.level_generations() + generations;
        while self.level_generations() < end {
            let now = self.level_generations();
            let stop = end.min((now / INTERVAL + 1) * INTERVAL);
            self.universe.advance_async((stop - now).into(), control).await?;
            if stop.is_multiple_of(INTERVAL) {
                let holders: Vec<Seat> =
                    zones(self).into_iter().filter_map(|zone| holder(self, zone)).collect();
                for seat in holders {
                    self.state.points[seat.index()] += pay(self, stop);
                }
            }
        }
        Ok(())
    }

    /// The player who has strictly the most points, of those who are not out.
    pub fn points_leader(&self) -> Option<Seat> {
        let leads = |&seat: &Seat| {
            self.seats_in().all(|other| other == seat || self.points(seat) > self.points(other))
        };
        self.seats_in().find(leads)
    }
}
