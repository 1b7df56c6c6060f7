use hashland::formats::Format;
use hashland::life::{Coord, Generations, Point, State};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{FAMILIES, FORMATS, corner, read, shape, soup, try_write, write};

#[test]
fn a_format_keeps_all_that_it_does_not_say_it_forgets() {
    let rules = [
        "B3/S23",
        "B36/S23",
        "B2/S",
        "B3(90)/S23",
        "HackOfLife",
        "B3/S23:T31,20",
        "B3/S23:P9,40",
        "B3/S4Colors:T50,50",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let families = FAMILIES.map(|(rule, _)| rule).into_iter().chain(["B36/S23History", "B2-a/S12Colors"]);
    for rule in rules.into_iter().chain(families).cycle().take(156) {
        let shift = if rule.contains(':') { 0 } else { [0, 31, 62, 200][random.random_range(0..4)] };
        let mut coordinate = || Coord::from(random.random_range(-4..4)) << shift;
        let from = Point::new(coordinate(), coordinate());
        let mut document = soup(&mut random, rule, &from);
        let generation = [0.into(), 77.into(), Generations::pow2(130)][random.random_range(0..3)].clone();
        document.universe.set_generation(generation);
        document.universe.set_seed(if rule.contains('(') { random.random() } else { 0 });
        let universe = &document.universe;
        let has_states = universe.pattern().highest_state() > State::ALIVE;
        let is_negative = rule == "B017/S1" && *universe.generation() == 77.into();
        for (index, format) in FORMATS.iter().enumerate() {
            if (has_states && index >= 2) || (is_negative && (2..5).contains(&index)) {
                assert!(try_write(*format, &document).unwrap_err().to_string().contains("cannot hold"));
                continue;
            }
            let text = write(*format, &document);
            let again = read(&text);
            assert_eq!((shape(&again), again.universe.rule()), (shape(&document), universe.rule()), "{text}");
            assert!(again.warnings.is_empty() && again.comments.is_empty(), "{text}");
            let lost = [
                ("position", corner(&again) != corner(&document)),
                ("generation", again.universe.generation() != universe.generation()),
                ("seed", again.universe.seed() != universe.seed()),
            ];
            let lost: Vec<_> = lost.into_iter().filter_map(|(what, lost)| lost.then_some(what)).collect();
            assert_eq!(lost, format.forgets(universe), "{text}");
        }
    }
}

#[test]
fn an_empty_board_survives_every_format() {
    for format in FORMATS {
        for rule in ["B3/S23", "HackOfLife:T5,5", "345/2/4:P0,9", "LifeHistory"] {
            let again = read(write(format, &read(format!("x = 0, y = 0, rule = {rule}\n!"))));
            assert!(again.universe.pattern().is_empty());
            assert_eq!(again.universe.rule().to_string(), rule);
        }
    }
}

#[test]
fn a_b0_pattern_saved_at_an_odd_generation_goes_on_as_it_would_have() {
    let mut document = read("x = 5, y = 3, rule = B017/S1\n2ob2o$b3o$obobo!");
    document.universe.advance(3.into()).unwrap();
    let mut expected = document.universe.clone();
    expected.advance(5.into()).unwrap();
    assert!(!expected.pattern().is_empty());
    for format in [Format::Rle, Format::Macrocell, Format::Gol] {
        let mut again = read(write(format, &document)).universe;
        again.advance(5.into()).unwrap();
        assert_eq!(again.snapshot(), expected.snapshot(), "{format}");
    }
}

#[test]
fn comments_stay_comments_whatever_they_say() {
    let lines = [
        "Name: Dot",
        "Author: Zoë",
        "XRLE Pos=5,5",
        "CXRLE Pos=5,5 Gen=3",
        "#CXRLE Pos=5,5",
        "Rule: B2/S",
        "",
        "  \"indented\"",
        "x = 9, y = 9, rule = B2/S",
        "9o!",
        "[M2]",
        "#Life 1.06",
    ];
    for format in FORMATS {
        let mut document = read("o!");
        document.comments = vec![lines.join("\n")];
        let again = read(write(format, &document));
        assert_eq!(again.comments, lines, "{format}");
        assert_eq!(again.universe.pattern(), document.universe.pattern());
        assert_eq!(again.universe.rule(), document.universe.rule());

        document.comments = vec!["a\r9o!".to_owned(), "é".repeat(9000)];
        let again = read(write(format, &document));
        assert_eq!(again.universe.pattern(), document.universe.pattern());
        assert_eq!(again.comments.concat().matches('é').count(), 9000);
    }
}

#[test]
fn clean_files_are_written_back_byte_for_byte() {
    for (format, text) in [
        (
            Format::Rle,
            "#CXRLE Pos=-7,100 Gen=40\n#N A\n#O B\n#C c\nx = 12, y = 4, rule = B36/S23\nbo3$12o!\n",
        ),
        (Format::Rle, "#CXRLE Pos=0,0\nx = 8, y = 1, rule = HackOfLife:T20,20\nABCD.E2G!\n"),
        (Format::Rle, "x = 44, y = 1, rule = 23/3/256\nAX.pA2pX12qA25.yO!\n"),
        (Format::Life105, "#Life 1.05\n#R B3/S2-i34q\n#P 0 0\n*\n"),
        (Format::Plaintext, "!Name: A\n.O\n.\nOO\n"),
        (Format::Life105, "#Life 1.05\n#D a\n#R 23/36\n#P -1 2\n.*\n.\n**\n"),
        (Format::Life106, "#Life 1.06\n-1 2\n0 3\n"),
    ] {
        assert_eq!(write(format, &read(text)), text);
    }
}

#[test]
fn lines_of_cells_are_no_longer_than_their_formats_allow() {
    let document = read(format!("{}500o!", "o12b".repeat(100)));
    for (format, limit) in [(Format::Rle, 70), (Format::Life105, 80)] {
        let longest = write(format, &document).lines().map(str::len).max().unwrap();
        assert!((limit - 3..=limit).contains(&longest));
    }
}

#[test]
fn a_gol_file_keeps_its_grid_and_settings() {
    let text = r#"{"version": "0.1.0", "width": 12, "height": 10, "generation": 3, "alive_cells": [[5, 4], [11, 9]],
        "settings": {"update_speed": 25.0, "cell_size": 4.0, "density": 0.5}}"#;
    let document = read(text);
    let mut written: serde_json::Value = serde_json::from_str(&write(Format::Gol, &document)).unwrap();
    assert!(written.as_object_mut().unwrap().remove("created_at").is_some());
    assert_eq!(written, serde_json::from_str::<serde_json::Value>(text).unwrap());
}
