//! The straight line that a spaceship keeps to, found by running it until it repeats.

use std::time::Duration;

use dashu_int::ops::RemEuclid;

use crate::camera::{FRACTION_BITS, Position, middle_of};
use engine::life::{Coord, Generations, Grid, Point};
use engine::{Control, Universe};
use platform::task::work_clock;

/// Where a ship is at any generation, with none of the wobble of its phases.
#[derive(Clone, Debug, PartialEq)]
pub struct ShipPath {
    start: Position,
    started: Generations,
    /// How far it goes in a period.
    travel: Point,
    period: u32,
    grid: Grid,
}

impl ShipPath {
    const MAX_PERIOD: u32 = 4096;
    const MAX_SEARCH: Duration = Duration::from_secs(5);

    /// The course of a universe that holds one ship, or a fleet, and nothing else.
    pub async fn find(mut ship: Universe, control: &Control) -> Option<Self> {
        let grid = ship.rule().grid();
        let began = work_clock();
        if ship.rule().is_fuzzy() || ship.rule().lattice().is_flipped() {
            return None;
        }
        // Colours and trails have no bearing on how a ship moves. Walls and boundary cells would stop it.
        let open = ship.rule().clone().with_grid(Grid::Plane);
        let keeps_states = open.family().needs_all_states() || open.births_in_empty_space();
        ship.set_rule(if keeps_states { open } else { open.plain() }).ok()?;
        let rule_period = 1 + u32::from(ship.rule().alternates());
        let (first, started) = (ship.pattern().clone(), ship.generation().clone());
        let home = first.bounds()?;
        for period in (1..=Self::MAX_PERIOD).take_while(|_| work_clock() - began < Self::MAX_SEARCH) {
            ship.advance_async(1.into(), control).await.ok()?;
            if period.is_multiple_of(rule_period)
                && let Some(travel) = first.shift_to(ship.pattern()).ok()?
                && ship.rule().lattice().allows_shift(&travel)
            {
                return Some(Self { start: middle_of(&home), started, travel, period, grid });
            }
        }
        None
    }

    pub(super) fn at(&self, generation: &Generations) -> Position {
        let elapsed = Coord::from(generation.count().clone()) - self.started.count();
        let travel = [&self.travel.x, &self.travel.y];
        let free =
            [0, 1].map(|axis| &self.start[axis] + ((travel[axis] * &elapsed) << FRACTION_BITS) / self.period);
        [0, 1].map(|axis| {
            let Some(side) = self.grid.sides()[axis] else { return free[axis].clone() };
            let (start, side) = (-Coord::from(side / 2) << FRACTION_BITS, Coord::from(side) << FRACTION_BITS);
            let along = &free[axis] - &start;
            let offset = if self.grid.wraps() {
                along.rem_euclid(side).into()
            } else {
                along.clamp(Coord::ZERO, side)
            };
            start + offset
        })
    }
}
