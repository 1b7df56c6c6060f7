//! The bot for games of several players.
//!
//! It works on one task at a time and drops it when anything unexpected happens. That is safe because the
//! next task is chosen from the board alone.

use super::Strength;
use super::forecast::Forecast;
use super::leaps::LeapRequests;
use super::patch::PatchRule;
use super::search::{self, BuildSearch, SmallShape};
use crate::blueprint::{Builder, HORIZON, Step, Walk, distance, safe_turns, way};
use crate::random::{GameRng, Purpose};
use crate::{Action, Area, Event, Game, Phase, Rules, Seat, Square, territory};
use engine::life::{Grid, Rule};

/// How many turns to wait for an action to take effect before assuming that it was lost.
const MAX_LAG: u32 = 10;
/// A bot starts to harvest when it has fewer than `FEW_SEEDS`, and then gathers `ENOUGH_SEEDS` more.
const FEW_SEEDS: u32 = 14;
const ENOUGH_SEEDS: u32 = 40;
/// The turns before the settling time in which builds decide the count.
const ENDGAME: u64 = 100;
/// The turns before the settling time after which no seed is worth keeping.
const LAST_BUILD: u64 = 16;
/// How far a bot walks before it plans again, and the distance beyond which it does not seek a rival.
const MAX_WALK: i64 = 20;
const FARTHEST_RIVAL: u64 = 400;

/// What sets the strengths apart.
struct Skill {
    shapes: &'static [SmallShape],
    /// How many generations it foresees.
    horizon: usize,
    /// The generations that it may step for each turn played, and the most that it saves up.
    work_per_turn: u32,
    most_work: u32,
    /// Whether it plays for the count at the limit, and seeks rivals out.
    is_strategic: bool,
}

const WEAK: Skill =
    Skill { shapes: search::SIMPLE, horizon: 20, work_per_turn: 4, most_work: 60, is_strategic: false };
const MEDIUM: Skill =
    Skill { shapes: search::ALL, horizon: 40, work_per_turn: 12, most_work: 240, is_strategic: false };
const STRONG: Skill =
    Skill { shapes: search::ALL, horizon: 72, work_per_turn: 120, most_work: 2400, is_strategic: true };

enum Task {
    Build(Builder),
    /// Go to an own cell, and harvest it until the store holds this many seeds.
    Farm(Walk, u32),
    Walk(Walk),
}

/// What a seat's own actions change: its position, its store and how many seeds it has planted.
type SeatStatus = (Square, u32, usize);

pub(super) struct VersusBot {
    skill: Skill,
    patch_rule: Option<PatchRule>,
    planner: Planner,
    leaps: LeapRequests,
    /// For an action that has not taken effect yet: the seat's status when it was sent, and the turns waited.
    awaited: Option<(SeatStatus, u32)>,
}

#[derive(Default)]
struct Planner {
    task: Option<Task>,
    /// The generations of search that it has saved up.
    work: u32,
    /// The turns to sit out before the next build.
    rest: u64,
}

impl VersusBot {
    pub fn new(strength: Strength) -> Self {
        let skill = match strength {
            Strength::Weak => WEAK,
            Strength::Medium => MEDIUM,
            Strength::Strong => STRONG,
        };
        let planner = Planner { work: skill.most_work / 2, ..Planner::default() };
        Self { skill, patch_rule: None, planner, leaps: LeapRequests::default(), awaited: None }
    }

    pub async fn act(&mut self, game: &Game, seat: Seat) -> Action {
        if game.phase() != Phase::Playing || !game.seats_in().any(|other| other == seat) {
            return Action::WAIT;
        } else if resigns(game, seat) {
            return Action::Surrender;
        }
        let Self { skill, planner, .. } = self;
        let rng = || GameRng::new(game.setup().seed, Purpose::Bot, game.turns() << 3 | seat.index() as u64);
        let patch_rule =
            self.patch_rule.get_or_insert_with(|| PatchRule::new(&game.settings().rule, &mut rng()));
        planner.work = (planner.work + skill.work_per_turn).min(skill.most_work);
        planner.rest = planner.rest.saturating_sub(1);

        let player = game.players()[seat.index()];
        let planted = game.seeds().filter(|&(_, owner)| owner == seat).count();
        let status = (player.position, player.seeds, planted);
        let safe = safe_turns(game, seat, player.position);
        // Sending an action again while it is on its way would carry it out twice.
        if let Some((_, waited)) = self.awaited.take().filter(|&(before, _)| before == status && safe > 0) {
            if waited < MAX_LAG {
                self.awaited = Some((status, waited + 1));
                return Action::WAIT;
            }
            planner.task = None;
        }

        let action = if safe < HORIZON {
            planner.task = None;
            Forecast::new(game, seat, patch_rule, skill.horizon.min(24)).escape()
        } else if planted == 0
            && let Some(most) = self.leaps.offer(game, seat, patch_rule)
        {
            planner.task = None;
            Action::Leap(most)
        } else if let Some(action) = planner.next_action(game, seat) {
            action
        } else if planted > 0 && game.may_hatch() {
            Action::Hatch
        } else if game.may_hatch() && planner.rest == 0 && planner.work >= skill.most_work / 4 {
            planner.task = planner.choose(skill, game, seat, patch_rule, &mut rng()).await;
            planner.next_action(game, seat).unwrap_or(Action::WAIT)
        } else {
            Action::WAIT
        };
        let shows = matches!(action, Action::Move(_) | Action::Plant(_) | Action::Hatch);
        self.awaited = (shows && action != Action::WAIT).then_some((status, 0));
        action
    }

    pub fn observe(&mut self, events: &[Event]) {
        self.leaps.observe(events);
    }
}

impl Planner {
    /// The task's next action. A task that has none is dropped.
    fn next_action(&mut self, game: &Game, seat: Seat) -> Option<Action> {
        let step = match self.task.as_mut()? {
            Task::Build(builder) => builder.next(game),
            Task::Walk(walk) => walk.next(game, seat),
            Task::Farm(walk, enough) => {
                let is_wanted = game.players()[seat.index()].seeds < *enough && game.may_hatch();
                match walk.next(game, seat) {
                    _ if !is_wanted || game.cell(walk.goal()) != seat.color() => Step::Done,
                    Step::Done => Step::Act(Action::Harvest),
                    step => step,
                }
            }
        };
        let Step::Act(action) = step else {
            self.task = None;
            return None;
        };
        Some(action)
    }

    async fn choose(
        &mut self,
        skill: &Skill,
        game: &Game,
        seat: Seat,
        patch_rule: &PatchRule,
        rng: &mut GameRng,
    ) -> Option<Task> {
        let settings = game.settings();
        let left = game.generations_left().unwrap_or(u64::MAX);
        let turns = left.saturating_sub(settings.settling_time);
        let is_endgame = skill.is_strategic && turns <= ENDGAME;
        let sees_the_end = is_endgame && left <= 2 * skill.horizon as u64;
        let horizon = if sees_the_end { left } else { left.min(skill.horizon as u64) };
        let forecast = Forecast::new(game, seat, patch_rule, horizon as usize);
        let work = std::mem::take(&mut self.work) * if is_endgame { 4 } else { 1 };

        let is_endless = settings.starting_seeds == 0;
        let can_farm = !is_endless && settings.rules != Rules::Extermination;
        let store = game.available_seeds(seat);
        let is_life =
            (settings.rule.birth(), settings.rule.survival()) == (Rule::LIFE.birth(), Rule::LIFE.survival());
        // One seed in store prevents starving. Six more allow two tries at building a block to harvest.
        let reserve = match turns {
            0..=LAST_BUILD => 0,
            _ if store == 3 && game.score(seat).is_zero() => 0,
            _ if can_farm && is_life && settings.max_seeds >= FEW_SEEDS => 7,
            _ => 1,
        };
        let seed_price = match can_farm {
            _ if is_endless || u64::from(store) > turns / 2 => 0,
            true => 1,
            false => 6,
        };
        let search = BuildSearch {
            shapes: skill.shapes,
            tries_random: !is_life,
            seeds: store.saturating_sub(reserve),
            seed_price,
            rival_weight: if game.seats_in().count() > 2 && settings.rules != Rules::Extermination {
                2
            } else {
                4
            },
            work,
        };

        let wanted = if skill.is_strategic && (ENDGAME..2 * ENDGAME).contains(&turns) {
            ENOUGH_SEEDS
        } else {
            FEW_SEEDS
        };
        let most = u64::from(settings.max_seeds).min(turns / 3) as u32;
        if can_farm && store < wanted.min(most) {
            let farm = forecast.farm();
            let can_spare = store > 3 || store == 3 && (farm.is_none() || store == most);
            if can_spare && farm.as_ref().is_none_or(|farm| !farm.regrows) {
                let block = BuildSearch {
                    shapes: &[search::CORNER],
                    seeds: 3,
                    rival_weight: 0,
                    work: work / 4,
                    ..search
                };
                if let Some(builder) = block.best(&forecast, rng).await {
                    return Some(Task::Build(builder));
                }
            }
            if let Some(farm) = farm.filter(|farm| farm.regrows || store < FEW_SEEDS) {
                // Looking for a farm is little work.
                self.work = skill.most_work / 4;
                return Some(Task::Farm(Walk::new(farm.square), (store + ENOUGH_SEEDS).min(most)));
            }
        }
        if let Some(goal) = destination(&forecast, skill.is_strategic && !is_endgame && rng.one_in(2)) {
            return Some(Task::Walk(Walk::new(goal)));
        }
        let Some(builder) = search.best(&forecast, rng).await else {
            // Nothing is worth building here, so try elsewhere.
            let [dx, dy] = [(); 2].map(|()| i64::from(rng.below(13)) - 6);
            return (store > 1).then(|| Task::Walk(Walk::new(forecast.here.offset(dx, dy))));
        };
        if !can_farm && !is_endless && !is_endgame {
            // The store must last the game.
            let share = turns.min(4000) * u64::from(builder.cost().seeds) / u64::from(store.max(1));
            self.rest = share.min(turns.saturating_sub(ENDGAME));
        }
        Some(Task::Build(builder))
    }
}

/// Whether a seat gives up: with no cells and too few seeds to make any that last, or too far behind on points.
fn resigns(game: &Game, seat: Seat) -> bool {
    /// Fewer cells than this die at once.
    const SMALLEST_PATTERN: u32 = 3;
    let planted = game.seeds().filter(|&(_, owner)| owner == seat).count() as u32;
    let is_spent =
        game.available_seeds(seat).saturating_add(planted) < SMALLEST_PATTERN && game.score(seat).is_zero();
    match game.settings().rules {
        _ if game.seats_in().count() == 1 => false,
        Rules::Territory => {
            territory::is_beaten(game, seat) || is_spent && game.points_leader() != Some(seat)
        }
        Rules::Sandbox => false,
        _ => game.settings().bots_resign && is_spent,
    }
}

/// Under territory rules, the nearest zone that a seat does not hold, once it holds the one that it is in.
fn zone_to_take(game: &Game, seat: Seat) -> Option<Area> {
    let here = game.players()[seat.index()].position;
    let wanted =
        territory::zones(game).into_iter().filter(|&zone| territory::holder(game, zone) != Some(seat));
    let nearest = wanted.min_by_key(|zone| distance(game.settings().arena(), here, zone.center()))?;
    (!nearest.grown(2).contains(here)).then_some(nearest)
}

/// Where to march, if anywhere: back to the field, or when `raiding` towards a rival who is out of sight.
fn destination(forecast: &Forecast, raiding: bool) -> Option<Square> {
    let Forecast { game, seat, here, .. } = *forecast;
    let arena = game.settings().arena();
    let goal = if arena == Grid::Plane && !game.level().in_field(here) {
        game.level().field.first()?.center()
    } else if let Some(zone) = zone_to_take(game, seat) {
        zone.center()
    } else if raiding && forecast.window.count(&forecast.future[0].hostile) == 0 {
        let rivals = game.seats_in().filter(|&rival| rival != seat && !game.score(rival).is_zero());
        let leader = rivals.max_by_key(|&rival| game.score(rival))?;
        let there = game.players()[leader.index()].position;
        let is_in_range = (MAX_WALK as u64..FARTHEST_RIVAL).contains(&distance(arena, here, there));
        if !is_in_range || !game.level().in_field(there) {
            return None;
        }
        there
    } else {
        return None;
    };
    let (dx, dy) = way(arena, here, goal);
    Some(here.offset(dx.clamp(-MAX_WALK, MAX_WALK), dy.clamp(-MAX_WALK, MAX_WALK)))
}
