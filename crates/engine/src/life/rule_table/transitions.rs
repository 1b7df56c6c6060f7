//! A transition as a list of rows, of which the first that matches gives the next state.
//!
//! For each input and state there is a bit for each row that accepts it, so one word tries 64 rows. Symmetries are
//! not multiplied out: the cells are turned instead, and matched with the inputs in any order under `permute`.

use super::{MIDDLE, Surroundings};
use crate::bits::bits;

/// The ways in which a row's neighbours may be rearranged.
pub enum Symmetries {
    /// Each order gives, for every input, which neighbour it is compared with.
    Listed(Vec<Vec<usize>>),
    Permute,
}

pub struct Transitions {
    states: usize,
    /// Where each neighbour is among the [`Surroundings`], in the order of the inputs.
    neighbors: &'static [usize],
    symmetries: Symmetries,
    /// For every 64 rows, a word for each input and state. The cell itself is input 0.
    accepted: Vec<u64>,
    outputs: Vec<u8>,
}

impl Transitions {
    pub fn new(states: usize, neighbors: &'static [usize], symmetries: Symmetries) -> Self {
        Self { states, neighbors, symmetries, accepted: Vec::new(), outputs: Vec::new() }
    }

    pub fn row_count(&self) -> usize {
        self.outputs.len()
    }

    fn words_per_group(&self) -> usize {
        (1 + self.neighbors.len()) * self.states
    }

    /// Adds a row, from the states that the cell and then each neighbour may be in.
    pub fn push<'a>(&mut self, inputs: impl Iterator<Item = &'a [u8]>, output: u8) {
        let row = self.outputs.len();
        let start = row / 64 * self.words_per_group();
        self.accepted.resize(start + self.words_per_group(), 0);
        for (words, states) in self.accepted[start..].chunks_mut(self.states).zip(inputs) {
            for &state in states {
                words[usize::from(state)] |= 1 << (row % 64);
            }
        }
        self.outputs.push(output);
    }

    /// A cell that no row matches stays as it is.
    pub(super) fn next(&self, cells: &Surroundings) -> u8 {
        let mut around = [0; 8];
        for (state, &at) in around.iter_mut().zip(self.neighbors) {
            *state = usize::from(cells[at]);
        }
        let around = &around[..self.neighbors.len()];
        for (group, words) in self.accepted.chunks_exact(self.words_per_group()).enumerate() {
            let (own, inputs) = words.split_at(self.states);
            let rows = own[usize::from(cells[MIDDLE])];
            if rows != 0
                && let Some(row) = self.first_match(rows, inputs, around)
            {
                return self.outputs[64 * group + row];
            }
        }
        cells[MIDDLE]
    }

    /// The first of some rows of a group that accepts the neighbours.
    fn first_match(&self, rows: u64, inputs: &[u64], around: &[usize]) -> Option<usize> {
        let accepting = |input: usize, neighbor: usize| inputs[input * self.states + around[neighbor]];
        let count = around.len();
        match &self.symmetries {
            Symmetries::Listed(orders) => {
                let matches =
                    |order: &Vec<usize>| (0..count).fold(rows, |rows, at| rows & accepting(at, order[at]));
                bits(orders.iter().map(matches).fold(0, |all, rows| all | rows)).next()
            }
            Symmetries::Permute => {
                let taking =
                    |neighbor: usize| (0..count).fold(0, |rows, input| rows | accepting(input, neighbor));
                let filled =
                    |input: usize| (0..count).fold(0, |rows, neighbor| rows | accepting(input, neighbor));
                let likely = (0..count).fold(rows, |rows, at| rows & taking(at) & filled(at));
                bits(likely).find(|row| {
                    can_pair(count, &|input, neighbor| accepting(input, neighbor) >> row & 1 == 1)
                })
            }
        }
    }
}

/// Whether each input can be given a neighbour of its own that it accepts. This is Kuhn's search for a matching.
fn can_pair(count: usize, accepts: &impl Fn(usize, usize) -> bool) -> bool {
    fn assign(
        input: usize,
        owners: &mut [Option<usize>],
        tried: &mut u8,
        accepts: &impl Fn(usize, usize) -> bool,
    ) -> bool {
        for neighbor in 0..owners.len() {
            if *tried >> neighbor & 1 == 0 && accepts(input, neighbor) {
                *tried |= 1 << neighbor;
                if owners[neighbor].is_none_or(|owner| assign(owner, owners, tried, accepts)) {
                    owners[neighbor] = Some(input);
                    return true;
                }
            }
        }
        false
    }
    let mut owners = [None; 8];
    (0..count).all(|input| assign(input, &mut owners[..count], &mut 0, accepts))
}
