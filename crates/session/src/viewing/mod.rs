//! A recording that can be moved to any turn without the window waiting for it.
//!
//! One task makes the [`Overview`]. Another seeks, and takes over the overview's keyframes when they are
//! complete.

mod overview;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use platform::time::Instant;

use crate::EngineSettings;
use crate::animation::{LEAP_FRAMES, picture};
use crate::wording::{Line, Viewpoint};
use engine::Control;
use game::replay::{Error, Playback};
use game::{Area, Game};
pub use overview::{Milestone, Overview, own_seat};
use overview::{OverviewUpdate, play_through};
use platform::task::{self, Receiver, Task, TryRecvError};

/// A seek that has taken this long is given up if another turn is wanted by now.
const STALE: Duration = Duration::from_millis(120);
const LOG_LINES: usize = 100;

/// The game after a turn, or so many generations into it if it is a leap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub turn: u64,
    pub partway: Option<u64>,
}

type SeekResult = (Box<Playback>, Moment, Result<GameView, Error>);
/// A game, and its [front](picture::front).
type GameView = (Game, Option<Area>);

pub struct ReplayCursor {
    /// The game at the moment that is shown, once the file has been read.
    pub game: Option<Game>,
    pub shown: Moment,
    /// The place to watch at that moment, if it is far from the generator.
    pub front: Option<Area>,
    /// The last turn that can be shown.
    pub end: u64,
    pub cut_off: bool,
    pub problem: Option<String>,
    pub overview: Arc<Mutex<Overview>>,
    chat: Vec<Line>,
    wanted: Moment,
    updates: Option<Receiver<OverviewUpdate>>,
    _overview_task: Task<()>,
    /// The playback to use for the next seek, unless the seeker has it.
    playback: Option<Box<Playback>>,
    seeker: Task<SeekResult>,
    seeking: Option<(Moment, Control, Instant)>,
}

impl ReplayCursor {
    pub fn open(path: PathBuf, settings: EngineSettings, viewpoint: Viewpoint) -> Self {
        let (reporter, updates) = task::unbounded();
        let overview = Arc::default();
        let shared = Arc::clone(&overview);
        let overview_task = Task::spawn(async move || {
            let result = play_through(&path, settings, viewpoint, &shared, &reporter).await;
            _ = reporter.send(result.map_or_else(OverviewUpdate::Failed, OverviewUpdate::Finished));
        });
        Self {
            game: None,
            shown: Moment::default(),
            front: None,
            end: 0,
            cut_off: false,
            problem: None,
            overview,
            chat: Vec::new(),
            wanted: Moment::default(),
            updates: Some(updates),
            _overview_task: overview_task,
            playback: None,
            seeker: Task::default(),
            seeking: None,
        }
    }

    /// The turn that is shown, or is on its way.
    pub fn wanted(&self) -> u64 {
        self.wanted.turn
    }

    pub fn seek(&mut self, turn: u64) {
        self.wanted = Moment { turn: turn.min(self.end), partway: None };
    }

    /// If the wanted turn is a leap: how many of its generations are wanted, and how many it has.
    pub fn leap(&self) -> Option<[u64; 2]> {
        let leaps = &self.overview.lock().leaps;
        let length = leaps[leaps.binary_search_by_key(&self.wanted.turn, |leap| leap.0).ok()?].1;
        Some([self.wanted.partway.unwrap_or(length), length])
    }

    /// Stops the wanted turn's leap after so many generations.
    pub fn seek_in_leap(&mut self, generations: u64) {
        self.wanted.partway =
            self.leap().and_then(|[_, length]| Some(generations.max(1)).filter(|&part| part < length));
    }

    /// Goes one step on: to the next part of a leap, or to the next turn, or to its first part if it is a leap.
    pub fn step_slowly(&mut self) {
        let done = self.wanted.partway.unwrap_or(0);
        if done == 0 {
            self.seek(self.wanted.turn + 1);
        }
        if let Some([_, length]) = self.leap() {
            self.seek_in_leap(done.saturating_add(length.div_ceil(LEAP_FRAMES)));
        }
    }

    /// Whether a leap is wanted only in part.
    pub fn is_partway(&self) -> bool {
        self.wanted.partway.is_some()
    }

    /// The nearest turn after or before the wanted one in which something was decided.
    pub fn milestone(&self, later: bool) -> Option<u64> {
        let overview = self.overview.lock();
        let now = self.wanted.turn;
        let mut turns = overview.milestones.iter().map(|milestone| milestone.turn);
        if later { turns.find(|&turn| turn > now) } else { turns.rfind(|&turn| turn < now) }
    }

    pub fn is_at_milestone(&self) -> bool {
        let overview = self.overview.lock();
        overview.milestones.binary_search_by_key(&self.wanted.turn, |milestone| milestone.turn).is_ok()
    }

    pub fn has_arrived(&self) -> bool {
        self.game.is_some() && self.shown == self.wanted
    }

    /// How long the seek in progress has taken.
    pub fn delay(&self) -> Duration {
        self.seeking.as_ref().map_or(Duration::ZERO, |(.., since)| since.elapsed())
    }

    /// Whether [`ReplayCursor::update`] has more to take in.
    pub fn is_busy(&self) -> bool {
        self.updates.is_some() || self.seeking.is_some() || (self.playback.is_some() && !self.has_arrived())
    }

    /// Moves towards the wanted turn, and waits at most `timeout` to get there.
    pub fn update(&mut self, timeout: Duration) {
        self.take_updates();
        if !self.has_arrived()
            && self.seeking.is_none()
            && let Some(mut playback) = self.playback.take()
        {
            let moment = self.wanted;
            let control = Control::default();
            self.seeking = Some((moment, control.clone(), Instant::now()));
            self.seeker = Task::spawn(async move || {
                let found = find(&mut playback, moment, &control).await;
                (playback, moment, found)
            });
        }
        if let Some((playback, moment, found)) = self.seeker.poll(timeout) {
            match found {
                Ok((game, front)) => {
                    self.game = Some(game);
                    self.front = front;
                    self.shown = moment;
                }
                Err(error) => self.fail(&error, playback.position()),
            }
            self.playback.get_or_insert(playback);
        }
        if !self.seeker.is_running() {
            self.seeking = None;
        }
        if let Some((moment, control, since)) = &self.seeking
            && *moment != self.wanted
            && since.elapsed() > STALE
        {
            control.cancel();
        }
    }

    fn take_updates(&mut self) {
        while let Some(updates) = &self.updates {
            match updates.try_recv() {
                Ok(OverviewUpdate::Opened(playback)) => {
                    let replay = playback.replay();
                    self.end = replay.turns.len() as u64;
                    self.cut_off = replay.cut_off;
                    self.chat = replay.messages.iter().map(Line::of_message).collect();
                    self.game = Some(playback.game().clone());
                    self.playback = Some(playback);
                }
                Ok(OverviewUpdate::Finished(playback)) => {
                    // A seek that is still playing its way there is quicker begun again from a keyframe.
                    if let Some((_, control, _)) = &self.seeking {
                        control.cancel();
                    }
                    self.playback = Some(playback);
                }
                Ok(OverviewUpdate::Failed(error)) => {
                    let reached = self.overview.lock().reached;
                    self.fail(&error, reached);
                }
                Err(TryRecvError::Disconnected) => self.updates = None,
                Err(TryRecvError::Empty) => break,
            }
        }
    }

    /// What came before the fault can still be watched.
    fn fail(&mut self, error: &Error, reached: u64) {
        if !error.is_cancellation() {
            self.end = self.end.min(if let Error::Mismatch { turn } = error { turn - 1 } else { reached });
            self.problem = Some(error.to_string());
            self.seek(self.wanted.turn);
        }
    }

    /// The latest of what had been said and done by a turn.
    pub fn log(&self, turn: u64) -> Vec<Line> {
        let latest = |lines: &[Line]| {
            let end = lines.partition_point(|line| line.turn <= turn);
            lines[end.saturating_sub(LOG_LINES)..end].to_vec()
        };
        let mut lines = [latest(&self.overview.lock().notices), latest(&self.chat)].concat();
        lines.sort_by_key(|line| line.turn);
        lines
    }
}

async fn find(playback: &mut Playback, moment: Moment, control: &Control) -> Result<GameView, Error> {
    playback.seek_async(moment.turn - u64::from(moment.partway.is_some()), control).await?;
    let mut game = playback.game().clone();
    if let Some(generations) = moment.partway {
        game = game.before_leap(&playback.replay().turns[playback.position() as usize].0)?;
        let mut universe = game.universe().clone();
        universe.advance_async(generations.into(), control).await.map_err(game::Error::from)?;
        game = game.showing(universe);
    }
    let front = picture::front(&game, game.board(), playback.has_leap(moment.turn));
    Ok((game, front))
}
