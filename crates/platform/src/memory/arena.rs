//! Arrays in memory taken straight from the operating system.
//!
//! Unlike a `Vec`, an arena gives memory back when it shrinks, grows without holding a second
//! copy, and asks for huge pages. The memory budget depends on the first two, and the cost of a
//! random look-up on the third.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU32;

use bytemuck::Pod;

use super::pages::Pages;

/// A zero-initialised array of `T`.
pub struct Arena<T> {
    pages: Pages,
    start: *mut T,
    len: usize,
    items: PhantomData<T>,
}

// SAFETY: `start` points into `pages`, which the arena owns, so it is shared and sent as a slice is.
unsafe impl<T: Send> Send for Arena<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Arena<T> {}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { pages: Pages::default(), start: std::ptr::dangling_mut(), len: 0, items: PhantomData }
    }
}

impl<T: Pod> Arena<T> {
    /// Changes the length, keeping the items that fit. New items are zero unless the arena has
    /// been longer before.
    pub fn resize(&mut self, len: usize) -> io::Result<()> {
        if len == 0 {
            *self = Self::default();
            return Ok(());
        }
        let bytes = Layout::array::<T>(len).map_err(|_| io::ErrorKind::OutOfMemory)?.size();
        self.start = self.pages.resize(bytes)?.cast();
        self.len = len;
        Ok(())
    }

    /// Asks the processor to start loading an item. Any index will do.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(self.start.wrapping_add(index));
    }
}

impl Arena<u32> {
    /// The items, for several threads to change.
    pub fn atomics(&mut self) -> &[AtomicU32] {
        // SAFETY: `AtomicU32` has the layout of `u32`, and the items are borrowed exclusively.
        unsafe { std::slice::from_raw_parts(self.start.cast(), self.len) }
    }
}

/// Whether [`prefetch`] returns at once. In a browser it is a load, which the processor can look only a little past.
pub const HAS_PREFETCH: bool = !cfg!(target_family = "wasm");

/// Asks the processor to start loading something. Any address will do.
#[inline(always)]
pub fn prefetch<T>(item: *const T) {
    for line in 0..size_of::<T>().div_ceil(64) {
        prefetch_line(item.cast::<i8>().wrapping_add(64 * line));
    }
    if !size_of::<T>().is_power_of_two() {
        // It may lie across two lines.
        prefetch_line(item.wrapping_add(1).cast::<i8>().wrapping_sub(1));
    }
}

#[inline(always)]
fn prefetch_line(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes nothing that the program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(target_arch = "wasm32")]
    // SAFETY: a browser has no prefetch, so this is a load whose value nothing waits for. Every address in the
    // page's memory can be read, and there is no other thread.
    unsafe {
        let last = std::arch::wasm32::memory_size(0).wrapping_mul(1 << 16).wrapping_sub(1);
        address.with_addr(address.addr().min(last)).cast::<std::mem::MaybeUninit<i8>>().read_volatile();
    }
    let _ = address;
}

impl<T: Pod> Deref for Arena<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is dangling with a length of 0, or the page-aligned start of a mapping
        // of at least `len` items. Any bytes are a valid `Pod`.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T: Pod> DerefMut for Arena<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the access exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_whose_bytes_overflow_is_refused_and_changes_nothing() {
        let mut arena = Arena::<u64>::default();
        arena.resize(3).unwrap();
        for len in [usize::MAX / 8 + 2, usize::MAX / 8, usize::MAX] {
            assert_eq!(arena.resize(len).unwrap_err().kind(), io::ErrorKind::OutOfMemory);
        }
        assert_eq!(*arena, [0; 3]);
    }
}
