//! Which cell states a file may hold, and what to say of one that it may not.

use super::Error;
use engine::life::{Rule, State};

/// Turns the state numbers of a file into states.
pub(super) struct Palette {
    /// None if every state is allowed.
    pub rule: Option<Rule>,
}

impl Palette {
    pub fn get(&self, number: u32) -> Option<State> {
        let state = State::from(u8::try_from(number).ok()?);
        self.rule.as_ref().is_none_or(|rule| state <= rule.family().last()).then_some(state)
    }

    #[inline]
    pub fn state(&self, number: u32) -> Result<State, Error> {
        self.get(number).ok_or_else(|| self.lacks(number))
    }

    #[cold]
    fn lacks(&self, number: u32) -> Error {
        Error::malformed(match &self.rule {
            None => format!("cell state {number} is past the last that any rule has, 255"),
            Some(rule) if rule.states() == 2 => format!(
                "cell state {number} needs a rule with more states than {rule}, such as LifeHistory or HackOfLife"
            ),
            Some(rule) => format!("cell state {number} is past the last of {rule}, {}", rule.states() - 1),
        })
    }
}
