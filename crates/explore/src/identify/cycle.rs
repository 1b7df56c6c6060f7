//! Finding that a whole board repeats, perhaps moved.
//!
//! The first n generations are noted, and the search then leaps n at a time: once a leap lands on a
//! noted board, their distance is a period. That finds a period p in about 2√p steps, which is what
//! lets a ship of twelve million cells be identified.

use std::collections::HashMap;

use super::objects::Objects;
use super::{Census, Identity, Kind, Lab, Motion};
use engine::life::{Count, Point, Rect};
use engine::{Digest, Error, Pattern, Universe};

/// What a move leaves alone: the population, width and height.
type Outline = [Count; 3];

/// A generation that has been noted, its corner and its digest.
type Note = (u64, Point, Digest);

pub(super) struct CycleSearch<'a> {
    lab: &'a Lab<'a>,
    start: Pattern,
    notes: HashMap<Outline, Vec<Note>>,
    /// Steps singly, and is at generation `noted`.
    walker: Universe,
    noted: u64,
    /// Leaps, and is at generation `reached`.
    leaper: Universe,
    reached: u64,
}

fn outline(board: &Pattern) -> (Outline, Point) {
    let Rect { corner, width, height } =
        board.bounds().unwrap_or_else(|| Rect::new(Point::default(), 0u8, 0u8));
    ([board.population(), width, height], corner)
}

/// How far `later` is from `earlier`, if it is the same but for that.
pub(super) fn shift_between(
    lab: &Lab<'_>,
    earlier: &Pattern,
    later: &Pattern,
) -> Result<Option<(i64, i64)>, Error> {
    let shift = earlier.shift_to(later)?.filter(|shift| lab.has_room_for(shift));
    Ok(shift.and_then(|shift| shift.x.try_into().ok().zip(shift.y.try_into().ok())))
}

impl<'a> CycleSearch<'a> {
    pub(super) fn new(lab: &'a Lab<'a>, start: &Pattern) -> Result<Self, Error> {
        let (walker, leaper) = (lab.start(start)?, lab.start(start)?);
        Ok(Self { lab, start: start.clone(), notes: HashMap::new(), walker, noted: 0, leaper, reached: 0 })
    }

    /// Looks as far as a generation. Gives one from which the board repeats, and a multiple of how.
    pub(super) async fn go_to(&mut self, generation: u64) -> Result<Option<(u64, Motion)>, Error> {
        while self.reached < generation {
            let stride = (self.reached / 2).isqrt().next_power_of_two().clamp(16, 1 << 14);
            while self.noted < stride {
                let board = self.walker.pattern().clone();
                if let Some(found) = self.recognize(self.noted, &board).await? {
                    return Ok(Some(found));
                }
                let (outline, corner) = outline(&board);
                self.notes.entry(outline).or_default().push((self.noted, corner, board.digest()));
                self.lab.advance(&mut self.walker, 1).await?;
                self.noted += 1;
            }
            let step = stride.min(generation - self.reached);
            let board = self.lab.advance(&mut self.leaper, step).await?;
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
        let (outline, here) = outline(board);
        for (from, corner, digest) in self.notes.get(&outline).into_iter().flatten() {
            let possible = if *corner == here {
                *digest == board.digest()
            } else {
                self.lab.has_room_for(&(&here - corner))
            };
            if *from < generation
                && (generation - from).is_multiple_of(self.lab.beat())
                && possible
                && let Some(shift) =
                    shift_between(self.lab, &self.lab.after(&self.start, *from).await?, board)?
            {
                return Ok(Some((*from, Motion { period: generation - from, shift })));
            }
        }
        Ok(None)
    }
}

/// What a pattern is, given a generation from which it repeats.
pub(super) async fn identify(
    objects: &mut Objects<'_>,
    start: &Pattern,
    from: u64,
    motion: Motion,
) -> Result<Identity, Error> {
    let lab = objects.lab;
    let from = from.next_multiple_of(lab.beat());
    let board = lab.after(start, from).await?;
    if board.is_empty() {
        let after = lab.first(start, from, async |_, board| Ok(board.is_empty())).await?;
        return Ok(Identity::new(Kind::Dies { after }, Census::default()));
    }
    let motion = least(lab, &board, motion).await?;
    let repeats = async |time, board: &Pattern| {
        let later = lab.advance(&mut lab.resume(board, time)?, motion.period).await?;
        Ok(shift_between(lab, board, &later)?.is_some())
    };
    let after = lab.first(start, from, repeats).await?;
    let motion = halved(lab, &board, motion).await?;
    let kind = match after {
        0 if motion.moves() => Kind::Spaceship(motion),
        0 if motion.period == 1 => Kind::StillLife,
        0 => Kind::Oscillator { period: motion.period },
        after => Kind::Stabilizes { after },
    };
    let parts = objects.take_apart(&board, motion.period.min(1024)).await?;
    Ok(Identity::new(kind, Census::of(objects, &parts.unwrap_or_default()).await?))
}

/// The odd period that a board may have under a rule that alternates, given its shortest even one.
/// The two halves go by different tables, so each generation of one is compared with the other's.
pub(super) async fn halved(lab: &Lab<'_>, board: &Pattern, motion: Motion) -> Result<Motion, Error> {
    if lab.beat() == 1 || motion.period % 4 != 2 || (motion.shift.0 | motion.shift.1) % 2 != 0 {
        return Ok(motion);
    }
    let half = Motion { period: motion.period / 2, shift: (motion.shift.0 / 2, motion.shift.1 / 2) };
    let (mut early, mut late) = (lab.start(board)?, lab.start(board)?);
    lab.advance(&mut late, half.period).await?;
    for _ in 0..half.period {
        if shift_between(lab, &lab.advance(&mut early, 1).await?, &lab.advance(&mut late, 1).await?)?
            != Some(half.shift)
        {
            return Ok(motion);
        }
    }
    Ok(half)
}

/// The shortest period that is a multiple of the beat, which divides any other.
async fn least(lab: &Lab<'_>, board: &Pattern, mut motion: Motion) -> Result<Motion, Error> {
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
            && period.is_multiple_of(lab.beat())
            && let Some(shift) = shift_between(lab, board, &lab.after(board, period).await?)?
        {
            motion = Motion { period, shift };
        }
    }
    Ok(motion)
}
