//! The lanes that gliders take across a board, now and in the near future.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Glider;
use crate::cells::list;
use engine::life::{Family, Point, Rect};
use engine::{Control, Error, Universe};

/// The board is looked at this often, and this far ahead.
const INTERVAL: i64 = 8;
const HORIZON: i64 = 2048;
/// Of a board with more cells, only those in view are run. If those are more too, there are no tracks.
const MAX_CELLS: u32 = 20_000;
/// The most cells that are looked at in all.
const MAX_WORK: usize = 1_000_000;

/// A stretch of a lane.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The first glider that is seen on it, taken back in a straight line to the present generation.
    pub(super) glider: Glider,
    /// The generations for which that glider would be on the stretch.
    pub(super) times: RangeInclusive<i64>,
}

impl Track {
    /// The tracks on a board, of which `view` is in sight.
    pub async fn all_on(board: &Universe, view: &Rect, control: &Control) -> Result<Vec<Self>, Error> {
        let mut running = board.clone();
        if running.population() > MAX_CELLS.into() {
            running.set_pattern(board.pattern().cropped(view)?)?;
        }
        if running.population() > MAX_CELLS.into() || !Glider::flies_under(board.rule()) {
            return Ok(Vec::new());
        }
        let mut tracks: BTreeMap<([i64; 2], i64), Self> = BTreeMap::new();
        let mut work = 0;
        for time in (0..=HORIZON).step_by(INTERVAL as usize) {
            let Some(cells) = list(&running.pattern().carried_over(board.rule().family(), Family::Plain)?)
            else {
                break;
            };
            for glider in Glider::all_in(&cells) {
                let lane = (glider.heading, glider.aside([0, 0]));
                let track =
                    tracks.entry(lane).or_insert(Self { glider: glider.later(-time), times: time..=time });
                let seen = track.glider.time_to(glider.place);
                track.times = seen.min(*track.times.start())..=seen.max(*track.times.end());
            }
            work += cells.len();
            if work > MAX_WORK {
                break;
            }
            running.advance_async(INTERVAL.unsigned_abs().into(), control).await?;
        }
        Ok(tracks.into_values().collect())
    }

    /// The cells at its start and at its end.
    pub fn ends(&self) -> [Point; 2] {
        [self.times.start(), self.times.end()].map(|&time| self.glider.later(time).cell())
    }
}
