//! Attacks from afar: build a glider or a gun on a diagonal of the target, and leap to the impact.

use super::rollout::Rollout;
use crate::shapes::{Aim, GLIDER, GUN, Shape};
use crate::{Action, Square, Strength};

/// The generations that a glider takes to travel one square.
const GLIDER_PERIOD: u64 = 4;
/// The widest garden at which single gliders are worth trying.
const GLIDER_WIDTH: u32 = 64;

struct Shot {
    weapon: Shape,
    /// How many columns beside the line of fire the weapon is built.
    aside: i64,
    /// How many squares nearer to the target it is built.
    ahead: i64,
    /// How many times to leap once the first glider is there, and how far.
    leaps: (usize, u64),
}

/// The first shot that wins the level. The weak bot settles for the first gun that does not lose it.
pub(super) async fn plan(now: &Rollout, enemy: Square, strength: Strength) -> Option<Rollout> {
    let fortress = now.game.level().strongholds.iter().find(|stronghold| stronghold.zone.contains(enemy));
    let width = fortress.map_or(0, |fortress| fortress.garden.width);
    let line_of_fire = fortress.and_then(|fortress| fortress.line_of_fire);
    let [from, target] = line_of_fire.unwrap_or([now.position(), enemy]);
    let (dx, dy) = (target.x - from.x, target.y - from.y);
    let aim = Aim { target, heading: (if dx < 0 { -1 } else { 1 }, if dy < 0 { -1 } else { 1 }) };
    let range = dx.abs().min(dy.abs());

    // Every shot begins with the same walk.
    let ready = now.clone().walk(aim.back(range), super::MAX_WALK).await?;
    // 0, -1, 1, -2, 2 and so on.
    let outward = |count: i64| (0..count).map(|n| if n % 2 == 0 { n / 2 } else { -1 - n / 2 });
    let gliders = outward(if width <= GLIDER_WIDTH && strength != Strength::Weak { 11 } else { 0 })
        .map(|aside| Shot { weapon: GLIDER, aside, ahead: 0, leaps: (8, 64) });
    let guns = outward(8).zip([0, 16, 32, 64].into_iter().cycle());
    let guns = guns.map(|(aside, ahead)| Shot { weapon: GUN, aside, ahead, leaps: (64, 256) });

    let fire = async |shot: Shot| {
        let aim = Aim { target: target.offset(shot.aside, 0), ..aim };
        let range = range - shot.ahead;
        let flight = GLIDER_PERIOD.saturating_mul(range.unsigned_abs().saturating_sub((width / 2).into()));
        let built = ready.clone().build(&aim.place(shot.weapon, range)).await?;
        let watch = std::iter::repeat_n(Action::Leap(shot.leaps.1), shot.leaps.0);
        built.then(Action::Leap(flight)).await?.then_all(watch).await
    };
    let mut first_harmless = None;
    for shot in gliders.chain(guns) {
        let Some(attempt) = fire(shot).await else { continue };
        if attempt.is_won() || strength == Strength::Weak {
            return Some(attempt);
        }
        first_harmless.get_or_insert(attempt);
    }
    // Even a shot that does not win disturbs the garden, which gives the next attack other chances.
    first_harmless
}
