//! Fuzzes the target that `FUZZ_TARGET` names, after putting its seeds in the folder `FUZZ_CORPUS`.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use hashland::engine::fuzz::Target;
use hashland::fuzz_targets as targets;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    targets().find(|target| target.name == name).unwrap_or_else(|| {
        targets().for_each(|target| println!("{}", target.name));
        std::process::exit(if name.is_empty() { 0 } else { 2 })
    })
});

fn plant_seeds() {
    let seeds = (TARGET.seeds)();
    let Some(folder) = env::var_os("FUZZ_CORPUS") else { return };
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(Path::new(&folder).join(format!("seed-{index}")), seed).expect("the folder is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| {
    (TARGET.check)(input);
});
