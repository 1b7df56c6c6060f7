//! A set of distinct items, numbered in order of arrival.
//!
//! Items lie in an arena, so those made together stay together in the cache. An open-addressed
//! table of 32-bit slots finds them. A slot holds an index and, in the bits that the index does not
//! need, part of the hash, so a probe rarely touches an item that is not the one wanted.
//! Item 0 is blank, as are any that a thread took and did not use. No blank item is in the table.

use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use bytemuck::Pod;

use super::bucket::{BUCKET, BucketSearch, with_bucket_search};
use super::{Arena, Id};
use platform::memory::{HAS_PREFETCH, populate, prefetch};

/// The most items that may be added between two checks of [`Pool::has_room`].
pub const HEADROOM: usize = 64;
/// In slots.
const SMALL_TABLE: usize = 1 << 22;
/// In bytes. Providing the pages of a larger table at once would hold the store for too long.
const MAX_POPULATED_TABLE: usize = 64 << 20;
const MIN_CAPACITY: usize = 4 * HEADROOM;

/// Something that a pool can hold.
pub trait Item: Pod + Sync {
    /// A hash of the part that [`Item::same`] compares.
    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;

    #[inline(always)]
    fn is_blank(&self) -> bool {
        self.same(&Self::zeroed())
    }
}

/// The slot, among a power of two, at which the search for a hash begins.
#[inline(always)]
pub fn home(hash: u64, slots: usize) -> usize {
    (hash >> 32) as usize & (slots - BUCKET)
}

/// Mixes two words by folding their 128-bit product.
#[inline(always)]
pub fn fold(a: u64, b: u64) -> u64 {
    if cfg!(target_family = "wasm") {
        // A browser has no such product, so two shorter ones take its place.
        let mixed =
            (a.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32) ^ b).wrapping_mul(0xca5a_8263_9512_1157);
        return mixed ^ mixed >> 32;
    }
    let product = u128::from(a) * u128::from(b);
    (product >> 64) as u64 ^ product as u64
}

impl Item for [Id; 4] {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [low, high]: [u64; 2] = bytemuck::cast(*self);
        fold(low ^ 0xe3a1_5c97_d40b_6f29, high ^ 0xc6f2_9b1d_f85e_a473).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        bytemuck::cast::<_, u128>(*self) == bytemuck::cast::<_, u128>(*other)
    }
}

pub struct Pool<T> {
    pub items: Arena<T>,
    len: usize,
    slots: Arena<u32>,
    /// The items that are still to be entered in a new table.
    unindexed: Range<usize>,
    /// The length at which the pool must grow.
    limit: usize,
    /// The next table has no fewer slots, to save making a larger one soon after.
    least_slots: usize,
}

impl<T: Item> Pool<T> {
    /// A pool with no memory, which must grow before it is used.
    pub fn new() -> Self {
        let (items, slots) = Default::default();
        Self { items, len: 1, slots, unindexed: 0..0, limit: 0, least_slots: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        home(hash, self.slots.len())
    }

    #[inline(always)]
    fn index_mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// The items, the table, the length and its limit. The pool must be indexed.
    pub fn parts(&mut self) -> (&mut [T], &[AtomicU32], &mut usize, usize) {
        (&mut self.items, self.slots.atomics(), &mut self.len, self.limit)
    }

    /// The index of the item, which is added if it is new. The pool must have room and be indexed.
    ///
    /// [`shared`](super::shared) searches the same table for several threads. This one has the pool to
    /// itself, and so needs no atomic swap, no stretch of its own and no way to fail.
    #[inline(always)]
    pub fn intern(&mut self, item: &T, hash: u64) -> u32 {
        let mask = self.index_mask();
        let tag = hash as u32 & !mask;
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                let index = self.len;
                self.items[index] = *item;
                self.slots[at] = tag | index as u32;
                self.len += 1;
                return index as u32;
            }
            if slot & !mask == tag && self.items[(slot & mask) as usize].same(item) {
                return slot & mask;
            }
            at = (at + 1) & mask as usize;
        }
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len < self.limit
    }

    fn drop_table(&mut self) {
        self.slots = Arena::default();
        self.unindexed = 1..self.len;
        self.limit = 0;
    }
}

/// Enters distinct items, numbered from `first`, into a table. Unless `is_alone`, other threads may be filling it.
#[inline(always)]
fn enter<T: Item>(
    buckets: impl BucketSearch,
    slots: &[AtomicU32],
    first: usize,
    items: &[T],
    is_alone: bool,
) {
    /// How many items ahead a bucket is asked for.
    const LEAD: usize = 32;
    let mask = slots.len() - 1;
    let mut hashes = [0; LEAD];
    for ahead in 0..items.len() + LEAD {
        if let Some(number) = ahead.checked_sub(LEAD).filter(|&number| !items[number].is_blank()) {
            let hash = hashes[ahead % LEAD];
            let (home, entry) =
                (home(hash, slots.len()), hash as u32 & !(mask as u32) | (first + number) as u32);
            // A bucket fills from its start, and no slot has all bits set.
            let mut at = home + buckets.others_before(&slots.as_chunks().0[home / BUCKET], !0, 0);
            if is_alone && at < home + BUCKET {
                slots[at].store(entry, Relaxed);
            } else {
                while slots[at & mask].compare_exchange(0, entry, Relaxed, Relaxed).is_err() {
                    at += 1;
                }
            }
        }
        if let Some(item) = items.get(ahead) {
            hashes[ahead % LEAD] = item.hash();
            if HAS_PREFETCH {
                prefetch(&slots[home(hashes[ahead % LEAD], slots.len())]);
            } else if ahead % LEAD == LEAD - 1 {
                hashes.iter().for_each(|&hash| prefetch(&slots[home(hash, slots.len())]));
            }
        }
    }
}

/// What the store does to every pool alike.
pub trait Storage {
    /// The memory held.
    fn bytes(&self) -> usize;
    /// Makes room if there is none, with at most `spare` more bytes. False if that is too little.
    fn grow(&mut self, spare: usize) -> io::Result<bool>;
    /// Does a slice of the indexing that growth has left. False if there was none.
    fn index(&mut self, threads: NonZeroUsize) -> bool;
    /// Keeps the first `len` items, which may have moved, and frees the others' memory. The table
    /// starts again, at its present size if `will_refill`.
    fn truncate(&mut self, len: usize, will_refill: bool);
}

impl<T: Item> Storage for Pool<T> {
    fn bytes(&self) -> usize {
        size_of_val(&*self.items) + size_of_val(&*self.slots)
    }

    fn grow(&mut self, spare: usize) -> io::Result<bool> {
        if self.has_room() {
            return Ok(true);
        }
        let least = (self.len + 2 * HEADROOM).max(MIN_CAPACITY).max(self.items.len());
        let allowed = self.bytes() + spare;
        let cost = |capacity: usize, slots: usize| capacity * size_of::<T>() + slots * size_of::<u32>();
        // A table is at most 13/16 full, or 14/16 if memory is short. While it is small beside the budget, it skips
        // every other size, which saves most of the indexing.
        let slots_for = |sixteenths: usize| (16 * least).div_ceil(sixteenths).next_power_of_two();
        let is_small = slots_for(13) < SMALL_TABLE.min(allowed / 256);
        let roomy = if is_small { slots_for(13) << (slots_for(13).ilog2() % 2) } else { slots_for(13) };
        let choices = [(13, roomy.max(self.least_slots)), (14, slots_for(14))];
        let fits =
            |&(_, slots): &(usize, usize)| cost(least, slots) <= allowed && least >> Id::INDEX_BITS == 0;
        let Some((sixteenths, slots)) = choices.into_iter().find(fits) else { return Ok(false) };

        // Taking only part of what is left leaves the other pools room to grow.
        let share = (allowed - cost(least, slots)) / 4 / size_of::<T>();
        let wanted = self.len + (self.len / 4).max(self.len.min(1 << 16));
        let capacity = wanted.clamp(least, least + share).min(1 << Id::INDEX_BITS);
        self.items.resize(capacity)?;
        if slots != self.slots.len() {
            self.drop_table();
            self.slots.resize(slots)?;
        }
        self.limit = capacity.min(slots / 16 * sixteenths) - HEADROOM;
        Ok(true)
    }

    fn index(&mut self, threads: NonZeroUsize) -> bool {
        const SLICE: usize = 1 << 16;
        const PART: usize = 1 << 12;
        if self.unindexed.is_empty() || self.slots.is_empty() {
            return false;
        }
        let active = if self.unindexed.len() > SLICE { threads.get() } else { 1 };
        let is_new = self.unindexed.start == 1;
        let next = AtomicUsize::new(self.unindexed.start);
        self.unindexed.start = self.unindexed.end.min(self.unindexed.start + active * SLICE);
        let (items, slots) = (&self.items[..self.unindexed.start], self.slots.atomics());
        platform::threads::share(threads, active, &|thread| {
            // Otherwise the threads would wait for the same new pages.
            if is_new && active > 1 && size_of_val(slots) <= MAX_POPULATED_TABLE {
                let share = slots.len() / active;
                populate(slots[thread * share..].as_ptr().cast(), share * size_of::<u32>());
            }
            while let first = next.fetch_add(PART, Relaxed)
                && first < items.len()
            {
                let part = &items[first..items.len().min(first + PART)];
                with_bucket_search!(buckets => enter(buckets, slots, first, part, active == 1));
            }
        });
        true
    }

    fn truncate(&mut self, len: usize, will_refill: bool) {
        self.least_slots =
            if will_refill { self.slots.len().min((2 * self.len).next_power_of_two()) } else { 0 };
        self.len = len;
        self.drop_table();
        // If the system will not take the memory back, it stays ours and stays counted.
        let _ = self.items.resize(len.min(self.items.len()));
    }
}
