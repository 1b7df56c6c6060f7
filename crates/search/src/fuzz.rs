//! The fuzz target for the file of a census.

use engine::Control;
use engine::fuzz::Target;
use engine::life::Rule;

use crate::{Census, Search, Settings, Symmetry};

pub const TARGETS: &[Target] = &[Target { name: "census", seeds, check }];

fn seeds() -> Vec<Vec<u8>> {
    let settings =
        Settings::new(&Rule::LIFE, Symmetry::C1, "seed").and_then(|settings| settings.with_generations(500));
    let search = Search::start(Census::new(settings.expect("Life can be searched"), 3), 5, None);
    vec![search.finish(&Control::default()).expect("five soups can be run").to_json().into_bytes()]
}

fn check(input: &[u8]) -> bool {
    let Ok(mut census) = Census::from_json(&String::from_utf8_lossy(input)) else { return false };
    assert_eq!(Census::from_json(&census.to_json()).as_ref(), Ok(&census));
    let no_more = Census::new(census.settings().clone(), census.soups().end);
    assert_eq!(census.append(no_more), Ok(()));
    true
}

#[test]
fn the_seeds_are_accepted() {
    engine::fuzz::check_seeds(TARGETS);
}
