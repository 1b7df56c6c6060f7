//! Memory in a browser, which has no mappings, so it comes from the allocator.

use std::io;

/// 128 MiB. A page has only 4 GiB of addresses.
const MAX_SPARE_PAGES: usize = 1 << 15;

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
            // Growing copies all, and room that is not yet used costs only addresses.
            let spare = (2 * count).min(MAX_SPARE_PAGES);
            self.0
                .try_reserve_exact(count + spare - length)
                .or_else(|_| self.0.try_reserve_exact(count - length))?;
        }
        self.0.resize(count, Page([0; 4096]));
        if count < length {
            self.0.shrink_to_fit();
        }
        Ok(self.0.as_mut_ptr().cast())
    }
}

/// A browser's memory is ready as soon as it is allocated.
pub fn populate(_: *const u8, _: usize) {}
