//! Moving through a recording in either direction.
//!
//! Every turn that is played is checked against its recorded digest. Copies of the game are kept at
//! even intervals on the way, so a later seek replays at most one interval.

use std::sync::Arc;

use super::{Error, Replay};
use crate::{Action, Event, Game, Seat};
use engine::{Control, Store};
use platform::task::{block_on, checkpoint};

/// A recording has about this many intervals, unless they would be very short.
const INTERVALS: u64 = 512;
const SHORTEST_INTERVAL: u64 = 16;

/// A recorded game at one of its turns.
///
/// ```
/// use hashland::engine::Store;
/// use hashland::game::{Action, Direction, Event, Game, Mode, SealedTurn, Seat, Setup};
/// use hashland::replay::{Playback, Replay};
///
/// let store = Store::default();
/// let mut game = Game::new(Setup::new(Mode::Hotseat, 1), &store)?;
/// let mut replay = Replay::new(game.setup().clone());
/// for turn in [Action::Plant(Direction::East), Action::Hatch].map(SealedTurn::all) {
///     game.play(&turn)?;
///     replay.turns.push((turn, game.digest()));
/// }
///
/// let mut playback = Playback::new(replay, &store)?;
/// playback.seek(1)?;
/// assert_eq!(playback.step()?, Some(vec![Event::Hatched(Seat::FIRST, 1)]));
/// assert_eq!(playback.step()?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Arc<Replay>,
    game: Game,
    /// How many of the recording's turns have been played.
    position: u64,
    /// The game at each multiple of `interval`, as far as it has been played.
    keyframes: Vec<Game>,
    interval: u64,
}

impl Playback {
    /// The game before its first turn.
    pub fn new(replay: Replay, store: &Store) -> Result<Self, Error> {
        let game = Game::new(replay.setup.clone(), store)?;
        Ok(Self::starting_from(replay, game))
    }

    /// As [`Playback::new`], from a new game of the recording's setup whose engine has been chosen.
    #[doc(hidden)]
    pub fn starting_from(replay: Replay, game: Game) -> Self {
        let interval = (replay.turns.len() as u64 / INTERVALS).max(SHORTEST_INTERVAL);
        Self { replay: Arc::new(replay), keyframes: vec![game.clone()], game, position: 0, interval }
    }

    /// The recording.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many turns have been played.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Plays the next turn and says what happened, unless the recording has ended.
    pub fn step(&mut self) -> Result<Option<Vec<Event>>, Error> {
        self.step_with(&Control::default())
    }

    /// As [`Playback::step`], with a way to watch or cancel a long leap.
    pub fn step_with(&mut self, control: &Control) -> Result<Option<Vec<Event>>, Error> {
        block_on(self.step_async(control))
    }

    /// As [`Playback::step_with`], as work that can pause.
    #[doc(hidden)]
    pub async fn step_async(&mut self, control: &Control) -> Result<Option<Vec<Event>>, Error> {
        let Some(&(turn, digest)) = self.replay.turns.get(self.position as usize) else { return Ok(None) };
        let events = loop {
            match self.game.play_async(&turn, control).await {
                Err(crate::Error::Engine(engine::Error::OutOfMemory { .. })) if self.keyframes.len() > 1 => {
                    self.thin_keyframes()
                }
                played => break played?,
            }
        };
        self.position += 1;
        if self.game.digest() != digest {
            return Err(Error::Mismatch { turn: self.position });
        }
        if self.position == self.keyframes.len() as u64 * self.interval {
            self.keyframes.push(self.game.clone());
        }
        Ok(Some(events))
    }

    /// Goes to the game after a number of turns, or to the end if there are fewer.
    pub fn seek(&mut self, turns: u64) -> Result<(), Error> {
        self.seek_with(turns, &Control::default())
    }

    /// As [`Playback::seek`]. If it is cancelled, the game is at some turn on the way.
    pub fn seek_with(&mut self, turns: u64, control: &Control) -> Result<(), Error> {
        block_on(self.seek_async(turns, control))
    }

    /// As [`Playback::seek_with`], as work that can pause.
    #[doc(hidden)]
    pub async fn seek_async(&mut self, turns: u64, control: &Control) -> Result<(), Error> {
        let nearest = (turns / self.interval).min(self.keyframes.len() as u64 - 1);
        if !(nearest * self.interval..=turns).contains(&self.position) {
            self.game = self.keyframes[nearest as usize].clone();
            self.position = nearest * self.interval;
        }
        while self.position < turns && self.step_async(control).await?.is_some() {
            checkpoint().await;
            if control.is_cancelled() {
                return Err(Error::Game(engine::Error::Cancelled.into()));
            }
        }
        Ok(())
    }

    /// Whether anyone asked to leap in a turn, which counts from 1.
    #[doc(hidden)]
    pub fn has_leap(&self, turn: u64) -> bool {
        let turn = turn.checked_sub(1).and_then(|index| self.replay.turns.get(index as usize));
        let Some((turn, _)) = turn else { return false };
        self.game.setup().mode == crate::Mode::Siege
            || Seat::ALL.iter().any(|&seat| matches!(turn.action(seat), Action::Leap(_)))
    }

    /// The recording so far and the game, to be played on from here.
    pub fn take_over(self) -> (Replay, Game) {
        let mut replay = Arc::unwrap_or_clone(self.replay);
        replay.truncate(self.position);
        (replay, self.game)
    }

    /// Frees memory by dropping every other keyframe.
    fn thin_keyframes(&mut self) {
        self.keyframes = std::mem::take(&mut self.keyframes).into_iter().step_by(2).collect();
        self.interval *= 2;
    }
}
