//! What `tests/fuzz/run` fuzzes: a target for each parser, each kept beside its parser.
//!
//! A target may refuse its input. It must not panic or hang, and what it accepts must survive being
//! written and read again. `cargo test` runs every seed, so the targets stay in working order.

use std::sync::LazyLock;
use std::time::Duration;

use platform::threads::with_periodic_check;

use crate::{Control, Store};

/// One parser, and where fuzzing it starts from.
#[derive(Debug)]
pub struct Target {
    /// What the script calls it.
    pub name: &'static str,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Says whether the input was accepted, and panics at a fault.
    pub check: fn(&[u8]) -> bool,
}

/// Small, so that running out of memory is tried too.
pub static STORE: LazyLock<Store> = LazyLock::new(|| Store::new(16 << 20));

/// Splits an input into records. A length in front of each would not survive mutation.
const SEPARATOR: &[u8] = b"\xa5\x5a\xa5";

pub fn joined(records: &[Vec<u8>]) -> Vec<u8> {
    records.join(SEPARATOR)
}

pub fn records(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memmem::find_iter(input, SEPARATOR)
        .chain([input.len()])
        .map(move |end| &input[std::mem::replace(&mut start, end + SEPARATOR.len())..end])
}

/// Cancels work that is merely long, so that only work which cannot be stopped counts as a hang.
pub fn with_timeout<T>(work: impl FnOnce(&Control) -> T) -> T {
    const TIMEOUT: Duration = Duration::from_millis(if cfg!(fuzzing) { 50 } else { 60_000 });
    let control = Control::default();
    with_periodic_check(TIMEOUT, || control.cancel(), || work(&control))
}

/// Checks that each target accepts its seeds, and survives the first half of each.
pub fn check_seeds(targets: &[Target]) {
    for target in targets {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{}", target.name);
        for (index, seed) in seeds.iter().enumerate() {
            assert!((target.check)(seed), "{} refuses seed {index}", target.name);
            (target.check)(&seed[..seed.len() / 2]);
        }
    }
}
