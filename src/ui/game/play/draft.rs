//! A blueprint in hand: turned, aimed and shown as a ghost until it is placed.

use egui::{Align2, Color32, Shape, Stroke, StrokeKind, vec2};

use super::shelf::Design;
use crate::ui::board::Canvas;
use crate::ui::game::field::{self, wording};
use crate::ui::theme;
use engine::life::{Grid, Point, Transform};
use game::blueprint::{Blueprint, Builder, Cost, Reason, Step, within};
use game::{Area, Game, Seat, Square};
use session::planning::flight::{Flight, Impact, placed};

/// How many squares from its mark an eater is drawn to it.
const PULL: u64 = 5;

pub(super) struct Draft {
    pub(super) design: Design,
    transform: Transform,
    /// Where the player wants its middle.
    pub(super) cursor: Square,
    lock: Option<Lock>,
    /// With the turn that it was made in.
    survey: Option<(u64, Survey)>,
}

/// While aimed, the ghost slides along the line that leads to a stronghold.
#[derive(Clone, Copy)]
struct Lock {
    stronghold: usize,
    target: Square,
    lane: i64,
}

/// A blueprint in one place, and what would come of building it there.
#[derive(Clone)]
pub(super) struct Survey {
    pub(super) blueprint: Blueprint,
    pub(super) corner: Square,
    pub(super) cost: Cost,
    pub(super) refusal: Option<Reason>,
    pub(super) flight: Option<Flight>,
    pub(super) impact: Option<Impact>,
}

impl Draft {
    /// What flies starts out aimed, if there is a fortress that it can reach from nearby.
    pub(super) fn new(design: Design, game: &Game, seat: Seat) -> Self {
        let cursor = game.players()[seat.index()].position;
        let mut draft = Self { design, transform: Transform::Identity, cursor, lock: None, survey: None };
        let mut strongholds = game.level().strongholds.iter().enumerate();
        if let Some((index, [from, to])) =
            strongholds.find_map(|(index, one)| Some((index, one.line_of_fire?)))
            && draft
                .ways_toward(from, to)
                .first()
                .and_then(|&way| draft.flight(way))
                .is_some_and(|flight| flight.alignment(from, to) > 0.99)
        {
            draft.cursor = from;
            draft.lock_on(index, game, seat);
        }
        draft
    }

    pub(super) fn is_aimed(&self) -> bool {
        self.lock.is_some()
    }

    pub(super) fn can_aim(&self, game: &Game) -> bool {
        self.design.flight.is_some() && !game.level().strongholds.is_empty()
    }

    /// Aims at the next stronghold, or after the last at none.
    pub(super) fn aim(&mut self, game: &Game, seat: Seat) {
        let next = self.lock.take().map_or(0, |lock| lock.stronghold + 1);
        self.lock_on(next, game, seat);
    }

    pub(super) fn rotate(&mut self) {
        self.lock = None;
        self.turn_by(Transform::RotateRight);
    }

    /// An aimed pattern is mirrored in its line of flight, and stays aimed.
    pub(super) fn mirror(&mut self, game: &Game, seat: Seat) {
        match self.lock {
            Some(lock) => self.lock_on(lock.stronghold, game, seat),
            None => self.turn_by(Transform::FlipX),
        }
    }

    fn turn_by(&mut self, turn: Transform) {
        let probe = Point::new(1, 2);
        let wanted = turn.apply(&self.transform.apply(&probe));
        self.transform =
            Transform::ALL.into_iter().find(|both| both.apply(&probe) == wanted).unwrap_or_default();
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

    fn lock_on(&mut self, stronghold: usize, game: &Game, seat: Seat) {
        let Some(zone) = game.level().strongholds.get(stronghold).map(|stronghold| stronghold.zone) else {
            return;
        };
        let (target, avoided) = (zone.center(), self.lock.map(|_| self.transform));
        let ways = self.ways_toward(self.cursor, target);
        let Some(&way) = ways.iter().find(|&&way| Some(way) != avoided) else { return };
        let blueprint = self.design.blueprint.transformed(way);
        let is_heart = game.level().strongholds[stronghold].line_of_fire.is_some();
        let lane = self
            .flight(way)
            .filter(|_| is_heart)
            .map_or(0, |flight| flight.best_lane(&blueprint, game, seat, zone));
        (self.transform, self.lock) = (way, Some(Lock { stronghold, target, lane }));
    }

    /// The blueprint as it is turned, and its corner.
    fn placement(&self, game: &Game) -> (Blueprint, Square) {
        let is_near =
            |guard: &&Vec<Square>| guard.iter().any(|&square| field::distance(square, self.cursor) < PULL);
        if let Some(guard) = game.level().strongholds.iter().map(|stronghold| &stronghold.guard).find(is_near)
            && let (marked, corner) = outline(guard)
            && Transform::ALL.iter().any(|&way| self.design.blueprint.transformed(way) == marked)
        {
            return (marked, corner);
        }
        let blueprint = self.design.blueprint.transformed(self.transform);
        let wanted = self.cursor.offset(-blueprint.size().0 / 2, -blueprint.size().1 / 2);
        let aimed = self.lock.zip(self.flight(self.transform));
        (blueprint, aimed.map_or(wanted, |(lock, flight)| flight.corner_for(wanted, lock.target, lock.lane)))
    }

    pub(super) fn survey(&mut self, game: &Game, seat: Seat) -> &Survey {
        let (blueprint, corner) = self.placement(game);
        self.survey
            .take_if(|(turn, old)| (*turn, &old.blueprint, old.corner) != (game.turns(), &blueprint, corner));
        let flight = self.flight(self.transform).map(|flight| flight.at(corner));
        let make = || {
            let mut builder = Builder::new(game, seat, &blueprint, corner);
            let refusal = if let Step::Stopped(reason) = builder.next(game) { Some(reason) } else { None };
            let impact = flight.and_then(|flight| flight.impact(game, seat));
            (game.turns(), Survey { cost: builder.cost(), blueprint, corner, refusal, flight, impact })
        };
        &self.survey.get_or_insert_with(make).1
    }
}

/// Squares as a blueprint and its corner.
pub(super) fn outline(squares: &[Square]) -> (Blueprint, Square) {
    let least = |along: fn(&Square) -> i64| squares.iter().map(along).min().unwrap_or(0);
    (Blueprint::of(squares.iter().map(|at| (at.x, at.y))), Square::new(least(|at| at.x), least(|at| at.y)))
}

impl Survey {
    pub(super) fn area(&self) -> Area {
        Area::new(self.corner, self.blueprint.size().0 as u32, self.blueprint.size().1 as u32)
    }

    pub(super) fn price(&self) -> String {
        format!(
            "{} · {}",
            wording::count(self.cost.seeds.into(), "seed"),
            wording::count(self.cost.turns, "turn")
        )
    }

    pub(super) fn paint(&self, canvas: &Canvas, game: &Game, color: Color32) {
        let (palette, arena) = (theme::palette(canvas.painter.ctx()), game.settings().arena());
        if let Some(flight) = self.flight {
            course(canvas, arena, flight, self.impact, palette.accent);
        }
        let edge = if self.refusal.is_some() { palette.error } else { palette.text };
        for square in placed(&self.blueprint, self.corner) {
            let rect = field::rect_of(canvas, within(arena, square).unwrap_or(square));
            let fill = if self.refusal.is_some() { palette.text_muted } else { color };
            canvas.painter.rect_filled(
                rect.expand((2.0 - rect.width()).max(0.0) / 2.0),
                0,
                fill.gamma_multiply(0.55),
            );
        }
        let rect = canvas.rect_of(&self.area().rect()).expand(3.0);
        canvas.painter.rect_stroke(
            rect,
            3,
            Stroke::new(1.0_f32, edge.gamma_multiply(0.6)),
            StrokeKind::Outside,
        );
        field::tag(canvas, rect.center_bottom() + vec2(0.0, 5.0), Align2::CENTER_TOP, &self.price(), edge);
    }
}

/// The line of a flight, up to its impact.
pub(super) fn course(canvas: &Canvas, arena: Grid, flight: Flight, impact: Option<Impact>, color: Color32) {
    if let Some(size) = arena.size() {
        // Dots, unlike a line, wrap round a torus by themselves.
        let steps = 1..flight.steps_for(size.width().max(size.height()).min(2000).into());
        let ahead = |square: &Square| impact.is_none_or(|impact| impact.square != *square);
        for square in steps.map_while(|steps| within(arena, flight.after(steps))).take_while(ahead) {
            canvas.painter.circle_filled(field::rect_of(canvas, square).center(), 1.5, color);
        }
    } else if let Some(ends) =
        field::segment(canvas, [flight.from, impact.map_or(flight.after(1 << 24), |it| it.square)])
    {
        canvas.painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5_f32, color), 9.0, 5.0));
    }
    if let Some(impact) = impact {
        let (at, radius) =
            (field::rect_of(canvas, impact.square).center(), field::square_size(canvas).max(7.0) * 1.5);
        canvas.painter.circle_stroke(at, radius, Stroke::new(1.5_f32, color));
    }
}
