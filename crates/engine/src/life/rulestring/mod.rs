//! Rules as text: the spellings that we read, and the one that we write.

mod counts;
mod foreign;
mod hensel;
mod map;
mod names;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use super::rule::Conditions;
use super::{Family, Grid, Neighborhood, Rule};
pub use counts::suffix;
pub use foreign::States;
pub use hensel::shapes;

const SUFFIXES: [(Family, &str); 2] = [(Family::Colors, "Colors"), (Family::History, "History")];
/// What Life is called in a family: in those that have no other rule, and in those with a suffix.
const TEAMS: [(Family, &str); 2] =
    [(Family::Teams { last: 2 }, "Immigration"), (Family::Teams { last: 4 }, "QuadLife")];
const LIFE_NAMES: [(Family, &str); 2] = [(Family::Colors, "HackOfLife"), (Family::History, "LifeHistory")];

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
        names::NAMED.iter().filter_map(|&(name, text)| Some((name, text.parse().ok()?)))
    }
}

/// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` and names such as `HighLife`; chances as in `B3(90)/S23`,
/// Hensel's letters as in `B3/S2-i34q`, the neighbourhoods `H` and `V`, and `MAP` rules; a number of
/// states as in `345/2/4` or `B2/S/C3`, or the suffix `Colors` or `History`; and a grid as in `:T20,20`
/// or `:P20,0`.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text).map_err(|reason| ParseRuleError { text: text.trim().chars().take(999).collect(), reason })
    }
}

fn parse(text: &str) -> Result<Rule, &'static str> {
    let text: String = text.split_whitespace().collect();
    let (body, grid) = match text.split_once(':') {
        Some((body, grid)) => (body, parse_grid(&grid.to_ascii_lowercase())?),
        None => (text.as_str(), Grid::Plane),
    };
    let suffixed = |&(family, suffix): &(Family, &str)| Some((without_suffix(body, suffix)?, family));
    let rule = match SUFFIXES.iter().find_map(suffixed) {
        Some((body, family)) => parse_body(body, map::Order::of(family))?.in_family(family)?,
        None => parse_body(body, map::Order::TwoStates)?,
    };
    Ok(rule.with_grid(grid))
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// A rule without its suffix and grid.
fn parse_body(text: &str, order: map::Order) -> Result<Rule, &'static str> {
    let lower = text.to_ascii_lowercase();
    if let Some(&(family, _)) = TEAMS.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)) {
        return Rule::LIFE.in_family(family);
    } else if let Some(spelled) = names::by_name(&lower) {
        return parse(spelled);
    } else if let Some(reason) = foreign::family_of(&lower) {
        return Err(reason);
    }
    let (conditions, states) = if lower.starts_with(&map::PREFIX.to_ascii_lowercase()) {
        let (conditions, rest) = map::parse(&text[map::PREFIX.len()..], order)?;
        let states = (!rest.is_empty()).then(|| rest.strip_prefix('/').ok_or(map::WRONG_LENGTH));
        (conditions, states.transpose()?)
    } else {
        let (counts, states, neighborhood) = split_counts(&lower);
        (counts::parse(counts, neighborhood)?, states)
    };
    let rule = Rule::of(conditions);
    let Some(states) = states else { return Ok(rule) };
    let states: u16 = states.trim_start_matches(['c', 'g', 'C', 'G']).parse().map_err(|_| BAD_STATES)?;
    match states.checked_sub(1).and_then(|last| u8::try_from(last).ok()) {
        None | Some(0) => Err(BAD_STATES),
        Some(1) => Ok(rule),
        Some(last) => rule.in_family(Family::Generations { last }),
    }
}

const BAD_STATES: &str = "a Generations rule ends with its number of states, from 2 to 256, as in 345/2/4";

/// The two halves, the number of states and the neighbourhood. Catagolue puts the states first: `g4b2s345`.
fn split_counts(text: &str) -> (&str, Option<&str>, Neighborhood) {
    let (text, last) = counts::neighborhood(text).map_or((text, None), |(rest, found)| (rest, Some(found)));
    let (text, states) = match (text.strip_prefix('g'), text.rsplit_once('/')) {
        (Some(rest), _) => {
            let (states, halves) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            (halves.strip_prefix('/').unwrap_or(halves), Some(states))
        }
        (_, Some((halves, states))) if halves.contains('/') || states.starts_with(['c', 'g']) => {
            (halves, Some(states))
        }
        _ => (text, None),
    };
    match counts::neighborhood(text) {
        Some((halves, neighborhood)) if last.is_none() => (halves, states, neighborhood),
        _ => (text, states, last.unwrap_or(Neighborhood::Moore)),
    }
}

fn parse_grid(text: &str) -> Result<Grid, &'static str> {
    const BAD_GRID: &str =
        "the grids are walled (:P40,30) and torus (:T40,30), up to 2000000000 cells a side or 0 for no end";
    let (kind, sides) = text.split_at_checked(1).ok_or(BAD_GRID)?;
    let wraps = match kind {
        "p" => false,
        "t" => true,
        "k" => return Err("Klein bottles are not supported"),
        "c" => return Err("cross-surfaces are not supported"),
        "s" => return Err("spheres are not supported"),
        _ => return Err(BAD_GRID),
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let side = |text: &str| {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        match shift.parse::<i64>() {
            _ if shift.is_empty() => {}
            Ok(0) => {}
            Ok(_) if wraps => return Err("shifted tori are not supported"),
            _ => return Err(BAD_GRID),
        }
        length.parse::<u32>().map_err(|_| BAD_GRID)
    };
    Grid::of_sides(side(width)?, side(height)?, wraps).ok_or(BAD_GRID)
}

/// The canonical rulestring, which is Golly's where Golly has the rule. Life with colours is written
/// `HackOfLife`, because that is the name of the rule file with which Golly runs it.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (family, conditions) = (self.family(), self.conditions());
        let life_name = TEAMS.iter().chain(&LIFE_NAMES).find(|&&(named, _)| named == family);
        if conditions == Rule::LIFE.conditions()
            && let Some((_, name)) = life_name
        {
            return write!(f, "{name}{}", self.grid());
        }
        let states = match family {
            Family::Generations { .. } => format!("/{}", self.states()),
            _ => String::new(),
        };
        // Generations rules are written the old way, survival first.
        let halves =
            if states.is_empty() { [("B", false), ("/S", true)] } else { [("", true), ("/", false)] };
        match conditions {
            Conditions::Counts { birth, survival } => {
                for (prefix, alive) in halves {
                    f.write_str(prefix)?;
                    counts::write_chances(f, if alive { *survival } else { *birth })?;
                }
                f.write_str(&states)?;
            }
            Conditions::Shapes(neighborhood, table) => {
                for (prefix, alive) in halves {
                    f.write_str(prefix)?;
                    counts::write_shapes(f, *neighborhood, table, alive)?;
                }
                write!(f, "{states}{}", counts::suffix(*neighborhood))?;
            }
            Conditions::Map(neighborhood, table) => {
                let digits = map::spelled(*neighborhood, map::Order::of(family), table);
                write!(f, "{}{digits}{states}", map::PREFIX)?;
            }
        }
        let suffix = SUFFIXES.iter().find(|&&(suffixed, _)| suffixed == family);
        write!(f, "{}{}", suffix.map_or("", |&(_, suffix)| suffix), self.grid())
    }
}
