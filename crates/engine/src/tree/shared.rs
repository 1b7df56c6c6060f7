//! The nodes as several threads see them during a HashLife step.
//!
//! Nothing moves or grows meanwhile. A thread writes a new item in a stretch of the arena that it
//! alone has taken, and then publishes it by swapping it into an empty slot of the table. Every
//! other thread learns its id from that slot or from a memo, so it reads only finished items, which
//! never change. Nothing waits for anything.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::branch::{Branch, Memo};
use super::bucket::{BUCKET, Bucket, BucketSearch, with_bucket_search};
use super::interning::SharedTable;
use super::pool::{HEADROOM, Item, Pool, home};
use super::{Bitmap, Id, Kind, Layers, Nodes};
use crate::bits::bits;
use platform::memory::{HAS_PREFETCH, populate, prefetch};

/// How much of a pool is given its pages at a time, ahead of the threads that fill it.
const POPULATED_BYTES: usize = 2 << 20;

/// A pool of `T`, each of which starts with the `K` that it is found by.
#[derive(Clone, Copy)]
struct SharedPool<'a, T, K> {
    items: *mut T,
    capacity: usize,
    slots: &'a [AtomicU32],
    limit: usize,
    len: &'a AtomicUsize,
    has_one_writer: bool,
    keys: PhantomData<K>,
}

// SAFETY: `items` is borrowed for `'a`, and is used as the module's comment says.
unsafe impl<T: Sync, K> Sync for SharedPool<'_, T, K> {}

impl<T: Item, K: Item> SharedTable<K> for SharedPool<'_, T, K> {
    type Slot = AtomicU32;
    type Length = AtomicUsize;
    const STRETCH: usize = HEADROOM;

    #[inline(always)]
    fn parts(&self) -> (&[AtomicU32], &AtomicUsize, usize) {
        (self.slots, self.len, self.limit)
    }

    #[inline(always)]
    fn has_one_writer(&self) -> bool {
        self.has_one_writer
    }

    #[inline(always)]
    fn holds(&self, index: usize, key: &K) -> bool {
        self.key(index).same(key)
    }

    #[inline(always)]
    unsafe fn write(&self, index: usize, key: Option<&K>) {
        let item = self.item(index);
        // SAFETY: the item is in bounds, and the caller has it to itself. Any bytes are an item.
        unsafe { if let Some(key) = key { item.cast::<K>().write(*key) } else { item.write(T::zeroed()) } }
    }
}

impl<'a, T: Item, K: Item> SharedPool<'a, T, K> {
    fn new(pool: &'a mut Pool<T>, has_one_writer: bool) -> Self {
        const { assert!(size_of::<K>() <= size_of::<T>() && align_of::<K>() <= align_of::<T>()) };
        let (items, slots, len, limit) = pool.parts();
        assert!(
            slots.len().is_power_of_two()
                && slots.len() >= BUCKET
                && limit + HEADROOM <= items.len().min(slots.len())
        );
        // SAFETY: the length is borrowed exclusively for `'a`, and a `usize` is aligned as its atomic is.
        let len = unsafe { AtomicUsize::from_ptr(len) };
        Self {
            capacity: items.len(),
            items: items.as_mut_ptr(),
            slots,
            limit,
            len,
            has_one_writer,
            keys: PhantomData,
        }
    }

    #[inline(always)]
    fn item(&self, index: usize) -> *mut T {
        assert!(index < self.capacity);
        self.items.wrapping_add(index)
    }

    #[inline(always)]
    fn key(&self, index: usize) -> &'a K {
        // SAFETY: in bounds and aligned, any bytes are a `K`, and a published key is never written.
        unsafe { &*self.item(index).cast() }
    }

    #[inline(always)]
    fn prefetch(&self, index: usize) {
        prefetch(self.items.wrapping_add(index));
    }

    /// Has the system provide the pages that come next. `ready` is the number of items that have theirs.
    fn populate_ahead(&self, ready: &mut usize) {
        let (len, piece) = (self.len.load(Relaxed), POPULATED_BYTES / size_of::<T>());
        let wanted = self.capacity.min(len + piece);
        if len > piece && *ready < wanted {
            let first = len.max(*ready);
            *ready = self.capacity.min(first + piece);
            populate(self.items.wrapping_add(first).cast(), ready.saturating_sub(first) * size_of::<T>());
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        // SAFETY: a home is the start of a whole bucket of the table.
        unsafe { &*self.slots.as_ptr().add(home(hash, self.slots.len())).cast() }
    }

    /// Interns the keys that are not blank. Each pass starts the loads that the next one needs, so
    /// the cache misses overlap. Until it comes to the new keys, no jump depends on what is loaded.
    #[inline(always)]
    fn intern_all(
        self,
        buckets: impl BucketSearch,
        kind: Kind,
        keys: &[K],
        ids: &mut [Id],
        own: &mut ThreadState,
    ) -> Option<()> {
        let (ids, mask) = (&mut ids[..keys.len()], self.slots.len() as u32 - 1);
        if own.searches.len() < keys.len() {
            own.searches.resize(keys.len(), Search::default());
        }
        let mut count = 0;
        for (at, key) in keys.iter().enumerate() {
            let hash = key.hash();
            if HAS_PREFETCH {
                prefetch(self.bucket(hash));
            }
            // SAFETY: `count` is at most `at`.
            unsafe { *own.searches.get_unchecked_mut(count) = Search { hash, at } };
            count += usize::from(!key.is_blank());
        }
        let searches = &mut own.searches[..count];
        // Without a prefetch, only as many misses overlap as the processor can look ahead. So loads get short loops.
        if !HAS_PREFETCH {
            black_box(searches.iter().fold(0, |all, search| all ^ self.bucket(search.hash)[0].load(Relaxed)));
        }
        for &Search { hash, at } in &*searches {
            let index = buckets.index_with_tag(self.bucket(hash), hash as u32 & !mask, mask);
            if HAS_PREFETCH {
                self.prefetch(index as usize);
            }
            // SAFETY: `at` is a position among the keys, and there are as many ids.
            unsafe { *ids.get_unchecked_mut(at) = Id::new(kind, index) };
        }
        if !HAS_PREFETCH {
            // SAFETY: as above. An id is that of a published item or of item 0, whose key starts with a number.
            let first_word = |search: &Search| unsafe {
                *self.items.add(ids.get_unchecked(search.at).index()).cast::<u32>()
            };
            black_box(searches.iter().fold(0, |all, search| all ^ first_word(search)));
        }
        for searches in searches.chunks(u64::BITS as usize) {
            let mut new = 0u64;
            for search in searches.iter().rev() {
                // SAFETY: as above. A slot holds the index of a published item, or 0.
                let is_found = unsafe {
                    let candidate: &K = &*self.items.add(ids.get_unchecked(search.at).index()).cast();
                    candidate.same(keys.get_unchecked(search.at))
                };
                new = 2 * new + u64::from(!is_found);
            }
            for Search { hash, at } in bits(new).map(|number| searches[number]) {
                let first = home(hash, self.slots.len())
                    + buckets.others_before(self.bucket(hash), hash as u32 & !mask, mask);
                ids[at] =
                    Id::new(kind, self.intern(&keys[at], hash, first, &mut own.stretches[kind as usize])?);
            }
        }
        Some(())
    }

    /// With the best instructions that the processor has.
    #[inline(always)]
    fn intern_quickly(self, kind: Kind, keys: &[K], ids: &mut [Id], own: &mut ThreadState) -> Option<()> {
        with_bucket_search!(buckets => self.intern_all(buckets, kind, keys, ids, own))
    }
}

/// The nodes, for any number of threads.
#[derive(Clone, Copy)]
pub struct SharedNodes<'a> {
    branches: SharedPool<'a, Branch, [Id; 4]>,
    layered: SharedPool<'a, Layers, Layers>,
    bitmaps: SharedPool<'a, Bitmap, Bitmap>,
}

impl<'a> SharedNodes<'a> {
    /// For at most so many threads. The store must be tidy and have room.
    pub fn new(nodes: &'a mut Nodes, threads: usize) -> Self {
        Self {
            branches: SharedPool::new(&mut nodes.branches, threads == 1),
            layered: SharedPool::new(&mut nodes.layered, threads == 1),
            bitmaps: SharedPool::new(&mut nodes.bitmaps, threads == 1),
        }
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        *self.branches.key(id.index())
    }

    #[inline(always)]
    pub fn planes(&self, leaf: Id) -> Layers {
        if leaf.is_layered() { *self.layered.key(leaf.index()) } else { leaf.as_only_plane() }
    }

    #[inline(always)]
    pub fn bitmap(&self, id: Id) -> &'a Bitmap {
        self.bitmaps.key(id.index())
    }

    #[inline(always)]
    pub fn prefetch_branch(&self, id: Id) {
        self.branches.prefetch(id.index());
    }

    /// Starts loading a bitmap, or the list of a leaf's planes.
    #[inline(always)]
    pub fn prefetch_leaf(&self, id: Id) {
        if id.is_layered() { self.layered.prefetch(id.index()) } else { self.bitmaps.prefetch(id.index()) }
    }

    #[inline(always)]
    fn memo_cell(&self, id: Id) -> &AtomicU64 {
        // SAFETY: in bounds and aligned, and a published branch's memo is used only through here.
        unsafe { AtomicU64::from_ptr((&raw mut (*self.branches.item(id.index())).memo).cast()) }
    }

    #[inline(always)]
    pub fn memo(&self, id: Id) -> Memo {
        bytemuck::cast(self.memo_cell(id).load(Acquire))
    }

    #[inline(always)]
    pub fn set_memo(&self, id: Id, memo: Memo) {
        self.memo_cell(id).store(bytemuck::cast(memo), Release);
    }

    /// Replaces a memo that was just read, unless another thread has changed it.
    #[inline(always)]
    pub fn swap_memo(&self, id: Id, old: Memo, new: Memo) -> bool {
        if self.branches.has_one_writer {
            self.set_memo(id, new);
            return true;
        }
        self.memo_cell(id).compare_exchange(bytemuck::cast(old), bytemuck::cast(new), AcqRel, Relaxed).is_ok()
    }
}

/// The unused items that one thread has taken from each pool, and its scratch space.
#[derive(Default)]
struct ThreadState {
    /// By [`Kind`].
    stretches: [Range<usize>; 3],
    /// Also by kind: how many items this thread has had pages provided for.
    populated: [usize; 3],
    searches: Vec<Search>,
}

/// A key that is being looked for.
#[derive(Clone, Copy, Default)]
struct Search {
    hash: u64,
    /// Its position among the keys.
    at: usize,
}

/// Finds or adds nodes on behalf of one thread.
///
/// Each method writes the id of every key that is not blank to the same position of `ids`, and
/// gives `None` if the store is full.
pub struct Interner<'a> {
    nodes: SharedNodes<'a>,
    own: ThreadState,
}

impl<'a> Interner<'a> {
    pub fn new(nodes: SharedNodes<'a>) -> Self {
        Self { nodes, own: ThreadState::default() }
    }

    /// Spares the other threads the wait for new pages, which is up to a fifth of their time.
    pub fn populate_ahead(&mut self) {
        let [branches, layered, bitmaps] = &mut self.own.populated;
        self.nodes.branches.populate_ahead(branches);
        self.nodes.layered.populate_ahead(layered);
        self.nodes.bitmaps.populate_ahead(bitmaps);
    }

    #[inline(never)]
    pub fn branches(&mut self, quads: &[[Id; 4]], ids: &mut [Id]) -> Option<()> {
        self.nodes.branches.intern_quickly(Kind::Branch, quads, ids, &mut self.own)
    }

    pub fn layered(&mut self, planes: &[Layers], ids: &mut [Id]) -> Option<()> {
        self.nodes.layered.intern_quickly(Kind::Layered, planes, ids, &mut self.own)
    }

    pub fn bitmaps(&mut self, bitmaps: &[Bitmap], ids: &mut [Id]) -> Option<()> {
        self.nodes.bitmaps.intern_quickly(Kind::Bitmap, bitmaps, ids, &mut self.own)
    }
}

impl Drop for Interner<'_> {
    fn drop(&mut self) {
        let [branches, layered, bitmaps] = &self.own.stretches;
        self.nodes.branches.give_back(branches);
        self.nodes.layered.give_back(layered);
        self.nodes.bitmaps.give_back(bitmaps);
    }
}
