//! A raster shows what is under each pixel.

use std::collections::BTreeMap;

use hashland::engine::{Shade, Store, Viewport};
use hashland::life::{Coord, Point, State};
use rand::RngExt;

use crate::naive::{self, drawn, pattern_of};

#[test]
fn each_pixel_has_the_density_and_commonest_state_of_its_cells() {
    for seed in 0..300 {
        let random = &mut naive::random(seed);
        let (cells, scale) = (naive::deep_soup(random, 120), seed as u32 % 10);
        let corner = Point::new(
            random.random_range(-90..30) - (1 << scale),
            random.random_range(-90..30) - (1 << scale),
        );
        let (width, height) = (random.random_range(1..100), random.random_range(1..100));
        let raster = pattern_of(&cells, &Store::default()).raster(&Viewport {
            corner: corner.clone(),
            scale,
            width,
            height,
        });

        let snapped = &corner - &raster.viewport.corner;
        assert!([snapped.x, snapped.y].iter().all(|by| (Coord::ZERO..Coord::from(1 << scale)).contains(by)));
        let [left, top] =
            [raster.viewport.corner.x, raster.viewport.corner.y].map(|at| i64::try_from(at).unwrap());
        let mut counts: BTreeMap<(i64, i64), [u32; 256]> = BTreeMap::new();
        for (&(x, y), state) in &cells {
            counts.entry(((x - left) >> scale, (y - top) >> scale)).or_insert([0; 256])
                [usize::from(state.number())] += 1;
        }
        for (index, shade) in (0..).zip(&raster.pixels) {
            let Some(counts) = counts.get(&(index % i64::from(width), index / i64::from(width))) else {
                assert_eq!(*shade, Shade::default(), "seed {seed}");
                continue;
            };
            let density = f64::from(counts.iter().sum::<u32>()) * 255.0 / f64::from(1 << (2 * scale));
            // A branch keeps a coarser density beside a state past 7.
            let error = if scale > 5 && counts[8..].iter().any(|&count| count > 0) { 5.0 } else { 1.2 };
            assert!(shade.density > 0 && (f64::from(shade.density) - density).abs() < error, "seed {seed}");
            let shown = counts[usize::from(shade.state.number())];
            assert!(
                if scale <= 5 { shown == *counts.iter().max().unwrap() } else { shown > 0 },
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_lone_cell_shows_from_any_distance() {
    let far = Point::new(Coord::from(5) << 100, (Coord::from(-3) << 100) + 1);
    let pattern = pattern_of(&drawn("B"), &Store::default()).translated(&far).unwrap();
    for scale in [0, 7, 100, 103, 3000] {
        let corner = &far - &Point::new(Coord::from(2) << scale, Coord::ONE << scale);
        let raster = pattern.raster(&Viewport { corner, scale: scale as u32, width: 4, height: 3 });
        let states: Vec<State> = raster.pixels.iter().map(|shade| shade.state).collect();
        assert_eq!(
            states,
            (0..12).map(|at| if at == 6 { State::BLUE } else { State::DEAD }).collect::<Vec<_>>()
        );
    }
}
