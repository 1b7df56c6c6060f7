//! Golly opens what we write.

use std::fs;
use std::process::Command;

use hashland::formats::{self, ReadOptions};
use hashland::life::Point;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{corner, read, shape, soup};

/// Eight states that never change: enough for Golly to load and save coloured cells.
const STILL_COLORS: &str = "@RULE HackOfLife\n@TABLE\nn_states:8\nneighborhood:Moore\nsymmetries:none\n";

#[test]
#[ignore = "needs bgolly, from the package golly"]
fn golly_finds_the_same_cells_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("HackOfLife.rule"), STILL_COLORS).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let rules = ["B3/S23", "B36/S23", "B3/S23:T31,20", "B2/S:P40,9", "HackOfLife", "HackOfLife:T20,20"];
    let mut documents = Vec::from(rules.map(|rule| soup(&mut random, rule, &Point::new(-7, -3))));
    documents.extend(["o!", "x=1,y=1,rule=HackOfLife\nC!", "#CXRLE Pos=-9000,70\no16000bo!"].map(read));
    for mut document in documents {
        document.comments = vec!["Name: test".into(), "XRLE Pos=1,1\n3o!".into(), "o".repeat(30_000)];
        document.universe.set_generation(5.into());
        let colors = document.universe.rule().has_colors();
        let extensions = ["rle", "rle.gz", "mc", "mc.gz", "lif", "life", "cells"];
        for extension in &extensions[..if colors { 4 } else { 7 }] {
            let ours = format!("ours.{extension}");
            formats::save(folder.path().join(&ours), &document).unwrap();
            let algorithm = if colors { "RuleLoader" } else { "HashLife" };
            let arguments = ["-a", algorithm, "-s", "./", "-m", "0", "-o", "theirs.mc", &ours];
            let output = Command::new("bgolly").args(arguments).current_dir(&folder).output().unwrap();
            let case = format!("{} as {extension}: {output:?}", document.universe.rule());
            let path = folder.path().join("theirs.mc");
            let theirs = formats::open(&path, &ReadOptions::default()).expect(&case);
            fs::remove_file(path).unwrap();

            assert!(shape(&theirs) == shape(&document), "{case}");
            if *extension != "cells" {
                assert_eq!(corner(&theirs), corner(&document), "{case}");
                assert_eq!(theirs.universe.rule(), document.universe.rule(), "{case}");
            }
            if extensions[..4].contains(extension) {
                assert_eq!(theirs.universe.generation(), document.universe.generation(), "{case}");
            }
        }
    }
}
