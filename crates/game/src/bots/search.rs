//! Choosing what to build and where, by trying patterns out on a forecast.

use super::forecast::Forecast;
use super::patch::{Patch, Spot, has};
use crate::blueprint::{Blueprint, Builder, distance};
use crate::chance::Dice;
use crate::{Area, Square};
use engine::life::Transform;

/// A pattern within a generator's reach: three octal digits, a row each.
pub(super) type Shape = u16;

/// Becomes a block.
pub(super) const CORNER: Shape = 0o640;
const BLINKER: Shape = 0o070;
/// Becomes a beehive.
const HOOK: Shape = 0o710;
const GLIDER: Shape = 0o217;
/// Becomes four blinkers.
const T_TETROMINO: Shape = 0o720;
const R_PENTOMINO: Shape = 0o362;
const PI_HEPTOMINO: Shape = 0o755;
/// These die alone, but set off or take over what they touch.
const SPARK: Shape = 0o020;
const DOMINO: Shape = 0o060;

pub(super) const SIMPLE: &[Shape] = &[CORNER, BLINKER, HOOK, GLIDER, T_TETROMINO];
pub(super) const ALL: &[Shape] =
    &[CORNER, HOOK, GLIDER, T_TETROMINO, T_TETROMINO, R_PENTOMINO, R_PENTOMINO, PI_HEPTOMINO, SPARK, DOMINO];

/// The work that placing a pattern counts as, whether or not it is then tried.
const PLACING: u32 = 3;
/// The most turns that one build may take.
const LONGEST_BUILD: usize = 28;

/// What to look for, and how hard.
pub(super) struct Search<'a> {
    pub shapes: &'a [Shape],
    /// Whether to try random shapes too, as under a rule for which none are known.
    pub improvises: bool,
    /// The most seeds to spend.
    pub seeds: u32,
    /// How many turns a seed is worth.
    pub seed_price: i64,
    /// What a rival's cell counts against, in quarters of an own cell.
    pub spite: i64,
    /// In generations stepped.
    pub work: u32,
}

impl Search<'_> {
    /// The build that gains most for its cost, if any gains.
    pub async fn best(&self, forecast: &Forecast<'_>, dice: &mut Dice) -> Option<Builder> {
        let (game, horizon) = (forecast.game, forecast.horizon());
        let left = game.generations_left().unwrap_or(u64::MAX);
        let in_time = left.saturating_sub(game.settings().settling_time);
        let latest = in_time.min(LONGEST_BUILD.min(horizon) as u64) as usize;
        // At the limit only the last count matters.
        let judged_from = if left == horizon as u64 { horizon } else { horizon - horizon / 3 };
        let worth = |patch: &Patch| {
            4 * forecast.window.count(&patch.own) - self.spite * forecast.window.count(&patch.hostile)
        };
        let is_judged = |time: usize| time >= judged_from && (horizon - time).is_multiple_of(3);
        let idle: Vec<i64> = forecast.future.iter().map(worth).collect();
        let targets: Vec<Square> = forecast.window.squares(&forecast.future[latest / 2].hostile).collect();

        let (mut work, mut best) = (0, None);
        while work < self.work {
            platform::task::checkpoint().await;
            work += PLACING;
            let Some((builder, spots)) = self.place(forecast, &targets, latest, dice) else { continue };
            let hatch = builder.cost().turns as usize;
            let (mut patch, mut gain) = (forecast.future[hatch].clone(), 0);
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
        dice: &mut Dice,
    ) -> Option<(Builder, Vec<Spot>)> {
        let arena = forecast.game.settings().arena();
        let shape = match self.improvises && dice.one_in(2) {
            true => 1 + dice.below(0o777) as Shape,
            false => pick(self.shapes, dice)?,
        };
        let target = [pick(targets, dice), pick(targets, dice), pick(targets, dice)]
            .into_iter()
            .flatten()
            .min_by_key(|&target| distance(arena, forecast.here, target))
            .filter(|_| self.spite > 0 && dice.one_in(2));
        let (center, side) = target.map_or((forecast.here, 5 << dice.below(3)), |target| (target, 8));
        let corner = Area::around(center.offset(-1, -1), side, side).corner;
        let corner = corner.offset(dice.below(side).into(), dice.below(side).into());
        if shape.count_ones() > self.seeds || distance(arena, forecast.here, corner.on(arena)) > latest as u64
        {
            return None;
        }
        let cells = (0..9).filter(|bit| shape >> bit & 1 == 1).map(|bit| (bit % 3, bit / 3));
        let blueprint = Blueprint::of(cells).transformed(pick(&Transform::ALL, dice)?);
        let spots = blueprint.cells().iter().map(|&(x, y)| forecast.window.spot(corner.offset(x, y)));
        let spots: Vec<Spot> = spots.collect::<Option<_>>()?;
        let is_clear = |time: usize| spots.iter().all(|&spot| !has(&forecast.spoiled[time], spot));
        if !is_clear(latest.min(spots.len() + 1)) {
            return None;
        }
        let builder = Builder::new(forecast.game, forecast.seat, &blueprint, corner);
        let hatch = builder.cost().turns as usize;
        (hatch <= latest && is_clear(hatch)).then_some((builder, spots))
    }
}

fn pick<T: Copy>(choices: &[T], dice: &mut Dice) -> Option<T> {
    choices.get(dice.below(choices.len() as u32) as usize).copied()
}
