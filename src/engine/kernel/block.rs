//! HashLife's base case: the middle 32×32 of a 64×64 square, up to 16 generations on.

use std::mem;

use super::lanes::Lanes;
use super::plane::Plane;
use super::{Job, Kernel, color};
use crate::engine::tree::{Bitmap, LEAF_SIDE, Leaf, PLANES};

const MARGIN: usize = LEAF_SIDE / 2;

pub struct Plain<'a> {
    pub quad: [&'a Bitmap; 4],
    pub generations: u16,
}

impl Job for Plain<'_> {
    type Output = Bitmap;

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) -> Bitmap {
        let (mut now, mut next) = (&mut Plane::gather::<V>(self.quad), &mut { Plane::EMPTY });
        for _ in 0..self.generations {
            kernel.step_certain::<V>(now, next);
            mem::swap(&mut now, &mut next);
        }
        now.bitmap_at(MARGIN, MARGIN)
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
