//! The one function that advances a game.

use std::sync::Arc;

use super::state::LevelState;
use super::{
    Action, Elimination, Ending, Error, Event, Game, Mode, Outcome, Phase, Rules, SealedTurn, Seat, Settings,
    Square, campaign, modes,
};
use engine::life::State;
use engine::{Control, Pattern, Snapshot};

impl Game {
    /// Plays one turn and says what happened. Once the game is over, a turn does nothing.
    pub fn play(&mut self, turn: &SealedTurn) -> Result<Vec<Event>, Error> {
        self.play_with(turn, &Control::default())
    }

    /// As [`Game::play`], with a way to watch or cancel a long leap. After an error the game is as it was.
    pub fn play_with(&mut self, turn: &SealedTurn, control: &Control) -> Result<Vec<Event>, Error> {
        platform::task::block_on(self.play_async(turn, control))
    }

    /// As [`Game::play_with`], as work that can pause. If that is dropped half-way, the game must be dropped too.
    #[doc(hidden)]
    pub async fn play_async(&mut self, turn: &SealedTurn, control: &Control) -> Result<Vec<Event>, Error> {
        let before = (self.universe.snapshot(), self.state.clone());
        let mut events = Vec::new();
        let played = match self.state.phase {
            Phase::Playing if self.setup.mode == Mode::Siege => {
                self.play_round(turn, control, &mut events).await
            }
            Phase::Playing => self.resolve(turn, control, &mut events).await,
            Phase::BetweenLevels(_) => self.between_levels(turn, &mut events),
            Phase::Over(_) => return Ok(events),
        };
        if let Err(error) = played {
            self.restore(before);
            return Err(error);
        }
        self.turns += 1;
        Ok(events)
    }

    fn restore(&mut self, (board, state): (Snapshot, LevelState)) {
        self.universe.restore(&board);
        self.state = state;
        self.counts.take();
    }

    pub(super) fn set_board(&mut self, board: Pattern) -> Result<(), Error> {
        self.counts.take();
        Ok(self.universe.set_pattern(board)?)
    }

    /// One seat that wants to go on is enough, and the first choice counts. The game ends if all surrender.
    fn between_levels(&mut self, turn: &SealedTurn, events: &mut Vec<Event>) -> Result<(), Error> {
        let mut actions = self.setup.seats().map(|seat| turn.action(seat));
        let proceeds = actions.clone().any(|action| action == Action::Proceed);
        let chosen = |action| if let Action::Choose(choice) = action { Some(choice) } else { None };
        let choice = actions.find_map(chosen).or(proceeds.then_some(0));
        match choice {
            Some(choice) if self.is_level_won() => {
                let mut last = self.state.clone();
                last.blueprints.extend(campaign::chosen(self, choice));
                self.counts.take();
                self.state = modes::begin(&self.setup, &mut self.universe, Some(&last))?;
                self.level_start = Arc::new((self.universe.snapshot(), self.state.clone()));
            }
            Some(_) => self.restore((*self.level_start).clone()),
            None if self.setup.seats().all(|seat| turn.action(seat) == Action::Surrender) => {
                let outcome = Outcome { winner: None, ending: Ending::Eliminated };
                for player in &mut self.state.players {
                    player.out.get_or_insert(Elimination::Surrendered);
                }
                self.state.phase = Phase::Over(outcome);
                events.push(Event::Ended(outcome));
                return Ok(());
            }
            None => return Ok(()),
        }
        events.push(Event::LevelBegan(self.level().number));
        Ok(())
    }

    /// The board as a turn's leap begins, which in a siege holds the new buildings.
    #[doc(hidden)]
    pub fn before_leap(&self, turn: &SealedTurn) -> Result<Self, Error> {
        let mut game = self.clone();
        if self.setup.mode == Mode::Siege {
            game.build_orders(turn, &mut Vec::new())?;
        }
        Ok(game)
    }

    async fn resolve(
        &mut self,
        turn: &SealedTurn,
        control: &Control,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let actions: Vec<(Seat, Action)> = self.seats_in().map(|seat| (seat, turn.action(seat))).collect();
        let may_hatch = self.may_hatch();
        let leap = self.agreed_leap(&actions, events);
        self.act(&actions, events)?;
        if !self.state.stasis {
            self.step(leap, control, events).await?;
        }
        let hatching = actions.iter().filter(|(_, action)| *action == Action::Hatch).map(|&(seat, _)| seat);
        if may_hatch {
            self.hatch(hatching, events)?;
        } else {
            events.extend(hatching.map(Event::TooLateToHatch));
        }
        self.state.level_turns += 1;
        self.check_endings(events);
        Ok(())
    }

    /// How far everyone agrees to leap, if they do.
    fn agreed_leap(&self, actions: &[(Seat, Action)], events: &mut Vec<Event>) -> Option<u64> {
        let asked = actions.iter().filter_map(|&(seat, action)| match action {
            Action::Leap(generations) => Some((seat, generations)),
            _ => None,
        });
        if asked.clone().count() < actions.len() || !self.state.seeds.is_empty() {
            events.extend(asked.map(|(seat, _)| Event::LeapRefused(seat)));
            return None;
        }
        let least = asked.map(|(_, generations)| generations).min()?;
        Some(least.min(self.generations_left().unwrap_or(u64::MAX)).max(1))
    }

    /// Judges every action against the game as the turn began, and only then carries them out.
    fn act(&mut self, actions: &[(Seat, Action)], events: &mut Vec<Event>) -> Result<(), Error> {
        let Settings { starting_seeds, max_seeds, rules, .. } = *self.settings();
        let unlimited = starting_seeds == 0;
        let (mut moves, mut plants, mut harvests) = (Vec::new(), Vec::new(), Vec::new());
        for &(seat, action) in actions {
            let player = self.state.players[seat.index()];
            match action {
                Action::Move(direction) => match self.neighbor(player.position, direction) {
                    to if to == player.position => {}
                    to if self.blocks(seat, to) => events.push(Event::Blocked(seat, to)),
                    to => moves.push((seat, to)),
                },
                Action::Plant(direction) if unlimited || player.seeds > 0 => {
                    let to = self.neighbor(player.position, direction);
                    if self.seed_at(to).is_none() && !self.cell(to).is_alive() {
                        plants.push((seat, to));
                    }
                }
                Action::Harvest if rules != Rules::Extermination => {
                    let here = player.position;
                    if self.seed_at(here) == Some(seat) || self.cell(here) == self.color(seat) {
                        harvests.push((seat, here));
                    }
                }
                _ => {}
            }
        }

        for (seat, to) in moves {
            self.state.players[seat.index()].position = to;
        }
        for &(seat, square) in &plants {
            if plants.iter().any(|&(other, there)| other != seat && there == square) {
                events.push(Event::Contested(seat, square));
            } else {
                self.state.seeds.insert(square, seat);
                self.state.players[seat.index()].seeds -= u32::from(!unlimited);
                self.state.planted = self.state.planted.saturating_add(1);
                events.push(Event::Planted(seat, square));
            }
        }
        let mut harvested = Vec::new();
        for (seat, square) in harvests {
            if self.state.seeds.remove(&square).is_none() {
                harvested.push((square, State::DEAD));
            }
            let store = &mut self.state.players[seat.index()].seeds;
            *store += u32::from(!unlimited && *store < max_seeds);
            events.push(Event::Harvested(seat, square));
        }
        self.set_cells(&harvested)?;
        for &(seat, _) in actions.iter().filter(|(_, action)| *action == Action::Surrender) {
            self.surrender(seat, events)?;
        }
        // Two players who press the key together mean the same thing, so they do not cancel out.
        if rules == Rules::Sandbox && actions.iter().any(|(_, action)| *action == Action::Stasis) {
            self.state.stasis ^= true;
            events.push(Event::Stasis(self.state.stasis));
        }
        Ok(())
    }

    /// A side's cells lose their colour when its last player leaves.
    pub(super) fn surrender(&mut self, seat: Seat, events: &mut Vec<Event>) -> Result<(), Error> {
        self.state.players[seat.index()].out = Some(Elimination::Surrendered);
        self.state.seeds.retain(|_, owner| *owner != seat);
        let color = self.color(seat);
        if self.seats_in().all(|other| self.color(other) != color) {
            self.set_board(
                self.board().recolored(|state| if state == color { State::ALIVE } else { state })?,
            )?;
        }
        events.push(Event::Eliminated(seat, Elimination::Surrendered));
        Ok(())
    }

    pub(super) fn set_cells(&mut self, cells: &[(Square, State)]) -> Result<(), Error> {
        if cells.is_empty() {
            return Ok(());
        }
        self.set_board(self.board().with_cells(cells.iter().map(|&(square, state)| (square.point(), state)))?)
    }

    async fn step(
        &mut self,
        leap: Option<u64>,
        control: &Control,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        self.counts.take();
        if self.settings().rules == Rules::Territory {
            self.advance_and_pay_zones(leap.unwrap_or(1), control).await?;
        } else {
            self.universe.advance_async(leap.unwrap_or(1).into(), control).await?;
        }
        events.extend(leap.map(Event::Leapt));
        let board = self.universe.pattern();
        let destroyed = self.state.seeds.extract_if(.., |square, _| board.cell(&square.point()).is_alive());
        events.extend(destroyed.map(|(square, seat)| Event::SeedDestroyed(seat, square)));
        Ok(())
    }

    fn hatch(&mut self, seats: impl Iterator<Item = Seat>, events: &mut Vec<Event>) -> Result<(), Error> {
        let mut cells = Vec::new();
        for seat in seats {
            let before = cells.len();
            let seeds = self.state.seeds.extract_if(.., |_, owner| *owner == seat);
            cells.extend(seeds.map(|(square, _)| (square, self.setup.color(seat))));
            if cells.len() > before {
                events.push(Event::Hatched(seat, cells.len() - before));
            }
        }
        self.set_cells(&cells)
    }
}
