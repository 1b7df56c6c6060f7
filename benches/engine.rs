//! The engines and kernels. Compare the figures of one run with each other, not across runs.

use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use hashland::engine::{Canvas, Engine, Instructions, Pattern, Store, Universe};
use hashland::formats::{self, Document, Format, ReadOptions};
use hashland::life::{Generations, Point, State};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SIDE: u32 = 512;

fn soup(states: &[State]) -> Pattern {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut canvas =
        Canvas::new(Store::default().empty(), Point::new(-i64::from(SIDE / 2), -i64::from(SIDE / 2)));
    for cell in 0..SIDE * SIDE {
        if random.random_bool(0.4) {
            let state = states[random.random_range(0..states.len())];
            canvas.run((cell % SIDE).into(), (cell / SIDE).into(), 1, state).unwrap();
        }
    }
    canvas.finish().unwrap()
}

/// A universe on one thread, in a store that has learnt nothing.
fn cold(pattern: &Pattern, rule: &str, engine: Engine) -> Universe {
    let mut universe =
        Universe::new(pattern.copied_to(&Store::default()).unwrap(), rule.parse().unwrap()).unwrap();
    universe.set_engine(engine);
    universe.set_threads(NonZeroUsize::MIN);
    universe
}

/// Cell updates a second on a young soup, in which nothing sleeps.
fn soups(criterion: &mut Criterion) {
    const GENERATIONS: u64 = 128;
    let mut group = criterion.benchmark_group("soup");
    group.sample_size(20).throughput(Throughput::Elements(u64::from(SIDE * SIDE) * GENERATIONS));
    let (plain, colored, red) = (soup(&[State::ALIVE]), soup(&State::LIVE[1..]), soup(&[State::RED]));
    for (name, pattern, rule, engine, instructions) in [
        ("life", &plain, "Life", Engine::Tiles, Instructions::Best),
        ("life, portable", &plain, "Life", Engine::Tiles, Instructions::Portable),
        ("life, hashlife", &plain, "Life", Engine::HashLife, Instructions::Best),
        ("life, torus", &plain, "Life:T512", Engine::Tiles, Instructions::Best),
        ("highlife", &plain, "HighLife", Engine::Tiles, Instructions::Best),
        ("fuzzy", &plain, "B3(95)/S2(99)3", Engine::Tiles, Instructions::Best),
        ("one color", &red, "HackOfLife", Engine::Tiles, Instructions::Best),
        ("six colors", &colored, "HackOfLife", Engine::Tiles, Instructions::Best),
    ] {
        group.bench_function(name, |bencher| {
            let run = |universe: &mut Universe| {
                universe.set_instructions(instructions);
                universe.advance(GENERATIONS.into()).unwrap();
            };
            bencher.iter_batched_ref(|| cold(pattern, rule, engine), run, BatchSize::PerIteration);
        });
    }
}

fn leaps(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("leap to 2^60");
    for (name, rle) in [("acorn", "bo$3bo$2o2b3o!"), ("switch engine", "3obo$o$3b2o$b2obo$obobo!")] {
        let start = formats::read(rle.as_bytes(), name, &ReadOptions::default()).unwrap().universe;
        group.sample_size(20).bench_function(name, |bencher| {
            let run = |universe: &mut Universe| universe.advance(Generations::pow2(60)).unwrap();
            bencher.iter_batched_ref(
                || cold(start.pattern(), "Life", Engine::Auto),
                run,
                BatchSize::PerIteration,
            );
        });
    }
}

fn loading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("load");
    let document = Document::new(cold(&soup(&[State::ALIVE]), "Life", Engine::Auto));
    for (name, format) in [("rle", Format::Rle), ("macrocell", Format::Macrocell)] {
        let mut bytes = Vec::new();
        formats::write(&mut bytes, format, &document).unwrap();
        group.throughput(Throughput::Bytes(bytes.len() as u64)).bench_function(name, |bencher| {
            bencher.iter(|| formats::read(black_box(&bytes[..]), name, &ReadOptions::default()).unwrap());
        });
    }
}

criterion_group!(benches, soups, leaps, loading);
criterion_main!(benches);
