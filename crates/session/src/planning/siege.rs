//! Planning a round of a siege: the piece in hand, the lanes that it snaps to, and the orders so far.

use engine::life::Transform;
use game::siege::{self, LEAP, Order, Orders, Piece, Stream, Structure, Track};
use game::{Action, Area, Game, SealedTurn, Seat, Square};

/// Within this many lanes of one that matters, a piece snaps to it.
const SNAP_LANES: i64 = 14;
/// A shot along the very lane of an eater is eaten, so one at a structure starts out this far aside.
const GLANCE: i64 = 4;
/// The generations in which a new gun sends out its first gliders. It is a multiple of the gun's period.
const WARM_UP: u64 = 120;
/// How often the coming leap is searched for new gliders. It is a multiple of the gun's period.
const DEBRIS_INTERVAL: u64 = 480;

/// A lane from a seat's territory to something of an enemy's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TargetLane {
    pub track: Track,
    pub side: Seat,
    /// None for the heart.
    pub piece: Option<Piece>,
}

/// A stream that flies through a seat's territory, or will.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub stream: Stream,
    pub is_own: bool,
    /// In how many leaps it enters the territory. The next leap is 1.
    pub rounds: u64,
    /// Whether it passes near the heart or a structure.
    pub is_dangerous: bool,
    /// Whether one of the side's eaters stands on its lane.
    pub has_eater: bool,
}

/// One player's plan for the open round.
pub struct RoundPlan {
    pub seat: Seat,
    pub round: u64,
    pub orders: Orders,
    pub piece: Option<Piece>,
    pub cursor: Square,
    /// How the piece is turned, if it is not to snap to a lane.
    turned: Option<Transform>,
    is_mirrored: bool,
    /// How many lanes it is moved to the right of where it would be.
    pub aside: i64,
    pub targets: Vec<TargetLane>,
    pub crossings: Vec<Crossing>,
    /// The tracks of what has been ordered in this round.
    ordered_tracks: Vec<Track>,
}

impl RoundPlan {
    pub fn new(game: &Game, seat: Seat) -> Self {
        Self {
            seat,
            round: game.turns(),
            orders: Orders::default(),
            piece: None,
            cursor: siege::heart(game, seat).corner.offset(48, 0),
            turned: None,
            is_mirrored: false,
            aside: 0,
            targets: targets(game, seat),
            crossings: crossings(game, seat),
            ordered_tracks: Vec::new(),
        }
    }

    /// Takes a piece in hand, or puts it down if it is in hand already.
    pub fn take_up(&mut self, piece: Piece) {
        self.piece = Some(piece).filter(|&piece| self.piece != Some(piece));
        self.turned = None;
        self.is_mirrored = false;
        self.aside = 0;
    }

    /// Turns the piece a quarter, and frees it from the lanes.
    pub fn rotate(&mut self, game: &Game) {
        let Some(track) = self.track(game) else { return };
        let (dx, dy) = track.heading();
        let is_next =
            |way: &Transform| !way.parts().0 && Track::new(*way, track.square).heading() == (-dy, dx);
        self.turned = Transform::ALL.into_iter().find(is_next);
    }

    /// Puts the piece on the other side of its lane.
    pub fn mirror(&mut self) {
        self.is_mirrored ^= true;
    }

    /// The target whose lane the piece in hand has snapped to.
    pub fn target(&self) -> Option<TargetLane> {
        let away = |target: &TargetLane| target.track.lanes_to(self.cursor).abs();
        let is_shot = matches!(self.piece, Some(Piece::Glider | Piece::Gun)) && self.turned.is_none();
        // A gun is for the heart, and a glider for what guards it.
        let rank = |target: &TargetLane| match (self.piece, target.piece) {
            (Some(Piece::Gun), None) | (Some(Piece::Glider), Some(_)) => away(target),
            _ => away(target) + 6,
        };
        self.targets.iter().copied().filter(|target| is_shot && away(target) <= SNAP_LANES).min_by_key(rank)
    }

    /// The stream that the piece in hand has snapped to.
    pub fn snapped_stream(&self) -> Option<Track> {
        let away = |track: &Track| track.lanes_to(self.cursor).abs();
        let takes_own = self.piece == Some(Piece::Reflector);
        let crossings = self.crossings.iter().filter(|crossing| takes_own || !crossing.is_own);
        // A lane that has its eater gives way to one beside it that has none.
        let tracks =
            crossings.map(|crossing| (crossing.stream.first, if crossing.has_eater { 8 } else { 0 }));
        let ordered = if takes_own { &self.ordered_tracks[..] } else { &[] };
        let stands_on_lane = matches!(self.piece, Some(Piece::Eater | Piece::Wall | Piece::Reflector));
        let near = tracks.chain(ordered.iter().map(|&track| (track, 0)));
        let near =
            near.filter(|(track, _)| stands_on_lane && self.turned.is_none() && away(track) <= SNAP_LANES);
        near.min_by_key(|(track, penalty)| away(track) + penalty).map(|(track, _)| track)
    }

    /// The lane of the piece in hand.
    pub fn track(&self, game: &Game) -> Option<Track> {
        let heart = siege::heart(game, self.seat);
        let outwards = self.targets.first().map_or(Transform::Identity, |target| target.track.transform);
        let inwards = Track::through(heart, Track::new(outwards, heart.corner).after(100)).transform;
        let usual = if matches!(self.piece?, Piece::Glider | Piece::Gun) { outwards } else { inwards };
        let free = Track::new(self.turned.unwrap_or(usual), self.cursor);
        let track = self.target().map(|target| target.track).or(self.snapped_stream()).unwrap_or(free);
        let track = track.beside(self.aside * track.heading().0);
        Some(if self.is_mirrored { track.mirrored() } else { track })
    }

    /// The order that a click would give.
    pub fn pending(&self, game: &Game) -> Option<Order> {
        self.track(game)?.order(self.piece?, self.cursor, siege::heart(game, self.seat))
    }

    /// The orders with that one, or why it cannot be given.
    pub fn with_pending(&self, game: &Game) -> Result<Orders, String> {
        let order = self.pending(game).ok_or(siege::Refusal::Outside.to_string())?;
        let orders = self.orders.with(order).ok_or(format!("A round has at most {} orders.", Orders::MAX))?;
        siege::check(game, self.seat, orders).map(|()| orders).map_err(|refusal| refusal.to_string())
    }

    pub fn place(&mut self, game: &Game) -> Result<(), String> {
        self.set_orders(self.with_pending(game)?, game);
        self.piece = None;
        Ok(())
    }

    pub fn undo(&mut self, game: &Game) {
        self.set_orders(self.orders.without_last(), game);
    }

    /// The side whose eater stands on the lane of one of this side's guns.
    pub fn blocker(&self, game: &Game) -> Option<Seat> {
        let place = |built: &Structure| built.order.place(siege::heart(game, built.seat));
        let is_own = |built: &Structure| game.color(built.seat) == game.color(self.seat);
        let of = |piece| game.structures().iter().filter(move |built| built.order.piece() == piece);
        let blocks = |eater: &Structure, gun: &Structure| {
            Track::new(gun.order.transform(), place(gun)).meets_eater_at(place(eater))
        };
        let mut eaters = of(Piece::Eater).filter(|eater| !is_own(eater));
        let eater = eaters.find(|eater| of(Piece::Gun).any(|gun| is_own(gun) && blocks(eater, gun)))?;
        Some(game.setup().side(eater.seat))
    }

    /// Whether the seeds and the turns that are left pay for a piece.
    pub fn affords(&self, piece: Piece, game: &Game) -> bool {
        self.orders.seeds() + piece.seeds() <= game.available_seeds(self.seat)
            && self.orders.turns() + piece.turns() <= siege::TURNS
    }

    fn set_orders(&mut self, orders: Orders, game: &Game) {
        self.orders = orders;
        let mut turn = SealedTurn::default();
        turn.set(self.seat, Action::Orders(orders));
        let territory = siege::territory(game, self.seat);
        let warmed_up = || {
            let mut universe = game.before_leap(&turn).ok()?.universe().clone();
            universe.set_pattern(universe.pattern().cropped(&territory.rect()).ok()?).ok()?;
            universe.advance(WARM_UP.into()).ok()?;
            Some(siege::streams(universe.pattern(), territory))
        };
        self.ordered_tracks = warmed_up().unwrap_or_default().iter().map(|stream| stream.first).collect();
    }
}

/// The first and the last square of a track within an area that is as wide as it is high.
pub fn span(track: Track, area: Area) -> Option<[Square; 2]> {
    let half = i64::from(area.width / 2) - track.lanes_to(area.center()).abs() / 2;
    let middle = track.steps_to(area.center());
    (half > 0).then(|| [track.after(middle - half), track.after(middle + half)])
}

/// The nearest side's come first, and of each side its heart.
fn targets(game: &Game, seat: Seat) -> Vec<TargetLane> {
    let own = game.setup().side(seat);
    let mut sides: Vec<Seat> = game.sides_in().filter(|&side| side != own).collect();
    sides.sort_by_key(|side| side.index().abs_diff(own.index()));
    let mut targets = Vec::new();
    for side in sides {
        let heart = siege::heart(game, side);
        let lane = Track::through(heart, siege::heart(game, seat).corner);
        targets.push(TargetLane { track: lane, side, piece: None });
        for built in game.structures().iter().filter(|built| game.setup().side(built.seat) == side) {
            let track = Track::new(lane.transform, built.order.place(heart)).beside(GLANCE);
            targets.push(TargetLane { track, side, piece: Some(built.order.piece()) });
        }
    }
    targets.retain(|target| span(target.track, siege::territory(game, seat)).is_some());
    targets
}

/// Those on the board, and the gliders that collisions on the way will send towards the territory in this round.
fn crossings(game: &Game, seat: Seat) -> Vec<Crossing> {
    let territory = siege::territory(game, seat);
    let in_reach = territory.grown(LEAP as u32 / 2);
    let streams = siege::streams(game.board(), in_reach);
    let mut crossings: Vec<Crossing> =
        streams.into_iter().filter_map(|it| crossing(game, seat, it)).collect();
    let mut future = game.universe().clone();
    for _ in 1..LEAP / DEBRIS_INTERVAL {
        if future.advance(DEBRIS_INTERVAL.into()).is_err() {
            break;
        }
        for stream in siege::streams(future.pattern(), territory.grown(DEBRIS_INTERVAL as u32 / 4 + 8)) {
            let is_known = |known: &Crossing| {
                known.stream.first.heading() == stream.first.heading()
                    && known.stream.first.lanes_to(stream.first.square) == 0
            };
            if !territory.contains(stream.first.square) && !crossings.iter().any(is_known) {
                crossings.extend(crossing(game, seat, stream).filter(|it| it.is_dangerous && !it.is_own));
            }
        }
    }
    crossings
}

fn crossing(game: &Game, seat: Seat, stream: Stream) -> Option<Crossing> {
    let heart = siege::heart(game, seat);
    let own = || game.structures().iter().filter(|built| game.color(built.seat) == game.color(seat));
    let [entry, exit] = span(stream.first, siege::territory(game, seat))?;
    let mut places = own().map(|built| built.order.place(heart)).chain([heart.corner]);
    let is_on_lane =
        |order: Order| order.piece() == Piece::Eater && stream.first.meets_eater_at(order.place(heart));
    (stream.last.steps_to(exit) > 0).then(|| Crossing {
        stream,
        // What comes from outside is a threat, even if a collision has given it this side's colour.
        is_own: stream.color == game.color(seat) && stream.last.steps_to(entry) <= 0,
        // A glider takes four generations for a step.
        rounds: (4 * stream.first.steps_to(entry)).max(0) as u64 / LEAP + 1,
        is_dangerous: places.any(|place| stream.approaches(place, siege::DANGER_LANES)),
        has_eater: own().any(|built| is_on_lane(built.order)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::siege_outlook::SiegeOutlook;
    use game::{Mode, Setup};
    use platform::task::block_on;

    fn play(game: &mut Game, plans: &[&RoundPlan]) {
        let mut turn = SealedTurn::default();
        plans.iter().for_each(|plan| turn.set(plan.seat, Action::Orders(plan.orders)));
        game.play(&turn).unwrap();
    }

    /// Places a piece a few lanes off the middle of a track, as a hand would.
    fn place_near(plan: &mut RoundPlan, game: &Game, piece: Piece, track: Track, percent: i64) {
        let [first, last] = span(track, siege::territory(game, plan.seat)).unwrap();
        plan.take_up(piece);
        plan.cursor =
            track.after(track.steps_to(first) + (last.x - first.x).abs() * percent / 100).offset(5, 0);
        plan.place(game).unwrap();
    }

    #[test]
    fn a_gun_snaps_to_the_heart_and_an_eater_to_its_stream_and_the_outlooks_come_true() {
        let [attacker, defender] = [Seat::ALL[0], Seat::ALL[1]];
        let mut game = Game::new(Setup::new(Mode::Siege, 2), &Default::default()).unwrap();
        let mut attack = RoundPlan::new(&game, attacker);
        let lane = attack.targets[0].track;
        place_near(&mut attack, &game, Piece::Gun, lane, 50);
        let outlook = block_on(SiegeOutlook::of(&game, attacker, attack.orders)).unwrap();
        assert_eq!((outlook.heart_holds, &outlook.broken[..]), (true, &[(defender, 2)][..]));
        play(&mut game, &[&attack]);

        let mut defence = RoundPlan::new(&game, defender);
        let [Crossing { stream, is_own: false, rounds: 1, is_dangerous: true, has_eater: false }] =
            defence.crossings[..]
        else {
            panic!("{:?}", defence.crossings)
        };
        let holds =
            |plan: &RoundPlan| block_on(SiegeOutlook::of(&game, defender, plan.orders)).unwrap().heart_holds;
        assert!(!holds(&defence));
        place_near(&mut defence, &game, Piece::Eater, stream.first, 15);
        assert!(holds(&defence));
        play(&mut game, &[&defence]);
        assert!(!game.is_over() && RoundPlan::new(&game, defender).crossings[0].has_eater);
        assert_eq!(RoundPlan::new(&game, attacker).blocker(&game), Some(defender));
    }

    #[test]
    fn a_reflector_snaps_to_the_stream_of_a_gun_that_is_ordered_in_the_same_round() {
        let mut setup = Setup::new(Mode::Siege, 2);
        setup.settings.starting_seeds = 0;
        let mut game = Game::new(setup, &Default::default()).unwrap();
        let mut plan = RoundPlan::new(&game, Seat::FIRST);
        let lane = plan.targets[0].track;
        place_near(&mut plan, &game, Piece::Gun, lane, 30);
        place_near(&mut plan, &game, Piece::Reflector, lane, 70);
        play(&mut game, &[&plan]);
        assert_eq!(game.structures().len(), 2);
        let streams = siege::streams(game.board(), game.level().field[0].grown(2000));
        let longest = streams.iter().max_by_key(|stream| stream.gliders).unwrap();
        assert_eq!(longest.first.heading(), (1, -1));
    }
}
