//! A set of tile numbers, a bit each.

#[derive(Clone, Default)]
pub struct TileSet(pub Vec<u64>);

impl TileSet {
    /// Makes room for the numbers below `capacity`.
    pub fn grow(&mut self, capacity: usize) {
        self.0.resize(capacity.div_ceil(64), 0);
    }

    #[inline(always)]
    pub fn set(&mut self, tile: usize, member: bool) {
        self.0[tile / 64] = self.0[tile / 64] & !(1 << (tile % 64)) | u64::from(member) << (tile % 64);
    }

    #[inline(always)]
    pub fn insert(&mut self, tile: usize) {
        self.0[tile / 64] |= 1 << (tile % 64);
    }

    pub fn contains(&self, tile: usize) -> bool {
        self.0[tile / 64] >> (tile % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
    }
}

/// The places of the set bits.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
