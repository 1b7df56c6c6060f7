use std::fs;
use std::io::{Cursor, Write};

use crate::{Document, Error, ErrorKind, Format, ReadOptions};
use engine::life::Icon;

/// Every cell moves one to the right.
const DRIFT: &str = "@RULE Drift\n\nIt drifts.\n\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                     var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n\n@NAMES\n2 second one\n@COLORS\n1 9 8 7\n@ICONS\ncircles\n";
const PAIR: &str = "x = 2, y = 1, rule = Drift\nAB!\n";

fn read(text: impl AsRef<[u8]>) -> Result<Document, Error> {
    crate::read(text.as_ref(), "test", &ReadOptions::default())
}

fn assert_drifts(mut document: Document) {
    let before = document.universe.pattern().clone();
    assert_eq!(before.population(), 2u8.into());
    document.universe.advance(1000.into()).unwrap();
    assert_eq!(before.shift_to(document.universe.pattern()), Ok(Some(engine::life::Point::new(1000, 0))));
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_rule_may_stand_above_or_below_its_pattern_however_the_text_was_saved() {
    let post = format!("Look:\n[code]{PAIR}[/code]\nThe rule:\n[code]{DRIFT}[/code]");
    for text in [format!("{PAIR}{DRIFT}"), format!("{DRIFT}\n#C Text\n{PAIR}"), post] {
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n").replace("@TABLE", "@table"));
        [text, windows].into_iter().for_each(|text| assert_drifts(read(text).unwrap()));
    }
}

#[test]
fn a_rule_in_the_file_comes_before_a_built_in_one() {
    assert_drifts(read(format!("{PAIR}{DRIFT}").replace("Drift", "HighLife")).unwrap());
}

#[test]
fn states_have_their_names_colours_and_icons() {
    let document = read(DRIFT).unwrap();
    let rule = document.universe.rule();
    assert!(document.is_only_a_rule);
    assert_eq!([1, 2].map(|state| rule.name_of(state.into())), ["state 1", "second one"]);
    assert_eq!(rule.appearance().unwrap().colors, [None, Some([9, 8, 7]), None]);
    assert_eq!(rule.appearance().unwrap().icons, [Icon::Circle]);
}

#[test]
fn a_save_keeps_the_rule_unless_it_would_be_found() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [home, away] = folders.each_ref().map(|folder| folder.path());
    fs::write(home.join("drift.RULE"), DRIFT).unwrap();
    fs::write(home.join("pair.rle"), PAIR).unwrap();
    let beside = crate::open(home.join("pair.rle"), &ReadOptions::default()).unwrap();
    for name in ["copy.rle", "copy.mc.gz"] {
        for document in [&beside, &read(format!("{PAIR}{DRIFT}")).unwrap()] {
            crate::save(away.join(name), document).unwrap();
            let copy = crate::open(away.join(name), &ReadOptions::default()).unwrap();
            assert_eq!(copy.universe.rule(), document.universe.rule());
            assert_drifts(copy);
        }
    }
    crate::save(home.join("copy.rle"), &beside).unwrap();
    assert!(!fs::read_to_string(home.join("copy.rle")).unwrap().contains("@RULE"));
    let refusal = crate::write(Vec::new(), Format::Life106, &read(DRIFT).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("rule table"), "{refusal}");
}

#[test]
fn a_missing_rule_is_named_with_the_folders_that_were_searched() {
    let options = ReadOptions::default().with_rule_dirs(["first", "second"]);
    let message = crate::read(PAIR.as_bytes(), "pair.rle", &options).unwrap_err().to_string();
    assert!(message.starts_with("pair.rle:1: ") && message.contains("Drift.rule"), "{message}");
    assert!(message.contains("first, second"), "{message}");
}

#[test]
fn a_name_cannot_lead_out_of_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Drift.rule"), DRIFT).unwrap();
    fs::create_dir(folder.path().join("rules")).unwrap();
    let options = ReadOptions::default().with_rule_dirs([folder.path().join("rules")]);
    assert!(options.find_rule("../Drift").is_err());
}

#[test]
fn a_broken_rule_names_its_line() {
    for (right, wrong, line, cause) in [
        ("n_states:3", "n_states:257", 8, "2 to 256"),
        ("oneDimensional", "cubic", 9, "vonNeumann"),
        ("symmetries:none", "symmetries:rotate8", 10, "reflect"),
        ("{0,1,2}", "{0,1,3}", 11, "state 3"),
        ("a,b,c,b", "a,b,c", 14, "4 entries"),
        ("a,b,c,b", "a,b,d,b", 14, "variable"),
        ("a,b,c,b", "a,b,0,c", 14, "output"),
    ] {
        let error = read(format!("{PAIR}{}", DRIFT.replace(right, wrong))).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_table_that_would_expand_too_far_is_refused() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let variables: String =
        ["a", "b", "c", "d"].map(|name| format!("var {name}={{{}}}\n", all.join(","))).concat();
    let table = "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8reflect\n";
    let error = read(format!("{table}{variables}1,a,a,b,b,c,c,d,d,0")).unwrap_err();
    assert!(error.line() == Some(10) && error.to_string().contains("limit"), "{error}");
}

#[test]
fn a_zip_file_gives_its_only_pattern_or_lists_them() {
    let rule = [("Rules/Drift.rule", DRIFT), ("run.lua", "error()"), ("__MACOSX/._a.rle", "")];
    assert_drifts(read(zipped(&[&rule[..], &[("a.rle", PAIR)]].concat())).unwrap());
    let several = zipped(&[&rule[..], &[("in/b.rle", PAIR), ("a.cells", "OOO")]].concat());
    let error = read(&several).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Choice(names) if *names == ["a.cells", "in/b.rle"]));
    assert_drifts(
        crate::read(&several[..], "test", &ReadOptions::default().with_entry("b.rle".to_owned())).unwrap(),
    );
    assert!(read(&several[..several.len() - 30]).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn an_empty_board_is_saved_with_its_rule() {
    let document = read(DRIFT).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let mut file = Vec::new();
        crate::write(&mut file, format, &document).unwrap();
        assert_eq!(read(file).unwrap().universe.rule(), document.universe.rule(), "{format}");
    }
}
