//! `hashland search`, as a script meets it.

use std::fs;

use serde_json::json;

use crate::commands::TestFolder;

#[test]
fn a_search_reports_in_json_and_in_words() {
    let folder = TestFolder::new();
    let census = folder.json("search --soups 1e2 --seed a_ --symmetry d2_+1 --from 5");
    assert_eq!(
        [&census["soups"], &census["from"], &census["symmetry"]],
        [&json!("100"), &json!("5"), &json!("D2_+1")]
    );
    let block = &census["objects"][0];
    assert_eq!([&block["apgcode"], &block["name"]], [&json!("xs4_33"), &json!("block")]);
    let (status, words, _) = folder.call("search --soups 1e2 --seed a_ --symmetry d2_+1 --from 5");
    let row = words.lines().find(|line| line.contains("xs4_33")).unwrap();
    let expected = [block["count"].as_str().unwrap(), block["sample"].as_str().unwrap(), "xs4_33", "block"];
    assert_eq!((status, Vec::from_iter(row.split_whitespace())), (0, expected.to_vec()));
}

#[test]
fn a_printed_sample_leaves_its_object() {
    let folder = TestFolder::new();
    let census = folder.json("search --soups 100 --out census.json --symmetry C2_4");
    let rarest = census["objects"].as_array().unwrap().last().unwrap();
    let (_, soup, _) =
        folder.call(&format!("search --out census.json --print-soup {}", rarest["sample"].as_str().unwrap()));
    let identity = folder.with("soup.rle", soup).json("identify soup.rle");
    assert!(identity["census"].as_array().unwrap().iter().any(|row| row["apgcode"] == rarest["apgcode"]));
}

#[test]
fn a_file_is_continued_and_never_replaced_by_another_search() {
    let folder = TestFolder::new().with("notes.json", "my notes");
    let whole = folder.json("search --soups 90 --rule B3/S2-i34q --seed b --from 7");
    folder.json("search --soups 40 --rule B3/S2-i34q --seed b --from 7 --out census.json");
    let path = folder.0.path().join("census.json");
    let as_windows_saves_it = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace(',', ",\r\n"));
    fs::write(&path, as_windows_saves_it).unwrap();
    assert_eq!(folder.json("search --soups 90 --out census.json"), whole);

    for (arguments, cause) in [
        ("--out census.json --seed c", "another seed"),
        ("--out census.json --from 0", "another first soup"),
        ("--out notes.json", "not a census"),
        ("--resume typo.json", "typo.json"),
        ("--rule WireWorld", "more than two states"),
    ] {
        let (status, out, err) = folder.call(&format!("search --soups 100 {arguments}"));
        assert!((status, &*out) == (1, "") && err.contains(cause), "{err}");
    }
    assert_eq!(folder.json("search --soups 1 --resume census.json"), whole);
    assert_eq!(fs::read_to_string(folder.0.path().join("notes.json")).unwrap(), "my notes");
    assert_eq!(folder.call("search --soups 5 --symmetry C7").0, 2);
}

#[cfg(unix)]
#[test]
fn a_stopped_search_keeps_the_census_of_the_soups_that_it_reached() {
    let folder = TestFolder::new();
    let child = folder.command("search --soups 1e15 --out census.json --json").spawn().unwrap();
    // The file is first written once signals are handled.
    crate::lost_work::wait_until(|| folder.0.path().join("census.json").exists());
    std::thread::sleep(std::time::Duration::from_millis(100));
    crate::lost_work::send(&child, "INT");
    let (status, out, _) = crate::commands::parts(child.wait_with_output().unwrap());
    assert_eq!((status, &out), (130, &fs::read_to_string(folder.0.path().join("census.json")).unwrap()));
    let census: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(folder.json(&format!("search --soups {}", census["soups"].as_str().unwrap())), census);
}
