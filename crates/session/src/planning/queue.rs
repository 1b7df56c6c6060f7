//! What a generator has been told to do, which it carries out one ordinary action at a time.

use std::collections::VecDeque;
use std::time::Duration;

use platform::time::Instant;

use super::flight::Flight;
use super::harvest::Harvest;
use super::impact::Launched;
use game::blueprint::{Blueprint, Builder, Reason, Step, Walk, safe_turns};
use game::{Action, Direction, Game, Seat, Square};

const MAX_ORDERS: usize = 256;
/// Walks take no time, but a build is worth watching.
const PLANTING_PACE: Duration = Duration::from_millis(20);
const WAITING_PACE: Duration = Duration::from_millis(70);

pub enum QueuedOrder {
    Walk(Walk),
    /// Walk up to the goal, and plant it.
    Plant(Walk),
    /// The builder is made once there are seeds enough, from where the generator is by then.
    Build {
        blueprint: Blueprint,
        corner: Square,
        flight: Option<Flight>,
        harvest: Option<Harvest>,
        builder: Option<Box<Builder>>,
    },
    /// Wait turn after turn. It counts them.
    Run(u32),
    /// Ask once more for a leap that the others have yet to agree to.
    Repeat(Action),
}

pub enum Next {
    Act(Action),
    /// A ship or a gun has hatched.
    Fired(Launched),
    Stopped(Reason),
    /// Nothing is queued, or it is not time yet.
    Nothing,
}

#[derive(Default)]
pub struct Queue {
    orders: VecDeque<QueuedOrder>,
    not_before: Option<Instant>,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.orders.is_empty()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.orders.back(), Some(QueuedOrder::Run(_)))
    }

    pub fn clear(&mut self) {
        self.orders.clear();
    }

    /// A new order takes the place of a walk or a wait, and goes after anything else.
    pub fn push(&mut self, order: QueuedOrder) {
        self.orders.pop_back_if(|last| {
            matches!((last, &order), (QueuedOrder::Run(_), _) | (QueuedOrder::Walk(_), QueuedOrder::Walk(_)))
        });
        if self.orders.len() < MAX_ORDERS {
            self.orders.push_back(order);
        }
    }

    /// It goes before whatever has been queued since the action was first taken.
    pub fn repeat(&mut self, action: Action) {
        self.orders.push_front(QueuedOrder::Repeat(action));
    }

    /// A word for what is being done.
    pub fn activity(&self) -> Option<&'static str> {
        Some(match self.orders.front()? {
            QueuedOrder::Walk(_) => "Travelling",
            QueuedOrder::Plant(_) => "Planting",
            QueuedOrder::Build { harvest: Some(_), builder: None, .. } => "Harvesting",
            QueuedOrder::Build { .. } => "Building",
            QueuedOrder::Run(_) => "Letting turns pass",
            QueuedOrder::Repeat(_) => "Asking to leap",
        })
    }

    /// The squares that are to be planted.
    pub fn planned(&self) -> Vec<Square> {
        let squares = |order: &QueuedOrder| match order {
            QueuedOrder::Plant(walk) => vec![walk.goal()],
            QueuedOrder::Build { blueprint, corner, .. } => blueprint.squares_at(*corner).collect(),
            QueuedOrder::Walk(_) | QueuedOrder::Run(_) | QueuedOrder::Repeat(_) => Vec::new(),
        };
        self.orders.iter().flat_map(squares).collect()
    }

    /// An order that cannot go on empties the queue, since the later ones counted on it.
    pub fn next(&mut self, game: &Game, seat: Seat, now: Instant) -> Next {
        while self.not_before.is_none_or(|then| then <= now)
            && let Some(order) = self.orders.front_mut()
        {
            match (order.step(game, seat), &*order) {
                (Step::Act(action), order) => {
                    self.not_before = Some(now + order.pace(game, action));
                    self.orders.pop_front_if(|order| {
                        matches!(
                            (order, action),
                            (QueuedOrder::Plant(_), Action::Plant(_)) | (QueuedOrder::Repeat(_), _)
                        )
                    });
                    return Next::Act(action);
                }
                (Step::Done, &QueuedOrder::Build { flight: Some(flight), ref blueprint, corner, .. }) => {
                    let launched = Launched { blueprint: blueprint.clone(), corner, flight };
                    self.orders.pop_front();
                    return Next::Fired(launched);
                }
                (Step::Done, _) => _ = self.orders.pop_front(),
                (Step::Stopped(reason), _) => {
                    self.clear();
                    return Next::Stopped(reason);
                }
            }
        }
        Next::Nothing
    }
}

impl QueuedOrder {
    pub fn build(blueprint: Blueprint, corner: Square, flight: Option<Flight>) -> Self {
        Self::Build { blueprint, corner, flight, harvest: None, builder: None }
    }

    pub fn step(&mut self, game: &Game, seat: Seat) -> Step {
        let player = game.players()[seat.index()];
        let in_danger = || safe_turns(game, seat, player.position) <= 2;
        match self {
            Self::Walk(walk) => walk.next(game, seat),
            Self::Plant(walk) => {
                let goal = walk.goal();
                match Direction::ALL.into_iter().find(|&way| game.neighbor(player.position, way) == goal) {
                    _ if game.seed_at(goal) == Some(seat) => Step::Done,
                    _ if game.settings().starting_seeds > 0 && player.seeds == 0 => {
                        Step::Stopped(Reason::TooFewSeeds)
                    }
                    None => walk.next(game, seat),
                    Some(_) if game.cell(goal).is_alive() || game.seed_at(goal).is_some() => {
                        Step::Stopped(Reason::Occupied)
                    }
                    Some(_) if in_danger() => Step::Stopped(Reason::Danger),
                    Some(way) => Step::Act(Action::Plant(way)),
                }
            }
            Self::Build { builder: Some(builder), .. } => builder.next(game),
            Self::Build { blueprint, corner, harvest, builder, .. } => {
                if harvest.is_none() {
                    *harvest =
                        Harvest::up_to(Builder::new(game, seat, blueprint, *corner).cost().seeds, game, seat);
                }
                match harvest.as_mut().map(|harvest| harvest.next(game, seat)) {
                    None | Some(Step::Done) => {
                        builder.insert(Box::new(Builder::new(game, seat, blueprint, *corner))).next(game)
                    }
                    Some(step) => step,
                }
            }
            Self::Run(_) | Self::Repeat(_) if in_danger() => Step::Stopped(Reason::Danger),
            Self::Repeat(action) => Step::Act(*action),
            Self::Run(turns) => {
                *turns = turns.saturating_add(1);
                Step::Act(Action::WAIT)
            }
        }
    }

    fn pace(&self, game: &Game, action: Action) -> Duration {
        match (self, action) {
            (Self::Build { .. }, Action::Plant(_) | Action::Harvest) => PLANTING_PACE,
            // A budget of turns must not be gone before the player can react.
            (Self::Run(_), _) if game.turns_left().is_some() => WAITING_PACE,
            (Self::Run(turns), _) if *turns < 300 => WAITING_PACE / (1 + turns / 10),
            _ => Duration::ZERO,
        }
    }
}
