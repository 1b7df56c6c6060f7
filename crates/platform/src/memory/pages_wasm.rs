//! Memory in a browser, which has no mappings, so it comes from the allocator.

use std::io;

#[derive(Clone)]
#[repr(C, align(4096))]
struct Page([u8; 4096]);

#[derive(Default)]
pub struct Pages(Vec<Page>);

impl Pages {
    /// Changes the size, keeps the bytes that fit, and gives their new address.
    pub fn resize(&mut self, bytes: usize) -> io::Result<*mut u8> {
        let count = bytes.div_ceil(size_of::<Page>());
        self.0.try_reserve_exact(count.saturating_sub(self.0.len()))?;
        self.0.resize(count, Page([0; 4096]));
        self.0.shrink_to_fit();
        Ok(self.0.as_mut_ptr().cast())
    }
}

/// A browser's memory is ready as soon as it is allocated.
pub fn populate(_: *const u8, _: usize) {}
