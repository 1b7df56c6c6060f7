//! One generation of byte tiles, on one thread or many.

use std::hint::select_unpredictable;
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
        let ([left, top], [width, _]) = (tile.due.start, tile.due.size());
        let cells = &mut job.cells[top as usize * self.side + left as usize..];
        let changed = self.kernel.instructions.run(
            #[inline(always)]
            || match width {
                32.. => store_changes::<32>(sheet, cells, self.side),
                16.. => store_changes::<16>(sheet, cells, self.side),
                4.. => store_changes::<4>(sheet, cells, self.side),
                _ => store_changes::<1>(sheet, cells, self.side),
            },
        );
        job.changed = changed.moved(tile.due.start);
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
            let (cells, size) = (&self.now[source], area.size());
            let (target, stride) =
                sheet.cells_from([0, 1].map(|axis| (area.start[axis] - seen.start[axis]) as usize));
            if !link.map.is_translation() {
                for (row, y) in target.chunks_mut(stride).zip(area.start[1]..area.end[1]) {
                    row[..size[0]]
                        .iter_mut()
                        .zip(area.start[0]..)
                        .for_each(|(cell, x)| *cell = cells[index([x, y])]);
                }
                continue;
            }
            let copy = match size[0] {
                32.. => copy_by::<32>,
                16.. => copy_by::<16>,
                4.. => copy_by::<4>,
                _ => copy_by::<1>,
            };
            copy(&cells[index(area.start)..], target, [self.side, stride], size);
        }
    }
}

/// Where the pieces of a row start. The row is at least one piece long, and the last may overlap the one before.
#[inline(always)]
fn pieces<const PIECE: usize>(width: usize) -> impl Iterator<Item = usize> {
    (0..width.div_ceil(PIECE)).map(move |piece| (piece * PIECE).min(width - PIECE))
}

/// Copies a rectangle, given the distance between rows on each side. They are too short to be worth calls of `memcpy`.
fn copy_by<const PIECE: usize>(
    source: &[u8],
    target: &mut [u8],
    strides: [usize; 2],
    [width, height]: [usize; 2],
) {
    for left in pieces::<PIECE>(width) {
        let rows = source[left..].array_windows::<PIECE>().step_by(strides[0]);
        for (row, target) in rows.zip(target[left..][..height * strides[1]].chunks_exact_mut(strides[1])) {
            target[..PIECE].copy_from_slice(row);
        }
    }
}

/// Copies a sheet over cells whose rows are `stride` apart. Gives the part of the sheet in which they differed.
#[inline(always)]
fn store_changes<const PIECE: usize>(sheet: &Sheet, cells: &mut [u8], stride: usize) -> Area {
    let [width, height] = sheet.size();
    let mut changed = Area::default();
    for left in pieces::<PIECE>(width) {
        let mut columns = [0; PIECE];
        let (mut top, mut bottom) = (height, 0);
        for (y, new) in sheet.rows().enumerate() {
            let (old, new) =
                (&mut cells[y * stride + left..y * stride + left + PIECE], &new[left..left + PIECE]);
            let differences: [u8; PIECE] = std::array::from_fn(|x| old[x] ^ new[x]);
            old.copy_from_slice(new);
            (0..PIECE).for_each(|x| columns[x] |= differences[x]);
            let differs = differences != [0; PIECE];
            top = top.min(select_unpredictable(differs, y, height));
            bottom = select_unpredictable(differs, y + 1, bottom);
        }
        let ends = [columns.iter().position(|&bits| bits != 0), columns.iter().rposition(|&bits| bits != 0)];
        if let [Some(first), Some(last)] = ends {
            let [start, end] =
                [[left + first, top], [left + last + 1, bottom]].map(|cell| cell.map(|at| at as i64));
            changed = changed.hull(Area { start, end });
        }
    }
    changed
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
