//! Planning an animation that ends where it began: one period, seen by a camera that moves with the pattern.

use super::{Error, MAX_FRAMES, Progress};
use crate::Camera;
use crate::cells::hull;
use crate::identify::{self, DEFAULT_REACH, Kind, Motion};
use engine::life::{Count, Point, Rect};
use engine::{Pattern, Universe};

/// With no step given, a loop has at most this many frames, if its period can be divided so.
const USUAL_FRAMES: u64 = 200;
/// A stream or a trail gets at most this many periods to cross the picture.
const MAX_LEAD_IN: u64 = 1 << 20;

pub(super) struct LoopPlan {
    pub(super) motion: Motion,
    pub(super) step: u64,
    pub(super) frames: u64,
    /// What the camera has to show, in the first frame's coordinates.
    pub(super) bounds: Option<Rect>,
}

impl LoopPlan {
    pub(super) async fn new(
        universe: &Universe,
        step: Option<u64>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let kind = identify::identify(universe, DEFAULT_REACH, &progress.control, drop).await.kind;
        progress.control.check()?;
        let motion = kind.motion().ok_or(Error::NoPeriod)?;
        let period = motion.period;
        let fitting =
            |fewest: u64, most: u64| (fewest..=most).rev().find(|&frames| period.is_multiple_of(frames));
        let usual_frames =
            fitting(USUAL_FRAMES / 10, USUAL_FRAMES).or(fitting(1, MAX_FRAMES.into())).unwrap_or(1);
        let step = step.unwrap_or(period / usual_frames);
        let frames = period / dashu_int::ops::Gcd::gcd(period, step);
        if frames > MAX_FRAMES.into() || step > identify::MAX_REACH {
            return Err(Error::LongLoop { period });
        }
        let mut plan = Self { motion, step, frames, bounds: universe.pattern().bounds() };
        if matches!(kind, Kind::Gun { .. } | Kind::Puffer(_) | Kind::Rake(_)) {
            plan.bounds = plan.bounds.map(with_room_for_output);
        } else {
            plan.take_in_every_phase(universe.clone(), progress).await?;
        }
        Ok(plan)
    }

    async fn take_in_every_phase(&mut self, mut running: Universe, progress: &Progress) -> Result<(), Error> {
        for frame in 1..self.frames {
            running.advance_async(self.step.into(), &progress.control).await?;
            let back = -&self.travelled(frame * self.step);
            let seen =
                running.pattern().bounds().map(|bounds| Rect { corner: &bounds.corner + &back, ..bounds });
            self.bounds = self.bounds.take().into_iter().chain(seen).reduce(hull);
        }
        Ok(())
    }

    /// The whole cells that the pattern moves in some generations.
    fn travelled(&self, generations: u64) -> Point {
        let cells = |shift: i64| i128::from(shift) * i128::from(generations) / i128::from(self.motion.period);
        Point::new(cells(self.motion.shift.0), cells(self.motion.shift.1))
    }

    /// The whole periods, in generations, after which all that a camera sees repeats.
    pub(super) async fn lead_in(
        &self,
        start: &Universe,
        camera: &Camera,
        progress: &Progress,
    ) -> Result<u64, Error> {
        let view = camera.cells_in_view(2.0 * camera.cell_size() + 2.0);
        let seen = |universe: &Universe, time: u64| -> Result<Pattern, engine::Error> {
            universe.pattern().translated(&-&self.travelled(time))?.cropped(&view)
        };
        let period = self.motion.period;
        let mut periods = 0;
        while periods <= MAX_LEAD_IN {
            let mut running = start.clone();
            running.advance_async((periods * period).into(), &progress.control).await?;
            let first = seen(&running, periods * period)?;
            running.advance_async(period.into(), &progress.control).await?;
            if first == seen(&running, (periods + 1) * period)? {
                return Ok(periods * period);
            }
            periods = (2 * periods).max(1);
        }
        Err(Error::NoPeriod)
    }
}

fn with_room_for_output(Rect { corner, width, height }: Rect) -> Rect {
    let margin: Count = (&width).max(&height) / 3u8 + 8u8;
    Rect::new(
        &corner - &Point::new(margin.clone(), margin.clone()),
        width + &margin * 2u8,
        height + margin * 2u8,
    )
}
