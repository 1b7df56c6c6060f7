//! HashLife's base case: the middle 32×32 of a 64×64 square, up to 16 generations on.

use std::mem;

use super::lanes::Lanes;
use super::logic::Row;
use super::plane::Plane;
use super::{Job, Kernel, SIDE, color};
use crate::engine::tree::{Bitmap, LEAF_SIDE, Leaf, PLANES};

const MARGIN: usize = LEAF_SIDE / 2;

pub struct Batch<'a> {
    pub quads: &'a [[&'a Bitmap; 4]],
    pub generations: u16,
    pub out: &'a mut [Bitmap],
}

impl Job for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) {
        let generations = usize::from(self.generations);
        for (quads, out) in self.quads.chunks(4).zip(self.out.chunks_mut(4)) {
            if quads.len() > 2 {
                abreast::<V>(kernel, quads, generations, out);
                continue;
            }
            for (&quad, out) in quads.iter().zip(out) {
                let (mut now, mut next) = (&mut Plane::gather::<V>(quad), &mut { Plane::EMPTY });
                for _ in 0..generations {
                    kernel.step_certain::<V>(now, next);
                    mem::swap(&mut now, &mut next);
                }
                *out = now.bitmap_at(MARGIN, MARGIN);
            }
        }
    }
}

/// Four blocks, one in each lane.
#[repr(align(32))]
struct Rows([Row; SIDE]);

#[inline(always)]
fn abreast<V: Lanes>(kernel: &Kernel, quads: &[[&Bitmap; 4]], generations: usize, out: &mut [Bitmap]) {
    let (mut now, mut next) = (&mut Rows([[0; 4]; SIDE]), &mut Rows([[0; 4]; SIDE]));
    let mut rows = [[0u64; SIDE]; 4];
    for (rows, [nw, ne, sw, se]) in rows.iter_mut().zip(quads) {
        for y in 0..LEAF_SIDE {
            rows[y] = u64::from(ne.0[y]) << LEAF_SIDE | u64::from(nw.0[y]);
            rows[LEAF_SIDE + y] = u64::from(se.0[y]) << LEAF_SIDE | u64::from(sw.0[y]);
        }
    }
    let rows: [[Row; 16]; 4] = bytemuck::cast(rows);
    for i in 0..16 {
        let v =
            V::transpose([V::new(rows[0][i]), V::new(rows[1][i]), V::new(rows[2][i]), V::new(rows[3][i])]);
        for j in 0..4 {
            now.0[4 * i + j] = v[j].get();
        }
    }
    for left in (0..generations).rev() {
        let (top, bottom) = (MARGIN - left, SIDE - MARGIN + left);
        kernel.step_rows::<V>(&now.0[top - 1..bottom + 1], &mut next.0[top..bottom]);
        mem::swap(&mut now, &mut next);
    }
    for (lane, out) in out.iter_mut().enumerate() {
        for y in 0..32 {
            out.0[y] = (now.0[MARGIN + y][lane] >> MARGIN) as u32;
        }
    }
}

pub struct Colored<'a> {
    pub quad: &'a [Leaf; 4],
    pub generations: u16,
}

impl Job for Colored<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) -> Leaf {
        let (mut now, mut next) = (&mut [Plane::EMPTY; PLANES], &mut [Plane::EMPTY; PLANES]);
        let [nw, ne, sw, se] = self.quad;
        for (i, plane) in now.iter_mut().enumerate() {
            *plane = Plane::gather::<V>([&nw.0[i], &ne.0[i], &sw.0[i], &se.0[i]]);
        }
        let palette = color::palette::<V>(now);
        for _ in 0..self.generations {
            let [live, codes @ ..] = &*now;
            kernel.step_certain::<V>(live, &mut next[0]);
            kernel.step_colors::<V>(codes, palette, next);
            mem::swap(&mut now, &mut next);
        }
        Leaf(now.each_ref().map(|plane| plane.bitmap_at(MARGIN, MARGIN)))
    }
}
