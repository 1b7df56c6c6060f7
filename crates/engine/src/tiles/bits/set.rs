//! Sets of tile numbers, a bit each and a word for each group.

use std::mem;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::bits::bits;
use crate::kernel::GROUP;

#[derive(Clone, Default)]
pub struct TileSet(pub Vec<u32>);

impl TileSet {
    /// Makes room for the numbers below `capacity`.
    pub fn grow(&mut self, capacity: usize) {
        self.0.resize(capacity.div_ceil(GROUP), 0);
    }

    pub fn set(&mut self, tile: usize, member: bool) {
        let word = &mut self.0[tile / GROUP];
        *word = *word & !(1 << (tile % GROUP)) | u32::from(member) << (tile % GROUP);
    }

    pub fn insert(&mut self, tile: usize) {
        self.set(tile, true);
    }

    pub fn contains(&self, tile: usize) -> bool {
        self.0[tile / GROUP] >> (tile % GROUP) & 1 == 1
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
        self.0.iter().enumerate().flat_map(|(group, &word)| bits(word).map(move |bit| GROUP * group + bit))
    }
}

/// A set that several threads add to.
#[derive(Default)]
pub struct SharedSet(Vec<AtomicU32>);

impl SharedSet {
    pub fn grow(&mut self, capacity: usize) {
        self.0.resize_with(capacity.div_ceil(GROUP), AtomicU32::default);
    }

    #[inline(always)]
    pub fn add(&self, group: usize, tiles: u32) {
        if tiles != 0 {
            self.0[group].fetch_or(tiles, Ordering::Relaxed);
        }
    }

    /// Moves the members into another set.
    pub fn drain_into(&mut self, set: &mut TileSet) {
        set.0.iter_mut().zip(&mut self.0).for_each(|(word, own)| *word |= mem::take(own.get_mut()));
    }
}
