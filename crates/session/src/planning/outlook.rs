//! What would come of some seeds, so that a player who cannot run Life in their head need not guess.
//!
//! The plan is played on a copy of the game, by the actions that the queue would take, and then one leap.
//! An outlook is therefore exact. Teammates are taken to wait, and then to hatch and leap too. Outlooks are offered
//! only in courses, since they would spoil a challenge and be unfair to an opponent.

use std::fmt;

use super::queue::QueuedOrder;
use crate::wording;
use engine::life::{Count, State};
use explore::numbers;
use game::HOME_HORIZON;
use game::blueprint::{Blueprint, Step, Walk, within};
use game::{Action, Area, Ending, Game, Outcome, Phase, SealedTurn, Seat, Square};

/// The copy shares the lock that the window draws under, so its work is kept small.
const MAX_FIELD: u64 = 128 * 128;
const MAX_TURNS: usize = 1024;
/// The side of the area in which the best squares are looked for, and how many are marked.
const SEARCHED: u32 = 9;
const MARKED: usize = 3;

/// What is done before the leap. Each hatches the seeds that are planted already too.
#[derive(Clone, PartialEq)]
pub enum Plan {
    Hatch,
    Plant(Square),
    Build(Blueprint, Square),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub leap: u64,
    /// The enemy's cells in the field, now and then.
    enemy: [Count; 2],
    /// The player's, where they count.
    own: Option<[Count; 2]>,
    outcome: Option<Outcome>,
    /// Whether home would fall in the generations after that.
    dooms_home: bool,
}

/// Whether a game has outlooks.
pub fn is_offered(game: &Game) -> bool {
    game.setup().mode.is_course()
        && game.settings().assists
        && !wording::has_fortress(game)
        && game.level().field_size() <= MAX_FIELD
}

/// Whether a square is empty, and near enough to a cell or a seed for a seed there to matter.
pub fn is_worth_a_look(game: &Game, square: Square) -> bool {
    let is_taken = |square: Square| game.cell(square).is_alive() || game.seed_at(square).is_some();
    !is_taken(square)
        && Area::around(square, 5, 5).squares().any(|near| is_taken(near.on(game.settings().arena())))
}

/// The few squares near the generator on which one more seed would do most better than the plan.
pub fn best_squares(game: &Game, seat: Seat, plan: &Plan, leap: u64) -> Option<Vec<Square>> {
    let without = Outlook::of(game, seat, plan, leap)?;
    let around = Area::around(game.players()[seat.index()].position, SEARCHED, SEARCHED);
    let squares = around.squares().filter_map(|square| within(game.settings().arena(), square));
    let mut helpful: Vec<(i64, Square)> = squares
        .filter(|&square| is_worth_a_look(game, square))
        .filter_map(|square| Some((Outlook::of(game, seat, &Plan::Plant(square), leap)?, square)))
        .filter(|(outlook, _)| outlook.merit() > without.merit().max(0))
        .map(|(outlook, square)| (-outlook.merit(), square))
        .collect();
    helpful.sort_unstable();
    Some(helpful.into_iter().take(MARKED).map(|(_, square)| square).collect())
}

impl Outlook {
    /// None if the plan cannot be carried out.
    pub fn of(now: &Game, seat: Seat, plan: &Plan, leap: u64) -> Option<Self> {
        let mut then = now.clone();
        match plan.clone() {
            Plan::Hatch => {}
            Plan::Plant(square) => carry_out(&mut then, seat, QueuedOrder::Plant(Walk::new(square)))?,
            Plan::Build(blueprint, corner) => then = built(now, seat, blueprint, corner)?,
        }
        if then.seeds().next().is_some() {
            if !then.may_hatch() {
                return None;
            }
            play(&mut then, Action::Hatch)?;
        }
        play(&mut then, Action::Leap(leap))?;
        let enemy = |game: &Game| Seat::ALL[1..].iter().map(|seat| game.cells(seat.color())).sum();
        let own = now.level().home.is_none().then(|| [now, &then].map(|game| game.score(seat)));
        let enemy = [now, &then].map(enemy);
        let outcome = then.outcome();
        if own.is_none() {
            play(&mut then, Action::Leap(HOME_HORIZON))?;
        }
        let dooms_home = then.outcome().is_some_and(|outcome| outcome.ending == Ending::HomeLost);
        Some(Self { leap, enemy, own, outcome, dooms_home })
    }

    /// In words, beside the outlook of not making the move, by which it is judged.
    pub fn compared_with(&self, without: &Self) -> String {
        let own =
            without.own.as_ref().map(|own| format!(", you {}", numbers::short(&own[1]))).unwrap_or_default();
        format!("{self}. Without it: enemy {}{own}{}.", numbers::short(&without.enemy[1]), without.ending())
    }

    fn ending(&self) -> &'static str {
        match self.outcome {
            Some(outcome) if outcome.winner == Some(State::RED) => ", and you win",
            Some(_) => ", and you lose",
            None if self.dooms_home => ", and home falls later",
            None => "",
        }
    }

    /// Whether it wins or loses the level.
    pub fn is_decisive(&self) -> bool {
        self.outcome.is_some() || self.dooms_home
    }

    /// The cells gained on the enemy. Winning and losing outweigh any number of them.
    pub fn merit(&self) -> i64 {
        let growth = |counts: &[Count; 2]| {
            let [now, then] = counts.each_ref().map(|count| i64::try_from(count).unwrap_or_default());
            then - now
        };
        match self.outcome {
            Some(outcome) if outcome.winner == Some(State::RED) => i64::MAX,
            _ if self.is_decisive() => i64::MIN,
            _ => self.own.as_ref().map_or(0, growth) - growth(&self.enemy),
        }
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let change = |counts: &[Count; 2]| counts.each_ref().map(numbers::short).join(" → ");
        write!(f, "enemy {}", change(&self.enemy))?;
        if let Some(own) = &self.own {
            write!(f, ", you {}", change(own))?;
        }
        f.write_str(self.ending())
    }
}

/// The game as a seat's blueprint has just hatched.
pub(super) fn built(game: &Game, seat: Seat, blueprint: Blueprint, corner: Square) -> Option<Game> {
    let mut then = game.clone();
    carry_out(&mut then, seat, QueuedOrder::build(blueprint, corner, None))?;
    Some(then)
}

/// Everyone takes an action. Once the level is over, this changes nothing.
fn play(game: &mut Game, action: Action) -> Option<()> {
    game.play(&SealedTurn::all(action)).ok().map(drop)
}

fn carry_out(game: &mut Game, seat: Seat, mut job: QueuedOrder) -> Option<()> {
    for _ in 0..MAX_TURNS {
        match job.step(game, seat) {
            _ if game.phase() != Phase::Playing => return Some(()),
            Step::Act(action) => {
                let mut turn = SealedTurn::default();
                turn.set(seat, action);
                game.play(&turn).ok()?;
                if matches!((&job, action), (QueuedOrder::Plant(_), Action::Plant(_))) {
                    return Some(());
                }
            }
            Step::Done => return Some(()),
            Step::Stopped(_) => return None,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Store;
    use game::{Map, Mode, Setup};

    const PLAYER: Seat = Seat::FIRST;

    #[test]
    fn seeds_that_come_to_nothing_and_seeds_that_wreck_home_are_told_apart() {
        let game = Game::new(Setup::new(Mode::Frontier, 1), &Default::default()).unwrap();
        let said = |plan| Outlook::of(&game, PLAYER, &plan, 64).map(|outlook| outlook.to_string());
        let enemy = game.cells(Seat::ALL[1].color());
        let unchanged = format!("enemy {enemy} → {enemy}");
        assert_eq!(said(Plan::Plant(Square::new(5, 6))), Some(unchanged.clone()));
        assert_eq!(said(Plan::Plant(Square::new(-1, 0))), Some(format!("{unchanged}, and you lose")));
        assert_eq!(said(Plan::Plant(Square::new(0, 0))), None);
        let glider = Blueprint::of([(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)]);
        let doomed = format!("{unchanged}, and home falls later");
        assert_eq!(said(Plan::Build(glider, Square::new(24, 24))), Some(doomed));
    }

    #[test]
    fn a_seed_on_a_best_square_kills_a_block() {
        let (mut setup, store) = (Setup::new(Mode::Challenge, 1), Store::default());
        let block = Area::new(Square::new(2, 0), 2, 2).squares().map(|at| (at.point(), Seat::ALL[1].color()));
        setup.map = Some(Map::new(store.empty().with_cells(block).unwrap()));
        setup.starts = vec![Square::default()];
        let mut game = Game::new(setup, &store).unwrap();
        let best = best_squares(&game, PLAYER, &Plan::Hatch, 64).unwrap();
        assert_eq!(best.len(), MARKED);
        let [with, without] =
            [Plan::Plant(best[0]), Plan::Hatch].map(|plan| Outlook::of(&game, PLAYER, &plan, 64).unwrap());
        assert_eq!(
            with.compared_with(&without),
            "enemy 4 → 0, you 0 → 0, and you win. Without it: enemy 4, you 0."
        );
        carry_out(&mut game, PLAYER, QueuedOrder::Plant(Walk::new(best[0]))).unwrap();
        [Action::Hatch, Action::Leap(64)].into_iter().for_each(|action| play(&mut game, action).unwrap());
        assert_eq!(game.winner(), Some(PLAYER));
    }
}
