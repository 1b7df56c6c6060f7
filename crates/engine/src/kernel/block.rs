//! HashLife's base case: the middle 32×32 of a 64×64 square, up to 16 generations on.
//!
//! Four blocks are stepped abreast, one in each lane. Then a vector is one row, and the rows that can
//! no longer reach the middle are dropped, which is a quarter of the work. Fewer than three blocks
//! would waste more lanes than that saves, so they go one at a time, as planes. So do all blocks where a vector has
//! eight lanes, since a plane then stays in the registers.

use std::mem;

use super::family::{FamilyKernel, PlaneSource, ToKernelPlanes};
use super::lanes::{Lanes, Row};
use super::plane::{Lines, Plane, rows_of, word_of};
use super::spread::spread;
use super::{Kernel, SIDE, SimdJob, life};
use crate::tree::{Bitmap, LEAF_SIDE, PLANES};

const MARGIN: usize = LEAF_SIDE / 2;

pub struct PlainBlocks<'a> {
    pub quads: &'a [[&'a Bitmap; 4]],
    pub generations: u16,
    pub out: &'a mut [Bitmap],
}

impl SimdJob for PlainBlocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) {
        let generations = usize::from(self.generations);
        for (quads, out) in self.quads.chunks(4).zip(self.out.chunks_mut(4)) {
            if V::LANES == 4 && quads.len() > 2 {
                step_abreast::<V>(kernel, quads, generations, out);
                continue;
            }
            for (&quad, out) in quads.iter().zip(out) {
                if V::LANES > 4 && kernel.logic.is_none() {
                    *out = life_in_registers::<V>(quad, generations);
                    continue;
                }
                let (mut now, mut next) = (&mut Plane::gather::<V>(quad), &mut { Plane::EMPTY });
                for generation in 0..generations {
                    kernel.at(generation).step_certain::<V>(now, next);
                    mem::swap(&mut now, &mut next);
                    // In sparse machinery, whatever moves soon gets too far away to affect the middle.
                    if kernel.odd.is_none()
                        && agree_within::<V>(now, next, &REACH[generations - 1 - generation])
                    {
                        break;
                    }
                }
                *out = now.bitmap_at(MARGIN, MARGIN);
            }
        }
    }
}

/// Whether two planes have the same cells in a region.
#[inline(always)]
fn agree_within<V: Lanes>(one: &Plane, other: &Plane, region: &Plane) -> bool {
    let mut differences = V::all(false);
    for index in 0..V::VECTORS {
        differences = differences | (one.vector::<V>(index) ^ other.vector(index)) & region.vector(index);
    }
    differences.is_zero()
}

#[inline(always)]
fn life_in_registers<V: Lanes>(quad: [&Bitmap; 4], generations: usize) -> Bitmap {
    let mut plane = Plane::gather::<V>(quad);
    for _ in 0..generations {
        life::step_lines::<V>(&{ plane }, &mut plane);
    }
    plane.bitmap_at(MARGIN, MARGIN)
}

pub struct SplitPlane<'a> {
    pub plane: &'a Plane,
    pub out: &'a mut [Bitmap; 4],
}

impl SimdJob for SplitPlane<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, _: &Kernel) {
        *self.out = self.plane.scatter::<V>();
    }
}

pub struct TracedBlock<'a> {
    pub quad: [&'a Bitmap; 4],
    pub out: &'a mut [Plane],
}

impl SimdJob for TracedBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) {
        let [now, later @ ..] = self.out else { return };
        *now = Plane::gather::<V>(self.quad);
        let mut now = &*now;
        for next in later {
            kernel.step_certain::<V>(now, next);
            now = next;
        }
    }
}

/// The rows of four blocks, a block in each lane.
#[repr(align(32))]
struct Rows([Row; SIDE]);

/// Steps one to four blocks together.
#[inline(always)]
fn step_abreast<V: Lanes>(kernel: &Kernel, quads: &[[&Bitmap; 4]], generations: usize, out: &mut [Bitmap]) {
    let (mut now, mut next) = (&mut Rows([[0; 4]; SIDE]), &mut Rows([[0; 4]; SIDE]));
    let [a, b, c, d] = [0, 1, 2, 3].map(|lane| quads[lane.min(quads.len() - 1)]);
    let (a, b, c, d) = (rows_of(a), rows_of(b), rows_of(c), rows_of(d));
    for (i, rows) in now.0.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let mut vectors =
            [V::load(&a[4 * i..]), V::load(&b[4 * i..]), V::load(&c[4 * i..]), V::load(&d[4 * i..])];
        V::transpose(&mut vectors);
        for (row, vector) in rows.iter_mut().zip(vectors) {
            vector.store(row);
        }
    }

    let mut top = MARGIN - generations;
    for left in (1..=generations).rev() {
        let height = LEAF_SIDE + 2 * left;
        kernel.at(generations - left).step_rows::<V>(&now.0[top..][..height], &mut next.0[..height]);
        mem::swap(&mut now, &mut next);
        top = 0;
    }

    // Two rows' middles fill a lane, and four such lanes are eight rows of a bitmap.
    let mut bitmaps = [[[0u64; 4]; 4]; 4];
    for (i, rows) in now.0[top..][..LEAF_SIDE].as_chunks::<8>().0.iter().enumerate() {
        let mut lanes: [V; 4] = [middles(rows, 0), middles(rows, 2), middles(rows, 4), middles(rows, 6)];
        V::transpose(&mut lanes);
        for lane in 0..4 {
            lanes[lane].store(&mut bitmaps[lane][i]);
        }
    }
    for (out, bitmap) in out.iter_mut().zip(bitmaps) {
        *out = bytemuck::cast(bitmap);
    }
}

/// The middles of a row and the next, in the order that they have in a bitmap's memory.
#[inline(always)]
fn middles<V: Lanes>(rows: &[Row; 8], y: usize) -> V {
    let swap = usize::from(cfg!(target_endian = "big"));
    let (low, high) = (V::load(&rows[y + swap]), V::load(&rows[y + 1 - swap]));
    V::splat(u32::MAX.into()).select(low.shr(MARGIN as u32), high.shl(MARGIN as u32))
}

/// The cells that can affect the middle in 0 generations, in 1, and so on.
static REACH: [Plane; MARGIN] = {
    let mut planes = [Plane::EMPTY; MARGIN];
    let mut i = 0;
    while i < MARGIN * SIDE {
        let (left, y) = (i / SIDE, i % SIDE);
        let edge = MARGIN - left;
        if edge <= y && y < SIDE - edge {
            planes[left].0[word_of(y)] = !0 << edge & !0 >> edge;
        }
        i += 1;
    }
    planes
};

/// Room for two generations of a block with codes. Clearing it for each block would take time.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Workspace([[Plane; PLANES]; 2]);

/// A block with more than two states.
pub struct Layered<'a> {
    /// For each of the rule's planes, that of the four leaves.
    pub quads: &'a [[&'a Bitmap; 4]],
    pub generations: u16,
    pub workspace: &'a mut Workspace,
}

struct BlockPlanes<'a> {
    planes: &'a [Plane; PLANES],
    palette: u8,
}

impl<V: Lanes> PlaneSource<V> for BlockPlanes<'_> {
    #[inline(always)]
    fn live(&self) -> &Plane {
        &self.planes[0]
    }

    #[inline(always)]
    fn code(&self, bit: usize) -> &Plane {
        &self.planes[1 + bit]
    }

    #[inline(always)]
    fn lines(&self, bit: usize) -> impl Lines<V> {
        &self.planes[1 + bit]
    }

    #[inline(always)]
    fn palette(&self) -> u8 {
        self.palette
    }
}

impl<F: FamilyKernel> SimdJob for (&F, Layered<'_>, &mut [Bitmap]) {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) {
        let (family, Layered { quads, generations, workspace: Workspace([now, next]) }, out) = self;
        let (mut now, mut next) = (now, next);
        let bits = family.bits();
        for plane in 0..=bits {
            now[plane] = Plane::gather::<V>(quads[plane]);
        }
        let palette = ToKernelPlanes(family, &mut now[..=bits]).run::<V>(kernel);
        // A bit that no cell has is never inherited.
        let mut used = 0;
        if F::INHERITS {
            for bit in 0..bits {
                if now[1 + bit].is_blank::<V>() {
                    next[1 + bit] = Plane::EMPTY;
                } else {
                    used |= 1 << bit;
                }
            }
        }
        for relevant in REACH[..usize::from(generations)].iter().rev() {
            let ([live, codes @ ..], [alive, next_codes @ ..]) = (&*now, &mut *next);
            kernel.step_certain::<V>(live, alive);
            let mut apart = F::INHERITS;
            for bit in 0..bits {
                apart = apart
                    && (used >> bit & 1 == 0
                        || spread::<V>(live, &codes[bit], alive, relevant, &mut next_codes[bit]));
            }
            if !apart {
                family.step_codes::<V>(
                    &BlockPlanes { planes: now, palette },
                    alive,
                    &mut &mut next_codes[..],
                );
            }
            mem::swap(&mut now, &mut next);
        }
        let [cells, codes @ ..] = now;
        for bit in 0..bits {
            out[1 + bit] = codes[bit].bitmap_at(MARGIN, MARGIN);
            if !F::INHERITS {
                cells.add(&codes[bit]);
            }
        }
        out[0] = cells.bitmap_at(MARGIN, MARGIN);
    }
}
