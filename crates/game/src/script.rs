//! Turns written as text. Each line is a turn, with one key for each player.

use super::{Action, Game, SealedTurn};
use engine::life::Generations;

/// The length of a leap until a player chooses another.
const DEFAULT_LEAP: u64 = 64;

/// The longest leap that a key or a script can ask for: the largest power of two in an action.
pub const MAX_LEAP: u64 = 1 << 63;

/// Reads a script's lines in order.
pub struct Script {
    /// What `z` does for each seat. `+` doubles it and `-` halves it, and both are a wait.
    leaps: [u64; 6],
}

impl Script {
    pub fn new() -> Self {
        Self { leaps: [DEFAULT_LEAP; 6] }
    }

    /// The turn on a line that has keys for the first `seats` seats. A blank line or a comment has none.
    pub fn turn(&mut self, line: &str, seats: usize, game: &Game) -> Result<Option<SealedTurn>, String> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        if let Some((word, count)) = line.split_once(char::is_whitespace)
            && word.eq_ignore_ascii_case("leap")
        {
            let count = count.parse::<Generations>().map_err(|error| error.to_string())?;
            let count = u64::try_from(count.count()).ok().filter(|count| (1..=MAX_LEAP).contains(count));
            let count = count.ok_or("a leap is from 1 to 2^63 generations")?;
            return Ok(Some(SealedTurn::all(Action::Leap(count))));
        }
        let keys: Vec<char> = line.chars().collect();
        if keys.len() != seats {
            let found = keys.len();
            return Err(format!(
                "expected a key for each of {seats} players, with _ for Space, but found {found}"
            ));
        }
        let mut turn = SealedTurn::default();
        for seat in game.seats_in().filter(|seat| seat.index() < seats) {
            let leap = &mut self.leaps[seat.index()];
            match keys[seat.index()] {
                'z' => turn.set(seat, Action::Leap(*leap)),
                '+' => *leap = leap.saturating_mul(2).min(MAX_LEAP),
                '-' => *leap = leap.div_ceil(2),
                key => turn.set(
                    seat,
                    Action::from_key(key).ok_or_else(|| format!("{key:?} is not a key of the game"))?,
                ),
            }
        }
        Ok(Some(turn))
    }
}
