//! Leaps a pattern far into the future, and comes back.
//!
//! `cargo run --release --example leap -- [FILE]`

use std::error::Error;
use std::process::ExitCode;

use hashland::formats;
use hashland::life::Generations;

const ACORN: &str = "bo$3bo$2o2b3o!";

fn run() -> Result<(), Box<dyn Error>> {
    let mut universe = match std::env::args_os().nth(1) {
        Some(path) => formats::load(path)?,
        None => formats::from_str(ACORN)?,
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

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
