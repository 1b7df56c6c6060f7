//! Going to another generation of the run, in either direction.

use dashu_int::ops::BitTest;

use super::History;
use crate::distance;
use engine::life::{Count, Generations};
use engine::{Control, Error};

/// Rewinding leaves waypoints up to 2 to this power of its own strides before its target.
const TRAIL: usize = 16;
/// A jump stops about 2 to this power times on the way, and this many times more in the first leg.
const JUMP_STOPS: usize = 4;

/// Why the board is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trip {
    Run,
    Step,
    /// To a generation that the user named.
    Jump,
    /// After the pointer, where somewhere near is better than nowhere.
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
        trip: Trip,
        control: &Control,
        mut on_leg: impl FnMut(Option<&Self>, [f32; 2]),
    ) -> Result<(), Error> {
        let (mut before, target) = (self.universe.snapshot(), target.max(self.start()).clone());
        let rewinds = &target < before.generation();
        let label = match trip {
            Trip::Run if !rewinds => "run",
            Trip::Step if !rewinds => "step",
            Trip::Jump | Trip::Scrub => "jump",
            Trip::Run | Trip::Step => "rewind",
        };
        let mut tries = 0;
        loop {
            let outcome = self.approach(&target, trip, control, &mut on_leg).await;
            if outcome.is_err() && rewinds && trip != Trip::Scrub {
                self.universe.restore(&before);
            }
            self.moved(label, &before);
            let Err(error) = outcome else {
                self.relieve_pressure();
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
        trip: Trip,
        control: &Control,
        on_leg: &mut impl FnMut(Option<&Self>, [f32; 2]),
    ) -> Result<(), Error> {
        let present = self.universe.generation().clone();
        let rewinds = target < &present;
        if let Some(nearest) =
            self.timeline.nearest(target).filter(|near| rewinds || near.generation() > &present)
        {
            self.universe.restore(nearest);
        }
        let from = self.universe.generation().clone();
        let way = distance(&from, target);
        let stops = match trip {
            Trip::Run | Trip::Step if rewinds => trail(&way, &distance(&present, target)),
            Trip::Jump => jump_stops(&way),
            _ => Vec::new(),
        };
        let share = |part: &Count| ((part << 16) / (&way + 1u8)).to_f32().value() / 65_536.0;
        let mut done = Count::ZERO;
        for stop in stops.into_iter().chain([way.clone()]) {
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
fn trail(way: &Count, stride: &Count) -> Vec<Count> {
    (0..=TRAIL)
        .rev()
        .map(|doublings| stride << doublings)
        .filter(|left| left < way)
        .map(|left| way - left)
        .collect()
}

/// Stops a power of two apart, which suits HashLife. The first are closer, so that a slow jump soon shows something.
fn jump_stops(way: &Count) -> Vec<Count> {
    let leg = Count::ONE << way.bit_len().saturating_sub(JUMP_STOPS + 1).max(8);
    let early = (1..=JUMP_STOPS).rev().map(|halvings| &leg >> halvings);
    early.chain((1u32..).map(|legs| &leg * legs)).take_while(|stop| stop < way).collect()
}
