//! A blueprint that the player has picked, which is turned and aimed until it is placed.

use super::flight::Flight;
use super::harvest::Harvest;
use crate::wording;
use engine::Store;
use engine::life::{Grid, Rule, Transform};
use explore::library::Source;
use game::blueprint::{Blueprint, Builder, Cost, Reason, Step, distance};
use game::{Area, Game, Seat, Square, Stronghold};

/// The memory in which a pattern is read and tried out.
const BUDGET: usize = 16 << 20;
/// The largest file that could be a blueprint.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// A pattern that can be built.
#[derive(Clone)]
pub struct NamedBlueprint {
    pub name: String,
    pub blueprint: Blueprint,
    /// Under this game's rule.
    pub flight: Option<Flight>,
}

impl NamedBlueprint {
    pub fn read(source: &Source, rule: &Rule) -> Result<Self, String> {
        if matches!(source, Source::File(path) if path.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES))
        {
            return Err("the file is too large for a blueprint".into());
        }
        let store = Store::new(BUDGET);
        let document = source
            .read(&formats::ReadOptions::new(store.clone()))
            .map_err(|error| error.kind().to_string())?;
        let blueprint = Blueprint::from_pattern(document.universe.pattern())?;
        Ok(Self { name: source.name().into(), flight: Flight::of(&blueprint, rule, &store), blueprint })
    }
}

/// Within this many squares of a stronghold's guard, a blueprint of the guard's shape snaps onto it.
const SNAP_DISTANCE: u64 = 5;

pub struct Draft {
    pub design: NamedBlueprint,
    transform: Transform,
    /// Where the player wants its middle.
    pub cursor: Square,
    aim: Option<Aim>,
    /// With the turn that it was made in.
    estimate: Option<(u64, Estimate)>,
}

/// While aimed, the preview slides along the line that leads to a stronghold.
#[derive(Clone, Copy)]
struct Aim {
    stronghold: usize,
    target: Square,
    /// What the blueprint must keep off.
    garden: Area,
    lane: i64,
}

/// A blueprint in one place, and what would come of building it there.
#[derive(Clone)]
pub struct Estimate {
    pub blueprint: Blueprint,
    pub corner: Square,
    pub cost: Cost,
    pub refusal: Option<Reason>,
    pub flight: Option<Flight>,
    /// The seeds that are harvested first, since the store lacks them.
    pub harvested: u32,
}

impl Draft {
    /// A ship or gun starts out aimed, if there is a fortress that it can reach from nearby.
    pub fn new(design: NamedBlueprint, game: &Game, seat: Seat) -> Self {
        let cursor = game.players()[seat.index()].position;
        let mut draft = Self { design, transform: Transform::Identity, cursor, aim: None, estimate: None };
        let is_in_line = |stronghold: &Stronghold| {
            let Some([from, to]) = stronghold.line_of_fire else { return false };
            let flight = draft.ways_toward(from, to).first().and_then(|&way| draft.flight(way));
            game.has_enemy_in(stronghold.zone)
                && flight.is_some_and(|flight| flight.alignment(from, to) > 0.99)
        };
        if draft.can_aim(game)
            && let Some(index) = game.level().strongholds.iter().position(is_in_line)
        {
            draft.aim_at(index, game);
        }
        draft
    }

    pub fn is_aimed(&self) -> bool {
        self.aim.is_some()
    }

    pub fn can_aim(&self, game: &Game) -> bool {
        game.settings().assists && self.design.flight.is_some() && !game.level().strongholds.is_empty()
    }

    /// Aims at the next stronghold, or after the last at none.
    pub fn aim(&mut self, game: &Game) {
        let next = self.aim.take().map_or(0, |aim| aim.stronghold + 1);
        if self.can_aim(game) {
            self.aim_at(next, game);
        }
    }

    pub fn rotate(&mut self) {
        self.aim = None;
        self.turn_by(Transform::RotateRight);
    }

    /// An aimed pattern is mirrored in its line of flight, and stays aimed.
    pub fn mirror(&mut self, game: &Game) {
        match self.aim {
            Some(aim) => self.aim_at(aim.stronghold, game),
            None => self.turn_by(Transform::FlipX),
        }
    }

    fn turn_by(&mut self, turn: Transform) {
        self.transform = explore::edit::composed(self.transform, turn);
    }

    fn flight(&self, transform: Transform) -> Option<Flight> {
        Some(self.design.flight?.transformed(transform, self.design.blueprint.size()))
    }

    /// The transforms that fly most nearly that way.
    fn ways_toward(&self, from: Square, to: Square) -> Vec<Transform> {
        let alignment = |way| self.flight(way).map(|flight| flight.alignment(from, to));
        let best = Transform::ALL.into_iter().filter_map(alignment).fold(-1.0, f64::max);
        Transform::ALL.into_iter().filter(|&way| alignment(way).is_some_and(|it| it >= best)).collect()
    }

    fn aim_at(&mut self, stronghold: usize, game: &Game) {
        let Some(aimed_at) = game.level().strongholds.get(stronghold) else { return };
        // A line of fire that ends away from the zone leads to something that turns the shot.
        let end = aimed_at.line_of_fire.map(|[_, end]| end).filter(|&end| !aimed_at.garden.contains(end));
        let target = end.unwrap_or(aimed_at.zone.center());
        if let (None, Some([start, _])) = (self.aim, aimed_at.line_of_fire) {
            self.cursor = start;
        }
        let avoided = self.aim.map(|_| self.transform);
        let ways = self.ways_toward(self.cursor, target);
        let Some(&way) = ways.iter().find(|&&way| Some(way) != avoided) else { return };
        let blueprint = self.design.blueprint.transformed(way);
        let lane = match self.flight(way) {
            Some(flight) if aimed_at.line_of_fire.is_some() => {
                flight.best_lane(&blueprint, game, target, aimed_at.zone)
            }
            _ => 0,
        };
        self.transform = way;
        self.aim = Some(Aim { stronghold, target, garden: aimed_at.garden, lane });
    }

    /// The blueprint as it is turned, and its corner.
    fn placement(&self, game: &Game) -> (Blueprint, Square) {
        let is_near = |guard: &&Vec<Square>| {
            guard.iter().any(|&square| distance(Grid::Plane, square, self.cursor) < SNAP_DISTANCE)
        };
        if game.settings().assists
            && let Some(guard) =
                game.level().strongholds.iter().map(|stronghold| &stronghold.guard).find(is_near)
            && let (marked, corner) = Blueprint::of_squares(guard)
            && Transform::ALL.iter().any(|&way| self.design.blueprint.transformed(way) == marked)
        {
            return (marked, corner);
        }
        let blueprint = self.design.blueprint.transformed(self.transform);
        let wanted = self.cursor.offset(-blueprint.size().0 / 2, -blueprint.size().1 / 2);
        let Some((aim, flight)) = self.aim.zip(self.flight(self.transform)) else {
            return (blueprint, wanted);
        };
        let corner = flight.corner_for(wanted, aim.target, aim.lane);
        let (width, height) = blueprint.size();
        let backwards =
            (0..).map(|steps: i64| flight.at(corner).after(-steps).offset(-flight.from.x, -flight.from.y));
        let is_clear = |&corner: &Square| {
            Area::new(corner, width as u32, height as u32).grown(4).overlap(aim.garden).is_none()
        };
        (blueprint, backwards.take(10_000).find(is_clear).unwrap_or(corner))
    }

    pub fn estimate(&mut self, game: &Game, seat: Seat) -> &Estimate {
        let (blueprint, corner) = self.placement(game);
        self.estimate
            .take_if(|(turn, old)| (*turn, &old.blueprint, old.corner) != (game.turns(), &blueprint, corner));
        let flight = self.flight(self.transform).map(|flight| flight.at(corner));
        let make = || {
            let mut builder = Builder::new(game, seat, &blueprint, corner);
            let mut refusal =
                if let Step::Stopped(reason) = builder.next(game) { Some(reason) } else { None };
            let mut cost = builder.cost();
            let mut harvested = 0;
            if refusal == Some(Reason::TooFewSeeds)
                && let Some(harvest) = Harvest::up_to(cost.seeds, game, seat)
            {
                let here = game.players()[seat.index()].position;
                let walk = |from, to| distance(game.settings().arena(), from, to);
                let detour =
                    walk(here, harvest.square()) + walk(harvest.square(), corner) - walk(here, corner);
                harvested = cost.seeds - game.available_seeds(seat);
                cost.turns += detour + u64::from(harvested);
                refusal = None;
            }
            (game.turns(), Estimate { cost, blueprint, corner, refusal, flight, harvested })
        };
        &self.estimate.get_or_insert_with(make).1
    }
}

impl Estimate {
    pub fn area(&self) -> Area {
        Area::new(self.corner, self.blueprint.size().0 as u32, self.blueprint.size().1 as u32)
    }

    pub fn price(&self) -> String {
        let seeds = wording::count(self.cost.seeds.into(), "seed");
        let turns = wording::count(self.cost.turns, "turn");
        match self.harvested {
            0 => format!("{seeds} · {turns}"),
            harvested => format!("{seeds}, {harvested} harvested first · about {turns}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use game::{Action, Mode, SealedTurn, Setup, Strength};

    #[test]
    fn an_aimed_gun_never_stands_on_the_stronghold() {
        let mut game = Game::new(Setup::new(Mode::Frontier, 1), &Store::default()).unwrap();
        let mut bot = Strength::Weak.bot();
        while game.level().number < 2 {
            let action: Action = bot.act(&game, Seat::FIRST);
            game.play(&SealedTurn::all(action)).unwrap();
        }
        let gun = Source::BuiltIn(explore::library::find("Gosper glider gun").unwrap());
        let mut draft = Draft::new(NamedBlueprint::read(&gun, &Rule::LIFE).unwrap(), &game, Seat::FIRST);
        draft.aim(&game);
        let garden = game.level().strongholds[0].garden;
        for cursor in garden.grown(30).squares().step_by(97) {
            draft.cursor = cursor;
            assert_eq!(draft.estimate(&game, Seat::FIRST).area().overlap(garden), None);
        }
    }
}
