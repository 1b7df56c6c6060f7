//! Where the ships of a pattern fly, and how to aim them.

use std::collections::BTreeSet;

use engine::life::{Grid, Point, Rule, State, Transform};
use engine::{Pattern, Store, Universe};
use game::blueprint::{Blueprint, distance};
use game::{Area, Game, Square};

/// How long a pattern is given to send a ship out, and the longest period of one.
const WARM_UP: i64 = 240;
const MAX_PERIOD: i64 = 32;
/// A pattern that grows past this is an explosion, not a shot.
const MAX_CELLS: u32 = 4000;

/// The straight path of a ship, or of the first of a gun's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// A square of the path beside the pattern, and how long after the hatch the ship is there.
    pub from: Square,
    when: i64,
    step: (i64, i64),
    period: i64,
    /// Whether something stays behind, as a gun does.
    pub is_stream: bool,
}

fn plane(store: &Store, rule: &Rule, cells: impl IntoIterator<Item = Square>) -> Option<Universe> {
    let cells = cells.into_iter().map(|square| (square.point(), State::ALIVE));
    Universe::new(store.empty().with_cells(cells).ok()?, rule.clone().with_grid(Grid::Plane)).ok()
}

/// The live squares of a small pattern.
pub(super) fn squares(pattern: &Pattern) -> Option<BTreeSet<Square>> {
    if pattern.population() > MAX_CELLS.into() {
        return None;
    }
    Some(Square::live_in(pattern, usize::MAX, u64::MAX)?.collect())
}

impl Flight {
    /// Runs a blueprint alone, with its corner at the origin, and follows whatever gets farthest.
    pub fn of(blueprint: &Blueprint, rule: &Rule, store: &Store) -> Option<Self> {
        let mut universe = plane(store, rule, blueprint.squares_at(Square::default()))?;
        universe.advance((WARM_UP as u64).into()).ok()?;
        let mut rest = squares(universe.pattern())?;
        let middle = Square::new(blueprint.size().0 / 2, blueprint.size().1 / 2);
        let lead = *rest.iter().max_by_key(|at| (at.x - middle.x).abs() + (at.y - middle.y).abs())?;
        let mut ship = BTreeSet::new();
        let mut open = vec![lead];
        while let Some(square) = open.pop() {
            for near in Area::around(square, 7, 7).squares().filter(|near| rest.remove(near)) {
                ship.insert(near);
                open.push(near);
            }
        }
        let mut alone = plane(store, rule, ship.iter().copied())?;
        let first = *ship.first()?;
        let (period, step) = (1..=MAX_PERIOD).find_map(|period| {
            alone.advance(1.into()).ok()?;
            let now = squares(alone.pattern())?;
            let (dx, dy) = (now.first()?.x - first.x, now.first()?.y - first.y);
            ship.iter().map(|square| square.offset(dx, dy)).eq(now).then_some((period, (dx, dy)))
        })?;
        // What stays behind must return to the blueprint, as a gun does. A glider out of an explosion does not count.
        let is_whole_again = |_| {
            let mut cells = blueprint.squares_at(Square::default());
            universe.advance(1.into()).is_ok()
                && cells.all(|at| universe.pattern().cell(&at.point()).is_alive())
        };
        if !rest.is_empty() && !(0..WARM_UP).any(is_whole_again) {
            return None;
        }
        let count = ship.len() as i64;
        let mean = |along: fn(&Square) -> i64| {
            (2 * ship.iter().map(along).sum::<i64>() + count).div_euclid(2 * count)
        };
        let from = Square::new(mean(|at| at.x), mean(|at| at.y));
        if step == (0, 0) {
            return None;
        }
        let flight = Self { from, when: WARM_UP, step, period, is_stream: !rest.is_empty() };
        let steps = flight.steps_to(middle);
        Some(Self { from: flight.after(steps), when: WARM_UP + steps * period, ..flight })
    }

    /// The flight of [`Blueprint::transformed`], given the size before.
    pub fn transformed(self, transform: Transform, (width, height): (i64, i64)) -> Self {
        let apply = |x: i64, y: i64| Square::at(&transform.apply(&Point::new(x, y))).unwrap_or_default();
        let (far, step) = (apply(width - 1, height - 1), apply(self.step.0, self.step.1));
        let from = apply(self.from.x, self.from.y).offset(-far.x.min(0), -far.y.min(0));
        Self { from, step: (step.x, step.y), ..self }
    }

    /// The flight of the blueprint with its corner there.
    pub fn at(self, corner: Square) -> Self {
        Self { from: corner.offset(self.from.x, self.from.y), ..self }
    }

    /// Where the ship is after so many of its periods.
    pub fn after(self, steps: i64) -> Square {
        self.from.offset(steps * self.step.0, steps * self.step.1)
    }

    /// How long after the hatch that is.
    pub fn time_of(self, steps: i64) -> i64 {
        self.when + steps * self.period
    }

    /// How many whole periods it has flown, so long after the hatch.
    pub fn steps_at(self, time: i64) -> i64 {
        (time - self.when).div_euclid(self.period)
    }

    /// How many periods cover so many squares.
    pub fn steps_for(self, squares: i64) -> i64 {
        squares / self.step.0.abs().max(self.step.1.abs())
    }

    /// After how many periods the ship is abreast of a square.
    pub fn steps_to(self, to: Square) -> i64 {
        let [dx, dy, x, y] =
            [self.step.0, self.step.1, to.x - self.from.x, to.y - self.from.y].map(i128::from);
        (x * dx + y * dy).div_euclid(dx * dx + dy * dy) as i64
    }

    /// The cosine of the angle between the flight and the way from one square to another.
    pub fn alignment(self, from: Square, to: Square) -> f64 {
        let [dx, dy, x, y] = [self.step.0, self.step.1, to.x - from.x, to.y - from.y].map(|at| at as f64);
        (x * dx + y * dy) / (dx.hypot(dy) * x.hypot(y).max(1.0))
    }

    /// The corner nearest to `wanted` from which the ship passes `lane` squares beside a target.
    pub fn corner_for(self, wanted: Square, target: Square, lane: i64) -> Square {
        let flight = self.at(wanted);
        let abreast = flight.after(flight.steps_to(target).max(self.steps_for(6)));
        let (x, y) = if self.step.0.abs() > self.step.1.abs() { (0, lane) } else { (lane, 0) };
        wanted.offset(target.x - abreast.x + x, target.y - abreast.y + y)
    }

    /// The lane nearest to `target` on which the blueprint would clear a zone, were it unguarded. A target
    /// outside the zone is something that turns the shot, such as a reflector.
    pub fn best_lane(self, blueprint: &Blueprint, game: &Game, target: Square, zone: Area) -> i64 {
        let kept =
            if zone.contains(target) { zone } else { Area::bounding(&[target, zone.center()]).grown(32) };
        let clears = |&lane: &i64| {
            let (width, height) = blueprint.size();
            let steps = self.steps_for(width.max(height) + 24);
            let back = target.offset(-steps * self.step.0, -steps * self.step.1);
            let cells = blueprint.squares_at(self.corner_for(back, target, lane));
            let board = game.board().cropped(&kept.rect()).ok()?;
            let board = board.with_cells(cells.map(|square| (square.point(), State::RED))).ok()?;
            let mut universe = Universe::new(board, game.settings().rule.clone()).ok()?;
            let onward = self.steps_for(distance(Grid::Plane, target, zone.center()) as i64);
            universe.advance((((steps + onward) * self.period + WARM_UP) as u64).into()).ok()?;
            Some(game::unowned_cells(&universe.pattern().counts(), game.setup().sides()).is_zero())
        };
        [0, 1, -1, 2, -2, 3, -3].into_iter().find(|lane| clears(lane) == Some(true)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use explore::library;

    fn design(name: &str, store: &Store) -> (Blueprint, Option<Flight>) {
        let universe = library::find(name).unwrap().universe(store).unwrap();
        let blueprint = Blueprint::from_pattern(universe.pattern()).unwrap();
        let flight = Flight::of(&blueprint, &Rule::LIFE, store);
        (blueprint, flight)
    }

    #[test]
    fn what_is_neither_ship_nor_gun_has_no_flight() {
        let has_no_flight = |name| design(name, &Store::default()).1.is_none();
        assert!(["Block", "Pulsar", "R-pentomino"].into_iter().all(has_no_flight));
    }

    #[test]
    fn an_aimed_ship_is_at_a_far_target_at_the_time_foretold_however_it_is_turned() {
        let store = Store::default();
        for name in ["Glider", "Lightweight spaceship", "Gosper glider gun"] {
            let (blueprint, flight) = design(name, &store);
            assert_eq!(flight.unwrap().is_stream, name.ends_with("gun"));
            for transform in Transform::ALL {
                let flight = flight.unwrap().transformed(transform, blueprint.size());
                let target = flight.after(flight.steps_for(10_000)).offset(17, -40);
                let corner = flight.corner_for(Square::default(), target, 0);
                let cells: Vec<_> = blueprint.transformed(transform).squares_at(corner).collect();
                let mut universe = plane(&store, &Rule::LIFE, cells).unwrap();
                let flight = flight.at(corner);
                let arrival = flight.when + flight.steps_to(target) * flight.period;
                universe.advance((arrival as u64).into()).unwrap();
                let arrived = universe.pattern().counts_in(&Area::around(target, 7, 7).rect());
                assert!(arrived.total() >= 5u8.into(), "{name} {transform:?}");
            }
        }
    }
}
