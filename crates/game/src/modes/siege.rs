//! The map of a siege: the hearts stand in a diagonal row, so that gliders from any side can reach any other.
//!
//! Each heart is a little to one side of the last, so two sides that fire at each other do not fire head on.

use super::Layout;
use super::frontier::garden;
use crate::random::{GameRng, Purpose};
use crate::siege::{self, DISTANCE, reach, sidestep};
use crate::{Area, Error, Level, Seat, Setup, Square};
use engine::life::Transform;
use engine::{Blend, Store};

pub(super) fn layout(setup: &Setup, store: &Store) -> Result<Layout, Error> {
    let sides = setup.sides() as i64;
    let sidestep = i64::from(sidestep(setup.sides()));
    let hearts: Vec<Area> = (0..sides)
        .map(|side| Area::new(Square::new(side * (DISTANCE + sidestep), side * DISTANCE), 2, 2))
        .collect();
    // Every side has the same garden. Every other one is turned half round, so that neighbours are alike.
    let first = hearts[0];
    let rng = &mut GameRng::new(setup.seed, Purpose::Siege, 0);
    let upright = garden::around_heart(store, siege::garden(first), first, rng)?;
    let turned = upright.transformed(Transform::RotateHalf)?.translated(&Square::new(1, 1).point())?;
    let mut board = store.empty();
    for (side, heart) in Seat::ALL.into_iter().zip(&hearts) {
        let garden = if side.index() % 2 == 0 { &upright } else { &turned };
        board = board
            .combined(&garden.translated(&heart.corner.point())?.recolored(|_| side.color())?, Blend::Or)?;
    }
    let beside_heart =
        |seat: Seat| hearts[setup.side(seat).index()].corner.offset(seat.index() as i64 * 3 - 24, 24);
    let positions = setup.seats().map(beside_heart).collect();
    let field = hearts.iter().map(|heart| heart.grown(reach(setup.sides()))).collect();
    Ok(Layout { board, level: Level { field, hearts, ..Level::new(1, first) }, positions, seeds: Vec::new() })
}
