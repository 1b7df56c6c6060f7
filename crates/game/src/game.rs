//! A game at one moment, and what anyone may see of it.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use super::level::{count_in, unowned_cells};
use super::state::{LevelState, Phase, Player};
use super::{
    Area, Direction, Error, Level, OtherCells, Outcome, Rules, Seat, Settings, Setup, Square, modes,
};
use engine::life::{Count, Counts, Generations, State};
use engine::{Engine, Pattern, Snapshot, Store, Universe};

/// A game. A clone is cheap, and is a game of its own: that is how to look ahead or go back.
///
/// ```
/// use hashland::engine::Store;
/// use hashland::game::{Action, Game, Mode, Phase, SealedTurn, Seat, Setup};
///
/// let game = Game::new(Setup::new(Mode::Hotseat, 2), &Store::default())?;
/// let mut future = game.clone();
/// future.play(&SealedTurn::of(&[Action::WAIT, Action::Surrender]))?;
/// assert_eq!(future.winner(), Some(Seat::FIRST));
/// assert_eq!(game.phase(), Phase::Playing);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) setup: Arc<Setup>,
    pub(super) universe: Universe,
    pub(super) state: LevelState,
    pub(super) turns: u64,
    pub(super) levels_won: u32,
    /// What a retry restores.
    pub(super) level_start: Arc<(Snapshot, LevelState)>,
    /// A cache of the cell counts in the field. Every change to the board must clear it.
    pub(super) counts: OnceLock<Counts>,
}

impl Game {
    /// Begins a game, with its board in `store`.
    pub fn new(mut setup: Setup, store: &Store) -> Result<Self, Error> {
        setup.settings.rule = setup.settings.rule.with_colors(true);
        setup.check()?;
        let mut universe = Universe::new(store.empty(), setup.settings.rule.clone())?;
        universe.set_seed(setup.seed);
        let state = modes::begin(&setup, &mut universe, None)?;
        let level_start = Arc::new((universe.snapshot(), state.clone()));
        let setup = Arc::new(setup);
        Ok(Self { setup, universe, state, turns: 0, levels_won: 0, level_start, counts: OnceLock::new() })
    }

    /// Chooses how the board is computed, which never changes the game.
    pub fn set_engine(&mut self, engine: Engine) {
        self.universe.set_engine(engine);
    }

    /// Limits the threads that compute the board.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.universe.set_threads(threads);
    }

    /// See [`Universe::force_threads`].
    #[doc(hidden)]
    pub fn force_threads(&mut self, threads: NonZeroUsize) {
        self.universe.force_threads(threads);
    }

    /// Names the players, which changes no digest.
    #[doc(hidden)]
    pub fn rename(&mut self, names: &[String]) {
        Arc::make_mut(&mut self.setup).players = names.to_vec();
    }

    /// How the game began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Its options.
    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    /// The board with its rule and generation. Advance a clone to see what waiting would bring.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The cells.
    pub fn board(&self) -> &Pattern {
        self.universe.pattern()
    }

    /// The state of one square.
    pub fn cell(&self, square: Square) -> State {
        self.board().cell(&square.point())
    }

    /// How many turns have been played, in all levels and tries.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The board's generation.
    pub fn generation(&self) -> &Generations {
        self.universe.generation()
    }

    /// Whether turns are being played.
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The seat that has won the whole game. For a team, it is the first seat.
    pub fn winner(&self) -> Option<Seat> {
        let Phase::Over(outcome) = self.state.phase else { return None };
        outcome.winner.and_then(Seat::of_color).filter(|seat| seat.index() < self.setup.sides())
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.state.level
    }

    /// How many levels have been won.
    pub fn levels_won(&self) -> u32 {
        self.levels_won
    }

    /// How many turns this try at the level has taken.
    pub fn level_turns(&self) -> u64 {
        self.state.level_turns
    }

    /// What is left of the level's budget of turns, if it has one.
    pub fn turns_left(&self) -> Option<u64> {
        self.level().turn_budget.map(|budget| u64::from(budget).saturating_sub(self.state.level_turns))
    }

    /// The generations until the limit, if there is one.
    pub fn generations_left(&self) -> Option<u64> {
        let limit = self.level().generation_budget.unwrap_or(self.settings().generation_limit);
        (limit != 0 && self.settings().rules != Rules::Sandbox)
            .then(|| limit.saturating_sub(self.level_generations()))
    }

    /// How many generations this try at the level has taken, or `u64::MAX` if that is more.
    pub fn level_generations(&self) -> u64 {
        u64::try_from(self.generation().count() - self.state.level_began.count()).unwrap_or(u64::MAX)
    }

    /// How many seeds have been planted in this try at the level.
    pub fn level_seeds(&self) -> u32 {
        self.state.planted
    }

    /// Whether nothing more can happen.
    pub fn is_over(&self) -> bool {
        matches!(self.state.phase, Phase::Over(_))
    }

    /// How the level or the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let (Phase::BetweenLevels(outcome) | Phase::Over(outcome)) = self.state.phase else { return None };
        Some(outcome)
    }

    /// In a game against the map, whether the level has been won.
    pub fn is_level_won(&self) -> bool {
        self.setup.mode.is_solo() && self.outcome().is_some_and(|outcome| outcome.winner == Some(State::RED))
    }

    /// The colour of a seat's cells.
    pub fn color(&self, seat: Seat) -> State {
        self.setup.color(seat)
    }

    /// The seats whose actions the next turn takes: between levels all of them, and otherwise those that are not out.
    pub fn seats_to_act(&self) -> impl Iterator<Item = Seat> + Clone {
        self.setup.seats().filter(|seat| match self.state.phase {
            Phase::Playing => self.state.players[seat.index()].out.is_none(),
            Phase::BetweenLevels(_) => true,
            Phase::Over(_) => false,
        })
    }

    /// The marks for an eater, of each gun that fires at home, where none stands.
    #[doc(hidden)]
    pub fn bare_guards(&self) -> impl Iterator<Item = &[Square]> {
        // An eater that is at work lacks a cell or two.
        let is_bare =
            |guard: &&[Square]| guard.iter().filter(|&&square| !self.cell(square).is_alive()).count() > 3;
        self.level().strongholds.iter().map(|stronghold| &stronghold.guard[..]).filter(is_bare)
    }

    /// A copy for display alone, whose board is another moment of this one's.
    #[doc(hidden)]
    pub fn showing(&self, universe: Universe) -> Self {
        Self { universe, counts: OnceLock::new(), ..self.clone() }
    }

    /// Whether a hatch would work now: it is a wait in the settling time before the limit.
    pub fn may_hatch(&self) -> bool {
        self.generations_left().is_none_or(|left| left > self.settings().settling_time)
    }

    /// Whether stepping is stopped.
    pub fn in_stasis(&self) -> bool {
        self.state.stasis
    }

    /// The players, in seat order.
    pub fn players(&self) -> &[Player] {
        &self.state.players
    }

    /// The seeds that a seat can plant, which is `u32::MAX` if seeds are unlimited.
    pub fn available_seeds(&self, seat: Seat) -> u32 {
        if self.settings().starting_seeds == 0 { u32::MAX } else { self.players()[seat.index()].seeds }
    }

    /// The seats that are not out.
    pub fn seats_in(&self) -> impl Iterator<Item = Seat> + Clone {
        self.setup.seats().filter(|seat| self.state.players[seat.index()].out.is_none())
    }

    /// The seats that have a generator on the board. In a siege nobody walks, so there are none.
    #[doc(hidden)]
    pub fn generators(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats_in().take(if self.setup.mode == crate::Mode::Siege { 0 } else { Seat::ALL.len() })
    }

    /// The planted seeds and their owners, in reading order.
    pub fn seeds(&self) -> impl Iterator<Item = (Square, Seat)> + Clone {
        self.state.seeds.iter().map(|(&square, &seat)| (square, seat))
    }

    /// Whose seed is on a square.
    pub fn seed_at(&self, square: Square) -> Option<Seat> {
        self.state.seeds.get(&square).copied()
    }

    /// The square that a move or a plant from `from` aims at.
    pub fn neighbor(&self, from: Square, direction: Direction) -> Square {
        let (dx, dy) = direction.offset();
        from.offset(dx, dy).on(self.settings().arena())
    }

    /// Whether a cell on the square keeps a seat's generator off it.
    pub fn blocks(&self, seat: Seat, square: Square) -> bool {
        self.settings().other_cells != OtherCells::Passive
            && ![State::DEAD, self.color(seat)].contains(&self.cell(square))
    }

    /// How many cells of a live state are in the field.
    pub fn cells(&self, state: State) -> &Count {
        let count = || count_in(self.board(), self.settings().arena(), &self.level().field);
        &self.counts.get_or_init(count)[state]
    }

    /// Whether an area has a cell in a colour that no player has.
    #[doc(hidden)]
    pub fn has_enemy_in(&self, area: Area) -> bool {
        !unowned_cells(&self.board().counts_in(&area.rect()), self.setup.sides()).is_zero()
    }

    /// The cells of a seat's colour that count: those in the field. In a mode that is always played on the plane,
    /// they count anywhere.
    pub fn score(&self, seat: Seat) -> Count {
        if self.setup.mode.needs_life_on_the_plane() {
            self.board().counts()[self.color(seat)].clone()
        } else {
            self.cells(self.color(seat)).clone()
        }
    }

    /// A seat's points under territory rules.
    pub fn points(&self, seat: Seat) -> u64 {
        self.state.points[seat.index()]
    }
}
