//! A 1920×1080 picture, raster and colours, at every zoom. Half a frame at 60 Hz is 8.3 ms.
//!
//! `HASHLAND_BENCH_PATTERN` names the file to picture; without it, a large soup is made. Each picture
//! is centred on the densest part of the pattern at its zoom.

use std::hint::black_box;
use std::thread;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use hashland::engine::{Canvas, Control, Pattern, Store, Universe, Viewport};
use hashland::formats;
use hashland::life::{Coord, Generations, Point, Rule, State};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use explore::{Inks, Picture};

const COLORS: [[u8; 3]; 7] = [[u8::MAX; 3]; 7];
const SIZE: [u32; 2] = [1920, 1080];

fn soup() -> Pattern {
    const SIDE: i64 = 4096;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut canvas = Canvas::new(Store::default().empty(), Point::default());
    for cell in (0..SIDE * SIDE).filter(|_| random.random_bool(0.1)) {
        canvas.run(cell % SIDE, cell / SIDE, 1, State::ALIVE).unwrap();
    }
    canvas.finish().unwrap()
}

fn around(middle: &Point, scale: u32) -> Viewport {
    let [x, y] = SIZE.map(|side| Coord::from(side / 2) << scale as usize);
    Viewport { corner: middle - &Point { x, y }, scale, width: SIZE[0], height: SIZE[1] }
}

/// The middle of the half-size window of a viewport in which most pixels are lit.
fn densest(pattern: &Pattern, viewport: &Viewport) -> Point {
    const BLOCK: usize = 60;
    const BLOCKS: [usize; 2] = [SIZE[0] as usize / BLOCK, SIZE[1] as usize / BLOCK];
    let raster = pattern.raster(viewport);
    let mut blocks = [[0u64; BLOCKS[0]]; BLOCKS[1]];
    for (at, shade) in raster.pixels.iter().enumerate().filter(|(_, shade)| shade.density > 0) {
        blocks[at / SIZE[0] as usize / BLOCK][at % SIZE[0] as usize / BLOCK] +=
            255 + u64::from(shade.density);
    }
    let [wide, high] = BLOCKS.map(|blocks| blocks / 2);
    let weight =
        |&(x, y): &(usize, usize)| blocks[y..y + high].iter().flat_map(|row| &row[x..x + wide]).sum::<u64>();
    let windows = (0..=wide).flat_map(|x| (0..=high).map(move |y| (x, y)));
    let (x, y) = windows.max_by_key(weight).unwrap();
    let [x, y] = [(x, wide), (y, high)]
        .map(|(at, side)| Coord::from(at * BLOCK + side * BLOCK / 2) << viewport.scale as usize);
    &raster.viewport.corner + &Point { x, y }
}

fn pictures(criterion: &mut Criterion) {
    let pattern = match std::env::var_os("HASHLAND_BENCH_PATTERN") {
        Some(path) => formats::load(path).unwrap_or_else(|error| panic!("{error}")).pattern().clone(),
        None => soup(),
    };
    let bounds = pattern.bounds().expect("the pattern is empty");
    let fits = |&scale: &u32| (&bounds.width).max(&bounds.height) >> scale as usize <= (SIZE[1] / 2).into();
    let widest = (0..=Store::MAX_LEVEL).find(fits).unwrap();

    let mut group = criterion.benchmark_group("picture");
    group
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600));
    let mut middle = bounds.center();
    for scale in (0..=widest).rev() {
        let viewport = around(&middle, scale);
        group.bench_function(format!("1 to 2^{scale}"), |bencher| {
            bencher.iter(|| {
                Picture::new(&pattern.raster(black_box(&viewport)), &Inks::by_density(&COLORS, scale))
            });
        });
        middle = densest(&pattern, &viewport);
    }
    // The window draws from the store that a step is using. This one is cancelled long before its end.
    let (control, viewport) = (Control::default(), around(&middle, 2));
    let mut universe = Universe::new(pattern.clone(), Rule::LIFE).unwrap();
    thread::scope(|scope| {
        let step = scope.spawn(|| universe.advance_with(Generations::pow2(40), &control));
        group.bench_function("1 to 2^2, during a step", |bencher| {
            bencher
                .iter(|| Picture::new(&pattern.raster(black_box(&viewport)), &Inks::by_density(&COLORS, 2)));
        });
        control.cancel();
        assert_eq!(step.join().unwrap(), Err(engine::Error::Cancelled));
    });
    group.finish();
}

criterion_group!(benches, pictures);
criterion_main!(benches);
