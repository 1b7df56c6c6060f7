//! The architecture holds, where the graph of crates does not already see to it.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each source file, by its path in the repository, and its text up to its unit tests.
fn sources() -> Vec<(PathBuf, String)> {
    let entries =
        ["src", "crates"].into_iter().flat_map(|folder| walkdir::WalkDir::new(Path::new(ROOT).join(folder)));
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let is_test =
        |path: &PathBuf| path.iter().any(|part| part == "tests" || part == "tests.rs" || part == "fuzz.rs");
    let files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| (path.strip_prefix(ROOT).unwrap().to_owned(), fs::read_to_string(&path).unwrap()))
        .filter(|(path, _)| !is_test(path))
        .map(|(path, text)| {
            (path, text.split("#[test]").next().unwrap().split("mod tests {").next().unwrap().to_owned())
        })
        .collect();
    assert!(files.len() > 300);
    files
}

/// Checks that some words occur only below some paths.
#[track_caller]
fn assert_confined(words: &[&str], homes: &[&str]) {
    for (path, text) in
        sources().into_iter().filter(|(path, _)| !homes.iter().any(|home| path.starts_with(home)))
    {
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!words.iter().any(|word| line.contains(word)), "{}: {line}", path.display());
        }
    }
}

#[test]
fn only_the_window_uses_window_crates_and_only_the_root_knows_whether_there_is_one() {
    assert_confined(&["egui::", "arboard::"], &["src/ui"]);
    assert_confined(&["macroquad::", "miniquad::"], &["src/ui/shell"]);
    assert_confined(&["\"gui\""], &["src"]);
    assert_confined(&["crate::cli::", "crate::cli;"], &["src/cli"]);
}

#[test]
fn unsafe_code_stays_in_its_places() {
    assert_confined(
        &["unsafe_code"],
        &[
            "crates/engine/src/kernel",
            "crates/engine/src/tree",
            "crates/platform",
            "src/cli/signals.rs",
            "src/ui/shell",
        ],
    );
}

/// `cargo install --git` searches the whole repository, and refuses to choose between two packages with binaries.
#[test]
fn no_package_hides_among_the_roots_files() {
    let folders = ["src", "tests", "benches", "examples"]
        .map(|folder| walkdir::WalkDir::new(Path::new(ROOT).join(folder)));
    for entry in folders.into_iter().flatten().map(Result::unwrap) {
        assert_ne!(entry.file_name(), "Cargo.toml", "{}", entry.path().display());
    }
}

#[test]
fn threads_and_clocks_come_from_the_platform() {
    let native_only = ["crates/platform", "crates/net/src/tcp.rs", "src/cli", "src/ui/shell"];
    assert_confined(&["std::thread", "std::sync::mpsc", "SystemTime::now"], &native_only);
    assert_confined(&["std::time::Instant", "Duration, Instant"], &native_only);
}

#[test]
fn programs_are_started_through_the_platform() {
    assert_confined(&["std::process::{", "std::process::Command"], &["crates/platform"]);
}

/// So no file that is opened, dropped or linked to can run one.
#[test]
fn only_the_script_command_and_the_scripts_menu_start_a_script() {
    assert_confined(&["Workspace::new"], &["crates/script", "src/cli/script.rs", "src/ui/explorer/scripts"]);
}

#[test]
fn files_are_opened_through_the_platform() {
    assert_confined(&["std::fs"], &["crates/platform", "src/cli"]);
}
