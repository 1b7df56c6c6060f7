//! Memory in a browser, which has no mappings, so it comes from the allocator.

use std::io;

/// The bytes to reserve for an array. A browser never takes memory back, so an array that moves leaves used memory
/// behind. Room that is never written costs only addresses, until it is freed and used again. So none is
/// reserved past the limit.
fn capacity_for(bytes: usize) -> usize {
    let limit = super::limit().unwrap_or_default() as usize;
    let taken = std::arch::wasm32::memory_size(0).saturating_mul(1 << 16);
    bytes.saturating_mul(8).min(limit / 3).min(limit.saturating_sub(taken))
}

#[derive(Clone)]
#[repr(C, align(4096))]
struct Page([u8; 4096]);

#[derive(Default)]
pub struct Pages(Vec<Page>);

impl Pages {
    /// Changes the size, keeps the bytes that fit, and gives their new address.
    pub fn resize(&mut self, bytes: usize) -> io::Result<*mut u8> {
        let count = bytes.div_ceil(size_of::<Page>());
        let length = self.0.len();
        if count > self.0.capacity() {
            let roomy = capacity_for(bytes) / size_of::<Page>();
            self.0
                .try_reserve_exact(roomy.max(count) - length)
                .or_else(|_| self.0.try_reserve_exact(count - length))?;
        }
        self.0.resize(count, Page([0; 4096]));
        Ok(self.0.as_mut_ptr().cast())
    }
}

/// A browser's memory is ready as soon as it is allocated.
pub fn populate(_: *const u8, _: usize) {}
