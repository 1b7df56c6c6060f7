//! What a round's leap will do to one side. Nothing that another side builds in that round can arrive in time
//! to change it.

use super::{LEAP, Orders, Structure, heart};
use crate::{Action, Error, Game, SealedTurn, Seat};
use engine::Control;

/// A side as it will be after the leap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// Whether its heart is still whole.
    pub heart_holds: bool,
    /// What it loses, of what it has and what it orders.
    pub wrecked: Vec<Structure>,
    /// The game with the cells around that side, to look at.
    pub landing: Game,
}

/// Plays the leap out around a seat's side, with that seat's orders alone.
pub async fn forecast(game: &Game, seat: Seat, orders: Orders) -> Result<Forecast, Error> {
    forecast_for(game, seat, orders, LEAP.min(game.generations_left().unwrap_or(LEAP))).await
}

/// As [`forecast`], for the first generations of the leap. They must be a multiple of 30.
pub(crate) async fn forecast_for(
    game: &Game,
    seat: Seat,
    orders: Orders,
    generations: u64,
) -> Result<Forecast, Error> {
    let mut turn = SealedTurn::default();
    turn.set(seat, Action::Orders(orders));
    let built = game.before_leap(&turn)?;
    let mut universe = built.universe().clone();
    // A glider covers a quarter of a square in a generation.
    let reach = heart(game, seat).grown(super::reach(game.setup().sides()) + generations as u32 / 4 + 8);
    universe.set_pattern(built.board().cropped(&reach.rect())?)?;
    universe.advance_async(generations.into(), &Control::default()).await?;
    let landing = built.showing(universe);
    let is_wrecked =
        |built: &Structure| game.color(built.seat) == game.color(seat) && !built.stands(&landing);
    let wrecked = built.structures().iter().copied().filter(is_wrecked).collect();
    Ok(Forecast { heart_holds: landing.is_heart_whole(seat), wrecked, landing })
}
