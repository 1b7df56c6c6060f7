//! Taking a pseudo-object apart, by the definition that apgsearch uses.
//!
//! An *island* is a set of cells that are connected through space and time: within a generation, from one generation
//! to the next, and from the end of the period to its start. A set of islands is *independent* if it runs alone as it
//! does in the whole. An object is a pseudo-object if its islands can be divided into two or more independent sets.
//! So a bi-block is two blocks, but a block on a table is one object, since the table needs the block.

use disjoint::DisjointSet;
use engine::{Error, Place, piece_numbers};
use hashbrown::HashMap;
use platform::task::checkpoint;

use crate::board::Board;
use crate::cycle::Cycle;

/// For two, three and four sets, the most islands for which every division is tried. These are apgsearch's limits.
const MAX_ISLANDS: [(usize, usize); 3] = [(2, 16), (3, 12), (4, 10)];

/// The first phase of each part of a pseudo-object, or nothing for a strict object. A part may be a pseudo-object again.
pub(crate) async fn parts(
    board: &mut dyn Board,
    cycle: &Cycle,
    reach: u32,
) -> Result<Vec<Vec<Place>>, Error> {
    let mut islands = Islands::of(board, cycle, reach);
    if islands.count == 1 {
        return Ok(Vec::new());
    }
    let are_all_independent = islands.join_dependent().await?;
    let sets = match islands.count {
        1 => Vec::new(),
        count if are_all_independent => (0..count).map(|island| vec![island]).collect(),
        count if count > MAX_ISLANDS[0].1 => islands.one_and_the_rest().await?,
        _ => islands.fewest_sets().await?,
    };
    Ok(sets.iter().map(|set| islands.cells(set, 0)).collect())
}

struct Islands<'a> {
    board: &'a mut dyn Board,
    phases: &'a [Vec<Place>],
    reach: u32,
    /// The number of the island of each cell of each phase.
    numbers: Vec<Vec<usize>>,
    count: usize,
    /// Whether a set of islands, with a bit for each, is independent.
    known: HashMap<u32, bool>,
}

impl<'a> Islands<'a> {
    fn of(board: &'a mut dyn Board, cycle: &'a Cycle, reach: u32) -> Self {
        let phases = &cycle.phases[..];
        // Each cell begins as an island of its own.
        let mut next_number = 0..;
        let numbers: Vec<Vec<usize>> =
            phases.iter().map(|phase| next_number.by_ref().take(phase.len()).collect()).collect();
        let mut sets = DisjointSet::with_len(next_number.start);
        for time in 1..phases.len() {
            let numbered = |time: usize| phases[time].iter().zip(&numbers[time]);
            let mut cells: Vec<_> = numbered(time - 1).chain(numbered(time)).collect();
            cells.sort();
            let pieces = piece_numbers(cells.iter().map(|(at, _)| (at.y.into(), at.x.into())), reach.into());
            let mut first_of_piece = vec![None; cells.len()];
            for (&(_, &number), piece) in cells.iter().zip(pieces) {
                sets.join(number, *first_of_piece[piece].get_or_insert(number));
            }
        }
        for (&first, &last) in numbers[0].iter().zip(&numbers[phases.len() - 1]) {
            sets.join(first, last);
        }
        let mut islands = Self { board, phases, reach, numbers, count: 0, known: HashMap::new() };
        islands.renumber(&sets);
        islands
    }

    /// Makes one island of each set.
    fn renumber(&mut self, sets: &DisjointSet) {
        let mut number_of_root = vec![None; sets.len()];
        self.count = 0;
        for number in self.numbers.iter_mut().flatten() {
            *number = *number_of_root[sets.root_of(*number)].get_or_insert(self.count);
            self.count = self.count.max(*number + 1);
        }
    }

    /// The cells of some islands, whose numbers rise.
    fn cells(&self, set: &[usize], time: usize) -> Vec<Place> {
        let numbered = self.phases[time].iter().zip(&self.numbers[time]);
        numbered.filter(|(_, number)| set.binary_search(number).is_ok()).map(|(&cell, _)| cell).collect()
    }

    /// The cells that some islands would give birth to after a time, if the others did not prevent it. Nothing else can
    /// go differently, since every live cell has all its neighbours in its own island.
    fn prevented_births(&mut self, set: &[usize], time: usize) -> Result<Vec<Place>, Error> {
        self.board.load(&self.cells(set, time), time)?;
        self.board.advance(1)?;
        let mut cells = self.board.cells()?;
        cells.retain(|cell| self.phases[time + 1].binary_search(cell).is_err());
        Ok(cells)
    }

    /// Joins each island to any single other that it cannot do without. Says whether all are then independent.
    async fn join_dependent(&mut self) -> Result<bool, Error> {
        loop {
            let mut sets = DisjointSet::with_len(self.count);
            let mut are_all_independent = true;
            for time in 0..self.phases.len() - 1 {
                for island in 0..self.count {
                    for birth in self.prevented_births(&[island], time)? {
                        are_all_independent = false;
                        if let Some(other) = self.only_other_neighbor(birth, time, island) {
                            sets.join(island, other);
                        }
                    }
                }
                checkpoint().await;
            }
            let count_before = self.count;
            self.renumber(&sets);
            if self.count == count_before {
                return Ok(are_all_independent);
            }
        }
    }

    /// The island besides a given one that has cells around a place, if there is exactly one.
    fn only_other_neighbor(&self, place: Place, time: usize, island: usize) -> Option<usize> {
        let is_near = |cell: &Place| cell.x.abs_diff(place.x).max(cell.y.abs_diff(place.y)) <= self.reach;
        let numbered = self.phases[time].iter().zip(&self.numbers[time]);
        let mut others =
            numbered.filter(|&(cell, &number)| number != island && is_near(cell)).map(|near| *near.1);
        let first = others.next()?;
        others.all(|other| other == first).then_some(first)
    }

    async fn is_independent(&mut self, set: &[usize]) -> Result<bool, Error> {
        checkpoint().await;
        for time in 0..self.phases.len() - 1 {
            if !self.prevented_births(set, time)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A division into one island and all the others, or nothing.
    async fn one_and_the_rest(&mut self) -> Result<Vec<Vec<usize>>, Error> {
        for island in 0..self.count {
            let rest: Vec<usize> = (0..self.count).filter(|&other| other != island).collect();
            if self.is_independent(&[island]).await? && self.is_independent(&rest).await? {
                return Ok(vec![vec![island], rest]);
            }
        }
        Ok(Vec::new())
    }

    /// A division into as few sets as there can be, or nothing.
    async fn fewest_sets(&mut self) -> Result<Vec<Vec<usize>>, Error> {
        for (sets, max_islands) in MAX_ISLANDS {
            if self.count <= max_islands
                && let Some(division) = self.division((1 << self.count) - 1, sets).await?
            {
                return Ok(division.into_iter().map(|set| engine::bits(set).collect()).collect());
            }
        }
        Ok(Vec::new())
    }

    /// Divides some islands into a number of independent sets. A set has a bit for each island.
    async fn division(&mut self, islands: u32, sets: usize) -> Result<Option<Vec<u32>>, Error> {
        if sets == 1 {
            return Ok(self.is_known_independent(islands).await?.then(|| vec![islands]));
        }
        // The first set has the lowest island. The rest is each subset of the other islands in turn.
        let others = islands & (islands - 1);
        let mut rest = others;
        while rest != 0 {
            if self.is_known_independent(islands ^ rest).await?
                && let Some(mut division) = Box::pin(self.division(rest, sets - 1)).await?
            {
                division.push(islands ^ rest);
                return Ok(Some(division));
            }
            rest = (rest - 1) & others;
        }
        Ok(None)
    }

    /// As [`Islands::is_independent`], with each answer computed once.
    async fn is_known_independent(&mut self, set: u32) -> Result<bool, Error> {
        if let Some(&known) = self.known.get(&set) {
            return Ok(known);
        }
        let answer = self.is_independent(&Vec::from_iter(engine::bits(set))).await?;
        self.known.insert(set, answer);
        Ok(answer)
    }
}
