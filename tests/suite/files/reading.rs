use std::io::{self, Read};

use hashland::formats::{self, ReadOptions};
use hashland::life::{Point, Rule, State};

use super::{corner, gzip, read, shape};

/// One glider in each format, with its corner.
pub(super) const GLIDERS: [(&str, (i32, i32)); 7] = [
    ("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n", (0, 0)),
    ("[M2] (golly 4.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n", (0, 1)),
    ("[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n", (-2, -1)),
    ("!Name: Glider\n.O\n..O\nOOO\n", (0, 0)),
    ("#Life 1.05\n#N\n#P -1 7\n.*\n..*\n***\n", (-1, 7)),
    ("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n", (-1, -1)),
    ("{\"alive_cells\": [[1,0],[2,1],[0,2],[1,2],[2,2]],\n\"width\": 9, \"height\": 4}\n", (-4, -2)),
];

#[track_caller]
pub(super) fn assert_glider(text: impl AsRef<[u8]>, (x, y): (i32, i32)) {
    let document = read(&text);
    let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (x, y, State::ALIVE));
    let text = String::from_utf8_lossy(text.as_ref());
    assert_eq!((shape(&document), corner(&document)), (cells.into(), Point::new(x, y)), "{text}");
    assert_eq!(document.warnings, [""; 0], "{text}");
}

#[test]
fn every_format_is_read_however_it_was_saved() {
    for (text, at) in GLIDERS {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_glider(text, at);
        assert_glider(text.trim_end(), at);
        assert_glider(text.replace('\n', "\r\n"), at);
        assert_glider(text.replace('\n', "\r"), at);
        assert_glider(text.replace('\n', " \t\n  "), at);
        assert_glider(text.to_lowercase(), at);
        assert_glider(format!("\u{feff}{text}"), at);
        assert_glider(format!("\n\n{text}\n\n"), at);
        assert_glider(gzip(text.as_bytes()), at);
        assert_glider(utf16, at);
    }
}

#[test]
fn a_stream_may_arrive_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(into)
        }
    }
    // The comment pushes the cells past what detection has already gathered.
    let long = format!("x = 0, y = 0\n#C {}\n12o$\n1\n1bo!", "-".repeat(9000));
    for text in GLIDERS.map(|(text, _)| text).into_iter().chain([&*long]) {
        let bytes = format!("\u{feff}{text}").replace('\n', "\r\n").into_bytes();
        for bytes in [gzip(&bytes), bytes] {
            let trickled = formats::read(Trickle(&bytes), "f", &ReadOptions::default()).unwrap();
            assert_eq!(shape(&trickled), shape(&read(text)));
        }
    }
}

#[test]
fn rle_is_read_as_people_post_it() {
    for text in [
        "bo$2bo$3o!",
        "#C no header\nbo$2bo$\n3o!",
        "Look!\n...\n2024\n\n    x=3,y=3,rule=Life\n    bo$2bo$3o!\nAny ideas?",
        "\u{a0} x = 3, y = 3\n\u{a0} bo$2bo$3o!",
        "X = 1, Y = 1, Rule = b3s23,\nbx$2by$zoo!",
        "x = 3, y = 3, h = 0, v = 0\n#C below the header\n.A$2.A$\n#C among the cells\n3A!",
        "#R -22 -57\nx = 3, y = 3\nbo$2bo$3o!",
    ] {
        assert_glider(text, (0, 0));
    }
}

#[test]
fn a_life_105_block_needs_no_coordinates_and_life_106_no_first_line() {
    assert_glider("#Life 1.05\n#P\n.*\n..*\n***", (0, 0));
    assert_glider("#P 4 5\n.*\n..*\n#P 4 7\n***", (4, 5));
    assert_glider("1 0\n2 1\n0 2\n1 2\n2 2", (0, 0));
}

#[test]
fn a_blank_line_of_plaintext_is_an_empty_row() {
    assert_eq!(shape(&read("*\n\nO")), shape(&read("o2$o!")));
}

#[test]
fn each_format_gives_its_rule_in_its_own_way() {
    for text in [
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 23/3\nx = 1, y = 1, rule = HighLife\no!",
        "[M2]\n#R S23/B36\n*$\n4 1 0 0 0",
        "!Rule: B36/S23\nO",
        "#rB36/S23\no!",
        "#Life 1.05\n#R23/36\n*",
        "#Life 1.05\n#R 23/36\n*",
        "#Life 1.06\n#R 23/36\n0 0",
    ] {
        assert_eq!(read(text).universe.rule().to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn positions_on_a_bounded_grid_follow_golly() {
    assert_glider("x = 5, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!", (-2, -1));
    assert_glider("x = 0, y = 0, rule = B3/S23:P21,10\nbo$2bo$3o!", (-10, -5));
    assert_glider("#CXRLE Pos=3, 4 Gen=9\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!", (3, 4));
    assert_glider("x = 5, y = 3, rule = B3/S23:T0,20\nbo$2bo$3o!", (-2, -1));
    assert_glider("x = 30, y = 30, rule = B3/S23:T0,20\nbo$2bo$3o!", (0, -10));
    assert_glider("x = 0, y = 0, rule = B3/S23:P20,0\nbo$2bo$3o!", (-10, 0));
    assert_glider("!Rule: B3/S23:P3,3\n.O\n..O\nOOO", (-1, -1));
}

#[test]
fn the_callers_rule_replaces_one_that_we_refuse_and_places_the_pattern() {
    let rule: Rule = "B3/S23:T4,4".parse().unwrap();
    let options = ReadOptions::default().with_rule(rule.clone());
    let document = formats::read(&b"x = 4, y = 1, rule = WireWorld\n2A2C!"[..], "f", &options).unwrap();
    assert_eq!(*document.universe.rule(), rule);
    assert_eq!((shape(&document), corner(&document)), (shape(&read("4o!")), Point::new(-2, 0)));
}

#[test]
fn another_familys_states_are_carried_over_to_the_callers_rule() {
    for (own, cells, rule, expected, warns) in [
        ("LifeHistory", "ABCDEF", "B3/S23", "obobo!", false),
        ("LifeHistory", "ABCDEF", "B36/S23History", "ABCDEF!", false),
        ("345/2/4", "ABCA", "LifeHistory", "A2.A!", false),
        ("345/2/4", "ABCA", "/2/3", "A2BA!", true),
        ("HackOfLife", "ABCG", "345/2/4", "4A!", false),
        ("B3/S23", "o2xbyyO", "23/3/256", "3A.AyO!", false),
    ] {
        let options = ReadOptions::default().with_rule(rule.parse::<Rule>().unwrap());
        let text = format!("x = 0, y = 0, rule = {own}\n{cells}!");
        let document = formats::read(text.as_bytes(), "f", &options).unwrap();
        assert_eq!(super::write(formats::Format::Rle, &document).lines().last(), Some(expected));
        assert_eq!(!document.warnings.is_empty(), warns, "{text}");
    }
}

#[test]
fn a_state_of_two_letters_may_be_split_by_the_end_of_a_line() {
    let whole = read("x = 0, y = 0, rule = 23/3/256\n12pA3yOqX$wB!");
    assert_eq!(shape(&read("#R 23/3/256\n1\n2p\nA3\nyOq\r\nX$wB!")), shape(&whole));
    assert_eq!(whole.universe.pattern().counts()[State::from(25)], 12u8.into());
}

#[test]
fn an_mcell_file_is_centred_in_its_board() {
    let document =
        read("#MCell 4.0\n#GAME Generations\n#RULE 23/3/60\n#BOARD 20x9\n#WRAP 1\n#D Hi\n#L A..2aB2\n#L $bA");
    let expected = read("x = 5, y = 3, rule = 23/3/60:T20,9\nA2.2pB2$qA!");
    assert_eq!(document.universe.snapshot(), expected.universe.snapshot());
    assert_eq!(document.comments, ["Hi"]);
    assert_glider("#MCell 2.0\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A", (0, 0));
}

#[test]
fn comments_are_gathered_from_above_and_below_the_cells() {
    let document = read("#N Dot\n#O Zoë\n#C  indented\n#C\n#bare\nx = 1, y = 1\no! Enjoy\n#C [[ ZOOM 4 ]]");
    assert_eq!(
        document.comments,
        ["Name: Dot", "Author: Zoë", " indented", "", "bare", "Enjoy", "[[ ZOOM 4 ]]"]
    );
    assert_eq!(document.name(), Some("Dot"));
}

#[test]
fn a_run_of_a_quintillion_cells_loads() {
    let document = read("x = 0, y = 0\n1000000000000000000o!");
    assert_eq!(document.universe.population(), 10u64.pow(18).into());
}

#[test]
fn a_doubtful_reading_comes_with_a_warning() {
    for (text, warning) in [
        ("x = 3, y = 3\nbo$2b", "cut short"),
        ("[M2]\n*$\n.*$\n4 2 0 0 0", "cut short"),
        ("x = 1, y = 1\no!\nx = 1, y = 1\no!", "second pattern starts on line 3"),
        ("x = 2, y = 1, rule = B3/S23:P2,2\n5o!", "outside the grid were dropped: 3"),
    ] {
        let warnings = read(text).warnings;
        assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{text}: {warnings:?}");
    }
}

#[test]
fn runs_of_any_length_and_state_are_read_wherever_the_lines_break() {
    use rand::RngExt;

    for seed in 0..12 {
        let random = &mut crate::naive::random(seed);
        let tags: &[(char, u8)] = match seed % 2 {
            0 => &[('b', 0), ('o', 1), ('z', 1)],
            _ => &[('.', 0), ('.', 0), ('A', 1), ('B', 2), ('C', 3), ('D', 4), ('E', 5), ('F', 6), ('G', 7)],
        };
        let (left, top) = (random.random_range(-40..40), random.random_range(-40..40));
        let (mut runs, mut cells, mut y) = (String::new(), crate::naive::Cells::new(), top);
        for _ in 0..6 {
            let (mut x, longest) = (left, [2, 12, 40][random.random_range(0..3)]);
            while x < 9000 {
                let (tag, state) = tags[random.random_range(0..tags.len())];
                let length =
                    if random.random_ratio(1, 3000) { 5000 } else { random.random_range(1..=longest) };
                runs += &if length == 1 { tag.to_string() } else { format!("{length}{tag}") };
                let state = Some(State::from(state)).filter(|state| state.is_alive());
                cells.extend((x..x + length).filter_map(|x| Some(((x, y), state?))));
                x += length;
            }
            let rows = random.random_range(1..30);
            (runs, y) = (format!("{runs}{rows}$"), y + rows);
        }
        let lines: Vec<&[u8]> = runs.as_bytes().chunks(random.random_range(1..90)).collect();
        let header = format!("#CXRLE Pos={left},{top}\nx = 0, y = 0, rule = HackOfLife\n");
        let document = read([header.as_bytes(), &lines.join(&b'\n'), b"!"].concat());
        assert!(crate::naive::cells_of(document.universe.pattern()) == cells, "seed {seed}");
    }
}
