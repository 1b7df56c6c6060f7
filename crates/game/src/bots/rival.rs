//! The bot for games of several players.
//!
//! It has one task at a time, and drops it at any surprise: all that it needs to choose another is on
//! the board.

use super::Strength;
use super::consent::Consent;
use super::forecast::Forecast;
use super::patch::Physics;
use super::search::{self, Search, Shape};
use crate::blueprint::{Builder, HORIZON, Journey, Step, distance, safe_turns, way};
use crate::chance::{Dice, Purpose};
use crate::{Action, Event, Game, Phase, Rules, Seat, Square};
use engine::life::{Grid, Rule};

/// How many turns an action may be on its way before it is taken for lost.
const MOST_LAG: u32 = 10;
/// The store below which a bot farms, and the one up to which it does.
const FEW_SEEDS: u32 = 14;
const ENOUGH_SEEDS: u32 = 40;
/// The turns before the settling time in which builds decide the count.
const ENDGAME: u64 = 100;
/// The turns before the settling time after which no seed is worth keeping.
const LAST_BUILD: u64 = 16;
/// How far a bot marches before it looks around, and the farthest rival that it marches on.
const MARCH: i64 = 20;
const FARTHEST_RIVAL: u64 = 400;

/// What sets the strengths apart.
struct Skill {
    shapes: &'static [Shape],
    /// How many generations it foresees.
    horizon: usize,
    /// The generations that it may step for each turn played, and the most that it saves up.
    work_per_turn: u32,
    most_work: u32,
    /// Whether it plays for the count at the limit, and seeks rivals out.
    is_shrewd: bool,
}

const WEAK: Skill =
    Skill { shapes: search::SIMPLE, horizon: 20, work_per_turn: 4, most_work: 60, is_shrewd: false };
const MEDIUM: Skill =
    Skill { shapes: search::ALL, horizon: 40, work_per_turn: 12, most_work: 240, is_shrewd: false };
const STRONG: Skill =
    Skill { shapes: search::ALL, horizon: 72, work_per_turn: 120, most_work: 2400, is_shrewd: true };

enum Task {
    Build(Builder),
    /// Go to an own cell, and harvest it until the store holds this many seeds.
    Farm(Journey, u32),
    March(Journey),
}

/// What a seat's own actions change: its position, its store and how many seeds it has planted.
type Traces = (Square, u32, usize);

pub(super) struct Rival {
    skill: Skill,
    physics: Option<Physics>,
    mind: Mind,
    consent: Consent,
    /// How things stood when an action was sent that has not shown yet, and the turns waited for it.
    awaited: Option<(Traces, u32)>,
}

#[derive(Default)]
struct Mind {
    task: Option<Task>,
    /// The work saved up.
    work: u32,
    /// The turns to sit out before the next build.
    rest: u64,
}

impl Rival {
    pub fn new(strength: Strength) -> Self {
        let skill = match strength {
            Strength::Weak => WEAK,
            Strength::Medium => MEDIUM,
            Strength::Strong => STRONG,
        };
        let mind = Mind { work: skill.most_work / 2, ..Mind::default() };
        Self { skill, physics: None, mind, consent: Consent::default(), awaited: None }
    }

    pub async fn act(&mut self, game: &Game, seat: Seat) -> Action {
        if game.phase() != Phase::Playing || !game.seats_in().any(|other| other == seat) {
            return Action::WAIT;
        }
        let Self { skill, mind, .. } = self;
        let dice = || Dice::new(game.setup().seed, Purpose::Bot, game.turns() << 3 | seat.index() as u64);
        let physics = self.physics.get_or_insert_with(|| Physics::new(&game.settings().rule, &mut dice()));
        mind.work = (mind.work + skill.work_per_turn).min(skill.most_work);
        mind.rest = mind.rest.saturating_sub(1);

        let player = game.players()[seat.index()];
        let planted = game.seeds().filter(|&(_, owner)| owner == seat).count();
        let traces = (player.position, player.seeds, planted);
        let safe = safe_turns(game, seat, player.position);
        // Sending an action again while it is on its way would carry it out twice.
        if let Some((_, waited)) = self.awaited.take().filter(|&(before, _)| before == traces && safe > 0) {
            if waited < MOST_LAG {
                self.awaited = Some((traces, waited + 1));
                return Action::WAIT;
            }
            mind.task = None;
        }

        let action = if safe < HORIZON {
            mind.task = None;
            Forecast::new(game, seat, physics, skill.horizon.min(24)).escape()
        } else if let Some(most) = self.consent.offer(game, seat, physics).filter(|_| planted == 0) {
            mind.task = None;
            Action::Leap(most)
        } else if let Some(action) = mind.carry_on(game, seat) {
            action
        } else if planted > 0 && game.may_hatch() {
            Action::Hatch
        } else if game.may_hatch() && mind.rest == 0 && mind.work >= skill.most_work / 4 {
            mind.task = mind.choose(skill, game, seat, physics, &mut dice()).await;
            mind.carry_on(game, seat).unwrap_or(Action::WAIT)
        } else {
            Action::WAIT
        };
        let shows = matches!(action, Action::Move(_) | Action::Plant(_) | Action::Hatch);
        self.awaited = (shows && action != Action::WAIT).then_some((traces, 0));
        action
    }

    pub fn observe(&mut self, events: &[Event]) {
        self.consent.observe(events);
    }
}

impl Mind {
    /// The task's next action. A task that has none is dropped.
    fn carry_on(&mut self, game: &Game, seat: Seat) -> Option<Action> {
        let step = match self.task.as_mut()? {
            Task::Build(builder) => builder.next(game),
            Task::March(journey) => journey.next(game, seat),
            Task::Farm(journey, enough) => {
                let is_wanted = game.players()[seat.index()].seeds < *enough && game.may_hatch();
                match journey.next(game, seat) {
                    _ if !is_wanted || game.cell(journey.goal()) != seat.color() => Step::Done,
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
        physics: &Physics,
        dice: &mut Dice,
    ) -> Option<Task> {
        let settings = game.settings();
        let left = game.generations_left().unwrap_or(u64::MAX);
        let turns = left.saturating_sub(settings.settling_time);
        let is_endgame = skill.is_shrewd && turns <= ENDGAME;
        let sees_the_end = is_endgame && left <= 2 * skill.horizon as u64;
        let horizon = if sees_the_end { left } else { left.min(skill.horizon as u64) };
        let forecast = Forecast::new(game, seat, physics, horizon as usize);
        let work = std::mem::take(&mut self.work) * if is_endgame { 4 } else { 1 };

        let is_endless = settings.starting_seeds == 0;
        let can_farm = !is_endless && settings.rules != Rules::Extermination;
        let store = if is_endless { u32::MAX } else { game.players()[seat.index()].seeds };
        let is_life =
            (settings.rule.birth(), settings.rule.survival()) == (Rule::LIFE.birth(), Rule::LIFE.survival());
        // A player with a seed in store cannot starve, and with six more has two tries at a farm.
        let reserve = match turns {
            0..=LAST_BUILD => 0,
            _ if store == 3 && game.score(seat).is_zero() => 0,
            _ if can_farm && is_life && settings.max_seeds >= FEW_SEEDS => 7,
            _ => 1,
        };
        let search = Search {
            shapes: skill.shapes,
            improvises: !is_life,
            seeds: store.saturating_sub(reserve),
            seed_price: if is_endless || u64::from(store) > turns / 2 {
                0
            } else if can_farm {
                1
            } else {
                6
            },
            spite: if game.seats_in().count() > 2 && settings.rules != Rules::Extermination { 2 } else { 4 },
            work,
        };

        let wanted =
            if skill.is_shrewd && (ENDGAME..2 * ENDGAME).contains(&turns) { ENOUGH_SEEDS } else { FEW_SEEDS };
        let most = u64::from(settings.max_seeds).min(turns / 3) as u32;
        if can_farm && store < wanted.min(most) {
            let farm = forecast.farm();
            let can_spare = store > 3 || store == 3 && (farm.is_none() || store == most);
            if can_spare && farm.as_ref().is_none_or(|farm| !farm.regrows) {
                let block =
                    Search { shapes: &[search::CORNER], seeds: 3, spite: 0, work: work / 4, ..search };
                if let Some(builder) = block.best(&forecast, dice).await {
                    return Some(Task::Build(builder));
                }
            }
            if let Some(farm) = farm.filter(|farm| farm.regrows || store < FEW_SEEDS) {
                // Looking for a farm is little work.
                self.work = skill.most_work / 4;
                return Some(Task::Farm(Journey::new(farm.square), (store + ENOUGH_SEEDS).min(most)));
            }
        }
        if let Some(goal) = destination(&forecast, skill.is_shrewd && !is_endgame && dice.one_in(2)) {
            return Some(Task::March(Journey::new(goal)));
        }
        let Some(builder) = search.best(&forecast, dice).await else {
            // Nothing is worth building here, so try elsewhere.
            let [dx, dy] = [(); 2].map(|()| i64::from(dice.below(13)) - 6);
            return (store > 1).then(|| Task::March(Journey::new(forecast.here.offset(dx, dy))));
        };
        if !can_farm && !is_endless && !is_endgame {
            // The store must last the game.
            let share = turns.min(4000) * u64::from(builder.cost().seeds) / u64::from(store.max(1));
            self.rest = share.min(turns.saturating_sub(ENDGAME));
        }
        Some(Task::Build(builder))
    }
}

/// Where to march, if anywhere: back to the field, or when `raiding` towards a rival who is out of sight.
fn destination(forecast: &Forecast, raiding: bool) -> Option<Square> {
    let Forecast { game, seat, here, .. } = *forecast;
    let (arena, field) = (game.settings().arena(), &game.level().field);
    let goal = if arena == Grid::Plane && !field.iter().any(|part| part.contains(here)) {
        field.first()?.center()
    } else if raiding && forecast.window.count(&forecast.future[0].hostile) == 0 {
        let rivals = game.seats_in().filter(|&rival| rival != seat && !game.score(rival).is_zero());
        let leader = rivals.max_by_key(|&rival| game.score(rival))?;
        let there = game.players()[leader.index()].position;
        let is_in_range = (MARCH as u64..FARTHEST_RIVAL).contains(&distance(arena, here, there));
        (is_in_range && field.iter().any(|part| part.contains(there))).then_some(there)?
    } else {
        return None;
    };
    let (dx, dy) = way(arena, here, goal);
    Some(here.offset(dx.clamp(-MARCH, MARCH), dy.clamp(-MARCH, MARCH)))
}
