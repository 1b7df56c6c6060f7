//! The architecture holds: a layer imports only from those below it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 9] = ["life", "engine", "formats", "explore", "game", "replay", "net", "ui", "cli"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Each source file in a layer: its path below `src`, its layer's place, and its text.
fn layered_sources() -> Vec<(PathBuf, usize, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = sources(&root).into_iter().filter(|path| path.parent() != Some(&root)).map(|path| {
        let name = path.strip_prefix(&root).unwrap().to_owned();
        let layer = LAYERS.iter().position(|layer| name.starts_with(layer)).expect("every folder is a layer");
        (name, layer, fs::read_to_string(path).unwrap())
    });
    files.collect()
}

#[test]
fn a_layer_names_only_itself_and_those_below() {
    let files = layered_sources();
    assert!(files.len() > 50);
    for (name, layer, text) in files {
        for above in &LAYERS[layer + 1..] {
            assert!(!text.contains(&format!("crate::{above}")), "{} uses {above}", name.display());
        }
        for group in text.split("crate::{").skip(1).filter_map(|rest| rest.split(';').next()) {
            let mut words = group.split(|c: char| !c.is_alphanumeric() && c != '_');
            assert!(!words.any(|word| LAYERS[layer + 1..].contains(&word)), "{}", name.display());
        }
    }
}

#[test]
fn only_the_window_uses_window_crates_and_unsafe_code_stays_in_its_places() {
    for (name, layer, text) in layered_sources() {
        let uses_window =
            ["macroquad::", "egui::", "miniquad::", "arboard::"].iter().any(|path| text.contains(path));
        assert!(!uses_window || LAYERS[layer] == "ui", "{}", name.display());
        let may_be_unsafe =
            ["engine/kernel", "engine/tree", "cli/signals.rs"].iter().any(|start| name.starts_with(start));
        assert!(may_be_unsafe || !text.contains("unsafe_code"), "{}", name.display());
    }
}

/// `cargo install --git` searches the whole repository, and refuses to choose between two packages.
#[test]
fn there_is_only_one_package() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders =
        ["src", "tests", "benches", "examples"].map(|folder| walkdir::WalkDir::new(root.join(folder)));
    for entry in folders.into_iter().flatten().map(Result::unwrap) {
        assert_ne!(entry.file_name(), "Cargo.toml", "{}", entry.path().display());
    }
}
