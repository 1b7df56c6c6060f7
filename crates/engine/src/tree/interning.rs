//! How several threads add items to one table without a lock.
//!
//! The steps are written against a trait, so that the test can run them on loom's atomics. Loom tries every order in
//! which the threads' steps can happen, and fails if an item could be read and written at once.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Release};

/// The standard library's atomic numbers, or loom's.
pub trait Atomic<T> {
    fn read(&self, order: Ordering) -> T;
    fn set(&self, new: T, order: Ordering);
    fn replace_if(&self, old: T, new: T, success: Ordering, failure: Ordering) -> Result<T, T>;
}

macro_rules! impl_atomic {
    ($($atomic:ty: $number:ty),*) => {$(
        impl Atomic<$number> for $atomic {
            #[inline(always)]
            fn read(&self, order: Ordering) -> $number {
                self.load(order)
            }

            #[inline(always)]
            fn set(&self, new: $number, order: Ordering) {
                self.store(new, order)
            }

            #[inline(always)]
            fn replace_if(&self, old: $number, new: $number, success: Ordering, failure: Ordering) -> Result<$number, $number> {
                self.compare_exchange(old, new, success, failure)
            }
        }
    )*};
}

impl_atomic!(std::sync::atomic::AtomicU32: u32, std::sync::atomic::AtomicUsize: usize);

/// An array of items, and a hash table of slots. A slot is 0, or holds an item's index and some bits of its hash.
pub trait SharedTable<K> {
    type Slot: Atomic<u32>;
    type Length: Atomic<usize>;
    /// How many items a thread takes for itself at a time.
    const STRETCH: usize;

    /// The slots, the number of items that are taken, and the number at which the table is full.
    fn parts(&self) -> (&[Self::Slot], &Self::Length, usize);

    /// Whether only one thread adds items. It then needs no atomic swap, which would hold up the loads after it.
    fn has_one_writer(&self) -> bool {
        false
    }

    /// Whether a published item has this key.
    fn holds(&self, index: usize, key: &K) -> bool;

    /// Gives an item its key, or makes it blank.
    ///
    /// # Safety
    ///
    /// The item must be in this thread's stretch, and not yet published.
    unsafe fn write(&self, index: usize, key: Option<&K>);

    /// A stretch of blank items for one thread, unless the table is full.
    #[cold]
    fn take(&self) -> Option<Range<usize>> {
        let (_, length, limit) = self.parts();
        let mut first = length.read(Acquire);
        while first < limit {
            let stretch = first..first + Self::STRETCH;
            match length.replace_if(first, stretch.end, AcqRel, Acquire) {
                Ok(_) => {
                    // SAFETY: this thread has just taken the stretch.
                    stretch.clone().for_each(|index| unsafe { self.write(index, None) });
                    return Some(stretch);
                }
                Err(now) => first = now,
            }
        }
        None
    }

    /// Gives back the rest of a stretch if it is the last one. Any other stays blank until it is collected.
    fn give_back(&self, rest: &Range<usize>) {
        _ = self.parts().1.replace_if(rest.end, rest.start, AcqRel, Acquire);
    }

    /// The index of the item with a key, which is added from the thread's `own` stretch if it is new. `None` if the
    /// table is full. The search starts at slot `at`, and none from the key's home up to there may hold it.
    /// It must read and write the slots as [`Pool::intern`](super::pool::Pool::intern) does.
    #[inline(always)]
    fn intern(&self, key: &K, hash: u64, at: usize, own: &mut Range<usize>) -> Option<u32> {
        let slots = self.parts().0;
        let mask = slots.len() as u32 - 1;
        let (tag, mut at) = (hash as u32 & !mask, at & mask as usize);
        loop {
            let mut slot = slots[at].read(Acquire);
            if slot == 0 {
                if own.start == own.end {
                    *own = self.take()?;
                }
                // SAFETY: the item is in this thread's stretch, and is not published yet.
                unsafe { self.write(own.start, Some(key)) };
                if self.has_one_writer() {
                    slots[at].set(tag | own.start as u32, Release);
                    return own.next().map(|index| index as u32);
                }
                match slots[at].replace_if(0, tag | own.start as u32, AcqRel, Acquire) {
                    Ok(_) => return own.next().map(|index| index as u32),
                    Err(rival) => slot = rival,
                }
                // SAFETY: as above, since the swap failed.
                unsafe { self.write(own.start, None) };
            }
            if slot & !mask == tag && self.holds((slot & mask) as usize, key) {
                return Some(slot & mask);
            }
            at = (at + 1) & mask as usize;
        }
    }
}

#[cfg(test)]
mod tests {
    use loom::cell::UnsafeCell;
    use loom::sync::atomic::{AtomicU32, AtomicUsize};

    use super::*;

    impl_atomic!(AtomicU32: u32, AtomicUsize: usize);

    #[derive(Default)]
    struct Model([AtomicU32; 16], AtomicUsize, [UnsafeCell<u8>; 12]);

    // SAFETY: loom checks every access.
    unsafe impl Sync for Model {}

    impl SharedTable<u8> for Model {
        type Slot = AtomicU32;
        type Length = AtomicUsize;
        const STRETCH: usize = 2;

        fn parts(&self) -> (&[AtomicU32], &AtomicUsize, usize) {
            (&self.0, &self.1, 10)
        }

        fn holds(&self, index: usize, key: &u8) -> bool {
            // SAFETY: as above.
            self.2[index].with(|item| unsafe { *item == *key })
        }

        unsafe fn write(&self, index: usize, key: Option<&u8>) {
            // SAFETY: as above.
            self.2[index].with_mut(|item| unsafe { *item = key.copied().unwrap_or(0) });
        }
    }

    #[test]
    fn threads_that_add_colliding_keys_agree_on_one_item_for_each() {
        let mut checker = loom::model::Builder::new();
        checker.preemption_bound = Some(3);
        checker.check(|| {
            let table = std::sync::Arc::new(Model::default());
            // Index 0 stands for an empty slot.
            table.1.store(1, Ordering::Relaxed);
            let threads = [&[1, 2][..], &[2, 1], &[1]].map(|keys| {
                let table = table.clone();
                loom::thread::spawn(move || {
                    let mut own = 0..0;
                    let found: Vec<_> =
                        keys.iter().map(|key| (*key, table.intern(key, 0, 0, &mut own).unwrap())).collect();
                    table.give_back(&own);
                    found
                })
            });
            let found: std::collections::BTreeSet<_> =
                threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
            assert_eq!(found.len(), 2, "{found:?}");
            assert!(found.iter().all(|(key, index)| table.holds(*index as usize, key)));
        });
    }
}
