//! Listing the blocks in which two boards differ, a batch at a time.

use crate::life::Point;
use crate::tree::{BLOCK_LEVEL, Id, Level, Nodes};
use crate::{Error, Pattern};

/// How many blocks are copied under one hold of the store's lock.
pub const BATCH: usize = 2048;

/// The blocks of `new` that differ from those of `old`.
pub struct ChangedBlocks<'a> {
    old: &'a Pattern,
    new: &'a Pattern,
    /// The way down to the last block that was given. `None` once all have been.
    resume: Option<Vec<u8>>,
}

impl<'a> ChangedBlocks<'a> {
    pub fn new(old: &'a Pattern, new: &'a Pattern) -> Self {
        Self { old, new, resume: Some(Vec::new()) }
    }

    /// Gives `read` each block of the next batch, in reading order, with its place. False if there were no more.
    pub fn next_batch(&mut self, mut read: impl FnMut(&Nodes, Point, Id) + Send) -> Result<bool, Error> {
        let Some(resume) = self.resume.take() else { return Ok(false) };
        let path = self.new.store().build(|nodes| {
            let (old, new) = (self.old.tree(nodes), self.new.tree(nodes));
            let level = old.level.max(new.level).max(BLOCK_LEVEL + 1);
            let (old, new) = (nodes.expand(old, level)?.id, nodes.expand(new, level)?.id);
            let mut walk = Differences { nodes, resume: &resume, path: Vec::new(), found: Vec::new() };
            let (old, new) = (nodes.children(old), nodes.children(new));
            walk.walk(old, new, &Point::new(-1, -1), level - 1, !resume.is_empty());
            // New tiles are numbered in this order, in which a step streams through memory.
            walk.found.sort_unstable_by(|(a, _), (b, _)| (&a.y, &a.x).cmp(&(&b.y, &b.x)));
            walk.found.into_iter().for_each(|(place, block)| read(nodes, place, block));
            Ok(walk.path)
        })?;
        self.resume = (!path.is_empty()).then_some(path);
        Ok(true)
    }
}

/// The walk that finds one batch.
struct Differences<'a> {
    nodes: &'a Nodes,
    /// The way down to the last block of the batch before, if the walk is still on it.
    resume: &'a [u8],
    path: Vec<u8>,
    found: Vec<(Point, Id)>,
}

impl Differences<'_> {
    /// False if the batch has filled up, with `path` at its last block.
    fn walk(&mut self, old: [Id; 4], new: [Id; 4], first: &Point, level: Level, resuming: bool) -> bool {
        let from = if resuming { usize::from(self.resume[self.path.len()]) } else { 0 };
        for quadrant in (from..4).filter(|&quadrant| old[quadrant] != new[quadrant]) {
            let resuming = resuming && quadrant == from;
            let place = first + &Point::new(quadrant % 2, quadrant / 2);
            self.path.push(quadrant as u8);
            if level > BLOCK_LEVEL {
                let (old, new) = (self.nodes.children(old[quadrant]), self.nodes.children(new[quadrant]));
                if !self.walk(old, new, &(&place + &place), level - 1, resuming) {
                    return false;
                }
            } else if !resuming {
                self.found.push((place, new[quadrant]));
                if self.found.len() == BATCH {
                    return false;
                }
            }
            self.path.pop();
        }
        true
    }
}
