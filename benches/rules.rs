//! What other B/S rules cost for each cell, against Life.
//!
//! The soup is young under every rule here, so no tile sleeps and HashLife finds nothing twice. On
//! HashLife the figure includes the tree's own work. Each is the best of several runs.

mod common;

use common::{best_of, cold, seconds, soup};
use hashland::engine::{Engine, Instructions, Pattern};
use hashland::life::State;

const SIDE: u32 = 1024;

const RULES: [(&str, &str); 5] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Morley", "B368/S245"),
    ("the hardest of 2,000", "B1457/S3568"),
];

const PATHS: [(&str, Engine, Instructions); 5] = [
    ("tiles", Engine::Tiles, Instructions::Best),
    ("HashLife", Engine::HashLife, Instructions::Best),
    ("tiles, AVX2", Engine::Tiles, Instructions::Avx2),
    ("tiles, portable", Engine::Tiles, Instructions::Portable),
    ("HashLife, portable", Engine::HashLife, Instructions::Portable),
];

/// Cell updates a second, once the engine has its cells and its circuit.
fn rate(cells: &Pattern, rule: &str, engine: Engine, instructions: Instructions) -> f64 {
    // Some rules grow at the speed of light. Tiles get a torus, and HashLife too short a run to show it.
    let (grid, generations) =
        if engine == Engine::Tiles { (format!(":T{SIDE},{SIDE}"), 256u64) } else { (String::new(), 16) };
    let time = best_of(15, || {
        let mut universe = cold(cells, &format!("{rule}{grid}"), engine);
        universe.set_instructions(instructions);
        universe.advance(16u64.into()).unwrap();
        seconds(|| universe.advance(generations.into()).unwrap())
    });
    f64::from(SIDE * SIDE) * generations as f64 / time
}

fn main() {
    let cells = soup(SIDE, &[State::LIVE[0]]);
    println!("Billions of cell updates a second on one thread, and the cost against Life (target: 1.5)");
    println!("{:<40}{}", "", PATHS.map(|(name, ..)| format!("{name:>20}")).concat());
    let mut life = None;
    for (name, rule) in RULES {
        let rates = PATHS.map(|(_, engine, instructions)| rate(&cells, rule, engine, instructions));
        let life = *life.get_or_insert(rates);
        print!("{name:<24}{rule:<16}");
        for (rate, life) in rates.into_iter().zip(life) {
            print!("{:>13.1}{:>6.2}×", rate / 1e9, life / rate);
        }
        println!();
    }
}
