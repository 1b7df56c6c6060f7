//! Patterns as people post them and as other programs save them.

use hashland::formats::{self, Document, Format, ReadOptions};
use hashland::life::{Count, Point, Rule};

use super::reading::assert_glider;
use super::refusing::assert_refused;
use super::{FORMATS, read, shape, try_write, write};

#[test]
fn a_header_may_have_negative_sizes_other_keys_and_cells_on_its_line() {
    for text in [
        "x = -214, y = -137\nbo$2bo$3o!",
        "x = 3, y = 3, color=(255,0,0), name = \"Go!\"\nbo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x=3,y=3,name=\"a b\" bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 b o$2bo$ 3o! a = b",
        "x = 3, y = 3, rule = Conway's Life bo$2b\no$3o!",
    ] {
        assert_glider(text, (0, 0));
    }
    for (rest, rule) in [
        ("rule = B36/S23:T40,30, color=(255,0,0)\n", "B36/S23:T40,30"),
        ("speed = fast; rule = Day & Night ", "B3678/S34678"),
        ("rule = MAPARYXfg==, h = 0 ", "MAPARYXfg"),
        ("rule = B36 / S23 ", "B36/S23"),
    ] {
        let document = read(format!("x = 3, y = 3, {rest}bo$2bo$3o!"));
        assert_eq!((document.universe.rule().to_string(), shape(&document).len()), (rule.into(), 5));
    }
    assert_eq!(
        read(format!("x = 0, y = 0 o${}!", "bo".repeat(600_000))).universe.population(),
        600_001u32.into()
    );
}

#[test]
fn a_pattern_is_found_in_the_code_block_of_a_post() {
    let fences = [
        ("[code]", "[/code]"),
        ("[CODE=rle]\n", "\n[/CODE]"),
        ("```", "```"),
        ("```rle\n", "\n```"),
        ("`", "`"),
    ];
    for (open, close) in fences {
        for (pattern, at) in [
            ("x = 3, y = 3\nbo$2bo$3o!", (0, 0)),
            ("#CXRLE Pos=4,5\n#C it`s mine\nx = 3, y = 3\nbo$2bo$3o!", (4, 5)),
            ("bo$2bo$3o!", (0, 0)),
            (".O\n..O\nOOO", (0, 0)),
            ("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1", (-1, -1)),
        ] {
            assert_glider(format!("{open}{pattern}{close}"), at);
            assert_glider(
                format!("Use `run`, [b]please[/b].\nTry this: {open}{pattern}{close} and wait.\nBye"),
                at,
            );
        }
    }
    assert_refused("Hi\n[code]\nx = 1, y = 1\no?![/code]", "f:4: unexpected '?'");
    let two = read("[code]x = 1, y = 1\no![/code] or [code]x = 2, y = 1\n2o![/code]");
    assert!(shape(&two).len() == 1 && two.warnings[0].contains("more than one pattern"));
}

#[test]
fn a_code_block_in_the_comments_is_only_a_comment() {
    let comments = ["[code]x = 1, y = 1 o![/code]", "```", "x = 2, y = 1", "2o!", "```", "@RULE Life"];
    let mut document = read("bo$2bo$3o!");
    document.comments = comments.map(String::from).into();
    for format in FORMATS {
        let again = read(write(format, &document));
        assert_eq!((shape(&again), &again.comments), (shape(&document), &document.comments), "{format}");
    }
}

#[test]
fn old_programs_files_are_read() {
    assert_glider("#Life 1.05\r\n#P 0 0\r\n.*\r\n..*\r\n***\r\n\x1a", (0, 0));
    assert_glider("x = 3, y = 3\nbo$2bo$3o!\x1a\x1a", (0, 0));
    assert_glider("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\x1a", (-1, -1));
    assert_glider("#Life 1.05b\n0 -1\n1 0\n-1 1\n0 1\n1 1\n", (-1, -1));
    assert_glider("! \"glider\" (cells 5)\n7k18h@!\n.O\n2.O\n3O\n", (0, 0));
    assert_glider(".x\n..X\nxxx", (0, 0));
}

#[test]
fn blanks_in_a_grid_are_dead_cells_or_indentation_as_the_rows_show() {
    for text in [
        " O\n  O\nOOO",
        "!Name: Glider\n     O\n      O\n    OOO",
        "\u{a0}*\n\u{a0} *\n***",
        "#Life 1.05\n#P 0 0\n *\n  *\n***",
        " O.\n..O\nOOO",
        ".O\n    ..O\n    OOO",
        ".O.\n..O\n  OOO",
    ] {
        assert_glider(text, (0, 0));
    }
    assert_eq!(shape(&read("O O\n O")), shape(&read("obo$bo!")));
    assert_refused(".O\n..O\n  OOO", "f: some rows start with dots and others with blanks");
    assert_refused(". O .\n. . O\nO O O", "f:1: expected a row");
}

#[test]
fn prose_after_the_rule_label_is_a_comment() {
    for (remark, rule, is_kept) in [
        ("works in many rules", "B3/S23", true),
        ("Seeds of an idea", "B3/S23", true),
        ("B36/S23 (HighLife)", "B36/S23", true),
        ("Day & Night", "B3678/S34678", false),
    ] {
        let document = read(format!("!Rule: {remark}\nOO"));
        assert_eq!(
            (document.universe.rule().to_string(), document.comments.len()),
            (rule.into(), is_kept.into())
        );
    }
    assert_refused("!Rule: No-Such-Table\nOO", "f:1: unknown rule");
    assert_refused("!Rule: B3/S2x or so\nOO", "f:1: unknown rule");
}

#[test]
fn a_header_that_is_larger_than_its_grid_starts_at_the_corner() {
    assert_glider("x = 22, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!", (-10, -10));
    assert_glider("x = 3, y = 31, rule = B3/S23:T21,30\nbo$2bo$3o!", (-10, -15));
}

#[test]
fn a_broken_rule_table_in_the_file_is_refused_and_never_replaced_by_a_built_in_rule() {
    let (pattern, table) = ("x = 1, y = 1, rule = HighLife\no!\n", "@RULE HighLife\n@TABLE\n");
    let long = format!("x = 0, y = 0, rule = HighLife\n{}!\n", "bo".repeat(200_000));
    for (text, line) in [
        (format!("{pattern}{table}"), 3),
        (format!("{table}{pattern}"), 1),
        (format!("{long}{table}"), 3),
        (format!("[M2]\n#R HighLife\n*$\n4 1 0 0 0\n{table}"), 5),
        (format!("[code]{pattern}[/code]\n[code]{table}[/code]"), 4),
    ] {
        assert_refused(&text, &format!("f:{}: a table must start with", line + 1));
    }
    let options = ReadOptions::default().with_rule(Rule::LIFE);
    assert!(formats::read(format!("{pattern}{table}").as_bytes(), "f", &options).is_ok());
}

#[test]
fn a_script_that_changes_cells_in_lifeviewer_is_kept_and_named() {
    let with_script = |script: &str| read(format!("x = 1, y = 1\no!\n{script}"));
    for script in ["#C [[ PASTE 2o$2o! 5 5 ]]", "[[ RLE a 3o!\nPASTET 9\npaste a 0 0 ]]"] {
        let document = with_script(script);
        assert!(document.warnings[0].contains("[[ PASTE ]]") && !document.comments.is_empty(), "{script}");
    }
    for script in ["#C [[ ZOOM 4 ]] PASTE it", "#C [[ LABEL 0 0 4 \"Now PASTE it\" ]]"] {
        assert_eq!(with_script(script).warnings, [""; 0]);
    }
}

#[test]
fn dead_states_stay_dead_under_another_rule() {
    for (own, rule, expected) in [
        ("LifeSuper", "Life", "obobobobo!"),
        ("B36/S23Super:K20*,20", "LifeHistory", "ABCDEFCDA!"),
        ("LifeInvestigator", "Life", "o!"),
        ("B2o/S2m34HHistory", "Life", "obobob3o!"),
        ("345/2/10:K20*,20", "Life", "o!"),
        ("R2,C10,M1,S3..8,B3..4,NM", "Life", "o!"),
    ] {
        let options = ReadOptions::default().with_rule(rule.parse::<Rule>().unwrap());
        let document =
            formats::read(format!("x = 9, y = 1, rule = {own}\nABCDEFGHI!").as_bytes(), "f", &options);
        assert_eq!(write(Format::Rle, &document.unwrap()).lines().last(), Some(expected), "{own}");
    }
}

#[test]
fn comments_at_their_limit_are_saved_and_load_again_and_more_are_not_saved() {
    // Each line is written as 8,000 bytes and 1, and each of those counts for 24 more.
    let line = "é".repeat(4000) + "a";
    let mut document = read("o!");
    document.comments = vec![line.clone(); (16 << 20) / 8049];
    for format in FORMATS {
        assert_eq!(read(write(format, &document)).comments.concat(), document.comments.concat(), "{format}");
    }
    document.comments.push(line);
    for format in FORMATS {
        assert!(try_write(format, &document).unwrap_err().to_string().contains("16 MiB"), "{format}");
    }
}

#[test]
fn a_generation_at_the_limit_of_digits_loads_again_and_a_later_one_is_not_saved() {
    let mut document: Document = read("o!");
    let far = Point::new(-(hashland::life::Coord::ONE << 4090), 0);
    document.universe.set_pattern(document.universe.pattern().translated(&far).unwrap()).unwrap();
    for format in [Format::Rle, Format::Macrocell, Format::Gol] {
        let limit = Count::from(10u8).pow(4000);
        document.universe.set_generation((&limit - 1u8).into());
        assert_eq!(read(write(format, &document)).universe.snapshot(), document.universe.snapshot());
        document.universe.set_generation(limit.into());
        assert!(try_write(format, &document).unwrap_err().to_string().contains("4,000 digits"));
    }
}
