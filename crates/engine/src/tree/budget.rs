//! The nodes' memory: how much they hold, how much they may, and growing within that.
//!
//! Growth and collection leave work undone, which [`Nodes::tidy`] does in slices. A store with none
//! left is *tidy*, and only then can nodes be made.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;

use super::pool::Storage;
use super::{Fault, Nodes};

impl Nodes {
    pub(super) fn pools(&mut self) -> [&mut dyn Storage; 3] {
        [&mut self.branches, &mut self.layered, &mut self.bitmaps]
    }

    /// How many distinct bitmaps all the trees have, with those not yet collected.
    pub fn bitmap_count(&self) -> usize {
        self.bitmaps.len()
    }

    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.layered.bytes() + self.bitmaps.bytes()
    }

    /// The part of the budget that nodes may use.
    pub fn allowance(&self) -> usize {
        self.budget.saturating_sub(self.leased.load(Ordering::Relaxed))
    }

    /// Makes room in every pool. The store must be tidied afterwards.
    pub fn grow(&mut self) -> Result<(), Fault> {
        for pool in 0..3 {
            let spare = self.allowance().saturating_sub(self.bytes());
            // Memory that the system refuses is as absent as memory past the budget.
            if !self.pools()[pool].grow(spare).unwrap_or(false) {
                return Err(Fault::Full);
            }
        }
        Ok(())
    }

    /// Does about a millisecond of any collection or indexing under way. False once there is none.
    pub fn tidy(&mut self) -> bool {
        self.tidy_with(NonZeroUsize::MIN)
    }

    /// As [`Nodes::tidy`], sharing out what it can.
    pub fn tidy_with(&mut self, threads: NonZeroUsize) -> bool {
        self.collect_some() || self.pools().into_iter().any(|pool| pool.index(threads))
    }
}
