//! Challenges from the command line: the built-in ones, bitmaps and pattern files.

use std::fs;
use std::path::Path;

use hashland::game::{Action, challenges, solution};
use serde_json::{Value, json};

use crate::commands::TestFolder;

/// Five squares by five: a red generator on a green cell, a white cell, and a red seed.
const PICTURE: [&str; 8] =
    ["RRRR........", "RGGR.WW...R.", "RGGR.WW..R..", "RRRR........", "", ".GG..GG.....", ".GG..GG.....", ""];
const CELLS: &str = "x = 5, y = 5, rule = HackOfLife:T5,5\nDA$2D!";
const SIDE: usize = 20;

/// The ways in which a BMP is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// As the original game writes it, with sizes that leave out three rows in four.
    WrongSizes,
    TopDown,
    Deep,
    Palette,
    RunLengths,
    /// In the red and green of a paint program's own palette.
    Painted,
}

fn bitmap(picture: &[&str], style: Style) -> Vec<u8> {
    const LETTERS: &str = ".RGW";
    let colors: [[u8; 4]; 4] = match style {
        Style::Painted => [[9, 0, 4, 0], [36, 28, 237, 0], [76, 177, 34, 0], [250, 250, 250, 0]],
        _ => [[0, 0, 0, 0], [0, 0, 255, 0], [0, 255, 0, 0], [255, 255, 255, 0]],
    };
    let mut pixels = Vec::new();
    for row in 0..SIDE {
        let y = if style == Style::TopDown { row } else { SIDE - 1 - row };
        for x in 0..SIDE {
            let letter = picture.get(y).and_then(|row| row.chars().nth(x)).unwrap_or('.');
            let index = LETTERS.find(letter).unwrap();
            match style {
                Style::Palette => pixels.push(index as u8),
                Style::RunLengths => pixels.extend([1, index as u8]),
                Style::Deep => pixels.extend(colors[index]),
                _ => pixels.extend(&colors[index][..3]),
            }
        }
        if style == Style::RunLengths {
            pixels.extend([0, u8::from(row == SIDE - 1)]);
        }
    }
    let (bits, palette) = match style {
        Style::Palette | Style::RunLengths => (8, colors.concat()),
        Style::Deep => (32, Vec::new()),
        _ => (24, Vec::new()),
    };
    let size = pixels.len() as i32 / if style == Style::WrongSizes { 4 } else { 1 };
    let (start, side) = (54 + palette.len() as i32, SIDE as i32);
    let height = if style == Style::TopDown { -side } else { side };
    let (packing, used) = ((style == Style::RunLengths).into(), palette.len() as i32 / 4);
    let header = [start + size, 0, start, 40, side, height, 1 | bits << 16, packing, size, 0, 0, used, 0];
    [b"BM".to_vec(), header.map(i32::to_le_bytes).concat(), palette, pixels].concat()
}

fn player(report: &Value) -> [&str; 3] {
    ["x", "y", "seeds"].map(|key| report["players"][0][key].as_str().unwrap())
}

#[test]
fn a_bitmap_reads_the_same_however_it_is_stored() {
    use Style::*;
    for style in [WrongSizes, TopDown, Deep, Palette, RunLengths, Painted] {
        let folder =
            TestFolder::new().with("map", bitmap(&PICTURE, style)).with("cells.rle", CELLS).with("keys", "_");
        assert_eq!(folder.json("run map --gens 0"), folder.json("run cells.rle --gens 0"), "{style:?}");
        let report = folder.json("match --mode challenge --map map --keys keys");
        assert_eq!(player(&report), ["-2", "-2", "100"]);
        assert_eq!(report["players"][0]["cells"], "1", "the seed hatches");
    }
}

#[test]
fn a_bitmap_that_is_no_map_is_refused_with_the_cause() {
    let good = bitmap(&PICTURE, Style::WrongSizes);
    let sized = |side: i32| [&good[..18], &[side; 2].map(i32::to_le_bytes).concat(), &good[26..]].concat();
    for (bytes, cause) in [
        (good[..600].to_vec(), "cut short"),
        (good[..20].to_vec(), "cut short"),
        (sized(19), "cannot be 19x19 pixels"),
        (sized(60_000), "at most 4194304 squares"),
        (sized(-4), "cannot be read"),
        (
            bitmap(&["", ".....RG", ".....RR"], Style::Deep),
            "from (4, 0) are no cell, seed or generator: see pixel (6, 1)",
        ),
        (bitmap(&[], Style::Deep), "no cells to clear"),
    ] {
        let (status, _, err) =
            TestFolder::new().with("x.bmp", bytes).call("match --mode challenge --map x.bmp");
        assert!(status == 1 && err.contains("x.bmp: ") && err.contains(cause), "{err}");
    }
}

#[test]
fn a_match_saves_a_bitmap_that_goes_on_as_it_would_have() {
    let (first, rest) = ("KK\nUU\nLL\n_.\nj.\nj.\nJ.\n", "__\n..\n");
    let folder =
        TestFolder::new().with("first", first).with("rest", rest).with("all", [first, rest].concat());
    folder.json("match --arena torus:21x14 --seeds 0 --keys first --out half.BMP");
    let resumed = folder.json("match --map half.BMP --seeds 0 --keys rest --out resumed.bmp");
    let whole = folder.json("match --arena torus:21x14 --seeds 0 --keys all --out whole.bmp");
    assert_eq!(resumed["players"], whole["players"]);
    assert_eq!(whole["players"][1]["cells"], "4");
    let bytes = |name| fs::read(folder.0.path().join(name)).unwrap();
    assert!(bytes("resumed.bmp") == bytes("whole.bmp") && bytes("whole.bmp").len() == 54 + 84 * 56 * 3);
}

#[test]
fn a_pattern_with_no_enemy_becomes_one_that_waiting_does_not_beat() {
    let folder = TestFolder::new()
        .with("red.rle", "x = 2, y = 2, rule = HackOfLife\n2B$2B!")
        .with("far.rle", "#CXRLE Pos=5000,-70\nx = 3, y = 3\nbo$2bo$3o!")
        .with("lone.rle", "x = 1, y = 1\no!")
        .with("wait", ".\nleap 300\nleap 1e4\n");
    for map in ["block", "r.rle", "glider", "far.rle", "red.rle"] {
        let report = folder.json(&format!("match --mode challenge --map {map} --keys wait"));
        assert_eq!((&report["generation"], &report["winner"]), (&json!("10000"), &Value::Null), "{map}");
    }
    let folder = folder.with("spark", "L\n_\nleap 9\n");
    assert_eq!(folder.json("match --mode challenge --map block --start=-2,0 --keys spark")["winner"], 1);
    assert!(folder.call("match --mode challenge --map lone.rle").2.contains("die out unaided"));
}

#[test]
fn every_listed_challenge_is_won_by_its_solution_and_the_recording_verifies() {
    let folder = TestFolder::new();
    let (_, _, listing) = folder.call("match --mode challenge");
    let names: Vec<&str> = listing.trim().split_once("one of ").unwrap().1.split(", ").collect();
    assert!(names.len() == 41 && folder.call("match --map sprks").2.contains(&names.join(", ")));
    for name in names.iter().map(|name| name.replace("YYYY-MM-DD", "2027-02-28")) {
        let actions = solution::read(&challenges::find(&name).unwrap().solution()).unwrap();
        let line = |action: &Action| match action {
            Action::Leap(generations) => format!("leap {generations}\n"),
            action => format!("{}\n", action.key().unwrap()),
        };
        fs::write(folder.0.path().join("keys"), actions.iter().map(line).collect::<String>()).unwrap();
        let report = folder.json(&format!("match --map {name} --keys keys --record won.replay"));
        assert_eq!(report["winner"], 1, "{name}");
        assert_eq!(folder.json("replay won.replay"), report);
    }
    let of_the_manual = folder.with("keys", include_str!("../solutions/air-mail.keys"));
    assert_eq!(of_the_manual.json("match --map air-mail --keys keys")["winner"], 1);
}

#[test]
#[ignore = "needs ../shared"]
fn the_original_games_bitmap_loads_as_its_pattern_file_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/game");
    let read =
        |name| fs::read(folder.join(name)).expect("this check needs the conformance data in ../shared");
    let (bitmap, cells) = (read("challenge.bmp"), read("challenge.rle"));
    let folder = TestFolder::new().with("c.bmp", &bitmap).with("c.rle", cells);
    assert_eq!(folder.json("run c.bmp --gens 0"), folder.json("run c.rle --gens 0"));
    let report = folder.json("match --mode challenge --map c.bmp --turns 0 --out again.bmp");
    assert_eq!(player(&report), ["-3", "-1", "100"], "(9, 7) from the top-left square");
    assert!(fs::read(folder.0.path().join("again.bmp")).unwrap()[54..] == bitmap[54..], "the seeds too");
}
