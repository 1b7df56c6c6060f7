//! Input that is too large, and saves that are cut short, with 1 GiB of memory to use.

use std::fs;
use std::io::Write;
use std::process::Output;

use flate2::Compression;
use flate2::write::GzEncoder;
use hashland::engine::Store;
use hashland::formats::{self, ReadOptions};
use hashland::game::{Action, Game, Map, Mode, SealedTurn, Setup};
use hashland::replay::{Recorder, Replay};

use crate::commands::{TestFolder, parts};

/// Runs hashland after some shell commands.
fn after(commands: &str, folder: &TestFolder, arguments: &str) -> Output {
    let script = format!("ulimit -v 1048576; ulimit -c 0; {commands} exec \"$0\" {arguments}");
    folder.shell(&script).output().unwrap()
}

#[track_caller]
fn assert_says(folder: &TestFolder, arguments: &str, status: i32, words: &str) {
    let (found, out, err) = parts(after("", folder, arguments));
    assert!(found == status && format!("{out}{err}").contains(words), "{arguments}: {found}\n{out}{err}");
}

/// A gigabyte of `fill` after `head`.
fn bomb(head: &str, fill: &str) -> Vec<u8> {
    let zip = |text: &str| {
        let mut zipper = GzEncoder::new(Vec::new(), Compression::best());
        zipper.write_all(text.as_bytes()).unwrap();
        zipper.finish().unwrap()
    };
    [zip(head), zip(&fill.repeat((1 << 20) / fill.len())).repeat(1000)].concat()
}

/// A macrocell file in which each level holds four of the one below.
fn tiling(leaf: &str, levels: u32) -> String {
    let nodes = (4..=levels).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{leaf}\n{}", nodes.collect::<String>())
}

#[test]
fn the_default_budget_is_half_of_what_the_process_may_have() {
    assert_says(&TestFolder::new(), "run --help", 0, "512MiB");
}

#[test]
fn a_gzip_bomb_is_refused_whatever_its_format() {
    for (head, fill) in [("x = 1, y = 1\n", "ob"), ("x = 1, y = 1\n", "99999999o$"), ("[M2]\n", "*$\n")] {
        assert_says(
            &TestFolder::new().with("a.gz", bomb(head, fill)),
            "run a.gz --gens 1",
            1,
            "over 200 times",
        );
    }
}

#[test]
fn vast_patterns_and_counts_are_answered_or_refused() {
    let folder = TestFolder::new()
        .with("line.rle", "1000000000000000000o!")
        .with("deep.mc", tiling("*$", 100_000))
        .with("blocks.mc", tiling("**..**$**..**$$$**..**$**..**$", 36));
    assert_says(&folder, "run line.rle --gens 1", 0, "population  2999999999999999994\n");
    assert_says(&folder, "run deep.mc --gens 1", 1, "too large");
    assert_says(&folder, "run acorn --gens 2^1000000", 2, "2^4000");
    assert_says(&folder, "run blocks.mc --gens 1 --out a.rle", 1, "too large for RLE");
    assert!(!folder.0.path().join("a.rle").exists());
}

/// A recording that claims a game of one turn.
fn claiming(rule: &str, map: Option<&str>, noise: bool, action: Action) -> TestFolder {
    let (folder, store, mut setup) = (TestFolder::new(), Store::default(), Setup::new(Mode::Hotseat, 1));
    let digest = Game::new(setup.clone(), &store).unwrap().digest();
    (setup.settings.rule, setup.settings.noise) = (rule.parse().unwrap(), noise);
    setup.settings.generation_limit = 0;
    let cells = map.map(|text| formats::read(text.as_bytes(), "map", &ReadOptions::new(store)).unwrap());
    setup.map = cells.map(|cells| Map::new(cells.universe.pattern().clone()));
    let mut recorder = Recorder::create(folder.0.path().join("a.replay"), &setup).unwrap();
    recorder.turn(&SealedTurn::all(action), digest).unwrap();
    folder
}

#[test]
fn a_replay_that_claims_a_huge_map_is_refused() {
    let (torus, vast) = ("Life:T2000000000,2000000000", tiling("***$", 99));
    for (rule, map, noise, words) in [
        (torus, None, true, "at most 2^28 squares"),
        (torus, Some(&*vast), false, "does not fit"),
        ("B0/S:T2000000000,2000000000", None, false, "does not fit"),
        ("Life", Some(&*vast), false, "a map is at most"),
    ] {
        assert_says(&claiming(rule, map, noise, Action::WAIT), "replay a.replay", 1, words);
    }
}

#[test]
fn a_replay_that_claims_an_endless_leap_is_refused() {
    let folder = claiming("B013(50)/S2(50)3:T64,64", None, true, Action::Leap(u64::MAX));
    assert_says(&folder, "replay a.replay", 1, "the leap in turn 1 shows no sign of ending");
}

/// With a limit on a file's size, a write fails as it does on a full disk.
#[test]
fn a_save_that_fails_half_way_leaves_the_old_file_and_no_other() {
    let noise = "--arena torus:300x300 --noise --turns 0";
    for (arguments, name) in [
        ("run r.rle --rule B2/S34 --gens 300 --out", "a.rle"),
        ("run r.rle --rule B2/S34 --gens 300 --out", "a.mc.gz"),
        ("render r.rle --rule B2/S34 --gens 300 --out", "a.png"),
        ("render r.rle --gens 30 --out", "a.gif"),
        (&format!("match {noise} --out"), "a.bmp"),
        ("match --map big.rle --turns 0 --record", "a.replay"),
    ] {
        // Only a file that starts as a recording does is replaced by one.
        const OLD: &[u8] = b"\x89hashland game\r\n";
        let folder = TestFolder::new().with(name, OLD);
        assert_eq!(folder.call(&format!("match {noise} --out big.rle")).0, 0);
        let (arguments, files) = (format!("{arguments} {name}"), || fs::read_dir(&folder.0).unwrap().count());
        let (status, _, err) = parts(after("ulimit -f 1;", &folder, &arguments));
        assert!(
            status == 1 && err.contains(name) && err.contains("too large") && files() == 3,
            "{arguments}: {err}"
        );
        assert_eq!(fs::read(folder.0.path().join(name)).unwrap(), OLD, "{arguments}");
    }
}

#[test]
fn a_long_recording_is_played_within_the_budget_or_refused() {
    let (folder, store, mut setup) = (TestFolder::new(), Store::default(), Setup::new(Mode::Hotseat, 1));
    setup.settings.generation_limit = 0;
    let mut game = Game::new(setup, &store).unwrap();
    let mut replay = Replay::new(game.setup().clone());
    // In memory, these turns take over 3 MiB.
    for _ in 0..32_000 {
        game.play(&SealedTurn::default()).unwrap();
        replay.turns.push((SealedTurn::default(), game.digest()));
    }
    let path = folder.0.path().join("a.replay");
    Recorder::resume(&path, &replay).unwrap();
    assert_says(&folder, "replay a.replay --verify --memory 1MiB", 0, "all 32000 turns");
    assert_says(&folder, "replay a.replay --gif a.gif --memory 1MiB", 1, "memory");

    let before = store.memory_used();
    let held = Replay::open(&path, &store).unwrap();
    assert!(store.memory_used() > before + (3 << 20));
    drop(held);
    assert!(store.memory_used() < before + (1 << 20));
}
