//! Choosing what to build and where, by trying patterns out on a forecast.

use super::forecast::Forecast;
use super::patch::{Patch, Spot, has};
use crate::blueprint::{Blueprint, Builder, distance};
use crate::random::GameRng;
use crate::{Area, Square};
use engine::life::Transform;

/// A 3×3 pattern, which can be planted without moving. Each octal digit is a row.
pub(super) type SmallShape = u16;

/// Becomes a block.
pub(super) const CORNER: SmallShape = 0o640;
const BLINKER: SmallShape = 0o070;
/// Becomes a beehive.
const HOOK: SmallShape = 0o710;
const GLIDER: SmallShape = 0o217;
/// Becomes four blinkers.
const T_TETROMINO: SmallShape = 0o720;
const R_PENTOMINO: SmallShape = 0o362;
const PI_HEPTOMINO: SmallShape = 0o755;
/// These die alone, but set off or take over what they touch.
const SPARK: SmallShape = 0o020;
const DOMINO: SmallShape = 0o060;

pub(super) const SIMPLE: &[SmallShape] = &[CORNER, BLINKER, HOOK, GLIDER, T_TETROMINO];
pub(super) const ALL: &[SmallShape] =
    &[CORNER, HOOK, GLIDER, T_TETROMINO, T_TETROMINO, R_PENTOMINO, R_PENTOMINO, PI_HEPTOMINO, SPARK, DOMINO];

/// The work that placing a pattern counts as, whether or not it is then tried.
const PLACING_WORK: u32 = 3;
/// The most turns that one build may take.
const LONGEST_BUILD: usize = 28;

/// What to look for, and how hard.
pub(super) struct BuildSearch<'a> {
    pub shapes: &'a [SmallShape],
    /// Whether to try random shapes too, as under a rule for which none are known.
    pub tries_random: bool,
    /// The most seeds to spend.
    pub seeds: u32,
    /// How many turns a seed is worth.
    pub seed_price: i64,
    /// The penalty for each rival cell, in quarters of an own cell.
    pub rival_weight: i64,
    /// The search's budget, in generations stepped.
    pub work: u32,
}

impl BuildSearch<'_> {
    /// The build that gains most for its cost, if any gains.
    pub async fn best(&self, forecast: &Forecast<'_>, rng: &mut GameRng) -> Option<Builder> {
        let (game, horizon) = (forecast.game, forecast.horizon());
        let left = game.generations_left().unwrap_or(u64::MAX);
        let in_time = left.saturating_sub(game.settings().settling_time);
        let latest = in_time.min(LONGEST_BUILD.min(horizon) as u64) as usize;
        // At the limit only the last count matters.
        let judged_from = if left == horizon as u64 { horizon } else { horizon - horizon / 3 };
        let worth = |patch: &Patch| forecast.window.worth(patch, self.rival_weight);
        let is_judged = |time: usize| time >= judged_from && (horizon - time).is_multiple_of(3);
        let idle: Vec<i64> = forecast.future.iter().map(worth).collect();
        let targets: Vec<Square> = forecast.window.squares(&forecast.future[latest / 2].hostile).collect();

        let (mut work, mut best) = (0, None);
        while work < self.work {
            platform::task::checkpoint().await;
            work += PLACING_WORK;
            let Some((builder, spots)) = self.place(forecast, &targets, latest, rng) else { continue };
            let hatch = builder.cost().turns as usize;
            let mut patch = forecast.future[hatch].clone();
            let mut gain = 0;
            spots.iter().for_each(|&spot| patch.hatch(spot, true));
            for (time, idle) in idle.iter().enumerate().skip(hatch) {
                if time > hatch {
                    patch = forecast.step(&patch, time);
                    work += 1;
                }
                if time % 4 == 0 && patch == forecast.future[time] {
                    break;
                }
                gain += if is_judged(time) { worth(&patch) - idle } else { 0 };
            }
            let merit = 64 * gain / (hatch as i64 + self.seed_price * spots.len() as i64);
            if merit > best.as_ref().map_or(0, |&(merit, _)| merit) {
                best = Some((merit, builder));
            }
        }
        best.map(|(_, builder)| builder)
    }

    /// A random build, if its seeds would last until it hatches by turn `latest`.
    fn place(
        &self,
        forecast: &Forecast,
        targets: &[Square],
        latest: usize,
        rng: &mut GameRng,
    ) -> Option<(Builder, Vec<Spot>)> {
        let arena = forecast.game.settings().arena();
        let shape = match self.tries_random && rng.one_in(2) {
            true => 1 + rng.below(0o777) as SmallShape,
            false => pick(self.shapes, rng)?,
        };
        let candidates = [pick(targets, rng), pick(targets, rng), pick(targets, rng)].into_iter().flatten();
        let nearest = candidates.min_by_key(|&target| distance(arena, forecast.here, target));
        let attacks = nearest.is_some() && self.rival_weight > 0 && rng.one_in(2);
        // An attack does not use this number, but skipping it would change every later choice.
        let nearby_side = 5 << rng.below(3);
        let (center, side) = match nearest {
            Some(target) if attacks => (target, 8),
            _ => (forecast.here, nearby_side),
        };
        let corner = Area::around(center.offset(-1, -1), side, side).corner;
        let corner = corner.offset(rng.below(side).into(), rng.below(side).into());
        let moves = distance(arena, forecast.here, corner.on(arena));
        if shape.count_ones() > self.seeds || moves > latest as u64 {
            return None;
        }
        let cells = (0..9).filter(|bit| shape >> bit & 1 == 1).map(|bit| (bit % 3, bit / 3));
        let blueprint = Blueprint::of(cells).transformed(pick(&Transform::ALL, rng)?);
        let spots = blueprint.cells().iter().map(|&(x, y)| forecast.window.spot(corner.offset(x, y)));
        let spots: Vec<Spot> = spots.collect::<Option<_>>()?;
        let is_clear = |time: usize| spots.iter().all(|&spot| !has(&forecast.unplantable[time], spot));
        if !is_clear(latest.min(spots.len() + 1)) {
            return None;
        }
        let builder = Builder::new(forecast.game, forecast.seat, &blueprint, corner);
        let hatch = builder.cost().turns as usize;
        (hatch <= latest && is_clear(hatch)).then_some((builder, spots))
    }
}

fn pick<T: Copy>(choices: &[T], rng: &mut GameRng) -> Option<T> {
    choices.get(rng.below(choices.len() as u32) as usize).copied()
}
