//! Looks at a sample of a board, to tell whether it is mostly streams that pass each other.

use std::array;

use super::axis::{Axis, Phases};
use crate::kernel::{Kernel, mix};
use crate::tree::{BLOCK_LEVEL, Bitmap, Id, LEAF_SIDE, Level, Nodes, Tree, grid_of, quad_at};

/// The board is covered with the middles of the largest squares of which this many differ. The squares overlap, because a
/// stream may fly along the edge of a node.
const DISTINCT_SQUARES: usize = 64;
/// This many of those are sampled.
const SQUARES: usize = 32;
/// Smaller squares hold too little of a stream to repay a second layer.
const MIN_LEVEL: Level = 9;
const BLOCKS_PER_SQUARE: usize = 12;

/// For each axis, the share of the board's distinct squares that hold little but ships flying both ways along it.
pub fn shares_of_streams(nodes: &Nodes, tree: Tree, kernel: &Kernel) -> [f32; Axis::ALL.len()] {
    let mut shares = [0.0; _];
    let mut level = tree.level + 1;
    let with_root_as = |quarter: usize| array::from_fn(|at| if at == quarter { tree.id } else { Id::EMPTY });
    let mut squares: Vec<[Id; 4]> = (0..4).map(with_root_as).collect();
    while squares.len() < DISTINCT_SQUARES {
        if level <= MIN_LEVEL {
            return shares;
        }
        level -= 1;
        squares = squares.iter().flat_map(|&square| occupied_halves(nodes, square, level)).collect();
        squares.sort_unstable();
        squares.dedup();
    }
    let mut phases = Phases::default();
    for number in 0..SQUARES {
        let square = squares[number * squares.len() / SQUARES];
        let blocks: [[Option<[bool; 2]>; Axis::ALL.len()]; BLOCKS_PER_SQUARE] = array::from_fn(|at| {
            let block = random_block(nodes, square, level, (number * BLOCKS_PER_SQUARE + at) as u64);
            phases.trace(block.map(|leaf| nodes.bitmap(leaf)), kernel);
            Axis::ALL.map(|axis| phases.headings_of_ships(axis))
        });
        for (axis, share) in shares.iter_mut().enumerate() {
            *share += f32::from(has_streams(&blocks.map(|block| block[axis]))) / SQUARES as f32;
        }
    }
    shares
}

/// Of a square's nine overlapping halves, which have this level, those with cells in their middle. A square is given by its
/// quarters.
fn occupied_halves(nodes: &Nodes, square: [Id; 4], level: Level) -> impl Iterator<Item = [Id; 4]> + Clone {
    let grid = grid_of(square, |quarter| nodes.children(quarter));
    let is_occupied = move |half: &[Id; 4]| {
        if level == BLOCK_LEVEL {
            Bitmap::window(half.map(|leaf| nodes.bitmap(leaf)), LEAF_SIDE / 2, LEAF_SIDE / 2) != Bitmap::EMPTY
        } else {
            quad_at(&grid_of(*half, |quarter| nodes.children(quarter)), 1, 1) != [Id::EMPTY; 4]
        }
    };
    (0..9).map(move |at| quad_at(&grid, at % 3, at / 3)).filter(is_occupied)
}

/// The square must have cells in its middle.
fn random_block(nodes: &Nodes, square: [Id; 4], level: Level, seed: u64) -> [Id; 4] {
    (BLOCK_LEVEL..level).rev().fold(square, |square, level| {
        let mut halves = occupied_halves(nodes, square, level);
        let chosen = mix(seed, level.into()) as usize % halves.clone().count();
        halves.nth(chosen).unwrap_or_default()
    })
}

/// Whether nearly all the blocks in which anything was seen hold only ships, with some for each heading.
fn has_streams(blocks: &[Option<[bool; 2]>]) -> bool {
    let others = blocks.iter().filter(|block| block.is_none()).count();
    let with_ships = blocks.iter().flatten().filter(|headings| headings.contains(&true));
    let has_heading = |heading: usize| with_ships.clone().any(|headings| headings[heading]);
    5 * others <= with_ships.clone().count() && has_heading(0) && has_heading(1)
}
