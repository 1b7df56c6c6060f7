//! Running one soup until only objects are left that will never meet.
//!
//! When the population repeats, the soup may have settled. The test for that is exact. The soup runs on for a *window*
//! of generations, and leaves a trail. Its cells are grouped by the pieces of that trail, so the groups did not act on
//! each other within the window. Each group must repeat alone within the window, and no ship may be heading for
//! another object.

use std::rc::Rc;
use std::sync::Arc;

use dashu_int::ops::Gcd;
use engine::{Error, Place, piece_numbers};
use explore::identify::Names;
use platform::task::checkpoint;

use crate::Settings;
use crate::board::{Board, STEP};
use crate::objects::{Object, ObjectCache, to_shape};
use crate::track::{Encounter, Track};

/// The longest period of the population that is noticed, in steps. It covers the pentadecathlon.
const MAX_NOTICED_PERIOD: usize = 15;
/// From this step on, a soup is also tested at each doubling of its age, whatever its population does.
const FIRST_FORCED_TEST: usize = 1024;
/// Unless the population asks for more, a window is at most the soup's age divided by this.
const AGE_PER_WINDOW: usize = 16;
/// A soup can be paused after this many steps.
const STEPS_PER_CHECKPOINT: usize = 64;

enum TestResult {
    Settled(Vec<Rc<Object>>),
    /// There are only objects, and two of them come near each other.
    Approaching(Encounter),
    Active,
}

/// Runs soups, one after another.
pub(crate) struct SoupRunner {
    board: Box<dyn Board>,
    cache: ObjectCache,
    /// Cells that are further apart have no neighbour in common.
    distance: u32,
    max_steps: usize,
    /// The population after each step of the present soup.
    populations: Vec<u32>,
}

impl SoupRunner {
    /// Takes two boards for the settings' rule.
    pub fn new(settings: &Settings, [board, spare]: [Box<dyn Board>; 2], names: Arc<Names>) -> Self {
        Self {
            board,
            cache: ObjectCache::new(settings.rule(), spare, names),
            distance: 2 * settings.rule().reach(),
            max_steps: (settings.generations() as usize).div_ceil(STEP),
            populations: Vec::new(),
        }
    }

    /// The objects that some cells leave, unless they do not settle within the limits.
    pub async fn run(&mut self, cells: &[Place]) -> Result<Option<Vec<Rc<Object>>>, Error> {
        match self.run_to_the_end(cells).await {
            Err(Error::OutOfMemory { .. }) => Ok(None),
            outcome => outcome,
        }
    }

    async fn run_to_the_end(&mut self, cells: &[Place]) -> Result<Option<Vec<Rc<Object>>>, Error> {
        self.board.load(cells, 0)?;
        self.populations.clear();
        // Ages and windows are counted in steps.
        let mut forced_test = FIRST_FORCED_TEST.min(self.max_steps);
        let mut earliest_test = 0;
        let mut least_window = 1;
        loop {
            self.board.advance(STEP)?;
            if !self.record_population().await {
                return Ok(None);
            }
            let age = self.populations.len();
            let longest_window = age.div_ceil(AGE_PER_WINDOW);
            let window = if age >= forced_test {
                forced_test = (2 * age).min(self.max_steps);
                longest_window.max(MAX_NOTICED_PERIOD)
            } else if age < earliest_test {
                continue;
            } else if let Some(period) = period_of(&self.populations) {
                period.max(least_window.min(longest_window))
            } else {
                continue;
            };
            match self.test(window).await? {
                TestResult::Settled(objects) => return Ok(Some(objects)),
                _ if age >= self.max_steps => return Ok(None),
                TestResult::Approaching(Encounter { begins, ends }) => {
                    // Objects that stay near each other for long have probably collided early on.
                    let wait = ends.min(begins + 64.0) / STEP as f64;
                    earliest_test = age.saturating_add(wait as usize);
                }
                TestResult::Active => {
                    least_window = 2 * window;
                    earliest_test = age + 2 * window;
                }
            }
        }
    }

    /// Notes the population after a step, and says whether it is within the limit.
    async fn record_population(&mut self) -> bool {
        let population = self.board.population();
        self.populations.push(population);
        // A step under a wide rule can take milliseconds.
        if self.distance > 2 || self.populations.len().is_multiple_of(STEPS_PER_CHECKPOINT) {
            checkpoint().await;
        }
        population <= Settings::MAX_POPULATION
    }

    /// Tests whether the soup has settled, and advances it by a window of steps.
    async fn test(&mut self, window: usize) -> Result<TestResult, Error> {
        let cells = self.board.cells()?;
        for _ in 0..window {
            self.board.advance_with_trail()?;
            if !self.record_population().await {
                self.board.take_trail()?;
                return Ok(TestResult::Active);
            }
        }
        let mut groups = Groups::of(&cells, &self.board.take_trail()?, self.distance);
        let generations = window * STEP;
        let mut objects = Vec::with_capacity(groups.ends.len());
        let mut tracks = Vec::with_capacity(groups.ends.len());
        for index in 0..groups.ends.len() {
            let shape = groups.get_mut(index);
            if !shape.is_empty() {
                let origin = to_shape(shape);
                let Some(object) = self.cache.object(shape, generations).await? else {
                    return Ok(TestResult::Active);
                };
                tracks.push(object.track.moved(origin));
                objects.push(object);
            }
        }
        Ok(self.judge(objects, &tracks, generations))
    }

    /// What becomes of objects that have not acted on each other for so many generations.
    fn judge(&self, objects: Vec<Rc<Object>>, tracks: &[Track], generations: usize) -> TestResult {
        for (index, ship) in tracks.iter().enumerate().filter(|(_, track)| track.moves()) {
            for (other_index, other) in tracks.iter().enumerate().filter(|other| other.0 != index) {
                let Some(encounter) = ship.encounter(other, self.distance, generations as f64 - 1.0) else {
                    continue;
                };
                if ship.velocity != other.velocity {
                    return TestResult::Approaching(encounter);
                }
                // Two ships that travel together repeat all their positions once both have repeated.
                let periods = [objects[index].period, objects[other_index].period];
                if periods[0] / periods[0].gcd(periods[1]) * periods[1] > generations {
                    return TestResult::Active;
                }
            }
        }
        TestResult::Settled(objects)
    }
}

/// The shortest period with which the latest populations repeat, if it is short enough to be noticed.
fn period_of(populations: &[u32]) -> Option<usize> {
    let repeats = |period: usize| {
        let compared = period.max(2);
        let mut pairs = populations.iter().rev().zip(populations.iter().rev().skip(period)).take(compared);
        populations.len() >= period + compared && pairs.all(|(later, earlier)| later == earlier)
    };
    (1..=MAX_NOTICED_PERIOD).find(|&period| repeats(period))
}

/// Cells in groups, all in one list. A group may be empty.
struct Groups {
    cells: Vec<Place>,
    ends: Vec<usize>,
}

impl Groups {
    /// Groups ordered cells by the pieces of an ordered trail that holds them. Each group stays in order.
    fn of(cells: &[Place], trail: &[Place], distance: u32) -> Self {
        let pieces = piece_numbers(trail.iter().map(|at| (at.y.into(), at.x.into())), distance.into());
        let mut ends = vec![0; pieces.iter().max().map_or(0, |last| last + 1)];
        let mut numbered_trail = trail.iter().zip(pieces);
        let mut piece_of =
            |cell: &Place| numbered_trail.find(|(at, _)| *at == cell).expect("the trail has the cell").1;
        let pieces: Vec<usize> = cells.iter().map(&mut piece_of).collect();

        // This is a counting sort. Each group's end begins at its start, and moves on as the group is filled.
        pieces.iter().for_each(|&piece| ends[piece] += 1);
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        let mut sorted = vec![Place::default(); cells.len()];
        for (&cell, piece) in cells.iter().zip(pieces) {
            sorted[ends[piece]] = cell;
            ends[piece] += 1;
        }
        Self { cells: sorted, ends }
    }

    fn get_mut(&mut self, index: usize) -> &mut [Place] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &mut self.cells[start..self.ends[index]]
    }
}
