//! Preparing for an attack: harvesting seeds, and building an eater in the path of the enemy's gliders.

use std::iter::repeat_n;

use super::rollout::Rollout;
use super::scan;
use crate::blueprint::distance;
use crate::{Action, Area, Direction, Rules, Square};

/// Enough for an eater, a gun and a few gliders, or for a garden.
const FULL_STORE: u32 = 90;
/// Enough for one more attack, and then a block to harvest.
const LOW_STORE: u32 = 8;

/// Harvests a block, which grows back every turn. Near home it fills the store, and elsewhere it harvests
/// only when seeds are low.
pub(super) async fn restock(now: &Rollout) -> Option<Rollout> {
    let (game, here) = (&now.game, now.position());
    let full = FULL_STORE.min(game.settings().max_seeds);
    let home = game.level().home.map(|home| home.corner);
    let at_home = home.filter(|&home| distance(game.settings().arena(), here, home) <= 8);
    let (least, most) =
        if at_home.is_some() { (full * 2 / 3, full) } else { (LOW_STORE.min(full / 2), full.min(30)) };
    if game.settings().rules == Rules::Extermination || now.seeds() > least {
        return None;
    }
    let harvest = async |from: Rollout, square: Square| {
        let there = from.walk(square, 300).await?;
        let wanted = most.saturating_sub(there.seeds()) as usize;
        there.then_all(repeat_n(Action::Harvest, wanted)).await.filter(|after| after.seeds() >= most)
    };
    let nearby = Area::around(here, 48, 48);
    let own = scan::cells(game.board(), nearby, here, |state| state == now.game.color(now.seat));
    let blocks = at_home.into_iter().chain(own.into_iter().filter(|&cell| is_in_block(now, cell)).take(4));
    let new_block = async |direction: Direction| {
        let (dx, dy) = direction.offset();
        let corner = here.offset(6 * dx, 6 * dy);
        let built = now.clone().build(&[corner, corner.offset(1, 0), corner.offset(0, 1)]).await?;
        harvest(built.then(Action::WAIT).await?, corner.on(game.settings().arena())).await
    };
    for square in blocks {
        if let Some(plan) = harvest(now.clone(), square).await {
            return Some(plan);
        }
    }
    for direction in Direction::ALL {
        if let Some(plan) = new_block(direction).await {
            return Some(plan);
        }
    }
    harvest(now.clone(), home?).await
}

fn is_in_block(now: &Rollout, corner: Square) -> bool {
    Area::new(corner, 2, 2).squares().all(|square| now.game.cell(square) == now.game.color(now.seat))
}

/// Builds an eater on the marked squares, or if they are taken, farther up the lane.
pub(super) async fn guard(now: &Rollout) -> Option<Rollout> {
    let stronghold = now.game.level().strongholds.iter().find(|stronghold| stronghold.lane.is_some())?;
    let [gun, home] = stronghold.lane?;
    let (dx, dy) = Direction::toward(gun.x - home.x, gun.y - home.y).offset();
    let stands = |plan: &Rollout, eater: &[Square]| eater.iter().all(|&at| plan.game.cell(at).is_alive());
    // A team leaves more rubble in the lane, which the stream sets off unless the eater is beyond it.
    let is_team = now.game.players().len() > 1;
    let horizon = 4 * gun.x.abs_diff(home.x) + 3000;
    let will_do = async |plan: &Rollout| !is_team || plan.keeps_home(horizon).await;
    if stands(now, &stronghold.guard) && will_do(now).await {
        return None;
    }
    for steps in 0..if is_team { 16 } else { 6 } {
        let eater: Vec<Square> =
            stronghold.guard.iter().map(|square| square.offset(8 * steps * dx, 8 * steps * dy)).collect();
        if let Some(built) = now.clone().build(&eater).await
            && let Some(after) = built.then_all([Action::WAIT; 2]).await
            && stands(&after, &eater)
            && will_do(&after).await
        {
            return Some(after);
        }
    }
    None
}
