//! Rules as text: the spellings that we read, and the one that we write.

use std::fmt;
use std::str::FromStr;

use super::{Chance, Grid, Rule, Size};

/// Rules that people know by name. Names match without regard to case, spaces or punctuation.
const NAMED: [(&str, &str); 22] = [
    ("Life", "B3/S23"),
    ("HackOfLife", "B3/S23Colors"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Morley", "B368/S245"),
    ("Diamoeba", "B35678/S5678"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("Gnarl", "B1/S1"),
    ("Live Free or Die", "B2/S0"),
];

/// Other names of rules in [`NAMED`].
const ALIASES: [(&str, &str); 7] = [
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Game of Life", "Life"),
    ("Conway's Game of Life", "Life"),
    ("Day and Night", "Day & Night"),
    ("Move", "Morley"),
    ("LwoD", "Life without Death"),
];

const COLORS: &str = "Colors";

/// Why some text is no rule that we run. The message quotes the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {text:?}: {reason}")]
pub struct ParseRuleError {
    text: String,
    reason: &'static str,
}

impl Rule {
    /// The rules that have a name, best known first.
    pub fn named() -> impl Iterator<Item = (&'static str, Rule)> {
        NAMED.iter().filter_map(|&(name, text)| Some((name, text.parse().ok()?)))
    }
}

/// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` and names such as `HighLife`; then chances as in
/// `B3(90)/S23`, the suffix `Colors`, and a grid as in `:T20,20` or `:P20,20`.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text).map_err(|reason| ParseRuleError { text: text.trim().chars().take(100).collect(), reason })
    }
}

fn parse(text: &str) -> Result<Rule, &'static str> {
    let text: String = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let (body, grid) = match text.split_once(':') {
        Some((body, grid)) => (body, parse_grid(grid)?),
        None => (text.as_str(), Grid::Plane),
    };
    let (body, colors) = match body.strip_suffix(&COLORS.to_ascii_lowercase()) {
        Some(body) => (body, true),
        None => (body, false),
    };
    let rule = match by_name(body) {
        Some(spelled) => parse(spelled)?,
        None => parse_counts(body)?,
    };
    let colors = colors || rule.has_colors();
    Ok(rule.with_colors(colors).with_grid(grid))
}

fn by_name(text: &str) -> Option<&'static str> {
    let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_ascii_lowercase();
    let wanted = letters(text);
    let find = |table: &[(&str, &'static str)]| {
        table.iter().find(|(name, _)| letters(name) == wanted).map(|&(_, value)| value)
    };
    find(&NAMED).or_else(|| by_name(find(&ALIASES)?))
}

const NOT_BIRTH_AND_SURVIVAL: &str =
    "expected a name such as Life, or birth and survival counts such as B3/S23";

fn parse_counts(text: &str) -> Result<Rule, &'static str> {
    let halves = text.split_once(['/', '_']).or_else(|| {
        let second = text.rfind(['b', 's'])?;
        Some(text.split_at(second))
    });
    let (first, second) = halves.ok_or(NOT_BIRTH_AND_SURVIVAL)?;
    // Without letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Ok(Rule::new(parse_chances(birth, 'b')?, parse_chances(survival, 's')?))
}

fn parse_chances(text: &str, letter: char) -> Result<[Chance; 9], &'static str> {
    let mut chances = [None; 9];
    let mut rest = text.strip_prefix(letter).unwrap_or(text);
    while let Some(&digit) = rest.as_bytes().first() {
        if !(b'0'..=b'8').contains(&digit) {
            return Err(NOT_BIRTH_AND_SURVIVAL);
        }
        rest = &rest[1..];
        let mut chance = Chance::ALWAYS;
        if let Some(inside) = rest.strip_prefix('(') {
            const BAD_CHANCE: &str = "a chance is a whole percentage from 0 to 100 in brackets, as in B3(90)";
            let (percent, after) = inside.split_once(')').ok_or(BAD_CHANCE)?;
            chance = percent.trim_end_matches('%').parse().ok().and_then(Chance::new).ok_or(BAD_CHANCE)?;
            rest = after;
        }
        if chances[usize::from(digit - b'0')].replace(chance).is_some_and(|before| before != chance) {
            return Err("one count is given two different chances");
        }
    }
    Ok(chances.map(Option::unwrap_or_default))
}

fn parse_grid(text: &str) -> Result<Grid, &'static str> {
    const BAD_GRID: &str = "the grids are walled (:P40,30) and torus (:T40,30), 1 to 2000000000 cells a side";
    let (kind, sides) = text.split_at_checked(1).ok_or(BAD_GRID)?;
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    // Golly reads a leading sign as a shift, which `u32::from_str` would swallow.
    let side = |text: &str| text.parse::<u32>().ok().filter(|_| !text.starts_with('+')).ok_or(BAD_GRID);
    match (kind, side(width)?, side(height)?) {
        ("p" | "t", 0, 0) => Ok(Grid::Plane),
        ("p", width, height) => Size::new(width, height).map(Grid::Walled).ok_or(BAD_GRID),
        ("t", width, height) => Size::new(width, height).map(Grid::Torus).ok_or(BAD_GRID),
        _ => Err(BAD_GRID),
    }
}

/// The canonical rulestring. Life with colours is written by its name, `HackOfLife`, because that
/// is the name of the rule file with which Golly runs it.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Rule::LIFE.with_colors(true).with_grid(self.grid()) {
            return write!(f, "HackOfLife{}", self.grid());
        }
        for (prefix, chances) in [("B", self.birth()), ("/S", self.survival())] {
            f.write_str(prefix)?;
            for (count, chance) in chances.into_iter().enumerate() {
                match chance {
                    Chance::NEVER => {}
                    Chance::ALWAYS => write!(f, "{count}")?,
                    _ => write!(f, "{count}({})", chance.percent())?,
                }
            }
        }
        write!(f, "{}{}", if self.has_colors() { COLORS } else { "" }, self.grid())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> String {
        text.parse::<Rule>().unwrap().to_string()
    }

    #[test]
    fn life_has_many_spellings() {
        let spellings =
            ["B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", "B3_S23", " B3 / S32 ", "B3/23", "LIFE"];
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
    fn other_families_and_grids_are_refused_by_name() {
        let others =
            ["B3/S2x", "B3/S2-i34q", "345/2/4", "B2/S34H", "LifeHistory", "WireWorld", "B9/S", "23", ""];
        let grids = ["B3/S23:K4*,4", "B3/S23:T30+5,20", "B3/S23:T0,9", "B3/S23:", "B3/S23:é"];
        for text in others.into_iter().chain(grids).chain(["B3(101)/S", "B3(5/S", "B3(5)3/S", "B3/B3"]) {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(&format!("\"{text}\"")), "{message}");
        }
    }
}
