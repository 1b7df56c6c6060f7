//! One generation of byte tiles, on one thread or many.

use std::mem;

use parking_lot::Mutex;
use platform::threads::WorkerGroup;

use super::{ByteTile, ByteTiles};
use crate::byte_kernel::{ByteKernel, Sheet};
use crate::life::{Area, Lattice};
use crate::{Control, Error};

/// With fewer cells due for each thread, sharing them out costs more than it saves.
const CELLS_PER_THREAD: usize = 1 << 13;

/// One tile's part of a generation.
struct TileJob {
    tile: usize,
    /// The generation before the present one, which the next replaces.
    cells: Box<[u8]>,
    changed: Area,
}

/// What all threads see of the generation under way.
struct Generation<'a> {
    kernel: &'a ByteKernel,
    side: usize,
    tiles: &'a [ByteTile],
    now: &'a [Box<[u8]>],
    is_odd: bool,
    lattice: Lattice,
    control: &'a Control,
}

impl Generation<'_> {
    fn run(&self, job: &mut TileJob, sheet: &mut Sheet) -> Option<()> {
        let tile = &self.tiles[job.tile];
        self.gather(tile, sheet);
        self.kernel.step(sheet, self.is_odd, &|| self.control.is_cancelled())?;
        let ([left, top], [width, height]) = (tile.due.start, tile.due.size());
        let (mut first, mut end) = (width, 0);
        for y in 0..height {
            let (old, new) =
                (&mut job.cells[(top as usize + y) * self.side + left as usize..][..width], sheet.row(y));
            if old != new {
                let differs = |(old, new): (&u8, &u8)| old != new;
                first = old[..first].iter().zip(new).position(differs).unwrap_or(first);
                end += old[end..].iter().zip(&new[end..]).rposition(differs).map_or(0, |at| at + 1);
                old.copy_from_slice(new);
                let row = top + y as i64;
                job.changed = job
                    .changed
                    .hull(Area { start: [left + first as i64, row], end: [left + end as i64, row + 1] });
            }
        }
        Some(())
    }

    /// Copies to the sheet all that a tile's due cells see.
    fn gather(&self, tile: &ByteTile, sheet: &mut Sheet) {
        let seen = tile.due.grown(self.kernel.reach as i64);
        // A tile's corner is even in the tree, whose y is the board's less one.
        let is_corner_odd = (seen.start[0] + seen.start[1]) % 2 == 0;
        sheet.reset(seen.size(), is_corner_odd != self.lattice.is_flipped());
        sheet.clear();
        for link in &tile.links {
            let area = link.area.intersection(seen);
            let (Some(source), false) = (link.tile, area.is_empty()) else { continue };
            let index = |cell| {
                let [x, y] = link.map.apply(cell);
                y as usize * self.side + x as usize
            };
            let (cells, left, width) = (&self.now[source], area.start[0], area.size()[0]);
            for y in area.start[1]..area.end[1] {
                let row = &mut sheet.row_mut((y - seen.start[1]) as usize)[(left - seen.start[0]) as usize..]
                    [..width];
                if link.map.is_translation() {
                    row.copy_from_slice(&cells[index([left, y])..][..width]);
                } else {
                    row.iter_mut().zip(left..).for_each(|(cell, x)| *cell = cells[index([x, y])]);
                }
            }
        }
    }
}

impl ByteTiles {
    /// How many threads the next generation is worth.
    pub fn balance(&mut self) -> usize {
        let cells: usize =
            self.awake.iter().map(|&tile| self.tiles[tile].due.size().iter().product::<usize>()).sum();
        let threads = (cells / CELLS_PER_THREAD).min(self.awake.len()).clamp(1, self.threads.get());
        if threads > 1 && self.workers.is_none() {
            self.workers = WorkerGroup::new(self.threads);
        }
        threads.min(self.workers.as_ref().map_or(1, WorkerGroup::useful_threads))
    }

    /// Computes the next generation. If cancelled, the present one stays, but not the one before.
    pub fn step(&mut self, is_odd: bool, control: &Control) -> Result<(), Error> {
        let threads = self.balance();
        let job = |&tile: &usize| TileJob {
            tile,
            cells: mem::take(&mut self.other[tile]),
            changed: Area::default(),
        };
        let mut jobs: Vec<TileJob> = self.awake.iter().map(job).collect();
        let side = self.side();
        let generation = Generation {
            kernel: &self.kernel,
            side,
            tiles: &self.tiles,
            now: &self.now,
            is_odd,
            lattice: self.lattice,
            control,
        };
        let queue = Mutex::new(jobs.iter_mut());
        let work = |thread: usize| {
            let sheet = &mut *self.sheets[thread].lock();
            // Threads that take from opposite ends tend to keep their tiles from one generation to the next.
            let next =
                || if thread.is_multiple_of(2) { queue.lock().next() } else { queue.lock().next_back() };
            while let (false, Some(job)) = (control.is_cancelled(), next()) {
                generation.run(job, sheet);
            }
        };
        match &mut self.workers {
            Some(workers) if threads > 1 => workers.run(threads, &work),
            _ => work(0),
        }
        for TileJob { tile, cells, changed } in jobs {
            self.other[tile] = cells;
            self.tiles[tile].is_stepped = true;
            self.changes.extend((!changed.is_empty()).then_some((tile, changed)));
        }
        control.check()?;
        mem::swap(&mut self.now, &mut self.other);
        Ok(())
    }
}
