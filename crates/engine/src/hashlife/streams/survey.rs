//! Looks at a sample of a board, to tell whether it is mostly streams that pass each other.

use std::array;

use super::axis::{Axis, Phases};
use crate::kernel::{Kernel, mix};
use crate::tree::{BLOCK_LEVEL, Id, Level, Nodes, Tree};

/// The board is cut into the largest squares of which this many differ, and this many of those are sampled.
const SQUARES: usize = 32;
/// Smaller squares hold too little of a stream to repay a second layer.
const MIN_LEVEL: Level = 9;
const BLOCKS_PER_SQUARE: usize = 12;

/// For each axis, the share of the board's distinct squares that hold little but ships flying both ways along it.
pub fn shares_of_streams(nodes: &Nodes, tree: Tree, kernel: &Kernel) -> [f32; Axis::ALL.len()] {
    let mut shares = [0.0; _];
    let (mut squares, mut level) = (vec![tree.id], tree.level);
    while squares.len() < SQUARES {
        if level <= MIN_LEVEL {
            return shares;
        }
        level -= 1;
        squares = squares.iter().flat_map(|&id| nodes.children(id)).filter(|id| !id.is_empty()).collect();
        squares.sort_unstable();
        squares.dedup();
    }
    let mut phases = Phases::default();
    for number in 0..SQUARES {
        let square = squares[number * squares.len() / SQUARES];
        let blocks: [[Option<[bool; 2]>; Axis::ALL.len()]; BLOCKS_PER_SQUARE] = array::from_fn(|at| {
            let block = random_block(nodes, square, level, (number * BLOCKS_PER_SQUARE + at) as u64);
            phases.trace(nodes.children(block).map(|leaf| nodes.bitmap(leaf)), kernel);
            Axis::ALL.map(|axis| phases.headings_of_ships(axis))
        });
        for (axis, share) in shares.iter_mut().enumerate() {
            *share += f32::from(has_streams(&blocks.map(|block| block[axis]))) / SQUARES as f32;
        }
    }
    shares
}

fn random_block(nodes: &Nodes, square: Id, level: Level, seed: u64) -> Id {
    (BLOCK_LEVEL..level).fold(square, |id, level| {
        let children = nodes.children(id);
        let occupied = children.iter().filter(|child| !child.is_empty());
        let chosen = mix(seed, level.into()) as usize % occupied.clone().count();
        occupied.copied().nth(chosen).unwrap_or_default()
    })
}

/// Whether nearly all the blocks in which anything was seen hold only ships, with some for each heading.
fn has_streams(blocks: &[Option<[bool; 2]>]) -> bool {
    let others = blocks.iter().filter(|block| block.is_none()).count();
    let with_ships = blocks.iter().flatten().filter(|headings| headings.contains(&true));
    let has_heading = |heading: usize| with_ships.clone().any(|headings| headings[heading]);
    5 * others <= with_ships.clone().count() && has_heading(0) && has_heading(1)
}
