//! `hashland match` and `hashland replay`, as a script meets them.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::commands::{TestFolder, parts};

/// Red builds a block and harvests it once, while yellow walks off and surrenders.
const SCRIPT: &str = "Kl\nUl\nLj\n_.\n..\n,.\nleap 10\n.Q\n";

fn scripted(bytes: impl AsRef<[u8]>) -> (i32, String, String) {
    TestFolder::new().with("keys", bytes).call("match --keys keys --start=0,0 --start=5,-3 --json")
}

#[test]
fn a_script_is_reported_in_json_and_stops_at_the_ending() {
    let (status, out, err) = scripted(format!("{SCRIPT}never read\n"));
    let report: Value = serde_json::from_str(&out).unwrap();
    let players = json!([
        {"cells": "4", "seeds": "98", "x": "0", "y": "0", "out": false},
        {"cells": "0", "seeds": "100", "x": "7", "y": "-2", "out": true},
    ]);
    let digest = report["digest"].as_str().filter(|digest| digest.len() == 16).unwrap();
    assert_eq!(
        report,
        json!({"turns": "8", "generation": "17", "winner": 1, "levels_won": 0, "digest": digest, "players": players})
    );
    assert_eq!((status, &*err), (0, ""));
}

#[test]
fn a_script_as_people_save_it_gives_the_same_game() {
    let utf16: Vec<u8> = format!("\u{feff}{SCRIPT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        SCRIPT.replace('\n', "\r\n"),
        SCRIPT.replace('\n', "\r"),
        SCRIPT.replace('\n', " \t\n\n  "),
        SCRIPT.replace("leap 10", "LEAP\t1e1"),
        SCRIPT.trim_end().into(),
        format!("\u{feff}{SCRIPT}"),
        format!("# A block.\n{SCRIPT}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(scripted(&bytes), scripted(SCRIPT), "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_bad_line_is_named() {
    for (script, complaint) in [
        ("..\r\n\r\n.x\r\n", "keys:3: 'x' is not a key"),
        ("..\r...\r", "keys:2: expected a key for each of 2 players"),
        ("leap 0", "keys:1: a leap is from 1"),
        ("leap 2^64", "keys:1: a leap is from 1"),
        (&".".repeat(5000), "keys:1: the line is over 4096 bytes"),
    ] {
        let (status, out, err) = scripted(script);
        assert!(status == 1 && out.is_empty() && err.contains(complaint), "{err}");
    }
}

#[test]
fn wrong_usage_exits_with_2_and_an_impossible_game_with_1() {
    let folder = TestFolder::new().with("keys", "..");
    for (arguments, status, complaint) in [
        ("--players 7", 2, "1..=6"),
        ("--arena torus", 2, "torus:WxH"),
        ("--start=1", 2, "two whole numbers"),
        ("--arena walled:4x9", 1, "at least 5"),
        ("--players 2 --bots 3", 1, "more bots than players"),
        ("--bots 2 --keys keys", 1, "none for the script"),
        ("--mode siege --players 1", 1, "2 to 6 players"),
        ("--teams 2", 1, "only a siege"),
        ("--rule B0(5)/S23 --arena plane", 1, "bounded"),
        ("--out nowhere/x.bmp", 1, "nowhere"),
        ("--record nowhere/x.replay", 1, "nowhere"),
    ] {
        let (code, out, err) = folder.call(&format!("match {arguments}"));
        assert!(code == status && out.is_empty() && err.contains(complaint), "{arguments}: {err}");
    }
}

#[test]
fn a_replay_ends_as_its_match_did_and_can_stop_on_the_way() {
    let folder = TestFolder::new();
    let options = "--players 3 --strength weak --arena walled:30x20 --noise --seed 5 --generations 60";
    let report = folder.json(&format!("match {options} --record game --out match.rle"));
    let (status, out, err) = folder.call("replay game --verify --json --out replay.rle --threads 1");
    assert!(status == 0 && err.contains("verified"), "{err}");
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), report);
    assert_eq!(folder.json("run match.rle --gens 0"), folder.json("run replay.rle --gens 0"));
    assert_eq!(folder.json("replay game --turns 25"), folder.json(&format!("match {options} --turns 25")));
}

#[test]
fn a_damaged_newer_or_foreign_file_is_refused_with_the_reason() {
    let folder = TestFolder::new().with("keys", SCRIPT);
    folder.json("match --keys keys --record game");
    let good = fs::read(folder.0.path().join("game")).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 4], &good[at + 1..]].concat();
    for (bytes, reason) in [
        (changed(good.len() - 6), "damaged after turn 7"),
        (changed(30), "damaged after turn 0"),
        (changed(16), "newer hashland"),
        (good[..40].to_vec(), "ends within its header"),
        (SCRIPT.into(), "not a hashland replay"),
        (Vec::new(), "not a hashland replay"),
    ] {
        let (status, out, err) = TestFolder::new().with("bad", bytes).call("replay bad --verify");
        assert!(status == 1 && out.is_empty() && err.contains("bad: ") && err.contains(reason), "{err}");
    }
}

#[test]
fn a_piped_match_plays_each_line_as_it_comes_and_a_kill_loses_no_turn() {
    let folder = TestFolder::new().with("keys", "Kl\nUl\nLj\n_.\n");
    let expected = folder.json("match --keys keys --record whole");
    let length = |name| fs::metadata(folder.0.path().join(name)).map_or(0, |metadata| metadata.len());

    let mut child = folder.command("match --keys - --record killed").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"Kl\nUl\nLj\n_.\n").unwrap();
    let _ = (0..3000).find(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        length("killed") == length("whole")
    });
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());

    let mut replay = folder.command("replay - --json");
    let (status, out, _) =
        parts(replay.stdin(fs::File::open(folder.0.path().join("killed")).unwrap()).output().unwrap());
    assert_eq!((status, serde_json::from_str::<Value>(&out).unwrap()), (0, expected));
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_match_and_the_file_opens_to_its_last_whole_turn() {
    let folder = TestFolder::new().with("keys", "lh\n".repeat(500));
    let limited = "trap '' XFSZ; ulimit -f 2; exec \"$0\" match --keys keys --record game";
    let (status, _, err) = parts(folder.shell(limited).output().unwrap());
    assert!(status == 1 && err.contains("game: File too large"), "{err}");

    let (status, out, err) = folder.call("replay game --verify --json");
    let report: Value = serde_json::from_str(&out).unwrap();
    let turns: u32 = report["turns"].as_str().unwrap().parse().unwrap();
    assert!(status == 0 && turns > 20 && err.contains(&format!("cut off after turn {turns}")), "{err}");
    assert_eq!(report, folder.json(&format!("match --keys keys --turns {turns}")));
}

#[test]
fn a_siege_reports_its_rounds_and_hearts_and_territory_its_points() {
    let folder = TestFolder::new();
    let siege = folder.json("match --mode siege --strength weak,strong");
    assert_eq!((&siege["winner"], &siege["hearts_broken"]), (&json!(2), &json!(1)));
    assert_eq!(siege["rounds"].to_string(), siege["turns"].as_str().unwrap());
    let territory = folder.json("match --rules territory --strength weak --generations 200");
    let points = [0, 1].map(|seat| territory["players"][seat]["points"].as_u64().unwrap());
    assert_eq!(territory["winner"], if points[0] > points[1] { 1 } else { 2 });
}
