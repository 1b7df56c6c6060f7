//! Memory that is mapped from the operating system.
#![allow(unsafe_code)]

use std::io;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

#[derive(Default)]
pub struct Pages(Option<MmapMut>);

impl Pages {
    /// Changes the size, keeps the bytes that fit, and gives their new address.
    pub fn resize(&mut self, bytes: usize) -> io::Result<*mut u8> {
        // Linux aligns a mapping for huge pages only if its length is a multiple of one.
        let bytes = if bytes < HUGE_PAGE { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
        #[cfg(target_os = "linux")]
        let old_bytes = self.0.as_ref().map_or(0, |map| map.len());
        let map = match &mut self.0 {
            Some(map) => remap(map, bytes).map(|()| map)?,
            empty => empty.insert(MmapMut::map_anon(bytes)?),
        };
        #[cfg(target_os = "linux")]
        choose_page_size(map, old_bytes);
        Ok(map.as_mut_ptr())
    }
}

/// Asks for huge pages, unless they have been slow to get. A virtual machine may return its free huge pages to its host,
/// and then takes milliseconds to provide each. That costs a run of a few seconds more than the quicker look-ups save.
#[cfg(target_os = "linux")]
fn choose_page_size(map: &MmapMut, old_bytes: usize) {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    use std::time::{Duration, Instant};

    use memmap2::Advice;

    /// Clearing a huge page takes a tenth of this.
    const SLOW_PAGE: Duration = Duration::from_millis(1);
    /// One slow page may only mean that the thread was interrupted.
    const MOST_SLOW_PAGES: u32 = 2;
    /// The processor keeps the addresses of this many small pages at hand, so huge ones would gain nothing.
    const ALWAYS_SMALL_BYTES: usize = 8 << 20;
    /// It takes a long run to fill a mapping of this size, and a long run repays even slow huge pages.
    const ALWAYS_HUGE_BYTES: usize = 256 << 20;
    static SLOW_PAGES: AtomicU32 = AtomicU32::new(0);

    if map.len() <= ALWAYS_SMALL_BYTES {
        return;
    }
    // The advice is only a hint: a kernel without huge pages is slower, not wrong.
    if map.len() < ALWAYS_HUGE_BYTES && SLOW_PAGES.load(Relaxed) >= MOST_SLOW_PAGES {
        _ = map.advise(Advice::NoHugePage);
        return;
    }
    _ = map.advise(Advice::HugePage);
    if let Some(new_page) = map.chunks_exact(HUGE_PAGE).nth(old_bytes.div_ceil(HUGE_PAGE)) {
        let start = Instant::now();
        populate(new_page.as_ptr(), HUGE_PAGE);
        SLOW_PAGES.fetch_add(u32::from(start.elapsed() > SLOW_PAGE), Relaxed);
    }
}

/// Asks the system to back some memory with pages now, so that no thread waits for that when it first writes there.
/// The contents stay as they are, and any address will do.
pub fn populate(start: *const u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    {
        let before = start.addr() % HUGE_PAGE;
        // SAFETY: this advice changes no byte. It fails for memory that is not mapped, and on old kernels.
        unsafe {
            libc::madvise(
                start.wrapping_sub(before).cast_mut().cast(),
                before + bytes,
                libc::MADV_POPULATE_WRITE,
            )
        };
    }
    let _ = (start, bytes);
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
