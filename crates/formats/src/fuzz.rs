//! Fuzzing the readers and the rulestrings. What is read must come back the same from every format.

use std::io::Write;

use super::bitmap::{self, Block};
use super::{Document, Format, ReadOptions, read, write};
use engine::fuzz::{STORE, Target, with_timeout};
use engine::life::{Count, Rule, State};
use engine::{Engine, Universe};

/// Most targets put their format's mark in front, which keeps the fuzzer in one reader. RLE has none,
/// and so also covers detection, gzip and text encodings.
pub const TARGETS: &[Target] = &[
    Target { name: "rle", seeds: rle_seeds, check: |input| check("", input) },
    Target { name: "macrocell", seeds: || texts(MACROCELL), check: |input| check("[M2]", input) },
    Target { name: "plaintext", seeds: || texts(PLAINTEXT), check: |input| check("!", input) },
    Target { name: "life105", seeds: || texts(LIFE_105), check: |input| check("#Life 1.05", input) },
    Target { name: "life106", seeds: || texts(LIFE_106), check: |input| check("#Life 1.06", input) },
    Target { name: "gol", seeds: || texts(GOL), check: |input| check("{\"", input) },
    Target { name: "mcell", seeds: || texts(MCELL), check: |input| check("#MCell", input) },
    Target { name: "apgcode", seeds: || texts(APGCODES), check: |input| check("", input) },
    Target { name: "bitmap", seeds: bitmap_seeds, check: |input| check("BM", input) },
    Target { name: "rule-file", seeds: || texts(RULE_FILES), check: check_rule_file },
    Target { name: "zip", seeds: zip_seeds, check: |input| check("PK", input) },
    Target { name: "rulestring", seeds: || texts(RULES), check: check_rule },
];

const RLE: &[&str] = &[
    "#CXRLE Pos=-7,100 Gen=40\n#N Glider\n#O Someone\n#C Text\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nAfter",
    "\u{feff}Prose\r\n#r 23/36\r\nx=70,y=2\r\n70o12$3b2o!",
    "#CXRLE Seed=7\nx = 3, y = 2, rule = B3(90)/S23Colors:T20,10\nABC$.2G!",
    "x = 0, y = 0, rule = 345/2/256:P0,30\npA2yO$.X!",
    "9999999999b2o$99999999999$o!",
    "Try `this`: [code]#C Text\nx = -3, y = 3, rule = Day & Night, color=(1,2) bo$2bo$3o![/code]\n```\nOO\n```",
];
const MACROCELL: &[&str] = &[
    " (golly)\n#R B3/S23\n#G 12\n#C Text\n.*$..*$***$\n4 1 0 0 1\n5 2 2 0 2\n6 0 3 3 0\n7 4 0 0 4\n",
    "\n#R LifeHistory:T40,40\n#SEED 3\n#FRAMES 2 0 1^0\n1 1 2 3 6\n2 1 0 0 1\n3 2 2 0 2\n4 0 3 3 0\n",
];
const PLAINTEXT: &[&str] = &[
    "Name: Glider\n!Rule: B36/S23\n.O\n\n..*\nOOO\n",
    "Rule: Life:T9,9\r\nOO\r\n",
    "\n7k18h@!\n2.3O\n",
    "\n x x\nxx\n",
];
const LIFE_105: &[&str] =
    &["\n#D Text\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n#P\n**\n", "\n#N\n#P 9999999999 0\n*\n"];
const LIFE_106: &[&str] = &["\n#D Text\n#R B3/S23:P9,9\n0 -1\n1 0\n", "\n-99999999999999999999 5\n3, 4\n"];
const GOL: &[&str] = &[
    r#"version": "0.1.0", "width": 12, "height": 10, "generation": 3, "alive_cells": [[5, 4], [6, 4]],
        "settings": {"update_speed": 10.0, "cell_size": 10.0, "density": 0.3}}"#,
    r#"width": 2, "height": 1, "generation": "99999999999999999999999", "rule": "B3(50)/S23", "seed": 4,
        "comments": "Name: Pair\nText", "origin": "-5,7", "alive_cells": [[0, 0], [1, 0]]}"#,
];
const MCELL: &[&str] = &[
    " 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 40x30\n#WRAP 1\n#D Text\n#L .A$2.A$\n#L 3A\n",
    "\n#GAME Generations\n#RULE 345/2/40\n#GOLLY 345/2/40\n#L ABC$2aA\n",
];
const APGCODES: &[&str] = &[
    "xs4_33",
    "xp2_7w7x7yz7z1/b36s23",
    "xq1_03_3/g3b2s",
    "https://catagolue.hatsya.com/object/xq4_153/b3s23",
];
const RULES: &[&str] = &[
    "B3/S23",
    "23/36:T40,30",
    "Day & Night",
    "B3(90)6(5)/S2(99)3Colors:P20,20",
    "B3/S2-i34q",
    "B2/S34H",
    "B013/S2V:T0,9",
    "MAPARYXfg",
    "MAPARYXfhZofugWaH7oaIDogA/5",
    "g4b2s345",
    "B2/S345/C200",
    "B36/S23History",
    "QuadLife",
    "B2o/S2m34HSuper:K20*+1,9",
    "B36/S23Investigator:S12",
    "W110:T20+3,9",
    "R2,C3,M1,S3..9,B4..5,NC:C12,9",
    "R1,C3,S2,4-5,B1-2,NW112345671,012H",
    "R2,C2,S2,B3,N@891891L:P30,20",
    "2,3,4,2,5",
    "g3r2b0000c0s0001e0z",
    "Hutton32",
];
const RULE_FILES: &[&str] = &[
    "A\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:rotate8\nvar a={0,1,2}\nvar b={a,3}\n\
     1,a,a,b,0,0,0,0,0,a\n0100000003 # Text\n@NAMES\n1 one\n@COLORS\n1 2 3 4\n0 0 0 9 9 9\n@ICONS\ncircles\n",
    "B\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:permute\n01100002\n@ICONS\nXPM\n\"7 7 1 1\"\n\
     \"A c #FF0000\"\n\"AAAAAAA\"\n\"AAAAAAA\"\n\"AAAAAAA\"\n\"AAAAAAA\"\n\"AAAAAAA\"\n\"AAAAAAA\"\n\"AAAAAAA\"\n\
     x = 2, y = 1, rule = B:T9,9\nAB!",
    "C\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 0\n1 1 0\n2 0 1\n3 2 2\n4 3 3\n5 4 4\n",
];

fn texts(seeds: &[&str]) -> Vec<Vec<u8>> {
    seeds.iter().map(|&seed| seed.into()).collect()
}

fn rle_seeds() -> Vec<Vec<u8>> {
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    zipped.write_all(RLE[0].as_bytes()).unwrap();
    let wide = RLE[1].encode_utf16().flat_map(u16::to_le_bytes).collect();
    [texts(RLE), vec![zipped.finish().unwrap(), wide]].concat()
}

fn zip_seeds() -> Vec<Vec<u8>> {
    let zipped = |method| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let rule = format!("@RULE {}", RULE_FILES[0]);
        for (name, text) in [("A.rule", &*rule), ("in/a.rle", "x = 2, y = 1, rule = A\nAC!")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default().compression_method(method))
                .unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()[2..].to_vec()
    };
    [zip::CompressionMethod::Stored, zip::CompressionMethod::Deflated].map(zipped).into()
}

fn bitmap_seeds() -> Vec<Vec<u8>> {
    let block = |x: u32, y: u32| {
        let [generator, cell, seed] = [x / 2, x * y, y].map(|number| State::from(number as u8));
        Block { generator, cell, seed }
    };
    let whole = bitmap::encode(3, 2, block).unwrap();
    // The same header, for eight bits a pixel in runs, with a palette of two and no pixel set.
    let mut packed = [&whole[..54], &[0, 0, 0, 0, 255, 255, 255, 0, 12, 0, 0, 1]].concat();
    (packed[10], packed[28], packed[30], packed[46]) = (62, 8, 1, 2);
    vec![whole[2..].to_vec(), packed[2..].to_vec()]
}

fn check(mark: &str, input: &[u8]) -> bool {
    let file = [mark.as_bytes(), input].concat();
    let options = ReadOptions::new(STORE.clone());
    if input.len().is_multiple_of(8) {
        let _ = read(&file[..], "file", &options.clone().with_rule("345/2/4:T64,0".parse::<Rule>().ok()));
    }
    let Ok(document) = read(&file[..], "file", &options) else { return false };
    check_round_trip(&document, input.len(), &options);
    true
}

/// Writes and reads back in the one format that `choice` picks. Trying all would slow the fuzzer down.
fn check_round_trip(document: &Document, choice: usize, options: &ReadOptions) {
    use Format::{Gol, Life105, Life106, Macrocell, Plaintext, Rle};
    let before = &document.universe;
    let is_small =
        before.pattern().bounds().is_none_or(|area| area.width * area.height < Count::from(1u32 << 20));
    let is_sparse = before.population() < Count::from(1000u32);
    let format = match [Macrocell, Rle, Plaintext, Life105, Life106, Gol][choice % 6] {
        Plaintext if is_small => Plaintext,
        format if format != Plaintext && is_sparse => format,
        _ => Macrocell,
    };
    let mut file = Vec::new();
    if write(&mut file, format, document).is_err() {
        return;
    }
    let after = match read(&file[..], "copy", options) {
        Ok(copy) => copy.universe,
        Err(error) if matches!(error.kind(), super::ErrorKind::Engine(engine::Error::OutOfMemory { .. })) => {
            return;
        }
        Err(error) => panic!("we wrote {format} that we cannot read: {error}"),
    };
    let forgotten = format.forgets(before);
    assert_eq!((after.rule(), after.population()), (before.rule(), before.population()), "{format}");
    assert!(after.pattern() == before.pattern() || forgotten.contains(&"position"), "{format}");
    assert!(after.generation() == before.generation() || forgotten.contains(&"generation"), "{format}");
}

fn check_rule_file(input: &[u8]) -> bool {
    let options = ReadOptions::new(STORE.clone());
    let Ok(document) = read(&[b"@RULE ", input].concat()[..], "file", &options) else { return false };
    check_round_trip(&document, input.len(), &options);
    check_engines(document.universe.rule().clone());
    true
}

/// A rule prints as itself, and both engines agree on it.
fn check_rule(input: &[u8]) -> bool {
    let Ok(rule) = String::from_utf8_lossy(input).parse::<Rule>() else { return false };
    assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
    check_engines(rule);
    true
}

fn check_engines(rule: Rule) {
    let soup = read(&b"2ob3obo$b2o2b2o$5obo$o2bob3o!"[..], "soup", &ReadOptions::new(STORE.clone())).unwrap();
    let Ok(start) = Universe::new(soup.universe.pattern().clone(), rule) else { return };
    let ends = with_timeout(|control| {
        [Engine::HashLife, Engine::Tiles].map(|engine| {
            let mut universe = start.clone();
            universe.set_engine(engine);
            universe.advance_with(19.into(), control).map(|()| universe.pattern().digest())
        })
    });
    if let [Ok(hashlife), Ok(tiles)] = ends {
        assert_eq!(hashlife, tiles);
    }
}

#[test]
fn every_target_accepts_its_seeds() {
    engine::fuzz::check_seeds(TARGETS);
}
