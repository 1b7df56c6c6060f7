//! Commands that are stopped or that fail keep what they reached, and destroy nothing else.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use hashland::engine::Store;
use hashland::replay::Replay;
use serde_json::Value;

use crate::commands::{TestFolder, parts};

const FUZZY: &str = "run r.rle --rule B0(50)13(50)/S2(50)3:T64,64";

/// Sends signals one after the other. The process may be gone before the last.
pub fn send(child: &Child, signals: &str) {
    let kills: String = signals.split(' ').map(|name| format!("kill -{name} {};", child.id())).collect();
    Command::new("sh").args(["-c", &kills]).status().unwrap();
}

pub fn wait_until(holds: impl Fn() -> bool) {
    for _ in 0..60_000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never came to hold");
}

fn has_temporary_file(folder: &TestFolder) -> bool {
    fs::read_dir(&folder.0)
        .unwrap()
        .any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with('.'))
}

/// Starts an endless run, and returns once it handles signals, which is before its note on the engine.
fn start_endless(mut command: Command) -> Child {
    command.args("--gens 1e30 --engine hashlife --json --out stop.rle".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn a_run_reports_and_saves_the_generation_reached_on_any_signal_to_stop() {
    for (signals, expected_status) in [("INT", 130), ("INT INT", 130), ("TERM", 143), ("HUP", 129)] {
        let folder = TestFolder::new();
        let child = start_endless(folder.command(FUZZY));
        send(&child, signals);
        let (status, out, err) = parts(child.wait_with_output().unwrap());

        let report: Value = serde_json::from_str(&out).unwrap();
        let reached = report["generation"].as_str().unwrap();
        assert_eq!(
            (status, err),
            (expected_status, format!("interrupted: stopped at generation {reached}\n"))
        );
        assert_eq!(folder.json("run stop.rle --gens 0"), report);
        assert_eq!(folder.json(&format!("{FUZZY} --gens {reached}")), report);
        assert!(!has_temporary_file(&folder));
    }
}

#[test]
fn under_nohup_a_hangup_does_not_stop_a_run() {
    let folder = TestFolder::new();
    let mut command = folder.shell("trap '' HUP; exec \"$0\" \"$@\"");
    command.args(FUZZY.split(' '));
    let child = start_endless(command);
    send(&child, "HUP TERM");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(143));
}

#[test]
fn insisting_on_ctrl_c_during_a_save_leaves_no_temporary_file() {
    let folder = TestFolder::new().with("line.rle", "40000000o!");
    let mut child = folder.command("run line.rle --gens 0 --out line.lif.gz").spawn().unwrap();
    // The file that only tries the folder stays empty.
    let is_saving = |entry: fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with('.')
            && entry.metadata().is_ok_and(|file| file.len() > 0)
    };
    wait_until(|| fs::read_dir(&folder.0).unwrap().map(Result::unwrap).any(is_saving));
    send(&child, "INT");
    std::thread::sleep(Duration::from_millis(200));
    // It is stopped meanwhile, so that the save cannot end first on a fast machine.
    send(&child, "STOP");
    std::thread::sleep(Duration::from_millis(1100));
    send(&child, "INT CONT");
    assert_eq!(child.wait().unwrap().code(), None);
    assert!(!has_temporary_file(&folder) && !folder.0.path().join("line.lif.gz").exists());
}

#[test]
fn a_match_that_waits_for_its_script_saves_on_a_signal() {
    let folder = TestFolder::new();
    let arguments = "match --players 1 --keys - --record a.replay --out a.rle --json";
    let mut child = folder.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    let mut script = child.stdin.take().unwrap();
    script.write_all(b".\n.\n.\n").unwrap();
    let turns = || {
        Replay::open(folder.0.path().join("a.replay"), &Store::default())
            .map_or(0, |replay| replay.turns.len())
    };
    wait_until(|| turns() == 3);
    send(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(143));
    assert_eq!(folder.json("run a.rle --gens 0")["generation"], "3");
}

#[test]
fn what_was_reached_is_saved_when_memory_runs_out() {
    let folder = TestFolder::new().with("c.rle", "x = 0, y = 0, rule = B2/S\n2o$2o$3bo!");
    for name in ["a.rle", "a.mc"] {
        let (status, out, err) =
            folder.call(&format!("run c.rle --gens 1e30 --memory 1MiB --json --out {name}"));
        let report: Value = serde_json::from_str(&out).unwrap();
        assert!(status == 1 && err.contains("memory") && report["generation"] != "0", "{err}");
        assert_eq!(folder.json(&format!("run {name} --gens 0")), report);
    }
    let folder = folder.with("keys", ".\n.\nleap 1e9\n");
    let game = "match --players 1 --arena plane --rule B2/S --noise --generations 0";
    let (status, _, err) = folder.call(&format!("{game} --keys keys --memory 2MiB --out game.rle"));
    assert!(status == 1 && err.contains("memory"), "{err}");
    assert_eq!(folder.json("run game.rle --gens 0")["generation"], "2");
}

#[test]
fn a_match_whose_recording_fails_saves_its_board() {
    let folder = TestFolder::new();
    let script =
        "ulimit -f 8; exec \"$0\" match --strength weak --arena torus:20x20 --record a.replay --out a.rle";
    let (status, _, err) = parts(folder.shell(script).output().unwrap());
    assert!(status == 1 && err.contains("a.replay"), "{err}");
    assert_ne!(folder.json("run a.rle --gens 0")["generation"], "0");
}

#[test]
fn record_replaces_only_a_recording_or_an_empty_file() {
    let folder = TestFolder::new().with("empty", "");
    let before = fs::read(folder.0.path().join("r.rle")).unwrap();
    for command in ["match", "host --headless --listen 127.0.0.1:0", "join 127.0.0.1:1 --headless"] {
        let (status, _, err) = folder.call(&format!("{command} --record r.rle"));
        assert!(status == 1 && err.contains("r.rle: the file is not a recording"), "{command}: {err}");
        assert_eq!(fs::read(folder.0.path().join("r.rle")).unwrap(), before);
    }
    for turns in ["1", "2"] {
        folder.json(&format!("match --turns {turns} --record empty"));
        assert_eq!(folder.json("replay empty")["turns"], turns);
    }
}
