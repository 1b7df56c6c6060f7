//! The last part of a turn: contact, then elimination, then the ending.

use super::{Elimination, Ending, Event, Game, Mode, OtherCells, Outcome, Phase, Rules, Seat};
use engine::life::State;

impl Game {
    pub(super) fn judge(&mut self, events: &mut Vec<Event>) {
        let out: Vec<(Seat, Elimination)> =
            self.seats_in().filter_map(|seat| Some((seat, self.elimination(seat)?))).collect();
        for (seat, why) in out {
            self.table.players[seat.index()].out = Some(why);
            events.push(Event::Eliminated(seat, why));
        }
        self.note_dominance();
        let solo = self.setup.mode.is_solo();
        let Some(outcome) = (if solo { self.level_outcome() } else { self.outcome() }) else { return };
        let won = solo && outcome.winner == Some(Seat::FIRST.color());
        self.levels_won += u32::from(won);
        let levels = if self.setup.mode == Mode::Challenge { 1 } else { self.setup.levels };
        let goes_on = solo && !(won && self.levels_won == levels);
        self.table.phase = if goes_on { Phase::BetweenLevels(outcome) } else { Phase::Over(outcome) };
        events.push(Event::Ended(outcome));
    }

    fn elimination(&self, seat: Seat) -> Option<Elimination> {
        let (player, settings) = (self.table.players[seat.index()], self.settings());
        if settings.other_cells == OtherCells::Deadly {
            let cell = self.cell(player.position);
            if Seat::of_color(cell).is_some_and(|owner| owner != seat) {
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
        Seat::ALL.into_iter().skip(self.table.players.len()).map(Seat::color)
    }

    /// The colours that can still win: a player who is out cannot, however their cells fare.
    fn contenders(&self) -> impl Iterator<Item = State> {
        self.seats_in()
            .map(Seat::color)
            .chain(self.wild_colors().filter(|&color| !self.cells(color).is_zero()))
    }

    fn note_dominance(&mut self) {
        // The frontier's field is only the enemy's hearts, which they would dominate from the start.
        if self.settings().rules != Rules::Proliferation || self.setup.mode == Mode::Frontier {
            return;
        }
        let field = self.level().field_size().into();
        let dominant = self.contenders().filter(|&color| self.cells(color) * 3u8 > field);
        let since = |color| self.table.dominant.get(&color).unwrap_or(self.generation()).clone();
        self.table.dominant = dominant.map(|color| (color, since(color))).collect();
    }

    /// The colour with strictly the most cells.
    fn leader(&self, colors: impl Iterator<Item = State>) -> Option<State> {
        let colors: Vec<State> = colors.collect();
        colors.iter().copied().find(|&color| {
            colors.iter().all(|&other| other == color || self.cells(color) > self.cells(other))
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        let (rules, players) = (self.settings().rules, self.table.players.len());
        let ended = |ending, winner| Some(Outcome { winner, ending });
        if rules == Rules::Sandbox {
            return None;
        }
        let (left, first_left) = (self.seats_in().count(), self.seats_in().next().map(Seat::color));
        if players > 1 && left <= 1 {
            return ended(Ending::LastSide, first_left);
        } else if left == 0 {
            return ended(Ending::Eliminated, None);
        } else if rules == Rules::Extermination && self.table.contested && self.contenders().count() == 1 {
            return ended(Ending::LastSide, first_left);
        }
        let settling = self.settings().settling_time.into();
        let settled =
            self.table.dominant.iter().filter(|&(_, since)| since + &settling <= *self.generation());
        if settled.clone().next().is_some() {
            return ended(Ending::Proliferation, self.leader(settled.map(|(&color, _)| color)));
        }
        if self.generations_left() == Some(0) {
            return ended(Ending::Limit, self.leader(self.contenders()));
        }
        None
    }

    /// For a solo game. Losing comes before winning, but the last turn of a budget can still win.
    fn level_outcome(&self) -> Option<Outcome> {
        let player = Seat::FIRST.color();
        let lost = |ending| Some(Outcome { winner: None, ending });
        if self.table.players[0].out.is_some() {
            lost(Ending::Eliminated)
        } else if self
            .level()
            .home
            .is_some_and(|home| home.squares().all(|square| self.cell(square) != player))
        {
            lost(Ending::HomeLost)
        } else if self.table.contested && self.wild_colors().all(|color| self.cells(color).is_zero()) {
            Some(Outcome { winner: Some(player), ending: Ending::Cleared })
        } else {
            let outcome = self.outcome();
            // Only clearing the zones wins on the frontier.
            let outcome = outcome.map(|outcome| match self.setup.mode {
                Mode::Frontier => Outcome { winner: None, ..outcome },
                _ => outcome,
            });
            outcome.or_else(|| lost(Ending::OutOfTurns).filter(|_| self.turns_left() == Some(0)))
        }
    }
}
