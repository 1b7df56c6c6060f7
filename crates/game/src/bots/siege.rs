//! The bot for a siege. Each round it first defends what the leap would destroy, and then spends what is left.
//!
//! It tries a counted number of plans in [`siege::forecast`], so a seed gives the same game on every machine.

use super::Strength;
use crate::random::{GameRng, Purpose};
use crate::siege::{self, LEAP, Order, Orders, Piece, Stream, Structure, Track, forecast_for};
use crate::{Action, Area, Bot, Game, Seat, Square};
use engine::life::Transform;

/// The generations in which a shot leaves its own territory. An attack must do no harm at home in that time.
const LAUNCH: u64 = 900;
/// The seeds that are kept from gliders, towards a gun on a new lane.
const SAVINGS: u32 = 20;
/// What the heart is worth, in seeds.
const HEART: u32 = 1000;

/// How a bot plays a siege.
#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// How many defences it tries in a round.
    defences: u32,
    /// The farms that it wants before it attacks.
    farms: usize,
    /// The first round in which it builds a gun.
    first_gun: u64,
    /// The seeds that it wants to have after the next payment, for defence.
    reserve: u32,
    /// Whether it sends gliders at the enemy's eaters, guns and farms.
    snipes: bool,
}

impl Strategy {
    /// Builds a gun as soon as it can, and no farm.
    pub const RUSH: Self = Self { defences: 8, farms: 0, first_gun: 0, reserve: 0, snipes: true };
    /// Keeps seeds for defence, and shoots what the enemy builds before it attacks.
    pub const DEFEND: Self = Self { defences: 16, farms: 1, first_gun: 5, reserve: 21, snipes: true };
    /// Builds farms first.
    pub const ECONOMY: Self = Self { defences: 8, farms: 5, first_gun: 4, reserve: 0, snipes: true };

    pub(super) fn of(strength: Strength) -> Self {
        match strength {
            Strength::Weak => Self { defences: 1, farms: 0, first_gun: 1, reserve: 0, snipes: false },
            Strength::Medium => Self { defences: 3, farms: 1, first_gun: 2, reserve: 0, snipes: true },
            Strength::Strong => Self { defences: 8, farms: 3, first_gun: 0, reserve: 21, snipes: true },
        }
    }

    /// A seat's orders for the round.
    pub(super) async fn plan(self, game: &Game, seat: Seat) -> Action {
        let rng = GameRng::new(game.setup().seed, Purpose::Bot, game.turns() << 3 | seat.index() as u64);
        let heart = siege::heart(game, seat);
        let mut planner = Planner { game, seat, heart, rng, orders: Orders::default(), loss: 0 };
        planner.loss = planner.loss_with(Orders::default(), LEAP).await;
        planner.defend(self.defences).await;
        let defence = planner.orders;
        planner.spend(self).await;
        // What it added may spoil the defence later in the leap.
        if planner.orders != defence
            && planner.loss < HEART
            && planner.loss_with(planner.orders, LEAP).await >= HEART
        {
            return Action::Orders(defence);
        }
        Action::Orders(planner.orders)
    }
}

impl Bot for Strategy {
    fn act(&mut self, game: &Game, seat: Seat) -> Action {
        platform::task::block_on(self.plan(game, seat))
    }
}

struct Planner<'a> {
    game: &'a Game,
    seat: Seat,
    heart: Area,
    rng: GameRng,
    orders: Orders,
    /// What the leap would destroy with those orders, in seeds.
    loss: u32,
}

impl Planner<'_> {
    async fn loss_with(&self, orders: Orders, generations: u64) -> u32 {
        let Ok(forecast) = forecast_for(self.game, self.seat, orders, generations).await else {
            return u32::MAX / 2;
        };
        let wrecked: u32 = forecast.wrecked.iter().map(|built| built.order.piece().seeds()).sum();
        wrecked + if forecast.heart_holds { 0 } else { HEART }
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + i64::from(self.rng.below((high - low + 1) as u32))
    }

    /// The first and the last step at which a track is in the territory, with a margin.
    fn crossing(&self, track: Track, margin: i64) -> Option<(i64, i64)> {
        let reach = i64::from(siege::territory(self.game, self.seat).width / 2);
        let half = reach - margin - track.lanes_to(self.heart.corner).abs() / 2;
        let middle = track.steps_to(self.heart.corner);
        (half >= 0).then_some((middle - half, middle + half))
    }

    /// A random square of a track in a part of the territory, given in percent of the way through it.
    fn along(&mut self, track: Track, margin: i64, from: i64, to: i64) -> Square {
        let (first, last) = self.crossing(track, margin).unwrap_or_default();
        track.after(first + (last - first) * self.between(from, to) / 100)
    }

    fn structures(&self, side: Seat, piece: Piece) -> Vec<Structure> {
        let is_wanted =
            |built: &Structure| self.game.setup().side(built.seat) == side && built.order.piece() == piece;
        self.game.structures().iter().copied().filter(is_wanted).collect()
    }

    fn own(&self, piece: Piece) -> Vec<Structure> {
        self.structures(self.game.setup().side(self.seat), piece)
    }

    /// Orders with one more, if that can be built. Nothing goes on top of a farm, and only a gun on top of a gun.
    fn joined(&self, orders: Orders, order: Option<Order>) -> Option<Orders> {
        let ground = order?.ground(self.heart);
        let mut valuable = self.own(Piece::Farm);
        if order?.piece() != Piece::Gun {
            valuable.extend(self.own(Piece::Gun));
        }
        if valuable.iter().any(|built| built.order.ground(self.heart).overlap(ground).is_some()) {
            return None;
        }
        orders.with(order?).filter(|&orders| siege::check(self.game, self.seat, orders).is_ok())
    }

    /// Tries eaters and walls on the lanes that lead to what it owns, and keeps the plan that loses least.
    async fn defend(&mut self, tries: u32) {
        if self.loss <= Piece::Eater.seeds() {
            return;
        }
        let reach = siege::territory(self.game, self.seat).grown(LEAP as u32 / 4);
        let streams = siege::streams(self.game.board(), reach);
        let valuable = [self.own(Piece::Gun), self.own(Piece::Farm)].concat();
        let mut places = vec![self.heart.corner];
        places.extend(valuable.iter().map(|built| built.order.place(self.heart)));
        let threat = |stream: &Stream| {
            let place = places.iter().find(|&&place| stream.approaches(place, siege::DANGER_LANES))?;
            Some((*stream, *place))
        };
        let mut threats: Vec<(Stream, Square)> = streams.iter().filter_map(threat).collect();
        threats.sort_by_key(|(stream, _)| std::cmp::Reverse(stream.gliders));
        for _ in 0..tries {
            let mut orders = Orders::default();
            for &(stream, place) in &threats {
                let defence = self.defence(stream, place);
                orders = self.joined(orders, defence).unwrap_or(orders);
            }
            let loss = self.loss_with(orders, LEAP).await;
            if loss + orders.seeds() < self.loss + self.orders.seeds() {
                self.orders = orders;
                self.loss = loss;
            }
            if self.loss <= Piece::Eater.seeds() {
                return;
            }
        }
    }

    /// A random answer to one stream. One that is being eaten already often gets none.
    fn defence(&mut self, stream: Stream, place: Square) -> Option<Order> {
        let is_on_lane = |built: &Structure| stream.first.meets_eater_at(built.order.place(self.heart));
        let is_eaten = self.own(Piece::Eater).iter().any(is_on_lane);
        if self.rng.one_in(if is_eaten { 2 } else { 10 }) {
            return None;
        }
        let track = if self.rng.one_in(2) { stream.first } else { stream.first.mirrored() };
        // The farther out it stands, the less an explosion there matters.
        let (first, last) = self.crossing(track, 8)?;
        let last = last.min(track.steps_to(place) - 20).max(first);
        let near = track.after(self.between(first, last).min(self.between(first, last)));
        let piece = if stream.gliders == 1 && self.rng.one_in(4) { Piece::Wall } else { Piece::Eater };
        track.order(piece, near, self.heart)
    }

    async fn spend(&mut self, strategy: Strategy) {
        let Some(enemy) = self.enemy() else { return };
        let target = self.game.level().hearts[enemy.index()];
        let lane = Track::through(target, self.heart.corner);
        let reserve = strategy.reserve.saturating_sub(siege::income(self.game, self.seat));
        for _ in self.own(Piece::Farm).len()..strategy.farms {
            // Beside the heart, and away from the lane that its own gun fires along.
            let side = lane.lanes_to(self.heart.corner).signum();
            let behind = Track::new(lane.transform, self.heart.corner).beside(side * self.between(70, 120));
            let place = self.along(behind, 10, 0, 100);
            self.add(Order::new(Piece::Farm, Transform::Identity, place, self.heart), reserve).await;
        }
        let is_aimed = |gun: &Structure| {
            gun.order.transform().parts() == lane.transform.parts()
                && lane.lanes_to(gun.order.place(self.heart)).abs() < 8
        };
        let gun = self.own(Piece::Gun).into_iter().find(is_aimed).map(|gun| gun.order.place(self.heart));
        // Two guns on the lanes to one heart would wreck each other, so a team's first player builds them.
        let is_gunner =
            self.game.seats_in().find(|&seat| self.game.color(seat) == self.game.color(self.seat))
                == Some(self.seat);
        let wants_gun = is_gunner && gun.is_none() && self.game.turns() >= strategy.first_gun;
        // A gun that is rebuilt a few lanes aside sends a second stream on the heels of the first, and no one
        // eater stops both.
        let wants_new_lane = is_gunner && gun.is_some() && strategy.snipes && !self.rng.one_in(4);
        for _ in 0..if wants_gun || wants_new_lane { 4 } else { 0 } {
            let track = lane.beside(self.between(-3, 3));
            let anywhere = self.along(track, 27, 20, 60);
            let is_new_lane = gun.is_none_or(|gun| track.lanes_to(gun) != 0);
            if is_new_lane
                && self.add(track.order(Piece::Gun, gun.unwrap_or(anywhere), self.heart), reserve).await
            {
                break;
            }
        }
        let is_saving_for_gun = wants_gun && self.orders.iter().all(|order| order.piece() != Piece::Gun);
        if strategy.snipes && !is_saving_for_gun {
            let savings = if is_gunner && gun.is_some() { SAVINGS } else { 0 };
            self.snipe(enemy, lane, reserve + savings).await;
        }
    }

    /// Sends gliders at the enemy's guns, at the eaters in its own gun's way, and at farms.
    async fn snipe(&mut self, enemy: Seat, lane: Track, reserve: u32) {
        let enemy_heart = self.game.level().hearts[enemy.index()];
        let mut eaters = self.structures(enemy, Piece::Eater);
        eaters.retain(|eater| lane.lanes_to(eater.order.place(enemy_heart)).abs() < 8);
        let targets =
            [eaters, self.structures(enemy, Piece::Gun), self.structures(enemy, Piece::Farm)].concat();
        for shot in 0..2 * Orders::MAX {
            let Some(target) = targets.get(shot / 2 % targets.len().max(1)) else { return };
            let through = Track::new(lane.transform, target.order.place(enemy_heart));
            let side = if self.rng.one_in(2) { 1 } else { -1 };
            let track = through.beside(side * self.between(2, 6));
            let near = self.along(track, 6, 75, 100);
            self.add(track.order(Piece::Glider, near, self.heart), reserve).await;
        }
    }

    /// Adds an order if it leaves `reserve` seeds and does no harm. Returns whether it did.
    async fn add(&mut self, order: Option<Order>, reserve: u32) -> bool {
        let is_affordable =
            |orders: &Orders| orders.seeds() + reserve <= self.game.available_seeds(self.seat);
        let Some(orders) = self.joined(self.orders, order).filter(is_affordable) else { return false };
        if self.loss_with(orders, LAUNCH).await <= self.loss_with(self.orders, LAUNCH).await {
            self.orders = orders;
        }
        self.orders == orders
    }

    /// The nearest side that is still in. Of two as near, it prefers each in turn from game to game.
    fn enemy(&self) -> Option<Seat> {
        let own = self.game.setup().side(self.seat);
        let prefers_earlier = (self.game.setup().seed >> self.seat.index()) & 1 == 0;
        let rank = |side: &Seat| (side.index().abs_diff(own.index()), (*side < own) != prefers_earlier);
        self.game.sides_in().filter(|&side| side != own).min_by_key(rank)
    }
}
