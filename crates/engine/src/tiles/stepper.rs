//! One generation of a sheet, on one thread or many.
//!
//! Each thread owns a range of groups with an equal share of the awake tiles, which
//! therefore stay in its cache. It works from the front of its own range, then takes from the back
//! of the others. Whoever steps a tile also marks those that it disturbs. All that is left between
//! two generations is to swap the sets, and to make the tiles that the pattern has grown into.

use std::mem;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::set::{SharedSet, TileSet};
use super::sheet::{ABSENT, TileMap, WALL};
use crate::bits::bits;
use crate::kernel::{Cells, CellsMut, GROUP, Group, Kernel, Site};
use crate::{Control, Error};
use platform::threads::WorkerGroup;

/// With fewer tiles awake for each thread, sharing them out costs more than it saves.
const TILES_PER_THREAD: usize = 96;
/// With more tiles, they do not stay in a core's own cache.
const FETCHED_FROM: usize = 512;
/// With more tiles, a generation may be too long for a cancellation to wait for.
const INTERRUPTED_FROM: usize = 4096;

/// Keeps what two threads write out of each other's cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(Mutex<T>);

/// What one thread has found out in this generation.
#[derive(Default)]
struct Notes {
    /// The tiles to step next.
    woken: TileSet,
    /// Tiles that disturbed a place without a tile, and in which directions.
    frontier: Vec<(usize, u16)>,
}

/// Groups that nobody has begun, and where their next generation goes.
#[derive(Default)]
struct Share<'a> {
    groups: Range<usize>,
    next: CellsMut<'a>,
    /// Whether the owner has come, and so will finish it.
    begun: bool,
}

impl Share<'_> {
    fn front(&mut self, groups: usize) -> Self {
        let first = self.groups.start;
        self.groups.start += groups;
        Self { groups: first..first + groups, next: self.next.take(GROUP * groups), begun: false }
    }

    /// Takes ever smaller parts, so that the threads finish together: off the front for the owner,
    /// and off the back for the others.
    fn part(&mut self, is_owner: bool) -> Option<Self> {
        self.begun |= is_owner;
        match self.groups.len() {
            0 => None,
            // Moving these to another cache would take longer than waiting for them.
            1..=2 if self.begun && !is_owner => None,
            left if is_owner => Some(self.front(left.div_ceil(4))),
            left => {
                let kept = Self { begun: self.begun, ..self.front(left - left.div_ceil(8)) };
                Some(mem::replace(self, kept))
            }
        }
    }
}

/// What all threads see of the generation under way.
struct Sweep<'a> {
    kernel: &'a Kernel,
    cells: Cells<'a>,
    sites: &'a [Site],
    dice: u64,
    awake: &'a TileSet,
    rolled: &'a SharedSet,
    control: Option<&'a Control>,
    interrupted: AtomicBool,
}

impl Sweep<'_> {
    fn step(&self, mut share: Share<'_>, Notes { woken, frontier }: &mut Notes) {
        let Self { cells, dice, .. } = *self;
        let (next, woken) = (CellsMut::default(), &mut woken.0[..]);
        let mut group = Group { cells, dice, sites: &[], next, disturbed: [0; GROUP], coming: 0, woken };
        for number in share.groups.clone().filter(|&number| self.awake.0[number] != 0) {
            if self.control.is_some_and(Control::is_cancelled) {
                return self.interrupted.store(true, Ordering::Relaxed);
            }
            share.front(number - share.groups.start);
            let (first, awake) = (GROUP * number, self.awake.0[number]);
            (group.sites, group.next) = (&self.sites[first..], share.front(1).next);
            if self.sites.len() >= FETCHED_FROM {
                let later = self.awake.0.get(number + 1).copied().unwrap_or(0);
                group.coming = u64::from(later) << GROUP | u64::from(awake);
            }
            self.rolled.add(number, self.kernel.step_group(&mut group, awake));
            // Neither empty space nor a wall is ever stepped.
            if group.woken[0] & 1 << ABSENT != 0 {
                for at in bits(awake) {
                    let (around, disturbed) = (&group.sites[at].around, group.disturbed[at]);
                    let absent = (0..9).fold(0, |all, way| all | u16::from(around[way] == ABSENT) << way);
                    if disturbed & absent != 0 {
                        frontier.push((first + at, disturbed & absent));
                    }
                }
            }
            group.woken[0] &= !(1 << ABSENT | 1 << WALL);
        }
    }
}

pub struct Stepper {
    pub kernel: Kernel,
    threads: NonZeroUsize,
    workers: Option<WorkerGroup>,
    /// The group at which each thread's range ends, but for the last.
    bounds: Vec<usize>,
    notes: Vec<Apart<Notes>>,
    woken: SharedSet,
    rolled: SharedSet,
}

impl Stepper {
    pub fn new(kernel: Kernel, threads: NonZeroUsize) -> Self {
        let (woken, rolled) = Default::default();
        Self {
            kernel,
            threads,
            workers: None,
            bounds: Vec::new(),
            notes: vec![Apart::default()],
            woken,
            rolled,
        }
    }

    /// How many threads are at work.
    pub fn active_threads(&self) -> usize {
        self.bounds.len() + 1
    }

    /// Shares the awake tiles out afresh.
    pub fn balance(&mut self, awake: &TileSet) {
        let count = awake.len();
        let active_threads = (count / TILES_PER_THREAD).clamp(1, self.threads.get());
        if active_threads > 1 && self.workers.is_none() {
            self.workers = WorkerGroup::new(self.threads);
        }
        self.bounds.clear();
        let active_threads = active_threads.min(self.workers.as_ref().map_or(1, WorkerGroup::useful_threads));
        if active_threads > 1 {
            let mut before = 0;
            for (group, word) in awake.0.iter().enumerate() {
                let tiles = word.count_ones() as usize;
                if self.active_threads() < active_threads
                    && before + tiles / 2 >= count * self.active_threads() / active_threads
                {
                    self.bounds.push(group);
                }
                before += tiles;
            }
        }
        self.notes.resize_with(self.active_threads().max(self.notes.len()), Apart::default);
    }

    /// Computes the next generation. If cancelled, the present one stays, but not the one before.
    pub fn step(
        &mut self,
        sheet: &mut TileMap,
        is_odd: bool,
        dice: u64,
        control: &Control,
    ) -> Result<(), Error> {
        let (active_threads, groups) = (self.active_threads(), sheet.awake.0.len());
        self.woken.grow(GROUP * groups);
        self.rolled.grow(GROUP * groups);
        let sweep = Sweep {
            kernel: self.kernel.at(usize::from(is_odd)),
            cells: sheet.now.cells(),
            sites: &sheet.sites,
            dice,
            awake: &sheet.awake,
            rolled: &self.rolled,
            control: (sheet.sites.len() >= INTERRUPTED_FROM).then_some(control),
            interrupted: AtomicBool::new(false),
        };
        let mut all = Share { groups: 0..groups, next: sheet.other.cells_mut(), begun: false };
        match &mut self.workers {
            Some(workers) if active_threads > 1 => {
                let share = |&end: &usize| Apart(Mutex::new(all.front(end - all.groups.start)));
                let shares: Vec<Apart<Share<'_>>> = self.bounds.iter().chain(&[groups]).map(share).collect();
                workers.run(active_threads, &|thread| {
                    let notes = &mut *self.notes[thread].0.lock();
                    notes.woken.grow(GROUP * groups);
                    for owner in (thread..active_threads).chain(0..thread) {
                        let part = || shares[owner].0.lock().part(owner == thread);
                        std::iter::from_fn(part).for_each(|part| sweep.step(part, notes));
                    }
                    for (group, word) in notes.woken.0.iter_mut().enumerate() {
                        self.woken.add(group, mem::take(word));
                    }
                });
            }
            _ => {
                let notes = self.notes[0].0.get_mut();
                notes.woken.grow(GROUP * groups);
                sweep.step(all, notes);
            }
        }
        if sweep.interrupted.into_inner() {
            return Err(Error::Cancelled);
        }
        mem::swap(&mut sheet.now, &mut sheet.other);
        sheet.stepped.add_all(&sheet.awake);
        Ok(())
    }

    /// Decides which tiles to step next, from what the last step did.
    pub fn wake(&mut self, sheet: &mut TileMap) -> Result<(), Error> {
        if self.active_threads() > 1 {
            sheet.awake.clear();
            self.woken.drain_into(&mut sheet.awake);
        } else {
            let woken = &mut self.notes[0].0.get_mut().woken;
            mem::swap(&mut sheet.awake, woken);
            woken.clear();
        }
        // A tile that rolled is stepped twice more, once into each buffer.
        sheet.awake.add_all(&sheet.restless);
        sheet.restless.clear();
        self.rolled.drain_into(&mut sheet.restless);
        sheet.awake.add_all(&sheet.restless);
        for notes in &mut self.notes {
            notes
                .0
                .get_mut()
                .frontier
                .drain(..)
                .try_for_each(|(tile, disturbed)| sheet.wake(tile, disturbed))?;
        }
        Ok(())
    }
}
