//! The tiles engine against its targets, and against what this machine allows.
//!
//! Every soup is young, so no tile sleeps and each cell of its square counts as updated. A figure is
//! the best of several runs, and includes copying the tiles back to the tree once.

mod common;

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::thread;

use common::{best_of, cold, seconds, soup};
use hashland::engine::{Engine, Instructions, Pattern, Universe};
use hashland::life::State;

/// The side of a soup that fits in the second-level cache, and of the large torus.
const SMALL: u32 = 1024;
const LARGE: u32 = 10_000;
const GENERATIONS: u64 = 256;

fn row(name: &str, figure: f64, unit: &str, target: &str) {
    println!("{name:<52}{figure:>8.2} {unit:<12}{target}");
}

/// The bytes a second at which one array can be folded into another, which is a generation's traffic:
/// two reads and a write for each.
fn bandwidth(bytes: usize) -> f64 {
    let (mut from, mut to) = (vec![1u64; bytes / 8], vec![2u64; bytes / 8]);
    let pass = || {
        std::mem::swap(&mut from, &mut to);
        seconds(|| black_box(&mut to).iter_mut().zip(&from).for_each(|(to, from)| *to ^= from))
    };
    bytes as f64 / best_of(12, pass)
}

/// A soup under a rule.
struct Case<'a> {
    cells: &'a Pattern,
    rule: &'a str,
    instructions: Instructions,
    threads: usize,
}

impl<'a> Case<'a> {
    fn new(cells: &'a Pattern, rule: &'a str) -> Self {
        Self { cells, rule, instructions: Instructions::Best, threads: 1 }
    }

    fn universe(&self) -> Universe {
        let mut universe = cold(self.cells, self.rule, Engine::Tiles);
        universe.set_instructions(self.instructions);
        universe.set_threads(NonZeroUsize::new(self.threads).unwrap());
        universe
    }

    /// The seconds for [`GENERATIONS`], once the tiles are loaded.
    fn time(&self) -> f64 {
        let mut universe = self.universe();
        universe.advance(2.into()).unwrap();
        seconds(|| universe.advance(GENERATIONS.into()).unwrap())
    }
}

/// The best time of each case. They take turns, so that a busy spell of the machine slows all alike.
fn race<const N: usize>(runs: usize, cases: [Case<'_>; N]) -> [f64; N] {
    (0..runs).fold([f64::INFINITY; N], |best, _| std::array::from_fn(|at| best[at].min(cases[at].time())))
}

/// Billions of cell updates a second.
fn rate(side: u32, seconds: f64) -> f64 {
    f64::from(side).powi(2) * GENERATIONS as f64 / seconds / 1e9
}

fn kernels(plain: &Pattern) {
    let (red, colored) = (soup(SMALL, &[State::RED]), soup(SMALL, &State::LIVE[1..]));
    let [life, avx2, portable, highlife, day_and_night, one_color, six_colors, fuzzy] = race(
        15,
        [
            Case::new(plain, "Life"),
            Case { instructions: Instructions::Avx2, ..Case::new(plain, "Life") },
            Case { instructions: Instructions::Portable, ..Case::new(plain, "Life") },
            Case::new(plain, "HighLife"),
            Case::new(plain, "B3678/S34678"),
            Case::new(&red, "HackOfLife"),
            Case::new(&colored, "HackOfLife"),
            Case::new(plain, "B3(95)/S2(99)3"),
        ],
    );
    row("Life, 1,024² soup", rate(SMALL, life), "G cells/s", "");
    row("without AVX-512", avx2 / life, "× Life", "");
    row("portable instructions", portable / life, "× Life", "");
    row("HighLife", highlife / life, "× Life", "at most 1.5");
    row("Day & Night", day_and_night / life, "× Life", "at most 1.5");
    row("one colour", one_color / life, "× Life", "at most 1.3");
    row("six colours, mixed cell by cell", six_colors / life, "× Life", "at most 5");
    row("fuzzy, B3(95)/S2(99)3", fuzzy / life, "× Life", "at most 8");
}

fn torus(cells: &Pattern) {
    let [time] = race(4, [Case::new(cells, &format!("Life:T{LARGE},{LARGE}"))]);
    let in_cells = |bytes: usize| bandwidth(bytes) * 8.0 / 1e9;
    let memory_limit = in_cells((LARGE * LARGE / 8) as usize);
    row("memory limit, arrays of 256 MiB", in_cells(256 << 20), "G cells/s", "");
    row("memory limit, arrays of the torus's size", memory_limit, "G cells/s", "");
    row("Life, 10,000² torus", rate(LARGE, time), "G cells/s", "");
    row("  of that limit", rate(LARGE, time) / memory_limit, "", "at least 0.5");
}

/// Each soup has ten times the cells of the one before. Loading the tiles counts here.
fn growth(soups: [(&str, &Pattern); 3]) {
    let costs = soups.map(|(_, cells)| {
        let mut bytes = 0;
        let time = best_of(4, || {
            let mut universe = Case::new(cells, "Life").universe();
            let time = seconds(|| universe.advance(GENERATIONS.into()).unwrap());
            bytes = universe.pattern().store().memory_used();
            time
        });
        (time, bytes as f64)
    });
    for at in 1..soups.len() {
        let name = format!("{} soup over {}", soups[at].0, soups[at - 1].0);
        row(&name, costs[at].0 / costs[at - 1].0, "× time", "at most 12");
        row("", costs[at].1 / costs[at - 1].1, "× memory", "at most 12");
    }
}

fn threads(cells: &Pattern) {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let on = |threads| Case { threads, ..Case::new(cells, "Life") };
    for count in (1..).map(|power| 1 << power).take_while(|&count| count < cores).chain([cores, 8 * cores]) {
        let [one, many] = race(7, [on(1), on(count)]);
        row(&format!("3,162² soup, {count} threads on {cores} cores"), one / many, "× speed", "");
    }
}

fn main() {
    let [small, tenfold, large] = [1000, 3162, LARGE].map(|side| soup(side, &[State::ALIVE]));
    kernels(&soup(SMALL, &[State::ALIVE]));
    torus(&large);
    growth([("1,000²", &small), ("3,162²", &tenfold), ("10,000²", &large)]);
    threads(&tenfold);
}
