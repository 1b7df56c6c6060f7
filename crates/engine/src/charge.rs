//! Counting a list that grows a little at a time towards a store's budget.

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;

use super::store::Lease;
use super::{Error, Store};

/// The store is asked once for this many bytes.
const STEP: usize = 64 << 10;

/// Memory outside a store that counts towards its budget, until the last clone is dropped.
#[derive(Clone, Default)]
pub struct Charge {
    bytes: usize,
    lease: Option<Arc<Mutex<Lease>>>,
}

impl Charge {
    /// Counts more bytes, if the budget has room for them.
    pub fn add(&mut self, bytes: usize, store: &Store) -> Result<(), Error> {
        let total = self.bytes + bytes;
        if total / STEP > self.bytes / STEP {
            let lease = self.lease.get_or_insert_with(|| Arc::new(Mutex::new(store.lease())));
            lease.lock().resize(total)?;
        }
        self.bytes = total;
        Ok(())
    }
}

impl fmt::Debug for Charge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Charge").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
