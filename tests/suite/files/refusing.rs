use hashland::formats::Format;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::reading::GLIDERS;
use super::{FORMATS, gzip, read, try_read, try_write, write};

#[track_caller]
pub(super) fn assert_refused(text: impl AsRef<[u8]>, start: &str) {
    let message = try_read(text).expect_err(start).to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn a_rule_that_we_do_not_run_is_refused_by_name_and_line() {
    for text in [
        "#C\nx = 1, y = 1, rule = B3/S2x\no!",
        "#C\r\n#r B3/S2x\r\nx = 1, y = 1\r\no!",
        "#C\n#R B3/S2x\no!",
        "[M2]\n#R B3/S2x\n1 9 0 0 0",
        "#Life 1.05\n#R B3/S2x\n*",
        "#Life 1.06\n#R B3/S2x\n0 0",
        "!Name: dot\n!Rule: B3/S2x\nO",
    ] {
        assert_refused(text, "f:2: unknown rule \"B3/S2x\"");
    }
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (text, message) in [
        ("", "f: the file is empty"),
        ("Dear Bob,\nboo!\n...", "f: not a pattern"),
        ("x = 3, y = three\no!", "f:1: expected a header"),
        ("x = 1, y = 1, rul = B36/S23\no!", "f:1: expected a header"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "f:1: expected two coordinates"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "f:1: expected a whole number of generations"),
        ("x = 1, y = 1\no$\r\no$\ro?!", "f:4: unexpected '?'"),
        ("x = 1, y = 1\nB!", "f:2: cell state 2 needs a rule with more states than B3/S23"),
        ("x = 1, y = 1, rule = HackOfLife\nH!", "f:2: cell state 8 is past"),
        ("x = 1, y = 1, rule = HackOfLife\npA!", "f:2: cell state 25 is past"),
        ("x = 1, y = 1, rule = 345/2/4\nD!", "f:2: cell state 4 is past the last of 345/2/4, 3"),
        ("x = 1, y = 1, rule = 23/3/256\nyP!", "f:2: cell state 256 is past"),
        ("[M2]\n#R LifeHistory\n1 7 0 0 0", "f:3: cell state 7 is past the last of LifeHistory, 6"),
        (
            "x = 1, y = 1, rule = R501,C0,M1,S34..58,B34..45,NM\no!",
            "f:1: unknown rule \"R501,C0,M1,S34..58,B34..45,NM\"",
        ),
        ("#MCell\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A", "f: unknown rule \"MCell cyclic ca\""),
        ("#MCell\n#RULE /2/3\n#L AC", "f:3: cell state 3 is past"),
        ("#MCell\n#L 9999999999A", "f:2: a run is past"),
        ("PK\x03\x04", "f: the zip file is damaged"),
        ("x = 1, y = 1\n99999999999999999999999o!", "f:2: the pattern is past"),
        ("[M2]\n*$\n4 1 7 0 0", "f:3: "),
        ("[M2]\n*$\n5 1 0 0 0", "f:3: "),
        ("[M2]\n*$\n4 1 0 0", "f:3: expected a node"),
        ("[M2]\n*$\n4 4294967297 0 0 0", "f:3: expected a node"),
        ("[M2]\n........*$", "f:2: expected a leaf"),
        ("!\nOO\nO-O", "f:3: expected a row"),
        ("#Life 1.06\n1 2\n3", "f:3: expected two coordinates"),
        ("{\"name\": 1}", "f: a .gol file needs"),
        ("{\"width\": 2, \"height\": 2, \"alive_cells\": [[2, 0]]}", "f: a cell lies outside"),
        ("{\"width\": 2,\n\"alive_cells\": [[-1, 0]]}", "f:2: invalid value"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn damaged_gzip_is_refused_even_after_the_last_cell() {
    for (text, _) in GLIDERS {
        let mut zipped = gzip(format!("{text}{}", "\n".repeat(200_000)).as_bytes());
        let checksum = zipped.len() - 8;
        assert_refused(&zipped[..checksum], "f: the gzip data is damaged or cut short");
        zipped[checksum] ^= 1;
        assert_refused(zipped, "f: the gzip data is damaged or cut short");
    }
}

#[test]
fn long_lines_and_comments_are_refused_but_cells_may_fill_one_line() {
    assert_refused(format!("#C {}\nx = 1, y = 1\no!", "a".repeat(1 << 20)), "f:1: the line is longer");
    let chatty = try_read(format!("x = 1, y = 1\no!\n{}", "#C\n".repeat(1 << 20)));
    assert!(chatty.err().unwrap().to_string().contains("comments are past the limit"));
    let one_line = read(format!("x = 0, y = 0\n{}!", "bo".repeat(600_000)));
    assert_eq!(one_line.universe.population(), 600_000u32.into());
}

#[test]
fn a_pattern_too_large_to_list_is_pointed_to_macrocell() {
    let nodes: String = (4..90).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let vast = read(format!("[M2]\n*$\n{nodes}"));
    let far_apart = read("#Life 1.06\n0 0\n99999999999999999999999 0");
    for document in [vast, far_apart] {
        for format in FORMATS.into_iter().filter(|&format| format != Format::Macrocell) {
            assert!(try_write(format, &document).unwrap_err().to_string().ends_with("save as .mc"));
        }
        assert_eq!(read(write(Format::Macrocell, &document)).universe.pattern(), document.universe.pattern());
    }
}

#[test]
fn colors_are_never_dropped_in_writing() {
    let [colored, colorless] = ["AB!", "2A!"].map(|cells| read(format!("x=2,y=1,rule=HackOfLife\n{cells}")));
    for format in [Format::Plaintext, Format::Life105, Format::Life106, Format::Gol] {
        assert!(try_write(format, &colored).unwrap_err().to_string().contains("cannot hold colours"));
        assert!(read(write(format, &colorless)).universe.rule().has_colors());
    }
}

#[test]
fn a_mangled_file_is_refused_by_name_or_read_whole() {
    const NOISE: &[u8] = b"0123456789999-$!#*.,= \n\r\"[]{}AbopPRxy\xff";
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for (text, _) in GLIDERS.into_iter().cycle().take(2000) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..bytes.len());
            let noise = vec![NOISE[random.random_range(0..NOISE.len())]; random.random_range(0..4)];
            bytes.splice(at..at + random.random_range(0..2), noise);
        }
        match try_read(&bytes) {
            Ok(document) => {
                let again = read(write(Format::Macrocell, &document));
                assert_eq!(again.universe.pattern(), document.universe.pattern());
            }
            Err(error) => assert!(error.to_string().starts_with("f:")),
        }
    }
}

#[test]
fn a_few_packed_bytes_that_claim_a_large_bitmap_are_refused() {
    let packed = |width: u32, height: u32| {
        let header = [0, 0, 62, 40, width, height, 0x0008_0001, 1, 0, 0, 0, 2, 0].map(u32::to_le_bytes);
        // A palette of black and white, a run of one white pixel, and the end.
        [&b"BM"[..], header.as_flattened(), &[0, 0, 0, 0, 255, 255, 255, 0, 1, 1, 0, 1]].concat()
    };
    assert_refused(packed(4108, 8200), "f: the 4x4 pixels from (0, 8196) are no cell");
    assert_refused(packed(8196, 8192), "f: a bitmap holds at most");
}
