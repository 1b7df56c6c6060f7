//! The families that we do not run, told apart so that a refusal can name them, and so that their cells
//! can be read under another rule.

use super::SUFFIXES;
use crate::life::{Family, Rule, State};

/// What the states of a file's rule mean, whether or not we run that rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum States {
    Of(Family),
    /// History's seven, and more of which the odd ones live.
    Super,
    /// State 1 lives, and the higher ones are fixed surroundings.
    Investigator,
}

impl States {
    /// The states of the rule with this spelling. Those of a rule table are unknown, and count as alive.
    pub fn of_rule(text: &str) -> Self {
        let without_grid = text.split(':').next().unwrap_or_default();
        let body = without_grid.replace(' ', "").to_ascii_lowercase();
        let suffix = SUFFIXES.iter().find(|(_, suffix)| body.ends_with(&suffix.to_ascii_lowercase()));
        // Larger than Life gives its number of states as `C4`, and other Generations rules as `/C4` or `/4`.
        let parts = || body.split([',', '/']);
        let count = parts().find_map(|part| part.strip_prefix('c')).or(body.split('/').nth(2));
        let count = count.map(|count| count.trim_end_matches(char::is_alphabetic));
        let last = count.and_then(|count| u8::try_from(count.parse::<u16>().ok()?.checked_sub(1)?).ok());
        match (without_grid.parse::<Rule>(), suffix, last) {
            (Ok(rule), ..) => Self::Of(rule.family()),
            _ if body.ends_with("super") => Self::Super,
            _ if body.ends_with("investigator") => Self::Investigator,
            (_, Some(&(family, _)), _) => Self::Of(family),
            (.., Some(last @ 2..)) => Self::Of(Family::Generations { last }),
            _ => Self::Of(Family::Plain),
        }
    }

    /// The family that is most like these states.
    pub fn family(self) -> Family {
        match self {
            Self::Of(family) => family,
            Self::Super | Self::Investigator => Family::History,
        }
    }

    /// The state of [`States::family`] that is most like one of these.
    pub fn nearest(self, state: State) -> State {
        match self {
            Self::Super if state > Family::History.last() => State::from(2 - state.number() % 2),
            Self::Investigator if state > State::ALIVE => State::DEAD,
            _ => state,
        }
    }
}

/// Why lower-case text that is no known name cannot be run, if it looks like another family's rule.
pub fn family_of(text: &str) -> Option<&'static str> {
    let numbered =
        |letter: char| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    // The letters that can start counts are followed by a count, by the other half, or by nothing.
    let rest = text.strip_prefix(['b', 's', 'g']).unwrap_or(text);
    let is_word = rest.trim_start_matches(['b', 's']).starts_with(char::is_alphabetic) && !text.contains('/');
    if text.ends_with("super") || text.ends_with("investigator") {
        Some("Super and Investigator rules are not supported")
    } else if text.contains(',') && (numbered('r') || text.starts_with(char::is_numeric)) {
        Some("Larger than Life and other rules of a higher range are not supported")
    } else if numbered('w') {
        Some("Wolfram's one-dimensional rules are not supported")
    } else if is_word && !text.starts_with("map") {
        Some("no built-in rule has this name, and rule tables (.rule files) are not supported")
    } else {
        None
    }
}
