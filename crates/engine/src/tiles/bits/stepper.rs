//! One generation of a tile map, on one thread or many.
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
use super::tile_map::{ABSENT, TileMap, WALL};
use crate::bits::bits;
use crate::kernel::{Cells, CellsMut, GROUP, Group, Kernel, Site};
use crate::{Control, Error};
use platform::threads::WorkerGroup;

/// With fewer tiles awake for each thread, sharing them out costs more than it saves.
const TILES_PER_THREAD: usize = 96;
/// From this many tiles on they are prefetched, since they do not stay in a core's own cache.
const PREFETCH_FROM: usize = 512;
/// From this many tiles on, a generation is long enough that a cancellation must interrupt it.
const INTERRUPTED_FROM: usize = 4096;

/// Keeps what two threads write out of each other's cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(Mutex<T>);

/// What one thread has found out in this generation.
#[derive(Default)]
struct WakeList {
    /// The tiles to step next.
    woken: TileSet,
    /// Tiles that disturbed a place without a tile, and in which directions.
    frontier: Vec<(usize, u16)>,
}

/// Groups that nobody has begun, and where their next generation goes.
#[derive(Default)]
struct GroupRange<'a> {
    groups: Range<usize>,
    next: CellsMut<'a>,
    /// Whether the owning thread has started on it, and so will finish it.
    begun: bool,
}

impl GroupRange<'_> {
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
struct StepContext<'a> {
    kernel: &'a Kernel,
    cells: Cells<'a>,
    sites: &'a [Site],
    roll_hash: u64,
    awake: &'a TileSet,
    rolled: &'a SharedSet,
    control: Option<&'a Control>,
    interrupted: AtomicBool,
}

impl StepContext<'_> {
    fn step(&self, mut share: GroupRange<'_>, WakeList { woken, frontier }: &mut WakeList) {
        let Self { cells, roll_hash, .. } = *self;
        let (next, woken) = (CellsMut::default(), &mut woken.0[..]);
        let mut group = Group { cells, roll_hash, sites: &[], next, disturbed: [0; GROUP], coming: 0, woken };
        for number in share.groups.clone().filter(|&number| self.awake.0[number] != 0) {
            if self.control.is_some_and(Control::is_cancelled) {
                return self.interrupted.store(true, Ordering::Relaxed);
            }
            share.front(number - share.groups.start);
            let (first, awake) = (GROUP * number, self.awake.0[number]);
            group.sites = &self.sites[first..];
            group.next = share.front(1).next;
            if self.sites.len() >= PREFETCH_FROM {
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
    wake_lists: Vec<Padded<WakeList>>,
    woken: SharedSet,
    rolled: SharedSet,
}

impl Stepper {
    pub fn new(kernel: Kernel, threads: NonZeroUsize) -> Self {
        let (woken, rolled) = Default::default();
        let wake_lists = vec![Padded::default()];
        Self { kernel, threads, workers: None, bounds: Vec::new(), wake_lists, woken, rolled }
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
        self.wake_lists.resize_with(self.active_threads().max(self.wake_lists.len()), Padded::default);
    }

    /// Computes the next generation. If cancelled, the present one stays, but not the one before.
    pub fn step(
        &mut self,
        map: &mut TileMap,
        is_odd: bool,
        roll_hash: u64,
        control: &Control,
    ) -> Result<(), Error> {
        let (active_threads, groups) = (self.active_threads(), map.awake.0.len());
        self.woken.grow(GROUP * groups);
        self.rolled.grow(GROUP * groups);
        let context = StepContext {
            kernel: self.kernel.at(usize::from(is_odd)),
            cells: map.now.cells(),
            sites: &map.sites,
            roll_hash,
            awake: &map.awake,
            rolled: &self.rolled,
            control: (map.sites.len() >= INTERRUPTED_FROM).then_some(control),
            interrupted: AtomicBool::new(false),
        };
        let mut all = GroupRange { groups: 0..groups, next: map.other.cells_mut(), begun: false };
        match &mut self.workers {
            Some(workers) if active_threads > 1 => {
                let share = |&end: &usize| Padded(Mutex::new(all.front(end - all.groups.start)));
                let shares: Vec<_> = self.bounds.iter().chain(&[groups]).map(share).collect();
                workers.run(active_threads, &|thread| {
                    let list = &mut *self.wake_lists[thread].0.lock();
                    list.woken.grow(GROUP * groups);
                    for owner in (thread..active_threads).chain(0..thread) {
                        let part = || shares[owner].0.lock().part(owner == thread);
                        std::iter::from_fn(part).for_each(|part| context.step(part, list));
                    }
                    for (group, word) in list.woken.0.iter_mut().enumerate() {
                        self.woken.add(group, mem::take(word));
                    }
                });
            }
            _ => {
                let list = self.wake_lists[0].0.get_mut();
                list.woken.grow(GROUP * groups);
                context.step(all, list);
            }
        }
        if context.interrupted.into_inner() {
            return Err(Error::Cancelled);
        }
        mem::swap(&mut map.now, &mut map.other);
        map.stepped.add_all(&map.awake);
        Ok(())
    }

    /// Decides which tiles to step next, from what the last step did.
    pub fn wake(&mut self, map: &mut TileMap) -> Result<(), Error> {
        if self.active_threads() > 1 {
            map.awake.clear();
            self.woken.drain_into(&mut map.awake);
        } else {
            let woken = &mut self.wake_lists[0].0.get_mut().woken;
            mem::swap(&mut map.awake, woken);
            woken.clear();
        }
        // A tile that rolled is stepped twice more, once into each buffer.
        map.awake.add_all(&map.stay_awake);
        map.stay_awake.clear();
        self.rolled.drain_into(&mut map.stay_awake);
        map.awake.add_all(&map.stay_awake);
        for list in &mut self.wake_lists {
            for (tile, disturbed) in list.0.get_mut().frontier.drain(..) {
                map.wake(tile, disturbed)?;
            }
        }
        Ok(())
    }
}
