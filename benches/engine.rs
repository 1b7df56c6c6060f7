//! The choice of engine, threads and the memory budget, each against its target.
//!
//! `common/cases.rs` says how to choose the patterns.

mod common;

use std::num::NonZeroUsize;

use std::thread;
use std::time::Duration;

use common::cases::{ACORN, Case, cases, read};
use common::{best_of, cold, seconds, soup};
use hashland::engine::{Control, Engine, Error, Pattern, Store, Universe, Viewport};
use hashland::life::{Generations, Point, State};
use platform::threads::with_periodic_check;

impl Case {
    /// The seconds for the whole advance: infinite if it passes `limit` or does not fit.
    fn time(&self, universe: &mut Universe, limit: f64) -> f64 {
        let (control, mut outcome) = (Control::default(), Ok(()));
        let advance = || seconds(|| outcome = universe.advance_with(self.generations.clone(), &control));
        let time = with_periodic_check(Duration::from_secs_f64(limit), || control.cancel(), advance);
        if outcome.is_ok() { time } else { f64::INFINITY }
    }

    fn within(&self, budget: usize) -> Result<Universe, Error> {
        let mut universe =
            Universe::new(self.pattern.copied_to(&Store::new(budget))?, self.rule.parse().unwrap())?;
        universe.set_threads(NonZeroUsize::MIN);
        Ok(universe)
    }

    fn report(&self, cores: NonZeroUsize) {
        let (mut auto, mut forced, mut used) = (f64::INFINITY, [f64::INFINITY; 2], 0);
        // In turns, so that a slow spell of the machine touches all three.
        for round in 0..3 {
            let mut universe = self.cold(Engine::Auto);
            auto = auto.min(self.time(&mut universe, 600.0));
            used = used.max(universe.pattern().store().memory_used());
            for (best, engine) in forced.iter_mut().zip([Engine::HashLife, Engine::Tiles]) {
                if round == 0 || best.is_finite() {
                    *best = best.min(self.time(&mut self.cold(engine), 0.1 + 2.0 * auto));
                }
            }
        }
        let on_all_cores = |tick: fn(&Pattern)| {
            let mut universe = self.cold(Engine::Auto);
            universe.set_threads(cores);
            let shown = universe.pattern().clone();
            with_periodic_check(
                Duration::from_secs(1) / 60,
                || tick(&shown),
                || self.time(&mut universe, 600.0),
            )
        };
        let draw = |pattern: &Pattern| {
            pattern.raster(&Viewport { corner: Point::new(-960, -540), scale: 0, width: 1920, height: 1080 });
        };
        let (shared, drawn) = (best_of(2, || on_all_cores(|_| {})), best_of(2, || on_all_cores(draw)));
        let short = self
            .within(used / 4)
            .map_or(f64::INFINITY, |mut universe| self.time(&mut universe, 1.0 + 20.0 * auto));
        println!(
            "{:<26}{auto:>8.3}{:>10.3}{:>8.3}{:>11.2}{:>10.2}{:>10.2}{:>6}{:>11.2}",
            self.name,
            forced[0],
            forced[1],
            auto / forced[0].min(forced[1]),
            auto / shared,
            drawn / shared,
            used >> 20,
            short / auto,
        );
    }
}

/// The engines that a soup is found on as it burns out.
fn burn_out() {
    let mut universe = cold(&soup(2048, &[State::ALIVE]), "Life", Engine::Auto);
    let mut seen = Vec::new();
    for exponent in (9..=40).step_by(2).chain([40]) {
        let by = Generations::pow2(exponent).checked_sub(universe.generation()).unwrap();
        universe.advance(by).unwrap();
        if seen.last().is_none_or(|&(engine, _)| engine != universe.engine_in_use()) {
            seen.push((universe.engine_in_use(), exponent));
        }
    }
    let seen: Vec<String> =
        seen.iter().map(|(engine, exponent)| format!("{engine} at 2^{exponent}")).collect();
    println!("A 2048×2048 soup on its way to 2^40: {}", seen.join(", "));
}

fn start_up() {
    for budget in [1 << 20, 1 << 30, 1 << 36] {
        let time = best_of(200, || seconds(|| read(ACORN, Store::new(budget)).advance(1.into()).unwrap()));
        println!("Reading an acorn and stepping it, with {:>5} MiB: {:.0} µs", budget >> 20, time * 1e6);
    }
}

fn main() {
    let cores = thread::available_parallelism().unwrap();
    println!(
        "Seconds on one thread, and ratios. `inf` was stopped or did not fit. Targets: auto/best 1.25, quarter 5."
    );
    println!(
        "{:<26}{:>8}{:>10}{:>8}{:>11}{:>10}{:>10}{:>6}{:>11}",
        "",
        "auto",
        "hashlife",
        "tiles",
        "auto/best",
        format!("{cores} threads"),
        "drawing",
        "MiB",
        "quarter"
    );
    cases().iter().for_each(|case| case.report(cores));
    burn_out();
    start_up();
}
