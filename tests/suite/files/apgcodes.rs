use hashland::life::Point;

use super::{corner, read, shape, try_read};

#[test]
fn a_code_spells_out_its_cells_and_rule() {
    for (code, rule, cells) in [
        ("xs4_33", "B3/S23", "2o$2o!"),
        ("\u{feff} XP2_7\r\n\r\n", "B3/S23", "o$o$o!"),
        ("xq4_153/b36s23", "B36/S23", "3o$2bo$bo!"),
        ("xq4_153/B3/S2-i34q", "B3/S2-i34q", "3o$2bo$bo!"),
        ("https://catagolue.hatsya.com/object/xq4_153/b3s23/", "B3/S23", "3o$2bo$bo!"),
        ("xs0_101w1x1y01yzy11zzg", "B3/S23", "obo2bo3bo4bo44bo14$o!"),
        ("xq1_03_3/g3b2s", "/2/3", "BA$BA!"),
        ("xq1_11_66_22/g4b2s345", "345/2/4", "2A$2B$2C!"),
    ] {
        let (document, expected) = (read(code), read(format!("x = 0, y = 0, rule = {rule}\n{cells}")));
        assert_eq!(document.universe.snapshot(), expected.universe.snapshot(), "{code}");
        assert!(document.warnings.is_empty(), "{code}");
    }
    assert_eq!(read("xq4_153/b3s23").name(), Some("xq4_153"));
    assert_eq!(corner(&read("xq4_153/b3s23:T3,3")), Point::new(-1, -1));
    assert_eq!(read("xs5_33").warnings, ["the apgcode says 5 cells, but spells out 4"]);
}

#[test]
fn a_code_above_a_pattern_is_only_prose() {
    assert_eq!(shape(&read("xs4_33\nx = 3, y = 1\n3o!")), shape(&read("3o!")));
}

#[test]
fn a_bad_code_is_refused_with_the_cause() {
    for (code, cause) in [
        ("xs4_", "cut short"),
        ("xs4_3y", "cut short"),
        ("xs4_3é", "unexpected 'é'"),
        ("xq1_03_3", "its Generations rule"),
        ("xq1_3_3/g3b2s", "a state that /2/3 lacks"),
        ("xq4_153/b3s2x", "unknown rule \"b3s2x\""),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "xs, xp or xq"),
        ("ov_p46", "xs, xp or xq"),
        (&format!("xp2{}", "_1".repeat(99)), "more layers"),
        (&format!("xp2_{}", "v".repeat(1 << 20)), "past the limit"),
    ] {
        let message = try_read(code).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
