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
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// A zero-initialised array of `T`.
pub struct Arena<T> {
    map: Option<MmapMut>,
    start: *mut T,
    len: usize,
    items: PhantomData<T>,
}

// SAFETY: `start` points into `map`, which the arena owns, so it is shared and sent as a slice is.
unsafe impl<T: Send> Send for Arena<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Arena<T> {}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { map: None, start: std::ptr::dangling_mut(), len: 0, items: PhantomData }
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
        // Linux aligns a mapping for huge pages only if its length is a multiple of one.
        let bytes = if bytes < HUGE_PAGE { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
        let map = match &mut self.map {
            Some(map) => remap(map, bytes).map(|()| map)?,
            empty => empty.insert(MmapMut::map_anon(bytes)?),
        };
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE {
            // Only a hint: a kernel without huge pages is slower, not wrong.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        (self.start, self.len) = (map.as_mut_ptr().cast(), len);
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
    let _ = address;
}

#[cfg(target_os = "linux")]
fn remap(map: &mut MmapMut, bytes: usize) -> io::Result<()> {
    // SAFETY: the mapping is anonymous, so there is no file for it to outgrow.
    unsafe { map.remap(bytes, memmap2::RemapOptions::new().may_move(true)) }
}

#[cfg(not(target_os = "linux"))]
fn remap(map: &mut MmapMut, bytes: usize) -> io::Result<()> {
    let mut new = MmapMut::map_anon(bytes)?;
    move_contents(map, &mut new);
    *map = new;
    Ok(())
}

/// Copies what fits, a piece at a time, and gives each copied piece back to the system. The new mapping
/// takes memory only as it is written, so the two together hold one piece more than the old one did.
#[cfg(any(test, not(target_os = "linux")))]
fn move_contents(old: &mut MmapMut, new: &mut MmapMut) {
    for (from, to) in old.chunks_mut(HUGE_PAGE).zip(new.chunks_mut(HUGE_PAGE)) {
        let length = from.len().min(to.len());
        to[..length].copy_from_slice(&from[..length]);
        // SAFETY: the piece is part of an anonymous mapping, and starts at a multiple of the page size.
        unsafe { release(from) };
    }
}

/// Gives the memory of some pages back to the system. If that fails, they are only freed later.
///
/// # Safety
///
/// The pages must be part of an anonymous mapping, and must not be used again.
#[cfg(all(unix, any(test, not(target_os = "linux"))))]
unsafe fn release(pages: &mut [u8]) {
    let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
    // SAFETY: untouched pages take the place of the caller's, at the same addresses.
    unsafe { libc::mmap(pages.as_mut_ptr().cast(), pages.len(), libc::PROT_READ, flags, -1, 0) };
}

/// As on Unix.
#[cfg(windows)]
unsafe fn release(pages: &mut [u8]) {
    use windows_sys::Win32::System::Memory::{MEM_RESET, PAGE_READWRITE, VirtualAlloc, VirtualUnlock};
    // SAFETY: the first call marks the contents as unwanted, and the second takes pages that are not locked
    // out of the working set. Both leave the addresses mapped.
    unsafe {
        VirtualAlloc(pages.as_ptr().cast(), pages.len(), MEM_RESET, PAGE_READWRITE);
        VirtualUnlock(pages.as_ptr().cast(), pages.len());
    }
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

    #[cfg(unix)]
    #[test]
    fn moving_a_mapping_keeps_the_contents_and_releases_the_old_pages() {
        for new_bytes in [HUGE_PAGE + 100, 3 * HUGE_PAGE] {
            let mut old = MmapMut::map_anon(2 * HUGE_PAGE).unwrap();
            let mut new = MmapMut::map_anon(new_bytes).unwrap();
            old.fill(7);
            move_contents(&mut old, &mut new);
            assert!(new[..new_bytes.min(old.len())].iter().all(|&byte| byte == 7));
            assert!(old.iter().all(|&byte| byte == 0), "released pages read as zeros");
        }
    }
}
