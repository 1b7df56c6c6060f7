//! Running at a fixed step a frame, as the window does, against `bgolly -i`.
//!
//! hashland steps and counts the population for [`RUNNING_TIME`] or to the case's last generation, in a process of its
//! own. Then `bgolly` does as many frames with each of its algorithms for Life. Loading is left out of both times. `common/cases.rs` says how to
//! choose the patterns.

mod common;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io};

use common::cases::cases;
use common::golly::{bgolly, last_population, output_of, time_within};
use hashland::engine::{Engine, Store};
use hashland::formats::{self, Document, ReadOptions};
use serde::{Deserialize, Serialize};

const STEPS: [u64; 3] = [1, 30, 1000];
const RUNNING_TIME: Duration = Duration::from_secs(1);

/// Golly is stopped when it has taken this many times as long as hashland.
const MAX_RATIO: f64 = 6.0;
/// Small enough for most patterns to fill it.
const BUDGET_MIB: usize = 128;
/// QuickLife reads no macrocell file, so it does not run a pattern that has more cells than this.
const MAX_RLE_CELLS: u32 = 20_000_000;
/// The argument with which this program starts itself to measure one run.
const CHILD_FLAG: &str = "--one-run";

/// What hashland did in one run.
#[derive(Serialize, Deserialize)]
struct Run {
    generations: u64,
    seconds: f64,
    population: String,
    peak_mib: Option<usize>,
}

/// The most memory that this process has had, where the system tells.
fn peak_mib() -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<usize>().ok()? >> 10)
}

fn run_frames(file: &str, step: u64, most: u64) -> Run {
    let options = ReadOptions::new(Store::new(BUDGET_MIB << 20));
    let mut universe = formats::read(File::open(file).unwrap(), file, &options).unwrap().universe;
    let mut population = universe.pattern().population();
    let mut generations = 0;
    let start = Instant::now();
    while start.elapsed() < RUNNING_TIME && generations < most {
        universe.advance(step.into()).unwrap();
        population = universe.pattern().population();
        generations += step;
    }
    let seconds = start.elapsed().as_secs_f64();
    Run { generations, seconds, population: population.to_string(), peak_mib: peak_mib() }
}

/// The seconds of Golly's faster algorithm for the same frames, unless both are too slow.
fn golly_seconds(macrocell: &Path, step: u64, run: &Run) -> Option<f64> {
    let counts = macrocell.with_extension("txt");
    let mut best = None;
    for (algorithm, file) in [("HashLife", macrocell), ("QuickLife", &macrocell.with_extension("rle"))] {
        let time = |generations: u64, limit: Duration| {
            let mut command = bgolly(algorithm, &[], file, generations, step);
            time_within(limit, command.stdout(File::create(&counts).unwrap()))
        };
        let Some(loading) = time(0, 10 * RUNNING_TIME) else { continue };
        let limit = loading + Duration::from_secs_f64(best.unwrap_or(MAX_RATIO * run.seconds));
        if let Some(time) = time(run.generations, limit) {
            let population = last_population(&fs::read_to_string(&counts).unwrap());
            assert_eq!(population, run.population, "{algorithm} ends with another population");
            best = Some(time.saturating_sub(loading).as_secs_f64());
        }
    }
    best
}

fn report(name: &str, file: &Path, step: u64, most: u64) {
    let mut child = Command::new(env::current_exe().unwrap());
    child.arg(CHILD_FLAG).arg(file).args([step, most].map(|number| number.to_string()));
    let run: Run = serde_json::from_str(&output_of(&mut child)).unwrap();
    let frames = run.generations / step;
    let milliseconds = 1e3 * run.seconds / frames as f64;
    let ratio = golly_seconds(file, step, &run).map(|seconds| format!("{:.1}", seconds / run.seconds));
    let ratio = ratio.unwrap_or(format!("over {MAX_RATIO}"));
    let peak = run.peak_mib.map_or("unknown".into(), |peak| peak.to_string());
    println!("{name:<30}{step:>6}{frames:>8}{milliseconds:>12.3}{ratio:>9}{peak:>10}");
}

fn main() {
    if let [_, flag, file, step, most] = &env::args().collect::<Vec<String>>()[..]
        && flag == CHILD_FLAG
    {
        let run = run_frames(file, step.parse().unwrap(), most.parse().unwrap());
        return serde_json::to_writer(io::stdout(), &run).unwrap();
    }
    println!("Targets: twice Golly's speed, and a peak of at most {} MiB.", BUDGET_MIB * 11 / 10 + 32);
    println!("{:<30}{:>6}{:>8}{:>12}{:>9}{:>10}", "", "step", "frames", "ms a frame", "× Golly", "peak MiB");
    for case in cases() {
        let document = Document::new(case.cold(Engine::Auto));
        if document.universe.rule().states() > 2 {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("pattern.mc");
        formats::save(&file, &document).unwrap();
        if case.pattern.population() <= MAX_RLE_CELLS.into() {
            formats::save(file.with_extension("rle"), &document).unwrap();
        }
        let most = u64::try_from(case.generations.count()).unwrap_or(u64::MAX);
        for step in STEPS {
            report(&case.name, &file, step, most);
        }
    }
}
