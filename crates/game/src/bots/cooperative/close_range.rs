//! Attacks at close quarters: stand beside the enemy, plant a few seeds within reach, and hatch them.
//!
//! Random choices of seeds are tried on the part of the board around the target, and the one that leaves
//! the fewest enemy cells is played.

use super::rollout::Rollout;
use super::scan::{self, is_enemy};
use crate::HOME_HORIZON;
use crate::blueprint::distance;
use crate::level::count_in;
use crate::random::{GameRng, Purpose};
use crate::{Action, Area, Direction, Game, Rules, Square, Strength};
use engine::life::State;
use engine::{Pattern, Universe};

/// The side of the part of the board that a forecast follows.
const WINDOW: u32 = 96;
/// How near the generator comes before it chooses where to stand.
const NEAR: u64 = 6;
/// A forecast counts the cells twice, each time after this many generations more.
const HORIZON: u64 = 32;
/// The most seeds in one attack.
const MAX_SEEDS: u32 = 4;
/// How many of the best attacks are played out in full before giving up.
const FINALISTS: usize = 6;

struct Attack {
    /// Lower is better.
    score: i64,
    stand: usize,
    seeds: Vec<Direction>,
}

/// The walk to the enemy, or the best attack found there. With no enemy, the best way to grow.
pub(super) async fn plan(now: &Rollout, enemy: Option<Square>, strength: Strength) -> Option<Rollout> {
    let (game, here) = (&now.game, now.position());
    let in_field = game.level().in_field(here);
    let target = enemy.unwrap_or(if in_field { here } else { game.level().field.first()?.center() });
    let away = distance(game.settings().arena(), here, target);
    if away > 2 * NEAR {
        return now.clone().walk(target, away - NEAR).await.filter(|walk| !walk.actions.is_empty());
    } else if !game.may_hatch() || now.seeds() == 0 {
        return None;
    }

    let rng =
        &mut GameRng::new(game.setup().seed, Purpose::Bot, game.turns() + ((now.seat.index() as u64) << 40));
    let (stand_count, tries) = match strength {
        Strength::Weak => (2, 6),
        Strength::Medium => (4, 10),
        Strength::Strong => (6, 16),
    };
    let mut targets = scan::enemies(game, Area::around(target, 24, 24));
    targets.push(target);
    let mut stands = Vec::new();
    for _ in 0..stand_count {
        let cell = targets[rng.below(targets.len() as u32) as usize];
        let stand = cell.offset(i64::from(rng.below(5)) - 2, i64::from(rng.below(5)) - 2);
        stands.extend(now.clone().walk(stand, 8 * NEAR).await);
    }

    let window = Area::around(target, WINDOW, WINDOW);
    let mut attacks = Vec::new();
    for (stand, there) in stands.iter().enumerate() {
        let found = attacks_from(there, window, tries, rng).await.unwrap_or_default();
        attacks.extend(found.into_iter().map(|(score, seeds)| Attack { score, stand, seeds }));
    }
    attacks.sort_by_key(|attack| attack.score);
    let home_is_safe = now.keeps_home(HOME_HORIZON).await;
    let play_out = async |attack: &Attack| {
        let plants = attack.seeds.iter().copied().map(Action::Plant);
        let turns = plants.chain(std::iter::repeat(Action::WAIT)).take(MAX_SEEDS as usize);
        let after = stands[attack.stand].clone().then_all(turns).await?.then(Action::Hatch).await?;
        // A leap costs one turn, so it is the way to see the attack through unless generations are counted.
        let after = match game.generations_left() {
            None => after.then_all([Action::Leap(HORIZON); 2]).await?,
            Some(_) => after,
        };
        (!home_is_safe || after.keeps_home(HOME_HORIZON).await).then_some(after)
    };
    for attack in attacks.iter().take(FINALISTS) {
        if let Some(plan) = play_out(attack).await {
            return Some(plan);
        }
    }
    None
}

/// Random choices of seeds around a generator that do better than planting none, each with its score.
async fn attacks_from(
    there: &Rollout,
    window: Area,
    tries: u32,
    rng: &mut GameRng,
) -> Option<Vec<(i64, Vec<Direction>)>> {
    let (game, here) = (&there.game, there.position());
    let mut ahead = game.universe().clone();
    if game.settings().arena().size().is_none_or(|size| size.width().max(size.height()) > WINDOW) {
        ahead.set_pattern(game.board().cropped(&window.rect()).ok()?).ok()?;
    }
    // Every attack is forecast as if it planted the most seeds, and waits out the difference.
    let mut free = Direction::ALL.to_vec();
    for turn in 0..=MAX_SEEDS + 1 {
        if turn > 0 {
            ahead.advance(1.into()).ok()?;
        }
        free.retain(|&way| !ahead.pattern().cell(&game.neighbor(here, way).point()).is_alive());
    }
    let unaided = forecast(game, ahead.clone())?;
    let mut attacks = Vec::new();
    for _ in 0..tries {
        platform::task::checkpoint().await;
        let count = (1 + rng.below(MAX_SEEDS)).min(there.seeds()).min(free.len() as u32) as usize;
        for index in 0..count {
            let other = index + rng.below((free.len() - index) as u32) as usize;
            free.swap(index, other);
        }
        let cells =
            free[..count].iter().map(|&way| (game.neighbor(here, way).point(), there.game.color(there.seat)));
        let mut hatched = ahead.clone();
        hatched.set_pattern(ahead.pattern().with_cells(cells).ok()?).ok()?;
        let gain = forecast(game, hatched)? - unaided;
        if gain < 0 {
            attacks.push((gain + (count + there.actions.len() / 2) as i64, free[..count].to_vec()));
        }
    }
    Some(attacks)
}

/// Scores a board's future. Lower is better, and the later count weighs more.
fn forecast(game: &Game, mut board: Universe) -> Option<i64> {
    let mut total = 0;
    for weight in [1, 3] {
        board.advance(HORIZON.into()).ok()?;
        total += weight * badness(game, board.pattern());
    }
    Some(total)
}

fn badness(game: &Game, board: &Pattern) -> i64 {
    let counts = count_in(board, game.settings().arena(), &game.level().field);
    let count = |wanted: fn(State) -> bool| -> i64 {
        let counts = counts.iter().filter(|&(state, _)| wanted(state));
        counts.map(|(_, count)| i64::try_from(count).unwrap_or_default()).sum()
    };
    // On the frontier, and in extermination, one's own cells win nothing.
    let grows = game.level().home.is_none()
        && game.settings().rules != Rules::Extermination
        && !game.setup().must_clear();
    4 * count(is_enemy) - if grows { 2 * count(|state| state == State::RED) } else { 0 }
}
