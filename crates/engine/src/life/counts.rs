//! How many cells are in each state.

use std::iter::Sum;
use std::ops::{Add, Index};

use super::{Count, State};

/// The number of cells in each state. [`State::DEAD`] is never counted.
///
/// ```
/// use hashland::life::{Count, State};
///
/// let counts = hashland::formats::from_str("x = 3, y = 1, rule = HackOfLife\n2BD!")?.pattern().counts();
/// assert_eq!(counts[State::RED], Count::from(2u8));
/// assert!(counts[State::YELLOW].is_zero());
/// assert_eq!(counts.iter().map(|(state, _)| state).collect::<Vec<_>>(), [State::RED, State::GREEN]);
/// assert_eq!(counts.total(), Count::from(3u8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Counts(
    /// By state from 1.
    Vec<Count>,
);

impl Counts {
    /// The states that some cell is in, from the lowest, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (State, &Count)> {
        (1..=u8::MAX).map(State::from).zip(&self.0).filter(|(_, count)| !count.is_zero())
    }

    /// The cells in any state but 0.
    pub fn total(&self) -> Count {
        self.0.iter().sum()
    }

    /// The cells in higher states than one.
    #[doc(hidden)]
    pub fn above(&self, state: State) -> Count {
        self.0.iter().skip(state.number().into()).sum()
    }

    /// Counts more cells in a state other than 0.
    #[doc(hidden)]
    pub fn tally(&mut self, state: State, cells: u32) {
        let number = usize::from(state.number());
        self.0.resize(self.0.len().max(number), Count::ZERO);
        self.0[number - 1] += cells;
    }
}

impl Index<State> for Counts {
    type Output = Count;

    fn index(&self, state: State) -> &Count {
        static NONE: Count = Count::ZERO;
        usize::from(state.number()).checked_sub(1).and_then(|index| self.0.get(index)).unwrap_or(&NONE)
    }
}

impl PartialEq for Counts {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Counts {}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (mut longer, shorter) = if self.0.len() < other.0.len() { (other, self) } else { (self, other) };
        longer.0.iter_mut().zip(shorter.0).for_each(|(total, part)| *total += part);
        longer
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
