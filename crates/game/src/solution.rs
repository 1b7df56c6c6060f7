//! One player's turns as a short text, such as `2n2lBKJLN_(240)`.
//!
//! Each action is its key in a script, with a count before it if it is repeated. A leap is its generations in
//! brackets.

use std::fmt::Write;

use crate::{Action, Game, Phase, SealedTurn};

/// The most turns in one text.
pub const MAX_TURNS: usize = 10_000;

/// The longest leap in one, so that playing it never takes long.
pub const MAX_LEAP: u64 = 1_000_000;

/// What a solution costs. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Score {
    pub seeds: u64,
    pub turns: u64,
    pub generations: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Score {
    /// Of the try at the level that has just ended.
    pub fn of(game: &Game) -> Self {
        Self {
            seeds: game.level_seeds().into(),
            turns: game.level_turns(),
            generations: game.level_generations(),
        }
    }

    /// Each figure, with its noun.
    pub fn figures(self) -> [(u64, &'static str); 3] {
        [(self.seeds, "seed"), (self.turns, "turn"), (self.generations, "generation")]
    }

    /// The best of each figure.
    #[must_use]
    pub fn best_with(self, other: Self) -> Self {
        Self {
            seeds: self.seeds.min(other.seeds),
            turns: self.turns.min(other.turns),
            generations: self.generations.min(other.generations),
        }
    }

    /// Gold is par or better on all three figures, silver on one or two, and bronze any other win.
    pub fn medal(self, par: Self) -> Medal {
        match self.figures().iter().zip(par.figures()).filter(|(own, par)| own.0 <= par.0).count() {
            0 => Medal::Bronze,
            3 => Medal::Gold,
            _ => Medal::Silver,
        }
    }
}

pub fn write(actions: &[Action]) -> String {
    let mut text = String::new();
    for run in actions.chunk_by(Action::eq) {
        if run.len() > 1 {
            _ = write!(text, "{}", run.len());
        }
        match run[0] {
            Action::Leap(generations) => _ = write!(text, "({generations})"),
            action => text.push(action.key().unwrap_or('.')),
        }
    }
    text
}

/// White space is ignored, since a message may have been wrapped.
pub fn read(text: &str) -> Result<Vec<Action>, String> {
    let keys: String = text.split_whitespace().collect();
    let mut rest = keys.as_str();
    let mut actions = Vec::new();
    while !rest.is_empty() {
        let (count, after) =
            rest.split_at(rest.find(|key: char| !key.is_ascii_digit()).ok_or("it ends in a number")?);
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        let mut letters = after.chars();
        let action = match letters.next().unwrap_or_default() {
            '(' => {
                let (generations, after) =
                    letters.as_str().split_once(')').ok_or("a leap has no closing bracket")?;
                letters = after.chars();
                Action::Leap(
                    generations
                        .parse()
                        .ok()
                        .filter(|&leap| leap <= MAX_LEAP)
                        .ok_or("a leap is a whole number up to 1000000")?,
                )
            }
            key => Action::from_key(key).ok_or_else(|| format!("{key:?} is not a key of the game"))?,
        };
        if count > MAX_TURNS - actions.len() {
            return Err(format!("a solution has at most {MAX_TURNS} turns"));
        }
        actions.extend(std::iter::repeat_n(action, count));
        rest = letters.as_str();
    }
    Ok(actions)
}

/// The game after the first seat has played a text, or as much of it as the level lasts.
pub fn played(game: &Game, text: &str) -> Result<Game, String> {
    let mut game = game.clone();
    for action in read(text)? {
        if game.phase() == Phase::Playing {
            game.play(&SealedTurn::of(&[action])).map_err(|error| error.to_string())?;
        }
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_read_back_however_it_is_wrapped() {
        let actions = read("2n 12l\r\nB_2(240).").unwrap();
        assert_eq!(actions.len(), 19);
        assert_eq!(actions[17], Action::Leap(240));
        assert_eq!(write(&actions), "2n12lB_2(240).");
    }

    #[test]
    fn a_broken_or_endless_text_is_refused() {
        for text in ["3", "(5", "(x)", "(1000001)", "é", "10001l", "9999999999999999999999999l", "9999l2h"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
