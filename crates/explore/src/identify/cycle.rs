//! Finding that a whole board repeats, perhaps moved.
//!
//! The first n generations are recorded, and the search then leaps n at a time: once a leap lands on a
//! recorded board, their distance is a period. That finds a period p in about 2√p steps, which is what
//! lets a ship of twelve million cells be identified.

use std::collections::HashMap;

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
}

fn signature(board: &Pattern) -> (Signature, Point) {
    let Rect { corner, width, height } =
        board.bounds().unwrap_or_else(|| Rect::new(Point::default(), 0u8, 0u8));
    ([board.population(), width, height], corner)
}

impl<'a> CycleSearch<'a> {
    pub(super) fn new(sim: &'a Simulator<'a>, start: &Pattern) -> Result<Self, Error> {
        let (stepper, leaper) = (sim.start(start)?, sim.start(start)?);
        let start = start.clone();
        Ok(Self { sim, start, records: HashMap::new(), stepper, recorded: 0, leaper, reached: 0 })
    }

    /// Searches up to a generation. Gives one from which the board repeats, and a multiple of its motion.
    pub(super) async fn go_to(&mut self, generation: u64) -> Result<Option<(u64, Motion)>, Error> {
        while self.reached < generation {
            let stride = (self.reached / 2).isqrt().next_power_of_two().clamp(16, 1 << 14);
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
            let step = stride.min(generation - self.reached);
            let board = self.sim.advance(&mut self.leaper, step).await?;
            self.reached += step;
            if let Some(found) = self.recognize(self.reached, &board).await? {
                return Ok(Some(found));
            }
        }
        Ok(None)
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
    Ok(Identity::new(kind, Census::of(finder, &parts.unwrap_or_default()).await?))
}

/// The shortest period that is a multiple of the rule's period. It divides any other such period.
async fn shortest_period(sim: &Simulator<'_>, board: &Pattern, mut motion: Motion) -> Result<Motion, Error> {
    let (mut rest, mut factor) = (motion.period, 2);
    while rest > 1 {
        if factor * factor > rest {
            factor = rest;
        }
        if !rest.is_multiple_of(factor) {
            factor += 1;
            continue;
        }
        rest /= factor;
        // A move can be split only into equal whole moves.
        let divides =
            [motion.shift.0, motion.shift.1].iter().all(|cells| cells.unsigned_abs().is_multiple_of(factor));
        let period = motion.period / factor;
        if divides
            && period.is_multiple_of(sim.rule_period())
            && let Some(shift) = sim.shift(board, &sim.after(board, period).await?)?
        {
            motion = Motion { period, shift };
        }
    }
    Ok(motion)
}
