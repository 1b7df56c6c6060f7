//! The last part of a turn: finds who is eliminated, and then whether the game or the level has ended.

use super::{
    Area, Elimination, Ending, Event, Game, Mode, OtherCells, Outcome, Phase, Rules, Seat, campaign,
};
use engine::life::State;

impl Game {
    pub(super) fn check_endings(&mut self, events: &mut Vec<Event>) {
        let out: Vec<(Seat, Elimination)> =
            self.seats_in().filter_map(|seat| Some((seat, self.elimination(seat)?))).collect();
        for (seat, why) in out {
            self.state.players[seat.index()].out = Some(why);
            events.push(Event::Eliminated(seat, why));
        }
        self.note_dominance();
        let solo = self.setup.mode.is_solo();
        let Some(outcome) = (if solo { self.level_outcome() } else { self.ending_by_rules() }) else {
            return;
        };
        let won = solo && outcome.winner == Some(Seat::FIRST.color());
        self.levels_won += u32::from(won);
        let levels = match (self.setup.mode, self.setup.levels) {
            (Mode::Challenge, _) => 1,
            (Mode::Campaign, 0 | campaign::LEVELS..) => campaign::LEVELS,
            (_, levels) => levels,
        };
        let goes_on = solo && !(won && self.levels_won == levels);
        self.state.phase = if goes_on { Phase::BetweenLevels(outcome) } else { Phase::Over(outcome) };
        events.push(Event::Ended(outcome));
    }

    fn elimination(&self, seat: Seat) -> Option<Elimination> {
        let (player, settings) = (self.state.players[seat.index()], self.settings());
        if settings.other_cells == OtherCells::Deadly {
            let cell = self.cell(player.position);
            if Seat::of_color(cell).is_some_and(|owner| owner != self.setup.side(seat)) {
                return Some(Elimination::Touched(cell));
            }
        }
        let can_starve = settings.starting_seeds != 0 && settings.rules != Rules::Sandbox;
        let starved = can_starve
            && player.seeds == 0
            && self.seeds().all(|(_, owner)| owner != seat)
            && self.score(seat).is_zero();
        starved.then_some(Elimination::Starved)
    }

    /// The colours that never had a generator.
    fn wild_colors(&self) -> impl Iterator<Item = State> + use<> {
        Seat::ALL.into_iter().skip(self.setup.sides()).map(Seat::color)
    }

    /// The colours that can still win: a player who is out cannot, however their cells fare.
    fn contenders(&self) -> impl Iterator<Item = State> {
        let wild = self.wild_colors().filter(|&color| !self.cells(color).is_zero());
        self.sides_in().map(Seat::color).chain(wild)
    }

    /// The sides that have a player who is not out.
    pub fn sides_in(&self) -> impl Iterator<Item = Seat> + Clone {
        self.setup.seats().filter(|&side| self.seats_in().any(|seat| self.setup.side(seat) == side))
    }

    fn note_dominance(&mut self) {
        // The frontier's field covers only the enemy's zones, so the enemy would dominate it from the start.
        if self.settings().rules != Rules::Proliferation || self.setup.mode.needs_life_on_the_plane() {
            return;
        }
        let field = self.level().field_size().into();
        let dominant = self.contenders().filter(|&color| self.cells(color) * 3u8 > field);
        let since = |color| self.state.dominant.get(&color).unwrap_or(self.generation()).clone();
        self.state.dominant = dominant.map(|color| (color, since(color))).collect();
    }

    /// The colour with strictly the most cells.
    fn leader(&self, colors: impl Iterator<Item = State>) -> Option<State> {
        let colors: Vec<State> = colors.collect();
        colors.iter().copied().find(|&color| {
            colors.iter().all(|&other| other == color || self.cells(color) > self.cells(other))
        })
    }

    fn ending_by_rules(&self) -> Option<Outcome> {
        let rules = self.settings().rules;
        let ended = |ending, winner| Some(Outcome { winner, ending });
        if rules == Rules::Sandbox {
            return None;
        }
        let left = self.sides_in().count();
        let first_left = self.sides_in().next().map(Seat::color);
        if self.setup.sides() > 1 && left <= 1 {
            return ended(Ending::LastSide, first_left);
        } else if left == 0 {
            return ended(Ending::Eliminated, None);
        } else if rules == Rules::Extermination && self.state.contested && self.contenders().count() == 1 {
            return ended(Ending::LastSide, first_left);
        }
        let settling = self.settings().settling_time.into();
        let settled =
            self.state.dominant.iter().filter(|&(_, since)| since + &settling <= *self.generation());
        if settled.clone().next().is_some() {
            return ended(Ending::Proliferation, self.leader(settled.map(|(&color, _)| color)));
        }
        if self.generations_left() == Some(0) && rules == Rules::Territory {
            return ended(Ending::Points, self.points_leader().map(Seat::color));
        } else if self.generations_left() == Some(0) {
            return ended(Ending::Limit, self.leader(self.contenders()));
        }
        None
    }

    /// For a game against the map. Losing comes before winning, but the last turn of a budget can still win.
    fn level_outcome(&self) -> Option<Outcome> {
        let player = Seat::FIRST.color();
        let lost = |ending| Some(Outcome { winner: None, ending });
        let is_overrun = |home: Area| home.squares().all(|square| self.cell(square) != player);
        if self.seats_in().next().is_none() {
            lost(Ending::Eliminated)
        } else if self.level().home.is_some_and(is_overrun) {
            lost(Ending::HomeLost)
        } else if self.state.contested && self.wild_colors().all(|color| self.cells(color).is_zero()) {
            Some(Outcome { winner: Some(player), ending: Ending::Cleared })
        } else if let Some(outcome) = self.ending_by_rules() {
            if self.setup.must_clear() { lost(outcome.ending) } else { Some(outcome) }
        } else if self.turns_left() == Some(0) {
            lost(Ending::OutOfTurns)
        } else {
            None
        }
    }
}
