//! Finding a small circuit for a truth table.
//!
//! A goal is a function that matters only on some rows. It is met by a signal that is already
//! there, or by one gate on two of them, or else it is cut down to goals on fewer rows. The fewer
//! the rows, the likelier that something built for another goal fits. The cuts are greedy with
//! some noise, and the best of many attempts is kept. The noise is seeded, so a table always gets
//! the same circuit.

use std::ops::Not;

use super::features::Features;
use super::graph::{Graph, Wire};
use super::{Circuit, Table};
use crate::kernel::mix;
use crate::life::Truth;

/// The work after which no new attempt starts, in signals looked at: about a millisecond's.
const EFFORT: usize = 400_000;

/// The smallest circuit found on these features, if they decide the table.
pub fn search(table: &Table, features: &Features) -> Option<Circuit> {
    let tables = features.tables();
    // One neighbourhood stands for all those that have the same features.
    let mut outcomes = vec![None; 1 << tables.len()];
    let mut rows = Vec::new();
    for cells in 0..Table::ROWS {
        let key = tables.iter().fold(0, |key, table| key << 1 | usize::from(table.get(cells)));
        match outcomes[key].replace(table.get(cells)) {
            None => rows.push(cells),
            Some(outcome) if outcome != table.get(cells) => return None,
            Some(_) => {}
        }
    }
    let best_of = match rows.len() {
        ..=64 => best_of::<1>,
        65..=128 => best_of::<2>,
        _ => best_of::<8>,
    };
    best_of(table, features, &tables, &rows)
}

fn best_of<const W: usize>(
    table: &Table,
    features: &Features,
    tables: &[Table],
    rows: &[usize],
) -> Option<Circuit> {
    let on_rows =
        |table: &Table| Truth::<W>::from_fn(|row| rows.get(row).is_some_and(|&cells| table.get(cells)));
    let (goal, care) = (on_rows(table), on_rows(&!Table::NONE));
    let mut given = vec![Signal { wire: Wire::FALSE, bits: Truth::NONE }];
    let feature_tables = features.wires.iter().zip(tables);
    given.extend(feature_tables.map(|(&wire, table)| Signal { wire, bits: on_rows(table) }));
    let logs: Vec<f32> = (0..=rows.len()).map(|n| n as f32 * (n.max(1) as f32).log2()).collect();

    let (mut work, mut random) = (0, 0);
    let attempts = std::iter::from_fn(|| {
        (work < EFFORT).then(|| {
            let (graph, signals) = (features.graph.clone(), given.clone());
            let mut attempt = Attempt { graph, signals, features: given.len(), logs: &logs, random, work: 0 };
            let wire = attempt.solve(goal, care).wire;
            let output = attempt.graph.settle(wire);
            work += attempt.work + 10 * attempt.graph.nodes.len();
            random = attempt.random;
            Circuit { form: features.form, graph: attempt.graph, output }
        })
    });
    attempts.min_by_key(Circuit::cost)
}

/// A wire, and its value on each row.
#[derive(Clone, Copy)]
struct Signal<const W: usize> {
    wire: Wire,
    bits: Truth<W>,
}

impl<const W: usize> Not for Signal<W> {
    type Output = Self;

    fn not(self) -> Self {
        Self { wire: !self.wire, bits: !self.bits }
    }
}

impl<const W: usize> Signal<W> {
    fn negated_if(self, negate: bool) -> Self {
        if negate { !self } else { self }
    }
}

struct Attempt<'a, const W: usize> {
    graph: Graph,
    /// Everything that can be used without a new gate. The constant and the features come first.
    signals: Vec<Signal<W>>,
    features: usize,
    /// n log n.
    logs: &'a [f32],
    random: u64,
    work: usize,
}

impl<const W: usize> Attempt<'_, W> {
    /// A signal that equals `goal` on the rows of `care`.
    fn solve(&mut self, goal: Truth<W>, care: Truth<W>) -> Signal<W> {
        let enough = (care.count() as f32 * (0.15 + 0.4 * self.noise())) as usize;
        self.shortcut(goal, care, enough.max(1)).unwrap_or_else(|| self.split(goal, care))
    }

    /// Meets a goal with one gate or none, or else with one that settles `enough` rows.
    fn shortcut(&mut self, goal: Truth<W>, care: Truth<W>, enough: usize) -> Option<Signal<W>> {
        if let Some(signal) = self.existing(goal, care) {
            return Some(signal);
        }
        let mut best: Option<(f32, Signal<W>, bool)> = None;
        // An `or` is an `and` that makes the goal's negation.
        for negate in [false, true] {
            let (on, off) = if negate { (care & !goal, care & goal) } else { (care & goal, care & !goal) };
            let literals = self.signals.iter().flat_map(|&signal| [signal, !signal]);
            let covers: Vec<_> = literals
                .filter(|cover| (on & !cover.bits).is_empty() && !(off & !cover.bits).is_empty())
                .collect();
            self.work += 2 * self.signals.len() + covers.len() * covers.len();
            for (index, &cover) in covers.iter().enumerate() {
                let completes = |other: &&Signal<W>| (off & cover.bits & other.bits).is_empty();
                if let Some(&other) = covers[..index].iter().find(completes) {
                    return Some(self.and(cover, other).negated_if(negate));
                }
                let settled = (off & !cover.bits).count();
                let worth = settled as f32 * (1.0 + 0.3 * self.noise());
                if settled >= enough && best.is_none_or(|(most, ..)| worth > most) {
                    best = Some((worth, cover, negate));
                }
            }
        }
        if let Some(signal) = self.difference(goal, care) {
            return Some(signal);
        }
        let (_, cover, negate) = best?;
        let rest = self.solve(goal, care & cover.bits).negated_if(negate);
        Some(self.and(cover, rest).negated_if(negate))
    }

    fn existing(&mut self, goal: Truth<W>, care: Truth<W>) -> Option<Signal<W>> {
        self.work += self.signals.len() * W.div_ceil(4);
        self.signals.iter().find_map(|&signal| {
            let wrong = (signal.bits ^ goal) & care;
            let opposite = (wrong ^ care).is_empty();
            (opposite || wrong.is_empty()).then(|| signal.negated_if(opposite))
        })
    }

    /// Meets a goal with the exclusive or of two signals.
    fn difference(&mut self, goal: Truth<W>, care: Truth<W>) -> Option<Signal<W>> {
        let hashes: Vec<u64> = self.signals.iter().map(|signal| (signal.bits & care).fold()).collect();
        self.work += hashes.len() * hashes.len() / 4;
        for (negate, goal) in [(false, goal), (true, !goal)] {
            let wanted = (goal & care).fold();
            for (index, hash) in hashes.iter().enumerate() {
                if !hashes[..index].contains(&(hash ^ wanted)) {
                    continue;
                }
                let first = self.signals[index];
                let fits = |second: &&Signal<W>| ((first.bits ^ second.bits ^ goal) & care).is_empty();
                if let Some(&second) = self.signals[..index].iter().find(fits) {
                    return Some(self.xor(first, second).negated_if(negate));
                }
            }
        }
        None
    }

    /// Meets a goal where one feature has one value, and then where it has the other.
    fn split(&mut self, goal: Truth<W>, care: Truth<W>) -> Signal<W> {
        let mut best = (f32::INFINITY, self.signals[0]);
        for index in 1..self.features {
            let feature = self.signals[index];
            let (set, clear) = (care & feature.bits, care & !feature.bits);
            if set.is_empty() || clear.is_empty() {
                continue;
            }
            let (set, clear) = (self.difficulty(goal, set), self.difficulty(goal, clear));
            let score = set + clear + 6.0 * self.noise();
            if score < best.0 {
                best = (score, feature.negated_if(clear + 4.0 * self.noise() < set + 2.0));
            }
        }
        let (_, side) = best;
        let (first, others) = (self.solve(goal, care & side.bits), care & !side.bits);
        // Correcting the first half's circuit saves a gate, unless its errors are harder than the goal.
        let errors = goal ^ first.bits;
        if self.difficulty(errors, others) <= self.difficulty(goal, others) + 6.0 * self.noise()
            && let Some(correction) = self.shortcut(errors, care, 1)
        {
            return self.xor(first, correction);
        }
        let second = self.solve(goal, others);
        let (first, second) = (self.and(side, first), self.and(!side, second));
        !self.and(!first, !second)
    }

    /// Roughly the information in a goal, in bits.
    fn difficulty(&mut self, goal: Truth<W>, care: Truth<W>) -> f32 {
        if self.existing(goal, care).is_some() {
            return 0.0;
        }
        let (rows, on) = (care.count(), (care & goal).count());
        2.0 + self.logs[rows] - self.logs[on] - self.logs[rows - on]
    }

    /// From 0 to 1.
    fn noise(&mut self) -> f32 {
        self.random = mix(self.random, 0);
        f32::from(self.random as u16) / 65536.0
    }

    fn and(&mut self, a: Signal<W>, b: Signal<W>) -> Signal<W> {
        let wire = self.graph.and(a.wire, b.wire);
        self.keep(Signal { wire, bits: a.bits & b.bits })
    }

    fn xor(&mut self, a: Signal<W>, b: Signal<W>) -> Signal<W> {
        let wire = self.graph.xor(a.wire, b.wire);
        self.keep(Signal { wire, bits: a.bits ^ b.bits })
    }

    fn keep(&mut self, signal: Signal<W>) -> Signal<W> {
        self.signals.push(signal);
        signal
    }
}
