//! Going to another generation of the run, in either direction.

use dashu_int::ops::BitTest;

use super::History;
use crate::distance;
use engine::life::{Count, Generations};
use engine::{Control, Error};

/// A rewind leaves waypoints before its target, up to 2 to this power times the distance rewound.
const REWIND_STOPS: usize = 16;
/// A jump stops about 2 to this power times on the way, and this many times more in the first leg.
const JUMP_STOPS: usize = 4;

/// Why the board is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Run,
    Step,
    /// To a generation that the user named.
    Jump,
    /// Following a drag along the timeline. If interrupted, it stays as near as it got.
    Scrub,
}

impl History {
    /// Goes to a generation, or to the start if that is later.
    ///
    /// After an error the board is as far as it got, except that a rewind that is no scrub stays where
    /// it was. `on_leg` is told the shares of the way at which each leg starts and ends, and is given
    /// the history if its board is one to show.
    pub(crate) async fn travel(
        &mut self,
        target: &Generations,
        kind: MoveKind,
        control: &Control,
        mut on_leg: impl FnMut(Option<&Self>, [f32; 2]),
    ) -> Result<(), Error> {
        let mut before = self.universe.snapshot();
        let target = target.max(self.start()).clone();
        let rewinds = &target < before.generation();
        let label = match kind {
            MoveKind::Run if !rewinds => "run",
            MoveKind::Step if !rewinds => "step",
            MoveKind::Jump | MoveKind::Scrub => "jump",
            MoveKind::Run | MoveKind::Step => "rewind",
        };
        let mut tries = 0;
        loop {
            let outcome = self.approach(&target, kind, control, &mut on_leg).await;
            if outcome.is_err() && rewinds && kind != MoveKind::Scrub {
                self.universe.restore(&before);
            }
            self.moved(label, &before);
            let Err(error) = outcome else {
                self.thin_if_memory_is_low();
                return Ok(());
            };
            before = self.universe.snapshot();
            self.recover_from(error.clone(), &mut tries)?;
            if &target < self.start() {
                return Err(error);
            }
        }
    }

    async fn approach(
        &mut self,
        target: &Generations,
        kind: MoveKind,
        control: &Control,
        on_leg: &mut impl FnMut(Option<&Self>, [f32; 2]),
    ) -> Result<(), Error> {
        let present = self.universe.generation().clone();
        let rewinds = target < &present;
        if let Some(nearest) = self.timeline.nearest(target)
            && (rewinds || nearest.generation() > &present)
        {
            self.universe.restore(nearest);
        }
        let from = self.universe.generation().clone();
        let length = distance(&from, target);
        let stops = match kind {
            MoveKind::Run | MoveKind::Step if rewinds => rewind_stops(&length, &distance(&present, target)),
            MoveKind::Jump => jump_stops(&length),
            _ => Vec::new(),
        };
        let share = |part: &Count| ((part << 16) / (&length + 1u8)).to_f32().value() / 65_536.0;
        let mut done = Count::ZERO;
        for stop in stops.into_iter().chain([length.clone()]) {
            on_leg((!rewinds && done != Count::ZERO).then_some(self), [share(&done), share(&stop)]);
            let outcome = self.universe.advance_async((&stop - &done).into(), control).await;
            self.timeline.pass(self.universe.snapshot());
            outcome?;
            done = stop;
        }
        Ok(())
    }
}

/// Stops that halve the way left, down to one stride. With them, each further stride back costs only a
/// logarithmic number of strides forward on average.
fn rewind_stops(length: &Count, stride: &Count) -> Vec<Count> {
    let remaining = (0..=REWIND_STOPS).rev().map(|doublings| stride << doublings);
    remaining.filter(|left| left < length).map(|left| length - left).collect()
}

/// Stops a power of two apart, which suits HashLife. The first are closer, so that a slow jump soon shows something.
fn jump_stops(length: &Count) -> Vec<Count> {
    let leg = Count::ONE << length.bit_len().saturating_sub(JUMP_STOPS + 1).max(8);
    let early = (1..=JUMP_STOPS).rev().map(|halvings| &leg >> halvings);
    early.chain((1u32..).map(|legs| &leg * legs)).take_while(|stop| stop < length).collect()
}
