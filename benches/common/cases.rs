//! The patterns that a bench runs.
//!
//! `HASHLAND_BENCH_CASES` may name a table of patterns to run in place of the built-in ones: a heading,
//! then lines with a kind, a file beside the table, a rule and the generations, between tabs. Any
//! argument picks the cases that have it in their name.

use std::path::PathBuf;
use std::{env, fs};

use hashland::engine::{Engine, Pattern, Store, Universe};
use hashland::formats::{self, ReadOptions};
use hashland::life::{Generations, State};

use super::{cold, soup};

pub const ACORN: &str = "bo$3bo$2o2b3o!";
const SWITCH_ENGINE: &str = "3obo$o$3b2o$b2obo$obobo!";

pub struct Case {
    pub name: String,
    pub pattern: Pattern,
    pub rule: String,
    pub generations: Generations,
}

pub fn read(rle: &str, store: Store) -> Universe {
    formats::read(rle.as_bytes(), "bench", &ReadOptions::new(store)).unwrap().universe
}

fn all_cases() -> Vec<Case> {
    let Some(table) = env::var_os("HASHLAND_BENCH_CASES").map(PathBuf::from) else {
        let cells = |rle: &str| read(rle, Store::default()).pattern().clone();
        let built_in = [
            ("acorn", cells(ACORN), "Life", 13),
            ("switch engine", cells(SWITCH_ENGINE), "Life", 60),
            ("young soup", soup(1024, &[State::ALIVE]), "Life", 10),
            ("soup to 2^40", soup(1024, &[State::ALIVE]), "Life", 40),
            ("coloured soup", soup(512, &State::LIVE[1..]), "HackOfLife", 10),
        ];
        let case = |(name, pattern, rule, exponent): (&str, Pattern, &str, u32)| Case {
            name: name.into(),
            pattern,
            rule: rule.into(),
            generations: Generations::pow2(exponent),
        };
        return built_in.map(case).into();
    };
    let case = |line: &str| {
        let [_, file, rule, generations, ..] = line.split('\t').collect::<Vec<&str>>()[..] else {
            panic!("not a case: {line}");
        };
        let pattern = formats::load(table.with_file_name(file)).unwrap().pattern().clone();
        Case { name: file.into(), pattern, rule: rule.into(), generations: generations.parse().unwrap() }
    };
    fs::read_to_string(&table).unwrap().lines().skip(1).map(case).collect()
}

/// The cases that the arguments pick.
pub fn cases() -> Vec<Case> {
    let names: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_picked = |case: &Case| names.is_empty() || names.iter().any(|name| case.name.contains(name));
    all_cases().into_iter().filter(is_picked).collect()
}

impl Case {
    pub fn cold(&self, engine: Engine) -> Universe {
        cold(&self.pattern, &self.rule, engine)
    }
}
