//! Which rules the memoized results are for.
//!
//! A store keeps the results of two rules at once, and a result's tag says which of them it is for. So a
//! board under LifeHistory keeps its results while its objects are identified under Life.

use super::step::Step;
use crate::life::Rule;
use crate::tree::{Memo, Nodes};
use crate::{Control, Error};

/// The tags of the first slot are below this, and those of the second are this much higher.
const TAGS_PER_SLOT: u16 = 1 << 12;
const _: () = assert!(Step::ODD_TAG < TAGS_PER_SLOT && TAGS_PER_SLOT + Step::ODD_TAG <= Memo::MAX_TAG);

#[derive(Default)]
pub struct RuleSlots {
    rules: [Option<Rule>; 2],
    last_used: usize,
}

impl RuleSlots {
    /// The slot whose results hold for a rule, and the rule that covers both uses of it.
    pub fn find(&self, rule: &Rule) -> Option<(usize, Rule)> {
        let common = |slot: usize| Some((slot, common_rule(self.rules[slot].as_ref()?, rule)?.clone()));
        common(self.last_used).or_else(|| common(1 - self.last_used))
    }

    /// Gives what to add to the tags of a rule's results. A rule that has no slot takes the one that was
    /// used longer ago, whose results are forgotten.
    pub fn select(&mut self, rule: &Rule, nodes: &mut Nodes, control: &Control) -> Result<u16, Error> {
        let (slot, rule) = match self.find(rule) {
            Some(shared) => shared,
            None => {
                let slot = 1 - self.last_used;
                log::debug!("HashLife starts to keep results for {rule}");
                self.rules[slot] = None;
                forget_results(slot, nodes, control)?;
                (slot, rule.clone())
            }
        };
        self.rules[slot] = Some(rule);
        self.last_used = slot;
        Ok(first_tag(slot))
    }
}

fn first_tag(slot: usize) -> u16 {
    slot as u16 * TAGS_PER_SLOT
}

/// The one of two rules whose results hold for both. Under colours and teams, a square that has only
/// states 0 and 1 has the future that the plain rule gives it.
fn common_rule<'a>(one: &'a Rule, other: &'a Rule) -> Option<&'a Rule> {
    let covers = |rule: &Rule, simpler: &Rule| {
        rule == simpler || rule.family().all_live() && rule.clone().plain() == *simpler
    };
    if covers(one, other) { Some(one) } else { covers(other, one).then_some(other) }
}

fn forget_results(slot: usize, nodes: &mut Nodes, control: &Control) -> Result<(), Error> {
    while nodes.tidy() {
        control.check()?;
    }
    let mut next = Some(0);
    while let Some(first) = next {
        control.check()?;
        next = nodes.forget_results(first, first_tag(slot)..first_tag(slot + 1));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::Store;
    use crate::samples::{self, ACORN};

    fn work(store: &Store, rule: &str) -> u64 {
        samples::work(&mut samples::universe(ACORN, rule, store), "2048")
    }

    #[test]
    fn results_outlast_a_run_under_the_plain_rule() {
        for rule in ["LifeHistory", "Immigration", "QuadLife", "HackOfLife"] {
            let store = Store::new(256 << 20);
            let first = work(&store, rule);
            work(&store, "Life");
            let again = work(&store, rule);
            assert!(first > 1000 && again < first / 20, "{rule}: {first} results, and then {again}");
        }
    }

    #[test]
    fn a_third_rule_replaces_the_one_that_was_used_longest_ago() {
        let store = Store::new(256 << 20);
        let first = work(&store, "LifeHistory");
        work(&store, "HighLife");
        work(&store, "B3/S23-a");
        assert!(work(&store, "LifeHistory") > first / 2);
    }
}
