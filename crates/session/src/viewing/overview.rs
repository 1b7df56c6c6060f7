//! Plays a recording through once, for its chart, its log, its results and its keyframes.

use std::path::Path;

use parking_lot::Mutex;
use platform::task::Sender;

use crate::EngineSettings;
use crate::scores::Scores;
use crate::wording::{self, Line, Viewpoint};
use engine::Control;
use game::replay::{Error, Playback};
use game::{Event, Game, Seat};

/// The most notices, leaps and milestones that are kept, of each.
const MAX_KEPT: usize = 100_000;

/// What has been found so far. Each list is in the order of the turns.
#[derive(Default)]
pub struct Overview {
    pub scores: Scores,
    pub reached: u64,
    pub milestones: Vec<Milestone>,
    /// The turns that were leaps, with their generations.
    pub leaps: Vec<(u64, u64)>,
    pub notices: Vec<Line>,
}

/// A turn in which a level or the game was decided, or a player went out.
pub struct Milestone {
    pub turn: u64,
    pub text: String,
    pub is_loss: bool,
}

pub enum OverviewUpdate {
    Opened(Box<Playback>),
    Finished(Box<Playback>),
    Failed(Error),
}

/// A game with one side is seen from its first seat.
pub fn own_seat(game: &Game) -> Option<Seat> {
    (game.setup().sides() == 1).then_some(Seat::FIRST)
}

pub async fn play_through(
    path: &Path,
    settings: EngineSettings,
    viewpoint: Viewpoint,
    overview: &Mutex<Overview>,
    reporter: &Sender<OverviewUpdate>,
) -> Result<Box<Playback>, Error> {
    let mut playback = Box::new(crate::open_playback(path, settings).await?);
    let _ = reporter.send(OverviewUpdate::Opened(playback.clone()));
    let viewpoint = viewpoint.seated(playback.game().setup(), own_seat(playback.game()));
    overview.lock().scores.record(playback.game());
    while let Some(events) = playback.step_async(&Control::default()).await? {
        // The game keeps its counts, so the window is not locked out while they are made.
        playback.game().score(Seat::FIRST);
        overview.lock().note(playback.game(), events, &viewpoint);
    }
    Ok(playback)
}

impl Overview {
    fn note(&mut self, game: &Game, mut events: Vec<Event>, viewpoint: &Viewpoint) {
        // They were waits, and a leap with bots takes many of them.
        events.retain(|event| !matches!(event, Event::LeapRefused(_)));
        self.scores.record(game);
        self.reached = game.turns();
        keep(&mut self.notices, Line::of_events(game, &events, viewpoint));
        let leap = |event: &Event| {
            if let Event::Leapt(length) = *event { Some((game.turns(), length)) } else { None }
        };
        keep(&mut self.leaps, events.iter().filter_map(leap));
        let milestone = events.iter().rev().find_map(|event| Milestone::of(game, event, viewpoint));
        keep(&mut self.milestones, milestone);
    }
}

fn keep<T>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    list.extend(more.into_iter().take(MAX_KEPT - list.len()));
}

impl Milestone {
    fn of(game: &Game, event: &Event, viewpoint: &Viewpoint) -> Option<Self> {
        let is_loss = match *event {
            Event::Ended(outcome) => {
                game.setup().mode.is_solo() && outcome.winner != Some(Seat::FIRST.color())
            }
            Event::Eliminated(..) => true,
            _ => return None,
        };
        Some(Self { turn: game.turns(), text: wording::event(game, event, viewpoint)?, is_loss })
    }
}
