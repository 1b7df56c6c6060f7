//! Where a level's stronghold stands.
//!
//! Gardens within walking reach lie on the axes, which leaves the diagonals to the gliders. An enemy gun
//! stands on a diagonal of home itself, and a fortress's heart on a parallel one beside it.

use super::HOME;
use crate::modes::frontier::GUARD_RANGE;
use crate::random::{GameRng, Purpose};
use crate::shapes::{Aim, EATER, GUN};
use crate::{Area, Square, Stronghold};
use engine::Pattern;
use engine::life::Count;

const AXES: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONALS: [(i64, i64); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
/// The columns between the enemy's lane and the player's line of fire. The least fits two guns side by side.
const SIDESTEPS: [i64; 6] = [48, -48, 144, -144, 240, -240];
/// The empty squares that a stronghold needs around it.
const MARGIN: u32 = 8;
/// How far out the line of fire begins, so that a gun that is wrecked there spares home.
const FIRING_RANGE: i64 = 32;

pub(super) struct Site {
    pub stronghold: Stronghold,
    /// The cells of its gun, if it has one.
    pub gun: Vec<Square>,
}

/// The site for a level that the board obstructs least. Of equal ones, it is the first.
pub(super) fn choose(board: &Pattern, seed: u64, number: u32, rng: &mut GameRng) -> Site {
    // Each level tries the next compass direction first, so that old ground is reused as late as possible.
    let first = GameRng::new(seed, Purpose::Frontier, 0).below(4) as usize + number as usize % 4;
    let jitter = i64::from(rng.below(1000));
    let sites = (0..4 * SIDESTEPS.len()).map(|index| {
        let (quarter, choice) = ((first + index) % 4, index / 4);
        let farther = 24 * choice as i64;
        match number {
            1 => Site::garden(AXES[quarter], 40 + farther, 16),
            2 => Site::garden(AXES[quarter], 72 + farther, 32),
            3 => Site::lone_gun(DIAGONALS[quarter], 100 + farther),
            _ => {
                let range = if number == 4 { 2000 } else { 10_400 << (number - 5).min(6) };
                let width = 32 * (number - 3).min(5);
                Site::fortress(DIAGONALS[quarter], range + jitter, SIDESTEPS[choice], width)
            }
        }
    });
    sites.min_by_key(|site| site.obstacles(board)).expect("there are sites")
}

impl Site {
    fn garden((dx, dy): (i64, i64), range: i64, width: u32) -> Self {
        let zone = Area::around(HOME.center().offset(dx * range, dy * range), width, width);
        let stronghold = Stronghold { zone, garden: zone, lane: None, guard: Vec::new(), line_of_fire: None };
        Self { stronghold, gun: Vec::new() }
    }

    /// A gun aimed at home. The zone to clear is the gun itself.
    fn lone_gun((dx, dy): (i64, i64), range: i64) -> Self {
        let aim = Aim::at_block(HOME, (-dx, -dy));
        let gun = aim.place(GUN, range);
        let zone = Area::bounding(&gun).grown(2);
        let lane = Some([aim.back(range), aim.target]);
        let guard = aim.place(EATER, GUARD_RANGE);
        Self { stronghold: Stronghold { zone, garden: zone, lane, guard, line_of_fire: None }, gun }
    }

    /// A block to destroy (the heart) inside a garden, with a gun well in front.
    fn fortress((dx, dy): (i64, i64), range: i64, sidestep: i64, width: u32) -> Self {
        let (right, down) = (range + sidestep.max(0), range - sidestep.min(0));
        let zone = Area::new(HOME.corner.offset(dx * right, dy * down), 2, 2);
        let aim = Aim::at_block(zone, (dx, dy));
        let mut site = Self::lone_gun((dx, dy), range - i64::from(width / 2) - 64);
        site.stronghold.zone = zone;
        site.stronghold.garden = Area::around(zone.center(), width, width);
        site.stronghold.line_of_fire = Some([aim.back(range - FIRING_RANGE), aim.target]);
        site
    }

    /// The areas that must be empty.
    pub fn ground(&self) -> impl Iterator<Item = Area> {
        let gun = (!self.gun.is_empty()).then(|| Area::bounding(&self.gun));
        gun.into_iter().chain([self.stronghold.garden]).map(|area| area.grown(MARGIN))
    }

    /// Obstructing cells, worst kind first: on its ground, flying towards it, and in gliders' paths.
    fn obstacles(&self, board: &Pattern) -> [Count; 3] {
        let Stronghold { garden, lane, line_of_fire, .. } = self.stronghold;
        let lane = lane.map(|[gun, home]| [home, gun]);
        // A stream is endless, so a few samples find it.
        let far = line_of_fire
            .into_iter()
            .flat_map(|line| along(line, (9..32).map(|power| 1 << power), garden.width + 2 * MARGIN));
        // The eater that stopped an earlier stream is no obstacle.
        let near = (lane.into_iter().flat_map(|line| along(line, (GUARD_RANGE + 8..256).step_by(4), 8)))
            .chain(line_of_fire.into_iter().flat_map(|line| along(line, (0..256).step_by(8), 16)));
        [cells_in(board, self.ground()), cells_in(board, far), cells_in(board, near)]
    }
}

/// Square areas on a diagonal, at those of the distances from its start that are short of its end.
fn along([from, to]: [Square; 2], steps: impl Iterator<Item = i64>, side: u32) -> impl Iterator<Item = Area> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    steps
        .take_while(move |&step| step < dx.abs())
        .map(move |step| Area::around(from.offset(step * dx.signum(), step * dy.signum()), side, side))
}

fn cells_in(board: &Pattern, areas: impl Iterator<Item = Area>) -> Count {
    areas.map(|area| board.counts_in(&area.rect()).total()).sum()
}
