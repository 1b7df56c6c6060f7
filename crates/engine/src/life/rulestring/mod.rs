//! Rules as text: the spellings that we read, and the one that we write.

mod counts;
mod grid;
mod hensel;
mod map;
mod names;
#[cfg(test)]
mod tests;
mod wide;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::rule::Conditions;
use super::rule_table::BUILT_IN;
use super::{Family, Grid, Neighborhood, Rule, Sums};
pub use counts::suffix;
pub use hensel::shapes;

const SUFFIXES: [(Family, &str); 4] = [
    (Family::Colors, "Colors"),
    (Family::History, "History"),
    (Family::Super, "Super"),
    (Family::Investigator, "Investigator"),
];
/// What Life is called in a family: in those that have no other rule, and in those with a suffix.
const TEAMS: [(Family, &str); 2] =
    [(Family::Teams { last: 2 }, "Immigration"), (Family::Teams { last: 4 }, "QuadLife")];
const LIFE_NAMES: [(Family, &str); 4] = [
    (Family::Colors, "HackOfLife"),
    (Family::History, "LifeHistory"),
    (Family::Super, "LifeSuper"),
    (Family::Investigator, "LifeInvestigator"),
];
const UNKNOWN_NAME: &str = "no built-in rule has this name";

/// Why some text is no rule that we run. The message quotes the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {text:?}: {reason}")]
pub struct ParseRuleError {
    text: String,
    reason: Cow<'static, str>,
}

impl ParseRuleError {
    fn new(text: &str, reason: &'static str) -> Self {
        Self { text: text.trim().chars().take(999).collect(), reason: reason.into() }
    }

    /// Adds that a rule file was looked for in some folders, and not found.
    #[doc(hidden)]
    pub fn with_missing_file(self, file_name: &str, folders: &str) -> Self {
        let reason = format!("{}, and there is no {file_name} with the pattern or in {folders}", self.reason);
        Self { reason: reason.into(), ..self }
    }
}

impl Rule {
    /// The best-known rules that have a name, best known first.
    pub fn named() -> impl Iterator<Item = (&'static str, Rule)> {
        names::NAMED.iter().filter_map(|&(name, text)| Some((name, text.parse().ok()?)))
    }
}

/// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` and names such as `HighLife` or `WireWorld`; chances as in `B3(90)/S23`,
/// letters as in `B3/S2-i34q`, the neighbourhoods `H` and `V`, `MAP` rules and Wolfram's `W110`; a number of
/// states as in `345/2/4` or `B2/S/C3`, or the suffix `Colors`, `History`, `Super` or `Investigator`; wide rules
/// such as `R5,C0,M1,S34..58,B34..45,NM`; and a grid as in `:T20,20`, `:P20,0` or `:K20*,20`.
///
/// It opens no file. `formats::ReadOptions::find_rule` also finds the rules of `.rule` files.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let spelled = names::with_exact_name_spelled(text);
        let (body, grid) = split_grid(&spelled)?;
        let body: String = body.split_whitespace().collect();
        Ok(parse(&body).map_err(|reason| ParseRuleError::new(text, reason))?.with_grid(grid))
    }
}

/// A rule's text without its grid, and the grid.
pub fn split_grid(text: &str) -> Result<(&str, Grid), ParseRuleError> {
    let Some((body, grid)) = text.split_once(':') else { return Ok((text.trim(), Grid::Plane)) };
    let grid: String = grid.split_whitespace().collect();
    Ok((
        body.trim(),
        grid::parse(&grid.to_ascii_lowercase()).map_err(|reason| ParseRuleError::new(text, reason))?,
    ))
}

fn parse(text: &str) -> Result<Rule, &'static str> {
    let suffixed = |&(family, suffix): &(Family, &str)| Some((without_suffix(text, suffix)?, family));
    let rule = match SUFFIXES.iter().find_map(suffixed) {
        Some((body, family)) => {
            parse_named(body, map::Order::of(family)).and_then(|rule| rule.in_family(family))
        }
        None => return parse_named(text, map::Order::TwoStates),
    };
    // A name may end like a suffix.
    rule.or_else(|reason| names::by_name(text).map_or(Err(reason), parse))
}

/// A rulestring comes before a name that reads the same.
fn parse_named(text: &str, order: map::Order) -> Result<Rule, &'static str> {
    parse_body(text, order).or_else(|reason| names::by_name(text).map_or(Err(reason), parse))
}

impl Family {
    /// The states of a file whose rule is spelled so, even if we do not run that rule.
    pub fn of_rulestring(text: &str) -> Self {
        let body = text.split(':').next().unwrap_or_default().trim();
        let by_suffix = SUFFIXES.iter().find(|(_, suffix)| without_suffix(body, suffix).is_some());
        let lower = body.to_ascii_lowercase();
        let count =
            lower.split([',', '/']).find_map(|part| part.strip_prefix('c')).or(lower.split('/').nth(2));
        let by_count = count.and_then(|count| count.trim_end_matches(char::is_alphabetic).parse().ok());
        match body.parse::<Rule>() {
            Ok(rule) => rule.family(),
            Err(_) => by_suffix
                .map(|&(family, _)| family)
                .or(by_count.and_then(Self::with_decay))
                .unwrap_or(Self::Plain),
        }
    }
}

/// Reads a list such as `2-3,5`.
impl FromStr for Sums {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        wide::sums(text).ok_or("expected counts and rising ranges, such as 2,5-7")
    }
}

impl fmt::Display for Sums {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&wide::spelled_sums(self))
    }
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
    } else if let Some(table) = BUILT_IN.iter().find(|table| names::is_same(&table.name, text)) {
        return Ok(Rule::of_table(Arc::clone(table)));
    } else if let Some(rule) = wide::parse(&lower) {
        return rule;
    } else if let Some(number) = lower.strip_prefix('w').and_then(|digits| digits.parse::<u32>().ok()) {
        let even = u8::try_from(number).ok().filter(|number| number % 2 == 0);
        return Ok(Rule::of(Conditions::Wolfram(
            even.ok_or("W is followed by an even number from 0 to 254")?,
        )));
    } else if is_word(&lower) {
        return Err(UNKNOWN_NAME);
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
    rule.in_family(Family::with_decay(states).ok_or(BAD_STATES)?)
}

/// The letters that can start counts are followed by a count, by the other half, or by nothing.
fn is_word(text: &str) -> bool {
    let rest = text.strip_prefix(['b', 's', 'g']).unwrap_or(text).trim_start_matches(['b', 's']);
    rest.starts_with(char::is_alphabetic) && !text.contains('/') && !text.starts_with("map")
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
            Conditions::Wolfram(number) => write!(f, "W{number}")?,
            Conditions::Wide(rule) => wide::write(f, rule.parts(), self.states())?,
            Conditions::Listed(table) => f.write_str(&table.name)?,
        }
        let suffix = SUFFIXES.iter().find(|&&(suffixed, _)| suffixed == family);
        write!(f, "{}{}", suffix.map_or("", |&(_, suffix)| suffix), self.grid())
    }
}
