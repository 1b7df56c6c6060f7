//! Finding that a whole board repeats, perhaps moved.
//!
//! The first n generations are recorded, and the search then leaps n at a time: once a leap lands on a
//! recorded board, their distance is a period. That finds a period p in about 2√p steps, which is what
//! lets a ship of twelve million cells be identified.

use std::collections::HashMap;
use std::time::Duration;

use platform::task::work_clock;

use super::motion::prime_factors;
use super::objects::ObjectFinder;
use super::{Census, Identity, Kind, Motion, Simulator};
use engine::life::{Count, Point, Rect};
use engine::{Digest, Error, Pattern, Universe};

/// The population, width and height, which stay the same when a board moves.
type Signature = [Count; 3];

/// A recorded generation, with the corner and the digest of its board.
type Record = (u64, Point, Digest);

pub(super) struct CycleSearch<'a> {
    sim: &'a Simulator<'a>,
    start: Pattern,
    records: HashMap<Signature, Vec<Record>>,
    /// Advances one generation at a time, and is at generation `recorded`.
    stepper: Universe,
    recorded: u64,
    /// Advances a stride at a time, and is at generation `reached`.
    leaper: Universe,
    reached: u64,
    /// What the stepper and the leaper have taken so far.
    stepping_time: Duration,
    leaping_time: Duration,
}

fn signature(board: &Pattern) -> (Signature, Point) {
    let Rect { corner, width, height } =
        board.bounds().unwrap_or_else(|| Rect::new(Point::default(), 0u8, 0u8));
    ([board.population(), width, height], corner)
}

impl<'a> CycleSearch<'a> {
    const NEGLIGIBLE: Duration = Duration::from_millis(50);

    pub(super) fn new(sim: &'a Simulator<'a>, start: &Pattern) -> Result<Self, Error> {
        let (stepper, leaper) = (sim.start(start)?, sim.start(start)?);
        let start = start.clone();
        Ok(Self {
            sim,
            start,
            records: HashMap::new(),
            stepper,
            recorded: 0,
            leaper,
            reached: 0,
            stepping_time: Duration::ZERO,
            leaping_time: Duration::ZERO,
        })
    }

    /// Searches up to a generation. Gives one from which the board repeats, and a multiple of its motion.
    pub(super) async fn go_to(&mut self, generation: u64) -> Result<Option<(u64, Motion)>, Error> {
        while self.reached < generation {
            let stride = self.stride();
            let began = work_clock();
            while self.recorded < stride {
                let board = self.stepper.pattern().clone();
                if let Some(found) = self.recognize(self.recorded, &board).await? {
                    return Ok(Some(found));
                }
                let (signature, corner) = signature(&board);
                self.records.entry(signature).or_default().push((self.recorded, corner, board.digest()));
                self.sim.advance(&mut self.stepper, 1).await?;
                self.recorded += 1;
            }
            self.stepping_time += work_clock() - began;
            let began = work_clock();
            let step = stride.min(generation - self.reached);
            let board = self.sim.advance(&mut self.leaper, step).await?;
            self.reached += step;
            let found = self.recognize(self.reached, &board).await?;
            self.leaping_time += work_clock() - began;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The next leap. It is about the square root of the distance, and longer where leaps have cost more than steps,
    /// as they do on long streams of gliders. The answer does not depend on it.
    fn stride(&self) -> u64 {
        let least = (self.reached / 2).isqrt().next_power_of_two();
        let leaps_cost_more = self.leaping_time > 2 * self.stepping_time + Self::NEGLIGIBLE;
        least.max(self.recorded << u8::from(leaps_cost_more)).clamp(16, 1 << 14)
    }

    /// The time that the search has taken.
    pub(super) fn time(&self) -> Duration {
        self.stepping_time + self.leaping_time
    }

    /// The latest generation that the search has leapt to, and its population.
    pub(super) fn frontier(&self) -> (u64, Count) {
        (self.reached, self.leaper.population())
    }

    async fn recognize(&self, generation: u64, board: &Pattern) -> Result<Option<(u64, Motion)>, Error> {
        if board.is_empty() {
            return Ok(Some((generation, Motion { period: 1, shift: (0, 0) })));
        }
        let (signature, here) = signature(board);
        for (from, corner, digest) in self.records.get(&signature).into_iter().flatten() {
            let possible = if *corner == here {
                *digest == board.digest()
            } else {
                self.sim.has_room_for(&(&here - corner))
            };
            if *from < generation
                && (generation - from).is_multiple_of(self.sim.rule_period())
                && possible
                && let Some(shift) = self.sim.shift(&self.sim.after(&self.start, *from).await?, board)?
            {
                return Ok(Some((*from, Motion { period: generation - from, shift })));
            }
        }
        Ok(None)
    }
}

/// What a pattern is, given a generation from which it repeats.
pub(super) async fn identify(
    finder: &mut ObjectFinder<'_>,
    start: &Pattern,
    from: u64,
    motion: Motion,
) -> Result<Identity, Error> {
    let sim = finder.sim;
    let from = from.next_multiple_of(sim.rule_period());
    let board = sim.after(start, from).await?;
    if board.is_empty() {
        let after = sim.first(start, from, async |_, board| Ok(board.is_empty())).await?;
        return Ok(Identity::new(Kind::Dies { after }, Census::default()));
    }
    let motion = shortest_period(sim, &board, motion).await?;
    let repeats = async |time, board: &Pattern| {
        let later = sim.advance(&mut sim.resume(board, time)?, motion.period).await?;
        Ok(sim.shift(board, &later)?.is_some())
    };
    let after = sim.first(start, from, repeats).await?;
    let motion = sim.halved(&board, motion).await?;
    let kind = match after {
        0 if motion.moves() => Kind::Spaceship(motion),
        0 if motion.period == 1 => Kind::StillLife,
        0 => Kind::Oscillator { period: motion.period },
        after => Kind::Stabilizes { after },
    };
    let parts = finder.take_apart(&board, motion.period.min(1024)).await?;
    Ok(Identity::new(kind, Census::of(finder, &parts.unwrap_or_default(), from, after).await?))
}

/// The shortest period that is a multiple of the rule's period. It divides any other such period.
async fn shortest_period(sim: &Simulator<'_>, board: &Pattern, mut motion: Motion) -> Result<Motion, Error> {
    for factor in prime_factors(motion.period) {
        if let Some(shorter) = motion.divided(factor)
            && shorter.period.is_multiple_of(sim.rule_period())
            && let Some(shift) = sim.shift(board, &sim.after(board, shorter.period).await?)?
        {
            motion = Motion { period: shorter.period, shift };
        }
    }
    Ok(motion)
}
