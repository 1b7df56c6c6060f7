//! The cells of a board by state, in few enough groups to list and to chart.

use std::borrow::Cow;

use engine::Pattern;
use engine::life::{Count, Rule, State};

/// Past this many states, dying cells are one group.
const MAX_GROUPS: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub rule: Rule,
    counts: Vec<Count>,
}

/// The cells in one state, or in all the dying ones.
pub struct Group<'a> {
    /// The first of its states.
    pub state: State,
    pub name: Cow<'a, str>,
    pub count: &'a Count,
}

impl Tally {
    /// Counts a pattern, unless its rule has only two states.
    pub fn of(pattern: &Pattern, rule: &Rule) -> Option<Self> {
        let counts = (rule.states() > 2).then(|| pattern.counts())?;
        Some(Self::new(rule.clone(), rule.family().states().map(|state| counts[state].clone()).collect()))
    }

    /// From the count of each state from 1.
    pub fn new(rule: Rule, mut counts: Vec<Count>) -> Self {
        counts.resize(rule.family().states().len(), Count::ZERO);
        if counts.len() > MAX_GROUPS && rule.family().dying_states() > 0 {
            let dying = counts.drain(1..).sum();
            counts.push(dying);
        }
        Self { rule, counts }
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        let is_merged = self.counts.len() < self.rule.family().states().len();
        self.rule.family().states().zip(&self.counts).map(move |(state, count)| {
            let name =
                if is_merged && state > State::ALIVE { "dying".into() } else { self.rule.name_of(state) };
            Group { state, name, count }
        })
    }

    /// The count of each group.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// How many cells count as live neighbours.
    pub(crate) fn living(&self) -> Count {
        self.groups()
            .filter(|group| self.rule.family().role(group.state).lives())
            .map(|group| group.count)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(rule: &str, counts: &[u8]) -> Tally {
        Tally::new(rule.parse().unwrap(), counts.iter().map(|&count| count.into()).collect())
    }

    #[test]
    fn trails_marks_and_dying_cells_do_not_live() {
        assert_eq!(tally("LifeHistory", &[1, 2, 4, 8, 16, 32]).living(), 21u8.into());
        assert_eq!(tally("345/2/4", &[1, 2]).living(), 1u8.into());
        assert_eq!(tally("QuadLife", &[1, 2, 4, 8]).living(), 15u8.into());
    }

    #[test]
    fn many_dying_states_are_one_group() {
        let tally = tally("2/13/21", &[5, 1, 0, 3]);
        let groups: Vec<_> = tally.groups().map(|group| format!("{} {}", group.count, group.name)).collect();
        assert_eq!(groups, ["5 alive", "4 dying"]);
    }
}
