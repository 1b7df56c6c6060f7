//! Each family of rules against `bgolly`: whole processes on one thread, on a soup and on a pattern that
//! runs long. Those patterns are in the folder that `HASHLAND_BENCH_CORPUS` names, and are skipped
//! without it. An argument picks the rows whose family contains it.

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use common::golly::{bgolly, last_population, output_of, time_within};
use common::{best_of, cold, seconds, soup};
use hashland::engine::Engine;
use hashland::formats::{self, Document};
use hashland::life::State;

const TARGET: f64 = 1.5;
/// When an algorithm is given up, unless another has already finished sooner.
const LIMIT: Duration = Duration::from_secs(4);

const TWO_STATES: &[&str] = &["QuickLife", "HashLife"];
const GENERATIONS: &[&str] = &["Generations"];
const HISTORY: &[&str] = &["RuleLoader"];

struct Family {
    name: &'static str,
    /// Those of `bgolly` that can run it.
    algorithms: &'static [&'static str],
    /// A rule, the soup's side, and the generations.
    soup: (&'static str, u32, u64),
    /// Files, and the generations.
    patterns: &'static [(&'static str, u64)],
}

const FAMILIES: &[Family] = &[
    Family {
        name: "isotropic",
        algorithms: TWO_STATES,
        soup: ("B3/S2-i34q", 2048, 4096),
        patterns: &[
            ("golly/leaplife-p361-glider-gun.rle", 32768),
            ("golly/m10-plus-shaped-medium.rle", 1 << 24),
            ("golly/tubular-geminoid.rle", 1 << 18),
        ],
    },
    Family {
        name: "MAP",
        algorithms: TWO_STATES,
        soup: (
            "MAPhhPAmAASJAQAQgAACQCAAAEAAACAABEACAAEAAAAAAAAAQAAEAAAAAwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
            512,
            4096,
        ),
        patterns: &[
            ("golly/single-cell-slow-ship.rle", 1 << 22),
            ("golly/cloverleaf-chain-emulation.rle", 1 << 22),
        ],
    },
    Family { name: "hexagonal", algorithms: TWO_STATES, soup: ("B245/S3H", 1024, 4096), patterns: &[] },
    Family {
        name: "von Neumann",
        algorithms: TWO_STATES,
        soup: ("B13/S012V", 512, 1024),
        patterns: &[("golly/von-neumann-merge.rle", 1 << 40)],
    },
    Family {
        name: "B0",
        algorithms: TWO_STATES,
        soup: ("B017/S01", 1024, 8192),
        patterns: &[("golly/b026s1-unidimensional-spaceships.rle", 8192)],
    },
    Family {
        name: "Generations",
        algorithms: GENERATIONS,
        soup: ("345/2/4", 512, 128),
        patterns: &[("golly/g3b3s23-breeder.rle", 16384), ("golly/9-43-at-knight-rake-gun.rle", 1 << 20)],
    },
    Family {
        name: "many states",
        algorithms: GENERATIONS,
        soup: ("23/3/256", 256, 512),
        patterns: &[("golly/nova.rle", 65536), ("golly/fireworks.rle", 128)],
    },
    Family {
        name: "shaped Generations",
        algorithms: GENERATIONS,
        soup: ("2-a3/3-k4i/5", 1024, 64),
        patterns: &[("golly/isotropic-rule-wire-construction-gun.rle", 1 << 19)],
    },
    Family {
        name: "LifeHistory",
        algorithms: HISTORY,
        soup: ("LifeHistory", 512, 128),
        patterns: &[("golly/two-glider-collisions-lh.rle", 1 << 40)],
    },
    Family { name: "strip", algorithms: TWO_STATES, soup: ("B3/S23:T0,512", 512, 1024), patterns: &[] },
];

/// Prints one row.
fn race(family: &Family, name: &str, file: &Path, generations: u64) {
    let mut hashland = Command::new(env!("CARGO_BIN_EXE_hashland"));
    hashland.arg("run").arg(file).args(["--json", "--threads", "1", "--gens", &generations.to_string()]);
    let mut report = String::new();
    let ours = best_of(2, || seconds(|| report = output_of(&mut hashland)));
    print!("{:<20}{name:<48.47}{generations:>14}{ours:>10.3}", family.name);

    let (mut best, mut limit) = (None, LIMIT);
    for &algorithm in family.algorithms {
        // Quietly, since on a bounded grid it would count the cells of every generation.
        let mut command = bgolly(algorithm, &["-q", "-q"], file, generations, generations);
        if let Some(time) = time_within(limit, command.stdout(Stdio::null())) {
            (best, limit) = (Some(algorithm), time);
        }
    }
    let Some(algorithm) = best else { return println!("  bgolly failed, or took over {LIMIT:?}") };
    let mut counts = String::new();
    let again = seconds(|| counts = output_of(&mut bgolly(algorithm, &[], file, generations, generations)));
    let theirs = limit.as_secs_f64().min(again);

    let report: serde_json::Value = serde_json::from_str(&report).unwrap();

    assert_eq!(report["population"], last_population(&counts), "the populations of {name} differ");
    let ratio = theirs / ours;
    println!("{theirs:>10.3} {algorithm:<12}{ratio:>6.1}×{}", if ratio < TARGET { "  below" } else { "" });
}

fn main() {
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let corpus = env::var_os("HASHLAND_BENCH_CORPUS").map(PathBuf::from);
    let folder = tempfile::tempdir().unwrap();
    println!("Seconds, and how many times as fast as bgolly's best algorithm (target: {TARGET})");
    println!("{:<68}{:>14}{:>10}{:>10}", "", "generations", "hashland", "bgolly");
    for family in FAMILIES.iter().filter(|family| family.name.contains(&filter)) {
        let ((rule, side, generations), file) = (family.soup, folder.path().join("soup.rle"));
        formats::save(&file, &Document::new(cold(&soup(side, &[State::ALIVE]), rule, Engine::Auto))).unwrap();
        race(family, &format!("soup of {side}, {rule}"), &file, generations);
        for &(name, generations) in family.patterns {
            match corpus.as_ref().map(|corpus| corpus.join(name)).filter(|file| fs::exists(file).unwrap()) {
                Some(file) => race(family, name, &file, generations),
                None => println!("{:<20}{name:<48.47} skipped: not in HASHLAND_BENCH_CORPUS", family.name),
            }
        }
    }
}
