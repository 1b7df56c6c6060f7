//! Golly opens what we write.

use std::fs;
use std::process::Command;

use hashland::formats::{self, ReadOptions};
use hashland::life::Point;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{FAMILIES, corner, read, shape, soup};

/// Rule files whose states never change: enough for Golly to load and save the cells.
const TABLES: [(&str, u8); 4] = [("HackOfLife", 8), ("LifeHistory", 7), ("Immigration", 3), ("QuadLife", 5)];

fn folder_of_rules() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, states) in TABLES {
        let table = format!("@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n");
        fs::write(folder.path().join(format!("{name}.rule")), table).unwrap();
    }
    folder
}

#[test]
#[ignore = "needs bgolly, from the package golly"]
fn golly_finds_the_same_cells_in_every_format() {
    let folder = folder_of_rules();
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

#[test]
#[ignore = "needs bgolly, from the package golly"]
fn golly_finds_the_same_cells_and_rulestring_in_every_family() {
    let folder = folder_of_rules();
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for (rule, algorithm) in FAMILIES {
        let mut document = soup(&mut random, rule, &Point::new(-7, -3));
        document.universe.set_generation(5.into());
        for ours in ["ours.rle", "ours.mc"] {
            // QuickLife has no macrocell files, and HashLife no B0 without S8.
            let algorithm = match algorithm {
                "QuickLife" if rule != "B017/S1" => "HashLife",
                "QuickLife" if ours == "ours.mc" => continue,
                _ => algorithm,
            };
            let out = if algorithm == "QuickLife" { "theirs.rle" } else { "theirs.mc" };
            formats::save(folder.path().join(ours), &document).unwrap();
            let arguments = ["-a", algorithm, "-s", "./", "-m", "0", "-o", out, ours];
            let output = Command::new("bgolly").args(arguments).current_dir(&folder).output().unwrap();
            let case = format!("{rule} from {ours}: {output:?}");
            let text = fs::read_to_string(folder.path().join(out)).expect(&case);
            fs::remove_file(folder.path().join(out)).unwrap();

            assert_eq!(document.universe.rule().to_string(), rule);
            assert!(text.lines().any(|line| line.ends_with(&format!(" {rule}"))), "{case}");
            assert!(shape(&read(&text)) == shape(&document), "{case}");
            assert!(out == "theirs.rle" || corner(&read(&text)) == corner(&document), "{case}");
        }
    }
}

#[test]
#[ignore = "needs bgolly, from the package golly"]
fn golly_runs_map_rules_of_every_neighborhood_as_we_do() {
    use base64::Engine;
    use rand::Rng;

    let folder = tempfile::tempdir().unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for bytes in [4, 16, 64] {
        for (suffix, algorithm) in [("", "HashLife"), ("/3", "Generations")] {
            let mut bits = vec![0; bytes];
            random.fill_bytes(&mut bits);
            // Without B0.
            bits[0] &= 0x7f;
            let rule =
                format!("MAP{}{suffix}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bits));
            let mut document = read(format!("#CXRLE Pos=0,0\nx = 3, y = 3, rule = {rule}\nb2o$2o$bo!"));
            formats::save(folder.path().join("ours.rle"), &document).unwrap();
            let arguments = ["-a", algorithm, "-m", "6", "-o", "theirs.mc", "ours.rle"];
            assert!(
                Command::new("bgolly")
                    .args(arguments)
                    .current_dir(&folder)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            document.universe.advance(6.into()).unwrap();
            let theirs = formats::load(folder.path().join("theirs.mc")).unwrap();
            assert_eq!(theirs.pattern().digest(), document.universe.pattern().digest(), "{rule}");
        }
    }
}
