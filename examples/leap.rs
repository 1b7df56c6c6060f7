//! Leaps a pattern far into the future, and comes back.
//!
//! `cargo run --release --example leap -- [FILE]`

use hashland::formats::{self, ReadOptions};
use hashland::life::Generations;

const ACORN: &str = "bo$3bo$2o2b3o!";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut universe = match std::env::args_os().nth(1) {
        Some(path) => formats::load(path)?,
        None => formats::read(ACORN.as_bytes(), "acorn", &ReadOptions::default())?.universe,
    };
    let start = universe.snapshot();
    for exponent in [0, 10, 20, 100] {
        universe.advance(Generations::pow2(exponent))?;
        let width = universe.pattern().bounds().map(|bounds| bounds.width).unwrap_or_default();
        println!("after 2^{exponent} generations: {} cells, {width} wide", universe.population());
        universe.restore(&start);
    }
    Ok(())
}
