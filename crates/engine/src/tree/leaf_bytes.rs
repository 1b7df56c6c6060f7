//! A leaf as a byte for each cell.

use super::{Bitmap, Id, LEAF_SIDE, Layers, Leaf, Nodes};

/// The states of a leaf's cells, by row.
pub type LeafBytes = [[u8; LEAF_SIDE]; LEAF_SIDE];

/// The number of eight-byte words in [`LeafBytes`].
const WORDS: usize = LEAF_SIDE * LEAF_SIDE / 8;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Eight bits as the lowest bits of eight bytes.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    is_nonzero((u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201)
}

/// The inverse of [`spread`]. The other bits of each byte are ignored.
#[inline(always)]
fn gather(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// 1 in each byte that is not 0.
#[inline(always)]
fn is_nonzero(bytes: u64) -> u64 {
    const LOW_SEVEN: u64 = 0x7f * LOW_BITS;
    (((bytes & LOW_SEVEN) + LOW_SEVEN) | bytes) >> 7 & LOW_BITS
}

/// The cells of the leaf that has these planes.
pub fn bytes_of_planes<'a>(planes: Layers, bitmap: impl Fn(Id) -> &'a Bitmap) -> LeafBytes {
    let mut words = [0u64; WORDS];
    for (plane, id) in planes.into_iter().enumerate().filter(|(_, id)| !id.is_empty()) {
        // A state is its code plus one.
        let shift = plane.saturating_sub(1);
        for (words, row) in words.as_chunks_mut::<4>().0.iter_mut().zip(bitmap(id).0) {
            for (word, bits) in words.iter_mut().zip(row.to_le_bytes()) {
                *word += spread(bits) << shift;
            }
        }
    }
    bytemuck::cast(words.map(u64::to_le_bytes))
}

impl Nodes {
    pub fn leaf_bytes(&self, leaf: Id) -> LeafBytes {
        bytes_of_planes(self.planes(leaf), |id| self.bitmap(id))
    }
}

impl Leaf {
    pub fn from_bytes(bytes: &LeafBytes) -> Self {
        let words = bytemuck::cast::<_, [[u8; 8]; WORDS]>(*bytes).map(u64::from_le_bytes);
        let live = words.map(is_nonzero);
        let codes: [u64; WORDS] = std::array::from_fn(|at| words[at] - live[at]);
        let used = codes
            .iter()
            .fold(0, |used, code| used | code)
            .to_le_bytes()
            .into_iter()
            .fold(0, |used, byte| used | byte);
        Self::from_planes(1 + (u8::BITS - used.leading_zeros()) as usize, |plane| {
            let (words, shift) = if plane == 0 { (&live, 0) } else { (&codes, plane - 1) };
            Bitmap::from_rows(|y| {
                u32::from_le_bytes([0, 1, 2, 3].map(|at| gather(words[4 * y + at] >> shift)))
            })
        })
    }
}
