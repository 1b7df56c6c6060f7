//! The `@TABLE` section: three settings, then variables and transitions.
//!
//! A variable that occurs more than once in a transition stands for the same state each time. Such a transition
//! becomes one row for each choice of states. Other variables stay sets.

use std::collections::BTreeMap;
use std::slice;

use super::{Definition, Line, state_count, without_comment};
use crate::Error;
use engine::life::Neighborhood;
use engine::life::rule_table::{Lookup, Symmetries, Transitions};

/// The most rows that a table may expand to. Tables in use stay under a hundredth of it.
const MAX_ROWS: usize = 1 << 20;
/// A row takes a bit for each input and state, so this keeps a table under 150 MiB.
const MAX_ROWS_TIMES_STATES: usize = 1 << 27;

struct Layout {
    name: &'static str,
    neighborhood: Neighborhood,
    /// Where each neighbour of a transition is among the nine cells in reading order.
    neighbors: &'static [usize],
    /// Each name, with its number of rotations and whether it also reflects.
    symmetries: &'static [(&'static str, usize, bool)],
}

const LAYOUTS: [Layout; 4] = [
    Layout {
        name: "vonNeumann",
        neighborhood: Neighborhood::VonNeumann,
        neighbors: &[1, 5, 7, 3],
        symmetries: &[("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true)],
    },
    Layout {
        name: "Moore",
        neighborhood: Neighborhood::Moore,
        neighbors: &[1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate8", 8, false),
            ("rotate4reflect", 4, true),
            ("rotate8reflect", 8, true),
            ("reflect_horizontal", 1, true),
        ],
    },
    Layout {
        name: "hexagonal",
        neighborhood: Neighborhood::Hexagonal,
        neighbors: &[1, 5, 8, 7, 3, 0],
        symmetries: &[
            ("rotate2", 2, false),
            ("rotate3", 3, false),
            ("rotate6", 6, false),
            ("rotate6reflect", 6, true),
        ],
    },
    // Exchanging two neighbours is the same as rotating them.
    Layout {
        name: "oneDimensional",
        neighborhood: Neighborhood::VonNeumann,
        neighbors: &[3, 5],
        symmetries: &[("reflect", 2, false)],
    },
];

impl Layout {
    fn named(name: &str) -> Result<&'static Self, Error> {
        let found = LAYOUTS.iter().find(|layout| layout.name.eq_ignore_ascii_case(name));
        found
            .ok_or_else(|| Error::expected("vonNeumann, Moore, hexagonal or oneDimensional", name.as_bytes()))
    }

    fn symmetries(&self, name: &str) -> Result<Symmetries, Error> {
        if name.eq_ignore_ascii_case("permute") {
            return Ok(Symmetries::Permute);
        }
        let listed = || [("none", 1, false)].iter().chain(self.symmetries);
        let Some(&(_, rotations, reflects)) = listed().find(|(known, ..)| known.eq_ignore_ascii_case(name))
        else {
            let names: Vec<&str> = listed().map(|&(name, ..)| name).collect();
            let wanted =
                format!("a symmetry of the {} neighborhood ({} or permute)", self.name, names.join(", "));
            return Err(Error::expected(&wanted, name.as_bytes()));
        };
        let count = self.neighbors.len();
        let mut orders: Vec<Vec<usize>> = Vec::new();
        for turn in (0..count).step_by(count / rotations) {
            orders.push((0..count).map(|at| (turn + at) % count).collect());
            if reflects {
                orders.push((0..count).map(|at| (turn + count - at) % count).collect());
            }
        }
        Ok(Symmetries::Listed(orders))
    }
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Definition, Error> {
    let mut lines = lines.map(|(number, line)| (number, without_comment(line))).peekable();
    let mut states = None;
    let mut layout = None;
    let mut symmetries = None;
    while let Some((number, line)) = lines.next_if(|(_, line)| line.contains(':')) {
        let (key, value) = line.split_once(':').unwrap_or_default();
        let value = value.split_whitespace().next().unwrap_or_default();
        let at_line = |error: Error| error.at(number);
        match key.trim().to_ascii_lowercase().as_str() {
            "n_states" => states = Some(state_count(value).map_err(at_line)?),
            "neighborhood" | "neighbourhood" => layout = Some(Layout::named(value).map_err(at_line)?),
            "symmetries" => symmetries = Some((number, value)),
            _ => {
                return Err(at_line(Error::expected("n_states, neighborhood or symmetries", key.as_bytes())));
            }
        }
    }
    let (Some(states), Some(layout), Some((number, symmetries))) = (states, layout, symmetries) else {
        let error = Error::malformed("a table must start with n_states:, neighborhood: and symmetries:");
        return Err(match lines.peek() {
            Some(&(number, _)) => error.at(number),
            None => error,
        });
    };
    let symmetries = layout.symmetries(symmetries).map_err(|error| error.at(number))?;
    let mut reader = TableReader {
        states,
        entries: layout.neighbors.len() + 2,
        variables: BTreeMap::new(),
        transitions: Transitions::new(states, layout.neighbors, symmetries),
    };
    for (number, line) in lines {
        reader.read_line(line).map_err(|error| error.at(number))?;
    }
    Ok(Definition {
        states,
        neighborhood: layout.neighborhood,
        lookup: Lookup::Transitions(reader.transitions),
    })
}

struct TableReader<'a> {
    states: usize,
    /// The inputs of a transition, and its output.
    entries: usize,
    variables: BTreeMap<&'a str, Vec<u8>>,
    transitions: Transitions,
}

impl<'a> TableReader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<(), Error> {
        let is_separator = |c: char| c.is_whitespace() || ",={}".contains(c);
        let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [keyword, name, ref members @ ..] if keyword.eq_ignore_ascii_case("var") => {
                self.define(name, members)
            }
            [digits, ..] if self.is_compact(digits) => {
                let entries: Vec<&str> = (0..self.entries).map(|at| &digits[at..=at]).collect();
                self.add_transition(&entries)
            }
            // As in Golly, whatever follows the output is a comment.
            _ if words.len() >= self.entries => self.add_transition(&words[..self.entries]),
            _ => Err(Error::expected(&format!("a transition of {} entries", self.entries), line.as_bytes())),
        }
    }

    /// Whether a word is a transition without commas.
    fn is_compact(&self, word: &str) -> bool {
        self.states <= 10 && word.len() >= self.entries && word.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn define(&mut self, name: &'a str, members: &[&str]) -> Result<(), Error> {
        let mut states = Vec::new();
        let mut is_listed = [false; 256];
        for member in members {
            for state in self.states_of(member)? {
                if !std::mem::replace(&mut is_listed[usize::from(state)], true) {
                    states.push(state);
                }
            }
        }
        if states.is_empty() {
            return Err(Error::malformed("a variable needs at least one state, as in var a={0,1}"));
        }
        self.variables.insert(name, states);
        Ok(())
    }

    fn states_of(&self, word: &str) -> Result<Vec<u8>, Error> {
        if let Some(states) = self.variables.get(word) {
            return Ok(states.clone());
        }
        match word.parse::<usize>() {
            Ok(state) if state < self.states => Ok(vec![state as u8]),
            Ok(state) => {
                Err(Error::malformed(format!("state {state} is past the rule's last, {}", self.states - 1)))
            }
            Err(_) => Err(Error::expected("a state or a variable that is defined above", word.as_bytes())),
        }
    }

    fn add_transition(&mut self, entries: &[&str]) -> Result<(), Error> {
        let sets = entries.iter().map(|entry| self.states_of(entry)).collect::<Result<Vec<_>, _>>()?;
        let output = entries.len() - 1;
        let first_use = |at: usize| entries.iter().position(|entry| *entry == entries[at]).unwrap_or(at);
        if sets[output].len() > 1 && first_use(output) == output {
            return Err(Error::malformed("a variable can be the output only if it is also an input"));
        }
        let is_bound = |at: &usize| sets[*at].len() > 1 && entries[at + 1..].contains(&entries[*at]);
        let mut bound: Vec<usize> = (0..output).filter(|&at| first_use(at) == at).filter(is_bound).collect();
        // The order decides where a symmetry lets several choices match. In Golly's, the first name changes fastest.
        bound.sort_by_key(|&at| entries[at]);

        let rows = bound.iter().fold(1usize, |rows, &at| rows.saturating_mul(sets[at].len()));
        let limit = MAX_ROWS.min(MAX_ROWS_TIMES_STATES / self.states);
        if rows > limit - self.transitions.row_count() {
            return Err(Error::malformed(format!(
                "with its repeated variables written out, the table is past the limit of {limit} transitions"
            )));
        }
        let binding: Vec<_> =
            (0..entries.len()).map(|at| bound.iter().position(|&its| its == first_use(at))).collect();
        let mut chosen = vec![0; bound.len()];
        for mut row in 0..rows {
            for (state, &at) in chosen.iter_mut().zip(&bound) {
                *state = sets[at][row % sets[at].len()];
                row /= sets[at].len();
            }
            let states_at =
                |at: usize| binding[at].map_or(&sets[at][..], |index| slice::from_ref(&chosen[index]));
            self.transitions.push((0..output).map(states_at), states_at(output)[0]);
        }
        Ok(())
    }
}
