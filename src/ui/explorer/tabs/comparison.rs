//! Two tabs that are compared: their views are the same, and their steps can be linked.
//!
//! The current tab leads. The other is sent to the matching generation, and until it is there both go on showing the
//! last pair that matched. So what is seen side by side always belongs together.

use std::time::Duration;

use super::difference::Difference;
use crate::ui::explorer::ExplorerState;
use engine::Snapshot;
use engine::life::{Coord, Count, Generations};

/// A frame waits this long for the follower, so that a quick one is never a frame late.
const FOLLOWER_TIMEOUT: Duration = Duration::from_millis(4);

pub(super) struct Comparison {
    /// The left tab and the right one.
    pub(super) ids: [u64; 2],
    pub(super) is_split: bool,
    pub(super) shows_difference: bool,
    pub(super) difference: Difference,
    link: Option<StepLink>,
}

#[derive(Default)]
struct StepLink {
    /// How many generations the right tab is ahead, once that has been measured.
    lead: Option<Coord>,
    /// Each tab's count of patterns opened and the edition of its start. If those change, its generations may
    /// have been renumbered.
    numberings: [(u64, u64); 2],
    /// The leader's board and revision that the follower has been sent after, and which tab the leader was.
    awaited: Option<(Snapshot, u64, usize)>,
    /// The generation that the follower was last sent to.
    sent: Option<Generations>,
}

impl Comparison {
    pub(super) fn new(ids: [u64; 2]) -> Self {
        Self { ids, is_split: false, shows_difference: false, difference: Difference::default(), link: None }
    }

    pub(super) fn is_linked_to(&self, id: u64) -> bool {
        self.link.is_some() && self.ids.contains(&id)
    }

    pub(super) fn toggle_link(&mut self) {
        self.link = if self.link.is_some() { None } else { Some(StepLink::default()) };
    }

    /// `leader` is 0 if the left tab leads, and 1 if the right one does.
    pub(super) fn keep_in_step(&mut self, mut states: [&mut ExplorerState; 2], leader: usize) {
        let is_waiting = self.link.as_mut().is_some_and(|link| link.update(&mut states, leader));
        if !is_waiting {
            states.into_iter().for_each(|state| state.held_back = None);
        }
    }
}

impl StepLink {
    /// Returns whether the boards are held back.
    fn update(&mut self, states: &mut [&mut ExplorerState; 2], leader: usize) -> bool {
        let follower = 1 - leader;
        let generation =
            |state: &ExplorerState| Coord::from(state.status.snapshot.generation().count().clone());
        let numberings = states.each_ref().map(|state| (state.opened, state.status.origin_edition));
        if numberings != self.numberings {
            *self = Self { numberings, ..Self::default() };
        }
        if self.lead.is_none() && states.iter().all(|state| state.status.caught_up && !state.arriving) {
            self.lead = Some(generation(states[1]) - generation(states[0]));
        }
        let Some(lead) = &self.lead else { return false };
        if self.awaited.take_if(|awaited| awaited.2 != leader).is_some() {
            self.sent = None;
        }
        let wanted = generation(states[leader]) + if leader == 0 { lead.clone() } else { -lead };
        let wanted = Generations::from(Count::try_from(wanted).unwrap_or_default());
        let is_there =
            *states[follower].status.snapshot.generation() == wanted || self.sent.as_ref() == Some(&wanted);
        if self.awaited.is_none() && !is_there {
            states[follower].runner.scrub_to(wanted.clone());
            states[follower].runner.catch_up(FOLLOWER_TIMEOUT);
            states[follower].refresh();
            self.sent = Some(wanted);
            self.awaited =
                Some((states[leader].status.snapshot.clone(), states[leader].status.revision, leader));
        }
        if self.awaited.is_none() {
            self.sent.take_if(|sent| sent == states[follower].status.snapshot.generation());
            return false;
        }
        if !states[follower].status.is_busy()
            && let Some((board, revision, _)) = self.awaited.take()
        {
            states[leader].held_back = Some((board, revision));
            states[follower].held_back =
                Some((states[follower].status.snapshot.clone(), states[follower].status.revision));
        }
        true
    }
}
