//! A set of distinct items, numbered in order of arrival.
//!
//! Items lie in an arena, so those made together stay together in the cache. An open-addressed
//! table of 32-bit slots finds them. A slot holds an index and, in the bits that the index does not
//! need, part of the hash, so a probe rarely touches an item that is not the one wanted.
//! Item 0 is all zeros and is not in the table.

use std::io;

use bytemuck::Pod;

use super::{Arena, Id};

/// The most items that may be added between two checks of [`Pool::has_room`].
const HEADROOM: usize = 64;
const MIN_CAPACITY: usize = 4 * HEADROOM;

/// Something that a pool can hold.
pub trait Item: Pod {
    /// A hash of the part that [`Item::same`] compares.
    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;
}

/// Mixes two words by folding their 128-bit product.
#[inline(always)]
pub fn fold(a: u64, b: u64) -> u64 {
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
    /// The items below this are in the table.
    indexed: usize,
    /// The length at which the pool must grow.
    limit: usize,
}

impl<T: Item> Pool<T> {
    /// A pool with no memory, which must grow before it is used.
    pub fn new() -> Self {
        Self { items: Arena::default(), len: 1, slots: Arena::default(), indexed: 1, limit: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn index_mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// Starts loading the slot at which a look-up will begin.
    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        self.slots.prefetch(self.home(hash));
    }

    /// Starts loading the item that a look-up will most likely compare.
    #[inline(always)]
    pub fn prefetch_match(&self, hash: u64) {
        self.items.prefetch((self.slots[self.home(hash)] & self.index_mask()) as usize);
    }

    /// The index of the item, which is added if it is new. The pool must have room and be indexed.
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
                (self.len, self.indexed) = (index + 1, index + 1);
                return index as u32;
            }
            if slot & !mask == tag && self.items[(slot & mask) as usize].same(item) {
                return slot & mask;
            }
            at = (at + 1) & mask as usize;
        }
    }

    /// Enters up to `count` items into a new table.
    fn index_some(&mut self, count: usize) {
        const BATCH: usize = 32;
        let end = self.len.min(self.indexed + count);
        let mask = self.index_mask();
        for first in (self.indexed..end).step_by(BATCH) {
            let batch = first..end.min(first + BATCH);
            let mut hashes = [0; BATCH];
            for (hash, item) in hashes.iter_mut().zip(&self.items[batch.clone()]) {
                *hash = item.hash();
                self.prefetch_slot(*hash);
            }
            for (index, hash) in batch.zip(hashes) {
                let mut at = self.home(hash);
                while self.slots[at] != 0 {
                    at = (at + 1) & mask as usize;
                }
                self.slots[at] = hash as u32 & !mask | index as u32;
            }
        }
        self.indexed = end;
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len < self.limit
    }

    fn drop_table(&mut self) {
        (self.slots, self.indexed, self.limit) = (Arena::default(), 1, 0);
    }
}

/// What the store does to every pool alike.
pub trait Storage {
    /// The memory held.
    fn bytes(&self) -> usize;
    /// Makes room if there is none, with at most `spare` more bytes. False if that is too little.
    fn grow(&mut self, spare: usize) -> io::Result<bool>;
    /// Does a slice of the indexing that growth has left. False if there was none.
    fn index(&mut self) -> bool;
    /// Keeps the first `len` items, which may have moved, and frees the other memory.
    fn truncate(&mut self, len: usize);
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
        // A table is at most half full, or three quarters if memory is short.
        let choices = [2, 3].map(|quarters| (quarters, (4 * least).div_ceil(quarters).next_power_of_two()));
        let fits =
            |&(_, slots): &(usize, usize)| cost(least, slots) <= allowed && least >> Id::INDEX_BITS == 0;
        let Some((quarters, slots)) = choices.into_iter().find(fits) else { return Ok(false) };

        // Taking only part of what is left leaves the other pools room to grow.
        let share = (allowed - cost(least, slots)) / 4 / size_of::<T>();
        let wanted = self.len + (self.len / 4).max(self.len.min(1 << 16));
        let capacity = wanted.clamp(least, least + share).min(1 << Id::INDEX_BITS);
        self.items.resize(capacity)?;
        if slots != self.slots.len() {
            self.drop_table();
            self.slots.resize(slots)?;
        }
        self.limit = capacity.min(slots / 4 * quarters) - HEADROOM;
        Ok(true)
    }

    fn index(&mut self) -> bool {
        let pending = self.indexed < self.len && !self.slots.is_empty();
        if pending {
            self.index_some(1 << 15);
        }
        pending
    }

    fn truncate(&mut self, len: usize) {
        self.len = len;
        self.drop_table();
        // If the system will not take the memory back, it stays ours and stays counted.
        let _ = self.items.resize(len.min(self.items.len()));
    }
}
