use super::names::{ALIASES, EXACT_NAMES, MORE_NAMES, NAMED};
use super::*;

fn canonical(text: &str) -> String {
    text.parse::<Rule>().unwrap().to_string()
}

#[test]
fn life_has_many_spellings() {
    let spellings = ["B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", "B3_S23", " B3 / S32 ", "B3/23", "LIFE"];
    for text in spellings.into_iter().chain(["Conway's Life", "B3(100)6(0)/S2(100)3", "Life:T0,0"]) {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
}

#[test]
fn chances_colors_and_grids_print_canonically() {
    assert_eq!(canonical("b6(5)3(90)/s2(99)3colors:t20"), "B3(90)6(5)/S2(99)3Colors:T20,20");
    assert_eq!(canonical("B3/S23Colors:P7,9"), "HackOfLife:P7,9");
    assert_eq!(canonical("HighLifeColors"), "B36/S23Colors");
    assert_eq!(canonical("/2"), "B2/S");
    assert_eq!(canonical("B2"), "B2/S");
    assert_eq!(canonical("DayAndNight"), "B3678/S34678");
}

#[test]
fn every_name_and_alias_is_a_rule() {
    assert_eq!(Rule::named().count(), NAMED.len());
    for (name, rule) in Rule::named() {
        assert_eq!(name.parse(), Ok(rule));
    }
    for (alias, name) in ALIASES {
        assert_eq!(canonical(alias), canonical(name));
    }
}

#[test]
fn each_family_prints_as_golly_prints_it() {
    for (text, printed) in [
        ("b3s2-i34q", "B3/S2-i34q"),
        ("B2ceikn/S2aceikn", "B2-a/S2"),
        ("B2-aceikn3/S23", "B3/S23"),
        ("B2c2a/S4aceijkn", "B2ac/S4aceijkn"),
        ("B/S4aceijknq", "B/S4-rtwyz"),
        ("b2s34h", "B2/S34H"),
        ("013/2v", "B2/S013V"),
        ("B2/S/C3", "/2/3"),
        ("B2/S345/4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2/S34H/G256:t9,0", "34/2/256H:T9,0"),
        ("2-a/2ce/5", "2-a/2ce/5"),
        ("23/3/2", "B3/S23"),
        ("BriansBrain", "/2/3"),
        ("B3/S23history:P0,7", "LifeHistory:P0,7"),
        ("HighLifeHistory", "B36/S23History"),
        ("B2/S34HHistory", "B2/S34HHistory"),
        ("quadlife:T8", "QuadLife:T8,8"),
        ("mapARYXfg==", "MAPARYXfg"),
        ("MAPARY/fg/4", "MAPARY/fg/4"),
    ] {
        assert_eq!(canonical(text), printed);
        assert_eq!(printed.parse::<Rule>(), text.parse());
    }
}

#[test]
fn life_as_a_map_has_the_table_of_life() {
    let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert_eq!(map.parse::<Rule>().unwrap().tables(), Rule::LIFE.tables());
    assert_eq!(canonical(map), map);
}

#[test]
fn the_letters_part_the_arrangements_into_the_51_shapes() {
    let shapes: Vec<u32> =
        (0..9).map(|count| hensel::shapes(Neighborhood::Moore, count).len() as u32).collect();
    assert_eq!(shapes, [1, 2, 6, 10, 13, 10, 6, 2, 1]);
}

#[test]
fn what_we_do_not_run_is_refused_with_its_name_and_the_cause() {
    for (text, cause) in [
        ("Langtons-Loops:T9,9", "no built-in rule"),
        ("R501,C0,M1,S34..58,B34..45,NM", "range"),
        ("R2,C2,S6-11,B9-26", "higher than"),
        ("R2,C2,S11-6,B9", "rising"),
        ("R2,C2,S6,B9,N@ff", "digit"),
        ("R2,C2,S6,B9,NQ", "N is followed"),
        ("R2,C2,S6,B9Super", "Larger than Life"),
        ("W111", "even"),
        ("B3/S23:K4*,4*", "Klein"),
        ("B3/S23:S9,8", "sphere"),
        ("B3/S23:C9,0", "side of 0"),
        ("B3/S23:T30+5,20+1", "one pair"),
        ("B3/S23:", "grids"),
        ("B3/S23:é", "grids"),
        ("B3/S2x", "Hensel"),
        ("B3/S2-", "minus"),
        ("B5/S2V", "number of neighbours"),
        ("B2a(50)/S", "chances"),
        ("B2(50)/S/3", "chances"),
        ("23/3/257", "256"),
        ("23/3/1", "256"),
        ("23/03/3", "B0"),
        ("B03/S23History", "B0"),
        ("345/2/4History", "combined"),
        ("MAPARYX", "86"),
        ("MAPARYXfgAA", "86"),
        ("B3(101)/S", "percentage"),
        ("B3(5/S", "percentage"),
        ("B3(5)3/S", "two different"),
        ("B9/S", "expected"),
        ("B3/B3", "expected"),
        ("23", "expected"),
        ("", "expected"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{text}\"")) && message.contains(cause), "{message}");
    }
}

#[test]
fn whatever_parses_prints_as_something_that_parses_the_same() {
    use rand::{RngExt, SeedableRng};
    let pieces: Vec<&str> =
        "B b S s / / _ 0 1 2 3 4 6 8 9 - a c e i z H v C g 256 (50) ( ) History Colors Life \
        QuadLife Super o m R2, S3-5, B4, M1, NL N@ W :K :S * + MAP ARYXfg ARYXfhZofugWaH7oaIDogA == :T :P , 0,5 é \u{1f600}"
            .split(' ')
            .collect();
    let (mut random, mut parsed) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..20_000 {
        let count = random.random_range(1..8);
        let text: String = (0..count).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        if let Ok(rule) = text.parse::<Rule>() {
            assert_eq!(rule.to_string().parse(), Ok(rule), "{text}");
            parsed += 1;
        }
    }
    assert!(parsed > 300, "{parsed}");
}

#[test]
fn a_name_that_differs_by_punctuation_is_another_name() {
    assert_eq!(canonical("Conway++"), "B3/S234c");
    assert_eq!(canonical("conway--"), "B3/S2-ei3");
    assert_eq!(canonical("brian’s brain"), "/2/3");
    for text in ["Conway+", "Life-", "High_Life", "Life!", "Seeds?", "2x2+"] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}

#[test]
fn a_shift_of_zero_is_no_shift() {
    for text in ["B3/S23:T30+0,20", "B3/S23:T30,20-0", "B3/S23:T30+00,20"] {
        assert_eq!(canonical(text), "B3/S23:T30,20");
    }
}

#[test]
fn a_hexagonal_map_starts_at_its_bottom_row_only_with_two_states() {
    // The upper half of the bits is set, so a cell lives if the first of its neighbours does.
    const MAP: &str = "MAPAAAAAAAAAAD//////////w";
    let (north_west, south) = (1 << 0, 1 << 7);
    for (suffix, first) in [("", south), ("Colors", south), ("/3", north_west), ("History", north_west)] {
        let text = format!("{MAP}{suffix}");
        let table = text.parse::<Rule>().unwrap().table();
        assert!((0..512).all(|cells| table.lives(cells) == (cells & first != 0)), "{text}");
        assert_eq!(canonical(&text), text);
    }
}

#[test]
fn every_listed_name_runs_as_its_rulestring() {
    let listed = MORE_NAMES.lines().map(|line| line.split_once(" = ").unwrap());
    for (name, spelled) in listed.chain(EXACT_NAMES) {
        let [named, spelled] =
            [name, spelled].map(|text| format!("{text}:T999,999").parse::<Rule>().unwrap());
        assert_eq!(named, spelled, "{name}");
    }
}

#[test]
fn every_notation_of_a_wide_rule_gives_the_same_rule() {
    let bosco: Rule = "R5,C0,M1,S34..58,B34..45,NM".parse().unwrap();
    for text in ["5,34,45,34,58", "r5b34t45s34t58", "R5,C2,S33-57,B34-45", "r5, c2, m0, s33..57, b34..45, nm"]
    {
        assert!(text.parse::<Rule>().unwrap().runs_like(&bosco), "{text}");
    }
    assert_eq!(canonical("r2b0000c0s0001e0z"), "R2,C0,S0,6-9,B7-8");
}

#[test]
fn twisted_grids_are_written_as_golly_writes_them() {
    for (text, written) in [
        ("t30+35,20", "T30+5,20"),
        ("K30,20", "K30,20*"),
        ("K31*+1,20", "K31*,20"),
        ("s9,9", "S9"),
        ("C9", "C9,9"),
    ] {
        assert_eq!(canonical(&format!("Life:{text}")), format!("B3/S23:{written}"));
    }
}
